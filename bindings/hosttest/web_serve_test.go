//go:build hosts

package hosttest

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// serveWorlds starts "folk serve" until the test ends, and returns its URL.
func serveWorlds(t *testing.T, args ...string) string {
	cmd := exec.CommandContext(t.Context(), folk(t), append([]string{"serve", "--json"}, args...)...)
	cmd.Stderr, cmd.Cancel = os.Stderr, func() error { return cmd.Process.Signal(os.Interrupt) }
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		if _ = cmd.Wait(); !cmd.ProcessState.Success() {
			t.Errorf("at Ctrl-C, folk serve ends with %v", cmd.ProcessState)
		}
	})
	var listening struct{ URL string }
	check(t, json.NewDecoder(stdout).Decode(&listening))
	return listening.URL
}

func TestWebServeHeedsItsCommandLine(t *testing.T) {
	t.Parallel()
	url := serveWorlds(t, "duel", inRepository("bindings/hosttest/testdata/yard"), "--seed", "7", "--set", "hp=9", "--max-clients", "1")
	conn, _, err := websocket.Dial(t.Context(), url+"socket?world=new", nil)
	check(t, err)
	defer conn.CloseNow()
	if _, response, _ := websocket.Dial(t.Context(), url+"socket", nil); response == nil || response.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("a client too many gets %v", response)
	}

	type reply struct {
		Result struct{ Digest string }
		Error  struct{ Code string }
	}
	ask := func(request map[string]string) (r reply) {
		check(t, wsjson.Write(t.Context(), conn, request))
		check(t, wsjson.Read(t.Context(), conn, &r))
		return r
	}
	ask(map[string]string{"op": "run"})
	if got, want := ask(map[string]string{"op": "digest"}).Result.Digest, plainDigest(t, "duel", "--seed", "7", "--set", "hp=9"); got != want {
		t.Errorf("a new world ends on %q, want %q", got, want)
	}
	for name, code := range map[string]string{"yard": "", "queue": "", "testdata/yard": "invalid", village: "invalid", "..": "invalid"} {
		if got := ask(map[string]string{"op": "open", "scenario": name}).Error.Code; got != code {
			t.Errorf("opening %s gives the code %q, want %q", name, got, code)
		}
	}
}
