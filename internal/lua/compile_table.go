package lua

import "github.com/folkwork/folkwork/internal/lua/syntax"

// A filler adds one item of a constructor to its table.
type filler func(t *Thread, tb *Table)

func (c *compiler) constructor(e *syntax.Table) expr {
	// While it is filled, the table sits in a register where the budget can see it.
	s, r := c.site(e), c.reserve(1)
	items := 0
	for i, item := range e.Items {
		if item.Key == nil && (i < len(e.Items)-1 || !isOpen(item.Value)) {
			items++
		}
	}
	var fillers []filler
	position, fields := 0, 0
	named, computedKeys := map[string]bool{}, false
	for _, item := range e.Items {
		c.weight += 4
		switch key, isName := item.Key.(*syntax.String); {
		case item.Key == nil && position == items:
			fillers = append(fillers, c.fillRest(s, position, item.Value))
		case item.Key == nil:
			position++
			fillers = append(fillers, c.fillItem(position, item.Value))
		case isName && !named[key.Value] && !computedKeys:
			named[key.Value] = true
			fields++
			fillers = append(fillers, c.fillNewField(key.Value, item.Value))
		default:
			computedKeys = true
			fields++
			fillers = append(fillers, c.fillKey(items, item))
		}
	}
	return func(t *Thread) Value {
		t.site = s
		tb := t.NewTable(items, fields)
		t.stack[t.base+r] = tb.Value()
		for _, fill := range fillers {
			fill(t, tb)
		}
		if n := len(tb.list); n > 0 && tb.list[n-1].IsNil() {
			t.site = s
			t.settle(tb)
		}
		return tb.Value()
	}
}

// settle ends a new list whose last item is nil. Any border would do for its
// length, but scripts expect from {...} the one that lua5.1 finds by bisection.
func (t *Thread) settle(tb *Table) {
	if len(tb.entries) > 0 {
		tb.trim()
		return
	}
	items, low, high := tb.list, 0, len(tb.list)
	for high-low > 1 {
		if middle := (low + high) / 2; items[middle-1].IsNil() {
			high = middle
		} else {
			low = middle
		}
	}
	tb.list = items[:low]
	for i := high; i < len(items); i++ {
		t.RawSet(tb, integer(i+1), items[i])
	}
	clear(items[low:])
}

func (c *compiler) fillItem(position int, e syntax.Expr) filler {
	value := c.value(e).eval
	return func(t *Thread, tb *Table) {
		if v := value(t); len(tb.entries) == 0 && len(tb.list) == position-1 {
			tb.list = append(tb.list, v)
		} else {
			tb.place(position, v)
		}
	}
}

func (c *compiler) fillRest(s *site, after int, e syntax.Expr) filler {
	values := c.expression(e, wantAll).eval
	return func(t *Thread, tb *Table) {
		all := t.all(values(t))
		t.site = s
		t.Allocate(len(all) * itemBytes)
		for i, v := range all {
			tb.place(after+1+i, v)
		}
	}
}

// fillNewField sets a name that the table cannot have yet.
func (c *compiler) fillNewField(name string, e syntax.Expr) filler {
	key, value := String(name), c.value(e).eval
	return func(t *Thread, tb *Table) {
		if v := value(t); !v.IsNil() {
			tb.add(key, v)
		}
	}
}

// fillKey sets any key but those of the list items, which win as in Lua.
func (c *compiler) fillKey(items int, item syntax.Item) filler {
	s, key, value := c.site(item.Key), c.value(item.Key).eval, c.value(item.Value).eval
	return func(t *Thread, tb *Table) {
		k, v := key(t), value(t)
		if position := k.position(); position == 0 || position > items {
			t.site = s
			t.RawSet(tb, k, v)
		}
	}
}
