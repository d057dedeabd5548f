package world

import (
	"slices"

	"github.com/folkwork/folkwork/sim"
)

// Sees reports whether another body is within a's sight, with no opaque tile between.
func (l *Land) Sees(a, other sim.Agent) bool {
	if !l.Placed(other) || l.bodyOf(other).carried() {
		return false
	}
	here, there, sight := l.Position(a), l.Position(other), l.mover(a.Kind()).Sight.of(a)
	return sight > 0 && squared(l.Offset(here, there)) <= sight*sight && l.tiles.Sees(here, there)
}

// Visible appends to dst the others of a kind, or of any, that a sees now, in id order.
func (l *Land) Visible(dst []sim.Agent, a sim.Agent, k *sim.Kind) []sim.Agent {
	here, sight := l.Position(a), l.mover(a.Kind()).Sight.of(a)
	if !(sight > 0) {
		return dst
	}
	return l.Near(dst, Query{At: here, Radius: sight, Kind: k, Except: a, Where: func(other sim.Agent) bool {
		return l.tiles.Sees(here, l.Position(other))
	}})
}

// beginLooking has the first look come at once, for a kind that handles what it sees.
func (l *Land) beginLooking(a sim.Agent) {
	if l.alert[a.Kind().Index()].looks && !l.bodyOf(a).aware().looking {
		l.bodyOf(a).looking = true
		l.world.Schedule(l.place.part, 0, a, lookAround)
	}
}

// look tells an agent who has left its sight and who has come into it.
func (l *Land) look(a sim.Agent, m *mind) {
	k := a.Kind()
	if m.looking = l.alert[k.Index()].looks; m.looking {
		l.world.Schedule(l.place.part, l.mover(k).Look, a, lookAround)
	}
	if m.thinking {
		return
	} else if k.Handles(l.place.Appear) || k.Handles(l.place.Disappear) {
		l.found = l.Visible(l.found[:0], a, nil)
		if !slices.Equal(l.found, m.seen) {
			tellOfMissing(a, l.place.Disappear, m.seen, l.found)
			tellOfMissing(a, l.place.Appear, l.found, m.seen)
			m.seen = append(m.seen[:0], l.found...)
		}
	}
	tell(a, l.place.Look)
}

// tellOfMissing sends an event for each of these that is not among those. Both are in id order.
func tellOfMissing(a sim.Agent, event sim.Message, these, those []sim.Agent) {
	for _, other := range these {
		for len(those) > 0 && those[0].ID() < other.ID() {
			those = those[1:]
		}
		if len(those) == 0 || those[0] != other {
			tell(a, event, other.Value())
		}
	}
}

// Think spends the stage that a is starting on its own thoughts: it stops looking until
// the stage ends.
func (l *Land) Think(a sim.Agent) {
	b := l.bodyOf(a)
	a.Hold(l.place.part, sim.Done, "think")
	b.aware().thinking = true
}

// Say has all within a range hear a text, whatever stands between. For the given length
// of time it is a's [Land.Speech].
func (l *Land) Say(a sim.Agent, text string, length sim.Time, reach float64) {
	l.found = l.Near(l.found[:0], Query{At: l.Position(a), Radius: reach, Except: a})
	m, now := l.bodyOf(a).aware(), l.world.Now()
	m.speech, m.quiet = text, now+min(length, sim.Forever-now)
	l.world.Emit("say", sim.ValueOf(text))
	for _, hearer := range l.found {
		tell(hearer, l.place.Hear, a.Value(), sim.ValueOf(text))
	}
}

// Speech returns what a is saying, or "".
func (l *Land) Speech(a sim.Agent) string {
	if m := l.bodyOf(a).mind; m != nil && l.world.Now() < m.quiet {
		return m.speech
	}
	return ""
}
