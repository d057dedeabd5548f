package world

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// Sees reports whether another body is within a's sight and cone, with nothing between.
func (l *Land) Sees(a, other sim.Agent) bool {
	if !l.Placed(other) || l.bodyOf(other).carried {
		return false
	}
	here, there, sight := l.Position(a), l.Position(other), l.mover(a.Kind()).Sight.of(a)
	return sight > 0 && squared(l.Offset(here, there)) <= sight*sight && l.faces(a, here, there) && l.Clear(here, there)
}

// Visible appends to dst the others of a kind, or of any, that a sees now, in id order.
func (l *Land) Visible(dst []sim.Agent, a sim.Agent, k *sim.Kind) []sim.Agent {
	return l.VisibleWithin(dst, a, k, math.Inf(1))
}

// VisibleWithin is Visible for those within a distance.
func (l *Land) VisibleWithin(dst []sim.Agent, a sim.Agent, k *sim.Kind, reach float64) []sim.Agent {
	here, sight := l.Position(a), min(reach, l.mover(a.Kind()).Sight.of(a))
	if !(sight > 0) {
		return dst
	}
	return l.inView(dst, a, Query{At: here, Radius: sight, Kind: k})
}

// beginLooking schedules a kind's next look, if it handles what it sees. Looks fall on
// the multiples of its interval.
func (l *Land) beginLooking(k *sim.Kind) {
	if l.alert[k.Index()].looks && !l.looking[k.Index()] {
		every := l.mover(k).Look
		l.lookAfter(k, (every-l.world.Now()%every)%every)
	}
}

func (l *Land) lookAfter(k *sim.Kind, delay sim.Time) {
	l.looking[k.Index()] = true
	l.world.Schedule(l.place.part, delay, l.world.Self(), lookAround, sim.ValueOf(k.Name()))
}

// look tells each agent of a kind who has left its sight and who has come into it.
func (l *Land) look(k *sim.Kind) {
	l.looking[k.Index()] = false
	compares, anyone := k.Handles(l.place.Appear) || k.Handles(l.place.Disappear), false
	if compares {
		l.survey(k)
	}
	for a := range l.world.Agents(k) {
		if a.Kind() != k || !l.Placed(a) {
			continue
		}
		m := l.bodyOf(a).aware()
		if anyone = true; m.thinking {
			continue
		} else if compares {
			view := l.views[a.Slot()]
			if seen := l.found[view.from:view.to]; !slices.Equal(seen, m.seen) {
				tellOfMissing(a, l.place.Disappear, m.seen, seen)
				tellOfMissing(a, l.place.Appear, seen, m.seen)
				m.seen = append(m.seen[:0], seen...)
			}
		}
		l.sniffAndListen(a)
		tell(a, l.place.Look)
	}
	if anyone && l.alert[k.Index()].looks {
		l.lookAfter(k, l.mover(k).Look)
	}
}

// A view is the stretch of the land's found that one agent sees.
type view struct{ from, to int }

// survey works out what each agent of a kind sees. Where they are many, it goes across
// the map, so that neighbours find each other's cards in the cache.
func (l *Land) survey(k *sim.Kind) {
	l.found, l.views = l.found[:0], slices.Grow(l.views[:0], len(l.bodies))[:len(l.bodies)]
	sight := l.mover(k).Sight
	see := func(a sim.Agent, slot int, here terrain.Vec) {
		from := len(l.found)
		if radius := sight.of(a); radius > 0 {
			l.found = l.inView(l.found, a, Query{At: here, Radius: radius})
		}
		l.views[slot] = view{from, len(l.found)}
	}
	if 4*l.world.Count(k) < l.placed {
		for a := range l.world.Agents(k) {
			if l.Placed(a) {
				if l.views[a.Slot()] = (view{}); a.Kind() == k && !l.bodyOf(a).carried {
					see(a, a.Slot(), l.Position(a))
				}
			}
		}
		return
	}
	clear(l.views)
	if 4*len(l.walkers) > l.placed { // filing them all afresh is quicker than one by one
		l.index.built = false
	}
	l.refresh()
	for _, cards := range l.index.buckets {
		for i := range cards {
			if c := &cards[i]; int(c.kind) == k.Index() {
				see(c.agent, int(c.slot), l.whereIs(c))
			}
		}
	}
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

// Say has all within a range hear a text, whatever stands between, unless [Senses] has
// speech travel as sound. For the given length of time it is a's [Land.Speech].
func (l *Land) Say(a sim.Agent, text string, length sim.Time, reach float64) {
	l.found = l.Near(l.found[:0], l.audience(a, reach))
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
