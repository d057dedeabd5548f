// Package viewtest tries folk view as a user would: the command in a process of its own, and
// the page in headless Chromium.
package viewtest

import (
	"bufio"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/folkwork/folkwork/internal/cli"
)

// asFolk, in the environment, makes the test binary the folk command.
const asFolk = "VIEWTEST_AS_FOLK"

func TestMain(m *testing.M) {
	if os.Getenv(asFolk) != "" {
		os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
	}
	defer func() { quitChromium() }()
	m.Run()
}

type object = map[string]any

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folk(args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], append(args, "--json")...)
	cmd.Env, cmd.Stderr = append(os.Environ(), asFolk+"=1"), os.Stderr
	return cmd
}

func output(t testing.TB, cmd *exec.Cmd) (result object) {
	t.Helper()
	text, err := cmd.Output()
	check(t, err)
	check(t, json.Unmarshal(text, &result))
	return result
}

// write puts files, given as names and texts in turn, into a folder, which it returns.
func write(t testing.TB, dir string, files ...string) string {
	t.Helper()
	for pair := range slices.Chunk(files, 2) {
		check(t, os.WriteFile(filepath.Join(dir, pair[0]), []byte(pair[1]), 0o666))
	}
	return dir
}

// A viewing is folk view, with a connection to it beside the page's.
type viewing struct {
	t    testing.TB
	cmd  *exec.Cmd
	stop func()
	url  string
	conn *websocket.Conn
}

func serve(t testing.TB, args ...string) *viewing {
	t.Helper()
	v := &viewing{t: t, cmd: folk(append([]string{"view", "--no-open"}, args...)...)}
	stdout, err := v.cmd.StdoutPipe()
	check(t, err)
	check(t, v.cmd.Start())
	v.stop = sync.OnceFunc(func() { _, _ = v.cmd.Process.Kill(), v.cmd.Wait() }) // which reports the killing
	t.Cleanup(v.stop)
	line, err := bufio.NewReader(stdout).ReadBytes('\n')
	check(t, err)
	var printed struct{ URL string }
	check(t, json.Unmarshal(line, &printed))
	v.url, v.conn = printed.URL, dial(t, printed.URL)
	return v
}

func dial(t testing.TB, url string) *websocket.Conn {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), url+"socket", nil)
	check(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

func (v *viewing) ask(op string, args ...object) object {
	v.t.Helper()
	request := object{"op": op}
	for _, more := range args {
		maps.Copy(request, more)
	}
	var answer struct{ Result, Error object }
	check(v.t, wsjson.Write(v.t.Context(), v.conn, request))
	if check(v.t, wsjson.Read(v.t.Context(), v.conn, &answer)); answer.Error != nil {
		v.t.Fatalf("%s: %v", op, answer.Error)
	}
	return answer.Result
}

func (v *viewing) query(expression string) any {
	v.t.Helper()
	return v.ask("query", object{"expression": expression})["value"]
}
