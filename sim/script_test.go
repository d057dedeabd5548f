package sim_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/sim"
)

// A play is a small model whose callbacks write a log.
type play struct {
	*sim.Model
	t    *testing.T
	kind *sim.Kind
	log  []string
}

func newPlay(t *testing.T) *play {
	m := new(sim.Model)
	return &play{Model: m, t: t, kind: m.Kind("actor")}
}

func (p *play) say(me sim.Agent, what string) {
	p.log = append(p.log, fmt.Sprintf("%v %d %s", me.World().Now().Seconds(), me.ID(), what))
}

func (p *play) stage(name string, seconds float64) sim.Stage {
	return func(me sim.Agent) sim.Time { p.say(me, name); return sim.Seconds(seconds) }
}

func (p *play) then(rest bool) sim.Planner {
	return func(me sim.Agent, outcome sim.Outcome) sim.Choice {
		p.say(me, outcome.String())
		return sim.Choice{Rest: rest}
	}
}

// on declares a message whose handler logs it and then does something.
func (p *play) on(name string, do func(sim.Agent)) sim.Message {
	msg := p.Message(name)
	p.kind.On(msg, func(me sim.Agent, _ []sim.Value) {
		if p.say(me, name); do != nil {
			do(me)
		}
	})
	return msg
}

func (p *play) expect(until float64, want string) *sim.World {
	p.t.Helper()
	w := sim.New(p.Model, 1)
	if err := w.Run(sim.Seconds(until)); err != nil {
		p.t.Fatal(err)
	}
	if got := strings.Join(p.log, ", "); got != want {
		p.t.Errorf("got  %s\nwant %s", got, want)
	}
	return w
}

func TestAnInterruptGoesThroughRecoverAndBackToPrepare(t *testing.T) {
	p := newPlay(t)
	p.kind.Start = p.kind.Action(sim.Action{
		Name: "work", Prepare: p.stage("prepare", 1), Finish: p.stage("finish", 2), Recover: p.stage("recover", 5), Next: p.then(false),
	})
	poke := p.on("poke", func(me sim.Agent) { p.say(me, fmt.Sprint(me.Progress())); me.Interrupt() })
	p.Setup = func(w *sim.World) { w.Spawn(p.kind).After(4500*sim.Millisecond, poke) }
	p.expect(10, "0 1 prepare, 1 1 finish, 3 1 done, 3 1 prepare, 4 1 finish, 4.5 1 poke, 4.5 1 0.25, 4.5 1 recover, 9.5 1 interrupted, 9.5 1 prepare")
}

func TestAnActionWithoutRecoverCannotBeInterrupted(t *testing.T) {
	p := newPlay(t)
	p.kind.Start = p.kind.Action(sim.Action{Name: "work", Act: p.stage("act", 2), Next: p.then(true)})
	poke := p.on("poke", func(me sim.Agent) { p.say(me, fmt.Sprint(me.Interrupt())) })
	p.Setup = func(w *sim.World) { w.Spawn(p.kind).After(sim.Second, poke) }
	if w := p.expect(100, "0 1 act, 1 1 poke, 1 1 false, 2 1 done"); w.Now() != 2*sim.Second || !w.Done() {
		t.Errorf("with nothing pending, the run is at %v", w.Now())
	}
}

func TestMessagesComeAfterTheCallbackAndBeforeAnyStage(t *testing.T) {
	p := newPlay(t)
	hello, late := p.on("hello", nil), p.on("late", nil)
	p.kind.Start = p.kind.Action(sim.Action{Name: "greet", Act: func(me sim.Agent) sim.Time {
		me.World().Broadcast(nil, hello)
		p.say(me, "sent")
		return sim.Second
	}})
	p.Setup = func(w *sim.World) { w.Spawn(p.kind); w.Spawn(p.kind).After(0, late) }
	p.expect(0, "0 2 late, 0 1 sent, 0 2 hello, 0 2 sent, 0 1 hello")
}

func TestCancelledAndOrphanedTimersLeaveTheQueue(t *testing.T) {
	p := newPlay(t)
	ring, other := p.on("ring", nil), p.on("other", nil)
	p.Setup = func(w *sim.World) {
		a, b := w.Spawn(p.kind), w.Spawn(p.kind)
		a.After(sim.Second, ring)
		timer := a.After(sim.Hour, ring)
		a.After(sim.Day, other)
		a.After(sim.Minute, other)
		b.After(sim.Day, ring)
		b.Send(ring)
		b.Remove()
		p.say(a, fmt.Sprint(w.Cancel(timer), w.Cancel(timer), a.Cancel(other)))
	}
	if w := p.expect(1e9, "0 1 true false true, 1 1 ring"); w.Now() != sim.Second || w.Events() != 1 {
		t.Errorf("ended at %v after %d events", w.Now(), w.Events())
	}
}

