// Package row is the layout of agents' unboxed fields. The kernel keeps them, and
// compiled scripts read and write them with no call in between.
package row

// A Row is one agent's cells. That of a bool holds 0 or 1, that of a choice its place,
// and that of an agent the bits of its handle.
type Row struct {
	ID    uint32 // 0 while it is nobody's
	Rank  uint16 // of its kind
	Kind  uint16 // its index
	Cells []float64
}

// Has reports whether r has a cell in a column.
func (r *Row) Has(c *Column) bool { return r.Rank-c.First <= c.Span }

// A Column is where a field's cell is, in the rows with ranks from First to First+Span.
type Column struct {
	Offset      int32
	First, Span uint16
	Counter     uint8 // of its writes, which a model with many fields has to share
}

// A Table is a world's rows. A handle is a slot, and then an id in the low 32 bits.
type Table struct {
	Rows []*Row // by slot
	// Unsettled has the kernel ask the stop condition after each event. A script whose
	// condition reads only fields clears it, until one is next written.
	Unsettled bool
	Writes    [1 << 8]uint64
}

// Find returns a handle's row, or nil if that is gone.
func (t *Table) Find(handle uint64) *Row {
	if slot := handle >> 32; slot < uint64(len(t.Rows)) {
		if r := t.Rows[slot]; r.ID == uint32(handle) {
			return r
		}
	}
	return nil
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
		r.Cells[c.Offset], t.Unsettled = x, true
		t.Writes[c.Counter]++
		return true
	}
	return false
}
