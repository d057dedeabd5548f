package world

import (
	"math"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A span is the rows or columns of buckets from first on, which may wrap round.
type span struct{ first, count int }

func (x *index) cover(centre, reach, size float64, wraps bool, buckets int) span {
	low, high := centre-reach, centre+reach
	switch {
	case !wraps || low >= 0 && high < size:
		low, high = min(max(low, 0), size-1), min(max(high, 0), size-1)
	case 2*reach+float64(int(1)<<x.shift) >= size:
		return span{0, buckets}
	default:
		low, high = around(low, size), around(high, size)
	}
	first, last := int(low)>>x.shift, int(high)>>x.shift
	return span{first, wrapOnce(last-first, buckets) + 1}
}

// A Query picks out the bodies round a point. Carried objects are never among them.
type Query struct {
	At     terrain.Vec
	Radius float64
	// Square counts whole tiles along each axis, so that a radius of 1 is a tile and the
	// eight round it, and 0 is the tile alone.
	Square bool
	// InSight leaves out those behind an opaque tile or a roadblock.
	InSight bool
	// Kind, Except and Where narrow it, unless they are zero. Where must change nothing.
	Kind   *sim.Kind
	Except sim.Agent
	Where  func(sim.Agent) bool
	// Field, unless nil, keeps those who have it with the value Equals. Counting by a
	// field that seldom changes is much quicker than by Where.
	Field  *sim.Field
	Equals sim.Value
	// sensed is Where for tests that a card can answer, which spares a trip to the body.
	// It does not go with Square.
	sensed func(c *card, there terrain.Vec) bool
}

func (q *Query) choosy() bool { return q.Field != nil || q.Where != nil }

func (q *Query) accepts(a sim.Agent) bool {
	return holds(a, q.Field, q.Equals) && (q.Where == nil || q.Where(a))
}

func holds(a sim.Agent, f *sim.Field, v sim.Value) bool {
	return f == nil || a.Has(f) && f.Get(a).Equal(v)
}

// kindsIn says of each kind whether it is k or extends it. Every kind is in nil.
func (l *Land) kindsIn(k *sim.Kind) []bool {
	if k == nil {
		return l.place.every
	}
	return l.place.is[k.Index()]
}

// A sighting is a body that a query has picked.
type sighting struct {
	*card
	there terrain.Vec
}

// eye returns where a query measures from.
func (l *Land) eye(q *Query) terrain.Vec {
	if math.IsNaN(q.Radius) || q.At.X-q.At.X != 0 || q.At.Y-q.At.Y != 0 {
		failf("cannot look %v tiles round %v, %v", q.Radius, q.At.X, q.At.Y)
	}
	return q.snap(l.Wrap(q.At))
}

// snap moves a point to the centre of its tile, for a query that counts whole tiles.
func (q *Query) snap(v terrain.Vec) terrain.Vec {
	if q.Square {
		return terrain.Vec{X: math.Floor(v.X) + 0.5, Y: math.Floor(v.Y) + 0.5}
	}
	return v
}

// search returns the bodies that a query picks, in no set order, until the next search.
func (l *Land) search(q *Query) []sighting {
	at := l.eye(q)
	if q.Radius < 0 {
		return nil
	}
	l.refresh()
	found := l.inRange(l.sightings[:0], q, at)
	if q.sensed != nil || q.choosy() || q.InSight {
		l.sightings = nil // in case Where makes a query of its own
		kept := found[:0]
		for _, s := range found {
			if (q.sensed == nil || q.sensed(s.card, s.there)) && q.accepts(s.agent) && (!q.InSight || l.Clear(at, s.there)) {
				kept = append(kept, s)
			}
		}
		found = kept
	}
	l.sightings = found
	return found
}

// inRange appends to found the bodies of a query's kind that are within its radius.
func (l *Land) inRange(found []sighting, q *Query, at terrain.Vec) []sighting {
	x, reach := &l.index, q.Radius
	if q.Square {
		reach = math.Floor(reach) + 0.49
	}
	if reach += 1e-9; len(l.walkers) > 0 && x.builtAt != l.world.Now() {
		reach += float64(x.stray()) + 0.02
	}
	rows, columns := x.cover(at.Y, reach, l.size.Y, l.tiles.WrapY, x.rows), x.cover(at.X, reach, l.size.X, l.tiles.WrapX, x.columns)
	wanted := l.kindsIn(q.Kind)
	for row := range rows.count {
		buckets := x.buckets[wrapOnce(rows.first+row, x.rows)*x.columns:]
		for column := range columns.count {
			cards := buckets[wrapOnce(columns.first+column, x.columns)]
			for i := range cards {
				if c := &cards[i]; wanted[c.kind] && c.agent.Handle() != q.Except.Handle() {
					found = append(found, sighting{c, c.from})
				}
			}
		}
	}
	if len(l.walkers) > 0 {
		for i, s := range found {
			found[i].there = l.whereIs(s.card)
		}
	}
	return l.within(found, q, at)
}

// within keeps the sightings that are within a query's radius. Which those are cannot be
// predicted, so it copies them all and counts only some.
func (l *Land) within(found []sighting, q *Query, at terrain.Vec) []sighting {
	n := 0
	if q.Square {
		for _, s := range found {
			offset := l.Offset(at, q.snap(s.there))
			if found[n] = s; max(math.Abs(offset.X), math.Abs(offset.Y)) <= q.Radius {
				n++
			}
		}
		return found[:n]
	}
	limit := q.Radius * q.Radius
	for _, s := range found {
		found[n] = s
		n += oneIf(squared(l.Offset(at, s.there)) <= limit)
	}
	return found[:n]
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// wrapOnce brings within 0 to n a number that is less than n outside.
func wrapOnce(i, n int) int {
	if i >= n {
		return i - n
	} else if i < 0 {
		return i + n
	}
	return i
}

// whereIs gives the very bits that Position would.
func (l *Land) whereIs(c *card) terrain.Vec {
	if at, current := c.position(l.world.Now()); current {
		return l.Wrap(at)
	}
	return l.Position(c.agent)
}

// pick appends to dst the agents that a query picks, and reports whether they are in id order.
func (l *Land) pick(dst []sim.Agent, q *Query) (picked []sim.Agent, ordered bool) {
	switch {
	case l.tiled(q):
		return l.tenants(dst, q), false
	case l.sieves(q):
		sifted := l.sifted[:0]
		l.sifted = nil // in case Where makes a query of its own
		l.sifted = l.sift(sifted, q)
		for i := range l.sifted {
			dst = append(dst, l.sifted[i].Agent)
		}
		return dst, true
	}
	for _, s := range l.search(q) {
		dst = append(dst, s.agent)
	}
	return dst, false
}

// Near appends to dst the bodies that a query picks, in id order, each once.
func (l *Land) Near(dst []sim.Agent, q Query) []sim.Agent {
	picked, ordered := l.pick(dst, &q)
	if !ordered && len(picked) > len(dst)+1 {
		l.putInOrder(picked[len(dst):])
	}
	return picked
}

// A Neighbour is a body that a query has picked, and the [Land.Offset] to it.
type Neighbour struct {
	sim.Agent
	Offset terrain.Vec
}

// Neighbours is Near for a caller that also wants to know where they are.
func (l *Land) Neighbours(dst []Neighbour, q Query) []Neighbour {
	if l.sieves(&q) {
		return l.sift(dst, &q)
	}
	l.picked = l.Near(l.borrowList(), q)
	at := l.Wrap(q.At)
	for _, a := range l.picked {
		dst = append(dst, Neighbour{a, l.Offset(at, l.Position(a))})
	}
	return dst
}

// borrowList takes away the land's spare list, in case Where makes a query of its own.
func (l *Land) borrowList() (list []sim.Agent) {
	list, l.picked = l.picked[:0], nil
	return list
}

// Count returns how many bodies a query picks.
func (l *Land) Count(q Query) int {
	if q.Where == nil && l.tiled(&q) {
		if c := l.censusFor(int(q.Radius), q.Kind, q.Field, q.Equals); c != nil {
			return l.sum(c, &q)
		}
	}
	return l.countOut(&q)
}

// countOut is Count with no census.
func (l *Land) countOut(q *Query) int {
	l.picked, _ = l.pick(l.borrowList(), q)
	return len(l.picked)
}

// Nearest returns the nearest of them, and of equals the oldest, or nobody.
func (l *Land) Nearest(q Query) (nearest sim.Agent) {
	best, limit := math.Inf(1), min(q.Radius, 2*(l.size.X+l.size.Y+math.Abs(q.At.X)+math.Abs(q.At.Y)))
	at := l.eye(&q)
	for q.Radius = min(limit, 2); ; q.Radius = min(limit, 2*q.Radius) {
		for _, s := range l.search(&q) {
			if d := squared(l.Offset(at, q.snap(s.there))); d < best || d == best && s.agent.ID() < nearest.ID() {
				nearest, best = s.agent, d
			}
		}
		if nearest.Alive() || q.Radius == limit {
			return nearest
		}
	}
}
