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
	origin, dx, dy int // tile (x, y) is at origin + x*dx + y*dy
}

func (l *lane) place(p image.Point) int { return l.origin + p.X*l.dx + p.Y*l.dy }

// lanes is indexed by half the direction.
type lanes [4]lane

func newLanes(w, h int) lanes {
	return lanes{
		east / 2:  {newBitset(w * h), 0, 1, w},
		south / 2: {newBitset(w * h), 0, h, 1},
		west / 2:  {newBitset(w * h), w - 1, -1, w},
		north / 2: {newBitset(w * h), h - 1, h, -1},
	}
}

func (ls lanes) clone() lanes {
	for i := range ls {
		ls[i].stops = slices.Clone(ls[i].stops)
	}
	return ls
}

func (ls *lanes) put(p image.Point, e exits) {
	for d := east; d < 8; d += 2 {
		l := &ls[d/2]
		l.stops.put(l.place(p), e.has(d.turn(4)) && (!e.has(d) || e.openings(d) != 0))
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
	g, n := s.grid, s.nodes[i]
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
			s.scan(i, p, d, n.cost)
		}
	}
}

// sweep goes from the parent, at p, in steps of the given length. After each it
// scans to both sides, so many eighths of a turn away.
func (s *Searcher) sweep(parent int, p image.Point, d direction, length float64, eighths int) {
	g, cost := s.grid, s.nodes[parent].cost
	step, left, right := d.step(), d.turn(-eighths), d.turn(eighths)
	for e := g.exits[parent]; e.has(d); {
		p, cost = p.Add(step), cost+length
		if p == s.goal {
			s.open(p, parent, d, cost)
			return
		}
		e = g.exits[g.index(p)]
		if e.has(left) {
			s.scan(parent, p, left, cost)
		}
		if e.has(right) {
			s.scan(parent, p, right, cost)
		}
	}
}

// scan goes straight from p, which has that exit, and opens the goal or the
// first tile past a corner if it meets either before a wall.
func (s *Searcher) scan(parent int, p image.Point, d direction, cost float64) {
	g := s.grid
	l := &g.lanes[d/2&3]
	here := l.place(p)
	far := l.stops.next(here+1) - here
	if toGoal := l.place(s.goal) - here; uint(toGoal) <= uint(far) {
		s.open(s.goal, parent, d, cost+float64(toGoal))
	} else if q := p.Add(d.step().Mul(far)); g.exits[g.index(q)].openings(d) != 0 {
		s.open(q, parent, d, cost+float64(far))
	}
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
