package tactics

import "slices"

// A Spread is the directions in which desire travels.
type Spread int

// The ways that desire can spread.
const (
	Westward Spread = iota
	Crosswise
	AllRound
)

func (s Spread) steps() []step {
	switch s {
	case Westward:
		return []step{{-1, 0}}
	case Crosswise:
		return []step{{1, 0}, {0, -1}, {0, 1}, {-1, 0}}
	}
	return compass[:]
}

// SpreadDesire spreads desire by one step. A cell that has none takes a share of
// the most that reaches it, and then keeps that. Desire leaves only the cells in
// front: at first the goals, and then what the last call returned, which is the
// cells that it reached, in order. Any list that includes those does as well,
// such as all the cells with desire, so the front need not be saved.
func (g Grid) SpreadDesire(desire []float64, front []int, spread Spread, share float64) (reached []int) {
	offers := map[int]float64{}
	for _, from := range front {
		for _, s := range spread.steps() {
			to, ok := g.step(from, s)
			if offer := desire[from] * share; ok && desire[to] == 0 && offer > offers[to] {
				if offers[to] == 0 {
					reached = append(reached, to)
				}
				offers[to] = offer
			}
		}
	}
	for _, cell := range reached {
		desire[cell] = offers[cell]
	}
	slices.Sort(reached)
	return reached
}
