package words

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/society"
)

// A Society is where a scenario's runs get their people.
type Society struct {
	// Config is nil if the scenario's description of it is at fault.
	Config *society.Config
	// Shared is every run's town. If it is nil, each run makes one from its own seed.
	Shared *Town

	part sim.PartID
}

// AddSociety declares a society, for the caller to fill in.
func AddSociety(m *sim.Model) *Society {
	source := new(Society)
	source.part = m.AddPart("society", 1, func(w *sim.World, _ sim.PartID) sim.Part {
		return &folk{world: w, source: source, agents: map[society.ID]sim.Agent{}}
	})
	return source
}

// A Town is a society as it was made or loaded. Nothing changes it.
type Town struct {
	society *society.Society
	digest  func() string
}

// NewTown takes a society for runs to share.
func NewTown(s *society.Society) *Town { return &Town{s, sync.OnceValue(s.Digest)} }

// Society returns the town's people, for reading only.
func (t *Town) Society() *society.Society { return t.society }

// Config returns what the town was made from.
func (t *Town) Config() *society.Config { return t.society.Config() }

// folk is the part that has one world's people. Its state is which agent is which
// person, and the changes made to the town. The town itself can be made again.
type folk struct {
	world  *sim.World
	source *Society

	town    *Town            // nil until it is first needed
	own     *society.Society // a copy of it, once there are changes
	changes []change
	persons []society.ID // by slot
	agents  map[society.ID]sim.Agent
}

// A change is something that a script has done to the society.
type change struct {
	verb   verb
	who    society.ID
	people []society.Traits // of one person or a couple, with numbers and text only
}

// The values of a verb are saved.
type verb int64

const (
	adding verb = iota
	killing
	expanding
	passingYear
)

func (f *folk) start() *Town {
	if f.town == nil {
		f.town = f.source.Shared
	}
	if f.town == nil {
		s, err := society.Generate(context.Background(), f.source.Config, society.Options{Seed: f.world.Seed()})
		if err != nil {
			panic(err)
		}
		f.town = NewTown(s)
	}
	return f.town
}

// now returns the society as it stands, for reading only.
func (f *folk) now() *society.Society {
	if f.own != nil {
		return f.own
	}
	return f.start().society
}

// apply makes a change, and returns whom it added. One that fails may have got part
// of the way, so it is remembered like any other.
func (f *folk) apply(c change) (first, second society.ID, err error) {
	if f.own == nil {
		f.own = f.now().Clone()
	}
	switch f.changes = append(f.changes, c); {
	case c.verb == killing:
		err = f.own.Kill(c.who)
	case c.verb == expanding:
		err = f.own.Expand(c.who)
	case c.verb == passingYear:
		err = f.own.Advance(context.Background(), 1)
	case len(c.people) == 1:
		first, err = f.own.Add(c.people[0])
	default:
		first, second, err = f.own.AddCouple(c.people[0], c.people[1])
	}
	return first, second, err
}

func (f *folk) personOf(a sim.Agent) society.ID {
	if a.Slot() < len(f.persons) {
		return f.persons[a.Slot()]
	}
	return 0
}

func (f *folk) bind(a sim.Agent, id society.ID) {
	if missing := a.Slot() + 1 - len(f.persons); missing > 0 {
		f.persons = append(f.persons, make([]society.ID, missing)...)
	}
	f.persons[a.Slot()], f.agents[id] = id, a
}

func (f *folk) Forget(a sim.Agent) {
	if id := f.personOf(a); id != 0 {
		f.persons[a.Slot()] = 0
		delete(f.agents, id)
	}
}

func (f *folk) Reset() {
	f.town, f.own, f.changes, f.persons = nil, nil, nil, f.persons[:0]
	clear(f.agents)
}

// Save marks a snapshot with the town's digest, since under another town the same
// ids would be other people.
func (f *folk) Save(e *sim.Encoder) {
	if len(f.agents) == 0 && len(f.changes) == 0 {
		return
	}
	if e.Snapshot() {
		e.Name(f.start().digest())
	}
	e.Len(len(f.changes))
	for _, c := range f.changes {
		c.save(e)
	}
	e.Len(len(f.agents))
	for a := range f.world.Agents(nil) {
		if id := f.personOf(a); id != 0 {
			e.Agent(a)
			e.Int(int64(id))
		}
	}
}

func (f *folk) Load(d *sim.Decoder, _ int) {
	same := d.Name() == f.start().digest()
	if !same {
		d.Lose("the agents' persons and any changes to the society, since it is now a different one")
	}
	for range d.Len() {
		if c := loadChange(d); same {
			_, _, _ = f.apply(c) // the script has already had any error
		}
	}
	for range d.Len() {
		if a, id := d.Agent(), loadID(d); same && a.Alive() {
			d.Require(id != 0 && a.ID() != 0 && f.personOf(a) == 0 && !f.agents[id].Alive(), "person")
			f.bind(a, id)
		}
	}
}

func (c change) save(e *sim.Encoder) {
	e.Int(int64(c.verb))
	e.Int(int64(c.who))
	e.Len(len(c.people))
	for _, traits := range c.people {
		e.Len(len(traits))
		for _, name := range slices.Sorted(maps.Keys(traits)) {
			e.Name(name)
			e.Value(sim.ValueOf(traits[name]))
		}
	}
}

func loadChange(d *sim.Decoder) change {
	c := change{verb: verb(d.Int()), who: loadID(d)}
	for range d.Len() {
		traits := society.Traits{}
		for range d.Len() {
			name, v := d.Name(), d.Value()
			d.Require(v.Form() == sim.NumberForm || v.Form() == sim.StringForm, "trait")
			traits[name] = v.Any()
		}
		c.people = append(c.people, traits)
	}
	d.Require(c.verb >= adding && c.verb <= passingYear && (c.verb == adding) == (len(c.people) > 0), "change to the society")
	return c
}

func loadID(d *sim.Decoder) society.ID {
	id := d.Int()
	d.Require(id >= 0 && id <= math.MaxInt32, "person")
	return society.ID(id)
}
