package models

import (
	"math"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/stats"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// Flocking has birds keep together, keep apart and keep pace, on a sky that wraps. Its
// outcome "neighbours" is how many a bird has in sight, on average over 100 steps.
func Flocking(size Size, seed uint64) (Outcomes, error) {
	side, birds, sight := pick(size, 100, 150), pick(size, 200, 400), pick(size, 5., 15.)
	cohere, match, separate := 0.03, 0.05, 0.015
	m := new(sim.Model)
	bird := m.Kind("bird")
	vx, vy := bird.Number("vx", 0), bird.Number("vy", 0)
	neighbours := stats.AddTally(m, "neighbours", 0)
	sky, err := openGround(m, side, true)
	if err != nil {
		return nil, err
	}

	var land *world.Land
	m.Setup = func(w *sim.World) {
		land = sky.In(w)
		for range birds {
			me, r := w.Spawn(bird), w.Random()
			vx.Set(me, r.Uniform(-1, 1))
			vy.Set(me, r.Uniform(-1, 1))
			land.Place(me, terrain.Vec{X: r.Uniform(0, float64(side)), Y: r.Uniform(0, float64(side))})
		}
	}
	var flock []world.Neighbour
	m.Lockstep(sim.Second, sim.Phase{Name: "fly", Kind: bird, Run: func(me sim.Agent) {
		var ax, ay float64
		flock = land.Neighbours(flock[:0], world.Query{At: land.Position(me), Radius: sight, Except: me})
		for _, other := range flock {
			d, pull := other.Offset, cohere
			if float64(d.X*d.X)+float64(d.Y*d.Y) < 1 {
				pull -= separate
			}
			ax = ax + float64(pull*d.X) + float64(match*vx.Get(other.Agent))
			ay = ay + float64(pull*d.Y) + float64(match*vy.Get(other.Agent))
		}
		neighbours.In(me.World()).Add(float64(len(flock)))
		n := float64(max(len(flock), 1))
		x, y := vx.Get(me)+ax/n, vy.Get(me)+ay/n
		speed := math.Sqrt(float64(x*x) + float64(y*y))
		vx.Set(me, x/speed)
		vy.Set(me, y/speed)
		land.Move(me, terrain.Vec{X: x / speed, Y: y / speed})
	}})

	w := sim.New(m, seed)
	err = w.Run(100 * sim.Second)
	return Outcomes{"neighbours": neighbours.In(w).Mean()}, err
}
