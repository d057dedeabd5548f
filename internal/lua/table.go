package lua

import (
	"hash/maphash"
	"math"
	"math/bits"
)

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

	meta   *Table
	frozen *origin
}

type entry struct{ key, value Value }

const maxLinear = 8

// hashSeed affects only where entries sit in an index, never their order.
var hashSeed = maphash.MakeSeed()

// NewTable makes a table with room for so many list items and other fields.
func NewTable(items, fields int) *Table {
	return &Table{list: make([]Value, 0, items), entries: make([]entry, 0, fields)}
}

// Value returns tb as a Value.
func (tb *Table) Value() Value { return Value{ref: tb} }

// Metatable returns the table's metatable, or nil.
func (tb *Table) Metatable() *Table { return tb.meta }

// Get returns the value of a key, or nil.
func (tb *Table) Get(key Value) Value {
	if i := key.position(); i > 0 && i <= len(tb.list) {
		return tb.list[i-1]
	}
	return tb.valueAt(tb.find(key))
}

// Field is Get for a string.
func (tb *Table) Field(name string) Value {
	var hash uint64
	if tb.index != nil {
		hash = hashString(name)
	}
	return tb.valueAt(tb.findString(name, hash))
}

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
	low := len(tb.list)
	if len(tb.entries) == 0 {
		return low
	}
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

func (tb *Table) valueAt(i int) Value {
	if i < 0 {
		return Value{}
	}
	return tb.entries[i].value
}

func hashString(s string) uint64 { return maphash.String(hashSeed, s) }

func hashOf(key Value) uint64 {
	switch ref := key.ref.(type) {
	case string:
		return hashString(ref)
	case *Table:
		return maphash.Comparable(hashSeed, ref)
	case *Function:
		return maphash.Comparable(hashSeed, ref)
	}
	if key.n == 0 { // of either sign
		return 0
	}
	return maphash.Comparable(hashSeed, math.Float64bits(key.n))
}

// find returns the position of a key's entry, which may be deleted, or -1.
func (tb *Table) find(key Value) int {
	if tb.index == nil {
		for i := range tb.entries {
			if k := tb.entries[i].key; k.n == key.n && k.Equal(key) && !k.IsNil() {
				return i
			}
		}
		return -1
	}
	mask := uint64(len(tb.index) - 1)
	for slot := hashOf(key); ; slot++ {
		i := int(tb.index[slot&mask]) - 1
		if i < 0 || tb.entries[i].key.Equal(key) && !key.IsNil() {
			return i
		}
	}
}

// findString is find for a string whose hash is known.
func (tb *Table) findString(name string, hash uint64) int {
	if tb.index == nil {
		for i := range tb.entries {
			if s, ok := tb.entries[i].key.ref.(string); ok && sameString(s, name) {
				return i
			}
		}
		return -1
	}
	mask := uint64(len(tb.index) - 1)
	for slot := hash; ; slot++ {
		i := int(tb.index[slot&mask]) - 1
		if i < 0 {
			return i
		}
		if s, ok := tb.entries[i].key.ref.(string); ok && sameString(s, name) {
			return i
		}
	}
}

// sameString is ==, but tells most short names apart without a call.
func sameString(a, b string) bool {
	return len(a) == len(b) && (a == "" || a[0] == b[0] && (len(a) == 1 || a == b))
}

// put sets or deletes a key, and returns the bytes that this added.
func (tb *Table) put(key, value Value) int {
	position := key.position()
	if position > 0 && position <= len(tb.list) {
		tb.list[position-1] = value
		tb.trim()
		return 0
	}
	i := tb.find(key)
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
		tb.entries[i].key = Value{}
	}
	if position == len(tb.list)+1 {
		tb.push(value)
		return itemBytes
	}
	tb.add(key, value)
	return entryBytes
}

// place sets a list item for a constructor, which keeps even a nil in the list
// and trims it afterwards.
func (tb *Table) place(position int, value Value) {
	for len(tb.list) < position {
		if i := tb.find(integer(len(tb.list) + 1)); i >= 0 {
			tb.put(tb.entries[i].key, Value{})
			tb.entries[i].key = Value{}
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
	if cap(tb.list) == 0 {
		tb.list = make([]Value, 0, 4)
	}
	tb.list = append(tb.list, value)
}

// add appends an entry for a key that has none.
func (tb *Table) add(key, value Value) {
	if tb.deleted > (len(tb.entries)+len(tb.stamps)/4)/2 {
		tb.compact()
	}
	if cap(tb.entries) == 0 {
		tb.entries = make([]entry, 0, 4)
	}
	tb.entries = append(tb.entries, entry{key, value})
	if 2*len(tb.entries) <= len(tb.index) {
		tb.link(len(tb.entries) - 1)
	} else if len(tb.entries) > maxLinear {
		tb.index = make([]int32, 2<<bits.Len(uint(len(tb.entries))))
		for i, e := range tb.entries {
			if !e.key.IsNil() {
				tb.link(i)
			}
		}
	}
}

// link puts an entry in the index, in a slot that is empty or has lost its key.
func (tb *Table) link(i int) {
	mask := uint64(len(tb.index) - 1)
	for slot := hashOf(tb.entries[i].key); ; slot++ {
		if old := tb.index[slot&mask]; old == 0 || tb.entries[old-1].key.IsNil() {
			tb.index[slot&mask] = int32(i + 1)
			return
		}
	}
}

// compact drops the deleted entries, and the index with them.
func (tb *Table) compact() {
	kept, item := 0, 0
	for i, e := range tb.entries {
		for ; item < len(tb.stamps) && int(tb.stamps[item]) <= i; item++ {
			tb.stamps[item] = int32(kept)
		}
		if !e.value.IsNil() {
			tb.entries[kept] = e
			kept++
		}
	}
	for ; item < len(tb.stamps); item++ {
		tb.stamps[item] = int32(kept)
	}
	clear(tb.entries[kept:])
	tb.entries, tb.index, tb.deleted = tb.entries[:kept], nil, 0
}
