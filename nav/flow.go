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
	s.reset(n)
	for _, goal := range goals {
		if i, _ := g.find(goal); g.Open(goal) && s.improve(i, -1, 0, 0) {
			s.queue.push(newEntry(i, 0, 0))
		}
	}
	for i := s.next(); i >= 0; i = s.next() {
		f.costs[i], f.ways[i] = s.nodes[i].cost, s.nodes[i].arrival.turn(4)
		p := g.point(i)
		for d := range (g.exits[i] & g.allowed).all() {
			j, _ := g.find(p.Add(d.step()))
			if cost := f.costs[i] + g.stepCost(i, j, d); s.improve(j, i, d, cost) {
				s.queue.push(newEntry(j, cost, 0))
			}
		}
	}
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
