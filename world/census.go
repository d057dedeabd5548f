package world

import (
	"math"
	"math/bits"

	"github.com/folkwork/folkwork/sim"
)

// A census counts the bodies that a kind and a field pick out. Each tile has the count for
// its row within a radius, so that counting neighbours is a sum down one column.
//
// It follows them as they come, move and go, but a write to the field spoils it. So it is
// taken only once counting without it has cost, since the last such write, as much as
// taking it will.
type census struct {
	kind   *sim.Kind
	field  *sim.Field
	equals sim.Value
	radius int
	wraps  bool // along a row

	bit    uint8   // in a tenant's counted
	writes uint64  // the world's count for the field, when it was last asked
	wasted int     // tiles searched without it, since then
	taken  bool    // since then
	counts []int32 // by tile, in column order
}

const maxCensuses = 8

// consider marks whether a tenant belongs in the census.
func (c *census) consider(a sim.Agent, t *tenant) {
	if t.counted &^= c.bit; c.taken && (c.kind == nil || a.Is(c.kind)) && holds(a, c.field, c.equals) {
		t.counted |= c.bit
	}
}

// tally adds a tenant to the censuses that it is in, or takes it off.
func (o *occupancy) tally(t *tenant, change int32) {
	for rest := t.counted; rest != 0; rest &= rest - 1 {
		o.censuses[bits.TrailingZeros8(rest)].add(o, t.tile, change)
	}
}

// recount moves a tenant between two tiles, in the censuses that it is in.
func (o *occupancy) recount(counted uint8, from, to int32) {
	for ; counted != 0; counted &= counted - 1 {
		c := &o.censuses[bits.TrailingZeros8(counted)]
		c.add(o, from, -1)
		c.add(o, to, 1)
	}
}

func (c *census) add(o *occupancy, tile, change int32) {
	column, row := int(uint32(tile)%uint32(o.width)), int(uint32(tile)/uint32(o.width))
	for x, last := reachOf(column, c.radius, o.width, c.wraps); x <= last; x++ {
		c.counts[wrapOnce(x, o.width)*o.height+row] += change
	}
}

// censusFor returns a census that can answer a tiled query, or nil.
func (l *Land) censusFor(radius int, k *sim.Kind, f *sim.Field, equals sim.Value) *census {
	o := &l.occupancy
	for i := range o.censuses {
		c := &o.censuses[i]
		if c.field != f || c.kind != k || c.radius != radius || !c.equals.Equal(equals) {
			continue
		} else if c.taken && (f == nil || c.writes == l.world.Writes(f)) || l.take(c) {
			return c
		}
		return nil
	}
	if n := len(o.censuses); n < maxCensuses {
		o.censuses = append(o.censuses, census{kind: k, field: f, equals: equals, radius: radius, wraps: l.tiles.WrapX, bit: 1 << n})
	}
	return nil
}

// take takes a census, and reports false if it is too soon for that.
func (l *Land) take(c *census) bool {
	o, side := &l.occupancy, 2*c.radius+1
	if c.field != nil && c.writes != l.world.Writes(c.field) {
		c.writes, c.wasted, c.taken = l.world.Writes(c.field), 0, false
	}
	if c.wasted += side * side; c.wasted < int(o.tiles)/8+len(l.bodies) {
		return false
	}
	c.taken, c.counts = true, zeroed(c.counts, int(o.tiles))
	for i := range o.entries {
		if t := &o.entries[i]; t.handle != 0 {
			if c.consider(l.world.Agent(t.handle), t); t.counted&c.bit != 0 {
				c.add(o, t.tile, 1)
			}
		}
	}
	return true
}

// around counts the bodies of a census that are within its radius of a tile.
func (l *Land) around(c *census, x, y int) int {
	height := l.occupancy.height
	column := c.counts[x*height:][:height]
	top, bottom := reachOf(y, c.radius, height, l.tiles.WrapY)
	if top >= 0 && bottom < height {
		return total(column[top : bottom+1])
	}
	return total(column[wrapOnce(top, height):]) + total(column[:wrapOnce(bottom, height)+1])
}

// CountAround is a quicker [Land.Count] of the others in a Square round an agent. The kind
// and the field may be nil.
func (l *Land) CountAround(a sim.Agent, tiles int, k *sim.Kind, f *sim.Field, equals sim.Value) int {
	if b := l.bodyOf(a); !b.carried && tiles >= 0 && float64(tiles) < l.blocks && l.occupied() {
		if c := l.censusFor(tiles, k, f, equals); c != nil {
			return l.around(c, int(b.at.X), int(b.at.Y)) - oneIf(l.occupancy.entries[a.Slot()].counted&c.bit != 0)
		}
	}
	return l.countOut(&Query{At: l.Position(a), Radius: float64(tiles), Square: true, Except: a, Kind: k, Field: f, Equals: equals})
}

// sum counts the bodies that a query picks, from its census.
func (l *Land) sum(c *census, q *Query) int {
	o, x, y := &l.occupancy, int(q.At.X), int(q.At.Y)
	n := l.around(c, x, y)
	if !q.Except.Alive() || q.Except.Slot() >= len(o.entries) {
		return n
	} else if t := &o.entries[q.Except.Slot()]; t.counted&c.bit == 0 {
		return n
	} else if int(t.tile) == y*o.width+x {
		return n - 1
	}
	offset := l.Offset(q.snap(q.At), q.snap(l.Position(q.Except)))
	return n - oneIf(max(math.Abs(offset.X), math.Abs(offset.Y)) <= q.Radius)
}

func total(counts []int32) (n int) {
	for _, count := range counts {
		n += int(count)
	}
	return n
}
