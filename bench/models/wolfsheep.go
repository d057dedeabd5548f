package models

import (
	"image"
	"math"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// A species is a kind of animal, and how it lives.
type species struct {
	*sim.Kind
	first       int
	birth, meal float64
	eat         func(me sim.Agent, here image.Point) bool
}

// WolfSheep has sheep eat grass, wolves eat sheep, and the grass grow back. Its outcomes
// "sheep" and "wolves" are the numbers alive after 100 steps.
func WolfSheep(size Size, seed uint64) (Outcomes, error) {
	side, regrowth := pick(size, 25, 100), pick(size, 20., 10.)
	m := new(sim.Model)
	animal := m.Kind("animal")
	energy := animal.Number("energy", 0)
	sheep := &species{Kind: animal.Extend("sheep"), first: pick(size, 60, 1000), birth: pick(size, 0.2, 0.4), meal: 5}
	wolf := &species{Kind: animal.Extend("wolf"), first: pick(size, 40, 500), birth: pick(size, 0.1, 0.2), meal: 13}
	pasture, err := openGround(m, side, false, "regrowth")
	if err != nil {
		return nil, err
	}

	var (
		land  *world.Land
		grass *terrain.Layer // the steps until a tile's grass is ripe
		prey  []sim.Agent
	)
	m.Setup = func(w *sim.World) {
		land = pasture.In(w)
		grass = land.EditLayer("regrowth")
		r, timers := w.Random(), grass.Edit()
		for i := range timers {
			if !r.Chance(0.5) {
				timers[i] = float64(r.Integer(1, int64(regrowth)))
			}
		}
		for _, s := range []*species{sheep, wolf} {
			for range s.first {
				me := w.Spawn(s.Kind)
				energy.Set(me, float64(r.Integer(1, 2*int64(s.meal))))
				tile, _ := land.RandomTile(s.Kind, r, nil)
				land.Place(me, terrain.Centre(tile))
			}
		}
	}
	sheep.eat = func(_ sim.Agent, here image.Point) bool {
		ripe := grass.At(here) == 0
		if ripe {
			grass.Set(here, regrowth)
		}
		return ripe
	}
	wolf.eat = func(me sim.Agent, here image.Point) bool {
		prey = land.OnTile(prey[:0], here, sheep.Kind)
		if len(prey) > 0 {
			prey[me.Random().IntN(len(prey))].Remove()
		}
		return len(prey) > 0
	}
	live := func(me sim.Agent, s *species) {
		here := land.RandomStep(me, me.Random())
		land.Place(me, terrain.Centre(here))
		left := energy.Get(me) - 1
		if s.eat(me, here) {
			left += s.meal
		}
		if left < 0 {
			me.Remove()
			return
		} else if me.Random().Chance(s.birth) {
			left /= 2
			young := me.World().Spawn(s.Kind)
			energy.Set(young, left)
			land.Place(young, terrain.Centre(here))
		}
		energy.Set(me, left)
	}
	m.Lockstep(sim.Second,
		sim.Phase{Name: "live", Kind: sheep.Kind, Run: func(me sim.Agent) { live(me, sheep) }},
		sim.Phase{Name: "live", Kind: wolf.Kind, Run: func(me sim.Agent) { live(me, wolf) }},
		sim.Phase{Name: "grow", Kind: m.World(), Run: func(sim.Agent) {
			grass.Add(-1)
			grass.Clamp(0, math.Inf(1))
		}})

	w := sim.New(m, seed)
	err = w.Run(100 * sim.Second)
	return Outcomes{"sheep": float64(w.Count(sheep.Kind)), "wolves": float64(w.Count(wolf.Kind))}, err
}
