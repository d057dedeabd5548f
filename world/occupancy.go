package world

import (
	"image"

	"github.com/folkwork/folkwork/internal/grow"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// An occupancy lists the bodies on each tile, for the small square queries of models in
// which nobody walks. Like the index it is a cache, built when first asked.
type occupancy struct {
	built         bool
	width, height int
	// next has a link for each tile, and then one for each slot. A link is the slot of the next
	// occupant, or 0: that is the world's, which has no body.
	next     []int32
	tiles    int32
	entries  []tenant // by slot
	censuses []census
}

// A tenant is a body in its tile's list.
type tenant struct {
	handle  uint64 // 0 if it is in no list
	tile    int32
	link    int32 // the one that leads to it
	kind    uint16
	counted uint8 // a bit for each census that it is in
}

// maxBlock is the widest radius that is quicker by tiles than by buckets.
const maxBlock = 8

// tiled reports whether the occupancy can answer a query, and readies it.
func (l *Land) tiled(q *Query) bool {
	return q.Square && !q.InSight && q.Radius >= 0 && q.Radius < l.blocks && l.onMap(q.At) && l.occupied()
}

// blockLimit returns the radius from which a square is too wide, or would meet itself across
// a border.
func blockLimit(m *terrain.Map) float64 {
	limit := maxBlock + 1
	if m.WrapX {
		limit = min(limit, (m.Width()+1)/2)
	}
	if m.WrapY {
		limit = min(limit, (m.Height()+1)/2)
	}
	return float64(limit)
}

// reachOf returns the rows or columns within a radius of one. They are cut off by a wall,
// but may run past a border that wraps.
func reachOf(centre, radius, size int, wraps bool) (first, last int) {
	if wraps {
		return centre - radius, centre + radius
	}
	return max(centre-radius, 0), min(centre+radius, size-1)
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
	o.built, o.tiles, o.censuses = true, int32(tiles), o.censuses[:0]
	o.width, o.height = l.tiles.Width(), l.tiles.Height()
	o.next, o.entries = zeroed(o.next, tiles+len(l.bodies)), zeroed(o.entries, len(l.bodies))
	for a := range l.world.Agents(nil) {
		if l.Placed(a) {
			o.lodge(a, l.bodyOf(a))
		}
	}
	return true
}

// zeroed returns n zeros, in the memory of old if it has room.
func zeroed[T any](old []T, n int) []T { return append(old[:0], make([]T, n)...) }

// lodge brings a body's place in the lists up to date.
func (o *occupancy) lodge(a sim.Agent, b *body) {
	slot := int32(a.Slot())
	switch tile := o.tileOf(b.at); {
	case b.walking || b.carried:
		o.evict(slot)
	case int(slot) >= len(o.entries) || o.entries[slot].handle == 0:
		o.admit(a, tile)
	default:
		o.move(slot, tile)
	}
}

// move takes a tenant to another tile's list. It is unlink and link in one.
func (o *occupancy) move(slot, tile int32) {
	next, entries, own := o.next, o.entries, o.tiles+slot
	t, after, first := &entries[slot], &next[own], &next[tile]
	from := t.tile
	next[t.link], entries[*after].link = *after, t.link
	t.tile, t.link, entries[*first].link = tile, tile, own
	if *first, *after = slot, *first; t.counted != 0 {
		o.recount(t.counted, from, tile)
	}
}

func (o *occupancy) admit(a sim.Agent, tile int32) {
	slot := a.Slot()
	for slot >= len(o.entries) {
		o.entries, o.next = grow.Append(o.entries, tenant{}), grow.Append(o.next, 0)
	}
	t := &o.entries[slot]
	*t = tenant{handle: a.Handle(), kind: uint16(a.Kind().Index())}
	for i := range o.censuses {
		o.censuses[i].consider(a, t)
	}
	if o.link(int32(slot), tile); t.counted != 0 {
		o.tally(t, 1)
	}
}

func (o *occupancy) evict(slot int32) {
	if int(slot) < len(o.entries) && o.entries[slot].handle != 0 {
		t := &o.entries[slot]
		if o.unlink(slot); t.counted != 0 {
			o.tally(t, -1)
		}
		t.handle, t.counted = 0, 0
	}
}

func (o *occupancy) link(slot, tile int32) {
	next, entries, own := o.next, o.entries, o.tiles+slot
	second := next[tile]
	entries[slot].tile, entries[slot].link, entries[second].link = tile, tile, own
	next[tile], next[own] = slot, second
}

func (o *occupancy) unlink(slot int32) {
	link, after := o.entries[slot].link, o.next[o.tiles+slot]
	o.next[link], o.entries[after].link = after, link
}

// tileOf numbers the tile of a point that is on the map.
func (o *occupancy) tileOf(at terrain.Vec) int32 { return int32(int(at.Y)*o.width + int(at.X)) }

// tenants appends to dst those whom a tiled query picks, in no set order.
func (l *Land) tenants(dst []sim.Agent, q *Query) []sim.Agent {
	o, radius := &l.occupancy, int(q.Radius)
	if radius == 0 {
		return l.listed(dst, q, o.next[o.tileOf(q.At)])
	}
	top, bottom := reachOf(int(q.At.Y), radius, o.height, l.tiles.WrapY)
	left, right := reachOf(int(q.At.X), radius, o.width, l.tiles.WrapX)
	for y := top; y <= bottom; y++ {
		row := o.next[wrapOnce(y, o.height)*o.width:]
		for x := left; x <= right; x++ {
			if first := row[wrapOnce(x, o.width)]; first != 0 {
				dst = l.listed(dst, q, first)
			}
		}
	}
	return dst
}

// listed is tenants for one tile's list.
func (l *Land) listed(dst []sim.Agent, q *Query, first int32) []sim.Agent {
	o, wanted := &l.occupancy, l.kindsIn(q.Kind)
	for slot := first; slot != 0; slot = o.next[o.tiles+slot] {
		if t := &o.entries[slot]; wanted[t.kind] && t.handle != q.Except.Handle() {
			if a := l.world.Agent(t.handle); !q.choosy() || q.accepts(a) {
				dst = append(dst, a)
			}
		}
	}
	return dst
}

// OnTile appends to dst the bodies of a kind that are on a tile, in id order. A nil kind
// means all. It is a quicker [Land.Near] for a Square of no Radius.
func (l *Land) OnTile(dst []sim.Agent, tile image.Point, k *sim.Kind) []sim.Agent {
	o := &l.occupancy
	if !l.occupied() || uint(tile.X) >= uint(o.width) || uint(tile.Y) >= uint(o.height) {
		return l.Near(dst, Query{At: terrain.Centre(tile), Square: true, Kind: k})
	}
	before, wanted := len(dst), l.kindsIn(k)
	for slot := o.next[tile.Y*o.width+tile.X]; slot != 0; slot = o.next[o.tiles+slot] {
		if t := &o.entries[slot]; wanted[t.kind] {
			dst = append(dst, l.world.Agent(t.handle))
		}
	}
	if len(dst) > before+1 {
		l.putInOrder(dst[before:])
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
	slot := o.next[l.indexOf(tile)]
	for l.place.objects && slot != 0 && l.place.bodies[o.entries[slot].kind].Object {
		slot = o.next[o.tiles+slot]
	}
	return slot == 0
}
