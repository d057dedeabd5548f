package why

import (
	"slices"

	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/resource"
	"github.com/folkwork/folkwork/sim"
)

// maxAside bounds the called and suspended actions whose causes are kept for one agent.
const maxAside = 8

// An activity is where an agent stands in its actions, as far as records have told.
type activity struct {
	action, stage string
	event         uint64 // that has scheduled the stage's end
	callers       int
	held          []*resource.Resource
	aside         []setAside

	decision  *words.Decision
	decidedIn uint64
	plan      []string // from the action in hand
	planned   *link
}

// A setAside is an action that waits to be taken up again, and why it was under way.
type setAside struct {
	action string
	course *link
}

func (f *figure) setAside() {
	f.aside = append(f.aside[max(len(f.aside)-maxAside+1, 0):], setAside{f.action, f.course})
}

// takeUp returns why an action that was set aside was under way, or nil.
func (f *figure) takeUp(action string) *link {
	for i, a := range slices.Backward(f.aside) {
		if a.action == action {
			f.aside = slices.Delete(f.aside, i, len(f.aside))
			return a.course
		}
	}
	return nil
}

// trigger returns what has moved an agent on before its time, or nil if its own stage has
// simply ended.
func (t *Tracer) trigger(r sim.Record, f *figure) *link {
	switch by := t.by; {
	case by == nil || by.sort == earlier:
		return nil
	case by.sort == input:
		return by
	case by.time != r.Time || r.Cause == f.event && f.action != "":
		return nil
	case f.course.sort == spawned && f.course.cause == by:
		return nil
	}
	return t.by
}

func (t *Tracer) end(r sim.Record, f *figure) {
	callers := slices.Collect(r.Agent.Callers)
	if t.mover == f && len(callers) > 0 {
		f.action, f.callers = callers[len(callers)-1].Name, len(callers)-1
		if course := f.takeUp(f.action); course != nil {
			f.course = course
		}
		t.does(f.course)
		return
	}
	l := t.link(ended, r, f)
	if l.outcome = r.Outcome; t.mover != f {
		f.course = l.because(t.now)
	} else if trigger := t.trigger(r, f); trigger != nil {
		f.course, t.hurried = l.because(trigger), true
	} else {
		f.course = l.because(f.course)
	}
	if f.action, f.callers = "", 0; t.mover == f {
		t.does(l)
	}
}

func (t *Tracer) resume(r sim.Record, f *figure) {
	l, course := t.link(resumed, r, f), f.takeUp(r.Name)
	if course == nil {
		l.because(t.origin)
	} else if course.sort == resumed {
		l.because(course.cause)
	} else {
		l.because(course)
	}
	f.course, f.action, f.event, f.callers = l, r.Name, r.Event, countCallers(r.Agent)
}

func countCallers(a sim.Agent) (n int) {
	for range a.Callers {
		n++
	}
	return n
}

// begin makes the link of a stage. Unless that only follows the one before, it is a turn in
// the agent's course.
func (t *Tracer) begin(r sim.Record, f *figure) {
	callers, granted := countCallers(r.Agent), t.granted(r.Agent, f)
	l := t.turn(r, f, callers)
	if l == nil {
		l = t.link(reached, r, f).because(f.course)
	} else {
		f.course = l
	}
	l.granted = granted
	t.does(l)
	f.action, f.stage, f.event, f.callers, t.mover = r.Name, r.Stage, r.Event, callers, nil
}

func (t *Tracer) turn(r sim.Record, f *figure, callers int) (l *link) {
	trigger := t.trigger(r, f)
	first := func() bool { return r.Stage == r.Agent.Action().Stages()[0] }
	switch unseen := f.course.sort == earlier; {
	case f.course.sort == ended && f.course.event == r.Event:
		return t.choose(r, f)
	case r.Stage == "recover":
		l = t.link(interrupted, r, f).because(t.by)
	case unseen && trigger == nil:
		return nil
	case callers > f.callers && !unseen:
		l = t.link(called, r, f).because(f.course)
		l.prior = f.action
		f.setAside()
		return l
	case r.Name != f.action && !unseen || trigger != nil && first():
		return t.start(r, f, trigger)
	case trigger != nil:
		l = t.link(woken, r, f).because(trigger)
	case r.Agent.Outcome() != sim.Done:
		if l = t.link(woken, r, f).because(f.course); f.course.sort == woken && f.course.outcome != sim.Done {
			l.because(f.course.cause) // only the latest of a run of failures is news
		}
	default:
		return nil
	}
	l.prior, l.outcome = f.stage, r.Agent.Outcome()
	return l
}

func (t *Tracer) start(r sim.Record, f *figure, trigger *link) *link {
	l := t.link(started, r, f)
	if f.decision != nil && f.decidedIn == r.Cause && f.decision.By == words.BySensor {
		l.sort, l.decision = chose, f.decision
		return l
	} else if trigger == nil && (t.by == nil || f.course.sort == spawned) {
		return l.because(f.course)
	}
	return l.because(t.by)
}

// choose makes the link of an action that follows one that has just ended. A planner that is
// free to choose is a cause in itself; a step of a plan, a "next", and whatever follows a
// mishap lead further back.
func (t *Tracer) choose(r sim.Record, f *figure) *link {
	l, end := t.link(chose, r, f), f.course
	if l.prior, l.outcome = end.name, end.outcome; f.decidedIn == r.Event {
		l.decision = f.decision
	}
	if l.decision != nil && l.decision.By == words.ByHTN && t.followsPlan(l, r.Agent) {
		return l.because(f.planned)
	} else if t.hurried {
		return l.because(end.cause)
	} else if l.decision != nil && (l.decision.By == words.BySensor || l.decision.By != words.ByNext && l.outcome == sim.Done) {
		return l
	}
	for past := end.cause; past != nil && past.who == f && past.sort >= started && past.sort <= called; past = past.cause {
		if past.name == l.name {
			return l.repeats(past)
		} else if past.sort != chose {
			break
		}
	}
	return l.because(end.cause)
}

// followsPlan reports whether an action is the next in the plan that the agent had. If not,
// it notes the new plan.
func (t *Tracer) followsPlan(l *link, a sim.Agent) bool {
	f, plan := l.who, []string{}
	for _, task := range t.lua.Plan(a) {
		plan = append(plan, task.Name)
	}
	follows := l.outcome == sim.Done && len(f.plan) > 1 && f.plan[0] == l.prior && slices.Equal(f.plan[1:], plan)
	if f.plan = plan; !follows {
		l.plan, f.planned = plan, l
	}
	return follows
}

// granted names a resource of the world's of which an agent has gained a server since its
// last stage began.
func (t *Tracer) granted(a sim.Agent, f *figure) (name string) {
	self := t.world.Self()
	for _, r := range t.lua.Spec().Resources {
		if r.Type != resource.Servers || r.Owner != self.Kind() {
			continue
		} else if holds, i := r.Of(self).Holds(a) > 0, slices.Index(f.held, r); holds && i < 0 {
			name, f.held = r.Name, append(f.held, r)
		} else if !holds && i >= 0 {
			f.held = slices.Delete(f.held, i, i+1)
		}
	}
	return name
}
