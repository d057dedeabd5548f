package world

import (
	"image"
	"math"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A body stands at a point, or is on a route from there.
type body struct {
	placed bool
	at     terrain.Vec
	route  route
}

// bodyOf returns a's body, which must be on the map.
func (l *Land) bodyOf(a sim.Agent) *body {
	if !l.Placed(a) {
		a.Kind() // a removed agent has a better error
		failf("%s is not on the map; place it first", a)
	}
	return &l.bodies[a.Slot()]
}

// Placed reports whether a is alive and on the map.
func (l *Land) Placed(a sim.Agent) bool {
	return a.Alive() && a.Slot() < len(l.bodies) && l.bodies[a.Slot()].placed
}

// Put sets a down at a point where it can stand. A walk that it was on fails.
func (l *Land) Put(a sim.Agent, at terrain.Vec) {
	m := l.place.tiles
	at = l.wrap(at)
	tile, ok := at.Tile()
	if _, inside := m.Wrap(tile); !ok || !inside {
		failf("cannot put %s at %v, %v: the map runs from 0, 0 to %d, %d", a, at.X, at.Y, m.Width()-1, m.Height()-1)
	}
	if mover := l.mover(a.Kind()); !mover.grid.Open(tile) {
		failf("cannot put %s on tile %d, %d: it is %s, which nothing crosses by %s", a, tile.X, tile.Y, m.Types()[m.At(tile)].Name, mover.Way)
	}
	b := l.admit(a)
	if b.route.active() {
		a.EndStage(sim.Failed)
	}
	b.at = at
}

func (l *Land) admit(a sim.Agent) *body {
	for a.Slot() >= len(l.bodies) {
		l.bodies = append(l.bodies, body{})
	}
	b := &l.bodies[a.Slot()]
	if !b.placed {
		b.placed = true
		l.placed++
	}
	return b
}

// wrap carries a point across the borders that wrap.
func (l *Land) wrap(v terrain.Vec) terrain.Vec {
	m := l.place.tiles
	if m.WrapX {
		v.X = around(v.X, float64(m.Width()))
	}
	if m.WrapY {
		v.Y = around(v.Y, float64(m.Height()))
	}
	return v
}

func around(x, size float64) float64 {
	if x >= 0 && x < size {
		return x
	}
	if x = math.Mod(x, size); x < 0 {
		x += size
	}
	if x == size || x == 0 { // a tiny negative number rounds up to the edge
		return 0
	}
	return x
}

// Position returns where a is now. Asking changes nothing.
func (l *Land) Position(a sim.Agent) terrain.Vec {
	b := l.bodyOf(a)
	if !b.route.active() {
		return b.at
	}
	return l.wrap(b.route.position(b.at, l.world.Now()))
}

// Tile returns the tile that a is in now.
func (l *Land) Tile(a sim.Agent) image.Point {
	tile, _ := l.Position(a).Tile()
	return tile
}

// Open reports whether agents of kind k can stand on a tile.
func (l *Land) Open(k *sim.Kind, tile image.Point) bool { return l.mover(k).grid.Open(tile) }

// Reaches reports, without a search, whether a could walk to a tile.
func (l *Land) Reaches(a sim.Agent, tile image.Point) bool {
	return l.mover(a.Kind()).grid.Connected(l.Tile(a), tile)
}

// RandomTile draws evenly from the tiles that kind k can stand on, if there are any.
func (l *Land) RandomTile(k *sim.Kind, s *chance.Stream) (image.Point, bool) {
	grid, width := l.mover(k).grid, l.place.tiles.Width()
	open, known := l.open[grid]
	if !known {
		for i := range width * l.place.tiles.Height() {
			if grid.Open(image.Pt(i%width, i/width)) {
				open = append(open, int32(i))
			}
		}
		l.open[grid] = open
	}
	if len(open) == 0 {
		return image.Point{}, false
	}
	i := int(open[s.IntN(len(open))])
	return image.Pt(i%width, i/width), true
}

// RandomReachable draws evenly from the tiles that a could walk to, other than
// its own, if there are any.
func (l *Land) RandomReachable(a sim.Agent, s *chance.Stream) (image.Point, bool) {
	here := l.Tile(a)
	region := l.mover(a.Kind()).grid.Region(here)
	if region.Len() < 2 {
		return image.Point{}, false
	}
	if tile := region.Tile(s.IntN(region.Len() - 1)); tile != here {
		return tile, true
	}
	return region.Tile(region.Len() - 1), true
}
