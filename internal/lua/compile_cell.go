package lua

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/row"
)

// This file reads and writes the host's fields straight from their rows. Whatever is out of the
// ordinary, such as a removed agent or a field that is nil, goes the long way.

func (c *Column) read(t *Thread, object Value) (float64, bool) {
	if object.ref != any(c.Class) {
		return 0, false
	}
	return t.Rows.Get(math.Float64bits(object.n), c.Column)
}

// numberCell reports whether o only reads a column of numbers, for the handle in a register.
func (o operand) numberCell() (cell *Column, register int, ok bool) {
	if o.field == nil || o.field.cell.Column == nil || o.field.cell.Refers || o.field.cell.Values != nil || o.object.home != inRegister {
		return nil, 0, false
	}
	return &o.field.cell, o.object.register, true
}

func (f *field) readerOfCell(object operand) expr {
	eval, r, inRegister := object.eval, object.register, object.home == inRegister
	switch {
	case f.cell.Refers:
		return func(t *Thread) Value {
			var o Value
			if inRegister {
				o = t.stack[t.base+r]
			} else {
				o = eval(t)
			}
			if x, ok := f.cell.read(t, o); ok && math.Float64bits(x) != 0 {
				return Value{x, f.cell.Class}
			}
			return f.read(t, o)
		}
	case inRegister:
		return func(t *Thread) Value {
			o := t.stack[t.base+r]
			if x, ok := f.cell.read(t, o); ok {
				return Number(x)
			}
			return f.read(t, o)
		}
	}
	general := func(t *Thread) Value {
		o := eval(t)
		if x, ok := f.cell.read(t, o); ok {
			return Number(x)
		}
		return f.read(t, o)
	}
	if via := object.field; via != nil && via.cell.Refers && object.object.home == inConstant {
		if root, ok := object.object.value.HandleOf(via.cell.Class); ok && via.cell.Class == f.cell.Class {
			return twoCells(root, via.cell.Column, f.cell.Column, general)
		}
	}
	return general
}

// twoCells reads a number through a field of a known handle, as in world.hero.hp.
//
//go:noinline
func twoCells(root uint64, first, second *row.Column, otherwise expr) expr {
	return func(t *Thread) Value {
		if handle, ok := t.Rows.Get(root, first); ok && math.Float64bits(handle) != 0 {
			if x, ok := t.Rows.Get(math.Float64bits(handle), second); ok {
				return Number(x)
			}
		}
		return otherwise(t)
	}
}

// writerOfCell assigns a number, a test, or a constant that is one of the Values, to a field
// of the handle in a register. For anything else it returns nil.
func (f *field) writerOfCell(object, assigned operand) stmt {
	r, value, place := object.register, assigned.eval, slices.IndexFunc(f.cell.Values, assigned.value.Equal)
	switch {
	case f.cell.Column == nil || f.cell.Refers || object.home != inRegister:
		return nil
	case f.cell.Values == nil:
		return func(t *Thread) (Value, flow) {
			v := value(t)
			if handle, ok := t.stack[t.base+r].HandleOf(f.cell.Class); !ok || !v.isNumber() || !t.MayWrite || !t.Rows.Set(handle, f.cell.Column, v.n) {
				f.write(t, t.stack[t.base+r], v)
			}
			return Value{}, onward
		}
	case assigned.holds != nil && slices.EqualFunc(f.cell.Values, []Value{Bool(false), Bool(true)}, Value.Equal):
		holds := assigned.holds
		return func(t *Thread) (Value, flow) {
			truth, x := holds(t), 0.0
			if truth {
				x = 1
			}
			if handle, ok := t.stack[t.base+r].HandleOf(f.cell.Class); !ok || !t.MayWrite || !t.Rows.Set(handle, f.cell.Column, x) {
				f.write(t, t.stack[t.base+r], Bool(truth))
			}
			return Value{}, onward
		}
	case assigned.home == inConstant && place >= 0:
		return func(t *Thread) (Value, flow) {
			if handle, ok := t.stack[t.base+r].HandleOf(f.cell.Class); !ok || !t.MayWrite || !t.Rows.Set(handle, f.cell.Column, float64(place)) {
				f.write(t, t.stack[t.base+r], value(t))
			}
			return Value{}, onward
		}
	}
	return nil
}
