package wits

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/world"
)

// MaxRadius bounds the distances, in tiles, over which the ground is searched.
const MaxRadius = 64

// Config says which kinds have tactics.
type Config struct {
	// Kinds gives the tactics of each kind that has any. A kind that is left out has those
	// of the one that it extends.
	Kinds map[*sim.Kind]Tactics
	// Place may be nil: alliances and techniques need no map.
	Place *world.Place
	// Minds may be nil, unless some kind names a layer of its beliefs.
	Minds *minds.Faculty
}

// Tactics are how a kind of agent takes what it sees. Start from [Usual], since the zero
// value is not valid. Distances are in tiles, and times must be above zero.
type Tactics struct {
	// Prey are the kinds that it hunts, and so is an aggressor to.
	Prey []*sim.Kind
	// Strength is what others weigh against their own.
	Strength world.Trait
	// Allies and Hostility name the layers of its beliefs that say who helps whom, and
	// who is out to harm whom. Either may be empty.
	Allies, Hostility string
	Weights           Weights
	// Reach, at least 1, is how far somebody's influence is felt.
	Reach float64
	// Caution is how much dearer a unit of danger makes a path.
	Caution float64
	// Horizon, from 3 to [MaxRadius], is how far it foresees a flight.
	Horizon float64
	// Berth, from 1 to the Horizon, is how wide of a prey it keeps on the way to a post.
	Berth float64
	// Call is how far its voice carries to allies. It may be infinite.
	Call float64
	// Memory is how long a sighting takes to fade, Stale how long a place takes to be
	// worth a look again, and Patience how long it waits for answers to a proposal.
	Memory, Stale, Patience sim.Time
	// Sprint, Rest, Rouse and Calm are as in [tactics.Stamina].
	Sprint, Rest, Rouse, Calm sim.Time
	// Pace gives its share of top speed from two inputs: energy, then aggression.
	Pace tactics.Rules
}

// Weights are what others count for on an influence map, by their [tactics.Stance], and
// what ground counts for once it is long unseen. Each is zero or more.
type Weights struct{ Prey, Aggressor, Ally, Protector, Unseen float64 }

// Usual returns the tactics that a kind has unless its scenario says otherwise.
func Usual() Tactics {
	return Tactics{
		Strength: world.Trait{Value: 1},
		Weights:  Weights{Prey: 1, Aggressor: 1, Ally: 0.1, Protector: 1, Unseen: 0.25},
		Reach:    10, Caution: 8, Horizon: 12, Berth: 6, Call: math.Inf(1),
		Memory: 10 * sim.Second, Stale: sim.Minute, Patience: sim.Second,
		Sprint: 10 * sim.Second, Rest: 30 * sim.Second, Rouse: sim.Second / 4, Calm: 2 * sim.Second,
		Pace: tactics.PaceRules(),
	}
}

func (t *Tactics) check() error {
	const most = 1e6
	w := t.Weights
	for _, n := range []struct {
		name         string
		x, low, high float64
	}{
		{"the least weight", min(w.Prey, w.Aggressor, w.Ally, w.Protector, w.Unseen), 0, most},
		{"the greatest weight", max(w.Prey, w.Aggressor, w.Ally, w.Protector, w.Unseen), 0, most},
		{"the reach", t.Reach, 1, most},
		{"the caution", t.Caution, 0, most},
		{"the horizon", t.Horizon, 3, MaxRadius},
		{"the berth", t.Berth, 1, t.Horizon},
		{"the call", t.Call, 0, math.Inf(1)},
	} {
		if !(n.x >= n.low && n.x <= n.high) {
			return fmt.Errorf("%s must be from %v to %v, not %v", n.name, n.low, n.high, n.x)
		}
	}
	if min(t.Memory, t.Stale, t.Patience, t.Sprint, t.Rest, t.Rouse, t.Calm) <= 0 {
		return errors.New("every time must be above zero")
	}
	for _, rule := range t.Pace {
		if slices.ContainsFunc(rule.If, func(c tactics.Clause) bool { return c.Input < 0 || c.Input > 1 }) {
			return errors.New("the rules for a pace have only the inputs 0, energy, and 1, aggression")
		}
	}
	return nil
}

