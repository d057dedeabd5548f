package sim

import "math/bits"

// makeBatch sorts the wheel's first list, whose soonest entry is at the base, into the batch.
// It shares the entries among about as many bins by time, which leaves few out of order.
func (w *wheel) makeBatch(list int) {
	entries, latest := w.gather(list)
	binBits := bits.Len(uint(len(entries) - 1))
	shift := uint(max(bits.Len64(uint64(latest-w.base))-binBits, 0)) % 64
	var starts [batchSize]uint16
	for _, e := range entries {
		starts[uint8((e.at-w.base)>>shift)]++
	}
	var before uint16
	for bin, count := range starts[:1<<binBits] {
		starts[bin], before = before, before+count
	}
	batch := w.pool[chunkSize:][:len(entries)]
	for _, e := range entries {
		bin := uint8((e.at - w.base) >> shift)
		batch[starts[bin]] = e
		starts[bin]++
	}
	for i := 1; i < len(batch); i++ {
		for j := i; j > 0 && batch[j].before(batch[j-1]); j-- {
			batch[j], batch[j-1] = batch[j-1], batch[j]
		}
	}
	w.next, w.end = chunkSize, chunkSize+uint32(len(batch))
	if w.indexed {
		for i, e := range batch {
			w.places[e.ticket] = chunkSize + uint32(i)
		}
	}
	if w.count > cached {
		w.soon(batch)
	}
}

// gather empties a list, and returns its entries and the latest of their times.
func (w *wheel) gather(list int) (all []entry, latest Time) {
	all = w.unsorted[:0]
	place, last := w.lists[list].first, w.lists[list].last
	for w.empty(list); place != 0; {
		entries, next := w.piece(place, last)
		for _, e := range entries {
			if e.ticket != noTicket {
				all, latest = append(all, e), max(latest, e.at)
			}
		}
		w.release(place)
		place = next
	}
	w.unsorted = all
	return all, latest
}

func (w *wheel) skipRemoved() {
	for w.next < w.end && w.pool[w.next].ticket == noTicket {
		w.next++
	}
}

func (e entry) before(other entry) bool {
	return e.at < other.at || e.at == other.at && e.priority < other.priority
}
