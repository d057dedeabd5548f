package store_test

import (
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/garble"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/sim"
)

// FuzzInputs checks that any input file is refused or played, and that the log of what
// was played can be read again.
func FuzzInputs(f *testing.F) {
	f.Add("time;to;message;n\n1,5;rex;whistle;2\n2s;world;ring;007\n", garble.Some())
	f.Add(`{"time": 0, "edit": "isolate"}
{"time": 1, "to": "dog", "message": "whistle", "args": [1, {"agent": 2}]}
{"time": 1, "to": 1, "edit": "set", "args": ["toys", ["balle\u0301\ud83c\udfbe", {"size": 2}]]}
{"time": 2, "edit": "spawn", "args": ["puppy", {"bones": 3}, 6, 0]}
{"time": 2, "edit": "tile", "args": [6, 1, "wall"]}`, garble.Some())
	f.Add(`{"time": "1s", "to": "rex", "edit": "drive"}
{"time": 2, "to": "rex", "edit": "walk", "args": [7, 2]}
{"time": 3, "to": 2, "edit": "place", "args": [0.5, 2]}
{"time": 4, "to": "rex", "edit": "start", "args": ["dig", 1]}
{"time": 5, "to": "rex", "edit": "release"}
{"time": 6, "to": 2, "edit": "remove"}
{"time": 7, "edit": "wait"}`, garble.Some())
	sc := yard(f)
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		run := sc.Start(1)
		if store.Feed(run, "in", strings.NewReader(garble.Text(text, edits))) != nil || run.Advance(10*sim.Second) != nil {
			return
		}
		var log strings.Builder
		if err := run.WriteInputs(&log); err != nil {
			t.Fatal(err)
		}
		replay := sc.Start(1)
		if err := store.Feed(replay, "log", strings.NewReader(log.String())); err != nil {
			t.Fatal(err)
		} else if err := replay.Advance(10 * sim.Second); err != nil || replay.Digest() != run.Digest() {
			t.Fatalf("the log gives another run (%v):\n%s", err, &log)
		}
	})
}
