package nav_test

import (
	"fmt"
	"image"
	"log"

	"github.com/folkwork/folkwork/nav"
)

func Example() {
	grid, err := nav.NewGrid(nav.GridSpec{Width: 5, Height: 3, Costs: []float64{
		1, 1, 0, 1, 1,
		1, 1, 0, 1, 1,
		1, 1, 1, 1, 1,
	}})
	if err != nil {
		log.Fatal(err)
	}
	var searcher nav.Searcher
	path, cost, _ := searcher.Path(nil, grid, image.Pt(0, 0), image.Pt(4, 0))
	fmt.Printf("%v %.2f\n", path, cost)
	// Output: [(1,1) (1,2) (3,2) (4,1) (4,0)] 6.83
}
