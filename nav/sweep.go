package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/folkwork/folkwork/terrain"
)

// The limit on building a mesh, in units of one edge crossing one slab.
const (
	maxWork   = 1 << 26
	edgeWork  = 32
	cellWork  = 32
	pointWork = 4
)

// A builder makes a mesh by sweeping a horizontal line down its polygons. Between
// one vertex or crossing and the next the edges keep their order, so the gaps
// between them are trapezia, which are joined to those above where they line up.
type builder struct {
	*Mesh
	width, height      float64
	clearance, spacing float64
	costs              []float64 // of each polygon
	edges              []edge
	work               int
	known              map[terrain.Vec]bool // the corners so far
}

// An edge is part of a polygon's outline. Horizontal ones are not needed.
type edge struct {
	side
	bottom  float64
	polygon int
}

func newBuilder(spec MeshSpec) (*builder, error) {
	longer := max(spec.Width, spec.Height)
	if !(min(spec.Width, spec.Height) > 0 && longer <= maxCoordinate) {
		return nil, fmt.Errorf("a mesh's width and height must be above 0 and at most a million, not %v and %v", spec.Width, spec.Height)
	}
	if !(min(spec.Clearance, spec.Spacing) >= 0 && spec.Clearance <= maxCoordinate) {
		return nil, fmt.Errorf("a mesh's clearance and spacing must be from 0 to a million, not %v and %v", spec.Clearance, spec.Spacing)
	}
	return &builder{
		Mesh:      emptyMesh(math.Inf(1)),
		width:     spec.Width,
		height:    spec.Height,
		clearance: max(spec.Clearance, minClearance),
		spacing:   max(cmp.Or(spec.Spacing, longer/128), longer/4096),
		known:     map[terrain.Vec]bool{},
	}, nil
}

// snap rounds a height to about a millionth, so that no edge is thinner than a hair.
func snap(y float64) float64 { return float64(math.Round(y*(1<<20)) / (1 << 20)) }

func (b *builder) addPolygon(outline []terrain.Vec, cost float64) {
	if b.work += edgeWork * len(outline); b.work > maxWork {
		return
	}
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		if p.Y, q.Y = snap(p.Y), snap(q.Y); p.Y > q.Y {
			p, q = q, p
		}
		if p.Y < q.Y {
			b.edges = append(b.edges, edge{side{p.X, p.Y, (q.X - p.X) / (q.Y - p.Y)}, q.Y, len(b.costs)})
		}
	}
	b.costs = append(b.costs, cost)
}

// addMargin blocks the hexagon that a square sweeps out along each edge.
func (b *builder) addMargin(outline []terrain.Vec) {
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		x, y := math.Copysign(b.clearance, q.X-p.X), math.Copysign(b.clearance, q.Y-p.Y)
		b.addPolygon([]terrain.Vec{
			{X: p.X - x, Y: p.Y + y}, {X: p.X - x, Y: p.Y - y}, {X: p.X + x, Y: p.Y - y},
			{X: q.X + x, Y: q.Y - y}, {X: q.X + x, Y: q.Y + y}, {X: q.X - x, Y: q.Y + y},
		}, 0)
	}
}

func (b *builder) build() (*Mesh, error) {
	// Roadblocks stand beyond both side borders, far enough out to cover any area.
	const far = 4 * maxCoordinate
	b.addPolygon(box(-far, 0, b.clearance, b.height), 0)
	b.addPolygon(box(b.width-b.clearance, 0, far, b.height), 0)
	b.sweep(snap(b.clearance), snap(b.height-b.clearance))
	b.addBorderCorners()
	if b.work > maxWork {
		return nil, errors.New("the ground is too intricate for a mesh: use fewer or simpler areas, a wider spacing, or a grid")
	}
	b.findRegions()
	return b.Mesh, nil
}

func (b *builder) sweep(top, end float64) {
	if b.work > maxWork {
		return
	}
	slices.SortStableFunc(b.edges, func(e, f edge) int { return cmp.Compare(e.y, f.y) })
	var active []edge
	for waiting := b.edges; top < end && b.work <= maxWork; {
		for len(waiting) > 0 && waiting[0].y <= top {
			active, waiting = append(active, waiting[0]), waiting[1:]
		}
		active = slices.DeleteFunc(active, func(e edge) bool { return e.bottom <= top })
		bottom := end
		if len(waiting) > 0 {
			bottom = min(bottom, waiting[0].y)
		}
		for _, e := range active {
			bottom = min(bottom, e.bottom)
		}
		bottom = b.untangle(active, top, bottom)
		b.addSlab(top, bottom, b.gaps(active, top, bottom))
		top = bottom
	}
}

// untangle raises a slab's bottom until no edges cross in it, and sorts them.
func (b *builder) untangle(edges []edge, top, bottom float64) float64 {
	for b.work <= maxWork {
		b.work += len(edges)
		middle, first := float64((top+bottom)/2), bottom
		slices.SortStableFunc(edges, func(e, f edge) int { return cmp.Compare(e.at(middle), f.at(middle)) })
		for i := 1; i < len(edges); i++ {
			e, f := edges[i-1], edges[i]
			if above, below := f.at(top)-e.at(top), f.at(bottom)-e.at(bottom); min(above, below) < -hair/4 {
				if y := top + (bottom-top)*above/(above-below); y > top+hair/16 && y < bottom-hair/16 {
					first = min(first, y)
				}
			}
		}
		if first == bottom {
			break
		}
		bottom = first
	}
	return bottom
}

