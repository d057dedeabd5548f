package sim

import "math/bits"

// A wheel is a radix queue, whose cost does not grow with its length.
//
// It reads a time as digits, and keeps an entry in the list for the highest digit in which
// that differs from the base, and for its value there. Entries for the base itself have a
// list for each priority. So the lists are in order of time. When the first holds several
// entries, the base moves up to its soonest and they are dealt out among earlier lists.
// Entries that tie always share a list, in the order that they came.
type wheel struct {
	base  Time
	count int
	lists *[lists]list
	used  [(lists + 63) / 64]uint64 // a bit for each list that has entries
	words uint64                    // a bit for each word of used that is not 0

	// A list is a chain of chunks of the pool, so that it can be read without waiting on
	// memory for each entry. Chunk 0 stands for none.
	pool   []entry
	after  []uint32 // by chunk: the next in its list, or among the free
	free   uint32
	places []uint32 // by ticket: where its entry is in the pool, or 0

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
	cached     = 4096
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
	if w.base = now; w.lists == nil {
		w.lists = new([lists]list)
	}
	w.pool, w.after, w.free = append(w.pool[:0], make([]entry, chunkSize)...), append(w.after[:0], 0), 0
}

func (w *wheel) clear() {
	for w.words != 0 {
		w.empty(w.firstList())
	}
	w.places, w.count = w.places[:0], 0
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
	for int(e.ticket) >= len(w.places) {
		w.places = append(w.places, 0)
	}
	w.count++
	w.file(e)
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
	w.pool[place], w.places[e.ticket] = e, place
}

func (w *wheel) newChunk() uint32 {
	chunk := w.free
	if chunk == 0 {
		return w.grow()
	}
	w.free = w.after[chunk]
	return chunk
}

func (w *wheel) grow() uint32 {
	w.pool, w.after = append(w.pool, make([]entry, chunkSize)...), append(w.after, 0)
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
	place, last, soon := l.first, l.last, w.count > cached && l.live <= 256
	for w.empty(i); place != 0; {
		entries, next := w.piece(place, last)
		if soon {
			w.soon(entries)
		}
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
	if int(t) >= len(w.places) || w.places[t] == 0 {
		return
	}
	e := &w.pool[w.places[t]]
	i := w.listFor(*e)
	l := &w.lists[i]
	if e.at == l.soonest && i >= priorities {
		l.soonest = unknown
	}
	e.ticket, w.places[t] = noTicket, 0
	w.count, l.live, l.removed = w.count-1, l.live-1, l.removed+1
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

func (w *wheel) pop(until Time) (at Time, t ticket, ok bool) {
	if w.count == 0 {
		return 0, 0, false
	}
	i := w.firstList()
	if at = w.soonest(i); at > until {
		return 0, 0, false
	}
	if w.base = at; i >= priorities && w.lists[i].first != w.lists[i].last {
		w.deal(i)
		i = w.firstList()
	}
	t = w.shift(i)
	w.count, w.places[t] = w.count-1, 0
	return at, t, true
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

// entries returns them all, with those that tie in order.
func (w *wheel) entries() (all []entry) {
	for i := 0; len(all) < w.count; i++ {
		for place := w.lists[i].first; place != 0; {
			var entries []entry
			entries, place = w.piece(place, w.lists[i].last)
			for _, e := range entries {
				if e.ticket != noTicket {
					all = append(all, e)
				}
			}
		}
	}
	return all
}
