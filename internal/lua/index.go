package lua

import (
	"math"

	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// maxInheritance bounds a chain of __index or __newindex tables.
const maxInheritance = 100

func (t *Thread) metatable(v Value) *Table {
	switch ref := v.ref.(type) {
	case *Table:
		return ref.meta
	case string:
		return t.program.stringMeta
	}
	return nil
}

func (t *Thread) metamethod(v Value, name string) Value {
	if meta := t.metatable(v); meta != nil {
		return meta.Field(name)
	}
	return Value{}
}

// Index is object[key].
func (t *Thread) Index(object, key Value) Value { return t.index(object, key, nil) }

// index is Index with the object's node, for errors.
func (t *Thread) index(object, key Value, node syntax.Expr) Value {
	t.chargeText(key)
	switch ref := object.ref.(type) {
	case *Table:
		if v := ref.Get(key); !v.IsNil() || ref.meta == nil {
			return v
		}
	case *Class:
		if ref.Get != nil {
			return ref.Get(t, object, key)
		}
	}
	return t.inherit(object, key, node)
}

// inherit looks for a key that object itself lacks.
func (t *Thread) inherit(object, key Value, node syntax.Expr) Value {
	for range maxInheritance {
		t.steps -= callSteps
		parent := t.metamethod(object, "__index")
		switch ref := parent.ref.(type) {
		case nil:
			if _, ok := object.ref.(*Table); !ok {
				t.operandError("index", object, node)
			}
			return Value{}
		case *Function:
			return t.Call(parent, object, key)
		case *Class:
			return t.Index(parent, key)
		case *Table:
			t.chargeText(key)
			if v := ref.Get(key); !v.IsNil() {
				return v
			}
		}
		object, node = parent, nil
	}
	t.Errorf("loop in gettable: the chain of __index tables never ends")
	return Value{}
}

// SetIndex is object[key] = value.
func (t *Thread) SetIndex(object, key, value Value) { t.setIndex(object, key, value, nil) }

func (t *Thread) setIndex(object, key, value Value, node syntax.Expr) {
	for range maxInheritance {
		if class, ok := object.ref.(*Class); ok && class.Set != nil {
			class.Set(t, object, key, value)
			return
		}
		parent := t.metamethod(object, "__newindex")
		if tb, ok := object.ref.(*Table); ok && (parent.IsNil() || !tb.Get(key).IsNil()) {
			t.RawSet(tb, key, value)
			return
		}
		switch parent.ref.(type) {
		case nil:
			if class, ok := object.ref.(*Class); ok && class.Get != nil {
				t.operandError("change a field of", object, node)
			}
			t.operandError("index", object, node)
		case *Function:
			t.Call(parent, object, key, value)
			return
		}
		t.chargeText(key)
		t.steps -= callSteps
		object, node = parent, nil
	}
	t.Errorf("loop in settable: the chain of __newindex tables never ends")
}

// RawSet is rawset: it checks the key, respects freezing and charges the budget.
func (t *Thread) RawSet(tb *Table, key, value Value) {
	switch {
	case tb.frozen != nil:
		t.frozenTable(tb, key)
	case key.IsNil():
		t.Errorf("table index is nil")
	case math.IsNaN(key.n):
		t.Errorf("table index is NaN")
	}
	t.chargeText(key)
	if n := len(tb.list); n == cap(tb.list) && n > 1000 && key.position() == n+1 && !value.IsNil() {
		t.allocate(int64(n) * valueBytes) // before a long list doubles
	}
	if bytes := tb.put(key, value); bytes > 0 {
		t.Allocate(bytes)
		if len(tb.entries) > hugeTable || len(tb.list) > 16*hugeTable {
			t.Charge(hugeByteSteps * bytes)
		}
	}
}

// Len is #v.
func (t *Thread) Len(v Value) int { return t.length(v, nil) }

// length ignores __len, which in Lua 5.1 only userdata has.
func (t *Thread) length(v Value, node syntax.Expr) int {
	switch ref := v.ref.(type) {
	case *Table:
		n := ref.Len()
		if n > len(ref.list) {
			t.steps -= 200 // it was found by a search
		}
		return n
	case string:
		return len(ref)
	case *Class:
		if ref.Len != nil {
			return ref.Len(t, v)
		}
	}
	t.operandError("get length of", v, node)
	return 0
}

// rawGet reads a table without metamethods, or a handle.
func (t *Thread) rawGet(object, key Value) Value {
	if tb, ok := object.ref.(*Table); ok {
		t.chargeText(key)
		return tb.Get(key)
	}
	return t.Index(object, key)
}

// rawSet changes a table without metamethods, or a handle.
func (t *Thread) rawSet(object, key, value Value) {
	if tb, ok := object.ref.(*Table); ok {
		t.RawSet(tb, key, value)
	} else {
		t.SetIndex(object, key, value)
	}
}
