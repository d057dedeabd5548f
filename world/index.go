package world

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// An index files bodies in square buckets, sized to hold a few each. It is only a cache:
// it is built at the first query, and no answer depends on how it stands.
//
// A walker is filed where it was at some moment, and filed again, by the next query, once
// it may have strayed a set distance from there. So it costs nothing while nobody asks.
type index struct {
	built         bool
	shift         int // a bucket is 1<<shift tiles wide
	columns, rows int
	sizedFor      int
	buckets       [][]card
	overdue       []reminder // a heap
}

type card struct {
	at      terrain.Vec
	agent   sim.Agent
	kind    int32
	walking bool
}

// filing is where a body's card is.
type filing struct {
	filed         bool
	bucket, place int32
	due           sim.Time // of its reminder
}

type reminder struct {
	due   sim.Time
	agent sim.Agent
}

// stray is how far a walker may be from its card.
func (x *index) stray() float64 { return float64(int(1)<<x.shift) / 2 }

func (l *Land) unfile(b *body) {
	if b.filed {
		cards := &l.index.buckets[b.bucket]
		last := (*cards)[len(*cards)-1]
		(*cards)[b.place], l.bodies[last.agent.Slot()].place = last, b.place
		*cards, b.filed = (*cards)[:len(*cards)-1], false
	}
}

// file brings a body's card up to date.
func (l *Land) file(a sim.Agent, b *body) {
	x := &l.index
	if !x.built {
		return
	} else if b.carried() {
		l.unfile(b)
		return
	}
	c := card{b.at, a, int32(a.Kind().Index()), b.walking}
	if b.due = sim.Forever; b.walking {
		c.at = l.Position(a)
		if now := l.world.Now(); now < b.route.ends {
			b.due = now + min(sim.Seconds(x.stray()/(b.route.topSpeed(b.at)+1e-9))-1, sim.Forever-now)
			x.remind(reminder{b.due, a})
		}
	}
	bucket := int32(int(c.at.Y)>>x.shift*x.columns + int(c.at.X)>>x.shift)
	if b.filed && b.bucket == bucket {
		x.buckets[bucket][b.place] = c
		return
	}
	l.unfile(b)
	b.filed, b.bucket, b.place = true, bucket, int32(len(x.buckets[bucket]))
	x.buckets[bucket] = append(x.buckets[bucket], c)
}

// refresh makes the index right for the present moment.
func (l *Land) refresh() {
	x := &l.index
	if !x.built || l.placed > 2*x.sizedFor || 4*l.placed+16 < x.sizedFor || len(x.overdue) > 4*l.placed+64 {
		l.rebuild()
	}
	for len(x.overdue) > 0 && x.overdue[0].due < l.world.Now() {
		if r := x.next(); l.Placed(r.agent) && l.bodyOf(r.agent).due == r.due {
			l.file(r.agent, l.bodyOf(r.agent))
		}
	}
}

func (l *Land) rebuild() {
	x, width, height := &l.index, l.tiles.Width(), l.tiles.Height()
	x.built, x.sizedFor, x.shift, x.overdue = true, l.placed+8, 0, x.overdue[:0]
	for (width*height)>>(2*x.shift) > x.sizedFor {
		x.shift++
	}
	x.columns, x.rows = (width-1)>>x.shift+1, (height-1)>>x.shift+1
	x.buckets = slices.Grow(x.buckets[:0], x.columns*x.rows)[:x.columns*x.rows]
	for i := range x.buckets {
		x.buckets[i] = x.buckets[i][:0]
	}
	for i := range l.bodies {
		l.bodies[i].filed = false
	}
	for a := range l.world.Agents(nil) {
		if l.Placed(a) {
			l.file(a, l.bodyOf(a))
		}
	}
}

func (x *index) remind(r reminder) {
	if len(x.overdue) > 8*x.sizedFor+64 { // nobody has asked for a long time
		x.built = false
		return
	}
	x.overdue = append(x.overdue, r)
	for i := len(x.overdue) - 1; i > 0 && r.due < x.overdue[(i-1)/2].due; i = (i - 1) / 2 {
		x.overdue[i], x.overdue[(i-1)/2] = x.overdue[(i-1)/2], r
	}
}

func (x *index) next() reminder {
	heap := x.overdue
	first, last := heap[0], heap[len(heap)-1]
	heap[0], x.overdue = last, heap[:len(heap)-1]
	for i, child := 0, 1; child < len(x.overdue); i, child = child, 2*child+1 {
		if child+1 < len(x.overdue) && heap[child+1].due < heap[child].due {
			child++
		}
		if heap[child].due >= last.due {
			break
		}
		heap[i], heap[child] = heap[child], last
	}
	return first
}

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
	// Kind, Except and Where narrow it, unless they are zero. Where must change nothing.
	Kind   *sim.Kind
	Except sim.Agent
	Where  func(sim.Agent) bool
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
	if len(l.walkers) > 0 {
		reach += x.stray() + 0.02
	}
	if q.Radius < 0 {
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
				if offset, in := l.within(&q, at, reach, c); in && (q.Where == nil || q.Where(c.agent)) {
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

func (l *Land) within(q *Query, at terrain.Vec, reach float64, c *card) (offset terrain.Vec, in bool) {
	there := c.at
	if c.walking {
		if offset = l.Offset(at, there); max(math.Abs(offset.X), math.Abs(offset.Y)) > reach+0.02 {
			return offset, false
		}
		there = l.Position(c.agent)
	}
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
