package nav

import (
	"iter"
	"sort"

	"github.com/folkwork/folkwork/terrain"
)

// hair is the distance that rounding is allowed, far less than any clearance.
const hair = 1e-8

// A side is a line that is not horizontal.
type side struct {
	x, y  float64 // a point on it
	slope float64 // how far x moves for each unit of y
}

func (s side) at(y float64) float64 { return s.x + float64(s.slope*(y-s.y)) }

func (s side) continues(t side) bool { return s == t || s.slope == 0 && t.slope == 0 && s.x == t.x }

// A cell is a trapezium of one cost, with a horizontal top and bottom.
type cell struct {
	top, bottom  float64
	left, right  side
	cost         float64
	region       int32
	above, below []door
	corners      []int32 // those of the mesh that are on its edge
}

// A door is the stretch of a cell's top or bottom that it shares with another
// cell of the same cost.
type door struct {
	left, right float64
	to          int32
}

// exit returns the share of the way from a to b at which a line that touches
// the cell leaves it, or 1 if it never does.
func (c *cell) exit(a, b terrain.Vec) float64 {
	share := 1.0
	for _, outside := range [...][2]float64{
		{c.top - a.Y, c.top - b.Y},
		{a.Y - c.bottom, b.Y - c.bottom},
		{c.left.at(a.Y) - a.X, c.left.at(b.Y) - b.X},
		{a.X - c.right.at(a.Y), b.X - c.right.at(b.Y)},
	} {
		if from, to := outside[0], outside[1]; to > hair/2 && to > from {
			share = min(share, (hair/2-from)/(to-from))
		}
	}
	return share
}

// A slab is a horizontal band that the same cells cross, listed from the left.
type slab struct {
	top, bottom float64
	cells       []int32
}

// cellsAt yields the cells that v is in or on the edge of, some maybe twice.
func (m *Mesh) cellsAt(v terrain.Vec) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		k := sort.Search(len(m.slabs), func(k int) bool { return m.slabs[k].bottom >= v.Y-hair })
		for ; k < len(m.slabs) && m.slabs[k].top <= v.Y+hair; k++ {
			row, y := m.slabs[k].cells, min(max(v.Y, m.slabs[k].top), m.slabs[k].bottom)
			j := sort.Search(len(row), func(j int) bool { return m.cells[row[j]].right.at(y) >= v.X-hair })
			for ; j < len(row) && m.cells[row[j]].left.at(y) <= v.X+hair; j++ {
				if !yield(row[j]) {
					return
				}
			}
		}
	}
}
