// Package minds keeps a [belief.Mind] for each agent of a world, and feeds it what the
// agent sees.
//
// [Add] joins minds to a model, and [Faculty.Mind] gives an agent's, to ask and to tell.
// A mind knows an agent as its [Person], and its times are the world's. Minds are part of
// snapshots and of the digest, and a removed agent is forgotten by all.
package minds

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/world"
)

// Config says who has a mind, and what it takes in.
type Config struct {
	// Rules may leave out their Scan if there is no Place.
	Rules belief.Config
	// Kinds have minds, as do the kinds that extend them.
	Kinds []*sim.Kind
	// Place, unless nil, has each mind scan at the multiples of the rules' Scan, for ever.
	// The fields below are for scans.
	Place *world.Place
	// Subjects are the kinds between whom contacts are noticed. Nil means the Kinds.
	Subjects []*sim.Kind
	// Within is how many tiles apart two can be, with nothing between, and be in contact.
	Within float64
	// Crowd is how many of the nearest, itself included, an observer pairs up. A scan costs
	// up to its square. Zero means 64.
	Crowd int
}

// Hooks are rules in Go that add to a Config's. Any may be nil, and none may change the world.
type Hooks struct {
	// Scanning is called before each observer's scan.
	Scanning func(observer sim.Agent)
	// Attitude gives the attitude that an actor shows to another, for [belief.Contact].
	Attitude func(observer, actor, other sim.Agent) float64
	// F1 and F2 are as [belief.F1] and [belief.F2].
	F1 func(observer sim.Agent, c belief.Channel) (byA, byB string)
	F2 func(observer sim.Agent, i belief.Interaction) []belief.Update
}

// A Faculty is a model's means of believing. All of the model's worlds share it.
type Faculty struct {
	// Hooks must be set before a world is made.
	Hooks
	// Rules are the Config's, compiled, and Interactions the types under their Updates.
	// Both are for reading only.
	Rules        *belief.Rules
	Interactions []string

	config Config
	part   sim.PartID
}

// Add gives a model's agents minds.
func Add(m *sim.Model, c Config) (*Faculty, error) {
	if !(c.Within >= 0) || c.Crowd < 0 {
		return nil, errors.New("neither the distance of a contact nor the size of a crowd can be below zero")
	}
	if c.Crowd = cmp.Or(c.Crowd, 64); c.Subjects == nil {
		c.Subjects = c.Kinds
	}
	if c.Place == nil {
		c.Rules.Scan = cmp.Or(c.Rules.Scan, belief.Second)
	}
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

// Person returns what minds know an agent as: its id, so [sim.World.Find] is the reverse.
func Person(a sim.Agent) belief.Person { return belief.Person(a.ID()) }

// Has reports whether an agent is alive, and of a kind that has a mind.
func (f *Faculty) Has(a sim.Agent) bool { return slices.ContainsFunc(f.config.Kinds, a.Is) }

// Mind returns a living agent's mind, which holds no trace of anyone who has been removed.
// It is good until an agent is next removed. Mind fails the run if the agent has none.
func (f *Faculty) Mind(a sim.Agent) *belief.Mind {
	if !f.Has(a) {
		panic(fmt.Errorf("%s has no mind; add its kind to the kinds under beliefs", a))
	}
	return a.World().Part(f.part).(*part).mindOf(a)
}
