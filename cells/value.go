package cells

import (
	"math"
	"slices"
	"sync"
)

// A tuple travels as a NaN whose payload says where its elements are, so that
// every value is one float64 and models without tuples pay nothing for them.
const (
	tupleTag   = 0x7FFC // the top 16 bits; no arithmetic makes such a NaN
	lengthBits = 16

	// MaxTuple is the most elements that a tuple can have.
	MaxTuple = 1<<lengthBits - 1
)

// IsTuple reports whether v stands for a tuple. Such a value can be copied from
// port to port, but means nothing to arithmetic, to another run, or after the
// run's next Advance, Reset or Load.
func IsTuple(v float64) bool { return math.Float64bits(v)>>48 == tupleTag }

// Tuple returns a value that stands for the elements, for use as one of the
// design's initial values or events. Elements past [MaxTuple] are dropped.
func (d *Design) Tuple(elements ...float64) float64 { return appendTuple(&d.tuples, elements) }

// Elements returns the elements of a tuple, for reading only, or nil if v is not one.
func (r *Run) Elements(v float64) []float64 {
	if !IsTuple(v) {
		return nil
	}
	r.tuples.Lock()
	defer r.tuples.Unlock()
	return elementsOf(r.tuples.elements, v)
}

// A tupleStore holds the elements of a run's tuples, starting with the model's.
type tupleStore struct {
	sync.Mutex
	elements []float64
	sweepAt  int // the length at which looking for dead tuples pays
}

func appendTuple(store *[]float64, elements []float64) float64 {
	elements = elements[:min(len(elements), MaxTuple)]
	handle := tupleTag<<48 | uint64(len(*store))<<lengthBits | uint64(len(elements))
	for _, v := range elements {
		*store = append(*store, plain(v))
	}
	return math.Float64frombits(handle)
}

func elementsOf(store []float64, tuple float64) []float64 {
	handle := math.Float64bits(tuple) & (1<<48 - 1)
	start, length := handle>>lengthBits, handle&MaxTuple
	if start+length > uint64(len(store)) {
		return nil
	}
	return store[start : start+length : start+length]
}

// sweepTuples drops the tuples that nothing holds, once there are enough of them.
func (r *Run) sweepTuples() {
	old := r.tuples.elements
	if len(old) < r.tuples.sweepAt {
		return
	}
	kept, places := slices.Clone(r.model.tuples), 0
	moved := map[uint64]float64{}
	r.eachValue(func(v *float64) {
		places++
		if !IsTuple(*v) {
			return
		}
		handle := math.Float64bits(*v)
		if _, done := moved[handle]; !done {
			moved[handle] = appendTuple(&kept, elementsOf(old, *v))
		}
		*v = moved[handle]
	})
	r.tuples.elements, r.tuples.sweepAt = kept, 2*len(kept)+places+minSweep
}

const minSweep = 4096

// eachValue visits every place where the run keeps a value.
func (r *Run) eachValue(visit func(*float64)) {
	columns := [][]float64{r.received}
	for _, g := range r.grids {
		columns = append(columns, g.columns()...)
		for _, b := range g.queue.buckets {
			for i := range b.entries {
				visit(&b.entries[i].value)
			}
		}
	}
	for _, column := range columns {
		for i := range column {
			visit(&column[i])
		}
	}
	for i := range r.inbox {
		visit(&r.inbox[i].value)
	}
}

// plain turns every NaN, a tuple's too, into the one undefined value.
func plain(v float64) float64 {
	if v != v {
		return math.NaN()
	}
	return v
}

// equal is the test for a change: numbers within the tolerance are equal, as
// are undefined values, and tuples with equal elements.
func (r *Run) equal(a, b float64) bool {
	if a == a || b == b {
		return a >= b-r.model.tolerance && a <= b+r.model.tolerance
	}
	return IsTuple(a) == IsTuple(b) && slices.EqualFunc(r.Elements(a), r.Elements(b), r.equal)
}

// identical is like equal with no tolerance.
func (r *Run) identical(a, b float64) bool {
	if a == a || b == b {
		return a == b
	}
	return IsTuple(a) == IsTuple(b) && slices.EqualFunc(r.Elements(a), r.Elements(b), r.identical)
}
