// Package town lays out a town to fit a list of plots.
//
// A town is a grid of wards. Each has a crossroads, a stream and the plots that belong to
// it. Plots are added one at a time, as near the crossroads and the lanes as they will go,
// and each gets a lane to its door. So every door can be reached from every other, and a
// walk within a ward is as short in a city as in a village.
package town

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/terrain"
)

// A Zone says how soon a plot gets its pick of the land.
type Zone uint8

// The zones, from the crossroads outwards.
const (
	Centre Zone = iota
	Streets
	Outskirts
)

// A Plot is land that is wanted. It may be turned on its side.
type Plot struct {
	Size image.Point
	// Ward counts from 0.
	Ward int
	Zone Zone
}

// A Lot is the land that a plot was given.
type Lot struct {
	Area image.Rectangle
	// Door is the road tile that leads to it, and shares an edge with it.
	Door image.Point
}

// A Ground is what a tile is.
type Ground uint8

// The sorts of ground. Built is any tile of a lot.
const (
	Open Ground = iota
	Road
	Water
	Tree
	Built
)

// A Layout is a town's plan.
type Layout struct {
	Size image.Point
	// Ground is in row order.
	Ground []Ground
	// Lots are in the order of the plots.
	Lots []Lot
}

// maxSide bounds a plot, in tiles.
const maxSide = 100

// maxTiles bounds a town.
const maxTiles = 1 << 24

// Lay returns a town that has all of the plots. The same plots and seed give the same town.
func Lay(plots []Plot, seed uint64) (*Layout, error) {
	var wards [][]int // of plots
	for i, p := range plots {
		if min(p.Size.X, p.Size.Y) < 1 || max(p.Size.X, p.Size.Y) > maxSide {
			return nil, fmt.Errorf("a plot's sides must be from 1 to %d tiles, not %d by %d", maxSide, p.Size.X, p.Size.Y)
		} else if p.Ward < 0 || p.Ward > terrain.MaxSide {
			return nil, fmt.Errorf("there can be no ward %d", p.Ward)
		}
		for p.Ward >= len(wards) {
			wards = append(wards, nil)
		}
		wards[p.Ward] = append(wards[p.Ward], i)
	}
	if wards == nil {
		return nil, errors.New("a town needs at least one plot")
	}
	room := 400.0
	for _, ward := range wards {
		slices.SortStableFunc(ward, func(a, b int) int { return cmp.Compare(plots[a].Zone, plots[b].Zone) })
		area := 0
		for _, i := range ward {
			area += (plots[i].Size.X + 2) * (plots[i].Size.Y + 2)
		}
		room = max(room, 1.5*float64(area))
	}
	columns := int(math.Ceil(math.Sqrt(float64(len(wards)))))
	for grid := image.Pt(columns, (len(wards)+columns-1)/columns); ; room *= 1.15 {
		side := math.Sqrt(room)
		size := image.Pt(int(1.2*side), int(side/1.2))
		if err := terrain.CheckSize(grid.X*size.X, grid.Y*size.Y); err != nil {
			return nil, fmt.Errorf("the town is too large: %w", err)
		} else if grid.X*size.X*grid.Y*size.Y > maxTiles {
			return nil, fmt.Errorf("the town is too large: the limit is %d tiles", maxTiles)
		} else if l := lay(plots, wards, grid, size, chance.New(seed)); l != nil {
			return l, nil
		}
	}
}

// lay fills a grid of wards of one size, or returns nil if that is too small.
func lay(plots []Plot, wards [][]int, grid, size image.Point, stream chance.Stream) *Layout {
	l := &Layout{Size: image.Pt(grid.X*size.X, grid.Y*size.Y), Lots: make([]Lot, len(plots))}
	l.Ground = make([]Ground, l.Size.X*l.Size.Y)
	for n := range grid.X * grid.Y {
		w, corner := newWard(size, stream.Split(uint64(n))), image.Pt(n%grid.X*size.X, n/grid.X*size.Y)
		for i := 0; n < len(wards) && i < len(wards[n]); i++ {
			lot, ok := w.add(plots[wards[n][i]])
			if !ok {
				return nil
			}
			l.Lots[wards[n][i]] = Lot{lot.Area.Add(corner), lot.Door.Add(corner)}
		}
		w.plant()
		for y := range size.Y {
			copy(l.Ground[(corner.Y+y)*l.Size.X+corner.X:], w.ground[y*size.X:][:size.X])
		}
	}
	return l
}
