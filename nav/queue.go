package nav

import (
	"math"
	"math/bits"
)

// An entry is a node waiting to be expanded, packed so that entries compare as
// 128-bit integers, with no branch for the processor to mispredict.
type entry struct{ high, low uint64 }

// newEntry orders nodes by their cost so far plus the least that can be left,
// and among equals puts the one with least left first.
func newEntry(node int, cost, left float64) entry {
	return entry{math.Float64bits(cost + left), uint64(math.Float32bits(float32(left)))<<32 | uint64(node)}
}

// before returns 1 if a comes before b, and otherwise 0.
func (a entry) before(b entry) int {
	_, borrow := bits.Sub64(a.low, b.low, 0)
	_, borrow = bits.Sub64(a.high, b.high, borrow)
	return int(borrow)
}

// A queue is a binary heap. A node that is reached again more cheaply is pushed
// again, and its older entry skipped when it comes up.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	q.raise(len(*q)-1, e)
}

func (q queue) raise(i int, e entry) {
	for i > 0 && e.before(q[(i-1)/2]) == 1 {
		q[i] = q[(i-1)/2]
		i = (i - 1) / 2
	}
	q[i] = e
}

// pop sinks the hole at the top to a leaf and fills it from the end, which
// takes half the comparisons of sinking the last entry.
func (q *queue) pop() int32 {
	h := *q
	top, n := int32(h[0].low), len(h)-1
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		child += h[child+1].before(h[child])
		h[i], i = h[child], child
	}
	h.raise(i, h[n])
	*q = h[:n]
	return top
}
