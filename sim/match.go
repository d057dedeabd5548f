package sim

import "slices"

// Matching appends to dst the agents of kind k whose field has a value, in id order. A nil
// kind means all. It is much quicker than reading the field of each.
func (w *World) Matching(dst []Agent, k *Kind, f *Field, v Value) []Agent {
	for _, handle := range w.match(k, f, v) {
		dst = append(dst, w.Agent(handle))
	}
	return dst
}

// CountMatching returns how many those are.
func (w *World) CountMatching(k *Kind, f *Field, v Value) int { return len(w.match(k, f, v)) }

// A question is all that the answer of match depends on. A stop condition, a record and a
// phase often ask the same one in turn, so the last answer is kept.
type question struct {
	kind    *Kind
	field   *Field
	value   Value
	writes  uint64
	spawned uint32
	living  int
}

// match returns the handles of those who match, until it is next called.
func (w *World) match(k *Kind, f *Field, v Value) []uint64 {
	q := question{k, f, v, w.Writes(f), w.spawned, w.Count(nil)}
	if q == w.asked {
		return w.matched
	}
	handles := w.roster(k).handles
	w.asked, w.matched = q, slices.Grow(w.matched[:0], len(handles))
	if f.cell == v.Form() && f.cell != NoForm && f.cell != AgentForm {
		w.matched = w.sift(w.matched[:len(handles)], handles, f, f.pack(v))
		return w.matched
	}
	for _, handle := range handles {
		if a := w.Agent(handle); a.Has(f) && f.Get(a).Equal(v) {
			w.matched = append(w.matched, handle)
		}
	}
	return w.matched
}

// sift is match for a cell. It copies every handle and counts only some, which needs no branch.
func (w *World) sift(dst, handles []uint64, f *Field, wanted float64) []uint64 {
	n, column, rows := 0, f.column, w.rows.Rows
	for _, handle := range handles {
		if r := rows[handle>>32]; r.ID == uint32(handle) && r.Has(&column) {
			if dst[n] = handle; r.Cells[column.Offset] == wanted {
				n++
			}
		}
	}
	return dst[:n]
}
