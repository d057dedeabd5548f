package lua

import (
	"hash/maphash"
	"math"
	"math/bits"
)

// This file finds a table's entries by key.

// An entry's tag is that of its key if it is a string, and otherwise zero.
type entry struct {
	tag        uint64
	key, value Value
}

// A name is a string ready to be looked up.
type name struct {
	text string
	// tag packs the length and the first bytes, which for a short name is all of it.
	tag  uint64
	hash uint64 // needed only by a table with an index
}

const (
	maxLinear = 8
	tagBytes  = 7
)

var (
	// hashSeed affects only where entries sit in an index, never their order.
	hashSeed  = maphash.MakeSeed()
	indexName = newName("__index")
)

func newName(s string) name { return name{s, tagOf(s), maphash.String(hashSeed, s)} }

func tagOf(s string) uint64 {
	tag := uint64(min(len(s), 200) + 1)
	for i := range min(len(s), tagBytes) {
		tag |= uint64(s[i]) << (8 * (i + 1) & 63)
	}
	return tag
}

func (e *entry) is(n *name) bool {
	return e.tag == n.tag && (len(n.text) <= tagBytes || e.key.ref.(string) == n.text)
}

func hashOf(key Value) uint64 {
	switch ref := key.ref.(type) {
	case string:
		return maphash.String(hashSeed, ref)
	case *Table:
		return maphash.Comparable(hashSeed, ref)
	case *Function:
		return maphash.Comparable(hashSeed, ref)
	}
	if key.n == 0 { // of either sign
		return 0
	}
	const golden = 0x9e3779b97f4a7c15
	x := math.Float64bits(key.n)
	high, low := bits.Mul64(x^x>>32, golden)
	return high ^ low
}

// find returns the entry for a key, which may have been deleted, or -1.
func (tb *Table) find(key Value) int {
	switch ref := key.ref.(type) {
	case nil:
		return -1
	case string:
		return tb.findString(ref)
	}
	if tb.index == nil {
		for i := range tb.entries {
			if k := &tb.entries[i].key; k.n == key.n && k.Equal(key) {
				return i
			}
		}
		return -1
	}
	mask := uint64(len(tb.index) - 1)
	for slot := hashOf(key); ; slot++ {
		if i := int(tb.index[slot&mask]) - 1; i < 0 || tb.entries[i].key.Equal(key) {
			return i
		}
	}
}

func (tb *Table) findString(s string) int {
	n := name{text: s, tag: tagOf(s)}
	if tb.index != nil {
		n.hash = maphash.String(hashSeed, s)
	}
	return tb.findName(&n)
}

func (tb *Table) findName(n *name) int {
	if tb.index == nil {
		for i := range tb.entries {
			if tb.entries[i].is(n) {
				return i
			}
		}
		return -1
	}
	mask := uint64(len(tb.index) - 1)
	for slot := n.hash; ; slot++ {
		if i := int(tb.index[slot&mask]) - 1; i < 0 || tb.entries[i].is(n) {
			return i
		}
	}
}

// valueAt takes what find returns.
func (tb *Table) valueAt(i int) Value {
	if i < 0 {
		return Value{}
	}
	return tb.entries[i].value
}

// add appends an entry for a key that has none.
func (tb *Table) add(key, value Value) {
	if tb.deleted > (len(tb.entries)+len(tb.stamps)/4)/2 {
		tb.compact()
	}
	e := entry{key: key, value: value}
	if s, ok := key.ref.(string); ok {
		e.tag = tagOf(s)
	}
	tb.entries = append(roomy(tb.entries), e)
	if 2*len(tb.entries) <= len(tb.index) {
		tb.link(len(tb.entries) - 1)
	} else if len(tb.entries) > maxLinear {
		tb.index = make([]int32, 2<<bits.Len(uint(len(tb.entries))))
		for i := range tb.entries {
			if !tb.entries[i].key.IsNil() {
				tb.link(i)
			}
		}
	}
}

// link puts an entry in the index, in a slot that is empty or has lost its key.
func (tb *Table) link(i int) {
	mask := uint64(len(tb.index) - 1)
	for slot := hashOf(tb.entries[i].key); ; slot++ {
		if old := tb.index[slot&mask]; old == 0 || tb.deleted > 0 && tb.entries[old-1].key.IsNil() {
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
