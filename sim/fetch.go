package sim

import "math"

// Agents take their turns in an order that scatters them over memory, so each would keep
// the CPU waiting. Loads that do not depend on each other overlap, so it pays to touch a
// few agents' records together, just before they are needed.

// fetch reads from the cache lines of a record that any callback needs.
func (rec *agent) fetch() uint64 {
	sum := uint64(rec.ID) + rec.stream.State()[1]
	if len(rec.Cells) > 0 {
		sum += math.Float64bits(rec.Cells[0])
	}
	return sum
}

func (w *World) fetch(handles []uint64) {
	var sum uint64
	for _, handle := range handles {
		sum += w.agents[handle>>32].fetch()
	}
	w.fetched = sum
}

func (w *World) fetchDue(entries []entry) {
	var sum uint64
	for _, e := range entries {
		if e.ticket&1 == 0 {
			rec := w.agents[e.ticket>>1]
			sum += rec.fetch() + uint64(rec.awaits) + uint64(rec.turn)
		}
	}
	w.fetched = sum
}
