package cells

import "math/bits"

// BatchSize is the most cells that a batch holds.
const BatchSize = 64

// A BatchRule is a rule that takes many cells at a time. It is for interpreters,
// which then decide what to do once a batch instead of once a cell.
type BatchRule struct {
	// New returns a function that evaluates batches. Each is used by one goroutine
	// at a time, so it can keep scratch memory. An error ends the run.
	New func() func(*Batch) error
}

func (r *BatchRule) evaluator() func(*Batch) error { return r.New() }

// Lanes is a set of cells in a batch: bit i stands for lane i.
type Lanes uint64

// First returns the lowest lane of a set that is not empty.
func (l Lanes) First() int { return bits.TrailingZeros64(uint64(l)) % BatchSize }

// Values has a value for each lane.
type Values [BatchSize]float64

// A Batch is some woken cells of one space that share a rule, each in a lane.
// Its methods do for a set of lanes what those of [Cell] do for one.
type Batch struct {
	grid    *Grid
	cells   []int32
	arrival string
	tuples  bool // some port may hold a tuple

	queue    *queue
	sent     []Message
	warnings []warning
	err      error
}

// Lanes returns all the lanes in use.
func (b *Batch) Lanes() Lanes { return 1<<len(b.cells) - 1 }

// Cell returns the cell in a lane.
func (b *Batch) Cell(lane int) Cell { return Cell{b, lane} }

// Err returns the error, if any, that an output or a send has caused. It ends
// the run, unless the rule returns a better one.
func (b *Batch) Err() error { return b.err }

// Get reads a port of the cells themselves.
func (b *Batch) Get(dst *Values, lanes Lanes, port int) {
	b.gather(dst, lanes, b.grid.ports[port])
}

// Variable reads a variable.
func (b *Batch) Variable(dst *Values, lanes Lanes, i int) {
	b.gather(dst, lanes, b.grid.variables[i])
}

func (b *Batch) gather(dst *Values, lanes Lanes, column []float64) {
	cells := b.cells
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lanes.First()
		dst[lane] = column[cells[lane]]
	}
}

// Neighbour reads a port of the i'th neighbour.
func (b *Batch) Neighbour(dst *Values, lanes Lanes, i, port int) {
	l, column, cells := b.grid.layout, b.grid.ports[port], b.cells
	class, steps, width := l.class, l.steps[i:], len(l.Neighbours)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lanes.First()
		cell := cells[lane]
		dst[lane] = at(column, cell+steps[int(class[cell])*width])
	}
}

// Count counts the neighbours whose port has the lane's value.
func (b *Batch) Count(dst *Values, lanes Lanes, port int, values *Values) {
	l, column, tolerance := b.grid.layout, b.grid.ports[port], b.grid.run.model.tolerance
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lanes.First()
		cell, v := b.cells[lane], values[lane]
		if b.tuples || v != v {
			dst[lane] = float64(b.Cell(lane).Count(port, v))
			continue
		}
		dst[lane] = float64(countWithin(column, cell, l.stepsOf(cell), v-tolerance, v+tolerance))
	}
}

func countWithin(column []float64, cell int32, steps []int32, low, high float64) int {
	n := 0
	for _, step := range steps {
		v := at(column, cell+step)
		n += bit(v >= low) & bit(v <= high)
	}
	return n
}

// Output schedules each lane's value for a port, all with one delay.
func (b *Batch) Output(lanes Lanes, port int, values *Values, delay int64) {
	held, cells, tolerance := b.held(port), b.cells, b.grid.run.model.tolerance
	// Most results are no change, and which ones is hard to predict, so they are
	// weeded out without branching.
	var same Lanes
	for rest := lanes; rest != 0 && delay >= 0; rest &= rest - 1 {
		lane := rest.First()
		old, v := held[cells[lane]], values[lane]
		same |= Lanes(bit(old >= v-tolerance)&bit(old <= v+tolerance)) << lane
	}
	for lanes &^= same; lanes != 0; lanes &= lanes - 1 {
		lane := lanes.First()
		b.Cell(lane).Output(port, values[lane], delay)
	}
}

// held returns the values that results for a port are compared with.
func (b *Batch) held(port int) []float64 {
	if b.grid.layout.Inertial {
		return b.grid.latest[port]
	}
	return b.grid.ports[port]
}

func (l *layout) stepsOf(cell int32) []int32 {
	width := len(l.Neighbours)
	return l.steps[int(l.class[cell])*width:][:width]
}

// at reads a port's column, in which every absent cell is the last element.
func at(column []float64, cell int32) float64 {
	return column[min(uint(cell), uint(len(column)-1))]
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
