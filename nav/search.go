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
// largest grid it has met. The zero value is ready, and serves any grids, but
// only one goroutine at a time.
type Searcher struct {
	nodes []node
	epoch uint16
	queue queue

	grid *Grid
	goal image.Point
	mesh meshSearch
}

// A node is what a search knows about a tile.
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
// points, and other ground by A*. Neither allocates once the searcher is warm.
func (s *Searcher) Path(dst []image.Point, g *Grid, from, to image.Point) (path []image.Point, cost float64, ok bool) {
	if !g.Connected(from, to) {
		return dst, 0, false
	}
	jump := g.census.uniform() && g.spec.Elevation == nil && !g.wrapX && !g.wrapY
	if jump {
		if path, ok = g.direct(dst, from, to); ok {
			return path, g.measure(from, path[len(dst):]), true
		}
	}
	s.reset(len(g.exits))
	s.grid, s.goal = g, g.wrap(to)
	start := g.index(g.wrap(from))
	s.nodes[start] = node{parent: -1, epoch: s.epoch}
	s.queue.push(newEntry(start, 0, 0))

	for i, goal := s.next(), g.index(s.goal); i != goal; i = s.next() {
		if jump {
			s.expandJumps(i)
		} else {
			s.expandSteps(i)
		}
	}
	path = s.trace(dst, from, jump)
	s.grid = nil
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

// expandSteps is A*: it opens the neighbours of tile i.
func (s *Searcher) expandSteps(i int) {
	g := s.grid
	p, sofar := g.point(i), s.nodes[i].cost
	for d := range (g.exits[i] & g.allowed).all() {
		q := p.Add(d.step())
		if !g.contains(q) {
			q = g.wrap(q)
		}
		j := g.index(q)
		if cost := sofar + g.stepCost(i, j, d); s.improve(j, i, d, cost) {
			left := float64(g.census.cheapest * g.distance(q, s.goal))
			s.queue.push(newEntry(j, cost, left))
		}
	}
}

func (g *Grid) stepCost(i, j int, d direction) float64 {
	half := 0.5
	if d.diagonal() {
		half = root2 / 2
	}
	return float64((g.spec.Costs[i] + g.spec.Costs[j]) * half)
}

// distance is the length of the shortest path from a to b, were nothing in the way.
func (g *Grid) distance(a, b image.Point) float64 {
	dx, dy := abs(a.X-b.X), abs(a.Y-b.Y)
	if g.wrapX {
		dx = min(dx, g.width-dx)
	}
	if g.wrapY {
		dy = min(dy, g.height-dy)
	}
	if g.spec.FourWay {
		return float64(dx + dy)
	}
	return float64(max(dx, dy)) + float64((root2-1)*float64(min(dx, dy)))
}

// trace appends the path that the search has found. It gathers the legs from
// the goal backwards, and then lays them end to end from the start.
func (s *Searcher) trace(dst []image.Point, from image.Point, jump bool) []image.Point {
	g, base := s.grid, len(dst)
	add := func(leg image.Point) {
		if last := len(dst) - 1; last >= base && heading(dst[last]) == heading(leg) {
			dst[last] = dst[last].Add(leg)
		} else if leg != (image.Point{}) {
			dst = append(dst, leg)
		}
	}
	for i := g.index(s.goal); s.nodes[i].parent >= 0; i = int(s.nodes[i].parent) {
		if n := s.nodes[i]; jump {
			move := g.point(i).Sub(g.point(int(n.parent)))
			sweep := g.sweepOf(move)
			add(move.Sub(sweep))
			add(sweep)
		} else {
			add(n.arrival.step())
		}
	}
	path := dst[base:]
	slices.Reverse(path)
	for i, leg := range path {
		from = from.Add(leg)
		path[i] = from
	}
	return dst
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
