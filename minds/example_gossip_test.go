package minds_test

import (
	"fmt"
	"log"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// Whoever hears someone speak thinks of something to tell them.
func ExampleAdd() {
	model := new(sim.Model)
	villager := model.Kind("villager")
	land, err := terrain.New(30, 30, []terrain.Type{{Name: "grass", Cost: map[string]float64{terrain.Ground: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	place, err := world.Add(model, world.Config{Map: land})
	if err != nil {
		log.Fatal(err)
	}
	config := belief.Config{Scan: belief.Minute, Layers: []belief.LayerConfig{{Name: "friendship"}}}
	beliefs, err := minds.Add(model, minds.Config{Rules: config, Kinds: []*sim.Kind{villager}, Place: place, Within: 2})
	if err != nil {
		log.Fatal(err)
	}
	villager.On(place.Hear, func(me sim.Agent, args []sim.Value) {
		other := args[0].Agent()
		claim, ok := beliefs.Mind(me).Gossip(int64(me.World().Now()), minds.Person(other), me.Random())
		if ok {
			fmt.Println(me, "tells", other, claim)
		}
	})
	// Output:
}
