package world

import (
	"image"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// An occupancy lists the bodies on each tile, for the small square queries of models in
// which nobody walks. Like the index it is a cache, built when first asked.
type occupancy struct {
	built    bool
	first    []int32  // by tile: the slot of an occupant. The world has slot 0, and no body.
	entries  []tenant // by slot
	censuses []census
}

// A tenant is a body in its tile's list.
type tenant struct {
	handle     uint64 // 0 if it is in no list
	tile       int32
	prev, next int32
	kind       uint16
	counted    uint8 // a bit for each census that it is in
}

// maxBlock is the widest radius that is quicker by tiles than by buckets.
const maxBlock = 8

// A block is a square of tiles, cut off by walls. It may run past a border that wraps.
type block struct{ left, top, right, bottom int }

// blockOf returns the tiles that a query covers, if the occupancy can answer it.
func (l *Land) blockOf(q *Query) (b block, ok bool) {
	if !q.Square || q.InSight || !(q.Radius >= 0 && q.Radius <= maxBlock) || !l.onMap(q.At) || !l.occupied() {
		return b, false
	}
	x, y, r, width, height := int(q.At.X), int(q.At.Y), int(q.Radius), l.tiles.Width(), l.tiles.Height()
	if b = (block{x - r, y - r, x + r, y + r}); !l.tiles.WrapX {
		b.left, b.right = max(b.left, 0), min(b.right, width-1)
	}
	if !l.tiles.WrapY {
		b.top, b.bottom = max(b.top, 0), min(b.bottom, height-1)
	}
	return b, b.right-b.left < width && b.bottom-b.top < height
}

// occupied readies the occupancy, unless somebody is walking or the map is too empty to
// be worth a list for each tile.
func (l *Land) occupied() bool {
	return len(l.walkers) == 0 && (l.occupancy.built || l.occupy())
}

func (l *Land) occupy() bool {
	o, tiles := &l.occupancy, l.tiles.Width()*l.tiles.Height()
	if tiles > 64*(l.placed+1024) {
		return false
	}
	o.built, o.first, o.entries, o.censuses = true, zeroed(o.first, tiles), zeroed(o.entries, len(l.bodies)), o.censuses[:0]
	for a := range l.world.Agents(nil) {
		if l.Placed(a) {
			l.lodge(a, l.bodyOf(a))
		}
	}
	return true
}

// zeroed returns n zeros, in the memory of old if it has room.
func zeroed[T any](old []T, n int) []T { return append(old[:0], make([]T, n)...) }

// lodge brings a body's place in the lists up to date.
func (l *Land) lodge(a sim.Agent, b *body) {
	o, slot := &l.occupancy, a.Slot()
	for slot >= len(o.entries) {
		o.entries = append(o.entries, tenant{})
	}
	t := &o.entries[slot]
	if b.walking || b.carried {
		o.evict(slot)
		return
	} else if t.handle != 0 {
		o.unlink(t)
	} else {
		*t = tenant{handle: a.Handle(), kind: uint16(a.Kind().Index())}
		for i := range o.censuses {
			o.censuses[i].consider(a, t)
		}
	}
	t.tile = l.tileIndex(b.at)
	t.prev, t.next = 0, o.first[t.tile]
	o.first[t.tile], o.entries[t.next].prev = int32(slot), int32(slot)
	o.tally(t, 1)
}

func (o *occupancy) evict(slot int) {
	if slot < len(o.entries) && o.entries[slot].handle != 0 {
		o.unlink(&o.entries[slot])
		o.entries[slot] = tenant{}
	}
}

func (o *occupancy) unlink(t *tenant) {
	if o.entries[t.next].prev = t.prev; t.prev == 0 {
		o.first[t.tile] = t.next
	} else {
		o.entries[t.prev].next = t.next
	}
	o.tally(t, -1)
}

// tileIndex numbers the tile of a point that is on the map.
func (l *Land) tileIndex(at terrain.Vec) int32 {
	return int32(l.indexOf(image.Pt(int(at.X), int(at.Y))))
}

// tenants appends to dst those on a block whom a query picks, in no set order.
func (l *Land) tenants(dst []sim.Agent, q *Query, b block) []sim.Agent {
	o, width, wanted := &l.occupancy, l.tiles.Width(), l.kindsIn(q.Kind)
	for y := b.top; y <= b.bottom; y++ {
		row := o.first[wrapOnce(y, l.tiles.Height())*width:]
		for x := b.left; x <= b.right; x++ {
			for slot := row[wrapOnce(x, width)]; slot != 0; slot = o.entries[slot].next {
				if t := &o.entries[slot]; wanted[t.kind] && t.handle != q.Except.Handle() {
					if a := l.world.Agent(t.handle); !q.choosy() || q.accepts(a) {
						dst = append(dst, a)
					}
				}
			}
		}
	}
	return dst
}

// vacant reports whether a tile of the map has no body on it, objects aside.
func (l *Land) vacant(tile image.Point) bool {
	if !l.occupied() {
		notObject := func(a sim.Agent) bool { return !l.mover(a.Kind()).Object }
		return l.Count(Query{At: terrain.Centre(tile), Square: true, Where: notObject}) == 0
	}
	o := &l.occupancy
	slot := o.first[l.indexOf(tile)]
	for slot != 0 && l.place.bodies[o.entries[slot].kind].Object {
		slot = o.entries[slot].next
	}
	return slot == 0
}
