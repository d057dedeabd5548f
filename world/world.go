// Package world gives agents bodies on a map, and moves them on the kernel's clock.
//
// [Add] joins a map to a model, and [Place.In] gives one run's [Land]:
//
//   - Standing: [Land.Place], [Land.Position], [Land.RandomFreeTile].
//   - Spending a stage: [Land.Walk], [Land.Seek], [Land.Pursue], [Land.Flee], [Land.Think].
//   - Neighbours: [Land.Near], [Land.Neighbours], [Land.OnTile], [Land.Count], [Land.CountAround],
//     [Land.Nearest], [Land.Sees].
//   - Smell and sound: [Land.Smells], [Land.Audible], [Land.Hears].
//   - Buildings and fields: [Site], [Land.SiteAt], [Land.Occupants].
//   - Objects and speech: [Land.PickUp], [Land.Drop], [Land.Say].
//   - Changing the ground: [Land.SetTile], [Land.SetNumber], [Land.EditLayer].
//   - Ground that changes by itself, and agents that react to it: [Cells], [Reactive].
//
// What happens to a body reaches its agent as the messages in [Events]. A walker is a
// route with a start time, and its position is worked out when asked for; it costs an
// event before it arrives only if somebody handles one.
package world

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/sense"
	"github.com/folkwork/folkwork/internal/watch"
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// Config describes where a model's agents live.
type Config struct {
	Map *terrain.Map
	// FourWay forbids diagonal steps.
	FourWay bool
	// Areas are roadblocks and weighted ground that lie over the tiles, for bodies
	// that move at any angle. Roadblocks also stand in the way of the senses.
	Areas []nav.Area
	// Bodies says how each kind moves and sees. A kind that is left out does as the one
	// it extends, or else has the zero Body.
	Bodies map[*sim.Kind]Body
	// Cells are the models that drive layers of the map.
	Cells  []Cells
	Senses Senses
	// Sites are the map's buildings, fields and the like.
	Sites []Site
}

// A Body says how a kind of agent moves and sees.
type Body struct {
	// Moves is the way of moving, whose costs the tile types give. The default is
	// [terrain.Ground].
	Moves string
	// Speed is in tiles a second, on ground that costs 1. The default is 1.
	Speed Trait
	// Slope, unless zero, is the steepest rise that it takes for each tile.
	Slope float64
	// AnyAngle has it walk over a navigation mesh, in place of from tile to tile.
	AnyAngle bool
	// Sight is how many tiles away it sees, and Look how often it looks; by default,
	// twice a second.
	Sight Trait
	Look  sim.Time
	// Cone, unless zero, is how many degrees it sees, with its heading in the middle.
	Cone float64
	Presence
	// Feel is how many tiles from its own a cell can be, for it to be told of a change.
	Feel float64
	// Reactive, if set, has it move by itself.
	Reactive *Reactive
	// Object makes it a thing that can lie on any tile, be stepped on and be carried.
	Object bool
	Sprite Sprite
}

// A Trait is a number that a kind shares or, if Field is set, that each agent has.
type Trait struct {
	Value float64
	Field *sim.Field
}

func (t Trait) of(a sim.Agent) float64 {
	if t.Field != nil {
		return t.Field.Get(a).Number()
	}
	return t.Value
}

// A Sprite is for whoever draws the world: an image of frames side by side, which a
// walker goes through at Rate frames a second.
type Sprite struct {
	Image  string
	Frames int
	Rate   float64
}

// Events are the messages that bodies get, with their arguments. Each has the name
// of its field in lower case, with _ between words.
type Events struct {
	Appear, Disappear sim.Message // the other, which may have been removed
	Smell             sim.Message // the scent and its strength, at every look
	Noise             sim.Message // a walker who is heard, at every look
	Look              sim.Message // follows those, at every look
	Step              sim.Message // the tile's x, y and type
	StepOn            sim.Message // the object
	SteppedOn         sim.Message // to the object: the agent
	Arrive, NoWay     sim.Message
	Hear              sim.Message // the speaker, and the text
	PickedUp, Dropped sim.Message // to the object: the agent
	CellChanged       sim.Message // the layer, the value, x and y; the world gets all
	Overcome          sim.Message // the discomfort
}

// A Place is a map made ready for a model. All of the model's worlds share it.
type Place struct {
	Events
	part    sim.PartID
	config  Config
	kinds   []*sim.Kind
	bodies  []mover // by kind
	grounds []*ground
	senses  senses
	sites   sites
	is      [][]bool // by kind: which kinds extend it
	every   []bool   // true for each kind
	objects bool     // whether any kind is one
}

type mover struct {
	Body
	ground int
}

