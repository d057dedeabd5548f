package nav

import (
	"image"
	"math"
	"math/bits"

	"github.com/folkwork/folkwork/terrain"
)

// Ground that jump points cannot serve is searched step by step, by A*. Costs
// are whole numbers here, so that equal paths tie exactly. The search settles
// every tile of every cheapest path, and only then chooses among them. Which one
// it chooses therefore owes nothing to the order of the search, and that leaves
// the queue free to be rough and the landmarks free to come and go.

// A tariff turns a grid's costs into whole numbers, as finely as it can without
// letting any path overflow.
type tariff struct {
	unit  float64    // what a cost of 1 becomes
	halve [2]float64 // half of that times the length of a straight and a diagonal step
}

func (c *census) tariff() tariff {
	unit := float64(int64(1) << (60 - bits.Len64(c.total|terrain.MaxCost)))
	return tariff{unit, [2]float64{unit / 2, unit / math.Sqrt2}}
}

// step returns the price of a step between tiles of two costs, which is never 0.
func (t *tariff) step(a, b float64, d direction) int64 { return int64((a+b)*t.halve[d&1]) + 1 }

// A visit is what a search by steps knows about a tile.
type visit struct {
	price   int64
	epoch   uint32 // the rest is stale unless this is the search's
	arrival direction
	onward  exits // the steps that are yet to be tried
}

// A stepSearch is the state of a search by steps.
type stepSearch struct {
	grid    *Grid
	patches []patch
	tariff
	visits []visit
	epoch  uint32
	open   buckets

	goal               image.Point
	straight, diagonal int64 // the cheapest steps, or 0 if there is no goal to head for
	landmarks          *landmarks
	goalBearings       bearings
}

// reset forgets the last search, and starts one with no goal.
func (s *stepSearch) reset(g *Grid) {
	if len(s.visits) < len(g.exits) {
		s.visits = make([]visit, len(g.exits))
	}
	if s.epoch++; s.epoch == 0 {
		clear(s.visits)
		s.epoch = 1
	}
	s.grid, s.patches, s.tariff = g, g.knownPatches(), g.census.tariff()
	s.straight, s.diagonal, s.landmarks = 0, 0, nil
	s.open.reset(s.cheapest(east) / 4)
}

// release lets go of the grid.
func (s *stepSearch) release() { s.grid, s.patches, s.landmarks = nil, nil, nil }

func (s *stepSearch) cheapest(d direction) int64 {
	cost := min(s.grid.census.cheapest, terrain.MaxCost) // finite, even if no tile is open
	return s.step(cost, cost, d)
}

// start makes tile i one that the search sets out from.
func (s *stepSearch) start(i int) {
	s.visits[i] = visit{epoch: s.epoch, onward: s.grid.exits[i] & s.grid.allowed}
	s.open.push(i, 0)
}

// price returns that of the best way found to tile i.
func (s *stepSearch) price(i int) (price int64, found bool) {
	if v := &s.visits[i]; v.epoch == s.epoch {
		return v.price, true
	}
	return math.MaxInt64, false
}

// flood finds the best way to every tile that can be reached.
func (s *stepSearch) flood() {
	for tiles := s.open.take(math.MaxInt64); tiles != nil; tiles = s.open.take(math.MaxInt64) {
		for _, i := range tiles {
			s.expand(int(i))
		}
	}
}

// path appends a cheapest path between two connected tiles.
func (s *stepSearch) path(dst []image.Point, g *Grid, from, to image.Point) []image.Point {
	s.reset(g)
	s.goal, s.straight, s.diagonal = g.wrap(to), s.cheapest(east), s.cheapest(southEast)
	if g.spec.FourWay {
		s.diagonal = 2 * s.straight
	}
	goal := g.index(s.goal)
	if s.landmarks = g.landmarks.Load(); s.landmarks != nil {
		s.goalBearings = s.landmarks.bearings[goal]
	}
	s.start(g.index(g.wrap(from)))
	effort := 0
	for best := int64(math.MaxInt64); ; best, _ = s.price(goal) {
		tiles := s.open.take(best)
		if tiles == nil {
			break
		}
		for _, i := range tiles {
			s.expand(int(i))
		}
		effort += len(tiles)
	}
	path := s.trace(dst, from)
	if s.landmarks == nil && g.earnsLandmarks(effort) {
		g.landmarks.Store(s.survey(g))
	}
	s.release()
	return path
}

// expand tries the steps onward from tile i.
func (s *stepSearch) expand(i int) {
	here := &s.visits[i]
	ways, sofar, cost := here.onward, here.price, s.patches[i].cost
	here.onward = 0
	for d := range ways.all() {
		j := s.grid.beside(i, d)
		there, next := &s.patches[j], &s.visits[j]
		if price := sofar + s.step(cost, there.cost, d); next.epoch != s.epoch || price < next.price {
			*next = visit{price, s.epoch, d, there.turns[d&7]}
			s.open.push(j, price+s.leastLeft(j))
		}
	}
}

// leastLeft returns a price that no way from tile i, at p, to the goal can beat.
func (s *stepSearch) leastLeft(i int) int64 {
	long, short := s.grid.span(s.grid.point(i), s.goal)
	least := s.straight*int64(long-short) + s.diagonal*int64(short)
	if l := s.landmarks; l != nil {
		least = max(least, l.apart(&l.bearings[i], &s.goalBearings))
	}
	return least
}

// trace appends a cheapest path. It goes back from the goal, and turns only
// where it must.
func (s *stepSearch) trace(dst []image.Point, from image.Point) []image.Point {
	g, way := s.grid, trail{dst, len(dst)}
	back := east
	for i := g.index(s.goal); s.visits[i].price > 0; {
		if (g.exits[i] & g.allowed).has(back) && s.leadsTo(g.beside(i, back), i, back) {
			way.prepend(back.turn(4).step())
			i = g.beside(i, back)
		} else {
			back = back.turn(1)
		}
	}
	return way.from(from)
}

// leadsTo reports whether a cheapest way to tile j comes from its neighbour i.
func (s *stepSearch) leadsTo(i, j int, d direction) bool {
	price, found := s.price(i)
	return found && price+s.step(s.patches[i].cost, s.patches[j].cost, d) == s.visits[j].price
}
