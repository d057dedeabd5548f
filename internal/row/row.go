// Package row is the layout of agents' unboxed fields. The kernel keeps them, and
// compiled scripts read them with no call in between.
package row

// A Row is one agent's cells. That of a bool holds 0 or 1, that of a choice its place,
// and that of an agent the bits of its handle.
type Row struct {
	ID    uint32 // 0 while it is nobody's
	Rank  uint16 // of its kind
	Cells []float64
}

// A Column is where a field's cell is, in the rows with ranks from First to First+Span.
type Column struct {
	Offset      int32
	First, Span uint16
	Counter     uint8 // of its writes, which a model with many fields has to share
}

// A Table is a world's rows. A handle is a slot, and then an id in the low 32 bits.
type Table struct {
	Rows   []*Row // by slot
	Writes [1 << 8]uint64
}

// Get reads a cell. It reports false if the row is gone, or lacks the column.
func (t *Table) Get(handle uint64, c *Column) (float64, bool) {
	if slot := handle >> 32; slot < uint64(len(t.Rows)) {
		if r := t.Rows[slot]; r.ID == uint32(handle) && r.Rank-c.First <= c.Span {
			return r.Cells[c.Offset], true
		}
	}
	return 0, false
}

// Set is the reverse of Get.
func (t *Table) Set(handle uint64, c *Column, x float64) bool {
	if r := t.Rows[handle>>32]; r.ID == uint32(handle) && r.Rank-c.First <= c.Span {
		r.Cells[c.Offset] = x
		t.Writes[c.Counter]++
		return true
	}
	return false
}
