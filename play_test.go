package folkwork_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

func yard(t *testing.T) *folkwork.Run {
	archive, err := txtar.ParseFile("testdata/play.txtar")
	check(t, err)
	contents := map[string][]byte{}
	for _, f := range archive.Files {
		contents[f.Name] = f.Data
	}
	sc, err := folkwork.LoadFiles(contents, folkwork.Settings{})
	check(t, err)
	return sc.Start(3)
}

// expect compares an answer, or its error, with what it should contain.
func expect(t *testing.T, want string) func(any, error) {
	return func(got any, err error) {
		t.Helper()
		text, _ := json.Marshal(got)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && string(text) != want {
			t.Errorf("got %s, %v; want %s", text, err, want)
		}
	}
}

func replays(t *testing.T, run *folkwork.Run) {
	t.Helper()
	var log bytes.Buffer
	check(t, run.WriteInputs(&log))
	again := run.Scenario().Start(run.Seed())
	for line := range bytes.Lines(log.Bytes()) {
		var in folkwork.Input
		check(t, json.Unmarshal(line, &in))
		check(t, again.Send(in))
	}
	if check(t, again.RunUntil(run.Now())); again.Digest() != run.Digest() {
		t.Errorf("the replay of\n%s ends at %v on another digest", &log, again.Now())
	}
}

func polled(run *folkwork.Run) (lines []string) {
	for batch := make([]folkwork.Event, 1); run.Poll(batch) > 0; {
		e := batch[0]
		lines = append(lines, fmt.Sprint(e.Time, " ", e.Type, " ", e.Agent, " ", e.Name, e.Text, " ", e.Args))
	}
	return lines
}

func TestAnyPlayReplaysAndResumes(t *testing.T) {
	for seed := range uint64(30) {
		run, s := yard(t), chance.New(seed)
		check(t, run.Isolate())
		for range 150 {
			id, x, y := int64(s.IntN(6)), 9*s.Float64(), 3*s.Float64()
			before, logged := run.Digest(), len(run.Inputs())
			err := []func() error{
				func() error { return run.Set(id, "broken", s.Chance(0.3)) },
				func() error { return run.Set(id, "friend", folkwork.Ref(id+1)) },
				func() error { _, err := run.SpawnAt("puppy", params{"toys": []int{1, 2}}, x, y); return err },
				func() error { return run.Remove(id * 3) },
				func() error { return run.SetTile(int(x), int(y), []string{"wall", "floor", "floor"}[s.IntN(3)]) },
				func() error { return run.Place(id, x, y) },
				func() error { return run.Drive(id) },
				func() error { return run.Walk(id, x, y) },
				func() error { return run.Act(id, "dig", []any{1, "many"}[s.IntN(2)]) },
				func() error { return run.Release(id) },
				func() error { return run.Tell(id, "whistle", []any{x, nil}[s.IntN(2)]) },
				func() error { run = resumed(t, run, folkwork.Patch{}); return nil },
			}[s.IntN(12)]()
			if check(t, run.Err()); err != nil && run.Now() > 0 && (run.Digest() != before || len(run.Inputs()) != logged) {
				t.Fatalf("a refused edit changed the run: %v", err)
			}
			check(t, run.Advance(sim.Time(1+s.IntN(3))*sim.Second/3))
		}
		replays(t, run)
	}
}

func TestARunWithNothingPendingReplaysToItsOwnTime(t *testing.T) {
	sc, err := folkwork.LoadFiles(map[string][]byte{"world.yaml": []byte("format: 1")}, folkwork.Settings{})
	check(t, err)
	run := sc.Start(1)
	check(t, run.Advance(sim.Minute))
	replays(t, run)
}

