package cells

import (
	"container/heap"
	"slices"

	"golang.org/x/sys/cpu"
)

// An entry is a value on its way to a cell's port. For an inertial cell it only
// notes that the timer was set, and is stale if it has been set again since.
type entry struct {
	cell, port int32
	value      float64
}

// A bucket holds the entries of one instant, in the order they were queued.
type bucket struct {
	time    int64
	entries []entry
}

// A queue orders entries by time. Delays are mostly alike, so that a push is
// mostly an append to the bucket used last.
type queue struct {
	_       cpu.CacheLinePad // a worker writes to its queue while others read what lies around it
	buckets bucketHeap
	byTime  map[int64]*bucket
	recent  *bucket
	spare   []*bucket
	size    int
	_       cpu.CacheLinePad
}

// at returns the bucket for a time, which the caller must not leave empty.
func (q *queue) at(time int64) *bucket {
	if q.recent != nil && q.recent.time == time {
		return q.recent
	}
	b := q.byTime[time]
	if b == nil {
		if last := len(q.spare) - 1; last >= 0 {
			b, q.spare = q.spare[last], q.spare[:last]
		} else {
			b = new(bucket)
		}
		if q.byTime == nil {
			q.byTime = map[int64]*bucket{}
		}
		b.time, q.byTime[time] = time, b
		heap.Push(&q.buckets, b)
	}
	q.recent = b
	return b
}

// extend adds n entries at a time, for the caller to fill in.
func (q *queue) extend(time int64, n int) []entry {
	b := q.at(time)
	had := len(b.entries)
	if had+n > cap(b.entries) {
		// Doubling leaves less garbage behind a huge round than append's own growth.
		b.entries = slices.Grow(b.entries, had+n)
	}
	b.entries = b.entries[:had+n]
	q.size += n
	return b.entries[had:]
}

func (q *queue) push(time int64, entries ...entry) { copy(q.extend(time, len(entries)), entries) }

// first returns the earliest bucket, or nil.
func (q *queue) first() *bucket {
	if len(q.buckets) == 0 {
		return nil
	}
	return q.buckets[0]
}

// drop discards the earliest bucket.
func (q *queue) drop() {
	b := heap.Pop(&q.buckets).(*bucket)
	delete(q.byTime, b.time)
	q.size -= len(b.entries)
	b.entries, q.recent = b.entries[:0], nil
	q.spare = append(q.spare, b)
}

func (q *queue) clear() {
	for q.first() != nil {
		q.drop()
	}
}

// take moves all of other's entries behind q's own.
func (q *queue) take(other *queue) {
	for b := other.first(); b != nil; b = other.first() {
		q.push(b.time, b.entries...)
		other.drop()
	}
}

type bucketHeap []*bucket

func (h bucketHeap) Len() int           { return len(h) }
func (h bucketHeap) Less(i, j int) bool { return h[i].time < h[j].time }
func (h bucketHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *bucketHeap) Push(b any)        { *h = append(*h, b.(*bucket)) }

func (h *bucketHeap) Pop() any {
	last := len(*h) - 1
	b := (*h)[last]
	*h = (*h)[:last]
	return b
}
