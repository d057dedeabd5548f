package lua

import (
	"iter"
	"slices"
)

// A cursor counts the list items and entries that a traversal has passed.
type cursor struct{ items, entries int }

func (c cursor) passed() int { return c.items + c.entries }

// All yields the keys and values in the order in which the keys were added.
func (tb *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		var c cursor
		for {
			if key, value := tb.advance(&c); key.IsNil() || !yield(key, value) {
				return
			}
		}
	}
}

// advance merges the list with the entries by age. The key is nil at the end.
func (tb *Table) advance(c *cursor) (key, value Value) {
	for {
		switch {
		case c.items < len(tb.list) && (tb.stamps == nil || int(tb.stamps[c.items]) <= c.entries):
			c.items++
			if value = tb.list[c.items-1]; !value.IsNil() {
				return integer(c.items), value
			}
		case c.entries < len(tb.entries):
			c.entries++
			if e := &tb.entries[c.entries-1]; !e.value.IsNil() {
				return e.key, e.value
			}
		default:
			return Value{}, Value{}
		}
	}
}

// after returns the cursor that has just passed key, even if key has since
// been deleted.
func (tb *Table) after(key Value) (c cursor, ok bool) {
	if key.IsNil() {
		return cursor{}, true
	}
	position := key.position()
	if position == 0 || position > len(tb.list) {
		if i := tb.find(key); i >= 0 {
			c = cursor{len(tb.list), i + 1}
			if tb.stamps != nil {
				c.items, _ = slices.BinarySearch(tb.stamps, int32(i+1))
			}
			return c, true
		}
	}
	c.items = position
	if position > 0 && position <= len(tb.stamps) {
		c.entries = int(tb.stamps[position-1])
	}
	return c, position > 0 && position <= cap(tb.list)
}

// Next is Lua's next, for a table or a handle.
func (t *Thread) Next(object, key Value) (k, v Value) {
	if class, ok := object.ref.(*Class); ok && class.Next != nil {
		return class.Next(t, object, key)
	}
	tb, ok := object.ref.(*Table)
	if !ok {
		t.operandError("loop over", object, nil)
	}
	t.chargeText(key)
	c, ok := tb.after(key)
	if !ok {
		t.Errorf("invalid key to 'next'")
	}
	return t.advance(tb, &c)
}

// advance charges for the deleted keys that a traversal skips.
func (t *Thread) advance(tb *Table, c *cursor) (key, value Value) {
	before := c.passed()
	key, value = tb.advance(c)
	t.Charge(c.passed() - before)
	return key, value
}
