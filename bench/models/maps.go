package models

import (
	"image"
	"io/fs"
	"math/rand/v2"

	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/terrain"
)

// MovingAI reads a gzipped benchmark map and its queries.
func MovingAI(fsys fs.FS, name string) (nav.GridSpec, []mapfile.Query, error) {
	queries, err := mapfile.LoadQueries(fsys, name+".map.scen.gz")
	if err != nil {
		return nav.GridSpec{}, nil, err
	}
	f, err := mapfile.Load(fsys, name+".map.gz")
	if err != nil {
		return nav.GridSpec{}, nil, err
	}
	m, err := f.Levels[0].Terrain(mapfile.Rules{})
	if err != nil {
		return nav.GridSpec{}, nil, err
	}
	return nav.GridSpec{Width: m.Width(), Height: m.Height(), Costs: m.Costs(terrain.Ground)}, queries, nil
}

// Town returns 500 x 500 tiles of grass, with woods, 3,000 houses and a lattice of roads.
func Town() nav.GridSpec {
	const side, grass, wood, house, road = 500, 1, 2.5, 0, 0.6
	r, costs := rand.New(rand.NewPCG(1, 2)), make([]float64, side*side)
	paint := func(x, y, width, height int, cost float64) {
		box := image.Rect(x, y, min(x+width, side), min(y+height, side))
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				costs[y*side+x] = cost
			}
		}
	}
	paint(0, 0, side, side, grass)
	for range 40 {
		paint(r.IntN(side), r.IntN(side), 10+r.IntN(40), 10+r.IntN(40), wood)
	}
	for range 3000 {
		paint(r.IntN(side), r.IntN(side), 3+r.IntN(3), 3+r.IntN(3), house)
	}
	for at := 10; at < side; at += 15 + r.IntN(15) {
		paint(at, 0, 2, side, road)
		paint(0, at, side, 2, road)
	}
	return nav.GridSpec{Width: side, Height: side, Costs: costs}
}
