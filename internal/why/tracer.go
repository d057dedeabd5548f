// Package why explains what an agent is doing, as a chain of causes.
//
// A [Tracer] watches a run, and keeps for each agent the chain that has led to its present
// action. It holds a cause only while something alive or pending leads back to it, so its
// memory follows the size of the world and not the length of the run.
package why

import (
	"fmt"
	"slices"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// The agents share allSpans stages of timeline, but each has from fewSpans to manySpans.
const (
	allSpans            = 1 << 18
	fewSpans, manySpans = 4, 200
)

// A Tracer follows the causes in one run.
type Tracer struct {
	// Keep, if set, picks the agents who can still be explained once they are removed.
	Keep func(sim.Agent) bool
	// Also, if set, is another watcher.
	Also func(sim.Record)

	world *sim.World
	lua   *words.Session
	files *scenario.Files

	figures  map[int64]*figure
	timeline sim.Timeline
	// events has the links of the events that may yet be a cause. Any event up to origin's
	// is origin.
	events  map[uint64]*link
	sweepAt int
	origin  *link
	edit    *link // the latest input, which follows its event

	hand
}

// A hand is what is known of the event in hand.
type hand struct {
	event uint64
	// now is what the event does, and by is what has scheduled it. The parts of the engine
	// tell nothing of their own events, so either may be nil.
	now, by *link
	// mover is the agent whose event it is, until its stage begins.
	mover *figure
	// hurried says that something else has ended the mover's action.
	hurried bool
}

// A figure is what is kept of an agent. Once that is removed, only its name is.
type figure struct {
	id   int64
	name string // once it is removed
	// course is the latest turn in what it does, and heard its latest message.
	course, heard *link
	activity
}

// Follow watches a run from now on, in place of any other watcher.
func Follow(run *folkwork.Run) *Tracer {
	t := &Tracer{figures: map[int64]*figure{}, timeline: sim.Timeline{}, events: map[uint64]*link{}}
	if t.origin = (&link{sort: setup}); run.Events() > 0 {
		t.origin = &link{sort: earlier, time: run.Now(), event: run.Events()}
	}
	t.hand = hand{event: run.Events(), now: t.origin}
	t.Move(run)
	return t
}

// Move goes on in another run, which is at the same point of the same course.
func (t *Tracer) Move(run *folkwork.Run) {
	inside := peek.Open(run)
	_, t.files, t.world, t.lua = inside.Parts()
	run.Watch(t.record)
	t.lua.Decided = func(me sim.Agent, d words.Decision) {
		f := t.figure(me)
		f.decision, f.decidedIn = &d, t.world.Events()
	}
	inside.OnInput(func(edit string) {
		t.edit = &link{sort: input, name: edit, time: t.world.Now(), event: t.world.Events()}
		t.hand = hand{event: t.edit.event, now: t.edit}
	})
}

// Timeline returns an agent's latest stages, for reading only.
func (t *Tracer) Timeline(id int64) []sim.Span { return t.timeline[id] }

func (t *Tracer) figure(a sim.Agent) *figure {
	if a == (sim.Agent{}) {
		return nil
	}
	f := t.figures[a.ID()]
	switch {
	case f != nil:
		return f
	case !a.Alive():
		return &figure{id: a.ID(), name: a.String()}
	}
	f = &figure{id: a.ID(), course: t.origin}
	if t.figures[f.id] = f; t.origin.sort == setup && f.id != 0 {
		f.course = (&link{sort: spawned, who: f}).because(t.origin)
	}
	return f
}

func (t *Tracer) record(r sim.Record) {
	f, opens := t.figure(r.Agent), r.Event != t.event
	if opens {
		t.open(r, f)
	}
	if t.keepSpans(r); t.Also != nil {
		t.Also(r)
	}
	switch r.What {
	case sim.Spawned:
		f.course = t.link(spawned, r, f).because(t.now)
	case sim.Removed:
		t.remove(r, f)
	case sim.Received:
		f.heard = t.receive(r, f)
		t.does(f.heard)
	case sim.Emitted:
		if r.Name == "say" && len(r.Args) == 1 && t.now != nil && t.now.who == f {
			t.now.said = r.Args[0].Text()
		}
	case sim.Began:
		t.begin(r, f)
	case sim.Ended:
		t.end(r, f)
	case sim.Suspended:
		f.setAside()
	case sim.Resumed:
		t.resume(r, f)
	}
}

// open takes up an event, given its first record.
func (t *Tracer) open(r sim.Record, f *figure) {
	t.hand = hand{event: r.Event, by: t.cause(r)}
	if r.What == sim.Began || r.What == sim.Ended {
		t.mover = f
	} else if t.ticks(r.Time) {
		t.does(&link{sort: tick, time: r.Time, event: r.Event})
	}
	if by := t.by; by != nil && by.sort == percept && by.name == "look" && by.time == r.Time && by.seen == nil {
		by.seen = t.inSight(t.world.Find(by.who.id))
	}
	if len(t.events) > t.sweepAt {
		t.sweep()
	}
}

func (t *Tracer) ticks(at sim.Time) bool {
	every := t.lua.Spec().Tick
	return every > 0 && at > 0 && at%every == 0
}

// cause finds what has scheduled a record's event. The kernel puts an input's effects down
// to the event before it. That cannot be their cause, since all that was due had fired.
func (t *Tracer) cause(r sim.Record) *link {
	switch l := t.events[r.Cause]; {
	case t.edit != nil && r.Cause == t.edit.event && r.Time == t.edit.time:
		return t.edit
	case r.Cause <= t.origin.event:
		return t.origin
	case l == nil && t.ticks(r.Time):
		return &link{sort: tick, time: r.Time, event: r.Cause}
	default:
		return l
	}
}

// does says what the event in hand is.
func (t *Tracer) does(l *link) { t.now, t.events[t.event] = l, l }

// sweep forgets the events that can cause nothing more.
func (t *Tracer) sweep() {
	kept, looked := map[uint64]*link{}, 0
	for event := range t.world.Causes {
		if looked++; t.events[event] != nil {
			kept[event] = t.events[event]
		}
	}
	if t.now != nil {
		kept[t.event] = t.now
	}
	t.events, t.sweepAt = kept, len(kept)+looked+256
}

func (t *Tracer) keepSpans(r sim.Record) {
	if t.timeline.Record(r); r.What == sim.Began {
		spans, share := t.timeline[r.Agent.ID()], min(max(allSpans/(1+t.world.Count(nil)), fewSpans), manySpans)
		if len(spans) >= 2*share {
			t.timeline[r.Agent.ID()] = slices.Clone(spans[len(spans)-share:])
		}
	}
}

func (t *Tracer) remove(r sim.Record, f *figure) {
	own := t.now != nil && t.now.who == f
	if own {
		t.now.left = true
	}
	if f.name = words.NameOf(r.Agent); t.Keep != nil && t.Keep(r.Agent) {
		if f.course = t.now; !own {
			f.course = t.link(removed, r, f).because(t.now)
		}
		return
	}
	*f = figure{id: f.id, name: f.name}
	delete(t.figures, f.id)
	delete(t.timeline, f.id)
}

func (t *Tracer) link(s sort, r sim.Record, f *figure) *link {
	l := &link{sort: s, time: r.Time, event: r.Event, who: f, name: r.Name, stage: r.Stage}
	if s != reached && s != woken && s != interrupted {
		l.args = t.arguments(r.Args)
	}
	return l
}

func (t *Tracer) arguments(values []sim.Value) []argument {
	args := make([]argument, len(values))
	for i, v := range values {
		switch table := v.Table(); {
		case v.Form() == sim.AgentForm:
			args[i].who = t.figure(v.Agent())
		case table != nil:
			args[i].text = fmt.Sprintf("a %v of %d", v.Form(), table.Len())
		default:
			args[i].value = v
		}
	}
	return args
}
