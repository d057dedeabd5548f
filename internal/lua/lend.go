package lua

// Nothing that a frozen program's call makes outlives the call. So a thread keeps a few
// lists to lend to natives, and takes them all back when it next begins.
type lender struct {
	tables [8]Table
	items  [512]Value
}

// NewHandleList makes a list of n handles, whose bits a function gives by position from 0.
// The host must not keep it past the next Begin or Refill.
func (t *Thread) NewHandleList(class *Class, n int, bits func(i int) uint64) Value {
	tb := t.borrow(n)
	for i := range tb.list {
		tb.list[i] = Handle(class, bits(i))
	}
	return tb.Value()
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