func TestASequenceCallsWaitsAndBranches(t *testing.T) {
	p := newPlay(t)
	served := p.Message("served")
	walk := p.kind.Action(sim.Action{Name: "walk", Act: func(me sim.Agent) sim.Time {
		p.say(me, "walk")
		return sim.Seconds(me.Args()[0].Number())
	}})
	p.kind.Start = p.kind.Action(sim.Action{Name: "errand", Next: p.then(true), Steps: []sim.Step{
		{Run: func(me sim.Agent) sim.Time { me.Call(walk, sim.Number(3)); return 0 }},
		{Run: func(me sim.Agent) sim.Time { me.Await(served); return 10 * sim.Second }, Branch: map[sim.Outcome]string{sim.TimedOut: "leave"}},
		{Run: func(me sim.Agent) sim.Time { p.say(me, "got "+me.Received()[0].Text()); return sim.Second }},
		{Name: "leave", Run: func(me sim.Agent) sim.Time { p.say(me, "leave after "+me.Outcome().String()); return 0 }},
	}})
	p.Setup = func(w *sim.World) {
		w.Spawn(p.kind).After(5*sim.Second, served, sim.ValueOf("bread"))
		w.Spawn(p.kind).After(sim.Second, served) // too early to be heard
	}
	p.expect(99, "0 1 walk, 0 2 walk, 5 1 got bread, 6 1 leave after done, 6 1 done, 13 2 leave after timeout, 13 2 done")
}

func TestFailureAndInterruptsPassUpToTheCaller(t *testing.T) {
	p := newPlay(t)
	try := p.kind.Action(sim.Action{Name: "try", Act: p.stage("try", 5)})
	p.kind.Start = p.kind.Action(sim.Action{Name: "errand", Recover: p.stage("recover", 1), Next: p.then(true), Steps: []sim.Step{
		{Run: func(me sim.Agent) sim.Time { me.Call(try); return 0 }},
		{Run: p.stage("unreached", 1)},
	}})
	fail := p.on("fail", func(me sim.Agent) { me.End(sim.Failed) })
	poke := p.on("poke", func(me sim.Agent) { me.Interrupt() })
	p.Setup = func(w *sim.World) {
		w.Spawn(p.kind).After(sim.Second, fail)
		w.Spawn(p.kind).After(2*sim.Second, poke)
	}
	p.expect(99, "0 1 try, 0 2 try, 1 1 fail, 1 1 failed, 2 2 poke, 2 2 recover, 3 2 interrupted")
}

func TestASuspendedStageKeepsItsRemainingTime(t *testing.T) {
	p := newPlay(t)
	chat := p.kind.Action(sim.Action{Name: "chat", Act: p.stage("chat", 100)})
	p.kind.Start = p.kind.Action(sim.Action{Name: "work", Act: p.stage("work", 10), Next: p.then(true)})
	hail := p.on("hail", func(me sim.Agent) { me.Suspend(); me.Start(chat) })
	look := p.on("look", func(me sim.Agent) { p.say(me, fmt.Sprint(me.Progress())) })
	p.Setup = func(w *sim.World) {
		a := w.Spawn(p.kind)
		a.After(4*sim.Second, hail)
		a.After(105*sim.Second, look)
	}
	p.expect(999, "0 1 work, 4 1 hail, 4 1 chat, 105 1 look, 105 1 0.5, 110 1 done")
}

func TestAKindInheritsAndReplaces(t *testing.T) {
	p := newPlay(t)
	size := p.kind.Number("size", 1)
	p.kind.Start = p.kind.Action(sim.Action{Name: "live", Act: p.stage("plain", 1)})
	p.kind.Planner = p.then(true)
	ping := p.on("ping", func(me sim.Agent) { p.say(me, fmt.Sprint(size.Get(me))) })
	giant := p.kind.Extend("giant")
	giant.Default(size.Field, sim.Number(9))
	giant.Action(sim.Action{Name: "live", Act: p.stage("grand", 2)})
	p.Setup = func(w *sim.World) { w.Spawn(giant); w.Spawn(p.kind); w.Broadcast(p.kind, ping) }
	p.expect(9, "0 1 ping, 0 1 9, 0 2 ping, 0 2 1, 0 1 grand, 0 2 plain, 1 2 done, 2 1 done")
}

