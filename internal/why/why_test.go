package why

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/sim"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, yaml, lua string) *folkwork.Run {
	t.Helper()
	files := fstest.MapFS{"world.yaml": {Data: []byte("format: 1\nscript: s.lua\n" + yaml)}, "s.lua": {Data: []byte(lua)}}
	sc, err := folkwork.LoadFS(files, ".", folkwork.Settings{})
	check(t, err)
	return sc.Start(1)
}

func example(t testing.TB, name string, params map[string]any) *folkwork.Run {
	t.Helper()
	sc, err := folkwork.LoadFS(examples.FS, name, folkwork.Settings{Params: params})
	check(t, err)
	return sc.Start(1)
}

func told(e Explanation) string {
	lines := []string{e.Text}
	for _, s := range e.Chain {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(s.Time, " ", s.Text, " ", s.Source)))
	}
	return strings.Join(lines, "\n")
}

// Each script is small enough that its causes can be read off it.
func TestChains(t *testing.T) {
	const hens = "kinds: {hen: {start: peck}}\n"
	for name, c := range map[string]struct {
		yaml, lua string
		inputs    []folkwork.Input
		agent     int64
		at        float64
		want      string
	}{
		"a warning passed on": {
			yaml: "map: {size: [30, 3]}\nkinds: {hare: {body: {sight: 3}}, fox: {start: prowl}}", lua: `
				fox.prowl = action {act = function(me) return walk(me, 9, 1) end, next = false}
				hare.bolt = action {act = 60}
				function hare.on.appear(me, other) if is(other, "fox") then say(me, "Run!", 6) end end
				function hare.on.hear(me) start(me, "bolt") end
				function setup() place(spawn("fox"), 0, 1) place(spawn("hare"), 8, 1) place(spawn("hare"), 13, 1) end`,
			agent: 3, at: 20, want: `Hare 3 is at the act stage of "bolt".
				5 Hare 3 starts "bolt".
				5 Hare 3 hears hare 2 say "Run!"
				5 Hare 2 catches sight of fox 1, and says "Run!"
				0 Fox 1 starts "prowl".
				0 Fox 1 is there from the start.`,
		},
		"a look": {
			yaml: "map: {size: [30, 3]}\nkinds: {hare: {body: {sight: 3}}, fox: {}}", lua: `
				hare.bolt = action {}
				function hare.on.look(me) if now() == 2 then start(me, "bolt") end end
				function setup() for x, kind in ipairs {"hare", "hare", "fox"} do place(spawn(kind), x, 1) end end`,
			agent: 1, at: 3, want: `Hare 1 is at the wait stage of "bolt".
				2 Hare 1 starts "bolt".
				2 Hare 1 looks around, and sees fox 3, hare 2.`,
		},
		"a timer from long ago, set by one who is gone": {
			yaml: "kinds: {hen: {start: peck, fields: {name: string}}}", lua: `
				hen.peck = action {act = 0.01}
				hen.roost = action {}
				function hen.on.leave(me, other) after(90, other, "dusk", me, {1, 2}) remove(me) end
				function hen.on.dusk(me) start(me, "roost") end
				function setup() after(2, spawn("hen", {name = "Ada"}), "leave", spawn("hen")) end`,
			agent: 2, at: 99, want: `Hen 2 is at the wait stage of "roost".
				92 Hen 2 starts "roost".
				92 Hen 2 gets "dusk" (Ada, a list of 2) from Ada, after a delay of 1m30s.
				2 Ada gets "leave" (hen 2) from the world, after a delay of 2s, and is gone.
				0 The world is set up.`,
		},
		"a loop keeps what set it going": {
			yaml: hens, lua: `
				hen.peck = action {act = 1, next = "strut"}
				hen.strut = action {act = 1, next = function() return "peck" end}
				function setup() spawn("hen") end`,
			agent: 1, at: 1001.5, want: `Hen 1 is at the act stage of "strut".
				1001 Hen 1 goes on to "strut", after "peck". s.lua:2
				1000 Hen 1 comes round to "peck" for the 501st time, after "strut". s.lua:3
				0 Hen 1 starts "peck".
				0 Hen 1 is there from the start.`,
		},
		"a plan": {
			yaml: "kinds: {hen: {}}", lua: `
				hen.scratch, hen.peck, hen.gulp = action {act = 1}, action {act = 1}, action {act = 1}
				hen.planner = htn {goal = "dine", tasks = {dine = {{"scratch", "peck", {"gulp", 2}}}}}
				function setup() spawn("hen") end`,
			agent: 1, at: 5.5, want: `Hen 1 is at the act stage of "gulp".
				5 Hen 1 goes on to "gulp" (2), the next step of its plan, after "peck". s.lua:3
				3 Hen 1 makes the plan scratch > peck > gulp, and starts "scratch", after "gulp". s.lua:3`,
		},
		"a planner after an interrupt": {
			yaml: hens, lua: `
				hen.peck, hen.sulk = action {act = 9, recover = 1}, action {act = 9}
				function hen.planner(me, outcome) return outcome == "interrupted" and "sulk" or "peck" end
				hen.on.shoo = interrupt
				function setup() spawn("hen") end`,
			inputs: []folkwork.Input{{Time: 3 * sim.Second, To: "1", Message: "shoo"}},
			agent:  1, at: 5, want: `Hen 1 is at the act stage of "sulk".
				4 Hen 1 starts "sulk" by its planner's choice, since "peck" was interrupted. s.lua:3
				3 Hen 1 is interrupted at the act stage of "peck", and has to recover.
				3 Hen 1 gets "shoo" from outside.`,
		},
		"a sensor": {
			yaml: hens, lua: `
				function hen.tired() return now() > 2 end
				hen.peck, hen.roost = action {act = 1, when = {tired = "roost"}}, action {}
				function setup() spawn("hen") end`,
			agent: 1, at: 5, want: `Hen 1 is at the wait stage of "roost".
				3 Hen 1 starts "roost", since its sensor "tired" holds. s.lua:3`,
		},
		"an edit just after the agent's own event": {
			yaml: hens, lua: `
				hen.peck, hen.roost = action {act = 1}, action {}
				function setup() spawn("hen") end`,
			inputs: []folkwork.Input{{Time: 2 * sim.Second, To: "1", Edit: "start", Args: []any{"roost"}}},
			agent:  1, at: 5, want: `Hen 1 is at the wait stage of "roost".
				2 Hen 1 is made to start "roost".
				2 The edit "start" comes from outside.`,
		},
		"back from a call and a suspension": {
			yaml: hens, lua: `
				hen.dig, hen.hide = action {act = 1}, action {act = 1}
				hen.peck = sequence {function(me) return run(me, "dig") end, 10}
				function hen.on.hawk(me) suspend(me, "hide") end
				function setup() after(3, spawn("hen"), "hawk") end`,
			agent: 1, at: 6, want: `Hen 1 is at step 2 of "peck".
				4 Hen 1 goes back to "peck", which was set aside.
				0 Hen 1 starts "peck".
				0 Hen 1 is there from the start.`,
		},
		"a queue": {
			yaml: hens + "resources: {nests: {capacity: 1}}", lua: `
				hen.peck = sequence {function(me) return request(me, resources.nests) end, 5, function(me) remove(me) end}
				function setup() spawn("hen") spawn("hen") end`,
			agent: 2, at: 6, want: `Hen 2 is at step 2 of "peck".
				5 Hen 2 gets one of the nests, and goes on to step 2 of "peck".
				5 Hen 1 reaches step 3 of "peck", and is gone.
				0 Hen 1 starts "peck".
				0 Hen 1 is there from the start.`,
		},
		"lockstep": {
			yaml: "kinds: {hen: {}}\nlockstep: {every: 1, phases: [hen.lay]}", lua: `
				function hen.lay(me) if me.id == 1 then spawn("hen") end end
				function setup() spawn("hen") end`,
			agent: 3, at: 4, want: `Hen 3 has no action, and takes a turn at each tick of lockstep.
				2 Hen 3 appears.
				2 A tick of lockstep runs its phases.`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			run := start(t, c.yaml, c.lua)
			for _, in := range c.inputs {
				check(t, run.Send(in))
			}
			tracer := Follow(run)
			check(t, run.RunUntil(sim.Seconds(c.at)))
			if got, want := told(tracer.Explain(c.agent)), strings.ReplaceAll(c.want, "\t", ""); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

// The twin keeps the whole trace. Whatever a message or a start is put down to must be the
// cause that the kernel gives it.
func TestChainsAgreeWithTheTrace(t *testing.T) {
	for name, until := range map[string]sim.Time{
		"duel": 4 * sim.Second, "auction": 100 * sim.Second, "clinic": sim.Day, "hole": sim.Minute, "village": 33*sim.Hour + 16*sim.Minute,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run, plain, trace := example(t, name, nil), example(t, name, nil), map[uint64]sim.Record{}
			tracer := Follow(run)
			tracer.Also = func(r sim.Record) {
				if _, known := trace[r.Event]; !known {
					trace[r.Event] = r
				}
			}
			check(t, run.RunUntil(until))
			if check(t, plain.RunUntil(until)); run.Digest() != plain.Digest() {
				t.Error("tracing has changed the run")
			}
			compared := 0
			for a := range tracer.world.Agents(nil) {
				chain := tracer.Explain(a.ID()).Chain
				for i, s := range chain[:len(chain)-1] {
					r, cause := trace[s.Event], chain[i+1]
					if cause.Event > s.Event || cause.Time > s.Time {
						t.Fatalf("%q comes after its effect %q", cause.Text, s.Text)
					}
					if _, seen := trace[r.Cause]; !seen || r.Cause == 0 || cause.Type == "dropped" {
						continue
					} else if s.Type == "message" || s.Type == "start" || s.Type == "interrupt" || s.Type == "percept" {
						if compared++; cause.Event != r.Cause && cause.Type != "spawn" || r.Agent.ID() != s.Agent || r.Name != s.Name {
							t.Fatalf("%q is put down to event %d, %q, and the trace has %+v", s.Text, cause.Event, cause.Text, r)
						}
					}
				}
			}
			if compared == 0 && name != "hole" {
				t.Error("nothing was compared")
			}
		})
	}
}

func TestAVillagerFleesBecauseOfACry(t *testing.T) {
	run := example(t, "village", map[string]any{"people": 150, "days": 1, "wolves": 0})
	tracer := Follow(run)
	warned := ""
	var fleeing int64
	tracer.Also = func(r sim.Record) {
		if r.What == sim.Began && r.Name == "shelter" {
			fleeing = r.Agent.ID()
		}
	}
	check(t, StepWhile(run, sim.Day, func() bool {
		if fleeing != 0 {
			if chain := told(tracer.Explain(fleeing)); strings.Contains(chain, ` say "Fire!"`) {
				warned = chain
			}
		}
		fleeing = 0
		return warned == ""
	}))
	rest := warned
	for _, want := range []string{`"shelter" (blaze`, " hears ", `and says "Fire!"`, "from blaze", `"fire" has become 2`, `gets "ember"`, "set up"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in\n%s", want, warned)
		}
	}
}

