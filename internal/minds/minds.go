// Package minds keeps a [belief.Mind] for each agent of a world, and feeds it what the
// agent sees. A person in a mind is an agent's id.
package minds

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/world"
)

// Config says who has a mind, and what it takes in.
type Config struct {
	Rules belief.Config
	// Kinds have minds, as do the kinds that extend them.
	Kinds []*sim.Kind
	// Place, unless nil, has each mind scan at the multiples of the rules' Scan.
	Place *world.Place
	// Two agents of the Subjects' kinds are in contact when they are Within so many tiles
	// of each other, with nothing between.
	Subjects []*sim.Kind
	Within   float64
	// Crowd is how many of the nearest an observer pairs up, which bounds the work of a scan.
	Crowd int
}

// Hooks are a script's own rules, any of which may be nil. They must change nothing.
type Hooks struct {
	// Scanning is called before each observer's scan.
	Scanning func(observer sim.Agent)
	Attitude func(observer, actor, other sim.Agent) float64
	F1       func(observer sim.Agent, c belief.Channel) (byA, byB string)
	F2       func(observer sim.Agent, i belief.Interaction) []belief.Update
}

// A Faculty is a model's means of believing. All of the model's worlds share it.
type Faculty struct {
	// Hooks must be set before a world is made.
	Hooks
	Rules *belief.Rules
	// Interactions are the types that the rules list.
	Interactions []string

	config Config
	part   sim.PartID
}

// Add gives a model's agents minds.
func Add(m *sim.Model, c Config) (*Faculty, error) {
	rules, err := belief.Compile(c.Rules)
	if err != nil {
		return nil, err
	}
	f := &Faculty{Rules: rules, config: c}
	for _, t := range c.Rules.Updates {
		f.Interactions = append(f.Interactions, t.Name)
	}
	f.part = m.AddPart("beliefs", 1, func(w *sim.World, _ sim.PartID) sim.Part {
		return &part{Faculty: f, world: w, rules: f.hooked(w)}
	})
	return f, nil
}

func (f *Faculty) hooked(w *sim.World) *belief.Rules {
	var f1 belief.F1
	var f2 belief.F2
	if f.F1 != nil {
		f1 = func(p belief.Person, c belief.Channel) (string, string) { return f.F1(w.Find(int64(p)), c) }
	}
	if f.F2 != nil {
		f2 = func(p belief.Person, _ int64, i belief.Interaction) []belief.Update { return f.F2(w.Find(int64(p)), i) }
	}
	return f.Rules.With(f1, f2)
}

// Person returns what minds know an agent as.
func Person(a sim.Agent) belief.Person { return belief.Person(a.ID()) }

// Has reports whether an agent has a mind.
func (f *Faculty) Has(a sim.Agent) bool { return slices.ContainsFunc(f.config.Kinds, a.Is) }

// Mind returns a living agent's mind, which holds no trace of anyone who has been removed.
// It fails the run if the agent has none.
func (f *Faculty) Mind(a sim.Agent) *belief.Mind {
	if !f.Has(a) {
		panic(fmt.Errorf("%s has no mind; add its kind to the kinds under beliefs", a))
	}
	return a.World().Part(f.part).(*part).mindOf(a)
}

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

func (p *part) mindOf(a sim.Agent) *belief.Mind {
	for a.Slot() >= len(p.seats) {
		p.seats = append(p.seats, seat{})
	}
	s := &p.seats[a.Slot()]
	if s.mind == nil {
		s.mind = p.rules.NewMind(Person(a))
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
