package wits_test

import (
	"log"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/wits"
	"github.com/folkwork/folkwork/world"
)

// A wolf that is in no alliance asks its friends to hunt.
func ExampleAdd() {
	model := new(sim.Model)
	wolf, deer := model.Kind("wolf"), model.Kind("deer")
	land, err := terrain.New(30, 30, []terrain.Type{{Name: "grass", Cost: map[string]float64{terrain.Ground: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	place, err := world.Add(model, world.Config{Map: land})
	if err != nil {
		log.Fatal(err)
	}
	config := belief.Config{Scan: belief.Minute, Layers: []belief.LayerConfig{{Name: "friendship"}}}
	beliefs, err := minds.Add(model, minds.Config{Rules: config, Kinds: []*sim.Kind{wolf}})
	if err != nil {
		log.Fatal(err)
	}
	hunting := wits.Usual()
	hunting.Prey, hunting.Allies = []*sim.Kind{deer}, "friendship"
	tactics, err := wits.Add(model, wits.Config{
		Kinds: map[*sim.Kind]wits.Tactics{wolf: hunting, deer: wits.Usual()},
		Place: place,   // from world.Add
		Minds: beliefs, // from minds.Add
	})
	if err != nil {
		log.Fatal(err)
	}

	wolf.On(place.Look, func(me sim.Agent, _ []sim.Value) {
		w := tactics.In(me.World())
		w.Survey(me)
		if _, allied := w.Alliance(me); !allied {
			w.Propose(me, w.LikelyAllies(me), "hunt", sim.Agent{})
		}
	})
	// Output:
}