// gaps returns the open stretches between a slab's sorted edges.
func (b *builder) gaps(edges []edge, top, bottom float64) (gaps []cell) {
	var inside []int
	middle, last := float64((top+bottom)/2), 0.0
	for i, e := range edges[:max(len(edges)-1, 0)] {
		if k := slices.Index(inside, e.polygon); k >= 0 {
			inside = slices.Delete(inside, k, k+1)
		} else {
			inside = append(inside, e.polygon)
		}
		b.work += len(inside) / 16
		right := edges[i+1].side
		if right.at(middle)-e.at(middle) < hair/4 {
			continue
		}
		cost := b.costWithin(inside)
		if cost > 0 && cost == last {
			gaps[len(gaps)-1].right = right
		} else if cost > 0 {
			gaps = append(gaps, cell{top: top, bottom: bottom, left: e.side, right: right, cost: cost})
		}
		last = cost
	}
	return gaps
}

func (b *builder) costWithin(polygons []int) float64 {
	switch {
	case len(polygons) == 0:
		return 1
	case slices.ContainsFunc(polygons, func(i int) bool { return b.costs[i] == 0 }):
		return 0
	}
	return b.costs[slices.Max(polygons)]
}

// addSlab turns each gap into more of a cell above, or else a new cell.
func (b *builder) addSlab(top, bottom float64, gaps []cell) {
	var above []int32
	if len(b.slabs) > 0 {
		above = b.slabs[len(b.slabs)-1].cells
	}
	row := make([]int32, len(gaps))
	for i, gap := range gaps {
		for len(above) > 0 && b.cells[above[0]].right.at(top) <= gap.left.at(top) {
			above = above[1:]
		}
		if len(above) > 0 {
			if c := &b.cells[above[0]]; c.cost == gap.cost && c.left.continues(gap.left) && c.right.continues(gap.right) {
				c.bottom, row[i] = bottom, above[0]
				continue
			}
		}
		b.work += cellWork
		row[i], b.cells, b.cheapest = int32(len(b.cells)), append(b.cells, gap), min(b.cheapest, gap.cost)
		for _, upper := range above {
			if b.cells[upper].left.at(top) >= gap.right.at(top) {
				break
			}
			b.addDoor(upper, row[i], top)
		}
	}
	b.slabs = append(b.slabs, slab{top, bottom, row})
}

// addDoor joins two cells that meet at height y. Each end of the door is a
// corner if the cells' sides jut in there.
func (b *builder) addDoor(upper, lower int32, y float64) {
	u, l := &b.cells[upper], &b.cells[lower]
	left, right := max(u.left.at(y), l.left.at(y)), min(u.right.at(y), l.right.at(y))
	if u.cost != l.cost || right-left <= hair {
		return
	}
	u.below = append(u.below, door{left - hair/4, right + hair/4, lower})
	l.above = append(l.above, door{left - hair/4, right + hair/4, upper})
	if math.Abs(u.left.at(y)-l.left.at(y)) > hair/8 || u.left.slope > l.left.slope {
		b.addCorner(terrain.Vec{X: left, Y: y})
	}
	if math.Abs(u.right.at(y)-l.right.at(y)) > hair/8 || u.right.slope < l.right.slope {
		b.addCorner(terrain.Vec{X: right, Y: y})
	}
}

func (b *builder) addCorner(v terrain.Vec) {
	if !b.known[v] {
		b.work += cellWork
		b.known[v], b.corners = true, append(b.corners, v)
	}
}

// addBorderCorners goes round every cell, marking points where two costs meet.
func (b *builder) addBorderCorners() {
	if !slices.ContainsFunc(b.cells, func(c cell) bool { return c.cost != b.cheapest }) {
		return
	}
	for k := 0; k < len(b.cells) && b.work <= maxWork; k++ {
		c := &b.cells[k]
		try := func(x, y float64) {
			b.work += pointWork
			for i := range b.cellsAt(terrain.Vec{X: x, Y: y}) {
				if b.cells[i].cost != c.cost {
					b.addCorner(terrain.Vec{X: x, Y: y})
				}
			}
		}
		for _, y := range []float64{c.top, c.bottom} {
			divide(c.left.at(y), c.right.at(y), b.spacing, func(x float64) { try(x, y) })
		}
		for _, s := range []side{c.left, c.right} {
			divide(c.top, c.bottom, b.spacing/max(1, math.Abs(s.slope)), func(y float64) { try(s.at(y), y) })
		}
	}
}

// divide visits both ends of a range and the multiples of step between them, so
// that neighbours choose the same points.
func divide(from, to, step float64, visit func(float64)) {
	visit(from)
	for k := math.Floor(from/step) + 1; k*step < to && k+1 > k; k++ {
		visit(float64(k * step))
	}
	visit(to)
}

// findRegions tells each cell its corners, and which cells it is connected to.
func (b *builder) findRegions() {
	sets := newPartition(len(b.cells))
	for i, c := range b.cells {
		for _, d := range c.below {
			sets.join(int32(i), d.to)
		}
	}
	for id, v := range b.corners {
		touching := slices.Compact(slices.Sorted(b.cellsAt(v)))
		for _, i := range touching {
			b.cells[i].corners = append(b.cells[i].corners, int32(id))
			sets.join(i, touching[0])
		}
	}
	regions, _ := sets.number()
	for i, id := range regions {
		b.cells[i].region = id
	}
}
