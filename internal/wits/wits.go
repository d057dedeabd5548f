// Package wits gives a world's agents what package tactics offers: an influence map of
// what each has seen, vigour, a memory of outcomes, and alliances made by message.
//
// An agent's choices rest on its own wit, its own mind, and what it can see or is told.
// Like the kernel, the methods here fail the run when a rule is broken.
package wits

import (
	"fmt"
	"math"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/minds"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// MaxReach bounds the distances, in tiles, over which the ground is searched.
const MaxReach = 64

// A Temper is how a kind of agent takes what it sees.
type Temper struct {
	// Prey are the kinds that it hunts, and so is an aggressor to.
	Prey     []*sim.Kind
	Strength world.Trait
	// Allies and Hostility are the layers of its beliefs that say who helps whom, and
	// who is out to harm whom. Either may be nil.
	Allies, Hostility *belief.Layer
	// Weights multiply the marks of each stance, and Unseen the staleness of places.
	Weights [tactics.Protector + 1]float64
	Unseen  float64
	// Reach is how far a mark is felt, and Caution how much dearer a unit of danger makes a path.
	Reach, Caution float64
	// Horizon is how far it foresees a flight, and Berth how wide of a prey it keeps in stalking.
	Horizon, Berth float64
	// Call is how far its voice carries to allies.
	Call float64
	// Memory is how long a sighting takes to fade, Stale how long a place takes to be
	// worth a look again, and Patience how long it waits for answers.
	Memory, Stale, Patience sim.Time
	Stamina                 tactics.Stamina
	Pace                    tactics.Rules
}

// Usual returns the temper that a kind has unless the scenario says otherwise.
func Usual() Temper {
	return Temper{
		Strength: world.Trait{Value: 1}, Weights: [...]float64{1, 1, 0.1, 1}, Unseen: 0.25,
		Reach: 10, Caution: 8, Horizon: 12, Berth: 6, Call: math.Inf(1),
		Memory: 10 * sim.Second, Stale: sim.Minute, Patience: sim.Second,
		Stamina: tactics.Stamina{Sprint: 10, Rest: 30, Rouse: 0.25, Calm: 2}, Pace: tactics.PaceRules(),
	}
}

// Config says which kinds have tactics. Place and Minds may be nil.
type Config struct {
	// Tempers are by the index of a kind, and nil for one that has no tactics.
	Tempers []*Temper
	Place   *world.Place
	Minds   *minds.Faculty
}

// Messages are the names of those that alliances send.
const Messages = "proposal accepted refused rallied role left disbanded"

// A Faculty is a model's tactics. All of the model's worlds share it.
type Faculty struct {
	config Config
	part   sim.PartID

	proposal, accepted, refused, rallied, role, left, disbanded sim.Message
}

// Add gives a model's agents tactics.
func Add(m *sim.Model, c Config) *Faculty {
	f := &Faculty{
		config: c, proposal: m.Message("proposal"), accepted: m.Message("accepted"), refused: m.Message("refused"),
		rallied: m.Message("rallied"), role: m.Message("role"), left: m.Message("left"), disbanded: m.Message("disbanded"),
	}
	f.part = m.AddPart("tactics", 1, func(w *sim.World, _ sim.PartID) sim.Part { return &part{Wits{Faculty: f, world: w}} })
	return f
}

// In returns the wits of one world.
func (f *Faculty) In(w *sim.World) *Wits { return &w.Part(f.part).(*part).Wits }

// Has reports whether an agent is alive, and of a kind that has tactics.
func (f *Faculty) Has(a sim.Agent) bool {
	return a.Alive() && f.config.Tempers[a.Kind().Index()] != nil
}

func (f *Faculty) temper(a sim.Agent) *Temper {
	if !f.Has(a) {
		failf("%s has no tactics; add its kind to the kinds under tactics", a)
	}
	return f.config.Tempers[a.Kind().Index()]
}

func failf(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

// Wits are the tactics of one world's agents.
type Wits struct {
	*Faculty
	world *sim.World
	wits  []*wit // by slot; nil until first changed

	found []sim.Agent
	marks []tactics.Mark
}

// A wit is all that one agent keeps. Its zero value is how an agent starts.
type wit struct {
	spent, aggression float64 // the first is 1 less its energy
	surveyed          bool
	lastSurvey        sim.Time
	sightings         []Sighting
	seen              tactics.Seen
	techniques        tactics.Record[Technique]
	partners          tactics.Record[belief.Person]
	alliance          *Alliance
	role              Role
}

// of returns a's wit, to be changed.
func (w *Wits) of(a sim.Agent) *wit {
	w.temper(a)
	for a.Slot() >= len(w.wits) {
		w.wits = append(w.wits, nil)
	}
	if w.wits[a.Slot()] == nil {
		w.wits[a.Slot()] = new(wit)
	}
	return w.wits[a.Slot()]
}

func (w *Wits) land() *world.Land { return w.config.Place.In(w.world) }

func (w *Wits) placed(a sim.Agent) bool { return w.config.Place != nil && w.land().Placed(a) }

// beside returns the image of a point that is nearest to another, which on a map that
// wraps may lie past its border.
func (w *Wits) beside(origin, at terrain.Vec) terrain.Vec {
	if m := w.config.Place.Map(); !m.WrapX && !m.WrapY {
		return at
	}
	way := w.land().Offset(w.land().Wrap(origin), w.land().Wrap(at))
	return terrain.Vec{X: origin.X + way.X, Y: origin.Y + way.Y}
}

// believed returns how strong a takes a tie to be, in a layer that may be nil.
func (w *Wits) believed(a sim.Agent, layer *belief.Layer, from, to sim.Agent) float64 {
	if layer == nil {
		return 0
	}
	return w.config.Minds.Mind(a).Strength(int64(w.world.Now()), belief.Tie{From: minds.Person(from), To: minds.Person(to), Layer: *layer})
}

// A Technique is a way of dealing with a situation.
type Technique struct{ Situation, Name string }

// Techniques returns a's record of how its techniques have turned out.
func (w *Wits) Techniques(a sim.Agent) *tactics.Record[Technique] { return &w.of(a).techniques }

// Vigour returns a's energy and aggression, as of its last survey.
func (w *Wits) Vigour(a sim.Agent) tactics.Vigour {
	return tactics.Vigour{Energy: 1 - w.of(a).spent, Aggression: w.of(a).aggression}
}

// Tire takes from a's energy, or for a negative amount adds to it.
func (w *Wits) Tire(a sim.Agent, amount float64) {
	w.of(a).spent = min(1, max(0, w.of(a).spent+amount))
}

// slowest is the least share of top speed that rules can give, since a walk needs some.
const slowest = 0.01

// share returns the share of its top speed that a makes at some aggression.
func (w *Wits) share(a sim.Agent, aggression float64) float64 {
	share, _ := w.temper(a).Pace.Infer(w.Vigour(a).Energy, aggression)
	return max(share, slowest)
}

func (w *Wits) topSpeed(a sim.Agent) float64 { return w.config.Place.Body(a.Kind()).Speed.Of(a) }

// Pace returns the speed that a makes with its energy, at some aggression.
func (w *Wits) Pace(a sim.Agent, aggression float64) float64 {
	return float64(w.topSpeed(a) * w.share(a, aggression))
}

// shown returns the strength that anybody shows, and the best speed that they could make
// now. Tiredness shows in both.
func (w *Wits) shown(a sim.Agent) (strength, speed float64) {
	strength, share := 1.0, 1.0
	if w.Has(a) {
		strength, share = w.temper(a).Strength.Of(a), w.share(a, 1)
	}
	return bounded(strength*share, 0), bounded(w.topSpeed(a)*share, 1e-6)
}

// bounded keeps a number from a script's field, which may be anything, within reason.
func bounded(x, least float64) float64 {
	if !(x > least) {
		return least
	}
	return min(x, 1e12)
}
