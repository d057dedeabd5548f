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

// Two stand together in a street for an hour. A third can see them, and a fourth is too far off.
func Example() {
	m := new(sim.Model)
	villager := m.Kind("villager")
	street, err := terrain.New(30, 1, []terrain.Type{{Name: "road", Cost: map[string]float64{terrain.Ground: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	place, err := world.Add(m, world.Config{
		Map: street, Bodies: map[*sim.Kind]world.Body{villager: {Sight: world.Trait{Value: 8}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	rules, err := belief.Preset("paper1") // in which every contact counts
	if err != nil {
		log.Fatal(err)
	}
	rules.Scan = 5 * belief.Minute
	beliefs, err := minds.Add(m, minds.Config{Rules: rules, Kinds: []*sim.Kind{villager}, Place: place, Within: 2})
	if err != nil {
		log.Fatal(err)
	}
	m.Setup = func(w *sim.World) {
		for _, x := range []float64{0.5, 1.5, 6.5, 25.5} {
			place.In(w).Place(w.Spawn(villager), terrain.Vec{X: x, Y: 0.5})
		}
	}

	w := sim.New(m, 1)
	if err := w.Run(sim.Hour); err != nil {
		log.Fatal(err)
	}
	friendship, err := beliefs.Rules.Layer("friendship")
	if err != nil {
		log.Fatal(err)
	}
	for a := range w.Agents(villager) {
		fmt.Println(a, beliefs.Mind(a).Strength(int64(w.Now()), belief.Tie{From: 1, To: 2, Layer: friendship}))
	}
	// Output:
	// villager 1 12
	// villager 2 12
	// villager 3 12
	// villager 4 0
}
