package lua

// Nothing that a frozen program's call makes outlives the call. So a thread keeps a few
// lists to lend to natives, and takes them all back when it next begins.
type lender struct {
	tables [8]Table
	items  [512]Value
}

// BorrowList makes a list, and returns it with its n items, none of which may be left nil.
// The host must not keep it past the next Begin or Refill.
func (t *Thread) BorrowList(n int) (list Value, items []Value) {
	tb := t.borrow(n)
	return tb.Value(), tb.list
}

// borrow returns a list of n items, to be filled in. Its price is that of a new one.
func (t *Thread) borrow(n int) *Table {
	if t.lender == nil {
		t.lender = new(lender)
	}
	l, dirty := t.lender, t.dirty
	if int(t.lent) == len(l.tables) || int(t.lentItems)+n > len(l.items) || !t.program.Frozen() {
		tb := t.NewTable(n, 0)
		tb.list = tb.list[:n]
		return tb
	}
	t.allocate(tableBytes + int64(n)*itemBytes)
	tb := &l.tables[t.lent]
	*tb = Table{list: l.items[t.lentItems:][:n:n]}
	t.lent, t.lentItems, t.dirty = t.lent+1, t.lentItems+int32(n), dirty
	return tb
}
