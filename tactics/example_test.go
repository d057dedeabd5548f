package tactics_test

import (
	"fmt"

	"github.com/folkwork/folkwork/tactics"
)

// Along a corridor with a fire at its east end, one animal flees and one is too late.
func ExampleLand_React() {
	heat := []float64{0, 10, 20, 40, 70, 100}
	land := tactics.Land{
		Grid:   tactics.Grid{Width: len(heat), Height: 1},
		Layers: []func(int) float64{func(cell int) float64 { return heat[cell] }},
	}
	deer := &tactics.Temper{Weights: []float64{0.01}, Fatal: 0.8}
	for _, r := range land.React(nil, []tactics.Reactor{{Cell: 3, Temper: deer}, {Cell: 5, Temper: deer}}) {
		fmt.Printf("%+v\n", r)
	}
	// Output:
	// {To:2 Dies:false}
	// {To:5 Dies:true}
}
