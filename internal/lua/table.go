package lua

// A Table is a Lua table that remembers the order in which keys were added.
// Its methods are raw: they use no metamethods and charge no budget.
type Table struct {
	// list holds keys 1 to len(list), and never ends with nil.
	list []Value
	// entries holds all other keys, oldest first. A deleted entry keeps its key,
	// so that a traversal can go on from it, until the key is added again.
	entries []entry
	// index is an open hash table of positions in entries, plus one. It is nil
	// while a linear search is quicker.
	index []int32
	// stamps tells, for each item of list, how many entries are older. It is nil
	// while none are.
	stamps  []int32
	deleted int
	counted uint32 // by which census

	meta   *Table
	frozen *origin
}

// NewTable makes a table with room for so many list items and other fields.
func NewTable(items, fields int) *Table {
	return &Table{list: make([]Value, 0, items), entries: make([]entry, 0, fields)}
}

// Value returns tb as a Value.
func (tb *Table) Value() Value { return Value{ref: tb} }

// Get returns the value of a key, or nil.
func (tb *Table) Get(key Value) Value {
	if i := key.position(); i > 0 && i <= len(tb.list) {
		return tb.list[i-1]
	}
	return tb.valueAt(tb.find(key))
}

// Field is Get for a string.
func (tb *Table) Field(name string) Value { return tb.valueAt(tb.findString(name)) }

// Set sets or deletes a key, which must not be nil or NaN. The table must not
// be frozen. Natives that change a script's table use Thread.RawSet.
func (tb *Table) Set(key, value Value) {
	if tb.frozen != nil {
		panic("lua: Set on a frozen table")
	}
	tb.put(key, value)
}

// SetField is Set for a string.
func (tb *Table) SetField(name string, value Value) { tb.Set(String(name), value) }

// Append sets the key after Len.
func (tb *Table) Append(value Value) { tb.Set(integer(tb.Len()+1), value) }

// Len is the # operator: an n whose value is not nil while that of n+1 is.
func (tb *Table) Len() int {
	if len(tb.entries) == 0 {
		return len(tb.list)
	}
	return tb.searchLen()
}

// searchLen follows a list that may go on among the entries.
func (tb *Table) searchLen() int {
	low := len(tb.list)
	has := func(i int) bool { return !tb.valueAt(tb.find(integer(i))).IsNil() }
	// Of more keys in a row than there are entries, one must be missing.
	end := low + len(tb.entries) + 1
	high := low + 1
	for step := 1; has(high); step *= 2 {
		if high > end {
			for low = len(tb.list); has(low + 1); low++ {
			}
			return low
		}
		low, high = high, high+step
	}
	for high-low > 1 {
		if middle := low + (high-low)/2; has(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// put sets or deletes a key, and returns the bytes that this added.
func (tb *Table) put(key, value Value) int {
	position := key.position()
	if position > 0 && position <= len(tb.list) {
		tb.list[position-1] = value
		tb.trim()
		return 0
	}
	i := -1
	if len(tb.entries) > 0 {
		i = tb.find(key)
	}
	if !tb.valueAt(i).IsNil() {
		if tb.entries[i].value = value; value.IsNil() {
			tb.deleted++
		}
		return 0
	}
	if value.IsNil() {
		return 0
	}
	if i >= 0 {
		tb.entries[i] = entry{}
	}
	if position == len(tb.list)+1 {
		tb.push(value)
		return itemBytes
	}
	tb.add(key, value)
	return entryBytes
}

// place sets a list item for a constructor, which keeps even a nil in the list
// until it has finished.
func (tb *Table) place(position int, value Value) {
	for len(tb.list) < position {
		if i := tb.find(integer(len(tb.list) + 1)); i >= 0 {
			tb.put(tb.entries[i].key, Value{})
			tb.entries[i] = entry{}
		}
		tb.push(Value{})
	}
	tb.list[position-1] = value
}

func (tb *Table) trim() {
	for n := len(tb.list); n > 0 && tb.list[n-1].IsNil(); n-- {
		tb.list = tb.list[:n-1]
	}
}

func (tb *Table) push(value Value) {
	if tb.stamps == nil && len(tb.entries) > 0 {
		tb.stamps = make([]int32, len(tb.list), len(tb.list)+4)
	}
	if tb.stamps != nil {
		tb.stamps = append(tb.stamps[:len(tb.list)], int32(len(tb.entries)))
	}
	tb.list = append(roomy(tb.list), value)
}

// roomy doubles a full slice. Append would copy a long one more often, and
// choose capacities that vary by platform.
func roomy[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return append(make([]T, 0, max(4, 2*len(s))), s...)
}

// SetMetatable is setmetatable for a table that the host is still building.
func (tb *Table) SetMetatable(meta *Table) { tb.meta = meta }

// Frozen reports whether the table can never change again.
func (tb *Table) Frozen() bool { return tb.frozen != nil }
