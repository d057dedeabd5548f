package belief

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"time"
)

// A Contact is two people seen, in one scan, to be able to communicate.
type Contact struct {
	A, B Person
	// Attitude is A's to B, as far as it shows, and Response is B's to A. The scale is
	// the caller's; from -1 for hostile to 1 for warm is usual.
	Attitude, Response float64
	// Salience ranks contacts in a crowd: nearness, say. The higher is noticed first.
	Salience float64
}

// A Channel is a pair's contact over one scan after another.
type Channel struct {
	// Contact is the latest, with the lower id as A. A channel that is recalled, and
	// not being read by F1, has only the two people.
	Contact
	// Start and End bound the channel. A scan stands for the time since the one before.
	Start, End int64
	Scans      int
	// Meetings counts the pair's channels that were noticed, this one included.
	Meetings int
	// Weekday and Clock are the calendar's at End.
	Weekday time.Weekday
	Clock   int64
}

type channel struct {
	first, last     int64
	scans, meetings uint32
	shown           [2]uint64 // for each of the two, a bit for each cause
}

func pairOf(a, b Person) Tie { return Tie{From: min(a, b), To: max(a, b)} }

// Observe takes in one scan. A pair counts once in it, in whichever order it is given.
//
// Of more contacts than it has attention for, a mind notices its own, then those of
// channels that it is following, then the most salient, and then a choice that differs
// with the observer and the time.
func (m *Mind) Observe(now int64, contacts []Contact) error {
	for _, c := range contacts {
		if c.A == c.B {
			return errAlone(c.A)
		} else if math.IsNaN(c.Attitude) || math.IsNaN(c.Response) || math.IsNaN(c.Salience) {
			return fmt.Errorf("the contact of %d and %d holds a NaN", c.A, c.B)
		}
	}
	if err := m.advance(now); err != nil {
		return err
	}
	if len(contacts) > m.rules.memory.Attention {
		contacts = m.attend(contacts)
	}
	at := moment{now: now}
	at.day, at.clock = m.rules.calendar.At(now)
	for batch := range slices.Chunk(contacts, 64) {
		m.channels.warm(batch, 0)
		for layer := range m.rules.layers {
			m.seen.warm(batch, Layer(layer))
		}
		for _, c := range batch {
			if err := m.notice(c, at); err != nil {
				return err
			}
		}
	}
	return nil
}

// attend returns the contacts that are noticed in a crowd.
func (m *Mind) attend(contacts []Contact) []Contact {
	type candidate struct {
		index, urgency int
		salience       float64
		lot            uint64
	}
	candidates := make([]candidate, len(contacts))
	salt := mix(mix(uint64(m.now)) + uint64(m.self))
	for i := range contacts {
		pair := pairOf(contacts[i].A, contacts[i].B)
		c := candidate{index: i, salience: contacts[i].Salience, lot: mix(pair.hash() ^ salt)}
		if pair.involves(m.self) {
			c.urgency += 2
		}
		if ch := m.channels.find(pair); ch != nil && m.isOpen(ch) {
			c.urgency++
		}
		candidates[i] = c
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		switch {
		case a.urgency != b.urgency:
			return b.urgency - a.urgency
		case a.salience != b.salience:
			return cmp.Compare(b.salience, a.salience)
		case a.lot != b.lot:
			return cmp.Compare(a.lot, b.lot)
		}
		return a.index - b.index
	})
	// A repeat takes no attention. Each pair has a lot of its own, as mix is one to one.
	room := m.rules.memory.Attention
	noticed, lots := make([]Contact, 0, room), make(map[uint64]bool, room)
	for _, c := range candidates {
		if len(lots) < room || lots[c.lot] {
			noticed, lots[c.lot] = append(noticed, contacts[c.index]), true
		}
	}
	if m.Tally != nil {
		m.Tally.Unnoticed += len(contacts) - len(noticed)
	}
	return noticed
}

