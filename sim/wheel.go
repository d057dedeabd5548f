package sim

import (
	"math/bits"

	"github.com/folkwork/folkwork/internal/grow"
)

// A wheel is a radix queue, whose cost does not grow with its length.
//
// It reads a time as digits, and keeps an entry in the list for the highest digit in which
// that differs from the base, and for its value there. Entries for the base itself have a
// list for each priority. So the lists are in order of time. When the first holds several
// entries, the base moves up to its soonest and they are dealt out among earlier lists.
// Entries that tie always share a list, in the order that they came.
//
// A short list is sorted into the batch instead. What comes later goes to the lists as
// ever, so the first entry is the batch's or the first list's.
type wheel struct {
	base  Time
	count int
	lists *[lists]list
	used  [(lists + 63) / 64]uint64 // a bit for each list that has entries
	words uint64                    // a bit for each word of used that is not 0

	// A list is a chain of chunks of the pool, so that it can be read without waiting on
	// memory for each entry. Chunk 0 stands for none.
	pool  []entry
	after []uint32 // by chunk: the next in its list, or among the free
	free  uint32

	queued  []uint64 // a bit for each ticket that has an entry
	places  []uint32 // by ticket: where that is in the pool
	indexed bool     // whether places is kept up, which it is from the first removal

	// The batch is pool[next:end], in the chunks that follow chunk 0. Its first entry is live.
	next, end uint32
	unsorted  []entry

	// soon is shown entries shortly before they are due, if there are too many for the
	// cache to hold their agents.
	soon func([]entry)
}

const (
	digitBits  = 8
	digits     = (63 + digitBits - 1) / digitBits
	priorities = int(tickLast) + 1
	lists      = priorities + digits<<digitBits
	chunkSize  = 16
	batchSize  = 256
	reserved   = 1 + batchSize/chunkSize // chunks
	cached     = 256                     // agents whose records fit the nearest cache
)

type list struct {
	soonest       Time   // or unknown
	first, last   uint32 // places in the pool
	live, removed int32
}

const (
	unknown  Time   = -1
	noTicket ticket = -1 // of an entry that has been removed
)

// start readies an empty wheel for entries from now on.
func (w *wheel) start(now Time) {
	if w.lists == nil {
		w.lists, w.pool, w.after = new([lists]list), make([]entry, reserved*chunkSize), make([]uint32, reserved)
	}
	w.base, w.pool, w.after, w.free = now, w.pool[:reserved*chunkSize], w.after[:reserved], 0
}

func (w *wheel) clear() {
	for w.words != 0 {
		w.empty(w.firstList())
	}
	w.queued, w.indexed, w.count, w.next = w.queued[:0], false, 0, w.end
}

func (w *wheel) listFor(e entry) int {
	differs := uint64(e.at ^ w.base)
	if differs == 0 {
		return int(e.priority)
	}
	digit := uint(bits.Len64(differs)-1) / digitBits
	return priorities + int(digit<<digitBits+uint(e.at>>(digit*digitBits%64))%(1<<digitBits))
}

func (w *wheel) firstList() int {
	word := bits.TrailingZeros64(w.words)
	return 64*word + bits.TrailingZeros64(w.used[word])
}

func (w *wheel) add(e entry) {
	for int(e.ticket>>6) >= len(w.queued) {
		w.queued = append(w.queued, 0)
	}
	w.queued[e.ticket>>6] |= 1 << (e.ticket & 63)
	w.count++
	w.file(e)
}

// forget notes that a ticket's entry has left.
func (w *wheel) forget(t ticket) {
	w.queued[t>>6] &^= 1 << (t & 63)
	w.count--
}

// locate notes where a ticket's entry is.
func (w *wheel) locate(t ticket, place uint32) {
	for int(t) >= len(w.places) {
		w.places = grow.Append(w.places, 0)
	}
	w.places[t] = place
}

// file puts an entry at the end of its list.
func (w *wheel) file(e entry) {
	i := w.listFor(e)
	l := &w.lists[i]
	place := l.last + 1
	if l.live == 0 {
		place = w.newChunk() * chunkSize
		l.soonest, l.first = e.at, place
		w.used[i>>6] |= 1 << (i & 63)
		w.words |= 1 << (i >> 6 & 63)
	} else if place%chunkSize == 0 {
		chunk := w.newChunk()
		w.after[l.last/chunkSize], place = chunk, chunk*chunkSize
	}
	l.last, l.live, l.soonest = place, l.live+1, min(l.soonest, e.at)
	if w.pool[place] = e; w.indexed {
		w.locate(e.ticket, place)
	}
}

func (w *wheel) newChunk() uint32 {
	chunk := w.free
	if chunk == 0 {
		return w.extend()
	}
	w.free = w.after[chunk]
	return chunk
}

