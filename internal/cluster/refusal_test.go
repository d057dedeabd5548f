package cluster_test

import (
	"crypto/tls"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

func folkCluster(t *testing.T, dir string, env []string, line string) *process {
	return start(t, dir, append(env, "FOLK_TEST_AS=folk-cluster"), self(t), words(line)...)
}

func TestAnUnreachableServerIsNamed(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer silent.Close()
	var clients []func()
	for _, address := range []string{"127.0.0.1:" + freePorts(t, 1)[0], silent.Addr().String()} {
		for _, line := range []string{"estimate duel", "worker", "status"} {
			client := folkCluster(t, t.TempDir(), nil, line+" --address "+address)
			clients = append(clients, func() { client.complains(t, "cannot reach the Temporal server at "+address) })
		}
	}
	for _, wait := range clients {
		wait()
	}
}

func TestMissingWorkersAreNamed(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	const line, noWorkers = "estimate duel --runs 100", `the task queue "folkwork" at 127.0.0.1:`
	r.client(line).complains(t, noWorkers, "has no workers")
	r.client(line+" -n nowhere").complains(t, r.address, "nowhere")

	// A program with one more byte is another build.
	program, err := os.ReadFile(self(t))
	check(t, err)
	other := filepath.Join(t.TempDir(), "other")
	syscall.ForkLock.RLock() // a child that had the file open would keep it from being run
	err = os.WriteFile(other, append(program, 0), 0o755)
	syscall.ForkLock.RUnlock()
	check(t, err)
	stranger := r.addWorker(other)
	r.client(line).complains(t, "refuses the study: its engine version is build-")
	stranger.says(t, "refusing a study from another engine version")

	worker := r.addWorker(self(t))
	r.agrees(t, r.client(line), line)
	if made := batches(stranger); made != nil {
		t.Errorf("the other version made %v", made)
	}
	stranger.kill()

	endless := r.client("estimate toil --set effort=1000 --runs 1000000")
	worker.says(t, "estimate toil")
	check(t, worker.Process.Signal(syscall.SIGTERM))
	<-worker.exited
	late := r.client(line + " --seed 2") // the server still lists both workers
	endless.says(t, noWorkers)
	late.complains(t, noWorkers, "has no workers")
}

// The server here turns everyone away, and tells them what key they came with.
func TestTemporalsFlagsAndVariables(t *testing.T) {
	t.Parallel()
	holder := httptest.NewTLSServer(nil) // of a certificate for 127.0.0.1
	holder.Close()
	turnAway := func(_ any, stream grpc.ServerStream) error {
		key := metadata.ValueFromIncomingContext(stream.Context(), "authorization")
		return status.Errorf(codes.Unauthenticated, "you came with %s", key)
	}
	secure := credentials.NewTLS(&tls.Config{Certificates: holder.TLS.Certificates})
	server := grpc.NewServer(grpc.Creds(secure), grpc.UnknownServiceHandler(turnAway))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()

	dir, address := t.TempDir(), listener.Addr().String()
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: holder.Certificate().Raw})
	check(t, os.WriteFile(filepath.Join(dir, "ca.pem"), authority, 0o644))
	config := "[profile.default]\napi_key = 'filed'\n[profile.default.tls]\nserver_ca_cert_path = 'ca.pem'\n"
	check(t, os.WriteFile(filepath.Join(dir, "mine.toml"), []byte(config), 0o644))

	env := []string{"TEMPORAL_ADDRESS=" + address, "TEMPORAL_API_KEY=set", "TEMPORAL_TLS_SERVER_CA_CERT_PATH=ca.pem"}
	folkCluster(t, dir, nil, "status --config-file mine.toml --address "+address).complains(t, address, "[Bearer filed]")
	folkCluster(t, dir, env, "status --config-file mine.toml").complains(t, address, "[Bearer set]")
	folkCluster(t, dir, env, "status --api-key given").complains(t, "[Bearer given]")
	folkCluster(t, dir, env, "status --tls-ca-path lost.pem").complains(t, "lost.pem")
	folkCluster(t, dir, nil, "status --api-key given --address "+address).complains(t, "certificate")
}

func TestOnlyFolkClusterImportsTemporal(t *testing.T) {
	const module = "github.com/folkwork/folkwork"
	packages, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{.Deps}}", module+"/...").Output()
	check(t, err)
	var users []string
	for line := range strings.Lines(string(packages)) {
		if name, deps, _ := strings.Cut(line, " "); strings.Contains(deps, "go.temporal.io/") {
			users = append(users, strings.TrimPrefix(name, module+"/"))
		}
	}
	if got := strings.Join(users, " "); got != "cmd/folk-cluster internal/cluster" {
		t.Errorf("Temporal is imported by %s", got)
	}
}