func TestLockstepShufflesAndHoldsBackNewborns(t *testing.T) {
	p := newPlay(t)
	first := map[int64]int{}
	var turns []int64
	p.Lockstep(sim.Second,
		sim.Phase{Name: "birth", Kind: p.World(), Run: func(me sim.Agent) { turns = nil; me.World().Spawn(p.kind) }},
		sim.Phase{Name: "act", Kind: p.kind, Run: func(me sim.Agent) { turns = append(turns, me.ID()) }},
		sim.Phase{Name: "tally", Kind: p.World(), Run: func(me sim.Agent) {
			if len(turns) != 3 {
				t.Fatalf("turns were %v", turns)
			}
			first[turns[0]]++
			me.World().Nth(p.kind, 3).Remove()
		}},
	)
	p.Setup = func(w *sim.World) { w.Spawn(p.kind); w.Spawn(p.kind); w.Spawn(p.kind) }
	w := p.expect(3000, "")
	for id := int64(1); id <= 3; id++ {
		if math.Abs(float64(first[id]-1000)) > 100 || w.Events() != 3000 {
			t.Errorf("first turns in %d events: %v", w.Events(), first)
		}
	}
}

func TestTheTimelineKeepsStagesAndTheirCauses(t *testing.T) {
	m, _ := duel(0)
	w, timeline := sim.New(m, 3), sim.Timeline{}
	received := map[uint64]bool{}
	w.Observe(func(r sim.Record) {
		timeline.Record(r)
		received[r.Event] = received[r.Event] || r.What == sim.Received
	})
	if err := w.Run(sim.Forever); err != nil {
		t.Fatal(err)
	}
	if n := len(timeline[1]) + len(timeline[2]); n != int(w.Stages()) {
		t.Errorf("%d spans for %d stages", n, w.Stages())
	}
	for _, spans := range timeline {
		for i, s := range spans[1:] {
			before, recovering := spans[i], s.Stage == "recover"
			if s.Start != before.End || recovering != before.Interrupted || recovering != received[s.Cause] || !recovering && s.Cause != before.Event {
				t.Errorf("%+v follows %+v", s, before)
			}
		}
	}
}

func TestBrokenRulesFailTheRun(t *testing.T) {
	for want, act := range map[string]func(p *play, size sim.NumberField, me sim.Agent) sim.Time{
		"not NaN":          func(*play, sim.NumberField, sim.Agent) sim.Time { return sim.Seconds(math.NaN()) },
		"not -1s":          func(*play, sim.NumberField, sim.Agent) sim.Time { return -sim.Second },
		"time has stopped": func(*play, sim.NumberField, sim.Agent) sim.Time { return 0 },
		"5000 events":      func(*play, sim.NumberField, sim.Agent) sim.Time { return 1 },
		"limit of 10 agents": func(p *play, _ sim.NumberField, me sim.Agent) sim.Time {
			me.World().Spawn(p.kind)
			return sim.Forever
		},
		`"size" of agent 1, which has been removed`: func(p *play, size sim.NumberField, me sim.Agent) sim.Time {
			me.Remove()
			me.World().Spawn(p.kind) // takes over the record
			return sim.Seconds(size.Get(me))
		},
		`world has no field "size"`: func(_ *play, size sim.NumberField, me sim.Agent) sim.Time {
			return sim.Seconds(size.Get(me.World().Self()))
		},
	} {
		p := newPlay(t)
		size := p.kind.Number("size", 1)
		p.Limits = sim.Limits{Events: 5000, Instant: 1000, Agents: 10}
		p.kind.Start = p.kind.Action(sim.Action{Name: "go", Act: func(me sim.Agent) sim.Time { return act(p, size, me) }})
		p.Setup = func(w *sim.World) { w.Spawn(p.kind) }
		w := sim.New(p.Model, 1)
		err := w.Run(sim.Forever)
		if _, ok := errors.AsType[*sim.Error](err); !ok || !strings.Contains(err.Error(), want) || w.Run(sim.Forever) != err {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTimes(t *testing.T) {
	for text, want := range map[string]sim.Time{
		"90": 90 * sim.Second, "250ms": 250 * sim.Millisecond, "1h30m": 90 * sim.Minute, "3d": 72 * sim.Hour,
		"1.5 h": 90 * sim.Minute, "1e-9": 1, "0": 0, "0.0000026": 3, "1e30": sim.Forever, "86461.25s": sim.Day + 61250*sim.Millisecond,
	} {
		got, err := sim.ParseTime(text)
		again, _ := sim.ParseTime(got.String())
		if err != nil || got != want || again != want {
			t.Errorf("%q read as %v, then %v (%v)", text, got, again, err)
		}
	}
	for _, text := range []string{"", "-1", "h", "3x", "NaN", "1h30", "1..2s"} {
		if got, err := sim.ParseTime(text); err == nil {
			t.Errorf("%q read as %v", text, got)
		}
	}
}

func TestASteadyStageAllocatesNothing(t *testing.T) {
	m, _ := duel(0)
	w := sim.New(m, 1)
	if n := testing.AllocsPerRun(100, func() {
		w.Reset(w.Seed() + 1)
		if err := w.Run(sim.Forever); err != nil {
			t.Fatal(err)
		}
	}); n != 0 {
		t.Errorf("a duel allocates %v times", n)
	}
}
