// Package world gives agents bodies on a map, and moves them on the kernel's clock.
//
// [Add] joins a map to a model, and [Place.In] gives one run's [Land]. A walker
// costs no event until it arrives: it is a route with a start time, and its
// position is worked out when asked for.
package world

import (
	"cmp"
	"fmt"
	"image"

	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// Config describes where a model's agents live.
type Config struct {
	Map *terrain.Map
	// FourWay forbids diagonal steps.
	FourWay bool
	// Bodies says how each kind moves. A kind that is left out moves as the one it
	// extends does, or else with the zero Body.
	Bodies map[*sim.Kind]Body
}

// A Body says how a kind of agent moves.
type Body struct {
	// Way is the way of moving, whose costs the tile types give. The default is
	// [terrain.Ground].
	Way string
	// Speed is in tiles a second, on ground that costs 1. The default is 1.
	Speed float64
	// SpeedField, if set, is a number field that gives each agent its own speed.
	SpeedField *sim.Field
}

// A Place is a map made ready for a model. All of the model's worlds share it.
type Place struct {
	part   sim.PartID
	tiles  *terrain.Map
	bodies []mover // by kind
}

type mover struct {
	Body
	grid *nav.Grid
}

// Add gives a model a map. All of the model's kinds must be declared by now, and
// the map must not change afterwards.
func Add(m *sim.Model, c Config) (*Place, error) {
	p := &Place{tiles: c.Map}
	grids := map[string]*nav.Grid{}
	for _, k := range m.Kinds() {
		b, own := c.Bodies[k]
		if !own && k.Parent() != nil {
			b = p.bodies[k.Parent().Index()].Body
		}
		b.Way, b.Speed = cmp.Or(b.Way, terrain.Ground), cmp.Or(b.Speed, 1)
		if grids[b.Way] == nil {
			grid, err := nav.NewGrid(nav.Spec{
				Width: c.Map.Width(), Height: c.Map.Height(), Costs: c.Map.Costs(b.Way),
				FourWay: c.FourWay, WrapX: c.Map.WrapX, WrapY: c.Map.WrapY,
			})
			if err != nil {
				return nil, err
			}
			grids[b.Way] = grid
		}
		p.bodies = append(p.bodies, mover{b, grids[b.Way]})
	}
	p.part = m.AddPart("bodies", 1, func(w *sim.World, _ sim.PartID) sim.Part {
		return bodiesPart{&Land{place: p, world: w}}
	})
	return p, nil
}

// Map returns the map as every run starts with it.
func (p *Place) Map() *terrain.Map { return p.tiles }

// In returns the land of one world.
func (p *Place) In(w *sim.World) *Land { return w.Part(p.part).(bodiesPart).Land }

// A Land is the map and the bodies of one world. Like the kernel, its methods
// fail the run when a rule is broken.
type Land struct {
	place    *Place
	world    *sim.World
	bodies   []body // by slot
	placed   int
	searcher nav.Searcher
	turns    []image.Point
	open     map[*nav.Grid][]int32 // the tiles that can be stood on
}

func failf(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

func (l *Land) mover(k *sim.Kind) *mover { return &l.place.bodies[k.Index()] }