// A temper is a kind's tactics, made ready for use.
type temper struct {
	Tactics
	allies, hostility *belief.Layer
	weights           [tactics.Protector + 1]float64
	stamina           tactics.Stamina
}

func (c Config) temper(t Tactics) (*temper, error) {
	allies, err1 := c.layer(t.Allies)
	hostility, err2 := c.layer(t.Hostility)
	return &temper{
		Tactics: t, allies: allies, hostility: hostility,
		weights: [...]float64{t.Weights.Prey, t.Weights.Aggressor, t.Weights.Ally, t.Weights.Protector},
		stamina: tactics.Stamina{
			Sprint: t.Sprint.Seconds(), Rest: t.Rest.Seconds(), Rouse: t.Rouse.Seconds(), Calm: t.Calm.Seconds(),
		},
	}, errors.Join(t.check(), err1, err2)
}

func (c Config) layer(name string) (*belief.Layer, error) {
	if name == "" {
		return nil, nil
	} else if c.Minds == nil {
		return nil, fmt.Errorf("there are no minds to hold the layer %q", name)
	}
	layer, err := c.Minds.Rules.Layer(name)
	return &layer, err
}

// Events are the messages that alliances send, with their arguments. Each has the name of
// its field in lower case.
type Events struct {
	// Proposal gives each one who is asked the leader, the goal and the target. A kind with
	// no handler for it answers by [Wits.Willing].
	Proposal sim.Message
	// Accepted and Refused give the leader the one who has answered.
	Accepted, Refused sim.Message
	// Rallied gives the leader the count of its allies, once all have answered or its
	// patience is out. With a count of 0 there is no alliance.
	Rallied sim.Message
	// Role gives a member the name of its new role, the target, and the x and y of any post.
	Role sim.Message
	// Left gives the leader a member who has left or been removed.
	Left sim.Message
	// Disbanded gives every member the success, or nothing if none was given.
	Disbanded sim.Message
}

// A Faculty is a model's tactics. All of the model's worlds share it.
type Faculty struct {
	Events

	tempers []*temper // by the index of a kind; nil for one that has no tactics
	place   *world.Place
	minds   *minds.Faculty
	part    sim.PartID
}

// Add gives a model's agents tactics. All of the model's kinds must be declared by now.
func Add(m *sim.Model, c Config) (*Faculty, error) {
	f := &Faculty{tempers: make([]*temper, len(m.Kinds())), place: c.Place, minds: c.Minds}
	for i, k := range m.Kinds() {
		if t, own := c.Kinds[k]; own {
			var err error
			if f.tempers[i], err = c.temper(t); err != nil {
				return nil, fmt.Errorf("the tactics of %s: %w", k.Name(), err)
			}
		} else if k.Parent() != nil {
			f.tempers[i] = f.tempers[k.Parent().Index()]
		}
	}
	f.Events = Events{
		Proposal: m.Message("proposal"), Accepted: m.Message("accepted"), Refused: m.Message("refused"),
		Rallied: m.Message("rallied"), Role: m.Message("role"), Left: m.Message("left"), Disbanded: m.Message("disbanded"),
	}
	f.part = m.AddPart("tactics", 1, func(w *sim.World, _ sim.PartID) sim.Part {
		return &part{Wits{faculty: f, world: w}}
	})
	return f, nil
}

// In returns the wits of one world.
func (f *Faculty) In(w *sim.World) *Wits { return &w.Part(f.part).(*part).Wits }

// Has reports whether an agent is alive, and of a kind that has tactics.
func (f *Faculty) Has(a sim.Agent) bool { return a.Alive() && f.tempers[a.Kind().Index()] != nil }
