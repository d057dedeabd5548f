package cells

import (
	"math/bits"

	"github.com/folkwork/folkwork/cells/internal/simd"
)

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
type Values = [BatchSize]float64

// A Batch is some woken cells of one space that share a rule, each in a lane.
// Its methods do for a set of lanes what those of [Cell] do for one. Those that
// read may fill in other lanes too.
type Batch struct {
	grid    *Grid
	cells   []int32
	arrival string

	scratch  *Values // what is held on the port gathered
	gathered int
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
	if isDense(lanes, b.cells) && !b.grid.layout.Inertial {
		*dst = *b.gatherHeld(port) // which Output is likely to want too
		return
	}
	gather(dst, lanes, b.cells, b.grid.ports[port])
}

// Variable reads a variable.
func (b *Batch) Variable(dst *Values, lanes Lanes, i int) {
	gather(dst, lanes, b.cells, b.grid.variables[i])
}

func gather[T uint16 | float64](dst *Values, lanes Lanes, cells []int32, column []T) {
	if isDense(lanes, cells) {
		for lane, cell := range cells {
			dst[lane%BatchSize] = float64(column[cell])
		}
		return
	}
	for ; lanes != 0; lanes &= lanes - 1 {
		dst[lanes.First()] = float64(column[cells[lanes.First()]])
	}
}

// isDense reports whether it is quicker to read every lane than to pick these out.
func isDense(lanes Lanes, cells []int32) bool { return 2*bits.OnesCount64(uint64(lanes)) > len(cells) }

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

// Count counts the neighbours whose port has a value.
func (b *Batch) Count(dst *Values, lanes Lanes, port int, v float64) {
	if counts := findTally(b.grid.tallies, Tally{port, v}); counts != nil {
		gather(dst, lanes, b.cells, counts)
		return
	}
	for ; lanes != 0; lanes &= lanes - 1 {
		dst[lanes.First()] = float64(b.grid.count(b.cells[lanes.First()], Tally{port, v}))
	}
}

// Output schedules each lane's value for a port, all with one delay.
func (b *Batch) Output(lanes Lanes, port int, values *Values, delay int64) {
	if delay >= 0 {
		// Most results are no change, and which ones is hard to predict, so they are
		// weeded out without branching.
		atLeast, atMost := simd.Compare(b.gatherHeld(port), values, uint64(lanes), b.grid.run.model.tolerance)
		b.schedule(Lanes(atLeast^atMost), port, values, delay)
		lanes &^= Lanes(atLeast | atMost)
	}
	for ; lanes != 0; lanes &= lanes - 1 {
		b.Cell(lanes.First()).Output(port, values[lanes.First()], delay)
	}
}

func (b *Batch) schedule(lanes Lanes, port int, values *Values, delay int64) {
	if b.grid.layout.Inertial {
		for ; lanes != 0; lanes &= lanes - 1 {
			b.Cell(lanes.First()).schedule(port, values[lanes.First()], delay)
		}
	} else if lanes != 0 && b.Cell(lanes.First()).allows(delay) {
		entries := b.queue.extend(b.grid.run.now+delay, bits.OnesCount64(uint64(lanes)))
		for i := range entries {
			lane := lanes.First()
			entries[i], lanes = entry{b.cells[lane], int32(port), values[lane]}, lanes&(lanes-1)
		}
	}
}

// held returns the values that results for a port are compared with.
func (b *Batch) held(port int) []float64 {
	if b.grid.layout.Inertial {
		return b.grid.latest[port]
	}
	return b.grid.ports[port]
}

// gatherHeld returns those values for every lane.
func (b *Batch) gatherHeld(port int) *Values {
	if b.gathered != port || b.grid.layout.Inertial {
		gather(b.scratch, b.Lanes(), b.cells, b.held(port))
		b.gathered = port
	}
	return b.scratch
}

// row returns the part of a table of steps that applies to a cell.
func (l *layout) row(table []int32, cell int32) []int32 {
	width := len(l.Neighbours)
	return table[int(l.class[cell])*width:][:width]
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
