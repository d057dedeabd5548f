//go:build hosts

package hosttest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
)

// The play, and the scenario that it is for.
var (
	playFile = inRepository("bindings/hosttest/testdata/village.play")
	village  = inRepository("examples/village")
)

// A move is a line of the play: some slices of time, an input, or a reload.
type move struct {
	count  int
	slice  sim.Time
	input  *folkwork.Input
	reload bool
}

func readPlay(t testing.TB) (moves []move) {
	text, err := os.ReadFile(playFile)
	check(t, err)
	for line := range strings.Lines(string(text)) {
		var m move
		switch words := strings.SplitN(strings.TrimSpace(line), " ", 4); words[0] {
		case "advance":
			m.count, err = strconv.Atoi(words[1])
			check(t, err)
			m.slice, err = sim.ParseTime(words[2])
		case "message":
			m.input = &folkwork.Input{To: words[1], Message: words[2]}
			err = json.Unmarshal([]byte(words[3]), &m.input.Args)
		case "edit":
			m.input = &folkwork.Input{To: words[1], Edit: words[2]}
			err = json.Unmarshal([]byte(words[3]), &m.input.Args)
		case "reload":
			m.reload = true
		default:
			t.Fatalf("the play has the line %q", line)
		}
		check(t, err)
		moves = append(moves, m)
	}
	return moves
}

var reference struct {
	sync.Mutex
	digest string
}

// wantedDigest is where "folk run" ends when it is given the play's inputs in a file. That
// run has no slices of time and no reload.
func wantedDigest(t testing.TB) string {
	reference.Lock()
	defer reference.Unlock()
	if reference.digest != "" {
		return reference.digest
	}
	var log strings.Builder
	var now sim.Time
	for _, m := range readPlay(t) {
		if now += sim.Time(m.count) * m.slice; m.input != nil {
			m.input.Time = now
			check(t, json.NewEncoder(&log).Encode(m.input))
		}
	}
	inputs := filepath.Join(t.TempDir(), "inputs.jsonl")
	check(t, os.WriteFile(inputs, []byte(log.String()), 0o666))
	var result struct{ Digest string }
	output := run(t, "", folk(t), "run", "village", "--input", inputs, "--until", now.String(), "--json")
	check(t, json.Unmarshal([]byte(output), &result))
	reference.digest = result.Digest
	return result.Digest
}

// checkDigest fails unless a host has printed the wanted digest, and nothing else.
func checkDigest(t testing.TB, output string) {
	t.Helper()
	if got, want := strings.TrimSpace(output), wantedDigest(t); got != want || want == "" {
		t.Errorf("the host ends on %q, and folk run on %q", got, want)
	}
}
