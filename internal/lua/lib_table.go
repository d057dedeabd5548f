package lua

func (p *Program) openTable() {
	lib := p.library("table")
	lib.define("concat", tableConcat)
	lib.define("foreach", tableForeach)
	lib.define("foreachi", tableForeachi)
	lib.define("getn", func(t *Thread, args []Value) Value { return integer(t.Len(t.CheckContainer(args, 0))) })
	lib.define("insert", tableInsert)
	lib.define("maxn", tableMaxn)
	lib.define("remove", tableRemove)
	lib.define("sort", tableSort)
}

// moveSteps is the price of reading or moving one item the slow way.
const moveSteps = 12

func tableConcat(t *Thread, args []Value) Value {
	list, separator := t.CheckContainer(args, 0), t.OptString(args, 1, "")
	first, last := t.OptInt(args, 2, 1), t.lastOr(args, 3, list)
	b := builder{t: t}
	for i := first; i <= last; i++ {
		t.Charge(moveSteps)
		v := t.rawGet(list, integer(i))
		s, ok := t.toText(v)
		if !ok {
			t.Errorf("invalid value (%s) at index %d in table for 'concat'", v.noun(), i)
		}
		if b.add(s); i < last {
			b.add(separator)
		}
	}
	return b.value()
}

func tableForeach(t *Thread, args []Value) Value {
	object, f := t.CheckContainer(args, 0), t.CheckFunction(args, 1)
	for k, v := t.Next(object, Value{}); !k.IsNil(); k, v = t.Next(object, k) {
		if result := t.Call(f, k, v); !result.IsNil() {
			return result
		}
	}
	return t.Return()
}

func tableForeachi(t *Thread, args []Value) Value {
	list, f := t.CheckContainer(args, 0), t.CheckFunction(args, 1)
	for i := range t.Len(list) {
		if result := t.Call(f, integer(i+1), t.rawGet(list, integer(i+1))); !result.IsNil() {
			return result
		}
	}
	return t.Return()
}

func tableMaxn(t *Thread, args []Value) Value {
	object, largest := t.CheckContainer(args, 0), 0.0
	for k, _ := t.Next(object, Value{}); !k.IsNil(); k, _ = t.Next(object, k) {
		if t.Charge(moveSteps); k.isNumber() {
			largest = max(largest, k.n)
		}
	}
	return Number(largest)
}

// plainList returns the table if its n items can be moved about as a slice.
func plainList(list Value, n int) *Table {
	if tb, ok := list.AsTable(); ok && tb.frozen == nil && len(tb.list) == n {
		return tb
	}
	return nil
}

func tableInsert(t *Thread, args []Value) Value {
	list := t.CheckContainer(args, 0)
	if len(args) != 2 && len(args) != 3 {
		t.Errorf("wrong number of arguments to 'insert'")
	}
	n, value := t.Len(list), args[len(args)-1]
	position := n + 1
	if len(args) == 3 {
		position = t.CheckInt(args, 1)
	}
	if class, _ := list.AsHandle(); class != nil {
		if position < 1 || position > n+1 {
			t.ArgErrorf(1, "position %d is outside a list of %d", position, n)
		}
		if class.Insert != nil {
			class.Insert(t, list, position, value)
			return t.Return()
		}
	}
	if tb := plainList(list, n); tb != nil && position >= 1 && position <= n {
		t.Charge(n - position)
		t.RawSet(tb, integer(n+1), tb.list[n-1])
		copy(tb.list[position:], tb.list[position-1:n])
	} else {
		for i := n; i >= position; i-- {
			t.Charge(moveSteps)
			t.rawSet(list, integer(i+1), t.rawGet(list, integer(i)))
		}
	}
	t.rawSet(list, integer(position), value)
	return t.Return()
}

func tableRemove(t *Thread, args []Value) Value {
	list := t.CheckContainer(args, 0)
	n := t.Len(list)
	position := t.OptInt(args, 1, n)
	if position < 1 || position > n {
		return t.Return()
	}
	if class, _ := list.AsHandle(); class != nil && class.Remove != nil {
		return class.Remove(t, list, position)
	}
	removed := t.rawGet(list, integer(position))
	if tb := plainList(list, n); tb != nil {
		t.Charge(n - position)
		copy(tb.list[position-1:], tb.list[position:])
	} else {
		for i := position; i < n; i++ {
			t.Charge(moveSteps)
			t.rawSet(list, integer(i), t.rawGet(list, integer(i+1)))
		}
	}
	t.rawSet(list, integer(n), Value{})
	return removed
}
