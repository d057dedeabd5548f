package sim

import (
	"cmp"
	"slices"
)

// A priority orders the events of one instant.
type priority uint8

const (
	messageFirst priority = iota
	partNext
	stageNext
	tickLast
)

// A ticket names what a queue entry is for: an agent's stage (even, twice its
// slot) or an event record (odd).
type ticket int32

func (rec *agent) ticket() ticket { return ticket(rec.slot) << 1 }

type entry struct {
	at       Time
	ticket   ticket
	priority priority
}

// A queue gives out entries by time, then priority, then first come. None may be added
// that is due before the last one given out.
//
// A few are kept in a sorted array. More than that go to a wheel, until it is empty again.
type queue struct {
	few   [maxFew]entry // the latest first
	count uint          // of those
	room  uint          // for those: none while the wheel is in use
	wheel wheel
}

const maxFew = 16

func (q *queue) reset() {
	if q.count, q.room = 0, maxFew; q.wheel.count > 0 {
		q.wheel.clear()
	}
}

// add adds an entry for a ticket that has none.
func (q *queue) add(now Time, e entry) {
	switch {
	case q.count < q.room:
		q.insert(e)
		return
	case q.room > 0:
		q.wheel.start(now)
		for q.room = 0; q.count > 0; q.count-- {
			q.wheel.add(q.few[q.count-1])
		}
	}
	q.wheel.add(e)
}

// insert is add, where there is room among the few.
func (q *queue) insert(e entry) {
	i := q.count
	for q.count++; i > 0; i-- {
		other := &q.few[(i-1)%maxFew]
		if other.at > e.at || other.at == e.at && other.priority > e.priority {
			break
		}
		q.few[i%maxFew] = *other
	}
	q.few[i%maxFew] = e
}

// remove takes away t's entry, if it has one.
func (q *queue) remove(t ticket) {
	if q.room == 0 {
		q.wheel.remove(t)
		return
	}
	for i := range q.count {
		if q.few[i].ticket == t {
			for q.count--; i < q.count; i++ {
				q.few[i] = q.few[i+1]
			}
			return
		}
	}
}

// next returns the time of the first entry, or Forever.
func (q *queue) next() Time {
	if q.count > 0 {
		return q.first().at
	}
	return q.wheel.first()
}

// draw moves the wheel's first entry among the few, if it is due by until.
func (q *queue) draw(until Time) {
	if at, t, ok := q.wheel.pop(until); ok {
		q.few[0].at, q.few[0].ticket, q.count = at, t, 1
	}
	if q.wheel.count == 0 {
		q.room = maxFew
	}
}

// first returns the first of the few. There must be one.
func (q *queue) first() *entry { return &q.few[(q.count-1)%maxFew] }

// pop takes it away.
func (q *queue) pop() *entry {
	first := q.first()
	q.count--
	return first
}

// entries returns them all, in order.
func (q *queue) entries() []entry {
	var all []entry
	q.wheel.each(func(_ ticket, place uint32) { all = append(all, q.wheel.pool[place]) })
	for _, e := range slices.Backward(q.few[:q.count]) {
		all = append(all, e)
	}
	slices.SortStableFunc(all, func(a, b entry) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.priority, b.priority)) })
	return all
}
