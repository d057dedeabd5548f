package terrain_test

import (
	"fmt"
	"image"
	"log"

	"github.com/folkwork/folkwork/terrain"
)

func Example() {
	m, err := terrain.New(3, 1, []terrain.Type{
		{Name: "grass", Cost: map[string]float64{terrain.Ground: 1}},
		{Name: "ford", Cost: map[string]float64{terrain.Ground: 4, terrain.Water: 1}},
	})
	if err != nil {
		log.Fatal(err)
	}
	ford, _ := m.TypeNamed("ford")
	m.Set(image.Pt(1, 0), ford)
	fmt.Println(m.Costs(terrain.Ground), m.Costs(terrain.Water))

	scent := m.AddLayer("scent")
	scent.Set(image.Pt(0, 0), 16)
	scent.Diffuse(0.5)
	fmt.Println(scent.Values())
	// Output:
	// [1 4 1] [0 1 0]
	// [15 1 0]
}
