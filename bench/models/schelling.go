package models

import (
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// Schelling has people move house until enough of their neighbours are like them.
// Its outcome "happy" is the share who stay at the last of 20 steps.
func Schelling(size Size, seed uint64) (Outcomes, error) {
	side, people, radius, needed := pick(size, 40, 100), pick(size, 1000, 8000), pick(size, 1, 2), pick(size, 3, 8)
	m := new(sim.Model)
	person := m.Kind("person")
	group, happy := person.Number("group", 0), person.Number("happy", 0)
	town, err := openGround(m, side, false)
	if err != nil {
		return nil, err
	}

	var land *world.Land
	moveHouse := func(me sim.Agent) {
		if tile, ok := land.RandomFreeTile(person, me.World().Random()); ok {
			land.Place(me, terrain.Centre(tile))
		}
	}
	m.Setup = func(w *sim.World) {
		land = town.In(w)
		for i := 1; i <= people; i++ {
			me := w.Spawn(person)
			group.Set(me, float64(i%2))
			moveHouse(me)
		}
	}
	m.Lockstep(sim.Second, sim.Phase{Name: "look round", Kind: person, Run: func(me sim.Agent) {
		alike := land.CountAround(me, radius, nil, group.Field, sim.Number(group.Get(me)))
		if happy.Set(me, 1); alike < needed {
			happy.Set(me, 0)
			moveHouse(me)
		}
	}})

	w, stayed := sim.New(m, seed), 0.0
	err = w.Run(20 * sim.Second)
	for a := range w.Agents(person) {
		stayed += happy.Get(a)
	}
	return Outcomes{"happy": stayed / float64(people)}, err
}
