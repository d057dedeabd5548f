package tactics

import "math"

const (
	// tolerance is how close two scores must be to tie, so that rounding decides nothing.
	tolerance = 1e-8
	// indifference is how unattractive a cell with no desire is.
	indifference = 0.99
)

// compass has the directions in the order that breaks ties, and gives right of
// way: E, NE, SE, N, S, NW, SW, W.
var compass = [...]step{{1, 0}, {1, -1}, {1, 1}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {-1, 0}}

// A Land is what reactive agents react to.
type Land struct {
	Grid
	// Layers give the causes of discomfort in each cell, such as its heat.
	Layers []func(cell int) float64
	// Blocked, if set, says which cells cannot be entered.
	Blocked func(cell int) bool
}

// A Temper is how a kind of agent feels about the land.
type Temper struct {
	// Weights has the weight of each of the land's layers.
	Weights []float64
	// Fatal is the discomfort at which an agent dies. Zero means that none is.
	Fatal float64
	// Desire, if set, has the desire for each cell, from 0 to 1, and Drive is how
	// much that counts against discomfort, from 0 (nothing) to 1 (everything).
	Desire []float64
	Drive  float64
	// Worst is the highest score of a cell that an agent will step into. Zero
	// means that there is no limit.
	Worst float64
	// CanStep, if set, says whether such an agent can leave a cell in a direction.
	CanStep func(cell, dx, dy int) bool
}

// Discomfort returns the weighted sum of the layers in a cell.
func (l *Land) Discomfort(t *Temper, cell int) float64 {
	sum := 0.0
	for i, weight := range t.Weights {
		if weight != 0 { // a layer that it ignores may be undefined
			sum += float64(weight * l.Layers[i](cell))
		}
	}
	return sum
}

// Score returns the blend of a cell's discomfort and its lack of desire. Lower is better.
func (l *Land) Score(t *Temper, cell int) float64 {
	if t.Desire == nil {
		return l.Discomfort(t, cell)
	}
	return float64((1-t.Drive)*l.Discomfort(t, cell)) + float64(t.Drive*min(1-t.Desire[cell], indifference))
}

// A Reactor is a reactive agent.
type Reactor struct {
	Cell   int
	Temper *Temper
}

// A Reaction is what an agent does in one step.
type Reaction struct {
	// To is the agent's own cell if it stays or dies.
	To   int
	Dies bool
}

// React appends to dst what each agent does in a step that all take at once.
//
// An agent whose discomfort is fatal dies. Any other picks the best of the eight
// cells around it, even if that is worse than its own; ties go to the first of E,
// NE, SE, N, S, NW, SW and W. It stays where it is if that cell is occupied, or if
// any agent stands where a direction earlier in the list would lead into it. So no
// two agents ever enter one cell, and the order of the agents does not matter.
func (l *Land) React(dst []Reaction, agents []Reactor) []Reaction {
	occupied := make(map[int]bool, len(agents))
	for _, a := range agents {
		occupied[a.Cell] = true
	}
	for _, a := range agents {
		r := Reaction{To: a.Cell}
		if fatal := a.Temper.Fatal; fatal != 0 && l.Discomfort(a.Temper, a.Cell) >= fatal-tolerance {
			r.Dies = true
		} else if to, direction, ok := l.choose(a); ok && l.isFree(occupied, to, direction) {
			r.To = to
		}
		dst = append(dst, r)
	}
	return dst
}

// choose returns the best cell next to an agent. A cell whose score is undefined is never chosen.
func (l *Land) choose(a Reactor) (cell, direction int, ok bool) {
	var scores [len(compass)]float64
	best := math.Inf(1)
	if a.Temper.Worst != 0 {
		best = a.Temper.Worst
	}
	for i, s := range compass {
		scores[i] = math.NaN()
		if to, ok := l.step(a.Cell, s); ok && l.allows(a, s, to) {
			scores[i] = l.Score(a.Temper, to)
		}
		if scores[i] < best {
			best = scores[i]
		}
	}
	for i, score := range scores {
		if score <= best+tolerance {
			cell, _ = l.step(a.Cell, compass[i])
			return cell, i, true
		}
	}
	return 0, 0, false
}

func (l *Land) allows(a Reactor, s step, to int) bool {
	return (l.Blocked == nil || !l.Blocked(to)) && (a.Temper.CanStep == nil || a.Temper.CanStep(a.Cell, s.dx, s.dy))
}

func (l *Land) isFree(occupied map[int]bool, cell, direction int) bool {
	for _, s := range compass[:direction] {
		if rival, ok := l.step(cell, step{-s.dx, -s.dy}); ok && occupied[rival] {
			return false
		}
	}
	return !occupied[cell]
}
