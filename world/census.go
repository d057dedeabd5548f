package world

import (
	"math/bits"

	"github.com/folkwork/folkwork/sim"
)

// A census has the count on each tile of the bodies that a kind and a field pick out, so
// that counting neighbours is a short sum. It follows them as they come, move and go, but
// a write to the field spoils it. So it is taken only once counting without it has cost,
// since the last such write, as much as taking it will.
type census struct {
	kind   *sim.Kind
	field  *sim.Field
	equals sim.Value

	bit    uint8   // in a tenant's counted
	writes uint64  // the world's count for the field, when it was last asked
	wasted int     // tiles searched without it, since then
	taken  bool    // since then
	counts []int32 // by tile
}

const maxCensuses = 8

// consider marks whether a tenant belongs in the census.
func (c *census) consider(a sim.Agent, t *tenant) {
	if t.counted &^= c.bit; c.taken && (c.kind == nil || a.Is(c.kind)) && holds(a, c.field, c.equals) {
		t.counted |= c.bit
	}
}

// tally adds a tenant to the counts on its tile, or takes it off.
func (o *occupancy) tally(t *tenant, change int32) {
	for rest := t.counted; rest != 0; rest &= rest - 1 {
		o.censuses[bits.TrailingZeros8(rest)].counts[t.tile] += change
	}
}

// censusFor returns a census that can answer a query about a block, or nil.
func (l *Land) censusFor(q *Query, b block) *census {
	c := l.occupancy.census(q)
	if c == nil {
		return nil
	} else if c.field != nil && c.writes != l.world.Writes(c.field) {
		c.writes, c.wasted, c.taken = l.world.Writes(c.field), 0, false
	}
	if !c.taken {
		if c.wasted += (b.right - b.left + 1) * (b.bottom - b.top + 1); c.wasted < len(l.occupancy.first)/8+len(l.bodies) {
			return nil
		}
		l.take(c)
	}
	return c
}

func (o *occupancy) census(q *Query) *census {
	for i := range o.censuses {
		if c := &o.censuses[i]; c.equals.Equal(q.Equals) && c.field == q.Field && c.kind == q.Kind {
			return c
		}
	}
	if n := len(o.censuses); n < maxCensuses {
		o.censuses = append(o.censuses, census{kind: q.Kind, field: q.Field, equals: q.Equals, bit: 1 << n})
	}
	return nil
}

func (l *Land) take(c *census) {
	o := &l.occupancy
	c.taken, c.counts = true, zeroed(c.counts, len(o.first))
	for i := range o.entries {
		if t := &o.entries[i]; t.handle != 0 {
			if c.consider(l.world.Agent(t.handle), t); t.counted&c.bit != 0 {
				c.counts[t.tile]++
			}
		}
	}
}

// sum counts the bodies on a block, leaving one out.
func (l *Land) sum(c *census, b block, except sim.Agent) int {
	width, height := l.tiles.Width(), l.tiles.Height()
	var n int32
	for y := b.top; y <= b.bottom; y++ {
		row := c.counts[wrapOnce(y, height)*width:][:width]
		if b.left < 0 || b.right >= width {
			n += total(row[wrapOnce(b.left, width):]) + total(row[:wrapOnce(b.right, width)+1])
		} else {
			n += total(row[b.left : b.right+1])
		}
	}
	if l.Placed(except) && l.occupancy.entries[except.Slot()].counted&c.bit != 0 {
		at := l.bodies[except.Slot()].at
		if wrapOnce(int(at.X)-b.left, width) <= b.right-b.left && wrapOnce(int(at.Y)-b.top, height) <= b.bottom-b.top {
			n--
		}
	}
	return int(n)
}

func total(counts []int32) (n int32) {
	for _, count := range counts {
		n += count
	}
	return n
}
