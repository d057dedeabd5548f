package nav_test

import (
	"fmt"
	"image"
	"log"

	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/terrain"
)

func ExampleSearcher_Path() {
	land, err := terrain.New(50, 20, []terrain.Type{{Name: "grass", Cost: map[string]float64{terrain.Ground: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	grid, err := nav.NewGrid(nav.GridSpec{Width: land.Width(), Height: land.Height(), Costs: land.Costs(terrain.Ground)})
	if err != nil {
		log.Fatal(err)
	}
	var searcher nav.Searcher // one for each goroutine; the grid is shared
	path, cost, ok := searcher.Path(nil, grid, image.Pt(1, 11), image.Pt(40, 3))
	fmt.Printf("%v, to %v at a cost of %.2f\n", ok, path[len(path)-1], cost)
	// Output: true, to (40,3) at a cost of 42.31
}

func ExampleSearcher_MeshPath() {
	house := []terrain.Vec{{X: 40, Y: 40}, {X: 60, Y: 40}, {X: 60, Y: 60}, {X: 40, Y: 60}}
	marsh := []terrain.Vec{{X: 30, Y: 5}, {X: 70, Y: 5}, {X: 70, Y: 40}, {X: 30, Y: 40}}
	mesh, err := nav.NewMesh(nav.MeshSpec{Width: 100, Height: 100, Clearance: 0.4, Areas: []nav.Area{
		{Outline: house},          // a roadblock
		{Outline: marsh, Cost: 3}, // other ground costs 1
	}})
	if err != nil {
		log.Fatal(err)
	}
	var searcher nav.Searcher
	from, to := terrain.Vec{X: 10, Y: 50}, terrain.Vec{X: 90, Y: 50}
	path, cost, ok := searcher.MeshPath(nil, mesh, from, to)
	fmt.Printf("%v, at a cost of %.0f; south of the house: %v\n", ok, cost, path[1].Y > 60)
	// Output: true, at a cost of 84; south of the house: true
}
