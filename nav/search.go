package nav

import (
	"image"
	"math"
	"slices"
)

// root2 is √2 to 28 binary places. Sums of it are exact, so paths of equal
// length tie exactly in whatever order their steps come.
const root2 = 379625062.0 / (1 << 28)

// A Searcher holds the working memory of searches: 16 bytes a tile of the
// largest grid it has met, for each of the two kinds of search. The zero value is
// ready, and serves any grids, but only one goroutine at a time.
type Searcher struct {
	nodes []node
	epoch uint16
	queue queue

	grid  *Grid
	goal  image.Point
	steps stepSearch
	mesh  meshSearch
}

// A node is what a search knows about a jump point, or a corner of a mesh.
type node struct {
	cost    float64
	parent  int32
	epoch   uint16 // the rest is stale unless this is the searcher's
	arrival direction
	closed  bool
}

// Path finds a cheapest path, and appends to dst the tiles at which it turns
// and then the goal, but not the start. Each lies along a row, column or
// diagonal from the one before. If there is no path, ok is false and dst comes
// back as it was.
//
// A path that crosses a wrapping border carries on past it, to x = -1 for
// instance, so that its legs stay straight.
//
// Uniform ground with plain borders and no slope limit is searched by jump
// points, and other ground by A*. Once A* has done enough work on a grid, one
// query sets up landmarks there, which speed later ones and change no answer.
// Otherwise nothing is allocated once the searcher is warm.
func (s *Searcher) Path(dst []image.Point, g *Grid, from, to image.Point) (path []image.Point, cost float64, ok bool) {
	if !g.Connected(from, to) {
		return dst, 0, false
	}
	if g.jumpable() {
		path = s.jumpPath(dst, g, from, to)
	} else {
		path = s.steps.path(dst, g, from, to)
	}
	return path, g.measure(from, path[len(dst):]), true
}

// reset forgets the last search and makes room for n nodes.
func (s *Searcher) reset(n int) {
	if len(s.nodes) < n {
		s.nodes = make([]node, n)
	}
	if s.epoch++; s.epoch == 0 {
		clear(s.nodes)
		s.epoch = 1
	}
	s.queue = s.queue[:0]
}

// next closes and returns the most promising open node, or -1.
func (s *Searcher) next() int {
	for len(s.queue) > 0 {
		if i := s.queue.pop(); !s.nodes[i].closed {
			s.nodes[i].closed = true
			return int(i)
		}
	}
	return -1
}

// improve records a way to node i, if it is the cheapest yet.
func (s *Searcher) improve(i, parent int, arrival direction, cost float64) bool {
	n := &s.nodes[i]
	if n.epoch == s.epoch && (n.cost <= cost || n.closed) {
		return false
	}
	*n = node{cost: cost, parent: int32(parent), epoch: s.epoch, arrival: arrival}
	return true
}

// A trail gathers the legs of a path, from the goal backwards.
type trail struct {
	points []image.Point
	first  int // the points before this one are the caller's
}

func (t *trail) prepend(leg image.Point) {
	if last := len(t.points) - 1; last >= t.first && heading(t.points[last]) == heading(leg) {
		t.points[last] = t.points[last].Add(leg)
	} else if leg != (image.Point{}) {
		t.points = append(t.points, leg)
	}
}

// from lays the legs end to end, starting at p.
func (t *trail) from(p image.Point) []image.Point {
	legs := t.points[t.first:]
	slices.Reverse(legs)
	for i, leg := range legs {
		p = p.Add(leg)
		legs[i] = p
	}
	return t.points
}

// measure returns the cost of a path, with √2 at its full precision.
func (g *Grid) measure(from image.Point, path []image.Point) float64 {
	var straight, diagonal float64
	for _, to := range path {
		leg := to.Sub(from)
		step, sum := heading(leg), &straight
		if step.X != 0 && step.Y != 0 {
			sum = &diagonal
		}
		if g.census.uniform() {
			*sum += float64(g.census.cheapest * float64(max(abs(leg.X), abs(leg.Y))))
		} else {
			for p := from; p != to; p = p.Add(step) {
				*sum += float64((g.Cost(p) + g.Cost(p.Add(step))) / 2)
			}
		}
		from = to
	}
	return straight + float64(diagonal*math.Sqrt2)
}