func (m *Mind) isOpen(ch *channel) bool {
	return ch.scans > 0 && m.now-ch.last <= m.rules.scan+m.rules.gap
}

// notice extends or opens a pair's channel, and applies F1 and F2 to it.
func (m *Mind) notice(c Contact, at moment) error {
	if c.A > c.B {
		c.A, c.B, c.Attitude, c.Response = c.B, c.A, c.Response, c.Attitude
	}
	ch := m.channelFor(Tie{From: c.A, To: c.B})
	if !m.isOpen(ch) {
		*ch = channel{first: at.now, meetings: oneMore(ch.meetings)}
	} else if ch.last == at.now {
		if m.Tally != nil {
			m.Tally.Repeated++
		}
		return nil
	}
	ch.last, ch.scans = at.now, oneMore(ch.scans)
	shown, err := m.read(c, ch, at)
	if err != nil {
		return err
	}
	var layers uint32
	for side, people := range [2][2]Person{{c.A, c.B}, {c.B, c.A}} {
		ch.shown[side] |= shown[side]
		for rest := shown[side]; rest != 0; rest &= rest - 1 {
			updated, err := m.interact(people[0], people[1], cause(bits.TrailingZeros64(rest)))
			if err != nil {
				return err
			}
			layers |= updated
		}
	}
	for ; layers != 0 && m.Tally != nil; layers &= layers - 1 {
		m.Tally.Counted[bits.TrailingZeros32(layers)]++
	}
	return nil
}

func (m *Mind) channelFor(pair Tie) *channel {
	if ch := m.channels.find(pair); ch != nil {
		return ch
	}
	if len(m.channels.entries) == m.rules.memory.Channels {
		open := m.openChannels()
		m.channels.makeRoom(func(e *entry[channel]) float64 { return 1 / float64(1+m.now-e.value.last) })
		m.displaced(open - m.openChannels())
	}
	return m.channels.add(pair, m.rules.memory.Channels)
}

func (m *Mind) openChannels() (n int) {
	for i := range m.channels.entries {
		if m.isOpen(&m.channels.entries[i].value) {
			n++
		}
	}
	return n
}

// read is F1. For each of the two people, it returns a bit for each cause.
func (m *Mind) read(c Contact, ch *channel, at moment) (shown [2]uint64, err error) {
	attitudes := [2]float64{c.Attitude, c.Response}
	for i := range m.rules.rules {
		f := &m.rules.rules[i]
		if !f.holdsFor(ch, ch.last-ch.first+m.rules.scan, at) {
			continue
		}
		for side := range shown {
			if f.Attitude.holds(attitudes[side]) && f.Response.holds(attitudes[1-side]) && !(f.Once && ch.shown[side]>>f.cause&1 != 0) {
				shown[side] |= 1 << f.cause
			}
		}
	}
	if m.rules.f1 == nil {
		return shown, nil
	}
	byA, byB := m.rules.f1(m.self, m.describe(c, ch))
	for side, name := range [2]string{byA, byB} {
		if name != "" {
			why, err := m.rules.cause(name)
			if err != nil {
				return shown, err
			}
			shown[side] |= 1 << why
		}
	}
	return shown, nil
}

func (m *Mind) describe(c Contact, ch *channel) Channel {
	day, clock := m.rules.calendar.At(ch.last)
	return Channel{c, ch.first - m.rules.scan, ch.last, int(ch.scans), int(ch.meetings), day, clock}
}

// Channels returns the episodic memory: the latest channel of each pair that is
// remembered, with the most recent first.
func (m *Mind) Channels() []Channel {
	var channels []Channel
	for _, e := range m.channels.sorted() {
		channels = append(channels, m.describe(Contact{A: e.tie.From, B: e.tie.To}, &e.value))
	}
	slices.SortStableFunc(channels, func(a, b Channel) int { return cmp.Compare(b.End, a.End) })
	return channels
}
