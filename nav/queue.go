package nav

// An entry is a node waiting to be expanded.
type entry struct {
	total float64 // the cost so far plus the least that can remain
	left  float32 // what can remain: among equals, the nearest goes first
	node  int32
}

func (a entry) before(b entry) bool {
	return a.total < b.total || a.total == b.total && a.left < b.left
}

// A queue is a binary heap. A node that is reached again more cheaply is pushed
// again, and its older entry skipped when it comes up.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	q.raise(len(*q)-1, e)
}

func (q queue) raise(i int, e entry) {
	for i > 0 && e.before(q[(i-1)/2]) {
		q[i] = q[(i-1)/2]
		i = (i - 1) / 2
	}
	q[i] = e
}

// pop sinks the hole at the top to a leaf and fills it from the end, which
// takes half the comparisons of sinking the last entry.
func (q *queue) pop() int32 {
	h := *q
	top, n := h[0].node, len(h)-1
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if h[child+1].before(h[child]) {
			child++
		}
		h[i], i = h[child], child
	}
	h.raise(i, h[n])
	*q = h[:n]
	return top
}
