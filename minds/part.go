package minds

import (
	"bytes"
	"math"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/sim"
)

// part is the minds of one world. A removal is only counted: each mind drops all who
// have gone when it is next used, which gives the same state as dropping them at once.
type part struct {
	*Faculty
	world *sim.World
	rules *belief.Rules

	seats    []seat // by slot
	removals uint64
	leaving  belief.Person // the last to be removed, who lives until every part has been told
	pending  bool          // whether a scan is

	seen     []sim.Agent
	figures  []figure
	contacts []belief.Contact
}

// nobody is an id that no agent has.
const nobody = math.MaxUint32

// A seat holds the mind of whoever last used it.
type seat struct {
	mind     *belief.Mind
	removals uint64 // that it has caught up with
}

func (p *part) Size() (size int64) {
	for _, s := range p.seats {
		if s.mind != nil {
			size += s.mind.Size()
		}
	}
	return size
}

func (p *part) mindOf(a sim.Agent) *belief.Mind {
	for a.Slot() >= len(p.seats) {
		p.seats = append(p.seats, seat{})
	}
	s := &p.seats[a.Slot()]
	if s.mind == nil {
		s.mind = p.rules.NewMind(Person(a))
		p.world.Grow(s.mind.Size())
	} else if s.mind.Self() != Person(a) {
		s.mind.Reset(Person(a))
	} else if s.removals != p.removals {
		s.mind.ForgetAll(func(other belief.Person) bool { return other == p.leaving || !p.world.Find(int64(other)).Alive() })
	}
	s.removals = p.removals
	return s.mind
}

func (p *part) Forget(a sim.Agent) { p.removals, p.leaving = p.removals+1, Person(a) }

func (p *part) Reset() {
	for _, s := range p.seats {
		if s.mind != nil {
			s.mind.Reset(nobody)
		}
	}
	p.pending, p.leaving = false, nobody
	p.world.Later(p.awaitScan)
}

func (p *part) Save(e *sim.Encoder) {
	var owners []sim.Agent
	var states [][]byte
	blank := p.rules.NewMind(nobody)
	for a := range p.world.Agents(nil) {
		if a.Slot() >= len(p.seats) || p.seats[a.Slot()].mind == nil {
			continue
		}
		blank.Reset(Person(a))
		state, _ := p.mindOf(a).MarshalBinary() // which never fails
		if unused, _ := blank.MarshalBinary(); !bytes.Equal(state, unused) {
			owners, states = append(owners, a), append(states, state)
		}
	}
	if owners == nil && !p.pending {
		return
	}
	e.Bool(p.pending)
	for _, names := range p.vocabulary() {
		e.Len(len(names))
		for _, name := range names {
			e.Name(name)
		}
	}
	e.Len(len(owners))
	for i, a := range owners {
		e.Agent(a)
		e.Bytes(states[i])
	}
}

// vocabulary is what a saved mind refers to by number.
func (p *part) vocabulary() [2][]string { return [2][]string{p.rules.Layers(), p.Interactions} }

func (p *part) Load(d *sim.Decoder, _ int) {
	p.pending = d.Bool()
	understood := true
	for _, names := range p.vocabulary() {
		for i := range d.Len() {
			if name := d.Name(); i >= len(names) || name != names[i] {
				understood = false
			}
		}
	}
	for range d.Len() {
		switch a, state := d.Agent(), d.Bytes(); {
		case !a.Alive():
		case !understood:
			d.Lose("the beliefs, since the layers or the types of interaction have been dropped or reordered")
		case !p.Has(a):
			d.Lose("the beliefs of each %s, which no longer has a mind", a.Kind().Name())
		default:
			mind := p.mindOf(a)
			if err := mind.UnmarshalBinary(state); err != nil {
				d.Lose("some beliefs: %v", err)
			}
			d.Require(mind.Self() == Person(a), "mind")
		}
	}
	p.removals++ // a patch may have dropped agents with their kind
}
