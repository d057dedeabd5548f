package nav

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/folkwork/folkwork/terrain"
)

const (
	minClearance  = 0.001
	maxCoordinate = 1e6
)

// An Area is a polygon on a mesh. It may be concave, and may overlap others.
type Area struct {
	Outline []terrain.Vec
	// Cost is per unit of length. An area that costs 0 is a roadblock, which may
	// be as little as a line or a point.
	Cost float64
}

// A MeshSpec describes a mesh over the rectangle from (0, 0) to (Width, Height).
type MeshSpec struct {
	Width, Height float64
	// Areas lie on ground that costs 1. Where they overlap a roadblock decides,
	// or failing that the last of them.
	Areas []Area
	// Clearance is how far paths keep from roadblocks and borders, along each
	// axis: half the side of a square walker. It counts as at least 0.001.
	Clearance float64
	// Spacing is the gap between the points where a path may bend on a border
	// between two costs. Closer is truer and slower. It is 1/128 of the longer
	// side if 0, and counts as at least 1/4096 of it.
	Spacing float64
}

// A Mesh is open ground cut into convex cells, to be crossed at any angle. It
// never changes, and any number of goroutines may use it.
type Mesh struct {
	meshDoor
	cells    []cell
	slabs    []slab
	corners  []terrain.Vec // wherever a path may bend
	cheapest float64
}

// NewMesh returns the mesh that spec describes.
func NewMesh(spec MeshSpec) (*Mesh, error) {
	b, err := newBuilder(spec)
	if err != nil {
		return nil, err
	}
	for i, area := range spec.Areas {
		if badCost(area.Cost) {
			return nil, fmt.Errorf("area %d costs %v: %s", i, area.Cost, costRange)
		}
		if slices.ContainsFunc(area.Outline, outOfRange) {
			return nil, fmt.Errorf("area %d has a corner that is not a number within a million of 0", i)
		}
		b.addPolygon(area.Outline, area.Cost)
		if area.Cost == 0 {
			b.addMargin(area.Outline)
		}
	}
	return b.build()
}

func outOfRange(v terrain.Vec) bool { return !(max(math.Abs(v.X), math.Abs(v.Y)) <= maxCoordinate) }

// Mesh returns a mesh of the grid's tiles as they now are, in which tile (x, y)
// is the square from (x, y) to (x+1, y+1). A clearance below 0.5 keeps every gap
// open. The grid must have neither wrapping borders nor a slope limit.
func (g *Grid) Mesh(clearance float64) (*Mesh, error) {
	if g.wrapX || g.wrapY || g.spec.Elevation != nil {
		return nil, errors.New("a mesh cannot have wrapping borders or a slope limit")
	}
	b, err := newBuilder(MeshSpec{Width: float64(g.width), Height: float64(g.height), Clearance: clearance})
	if err != nil {
		return nil, err
	}
	b.spacing = max(b.spacing, 1)
	for y := 0; y < g.height && b.work <= maxWork; y++ {
		row := g.spec.Costs[y*g.width:][:g.width]
		for x, end := 0, 0; x < len(row); x = end {
			for end < len(row) && row[end] == row[x] {
				end++
			}
			margin := 0.0
			if row[x] == 0 {
				margin = b.clearance
			}
			if row[x] != 1 {
				b.addPolygon(box(float64(x)-margin, float64(y)-margin, float64(end)+margin, float64(y+1)+margin), row[x])
			}
		}
	}
	return b.build()
}

func box(left, top, right, bottom float64) []terrain.Vec {
	return []terrain.Vec{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}
}

// Open reports whether v is on the mesh: clear of every roadblock and border.
func (m *Mesh) Open(v terrain.Vec) bool { return m.regionOf(v) >= 0 }

// Connected reports, without a search, whether there is a path from a to b.
func (m *Mesh) Connected(a, b terrain.Vec) bool {
	id := m.regionOf(a)
	return id >= 0 && id == m.regionOf(b)
}

func (m *Mesh) regionOf(v terrain.Vec) int32 {
	for i := range m.cellsAt(v) {
		return m.cells[i].region
	}
	return -1
}

// Line returns the cost of going straight from a to b, or false if something is
// in the way.
func (m *Mesh) Line(a, b terrain.Vec) (cost float64, ok bool) {
	for done := 0.0; done < 1; {
		// Along a border between two costs, the cheaper counts.
		next, rate := done, math.Inf(1)
		for i := range m.cellsAt(a.Towards(b, done)) {
			c := &m.cells[i]
			if exit := c.exit(a, b); exit > done && c.cost < rate {
				next, rate = exit, c.cost
			}
		}
		if next == done {
			return 0, false
		}
		cost += float64((next - done) * rate)
		done = next
	}
	return float64(cost * a.Distance(b)), true
}
