package tactics

import (
	"image"
	"math"
	"sync"

	"github.com/folkwork/folkwork/terrain"
)

// Zone is the side, in tiles, of the squares that a [Mesh] and [Seen] cut the ground into.
const Zone = 3

// Ground is a plane of tiles, as one way of moving finds it. It must not change.
type Ground interface {
	// Cost is what a tile costs for each unit of length, or 0 if nobody can stand at its centre.
	Cost(tile image.Point) float64
	// Clear reports whether one can walk straight from a to b.
	Clear(a, b terrain.Vec) bool
}

// A Mesh is a navigation mesh whose areas are small enough to weigh: each zone's open
// ground, cut into rectangles of one cost. It looks at a zone when first asked about it,
// so a question costs in proportion to what is near. Any number of goroutines may use it.
type Mesh struct {
	ground Ground
	zones  sync.Map // of []*patch, by the zone's first tile
}

// NewMesh returns the mesh of some ground.
func NewMesh(g Ground) *Mesh { return &Mesh{ground: g} }

// A patch is an area of a mesh.
type patch struct {
	tiles  image.Rectangle
	centre terrain.Vec // of its middle tile
	cost   float64
	linked sync.Once
	links  []link
}

// A link leads to a neighbour. One that only touches at a corner has no doors.
type link struct {
	to    *patch
	doors []door
}

// A door is a step from the centre of a tile in one patch to the next, in another.
type door struct{ in, out terrain.Vec }

func tileOf(v terrain.Vec) image.Point { return image.Pt(int(math.Floor(v.X)), int(math.Floor(v.Y))) }

// zoneOf returns the first tile of the zone that a tile is in.
func zoneOf(tile image.Point) image.Point { return tile.Sub(tile.Mod(image.Rect(0, 0, Zone, Zone))) }

func tilesOf(r image.Rectangle) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for i := range r.Dx() * r.Dy() {
			if !yield(r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))) {
				return
			}
		}
	}
}

func (m *Mesh) patchesOf(zone image.Point) []*patch {
	known, ok := m.zones.Load(zone)
	if !ok {
		known, _ = m.zones.LoadOrStore(zone, m.cut(image.Rect(0, 0, Zone, Zone).Add(zone)))
	}
	return known.([]*patch)
}

// cut grows a rectangle from each open tile that is not yet in one: rightwards, then down.
func (m *Mesh) cut(zone image.Rectangle) (patches []*patch) {
	for first := range tilesOf(zone) {
		cost := m.ground.Cost(first)
		if cost == 0 || holding(patches, first) != nil {
			continue
		}
		r := image.Rect(0, 0, 1, 1).Add(first)
		for _, way := range [...]image.Point{{X: 1}, {Y: 1}} {
			for {
				grown := image.Rectangle{r.Min, r.Max.Add(way)}
				if !grown.In(zone) || !m.whole(grown, cost, patches) || m.turnsCorner(grown, way) {
					break
				}
				r = grown
			}
		}
		middle := r.Min.Add(r.Size().Div(2))
		patches = append(patches, &patch{tiles: r, centre: terrain.Centre(middle), cost: cost})
	}
	return patches
}

// turnsCorner reports whether a rectangle's last step of growth took it past the end of a
// wall at its side. Areas end there, so that a gap's mouth is a border between them.
func (m *Mesh) turnsCorner(r image.Rectangle, way image.Point) bool {
	across, last := image.Pt(way.Y, way.X), r.Max.Sub(image.Pt(1, 1))
	first := last.Sub(image.Pt(across.X*(r.Dx()-1), across.Y*(r.Dy()-1)))
	for _, side := range [...]image.Point{first.Sub(across), last.Add(across)} {
		if (m.ground.Cost(side) == 0) != (m.ground.Cost(side.Sub(way)) == 0) {
			return true
		}
	}
	return false
}

// whole reports whether a rectangle is free, of one cost, and has no fence across it.
func (m *Mesh) whole(r image.Rectangle, cost float64, taken []*patch) bool {
	for tile := range tilesOf(r) {
		if m.ground.Cost(tile) != cost || holding(taken, tile) != nil {
			return false
		}
		for _, before := range [...]image.Point{{tile.X - 1, tile.Y}, {tile.X, tile.Y - 1}} {
			if before.In(r) && !m.ground.Clear(terrain.Centre(before), terrain.Centre(tile)) {
				return false
			}
		}
	}
	return true
}

func holding(patches []*patch, tile image.Point) *patch {
	for _, p := range patches {
		if tile.In(p.tiles) {
			return p
		}
	}
	return nil
}

// patchAt returns the area of a point's tile or, if a roadblock parts the point from
// that tile's centre, of a neighbour's. It is nil for a point that is on none.
func (m *Mesh) patchAt(v terrain.Vec) *patch {
	for _, s := range [...]image.Point{{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		tile := tileOf(v).Add(s)
		if p := holding(m.patchesOf(zoneOf(tile)), tile); p != nil && m.ground.Clear(v, terrain.Centre(tile)) {
			return p
		}
	}
	return nil
}

func (m *Mesh) linksOf(p *patch) []link {
	p.linked.Do(func() {
		for s := range tilesOf(image.Rect(-1, -1, 2, 2)) {
			for _, q := range m.patchesOf(zoneOf(p.tiles.Min).Add(s.Mul(Zone))) {
				if q == p || !q.tiles.Overlaps(p.tiles.Inset(-1)) {
					continue
				}
				if doors := m.doors(p, q); doors != nil || m.ground.Clear(p.centre, q.centre) {
					p.links = append(p.links, link{q, doors})
				}
			}
		}
	})
	return p.links
}

func (m *Mesh) doors(p, q *patch) (doors []door) {
	for _, way := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		for out := range tilesOf(p.tiles.Add(way).Intersect(q.tiles)) {
			if d := (door{terrain.Centre(out.Sub(way)), terrain.Centre(out)}); m.ground.Clear(d.in, d.out) {
				doors = append(doors, d)
			}
		}
	}
	return doors
}
