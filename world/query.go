package world

import (
	"math"
	"slices"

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
	return span{first, (last-first+buckets)%buckets + 1}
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
	// sensed is Where for tests that a card can answer, which spares a trip to the body.
	sensed func(c *card, there terrain.Vec) bool
}

// each visits the bodies that a query picks, in no set order.
func (l *Land) each(q Query, visit func(a sim.Agent, offset terrain.Vec)) {
	if math.IsNaN(q.Radius) || q.At.X-q.At.X != 0 || q.At.Y-q.At.Y != 0 {
		failf("cannot look %v tiles round %v, %v", q.Radius, q.At.X, q.At.Y)
	}
	l.refresh()
	x, at, reach := &l.index, l.Wrap(q.At), q.Radius
	if q.Square {
		at, q.Radius = terrain.Vec{X: math.Floor(at.X) + 0.5, Y: math.Floor(at.Y) + 0.5}, math.Floor(q.Radius)
		reach = q.Radius + 0.49
	}
	if len(l.walkers) > 0 && x.builtAt != l.world.Now() {
		reach += float64(x.stray()) + 0.02
	}
	if reach += 1e-9; q.Radius < 0 {
		return
	}
	var wanted []bool
	if q.Kind != nil {
		wanted = l.place.is[q.Kind.Index()]
	}
	rows, columns := x.cover(at.Y, reach, l.size.Y, l.tiles.WrapY, x.rows), x.cover(at.X, reach, l.size.X, l.tiles.WrapX, x.columns)
	for row := range rows.count {
		buckets := x.buckets[wrapOnce(rows.first+row, x.rows)*x.columns:]
		for column := range columns.count {
			cards := buckets[wrapOnce(columns.first+column, x.columns)]
			for i := range cards {
				c := &cards[i]
				if wanted != nil && !wanted[c.kind] || c.agent == q.Except {
					continue
				}
				there := c.from
				if c.ends != 0 {
					there = l.whereIs(c)
				}
				offset, in := l.within(&q, at, there)
				if in && (q.sensed == nil || q.sensed(c, there)) && (q.Where == nil || q.Where(c.agent)) && (!q.InSight || l.Clear(at, there)) {
					visit(c.agent, offset)
				}
			}
		}
	}
}

func wrapOnce(i, n int) int {
	if i >= n {
		return i - n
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

func (l *Land) within(q *Query, at, there terrain.Vec) (offset terrain.Vec, in bool) {
	if !q.Square {
		offset = l.Offset(at, there)
		return offset, squared(offset) <= q.Radius*q.Radius
	}
	offset = l.Offset(at, terrain.Vec{X: math.Floor(there.X) + 0.5, Y: math.Floor(there.Y) + 0.5})
	return offset, math.Abs(offset.X) <= q.Radius && math.Abs(offset.Y) <= q.Radius
}

// Near appends to dst the bodies that a query picks, in id order, each once.
func (l *Land) Near(dst []sim.Agent, q Query) []sim.Agent {
	before := len(dst)
	l.each(q, func(a sim.Agent, _ terrain.Vec) { dst = append(dst, a) })
	slices.SortFunc(dst[before:], byID)
	return dst
}

// Count returns how many bodies a query picks.
func (l *Land) Count(q Query) (n int) {
	l.each(q, func(sim.Agent, terrain.Vec) { n++ })
	return n
}

// Nearest returns the nearest of them, and of equals the oldest, or nobody.
func (l *Land) Nearest(q Query) (nearest sim.Agent) {
	best, limit := math.Inf(1), min(q.Radius, 2*(l.size.X+l.size.Y+math.Abs(q.At.X)+math.Abs(q.At.Y)))
	for q.Radius = min(limit, 2); ; q.Radius = min(limit, 2*q.Radius) {
		l.each(q, func(a sim.Agent, offset terrain.Vec) {
			if d := squared(offset); d < best || d == best && a.ID() < nearest.ID() {
				nearest, best = a, d
			}
		})
		if nearest.Alive() || q.Radius == limit {
			return nearest
		}
	}
}