// Two agents answer each other for ever, so that the chain has no end, while a third sets
// timers and others come and go.
func TestMemoryDoesNotGrowWithTheRun(t *testing.T) {
	run := start(t, "kinds: {hen: {}, chick: {start: cheep}}", `
		hen.peck = action {act = 5}
		chick.cheep = sequence {3, function(me) remove(me) end}
		function hen.on.ping(me) start(me, "peck") after(1, sender(), "pong") spawn("chick") end
		function hen.on.pong(me) after(1, sender(), "ping") end
		function hen.on.open(me, other) send(other, "ping") end
		function setup() send(spawn("hen"), "open", spawn("hen")) end`)
	tracer := Follow(run)
	heapAt := func(until sim.Time) int64 {
		check(t, run.RunUntil(until))
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	early := heapAt(sim.Hour)
	if grown := heapAt(sim.Day) - early; grown > 1<<20 {
		t.Errorf("the heap has grown by %d bytes in %d events", grown, run.Events())
	}
	if chain := tracer.Explain(2).Chain; len(chain) != MaxSteps+1 || chain[MaxSteps].Type != "dropped" {
		t.Errorf("the chain has %d steps, the last being %+v", len(chain), chain[len(chain)-1])
	}
}

func BenchmarkTracing(b *testing.B) {
	for _, name := range []string{"clinic", "village"} {
		for _, way := range []string{"plain", "traced"} {
			b.Run(name+"/"+way, func(b *testing.B) {
				sc := example(b, name, nil).Scenario()
				for b.Loop() {
					run := sc.Start(1)
					if way == "traced" {
						Follow(run)
					}
					check(b, run.RunUntil(sim.Day))
				}
			})
		}
	}
}
