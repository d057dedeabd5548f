package lua

import (
	"math"

	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// This file works out in advance what depends only on a handle's kind, or on one of its
// fields that has few values. So prices[me.kind].bread is one look in a list, and
// me:eat() is inlined for each kind.

const (
	// MaxCases bounds the Values of a Column.
	MaxCases = 64
	// maxMethods is how many different functions one method call may have inlined.
	maxMethods = 4
)

// cases lists what an expression gives for each of a column's values.
type cases struct {
	column   Column
	register int     // holds the handle
	values   []Value // nil where that has to be worked out the long way
}

// then returns the cases of an operation on k's value, if it can work any out.
func (k *cases) then(operation func(Value) Value) *cases {
	next, some := &cases{k.column, k.register, make([]Value, len(k.values))}, false
	for i, v := range k.values {
		if !v.IsNil() {
			next.values[i] = operation(v)
			some = some || !next.values[i].IsNil()
		}
	}
	if !some {
		return nil
	}
	return next
}

// foresee gives an operand its cases, unless they are nil.
func (o operand) foresee(k *cases) operand {
	if k == nil {
		return o
	}
	return operand{eval: byCase(k, func(v Value) Value { return v }, o.eval), cases: k}
}

// byCase looks up what convert has made of the case that holds, or else asks otherwise.
//
//go:noinline
func byCase[T any](k *cases, convert func(Value) T, otherwise func(*Thread) T) func(*Thread) T {
	type answer struct {
		result T
		known  bool
	}
	answers := make([]answer, len(k.values))
	for i, v := range k.values {
		if !v.IsNil() {
			answers[i] = answer{convert(v), true}
		}
	}
	class, column, r := k.column.Class, k.column.Column, k.register
	if column == nil {
		return func(t *Thread) T {
			if handle, ok := t.stack[t.base+r].HandleOf(class); ok {
				if row := t.Rows.Find(handle); row != nil && answers[row.Kind].known {
					return answers[row.Kind].result
				}
			}
			return otherwise(t)
		}
	}
	return func(t *Thread) T {
		if handle, ok := t.stack[t.base+r].HandleOf(class); ok {
			if i, ok := t.Rows.Get(handle, column); ok && answers[int(i)].known {
				return answers[int(i)].result
			}
		}
		return otherwise(t)
	}
}

// cases returns those of an access with one constant part, or nil.
func (a access) cases() *cases {
	fold := func(object, key Value) Value {
		if v, ok := (access{object: constant(object), key: constant(key)}).fold(); ok {
			return v
		}
		return Value{}
	}
	switch {
	case a.object.cases != nil && a.key.home == inConstant:
		return a.object.cases.then(func(object Value) Value { return fold(object, a.key.value) })
	case a.key.cases != nil && a.object.home == inConstant:
		return a.key.cases.then(func(key Value) Value { return fold(a.object.value, key) })
	}
	return nil
}

// inlineMethods compiles a method call with each kind's function in its place, and
// leaves the rest to general. The arguments must be plain, since each copy compiles them.
func (c *compiler) inlineMethods(e *syntax.Call, methods *cases, w want, general expr) expr {
	args := append([]syntax.Expr{e.Func}, e.Args...)
	for _, arg := range args {
		switch arg.(type) {
		case *syntax.Name, *syntax.Number, *syntax.String, *syntax.Bool:
		default:
			return general
		}
	}
	class, r := methods.column.Class, methods.register
	bodies, inlined := make([]expr, len(methods.values)), map[*Function]expr{}
	for kind, method := range methods.values {
		f, ok := method.AsFunction()
		if ok && inlined[f] == nil && len(inlined) < maxMethods && c.canInline(f) {
			free := c.free
			inlined[f] = c.inline(e, args, f, w).eval
			c.release(free)
		}
		if bodies[kind] = inlined[f]; bodies[kind] == nil {
			bodies[kind] = general
		}
	}
	return func(t *Thread) Value {
		if self := t.stack[t.base+r]; self.ref == any(class) {
			if row := t.Rows.Find(math.Float64bits(self.n)); row != nil {
				return bodies[row.Kind](t)
			}
		}
		return general(t)
	}
}
