package folkwork_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
)

const believers = `
map: {size: 9}
kinds: {man: {fields: {age: number}, body: {sight: 5}}, cow: {}}
params: {rules: paper1}`

func TestMistakesAboutBeliefsFailClearly(t *testing.T) {
	const (
		plain = "{kinds: man, rules: paper1, scan: 1"
		pair  = `function setup() local a, b = spawn("man"), spawn("man") place(a, 0, 0) place(b, 1, 0) try(a, b) end` + "\n"
		idle  = "function try() end\n"
	)
	for _, c := range [][3]string{
		{"{rules: papre1, scan: 1}", idle, `did you mean "paper1"`},
		{"{scan: 1}", idle, "beliefs need rules"},
		{"{rules: none.yaml}", idle, "none.yaml"},
		{"{rules: params.rules}", idle, "needs scans"},
		{"{rules: paper1, scan: 0}", idle, "above zero"},
		{"{rules: paper1, scan: 1, kinds: [mann]}", idle, `no kind "mann"`},
		{"\n  rules:\n    layers: [love]\n    updates: {kiss: {lov: 1}}", idle, "world.yaml:4:"},
		{plain + ", f1: reed}", idle + "function read() end", `no function "reed"`},
		{plain + ", f1: read}", idle + "function read() return 'hug' end", `main.lua:3:17: the string "hug" is not a type`},
		{plain + ", f1: read}", idle + "function read(me) me.age = 1 end", "main.lua:3:"},
		{plain + ", f2: weigh}", idle + "function weigh(me) return {layer = 'friendship'} end", "f2 must return"},
		{plain + ", f2: weigh}", idle + "function weigh(me) remove(me) end", "may only read"},
		{plain + ", attitude: mood}", idle + "function mood() end", "an attitude must be a finite number"},
		{plain + "}", `function try(a, b) belief(a, "frendship", a, b) end`, `did you mean "friendship"`},
		{plain + "}", `function try(a, b) tell(a, spawn("cow"), "friendship", a, b) end`, "has no mind"},
		{plain + "}", `function try(a, b) witness(a, a, b, "hug") end`, "main.lua:2:"},
		{plain + "}", `function try(a, b) believe(a, "friendship", b, b, 1) end`, "main.lua:2:"},
		{plain + "}", `function try(a, b) remove(b) believe(a, "friendship", a, b, 1) end`, "has been removed"},
		{"", `function try(a, b) trust(a, b) end`, "no beliefs key"},
	} {
		if got := outcome("beliefs: "+c[0]+believers, pair+c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%s\n%s\ngot %s\nwant %q", c[0], c[1], got, c[2])
		}
	}
}

// Minds forget the removed when they are next used, which must not show.
func TestNeitherAskingNorAnEarlierRunChangesMinds(t *testing.T) {
	sc, err := folkwork.LoadFS(files("rules.yaml", `
scan: 1
layers: [near]
interactions: [{type: meet}]
updates: {meet: {near: 1}}
memory: {attention: 4, channels: 8, ties: 12, rumours: 4}
hearsay: {trust: 0.5}`, "world.yaml", "script: main.lua\nuntil: 30\nbeliefs: {rules: rules.yaml}"+believers, "main.lua", `
		local function born() local me = spawn("man") place(me, random.tile("man")) start(me, "live") end
		function setup() for _ = 1, 80 do born() end end
		man.live = action {prepare = function() return random.exp(1) end, act = function(me)
			for _, other in ipairs(near(me, 1)) do gossip(me, other) end
			if random.chance(0.2) then born() remove(me) else return walk(me, random.step(me)) end
		end}
		function held() return sum("man", function(me) return #beliefs(me, "near") end) end`), ".", folkwork.Settings{})
	check(t, err)
	plain, asked := sc.Start(1), sc.Start(2)
	check(t, plain.Finish())
	check(t, asked.Finish())
	for asked.Reset(1); !asked.Done(); {
		check(t, asked.RunUntil(min(asked.Now()+300*sim.Millisecond, sc.Until())))
		_, err := asked.Query("held()")
		check(t, err)
	}
	if held, _ := plain.Query("held()"); held.Number() < 400 || plain.Digest() != asked.Digest() {
		t.Errorf("with %v beliefs held, the digests are %s and %s", held, plain.Digest(), asked.Digest())
	}
}

func TestASaveGainsMindsAndKeepsThemWhileItsLayersStand(t *testing.T) {
	edited := func(layers string) folkwork.Patch {
		yaml := "script: main.lua\nuntil: 9" + believers
		if layers != "" {
			yaml += "\nbeliefs: {scan: 1, rules: {layers: " + layers + ", interactions: [{type: meet}], updates: {meet: {near: 1}}}}"
		}
		return folkwork.Patch{Scenario: ".", FS: files("world.yaml", yaml, "main.lua", `
			function setup() place(spawn("man"), 0, 0) place(spawn("man"), 1, 0) end
			function man.on.look() end`)}
	}
	sc, err := folkwork.LoadFS(edited("").FS, ".", folkwork.Settings{})
	check(t, err)
	run := sc.Start(1)
	for _, layers := range []string{"[near]", "[near, far]"} {
		check(t, run.RunUntil(run.Now()+2*sim.Second))
		run = resumed(t, run, edited(layers))
	}
	check(t, run.Finish())
	if got := answer(t, run, `belief(by_id(1), "near", by_id(1), by_id(2))`); got != "7" {
		t.Errorf("the scans at 3 to 9 s gave %s", got)
	}
	var save bytes.Buffer
	check(t, run.Save(&save))
	if _, err := folkwork.Resume(&save, edited("[far, near]")); err == nil || !strings.Contains(err.Error(), "reordered") {
		t.Errorf("with the layers reordered, got %v", err)
	}
}
