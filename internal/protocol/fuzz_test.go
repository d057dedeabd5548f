package protocol

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/garble"
)

// conversations has a request on each line, and between them every op.
var conversations = []string{`{"id": 1, "op": "hello", "version": 1}
{"op": "listen", "types": ["spawned"]}
{"op": "advance", "by": "2s"}
{"op": "poll", "max": 5}
{"op": "poses", "kind": "dog"}
{"op": "numbers", "kind": "dog", "field": "bones"}
{"op": "get", "agent": 1, "field": "toys"}
{"op": "call", "function": "dog.price", "args": [{"agent": 1}, 2]}
{"op": "find_path", "kind": "dog", "from": [0, 0], "to": [7, 2]}
{"op": "mesh", "kind": "dog"}`, `{"op": "apply", "edit": "spawn", "args": ["dog", {"bones": 1}, 1, 0]}
{"op": "apply", "to": 1, "edit": "walk", "args": [3, 0]}
{"op": "apply", "edit": "layer", "args": ["flood", 1, 1, 2]}
{"op": "apply", "edit": "tile", "args": [1, 0, "wall"]}
{"op": "send", "to": "world", "message": "ring", "args": [1], "time": 2}
{"op": "run", "until": 3}
{"op": "seek", "time": 1}
{"op": "step"}
{"op": "input_log"}`, `{"op": "scene"}
{"op": "play", "speed": 2, "until": 5}
{"op": "frame", "view": [0, 0, 4, 4], "overlays": ["fog", "paths", "influence", "edited", "layer:flood"], "selected": 1, "fresh": true}
{"op": "pause"}
{"op": "frame", "overlays": ["smell:food"], "selected": 2}
{"op": "art"}
{"op": "image", "name": "tiles.png"}
{"op": "series"}`, `{"op": "advance", "by": 3}
{"op": "inspect", "agent": 1}
{"op": "why", "agent": 2, "within": 1}
{"op": "timeline", "agent": 1}
{"op": "query", "expression": "now() + 1"}
{"op": "measures"}
{"op": "digest"}`, `{"op": "networks"}
{"op": "ties", "view": "society", "around": 1, "steps": 2, "limit": 9, "kinds": ["friend"]}
{"op": "ties", "view": "links", "around": 1, "limit": 9}
{"op": "find_members", "view": "beliefs", "text": "a"}
{"op": "life", "person": 1}
{"op": "family", "person": 3}
{"op": "get_person", "person": 2}
{"op": "beliefs", "agent": 1, "limit": 5}
{"op": "get_beliefs", "agent": 1, "layer": "friendship"}`, `{"op": "panel", "chosen": {"lots": 1}, "search": {"lots": "a"}}
{"op": "offers", "tile": [1, 1], "agent": 1}
{"op": "act", "input": 0, "tile": [1, 1], "agent": 1, "form": {"amount": 2}}
{"op": "field", "by": 1, "restart": true}
{"op": "estimate", "runs": 2}
{"op": "tune", "param": "cheat", "low": 0, "high": 1, "step": 0.5, "goal": "hero_wins >= 0.5"}
{"op": "study", "cancel": true}`, `{"op": "save"}
{"op": "restart", "seed": 2, "params": {"hp": 3}}
{"op": "reload", "params": {"hp": 4}, "allow_loss": true, "restart": false}
{"op": "load", "save": "Rk9MS1NBVkU=", "allow_loss": true}
{"op": "open", "files": {"world.yaml": "format: 1"}, "binary": {"a": "AA=="}, "seed": 3}
{"op": "state"}`,
}

// FuzzRequests checks that every request gets an answer, and that none meets a bug.
func FuzzRequests(f *testing.F) {
	for _, name := range slices.Sorted(maps.Keys(allOps())) {
		if !strings.Contains(strings.Join(conversations, ""), `"op": "`+name+`"`) {
			f.Errorf("no conversation has the op %s", name)
		}
	}
	var scenarios []*folkwork.Scenario
	for _, archive := range garble.Scenarios(f, "../..") {
		sc, err := folkwork.LoadFS(garble.Scenario(archive), ".", folkwork.Settings{})
		if err != nil {
			f.Fatal(err)
		}
		for _, requests := range conversations {
			f.Add(uint8(len(scenarios)), requests, garble.Some())
		}
		scenarios = append(scenarios, sc)
	}
	f.Fuzz(func(t *testing.T, which uint8, requests string, edits []byte) {
		session := NewSession(Options{})
		_ = session.Adopt(scenarios[int(which)%len(scenarios)].Start(1)) // or else there is no world
		client := session.Client()
		for request := range strings.Lines(garble.Text(requests, edits)) {
			var answer struct{ Error *Error }
			if err := json.Unmarshal(client.Handle([]byte(request)), &answer); err != nil {
				t.Fatalf("the answer to %s is not JSON: %v", request, err)
			} else if answer.Error != nil && answer.Error.Code == Internal {
				t.Fatalf("%s: %v", request, answer.Error)
			}
			session.Tick()
		}
	})
}
