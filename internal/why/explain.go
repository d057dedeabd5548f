package why

import (
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// An Explanation is what an agent is doing at a moment, and what has led to that.
type Explanation struct {
	Agent int64 `json:"agent"`
	When
	Sentence
	// Chain has the latest step first, and then the cause of each.
	Chain []Step `json:"chain"`
	// Partial says that the chain leads back to before the tracer began.
	Partial bool `json:"partial"`
}

// When is a time in seconds, and by the scenario's calendar if it has one.
type When struct {
	Time  float64 `json:"time"`
	Clock string  `json:"clock,omitempty"`
}

// When returns a time as explanations have it.
func (t *Tracer) When(at sim.Time) When { return When{at.Seconds(), t.clock(at)} }

// A Step is one thing that has happened.
type Step struct {
	When
	// Event is its number in a trace.
	Event uint64 `json:"event"`
	Type  string `json:"type"`
	Agent int64  `json:"agent"`
	// Name is that of the action, the message or the edit.
	Name string `json:"name,omitempty"`
	Sentence
	// Source is the file and line that has chosen an action.
	Source string `json:"source,omitempty"`
}

func (s sort) String() string {
	return [...]string{
		setup: "setup", input: "input", tick: "tick", earlier: "earlier", dropped: "dropped",
		spawned: "spawn", removed: "remove", message: "message", timer: "timer", percept: "percept",
		started: "start", chose: "choice", called: "call", woken: "wake", interrupted: "interrupt", resumed: "resume",
		reached: "stage", ended: "end",
	}[s]
}

// Knows reports whether an agent is alive, or was kept when it was removed.
func (t *Tracer) Knows(id int64) bool { return t.figures[id] != nil || t.world.Find(id).Alive() }

// Behind reports whether an agent is about to begin an action or a stage, at this instant,
// that the tracer has yet to be told of.
func (t *Tracer) Behind(id int64) bool {
	a := t.world.Find(id)
	if !a.Alive() || a.Action() == nil || t.world.Next() > t.world.Now() {
		return false
	}
	f := t.figure(a)
	return f.action != a.Action().Name || f.stage != a.Stage()
}

// Explain says why an agent that the tracer [Tracer.Knows] is doing what it is, or is gone.
func (t *Tracer) Explain(id int64) Explanation {
	a, f := t.world.Find(id), t.figures[id]
	if a.Alive() {
		f = t.figure(a)
	}
	e := Explanation{Agent: id, When: t.When(t.world.Now()), Sentence: t.present(a, f), Chain: []Step{}}
	l := f.course
	if a.Alive() && a.Action() == nil && f.heard != nil && f.heard.event > l.event && l.sort != ended {
		l = f.heard
	}
	for ; l != nil; l = l.cause {
		if len(e.Chain) == MaxSteps && l.sort > dropped {
			l = &link{sort: dropped, time: l.time}
		}
		e.Chain, e.Partial = append(e.Chain, t.step(l)), l.sort == earlier
		if l.sort == spawned && l.cause != nil && l.cause.sort == setup {
			break // its sentence says so
		}
	}
	return e
}

func (t *Tracer) step(l *link) Step {
	s := Step{When: t.When(l.time), Event: l.event, Type: l.sort.String(), Name: l.name, Sentence: t.tell(l)}
	if l.who != nil {
		s.Agent = l.who.id
	}
	if d := l.decision; d != nil && d.Place.Line > 0 {
		s.Source = fmt.Sprintf("%s:%d", t.files.Show(d.Place.File), d.Place.Line)
	}
	return s
}

// present says what an agent is doing.
func (t *Tracer) present(a sim.Agent, f *figure) Sentence {
	w := writer{Tracer: t}
	switch {
	case !a.Alive():
		w.write("%v is gone", f)
	case a.Action() == nil:
		w.write("%v has no action", f)
		if spec := t.lua.Spec(); spec.Place != nil && spec.Place.Body(a.Kind()).Reactive != nil {
			w.write(", and steps wherever its discomfort is least")
		} else if slices.ContainsFunc(spec.Phases, func(phase words.Phase) bool { return a.Is(phase.Kind) }) {
			w.write(", and takes a turn at each tick of lockstep")
		}
	case a.Stage() == "":
		w.write("%v is at the end of %v", f, term(a.Action().Name))
	default:
		w.write("%v is at %v", f, place{a.Action().Name, a.Stage()})
	}
	return w.sentence()
}
