package tactics

import "iter"

// A Grid is the shape of a land. The cell in column x and row y is number
// y*Width + x. Row 0 is the northernmost, and column 0 the westernmost.
type Grid struct {
	Width, Height int
	// Wrapped joins opposite borders.
	Wrapped bool
}

type step struct{ dx, dy int }

// step returns the cell at an offset from another, if there is one.
func (g Grid) step(cell int, s step) (int, bool) {
	x, y := cell%g.Width+s.dx, cell/g.Width+s.dy
	if x < 0 || x >= g.Width || y < 0 || y >= g.Height {
		if !g.Wrapped {
			return 0, false
		}
		x, y = (x%g.Width+g.Width)%g.Width, (y%g.Height+g.Height)%g.Height
	}
	return y*g.Width + x, true
}

// Around yields the cells within radius steps of a cell, itself among them. In a
// small wrapped grid it may yield one more than once.
func (g Grid) Around(cell, radius int) iter.Seq[int] {
	across, down := min(radius, g.Width), min(radius, g.Height)
	return func(yield func(int) bool) {
		for dy := -down; dy <= down; dy++ {
			for dx := -across; dx <= across; dx++ {
				if near, ok := g.step(cell, step{dx, dy}); ok && !yield(near) {
					return
				}
			}
		}
	}
}
