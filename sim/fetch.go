package sim

import "math"

// Agents take their turns in an order that scatters them over memory, so each would keep
// the CPU waiting. Loads that do not depend on each other overlap, so it pays to touch a
// few agents' records together, just before they are needed.

// A Fetcher is a part that keeps something for each agent. It is shown the handles of
// those whose turns are near, to touch what they will need, and returns any sum of that.
type Fetcher interface{ Fetch(handles []uint64) uint64 }

// fetch has a loop for each step of the way, since a short loop has more loads in flight.
func (w *World) fetch(handles []uint64) {
	agents, rows, sum := w.agents, w.rows.Rows, uint64(0)
	for _, handle := range handles {
		sum += uint64(rows[handle>>32].ID) // which is how a script gets there
	}
	for _, part := range w.fetchers {
		sum += part.Fetch(handles)
	}
	for _, handle := range handles {
		sum += agents[handle>>32].firstCell()
	}
	w.fetched = sum
}

func (w *World) fetchDue(entries []entry) {
	var sum uint64
	for _, e := range entries {
		if e.ticket&1 == 0 {
			rec := w.agents[e.ticket>>1]
			sum += rec.firstCell() + uint64(rec.turn)
		}
	}
	w.fetched = sum
}

func (rec *agent) firstCell() uint64 {
	if len(rec.Cells) == 0 {
		return 0
	}
	return math.Float64bits(rec.Cells[0])
}