func (w *wheel) extend() uint32 {
	for range chunkSize {
		w.pool = grow.Append(w.pool, entry{})
	}
	w.after = append(w.after, 0)
	return uint32(len(w.after) - 1)
}

// release frees the chunk that has a place in it.
func (w *wheel) release(place uint32) { w.after[place/chunkSize], w.free = w.free, place/chunkSize }

// empty forgets what a list holds.
func (w *wheel) empty(i int) {
	w.lists[i] = list{}
	if w.used[i>>6] &^= 1 << (i & 63); w.used[i>>6] == 0 {
		w.words &^= 1 << (i >> 6 & 63)
	}
}

// piece returns a list's entries from a place to the end of its chunk, and the place
// that follows them, or 0.
func (w *wheel) piece(from, last uint32) ([]entry, uint32) {
	chunk := from / chunkSize
	if chunk == last/chunkSize {
		return w.pool[from : last+1], 0
	}
	return w.pool[from : (chunk+1)*chunkSize], w.after[chunk] * chunkSize
}

// deal files a list's entries afresh, and drops those that have been removed.
func (w *wheel) deal(i int) {
	l := &w.lists[i]
	place, last := l.first, l.last
	for w.empty(i); place != 0; {
		entries, next := w.piece(place, last)
		for _, e := range entries {
			if e.ticket != noTicket {
				w.file(e)
			}
		}
		w.release(place)
		place = next
	}
}

func (w *wheel) remove(t ticket) {
	if int(t>>6) >= len(w.queued) || w.queued[t>>6]>>(t&63)&1 == 0 {
		return
	} else if !w.indexed {
		w.indexed = true
		w.each(w.locate)
	}
	w.forget(t)
	e := &w.pool[w.places[t]]
	if w.places[t] < reserved*chunkSize {
		e.ticket = noTicket
		w.skipRemoved()
		return
	}
	i := w.listFor(*e)
	l := &w.lists[i]
	if e.at == l.soonest && i >= priorities {
		l.soonest = unknown
	}
	e.ticket, l.live, l.removed = noTicket, l.live-1, l.removed+1
	if l.live == 0 || l.removed > l.live+chunkSize {
		w.deal(i)
	}
}

// soonest returns when the first of a list's entries is due.
func (w *wheel) soonest(i int) Time {
	if w.lists[i].soonest == unknown {
		w.deal(i)
	}
	return w.lists[i].soonest
}

// first returns when the first entry is due, or Forever.
func (w *wheel) first() Time {
	at := Forever
	if w.words != 0 {
		at = w.soonest(w.firstList())
	}
	if w.next < w.end {
		at = min(at, w.pool[w.next].at)
	}
	return at
}

// pop takes away the first entry, if it is due by until.
func (w *wheel) pop(until Time) (at Time, t ticket, ok bool) {
	for w.words != 0 {
		i, batched := w.firstList(), w.next < w.end
		l, head := &w.lists[i], &w.pool[w.next]
		if batched && head.at < l.soonest {
			break
		}
		at = w.soonest(i)
		tied := batched && head.at == at
		if batched && head.at < at || tied && i < priorities && int(head.priority) <= i {
			break
		} else if at > until {
			return 0, 0, false
		}
		switch w.base = at; {
		case i < priorities || l.first == l.last && !tied:
			t = w.shift(i)
			w.forget(t)
			return at, t, true
		case !batched && l.live <= batchSize:
			w.makeBatch(i)
		default:
			w.deal(i)
		}
	}
	if w.next == w.end || w.pool[w.next].at > until {
		return 0, 0, false
	}
	head := w.pool[w.next]
	w.next++
	w.forget(head.ticket)
	w.skipRemoved()
	return head.at, head.ticket, true
}

// shift takes the first entry off a list.
func (w *wheel) shift(i int) ticket {
	for l := &w.lists[i]; ; l.removed-- {
		place := l.first
		t := w.pool[place].ticket
		if place == l.last {
			w.release(place)
			w.empty(i)
			return t
		} else if l.first++; l.first%chunkSize == 0 {
			l.first = w.after[place/chunkSize] * chunkSize
			w.release(place)
		}
		if t != noTicket {
			if l.live--; l.live == 0 {
				w.deal(i)
			}
			return t
		}
	}
}

// each visits the entries' places, with those that tie in order.
func (w *wheel) each(visit func(t ticket, place uint32)) {
	left := w.count
	stretch := func(from uint32, entries []entry) {
		for i, e := range entries {
			if e.ticket != noTicket {
				visit(e.ticket, from+uint32(i))
				left--
			}
		}
	}
	stretch(w.next, w.pool[w.next:w.end])
	for i := 0; left > 0; i++ {
		for place := w.lists[i].first; place != 0; {
			entries, next := w.piece(place, w.lists[i].last)
			stretch(place, entries)
			place = next
		}
	}
}
