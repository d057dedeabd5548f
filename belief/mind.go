package belief

import (
	"fmt"
	"math"
)

// A Mind is what one observer remembers and believes.
//
// A method that changes it takes the time, which must not go back. One that only asks
// changes nothing, may be called by many goroutines at once, and reads an earlier
// time as that of the last change. After an error from a rule in Go, a mind holds
// what came before that rule; any other error leaves it as it was.
type Mind struct {
	// Tally, if set, counts what the mind does. It is no part of the mind's state.
	Tally *Tally

	rules    *Rules
	self     Person
	now      int64
	channels store[channel] // by pair: the lower id first, in layer 0
	seen     store[sighting]
	heard    store[rumour]
}

// A Tally counts what became of contacts. Minds on one goroutine may share one.
type Tally struct {
	// Unnoticed contacts were beyond attention. Repeated ones were already in their scan.
	Unnoticed, Repeated int
	// Displaced counts the beliefs, and the channels still open, that a full mind dropped.
	Displaced int
	// Counted has, for each layer, the contacts that led to an update in it.
	Counted [maxLayers]int
}

// A sighting is a tie as it is known at first hand.
type sighting struct {
	strength    float64 // as it was at last
	first, last int64
	updates     uint32
	cause       cause // of the last update
}

// Size returns about how many bytes the mind holds.
func (m *Mind) Size() int64 {
	return 600 + 72*int64(len(m.channels.entries)+len(m.seen.entries)) + 144*int64(len(m.heard.entries))
}

// NewMind returns the empty mind of a person. It takes memory only as it fills.
func (r *Rules) NewMind(self Person) *Mind { return &Mind{rules: r, self: self, now: -MaxTime} }

// Self returns whose mind it is.
func (m *Mind) Self() Person { return m.self }

// Reset makes m equal to a new mind of that person, and keeps its memory for reuse.
func (m *Mind) Reset(self Person) {
	m.self, m.now = self, -MaxTime
	m.channels.reset()
	m.seen.reset()
	m.heard.reset()
}

// Forget removes every trace of a person: channels, ties, and whatever they told.
// A claim that began with them is put down to whoever passed it on.
func (m *Mind) Forget(p Person) { m.ForgetAll(func(other Person) bool { return other == p }) }

// ForgetAll is [Mind.Forget] for everyone of whom gone is true, in one pass.
func (m *Mind) ForgetAll(gone func(Person) bool) {
	stays := func(t Tie) bool { return !gone(t.From) && !gone(t.To) }
	m.channels.keep(func(_ int, e *entry[channel]) bool { return stays(e.tie) })
	m.seen.keep(func(_ int, e *entry[sighting]) bool { return stays(e.tie) })
	m.heard.keep(func(_ int, e *entry[rumour]) bool {
		e.value.forget(gone)
		return e.value.n > 0 && stays(e.tie)
	})
}

// Believe makes a tie known at first hand, as one's own family is, in place of all that
// was seen of it.
func (m *Mind) Believe(now int64, t Tie, strength float64) error {
	if err := m.rules.valid(t, strength); err != nil {
		return err
	} else if err := m.advance(now); err != nil {
		return err
	}
	if s := m.seen.find(t); s != nil {
		*s = sighting{first: now, last: now}
	}
	return m.update(t, strength, given)
}

// Witness applies F2 to an interaction that needs no reading, such as a blow or a gift.
func (m *Mind) Witness(now int64, i Interaction) error {
	why, err := m.rules.cause(i.Type)
	if err != nil {
		return err
	} else if i.Actor == i.Other {
		return errAlone(i.Actor)
	} else if err := m.advance(now); err != nil {
		return err
	}
	_, err = m.interact(i.Actor, i.Other, why)
	return err
}

func (m *Mind) advance(now int64) error {
	if now < -MaxTime || now > MaxTime {
		return fmt.Errorf("the time %d is out of range", now)
	} else if now < m.now {
		return fmt.Errorf("time cannot go back from %d to %d", m.now, now)
	}
	m.now = now
	return nil
}

// asked returns the time for which a question is answered.
func (m *Mind) asked(now int64) int64 { return min(max(now, m.now), MaxTime) }

// interact is F2. It returns a bit for each layer that it updates.
func (m *Mind) interact(actor, other Person, why cause) (layers uint32, err error) {
	apply := func(t Tie, amount float64) {
		if amount != 0 && t.From != t.To && err == nil {
			layers |= 1 << t.Layer
			err = m.update(t, amount, why)
		}
	}
	for i := range m.rules.effects[why] {
		e := &m.rules.effects[why][i]
		apply(Tie{actor, other, e.layer}, e.Forward)
		apply(Tie{other, actor, e.layer}, e.Back)
		apply(Tie{m.self, actor, e.layer}, e.Observer)
	}
	if m.rules.f2 != nil {
		for _, u := range m.rules.f2(m.self, m.now, Interaction{actor, other, m.rules.types[why]}) {
			if err := m.rules.valid(u.Tie, u.Amount); err != nil {
				return layers, fmt.Errorf("an update for %q: %w", m.rules.types[why], err)
			}
			apply(u.Tie, u.Amount)
		}
	}
	return layers, err
}

func (m *Mind) update(t Tie, amount float64, why cause) error {
	layer := &m.rules.layers[t.Layer]
	s, left := m.seen.find(t), 0.0
	if s != nil {
		left = layer.fade(s.strength, m.now-s.last)
	} else {
		if len(m.seen.entries) == m.rules.memory.Ties {
			m.displaced(m.seen.makeRoom(m.sightingWorth))
		}
		s = m.seen.add(t, m.rules.memory.Ties)
	}
	if left == 0 {
		*s = sighting{first: m.now}
	}
	s.strength = layer.bound(float64(s.strength*left) + amount)
	s.last, s.updates, s.cause = m.now, oneMore(s.updates), why
	if len(m.heard.entries) == 0 {
		return nil
	}
	return m.judge(t)
}

func oneMore(n uint32) uint32 { return min(n+1, math.MaxInt32) }

func (m *Mind) displaced(n int) {
	if m.Tally != nil {
		m.Tally.Displaced += n
	}
}

func (m *Mind) sightingWorth(e *entry[sighting]) float64 {
	if left := m.rules.layers[e.tie.Layer].fade(e.value.strength, m.now-e.value.last); left > 0 {
		return math.Abs(e.value.strength) * left
	}
	return gone
}

// firstHand returns what has been seen of a tie and its present strength, or nil.
func (m *Mind) firstHand(now int64, t Tie) (*sighting, float64) {
	if s := m.seen.find(t); s != nil {
		if left := m.rules.layers[t.Layer].fade(s.strength, now-s.last); left > 0 {
			return s, float64(s.strength * left)
		}
	}
	return nil, 0
}
