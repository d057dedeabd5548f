package lua

import (
	"slices"

	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// This file compiles calls of natives that are known in advance.

// A nativeCall is one such call, with its arguments compiled.
type nativeCall struct {
	site *site
	f    *Function
	args *list
	want want
}

func (n nativeCall) compile() operand {
	operands := n.args.fixed
	if n.args.rest != nil {
		operands = append(slices.Clip(operands), *n.args.rest)
	}
	o := n.ofNumbers(operands)
	if o.eval == nil {
		o.eval = n.quick(operands)
	}
	if o.eval == nil {
		o.eval = n.general()
	}
	o.formula = callFormula(n.site, n.f.fast, operands)
	return o
}

// general calls the native itself. A fixed number of arguments lie within the caller's
// registers, so it needs no frame.
func (n nativeCall) general() expr {
	s, f, args, w := n.site, n.f, n.args, n.want
	native, count := f.native, len(args.fixed)
	if first, ok := args.inPlace(); ok {
		return func(t *Thread) Value {
			t.site, t.native = s, f
			return t.narrow(native(t, t.stack[t.base+first:][:count:count]), w)
		}
	} else if args.rest == nil {
		return n.fixed()
	}
	return func(t *Thread) Value {
		count := args.eval(t)
		t.site = s
		return t.narrow(t.call(f, t.base+args.first-1, count), w)
	}
}

// fixed is general for a fixed number of arguments that must be gathered. One or two
// are the most common, and take no loop.
func (n nativeCall) fixed() expr {
	s, f, args, w := n.site, n.f, n.args, n.want
	native, count, first := f.native, len(args.fixed), args.first
	switch a, b := new(args.fixed[0].source()), new(args.fixed[count-1].source()); count {
	case 1:
		return func(t *Thread) Value {
			x := a.eval(t)
			row := t.stack[t.base+first:][:1:1]
			row[0], t.site, t.native = x, s, f
			return t.narrow(native(t, row), w)
		}
	case 2:
		return func(t *Thread) Value {
			x := a.get(t)
			t.stack[t.base+first] = x // where the budget can see it
			y := b.get(t)
			row := t.stack[t.base+first:][:2:2]
			row[1], t.site, t.native = y, s, f
			return t.narrow(native(t, row), w)
		}
	}
	return func(t *Thread) Value {
		args.eval(t)
		t.site, t.native = s, f
		return t.narrow(native(t, t.stack[t.base+first:][:count:count]), w)
	}
}

// fallBack calls the native with arguments that a shortcut could not take. Only the last
// of them can be several.
func (n *nativeCall) fallBack(t *Thread, args ...Value) Value {
	at, last := t.base+n.args.first, len(args)-1
	copy(t.stack[at:], args[:last])
	return t.narrow(t.call(n.f, at-1, last+t.spread(args[last], at+last)), n.want)
}

// ofNumbers uses one of a native's shortcuts for numbers. If none fits, the operand has no eval.
func (n nativeCall) ofNumbers(operands []operand) operand {
	switch s, fast := n.site, n.f.fast; {
	case len(operands) == 0 && fast.Number0 != nil:
		shortcut := fast.Number0
		return compute(func(t *Thread) Value {
			t.site = s
			return Number(shortcut(t))
		})
	case len(operands) == 1 && fast.Number1 != nil:
		shortcut, first := fast.Number1, operands[0].eval
		general := func(t *Thread) Value {
			a := first(t)
			if t.site = s; a.isNumber() {
				return Number(shortcut(t, a.n))
			}
			return n.fallBack(t, a)
		}
		if cell, r, ok := operands[0].numberCell(); ok {
			class, column := cell.Class, cell.Column
			return compute(func(t *Thread) Value {
				if handle, ok := t.stack[t.base+r].HandleOf(class); ok {
					if x, ok := t.Rows.Get(handle, column); ok {
						t.site = s
						return Number(shortcut(t, x))
					}
				}
				return general(t)
			})
		}
		return compute(general)
	case len(operands) == 1 && fast.Bool1 != nil:
		shortcut, first := fast.Bool1, operands[0].eval
		holds := func(t *Thread) bool {
			a := first(t)
			if t.site = s; a.isNumber() {
				return shortcut(t, a.n)
			}
			return n.fallBack(t, a).Truthy()
		}
		return operand{eval: func(t *Thread) Value { return Bool(holds(t)) }, holds: holds}
	case len(operands) == 2 && fast.Number2 != nil:
		shortcut, first, second := fast.Number2, operands[0].eval, operands[1].eval
		return compute(func(t *Thread) Value {
			a, b := first(t), second(t)
			if t.site = s; a.isNumber() && b.isNumber() {
				return Number(shortcut(t, a.n, b.n))
			}
			return n.fallBack(t, a, b)
		})
	}
	return operand{}
}

// A quickCall goes by a native's Shortcut. Its closures capture nothing else, since Go
// loads all that a closure has captured before it begins.
type quickCall struct {
	nativeCall
	shortcut Shortcut
	a, b, c  source
	general  expr
}

// quick returns nil if the native has no Shortcut for these arguments.
func (n nativeCall) quick(operands []operand) expr {
	if n.f.fast.Shortcut == nil || len(operands) == 0 || len(operands) > 3 {
		return nil
	}
	var constants []Value
	for _, o := range operands {
		constants = append(constants, o.value)
	}
	all := append(slices.Clip(operands), constant(Value{}), constant(Value{}))
	q := &quickCall{n, n.f.fast.Shortcut(constants), all[0].source(), all[1].source(), all[2].source(), n.general()}
	switch {
	case q.shortcut == nil:
		return nil
	case !slices.ContainsFunc(operands, func(o operand) bool { return o.home == computed }):
		return q.ofPlain(len(operands))
	}
	return q.ofComputed(len(operands))
}

// ofPlain is for registers and constants, which the general way can read again.
//
//go:noinline
func (q *quickCall) ofPlain(count int) expr {
	if count == 1 {
		return func(t *Thread) Value {
			t.site = q.site
			if v, ok := q.shortcut(t, q.a.plain(t), Value{}, Value{}); ok {
				return t.narrow(v, q.want)
			}
			return q.general(t)
		}
	}
	return func(t *Thread) Value {
		t.site = q.site
		if v, ok := q.shortcut(t, q.a.plain(t), q.b.plain(t), q.c.plain(t)); ok {
			return t.narrow(v, q.want)
		}
		return q.general(t)
	}
}

//go:noinline
func (q *quickCall) ofComputed(count int) expr {
	switch count {
	case 1:
		return func(t *Thread) Value {
			a := q.a.eval(t)
			if t.site = q.site; !a.isSeveral() {
				if v, ok := q.shortcut(t, a, Value{}, Value{}); ok {
					return t.narrow(v, q.want)
				}
			}
			return q.fallBack(t, a)
		}
	case 2:
		return func(t *Thread) Value {
			a, last := q.a.get(t), q.b.eval(t)
			b, c := last, Value{}
			if t.site = q.site; last.isSeveral() {
				if len(t.results) != 2 {
					return q.fallBack(t, a, last)
				}
				b, c = t.results[0], t.results[1] // such as a point
			}
			if v, ok := q.shortcut(t, a, b, c); ok {
				return t.narrow(v, q.want)
			}
			return q.fallBack(t, a, last)
		}
	}
	return func(t *Thread) Value {
		a, b, c := q.a.get(t), q.b.get(t), q.c.eval(t)
		if t.site = q.site; !c.isSeveral() {
			if v, ok := q.shortcut(t, a, b, c); ok {
				return t.narrow(v, q.want)
			}
		}
		return q.fallBack(t, a, b, c)
	}
}

// specialise lets a native prepare for one call, and returns what to call with
// which arguments.
func specialise(f *Function, args []syntax.Expr) (*Function, []syntax.Expr) {
	if f.fast.Specialise == nil || len(args) == 0 {
		return f, args
	}
	shape, spread := Shape{Literals: make([]string, len(args))}, args
	for i, arg := range args {
		if literal, ok := arg.(*syntax.String); ok {
			shape.Literals[i] = literal.Value
		}
	}
	if table, ok := args[len(args)-1].(*syntax.Table); ok && f.fast.TakesFields {
		spread = slices.Clone(args[:len(args)-1])
		for _, item := range table.Items {
			key, named := item.Key.(*syntax.String)
			if !named || slices.Contains(shape.Keys, key.Value) {
				return f, args
			}
			shape.Keys, spread = append(shape.Keys, key.Value), append(spread, &syntax.Paren{Pos: key.Pos, Inner: item.Value})
		}
	}
	native := f.fast.Specialise(shape)
	if native == nil {
		return f, args
	}
	special, _ := NewFunction(f.Name(), native).AsFunction()
	return special, spread
}