func TestEditsAreMadeOrRefused(t *testing.T) {
	run := yard(t)
	expect(t, "3")(run.SpawnAt("dog", params{"mood": "cross", "friend": folkwork.Ref(1)}, 6.5, 1.5))
	expect(t, `"cross"`)(run.Get(3, "mood"))
	expect(t, `{"agent":1}`)(run.Get(3, "friend"))
	expect(t, "6.5")(run.Get(3, "x"))
	expect(t, `did you mean "bones"`)(run.Get(3, "bone"))
	expect(t, `did you mean "cross"`)(nil, run.Set(1, "mood", "crass"))
	expect(t, "cannot be the float64")(nil, run.Set(1, "bones", math.NaN()))
	expect(t, "there is no agent 9")(nil, run.Remove(9))
	expect(t, "addressed to one agent")(nil, run.Remove(0))
	expect(t, "is wall")(run.SpawnAt("dog", nil, 1.5, 1.5))
	expect(t, "off the map")(nil, run.SetTile(8, 0, "wall"))
	expect(t, `did you mean "dig"`)(nil, run.Act(1, "digg"))
	expect(t, "[x, y, type]")(run.Apply(folkwork.Input{Edit: "tile", Args: []any{1, 2}}))
	expect(t, `did you mean "spawn"`)(run.Apply(folkwork.Input{Edit: "spwan"}))
	if check(t, run.Set(0, "over", true)); !run.Done() {
		t.Error("the stop condition has missed an edit")
	}
	expect(t, "has ended")(nil, run.Drive(1))

	run = yard(t)
	check(t, run.Send(folkwork.Input{Time: sim.Second, To: "rex", Edit: "place", Args: []any{1.5, 1.5}}))
	expect(t, "the input for 1s cannot apply")(nil, run.Finish())
}

func TestAskingChangesNothing(t *testing.T) {
	run := yard(t)
	check(t, run.Advance(0))
	before := run.Digest()
	expect(t, `[6,"coins"]`)(run.Call("puppy.price", folkwork.Ref(1), 3))
	expect(t, `"wall"`)(run.Call("terrain", 1, 1))
	expect(t, "may only read")(run.Call("steal", folkwork.Ref(1)))
	expect(t, `did you mean "price"`)(run.Call("dog.prise"))
	expect(t, "needs a society")(run.Person(1))
	expect(t, "nobody has a mind")(run.Beliefs(1, "friend"))
	points, cost, err := run.Path("dog", terrain.Vec{X: 1.5, Y: 0.5}, terrain.Vec{X: 1.5, Y: 2.5})
	expect(t, `[[{"X":0.5,"Y":0.5},{"X":0.5,"Y":2.5},{"X":1.5,"Y":2.5}],4]`)([]any{points, cost}, err)
	points, _, err = run.Path("dog", terrain.Vec{X: 1.5, Y: 0.5}, terrain.Vec{X: 1.5, Y: 1.5})
	if expect(t, "null")(points, err); run.Digest() != before {
		t.Error("the run has changed")
	}
}

func TestAPersonIsFoundThroughTheirAgent(t *testing.T) {
	run := example(t, "town", params{"people": 40}).Start(1)
	poses := make([]folkwork.Pose, 1)
	_, err := run.Poses(poses, "villager")
	check(t, err)
	id, err := run.Get(int64(poses[0].ID), "person")
	check(t, err)
	person, err := run.Person(int64(id.Number()))
	check(t, err)
	part := func(name string) sim.Value { return person.Table().Get(sim.ValueOf(name)) }
	expect(t, part("name").String())(run.Get(part("agent").Agent().ID(), "name"))
	if part("ties").Table().Len() == 0 || part("story").Text() == "" {
		t.Errorf("the person is %v", person)
	}
	expect(t, "no person 99999")(run.Person(99999))
}

func TestADrivenAgentObeysOnlyItsHostAndIsSeen(t *testing.T) {
	run := yard(t)
	player, err := run.SpawnAt("dog", nil, 0.5, 2.5)
	check(t, err)
	check(t, run.Walk(player, 4.5, 2.5))
	check(t, run.Tell(player, "whistle", 1))
	check(t, run.Advance(sim.Second))
	expect(t, "2.5")(run.Get(player, "x"))
	check(t, run.Advance(sim.Minute))
	expect(t, `[4.5,0,"stand"]`)(run.Query("{by_id(3).x, by_id(3).bones, by_id(3).stage}"))
	expect(t, "true")(run.Query("by_id(1).seen > 1 and by_id(3).seen > 0"))
	check(t, run.Act(player, "dig", 5))
	check(t, run.Tell(player, "whistle", 1))
	check(t, run.Advance(sim.Minute))
	expect(t, `[4.5,5,"(driven)"]`)(run.Query("{by_id(3).x, by_id(3).bones, by_id(3).action}"))
	check(t, run.Release(player))
	expect(t, `"roam"`)(run.Get(player, "action"))
}

