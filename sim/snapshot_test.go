package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
)

// riot is a model in which every callback does something at random.
func riot() *sim.Model {
	m := new(sim.Model)
	k := m.Kind("rioter")
	timer, friend := k.Number("timer", 0), k.Ref("friend")
	notes := k.Field("notes", sim.Type{Form: sim.MapForm}, sim.Value{})
	ping := m.Message("ping")
	var actions []*sim.Action
	mischief := func(me sim.Agent) {
		w, r := me.World(), me.Random()
		other, action := w.Nth(k, r.IntN(w.Count(k))), actions[r.IntN(len(actions))]
		switch r.IntN(16) {
		case 0, 1:
			if w.Count(k) < 30 {
				friend.Set(w.Spawn(k), other)
			}
		case 2:
			if w.Count(k) > 5 {
				other.Remove()
			}
		case 3:
			friend.Get(me).Send(ping, notes.Get(me), other.Value())
		case 4, 5:
			timer.Set(me, float64(other.After(sim.Time(r.IntN(4))*sim.Second, ping, me.Value())))
		case 6:
			w.Cancel(sim.Timer(timer.Get(me)))
		case 7:
			other.Interrupt()
		case 8:
			other.Start(action, sim.Number(w.Stream("extra").Float64()))
		case 9:
			other.Suspend()
		case 10:
			other.Resume()
		case 11:
			other.End(sim.Failed)
		case 12:
			other.EndStage(sim.Done)
		case 13:
			_ = notes.Get(me).Table().Set(other.Value(), sim.ValueOf(sim.NewList(other.Value(), sim.Number(me.Progress()))))
		case 14:
			_ = notes.Get(me).Table().Set(other.Value(), sim.Value{})
		}
	}
	stage := func(me sim.Agent) sim.Time {
		length := sim.Time(me.Random().IntN(4)) * sim.Second
		mischief(me)
		return length
	}
	cycle := k.Action(sim.Action{Name: "cycle", Prepare: stage, Finish: stage, Recover: stage})
	plain := k.Action(sim.Action{Name: "plain", Act: stage})
	k.Start = k.Action(sim.Action{Name: "errand", Recover: stage, Steps: []sim.Step{
		{Name: "top", Run: func(me sim.Agent) sim.Time { me.Call(actions[me.Random().IntN(2)], me.Value()); return 0 }},
		{Run: func(me sim.Agent) sim.Time { me.Await(ping); return 3 * sim.Second }, Branch: map[sim.Outcome]string{sim.TimedOut: "top"}},
		{Run: stage},
	}})
	actions = []*sim.Action{cycle, plain, k.Start}
	k.On(ping, func(me sim.Agent, _ []sim.Value) { mischief(me) })
	m.Lockstep(7*sim.Second, sim.Phase{Name: "stir", Kind: k, Run: mischief})
	m.Setup = func(w *sim.World) {
		for range 10 {
			w.Spawn(k)
		}
	}
	return m
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func restore(t *testing.T, m *sim.Model, from *sim.World) (*sim.World, sim.Changes) {
	t.Helper()
	snapshot, err := from.Snapshot()
	check(t, err)
	w, changes, err := sim.Restore(m, snapshot)
	check(t, err)
	return w, changes
}

func TestAWorldRestoredAfterEveryEventKeepsStep(t *testing.T) {
	m := riot()
	straight := sim.New(m, 0)
	for seed := range uint64(8) {
		straight.Reset(seed)
		broken := sim.New(m, seed)
		var told [2]string
		for range 1200 {
			next, changes := restore(t, m, broken)
			broken = next
			for i, w := range []*sim.World{straight, broken} {
				told[i] = ""
				w.Observe(func(r sim.Record) { told[i] += fmt.Sprint(r) })
				check(t, w.Step())
			}
			if straight.Digest() != broken.Digest() || told[0] != told[1] || len(changes.Notes)+len(changes.Lost)+len(changes.Orphans) > 0 {
				t.Fatalf("seed %d parts at event %d:\n%s\n%s\n%+v", seed, straight.Events(), told[0], told[1], changes)
			}
		}
	}
}

func TestSlicesOfTimeChangeNothing(t *testing.T) {
	m, r := riot(), chance.New(1)
	whole, sliced := sim.New(m, 5), sim.New(m, 5)
	for sliced.Now() < 10*sim.Minute {
		check(t, sliced.Advance(sim.Time(r.IntN(3_000_000))))
	}
	check(t, whole.Run(sliced.Now()))
	if whole.Digest() != sliced.Digest() || whole.Events() != sliced.Events() {
		t.Error("the runs differ")
	}
}

func TestADamagedSnapshotIsRefusedOrRuns(t *testing.T) {
	m, r := riot(), chance.New(2)
	m.Limits.Events = 100_000
	w := sim.New(m, 1)
	check(t, w.Run(30*sim.Second))
	snapshot, err := w.Snapshot()
	check(t, err)
	for cut := range snapshot {
		if _, _, err := sim.Restore(m, snapshot[:cut]); err == nil {
			t.Fatalf("%d of %d bytes were accepted", cut, len(snapshot))
		}
	}
	for range 5000 { // a panic fails the test
		damaged := slices.Clone(snapshot)
		damaged[r.IntN(len(damaged))] = byte(r.IntN(12))
		if w, _, err := sim.Restore(m, damaged); err == nil {
			_ = w.Advance(5 * sim.Second)
		}
	}
}

func TestASnapshotFitsAnEditedModelByName(t *testing.T) {
	long := func(sim.Agent) sim.Time { return sim.Hour }
	before := new(sim.Model)
	ghost, smith := before.Kind("ghost"), before.Kind("smith")
	gold := smith.Number("gold", 0)
	smith.Number("mood", 2)
	smith.Number("luck", 3)
	forge, nap := smith.Action(sim.Action{Name: "forge", Act: long}), smith.Action(sim.Action{Name: "nap", Act: long})
	boo := before.Message("boo")
	before.Setup = func(w *sim.World) {
		a := w.Spawn(smith)
		gold.Set(a, 7)
		a.Start(forge)
		a.After(sim.Day, boo)
		w.Spawn(ghost)
		w.Spawn(smith).Start(nap)
	}
	old := sim.New(before, 1)
	check(t, old.Run(30*sim.Minute))

	after := new(sim.Model)
	smith = after.Kind("smith")
	fame := smith.Number("fame", 4)
	smith.Field("mood", sim.Type{Form: sim.StringForm}, sim.Value{})
	gold = smith.Number("gold", 0)
	smith.Action(sim.Action{Name: "forge", Prepare: long, Act: long})
	smith.Start = smith.Action(sim.Action{Name: "trade", Act: long})
	w, changes := restore(t, after, old)
	check(t, w.Advance(0))

	a, b := w.Find(1), w.Find(3)
	got := fmt.Sprintf("%v %v %v %v %v %v", gold.Get(a), fame.Get(a), a.Stage(), a.Progress(), b.Action().Name, w.Count(nil))
	if want := "7 4 act 0.5 trade 2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, want := range []string{"smith.fame is new", "smith.nap is gone", "kind ghost", `"boo" messages`, "smith 1 luck 3 <nil>", "smith 3 mood 2 smith.mood: expected string"} {
		if told := fmt.Sprint(changes); !strings.Contains(told, want) {
			t.Errorf("want %q in %s", want, told)
		}
	}
}

func TestARenamedActionGoesOnWhereItWas(t *testing.T) {
	model := func(name string, was ...string) *sim.Model {
		m := new(sim.Model)
		smith := m.Kind("smith")
		work := smith.Action(sim.Action{Name: name, Was: was, Act: func(sim.Agent) sim.Time { return sim.Hour }})
		m.Setup = func(w *sim.World) { w.Spawn(smith).Start(work, sim.Number(7)) }
		return m
	}
	old := sim.New(model("forge"), 1)
	check(t, old.Run(30*sim.Minute))
	w, changes := restore(t, model("hammer", "beat", "forge"), old)
	check(t, w.Advance(0))
	a := w.Find(1)
	got := fmt.Sprintf("%s %v %v %v", a.Action().Name, a.Args(), a.Progress(), changes.Notes)
	if want := "hammer [7] 0.5 [the action smith.forge is now hammer]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
