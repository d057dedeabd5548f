package nav

import (
	"image"
	"math"
	"slices"
)

// A Flow knows the way from every tile to the nearest of some goals, so that one
// search serves any number of walkers. It is a snapshot: later edits of the grid
// leave it as it was. Any number of goroutines may use it.
type Flow struct {
	plan
	costs []float64
	ways  []direction
}

// Flow searches outwards from the goals, ignoring any that are not open.
func (s *Searcher) Flow(g *Grid, goals ...image.Point) *Flow {
	n := len(g.exits)
	f := &Flow{g.plan, slices.Repeat([]float64{math.Inf(1)}, n), make([]direction, n)}
	search := &s.steps
	search.reset(g)
	for _, goal := range goals {
		if i, _ := g.find(goal); g.Open(goal) {
			search.start(i)
		}
	}
	search.flood()
	for i := range n {
		if price, found := search.price(i); found {
			f.costs[i], f.ways[i] = float64(price)/search.unit, search.visits[i].arrival.turn(4)
		}
	}
	search.release()
	return f
}

// Cost returns that of the way from p, or false if there is none.
func (f *Flow) Cost(p image.Point) (cost float64, ok bool) {
	if i, ok := f.find(p); ok && !math.IsInf(f.costs[i], 1) {
		return f.costs[i], true
	}
	return 0, false
}

// Step returns the move to make from p, such as (1, -1). It is zero at a goal,
// and where there is no way.
func (f *Flow) Step(p image.Point) image.Point {
	if cost, _ := f.Cost(p); cost == 0 {
		return image.Point{}
	}
	i, _ := f.find(p)
	return f.ways[i].step()
}

// Path follows the flow from a tile, and answers as [Searcher.Path] does.
func (f *Flow) Path(dst []image.Point, from image.Point) (path []image.Point, cost float64, ok bool) {
	cost, ok = f.Cost(from)
	for step := f.Step(from); step != (image.Point{}); {
		from = from.Add(step)
		if next := f.Step(from); next != step {
			dst, step = append(dst, from), next
		}
	}
	return dst, cost, ok
}
