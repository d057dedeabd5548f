package cluster_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/folkwork/folkwork/internal/cli"
	"github.com/folkwork/folkwork/internal/cluster"
)

// patience is generous, for a busy machine.
const patience = 20 * time.Minute

// TestMain lets the test program stand in for both commands.
func TestMain(m *testing.M) {
	switch os.Getenv("FOLK_TEST_AS") {
	case "folk":
		cli.Process(cli.Main)
	case "folk-cluster":
		cli.Process(cluster.Main)
	}
	os.Exit(m.Run())
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience / 4); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// A transcript is output that can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (tr *transcript) Write(p []byte) (int, error) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.text.Write(p)
}

func (tr *transcript) String() string {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.text.String()
}

type process struct {
	*exec.Cmd
	stdout, stderr transcript
	exited         chan struct{}
}

// start runs a program in a folder, with none of the user's settings for Temporal.
func start(t testing.TB, dir string, env []string, program string, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.Command(program, args...), exited: make(chan struct{})}
	p.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "TEMPORAL_") })
	p.Env = append(append(p.Env, "TEMPORAL_CONFIG_FILE="+filepath.Join(dir, "temporal.toml")), env...)
	p.Dir, p.Stdout, p.Stderr = dir, &p.stdout, &p.stderr
	check(t, p.Start())
	go func() {
		_ = p.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() {
		if p.kill(); strings.Contains(p.stderr.String(), "WARNING: DATA RACE") {
			t.Error(&p.stderr)
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill()
	<-p.exited
}

func (p *process) says(t testing.TB, text string) {
	t.Helper()
	await(t, fmt.Sprintf("%q from %v", text, p.Args[1:]), func() bool { return strings.Contains(p.stderr.String(), text) })
}

// ends waits for an exit status, and returns the process.
func (p *process) ends(t testing.TB, status int) *process {
	t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		t.Fatalf("%v did not end:\n%s", p.Args[1:], &p.stderr)
	}
	if got := p.ProcessState.ExitCode(); got != status {
		t.Fatalf("%v ended with status %d, not %d:\n%s", p.Args[1:], got, status, &p.stderr)
	}
	return p
}

// complains waits for a failure that mentions some things.
func (p *process) complains(t testing.TB, about ...string) {
	t.Helper()
	p.ends(t, 1)
	for _, text := range about {
		if !strings.Contains(p.stderr.String(), text) {
			t.Errorf("%v does not mention %q:\n%s", p.Args[1:], text, &p.stderr)
		}
	}
}

func self(t testing.TB) string {
	path, err := os.Executable()
	check(t, err)
	return path
}

// freePorts returns loopback ports that nothing listens on.
func freePorts(t testing.TB, n int) (ports []string) {
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		defer listener.Close()
		ports = append(ports, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

// A rig is a Temporal development server and its workers.
type rig struct {
	t       testing.TB
	address string
	server  *process
	workers []*process
	// Here and there have the same scenarios. Folk works in one, and folk-cluster in the other.
	here, there string
}

// newRig has a server, and so many workers of one core each. The server has its usual
// limits, but that it allows a history only 100 events.
func newRig(t testing.TB, workers int) *rig {
	temporal, err := exec.LookPath(cmp.Or(os.Getenv("FOLK_TEMPORAL"), "temporal"))
	if err != nil {
		t.Skip("needs the temporal command, on the PATH or in $FOLK_TEMPORAL")
	}
	ports := freePorts(t, 3)
	r := &rig{t: t, address: "127.0.0.1:" + ports[0], here: t.TempDir(), there: t.TempDir()}
	for _, dir := range []string{r.here, r.there} {
		check(t, os.CopyFS(dir, os.DirFS("testdata")))
	}
	r.server = &process{Cmd: &exec.Cmd{Dir: t.TempDir(), Args: []string{
		temporal, "server", "start-dev", "--headless", "--db-filename", "temporal.db",
		"--ip", "127.0.0.1", "--port", ports[0], "--http-port", ports[1], "--metrics-port", ports[2],
		"--dynamic-config-value", "limit.historyCount.error=100",
	}}}
	r.startServer()
	for range workers {
		r.addWorker(self(t))
	}
	t.Cleanup(func() {
		for i := 0; t.Failed() && i < len(r.workers); i++ {
			t.Logf("worker %d:\n%s", i, &r.workers[i].stderr)
		}
	})
	return r
}

// startServer starts the server as it was last started.
func (r *rig) startServer() {
	r.server = start(r.t, r.server.Dir, nil, r.server.Args[0], r.server.Args[1:]...)
	await(r.t, "the server", func() bool { return strings.Contains(r.server.stdout.String(), "Temporal Server:") })
}

// addWorker starts a worker in an empty folder.
func (r *rig) addWorker(program string, flags ...string) *process {
	args := append([]string{"worker", "--address", r.address, "--workers", "1", "--verbose"}, flags...)
	worker := start(r.t, r.t.TempDir(), []string{"FOLK_TEST_AS=folk-cluster"}, program, args...)
	worker.says(r.t, "msg=ready")
	r.workers = append(r.workers, worker)
	return worker
}

// words splits a command line at its spaces, and then makes a space of each ·.
func words(line string) []string {
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "·", " ")
	}
	return args
}

func (r *rig) local(line string) *process {
	return start(r.t, r.here, []string{"FOLK_TEST_AS=folk"}, self(r.t), words(line)...)
}

func (r *rig) client(line string) *process {
	return start(r.t, r.there, []string{"FOLK_TEST_AS=folk-cluster"}, self(r.t), words(line+" --address "+r.address)...)
}

// put writes a file for both commands.
func (r *rig) put(name, content string) {
	for _, dir := range []string{r.here, r.there} {
		check(r.t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(r.t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
}

// sameFiles checks that both commands have written the same.
func (r *rig) sameFiles(t testing.TB, names ...string) {
	t.Helper()
	for _, name := range names {
		want, err := os.ReadFile(filepath.Join(r.here, name))
		check(t, err)
		got, err := os.ReadFile(filepath.Join(r.there, name))
		check(t, err)
		if !bytes.Equal(got, want) {
			t.Errorf("%s is not the local one: it has %d bytes, for %d", name, len(got), len(want))
		}
	}
}

// agrees checks that a client ends as folk does with a command line, and writes the same files.
func (r *rig) agrees(t testing.TB, client *process, line string, files ...string) {
	t.Helper()
	got, want := client.ends(t, 0).stdout.String(), r.local(line).ends(t, 0).stdout.String()
	if got != want || want == "" {
		t.Errorf("%s gave\n%s\nand not\n%s", line, got, want)
	}
	r.sameFiles(t, files...)
}

type study struct {
	ID, State, Command, Error string
	Runs                      int
}

// study returns the status of the study that a command line began, if there is one.
func (r *rig) study(line string) study {
	var status struct{ Studies []study }
	check(r.t, json.Unmarshal([]byte(r.client("status --json").ends(r.t, 0).stdout.String()), &status))
	for _, s := range status.Studies {
		if slices.Equal(strings.Fields(strings.ReplaceAll(s.Command, "'", "")), strings.Fields(strings.Join(words(line), " "))) {
			return s
		}
	}
	return study{}
}

func (r *rig) awaitState(t testing.TB, line, state string) (s study) {
	t.Helper()
	await(t, line+" to be "+state, func() bool {
		if s = r.study(line); s.State != state {
			time.Sleep(time.Second)
		}
		return s.State == state
	})
	return s
}

var batchLine = regexp.MustCompile(`msg="running a batch" id=(\S+) replications=(\d+)`)

// batches returns the batches that some workers have begun, with any repeats.
func batches(workers ...*process) (ids []string) {
	for _, worker := range workers {
		for _, match := range batchLine.FindAllStringSubmatch(worker.stderr.String(), -1) {
			ids = append(ids, match[1])
		}
	}
	return ids
}

// logged adds up the number that ends each match of a pattern in the workers' logs.
func (r *rig) logged(pattern *regexp.Regexp) (total int) {
	for _, worker := range r.workers {
		for _, match := range pattern.FindAllStringSubmatch(worker.stderr.String(), -1) {
			n, _ := strconv.Atoi(match[len(match)-1])
			total += n
		}
	}
	return total
}

// replications counts those of all the batches that the workers have begun.
func (r *rig) replications() int { return r.logged(batchLine) }

var resultLine = regexp.MustCompile(`msg="finished a batch" .*bytes=(\d+)`)

// resultBytes is the size of all the results that the workers have sent.
func (r *rig) resultBytes() int { return r.logged(resultLine) }

// count asks the server how many workflows match a query.
func (r *rig) count(query string) int {
	temporal := start(r.t, r.there, nil, r.server.Args[0], "workflow", "count", "--address", r.address, "--query", query)
	var n int
	_, err := fmt.Sscanf(temporal.ends(r.t, 0).stdout.String(), "Total: %d", &n)
	check(r.t, err)
	return n
}

func hasRepeats(ids []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(ids)))) < len(ids)
}
