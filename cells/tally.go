package cells

import "math"

// maxTallies bounds the memory that a space spends on tallies.
const maxTallies = 16

// A Tally asks for the number of neighbours that have a value on a port.
type Tally struct {
	Port  int
	Value float64
}

// A tally keeps such a number for each cell. One change wakes all the neighbours
// to count again, so it is far cheaper to adjust their counts as it happens.
type tally struct {
	Tally
	low, high float64 // the numbers that count
	counts    []uint16
}

func (t *tally) within(v float64) int { return bit(v >= t.low) & bit(v <= t.high) }

func newTallies(l *layout, tolerance float64) []tally {
	var list []tally
	for _, t := range l.Tallies {
		if len(list) < maxTallies && len(l.Neighbours) <= math.MaxUint16 && findTally(list, t) == nil {
			list = append(list, tally{t, t.Value - tolerance, t.Value + tolerance, make([]uint16, l.cells)})
		}
	}
	return list
}

func findTally(list []tally, want Tally) []uint16 {
	for _, t := range list {
		if t.Port == want.Port && (t.Value == want.Value || t.Value != t.Value && want.Value != want.Value) {
			return t.counts
		}
	}
	return nil
}

// matches returns 1 if a held value counts as v, and otherwise 0.
func (r *Run) matches(held, v float64) int {
	if held != held {
		elements := r.Elements(held)
		if len(elements) == 0 {
			return bit(v != v)
		}
		return bit(r.equal(elements[0], v))
	}
	return bit(held >= v-r.model.tolerance) & bit(held <= v+r.model.tolerance)
}

func (g *Grid) count(cell int32, t Tally) int {
	n, column := 0, g.ports[t.Port]
	for _, step := range g.layout.row(g.layout.steps, cell) {
		n += g.run.matches(at(column, cell+step), t.Value)
	}
	return n
}

// recount starts each tally as if no cell were defined, and then adds the cells
// that make a difference.
func (g *Grid) recount() {
	for _, t := range g.tallies {
		base := g.run.matches(math.NaN(), t.Value)
		fill(t.counts, uint16(base*len(g.layout.Neighbours)))
		for cell, v := range g.ports[t.Port][:g.layout.cells] {
			if change := g.run.matches(v, t.Value) - base; change != 0 {
				g.adjust(t.counts, int32(cell), change)
			}
		}
	}
}

// store gives a port a value, and keeps the tallies true.
func (g *Grid) store(cell, port int32, v float64) {
	held := &g.ports[port][cell]
	for i := range g.tallies {
		if t := &g.tallies[i]; t.Port == int(port) {
			change := t.within(v) - t.within(*held)
			if v != v || *held != *held {
				change = g.run.matches(v, t.Value) - g.run.matches(*held, t.Value)
			}
			if change != 0 {
				g.adjust(t.counts, cell, change)
			}
		}
	}
	*held = v
}

func (g *Grid) adjust(counts []uint16, cell int32, change int) {
	for _, step := range g.layout.row(g.layout.backSteps, cell) {
		if to := uint(cell + step); to < uint(len(counts)) {
			counts[to] += uint16(change)
		}
	}
}
