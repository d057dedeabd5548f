package why

import (
	"slices"

	"github.com/folkwork/folkwork/sim"
)

// receive makes the link of a message.
func (t *Tracer) receive(r sim.Record, f *figure) *link {
	l, by := t.link(message, r, f), t.by
	if l.from = t.figure(r.From); l.from != nil && by != nil && by.who != nil && by.who.id == l.from.id {
		l.from = by.who // which has a name even if the sender has gone
		for i, arg := range l.args {
			if arg.who != nil && arg.who.id == l.from.id {
				l.args[i].who = l.from
			}
		}
	}
	switch {
	case l.from == nil:
		return l
	case t.senses(r):
		l.sort = percept
		return l.because(t.sourceOf(r, f))
	case by == nil: // a part of the engine speaks for the sender
		return l.because(l.from.course)
	case by.time == r.Time || by.sort == earlier:
		return l.because(by)
	}
	if l.sort = timer; by.sort == timer && by.who == f && by.name == l.name {
		return l.repeats(by)
	}
	return l.because(by)
}

// senses reports whether a message comes from the agent's body.
func (t *Tracer) senses(r sim.Record) bool {
	p, known := t.lua.Spec().Place, percepts(r.Name)
	return p != nil && known != "" && len(r.Args) >= slots(known) && (r.From == r.Agent || t.by == nil)
}

// sourceOf finds what has brought a percept about: an event, or else somebody's walk.
func (t *Tracer) sourceOf(r sim.Record, f *figure) *link {
	if t.by != nil && t.by.sort != tick && t.by.sort != earlier {
		return t.by
	} else if slices.Contains([]string{"arrive", "step", "step_on"}, r.Name) {
		return f.course
	} else if len(r.Args) != 1 || r.Args[0].Form() != sim.AgentForm {
		return nil
	}
	land := t.lua.Spec().Place.In(t.world)
	for _, a := range []sim.Agent{r.Args[0].Agent(), r.Agent} {
		if land.Placed(a) && (land.Walking(a) || r.Name == "stepped_on") {
			return t.figure(a).course
		}
	}
	return nil
}

// maxSeen is how many of those in sight a look names.
const maxSeen = 4

// inSight lists whom an agent sees, starting with one of each other kind. It is asked only
// of a look that has led to something.
func (t *Tracer) inSight(a sim.Agent) []*figure {
	land := t.lua.Spec().Place.In(t.world)
	if !land.Placed(a) {
		return []*figure{}
	}
	kinds, first, rest := []*sim.Kind{a.Kind()}, []*figure{}, []*figure{}
	for _, other := range land.Visible(nil, a, nil) {
		if land.Site(other) != nil {
			continue
		} else if !slices.Contains(kinds, other.Kind()) {
			kinds, first = append(kinds, other.Kind()), append(first, t.figure(other))
		} else if len(rest) <= maxSeen {
			rest = append(rest, t.figure(other))
		}
	}
	return append(first, rest...)
}