func TestAnIsolatedErrorSuspendsOnlyItsAgent(t *testing.T) {
	run := yard(t)
	check(t, run.Isolate())
	check(t, run.Set(1, "broken", true))
	check(t, run.Tell(0, "ring", "twice"))
	check(t, run.Tell(0, "ring", 2))
	check(t, run.Advance(sim.Minute))
	if faults := polled(run); len(faults) != 2 || !strings.Contains(faults[0], "fault 0 main.lua:22") || !strings.Contains(faults[1], "fault 1 main.lua:8") {
		t.Errorf("the faults are %q", faults)
	}
	run = resumed(t, run, folkwork.Patch{})
	check(t, run.Tell(1, "whistle", 1))
	expect(t, `["(suspended)",2,"roam","tick",2]`)(run.Query("{by_id(1).action, by_id(1).bones, by_id(2).action, world.action, world.rings}"))
	check(t, run.Act(2, "spin"))
	if faults := polled(run); len(faults) != 1 || !strings.Contains(faults[0], "time has stopped") {
		t.Errorf("the faults are %q", faults)
	}
	replays(t, run)

	run = yard(t)
	check(t, run.Drive(2))
	expect(t, "main.lua:16")(nil, run.Tell(1, "whistle"))
}

func TestATickGoesOnPastAnIsolatedError(t *testing.T) {
	sc, err := folkwork.LoadFS(files("world.yaml", "format: 1\nscript: m.lua\nkinds: {ant: {fields: {n: 0}}}\nlockstep: {every: 1, phases: [ant.step]}",
		"m.lua", `function setup() for i = 1, 9 do spawn("ant") end end
function ant.step(me) me.n = me.n + 1 assert(me.id ~= 4 or me.n < 3) end`), ".", folkwork.Settings{})
	check(t, err)
	run, turns := sc.Start(1), make([]float64, 5)
	check(t, run.Isolate())
	check(t, run.Drive(1))
	check(t, run.Advance(10*sim.Second))
	n, err := run.Numbers(turns, "ant", "n")
	expect(t, "[9,[0,10,10,3,10],1]")([]any{n, turns, len(polled(run))}, err)
}

func TestPolledEventsAreThoseAskedFor(t *testing.T) {
	run := yard(t)
	run.Listen(folkwork.Emitted | folkwork.Printed | folkwork.Removed)
	check(t, run.Tell(1, "whistle", 7))
	check(t, run.Advance(sim.Second))
	check(t, run.Remove(2))
	expect(t, `["0s emit 1 heard [{n = 7}]","0s print 0 woof []","1s remove 2  []"]`)(polled(run), nil)
	expect(t, "null")(polled(run), nil)
}

func TestEventsThatNobodyPollsAreBounded(t *testing.T) {
	run := example(t, "flocking", nil).Start(1)
	run.Listen(folkwork.AllEvents)
	for range 1 << 17 {
		id, _ := run.Spawn("bird", nil)
		check(t, run.Remove(id))
	}
	events := make([]folkwork.Event, 1<<19)
	if n := run.Poll(events); n != 1<<18+1 || events[n-1].Type != folkwork.Lost {
		t.Errorf("%d events were kept", n)
	}
}

func TestPosesAgreeWithTheScriptAndAllocateNothing(t *testing.T) {
	run, poses, events := example(t, "hole", nil).Start(1), make([]folkwork.Pose, 64), make([]folkwork.Event, 64)
	for range 40 {
		check(t, run.Advance(sim.Second*7/5))
		n, err := run.Poses(poses, "being")
		check(t, err)
		for _, p := range poses[:n] {
			names := run.Names()
			want, _ := json.Marshal([]any{names[p.Kind], names[p.Action], names[p.Stage], p.X, p.Y, p.Frame, true})
			expect(t, string(want))(run.Query(fmt.Sprintf(`(function(a) return {a.kind, a.action, a.stage or "", a.x, a.y, a.frame,
				math.abs(math.cos(a.heading) - %v) + math.abs(math.sin(a.heading) - %v) + math.abs(progress(a) - %v) < 1e-6} end)(by_id(%d))`, p.FaceX, p.FaceY, p.Progress, p.ID)))
		}
	}
	if n := testing.AllocsPerRun(10, func() { run.Poses(poses, ""); run.Poll(events) }); n > 0 {
		t.Errorf("a frame's reads allocate %v times", n)
	}
}
