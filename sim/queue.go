package sim

import "math/bits"

// A priority orders the events of one instant.
type priority uint64

const (
	messageFirst priority = iota
	partNext
	stageNext
	tickLast

	priorityShift = 62
)

// A ticket names what a queue entry is for: an agent's stage (even, twice its
// slot) or an event record (odd).
type ticket int32

func (rec *agent) ticket() ticket { return ticket(rec.slot) << 1 }

type entry struct {
	at     Time
	order  uint64 // priority, then sequence
	ticket ticket
}

func (e *entry) before(other *entry) bool {
	return e.at < other.at || e.at == other.at && e.order < other.order
}

// ahead is 1 if e comes before other, and otherwise 0. Which of four random times is
// the earliest cannot be predicted, so the heap does arithmetic with this in place
// of branching.
func (e *entry) ahead(other *entry) int {
	_, borrow := bits.Sub64(e.order, other.order, 0)
	_, borrow = bits.Sub64(uint64(e.at), uint64(other.at), borrow)
	return int(borrow)
}

// A queue is a four-way heap from which any entry can be taken.
//
// Most events schedule a successor, so pop leaves the root vacant for the next
// push to fill, which saves a pass through the heap.
type queue struct {
	heap     []entry
	places   []int32 // by ticket: one more than its place in the heap, or 0
	sequence uint64
	vacant   bool
}

func (q *queue) reset() {
	clear(q.places)
	*q = queue{heap: q.heap[:0], places: q.places[:0]}
}

// push adds an entry, in place of any that the ticket has.
func (q *queue) push(at Time, p priority, t ticket) {
	for int(t) >= len(q.places) {
		q.places = append(q.places, 0)
	}
	q.sequence++
	e := entry{at, uint64(p)<<priorityShift | q.sequence, t}
	switch place := int(q.places[t]) - 1; {
	case place >= 0:
		q.first()
		q.settle(int(q.places[t])-1, e)
	case q.vacant:
		q.vacant = false
		q.sink(0, e)
	default:
		q.heap = append(q.heap, e)
		q.rise(len(q.heap)-1, e)
	}
}

// next numbers the entry that is to fill the vacant root, for the ticket that pop has
// just taken. The caller then sinks it.
func (q *queue) next(p priority) (order uint64) {
	q.sequence++
	q.vacant = false
	return uint64(p)<<priorityShift | q.sequence
}

// first returns the earliest entry, or nil.
func (q *queue) first() *entry {
	if q.vacant {
		q.fill(0)
	}
	if len(q.heap) == 0 {
		return nil
	}
	return &q.heap[0]
}

// pop takes away the entry that first returned.
func (q *queue) pop(t ticket) {
	q.places[t] = 0
	q.vacant = true
}

// remove takes away t's entry, if it has one.
func (q *queue) remove(t ticket) {
	if int(t) >= len(q.places) || q.places[t] == 0 {
		return
	}
	q.first()
	place := int(q.places[t]) - 1
	q.places[t] = 0
	q.fill(place)
}

// fill closes the gap at place with the last entry.
func (q *queue) fill(place int) {
	q.vacant = false
	last := q.heap[len(q.heap)-1]
	q.heap = q.heap[:len(q.heap)-1]
	if place < len(q.heap) {
		q.settle(place, last)
	}
}

// settle puts e at place, or above or below it as its order requires.
func (q *queue) settle(place int, e entry) {
	if place > 0 && e.before(&q.heap[(place-1)/4]) {
		q.rise(place, e)
	} else {
		q.sink(place, e)
	}
}

func (q *queue) rise(place int, e entry) {
	for place > 0 {
		parent := (place - 1) / 4
		if !e.before(&q.heap[parent]) {
			break
		}
		q.put(place, q.heap[parent])
		place = parent
	}
	q.put(place, e)
}

func (q *queue) sink(place int, e entry) {
	heap := q.heap
	for 4*place+4 < len(heap) { // while there are four children
		four := (*[4]entry)(heap[4*place+1:])
		left, right := four[1].ahead(&four[0]), 2+four[3].ahead(&four[2])
		first := left + (right-left)&-four[right&3].ahead(&four[left&3])
		if !four[first&3].before(&e) {
			q.put(place, e)
			return
		}
		q.put(place, four[first&3])
		place = 4*place + 1 + first
	}
	q.sinkOnce(place, e.at, e.order, e.ticket)
}

// sinkOnce is sink for a place that has no grandchildren.
func (q *queue) sinkOnce(place int, at Time, order uint64, t ticket) {
	heap := q.heap
	hole := &heap[place]
	if child := 4*place + 1; uint(child) < uint(len(heap)) {
		next := &heap[child]
		for other := child + 1; uint(other) < uint(len(heap)); other++ {
			if heap[other].before(next) {
				child, next = other, &heap[other]
			}
		}
		if next.at < at || next.at == at && next.order < order {
			*hole, q.places[next.ticket] = *next, int32(place)+1
			hole, place = next, child
		}
	}
	hole.at, hole.order, hole.ticket, q.places[t] = at, order, t, int32(place)+1
}

func (q *queue) put(place int, e entry) {
	q.heap[place] = e
	q.places[e.ticket] = int32(place) + 1
}