// Add gives a model a map. All of the model's kinds must be declared by now, and
// the map must not change afterwards.
func Add(m *sim.Model, c Config) (*Place, error) {
	p := &Place{config: c, kinds: m.Kinds(), Events: Events{
		Appear: m.Message("appear"), Disappear: m.Message("disappear"), Look: m.Message("look"),
		Step: m.Message("step"), StepOn: m.Message("step_on"), SteppedOn: m.Message("stepped_on"),
		Arrive: m.Message("arrive"), NoWay: m.Message("no_way"), Hear: m.Message("hear"),
		PickedUp: m.Message("picked_up"), Dropped: m.Message("dropped"),
		CellChanged: m.Message("cell_changed"), Overcome: m.Message("overcome"),
		Smell: m.Message("smell"), Noise: m.Message("noise"),
	}}
	driven, err := p.paintCells()
	if err != nil {
		return nil, err
	}
	for _, k := range p.kinds {
		b, own := c.Bodies[k]
		if !own && k.Parent() != nil {
			b = p.bodies[k.Parent().Index()].Body
		}
		b.Moves, b.Speed.Value, b.Look = cmp.Or(b.Moves, terrain.Ground), cmp.Or(b.Speed.Value, 1), cmp.Or(b.Look, sim.Second/2)
		if b.AnyAngle && (b.Slope != 0 || c.Map.WrapX || c.Map.WrapY) {
			return nil, errors.New(k.Name() + " moves at any angle, which goes with neither a slope limit nor wrapping borders")
		}
		i := slices.IndexFunc(p.grounds, func(g *ground) bool { return g.way == b.Moves && g.slope == b.Slope })
		if i < 0 {
			g, err := p.newGround(p.Map(), b.Moves, b.Slope)
			if err != nil {
				return nil, err
			}
			i, p.grounds = len(p.grounds), append(p.grounds, g)
		}
		if b.AnyAngle {
			if _, err := p.grounds[i].mesh(); err != nil {
				return nil, err
			}
		}
		p.bodies, p.is, p.every = append(p.bodies, mover{b, i}), append(p.is, nil), append(p.every, true)
		p.objects = p.objects || b.Object
		for _, other := range p.kinds {
			p.is[k.Index()] = append(p.is[k.Index()], other.Is(k))
		}
	}
	if err := p.addSites(); err != nil {
		return nil, err
	}
	p.addSenses()
	p.part = m.AddPart("bodies", 1, func(w *sim.World, _ sim.PartID) sim.Part { return bodiesPart{newLand(p, w)} })
	p.addCells(m, driven)
	if err := p.addCrowd(m); err != nil {
		return nil, err
	}
	return p, nil
}

// Map returns the map as every run starts with it.
func (p *Place) Map() *terrain.Map { return p.config.Map }

// Body returns how a kind moves and sees, with the defaults filled in.
func (p *Place) Body(k *sim.Kind) Body { return p.bodies[k.Index()].Body }

// In returns the land of one world.
func (p *Place) In(w *sim.World) *Land { return w.Part(p.part).(bodiesPart).Land }

// A Land is the map and the bodies of one world. Like the kernel, its methods
// fail the run when a rule is broken.
type Land struct {
	landDoor
	place *Place
	world *sim.World
	alert []alertness // by kind

	tiles   *terrain.Map // the place's own, until it is edited
	size    terrain.Vec
	half    terrain.Vec // of the size, or infinite along an axis that does not wrap
	blocks  float64     // the radius below which squares go by the occupancy
	grounds []*ground
	roams   []bool // by kind: whether it can stand anywhere, and its steps raise no events
	looking []bool // by kind: whether a look is pending
	edits   edits
	drivers []*driver
	crowd   *crowd // nil if no kind is reactive

	bodies    []body // by slot
	placed    int
	walkers   []sim.Agent
	index     index
	occupancy occupancy
	sieve     sieve

	objects map[*Site]sim.Agent // as last found

	searcher  nav.Searcher
	turns     []image.Point
	points    []terrain.Vec
	views     []view // by slot
	found     []sim.Agent
	picked    []sim.Agent
	unsorted  []sim.Agent
	sightings []sighting
	sifted    []Neighbour
	spread    sense.Spread
	sources   []sim.Agent
	whiffs    []whiff
}

// alertness says which events a kind needs.
type alertness struct{ looks, steps, arrives bool }

func newLand(p *Place, w *sim.World) *Land {
	m := p.config.Map
	l := &Land{place: p, world: w, size: terrain.Vec{X: float64(m.Width()), Y: float64(m.Height())}}
	l.landDoor = peek.To[watch.Land](insight{l})
	l.half = terrain.Vec{X: halfway(l.size.X, m.WrapX), Y: halfway(l.size.Y, m.WrapY)}
	l.blocks, l.roams, l.looking = blockLimit(m), make([]bool, len(p.kinds)), make([]bool, len(p.kinds))
	traps := slices.ContainsFunc(p.kinds, func(k *sim.Kind) bool { return k.Handles(p.SteppedOn) })
	for _, k := range p.kinds {
		l.alert = append(l.alert, alertness{
			looks:   k.Handles(p.Appear) || k.Handles(p.Disappear) || k.Handles(p.Look) || p.sniffs(k) || p.listens(k),
			steps:   !p.Body(k).Object && (traps || k.Handles(p.Step) || k.Handles(p.StepOn)),
			arrives: k.Handles(p.Arrive),
		})
	}
	return l
}

func failf(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

func (l *Land) mover(k *sim.Kind) *mover { return &l.place.bodies[k.Index()] }

func (l *Land) groundOf(k *sim.Kind) *ground { return l.grounds[l.mover(k).ground] }

// tell sends an event to an agent that can handle it.
func tell(a sim.Agent, event sim.Message, args ...sim.Value) {
	if a.Alive() && a.Kind().Handles(event) {
		a.Notify(event, args...)
	}
}
