package nav

import (
	"image"
	"slices"
)

// Jump point search (Harabor and Grastien) rests on one fact: on uniform ground
// some shortest path turns only at the corners of obstacles, and between two
// such turns goes diagonally first and then straight. With four directions it
// goes vertically first and then horizontally. Here the first part is called a
// sweep and the second a scan. Only the tiles where scans stop become nodes.

// A lane lays the tiles out in the order that scans in one direction meet them,
// with a bit set where a scan must stop. A scan thus reads 64 tiles at a time.
type lane struct {
	stops          bitset
	corners        bitset // the stops that are past a corner, and not merely at a wall
	origin, dx, dy int    // tile (x, y) is at origin + x*dx + y*dy
}

func (l *lane) place(p image.Point) int { return l.origin + l.stride(p) }

func (l *lane) stride(step image.Point) int { return step.X*l.dx + step.Y*l.dy }

// lanes is indexed by half the direction.
type lanes [4]lane

func newLanes(w, h int) lanes {
	of := func(origin, dx, dy int) lane { return lane{newBitset(w * h), newBitset(w * h), origin, dx, dy} }
	return lanes{east / 2: of(0, 1, w), south / 2: of(0, h, 1), west / 2: of(w-1, -1, w), north / 2: of(h-1, h, -1)}
}

func (ls lanes) clone() lanes {
	for i := range ls {
		ls[i].stops, ls[i].corners = slices.Clone(ls[i].stops), slices.Clone(ls[i].corners)
	}
	return ls
}

func (ls *lanes) put(p image.Point, e exits) {
	for d := east; d < 8; d += 2 {
		l := &ls[d/2]
		l.stops.put(l.place(p), e.has(d.turn(4)) && (!e.has(d) || e.openings(d) != 0))
		l.corners.put(l.place(p), e.openings(d) != 0)
	}
}

// openings returns the sides that open up, just past a corner, for one who
// arrives in the straight direction d.
func (e exits) openings(d direction) exits {
	right, left := d.turn(2), d.turn(-2)
	return e&^e.turn(-1)&(1<<right) | e&^e.turn(1)&(1<<left)
}

// jumpable reports whether jump points serve the grid.
func (g *Grid) jumpable() bool {
	return g.census.uniform() && g.spec.Elevation == nil && !g.wrapX && !g.wrapY
}

// jumpPath appends a shortest path between two connected tiles.
func (s *Searcher) jumpPath(dst []image.Point, g *Grid, from, to image.Point) []image.Point {
	if path, ok := g.direct(dst, from, to); ok {
		return path
	}
	s.reset(len(g.exits))
	s.grid, s.goal = g, to
	start, goal := g.index(from), g.index(to)
	s.nodes[start] = node{parent: -1, epoch: s.epoch}
	for i := start; i != goal; i = s.next() {
		s.expandJumps(i)
	}
	s.grid = nil
	way := trail{dst, len(dst)}
	for i := goal; i != start; i = int(s.nodes[i].parent) {
		move := g.point(i).Sub(g.point(int(s.nodes[i].parent)))
		sweep := g.sweepOf(move)
		way.prepend(move.Sub(sweep))
		way.prepend(sweep)
	}
	return way.from(from)
}

// expandJumps opens the jump points that can follow tile i.
func (s *Searcher) expandJumps(i int) {
	g, n := s.grid, &s.nodes[i]
	ways := allExits
	if n.parent >= 0 {
		sides := g.exits[i].openings(n.arrival)
		ahead := exits(1) << n.arrival
		ways = ahead | sides | (sides.turn(1)|sides.turn(-1))&(ahead.turn(1)|ahead.turn(-1))
	}
	p := g.point(i)
	for d := range (ways & g.exits[i] & g.allowed).all() {
		switch {
		case d.diagonal():
			s.sweep(i, p, d, root2, 1)
		case g.spec.FourWay && (d == north || d == south):
			s.sweep(i, p, d, 1, 2)
		default:
			if far := s.ray(p, d).scan(); far > 0 {
				s.open(p.Add(d.step().Mul(far)), i, d, n.cost+float64(far))
			}
		}
	}
}

// sweep goes from the parent, at p, in steps of the given length. After each it
// scans to both sides, so many eighths of a turn away.
func (s *Searcher) sweep(parent int, p image.Point, d direction, length float64, eighths int) {
	g, step := s.grid, d.step()
	toLeft, toRight := d.turn(-eighths), d.turn(eighths)
	left, right := s.ray(p, toLeft), s.ray(p, toRight)
	leftStride, rightStride := left.stride(step), right.stride(step)
	i, stride, goal, n := parent, g.index(step), g.index(s.goal), 0
	reach := func(d direction, far int) {
		cost := s.nodes[parent].cost + float64(float64(n)*length) + float64(far)
		s.open(p.Add(step.Mul(n)).Add(d.step().Mul(far)), parent, d, cost)
	}
	for e := g.exits[i]; e.has(d); {
		if i, n = i+stride, n+1; i == goal {
			reach(d, 0)
			return
		}
		e, left.here, right.here = g.exits[i], left.here+leftStride, right.here+rightStride
		if e.has(toLeft) {
			if far := left.scan(); far > 0 {
				reach(toLeft, far)
			}
		}
		if e.has(toRight) {
			if far := right.scan(); far > 0 {
				reach(toRight, far)
			}
		}
	}
}

// A ray is where scans in one direction start from, as a place in their lane.
type ray struct {
	*lane
	here, goal int
}

func (s *Searcher) ray(p image.Point, d direction) ray {
	l := &s.grid.lanes[d/2&3]
	return ray{l, l.place(p), l.place(s.goal)}
}

// scan goes straight from a tile that has that exit. It returns how far it is to
// the goal or the first tile past a corner, or 0 if a wall comes first.
func (r ray) scan() int {
	stop := r.stops.next(r.here + 1)
	if uint(r.goal-r.here) <= uint(stop-r.here) {
		return r.goal - r.here
	} else if r.corners.has(stop) {
		return stop - r.here
	}
	return 0
}

func (s *Searcher) open(p image.Point, parent int, arrival direction, cost float64) {
	if i := s.grid.index(p); s.improve(i, parent, arrival, cost) {
		left := s.grid.distance(p, s.goal)
		s.queue.push(newEntry(i, cost, left))
	}
}

// distance is the length of the shortest path from a to b, were nothing in the way.
func (g *Grid) distance(a, b image.Point) float64 {
	long, short := g.span(a, b)
	if g.spec.FourWay {
		return float64(long + short)
	}
	return float64(long) + float64((root2-1)*float64(short))
}

// sweepOf returns the part of a move between jump points that was a sweep.
func (g *Grid) sweepOf(move image.Point) image.Point {
	if g.spec.FourWay {
		return image.Pt(0, move.Y)
	}
	return heading(move).Mul(min(abs(move.X), abs(move.Y)))
}

// direct appends the path of one sweep and one scan, if nothing is in its way. In the
// open a search would sweep to the borders, however near the goal.
func (g *Grid) direct(dst []image.Point, from, to image.Point) ([]image.Point, bool) {
	path := dst
	if turn := from.Add(g.sweepOf(to.Sub(from))); turn != from && turn != to {
		path = append(path, turn)
	}
	if to != from {
		path = append(path, to)
	}
	return path, g.Walkable(from, path[len(dst):])
}
