// Package tactics decides where agents go, how fast, and with whom.
//
//   - What places are worth: [Influence], [Seen], [Mesh.Best], [Mesh.SafePath].
//   - Fuzzy rules, and speed from energy and aggression: [Rules], [PaceRules], [Stamina].
//   - Foreseeing a flight: [Mesh.Foresee], [Tree.Escapes], [Tree.Exits], [Intercept].
//   - Sharing out roles: [Tree.Surround], [Mesh.Divide], [Match].
//   - Learning what works, and who helps: [Record], [Regards].
//
// Reactive agents live on a grid. Each kind weighs the layers of the land, such as
// heat and wetness, into a discomfort, and may blend that with a desire that
// spreads from goals. [Land.React] moves a whole crowd by one step.
//
// Everything here is a function of plain data that the caller owns. Package wits gives it
// to the agents of a world.
package tactics

import "iter"

// An Area is the shape of a grid. The cell in column x and row y is number
// y*Width + x. Row 0 is the northernmost, and column 0 the westernmost.
type Area struct {
	Width, Height int
	// Wrapped joins opposite borders.
	Wrapped bool
}

type step struct{ dx, dy int }

// step returns the cell at an offset from another, if there is one.
func (a Area) step(cell int, s step) (int, bool) {
	x, y := cell%a.Width+s.dx, cell/a.Width+s.dy
	if x < 0 || x >= a.Width || y < 0 || y >= a.Height {
		if !a.Wrapped {
			return 0, false
		}
		x, y = (x%a.Width+a.Width)%a.Width, (y%a.Height+a.Height)%a.Height
	}
	return y*a.Width + x, true
}

// Reveal lifts the fog of war: it marks as explored the cells that are within
// radius steps of a cell, diagonal steps included, and returns how many were new.
// It passes over those for which covered is true, unless covered is nil.
func (a Area) Reveal(explored []bool, cell, radius int, covered func(cell int) bool) (found int) {
	for seen := range a.Around(cell, radius) {
		if !explored[seen] && (covered == nil || !covered(seen)) {
			explored[seen] = true
			found++
		}
	}
	return found
}

// Around yields the cells within radius steps of a cell, itself among them. In a
// small wrapped area it may yield one more than once.
func (a Area) Around(cell, radius int) iter.Seq[int] {
	across, down := min(radius, a.Width), min(radius, a.Height)
	return func(yield func(int) bool) {
		for dy := -down; dy <= down; dy++ {
			for dx := -across; dx <= across; dx++ {
				if near, ok := a.step(cell, step{dx, dy}); ok && !yield(near) {
					return
				}
			}
		}
	}
}
