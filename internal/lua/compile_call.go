package lua

import (
	"slices"

	"github.com/folkwork/folkwork/internal/lua/syntax"
)

func (c *compiler) call(e *syntax.Call, w want) operand {
	if e.Method != nil {
		return compute(c.methodCall(e, w))
	}
	callee := c.value(e.Func)
	f, known := callee.value.AsFunction()
	if known && c.canInline(f) {
		return c.inline(e, f, w)
	}
	c.weight += 2
	if known && f.native != nil {
		c.weight += callSteps
		f, args := specialise(f, e.Args)
		return compute(nativeCall(c.site(e), f, c.extend(&list{first: c.free}, args), w))
	}
	if known && w != wantTail {
		c.reserve(1)
		return compute(directCall(c.site(e), f, c.extend(&list{first: c.free}, e.Args), w))
	}
	row := &list{first: c.free}
	c.push(row, callee)
	return compute(callRow(c.site(e), e.Func, c.extend(row, e.Args), w))
}

// methodCall puts the object in the register of the first argument while it
// looks for the method.
func (c *compiler) methodCall(e *syntax.Call, w want) expr {
	node := &syntax.Index{Pos: e.Method.Pos, Object: e.Func, Key: e.Method}
	receiver := c.value(e.Func)
	method, _ := access{object: receiver, key: c.value(e.Method)}.fold()
	if f, known := method.AsFunction(); known && f.native != nil {
		c.weight += callSteps
		args := &list{first: c.free}
		c.push(args, receiver)
		return nativeCall(c.site(e), f, c.extend(args, e.Args), w)
	}
	object, row := receiver.eval, &list{first: c.reserve(2)}
	self := register(row.first + 1)
	find := c.index(access{c.site(node), e.Func, self, c.value(e.Method)}).eval
	row.fixed = []operand{compute(func(t *Thread) Value {
		v := object(t)
		t.stack[t.base+row.first+1] = v
		return find(t)
	}), self}
	return callRow(c.site(e), node, c.extend(row, e.Args), w)
}

// callRow calls the first value of a list with the rest. The node is the callee's.
func callRow(s *site, node syntax.Expr, row *list, w want) expr {
	return func(t *Thread) Value {
		n, at := row.eval(t)-1, t.base+row.first
		t.site = s
		f, ok := t.stack[at].ref.(*Function)
		if !ok {
			f, n = t.callee(at, n, node)
		}
		switch {
		case f.native != nil:
			t.steps -= callSteps
			return t.narrow(t.call(f, at, n), w)
		case w == wantTail:
			t.tail.at, t.tail.args = at, n
			return Value{ref: tailCall{}}
		}
		return t.narrow(t.enter(f, at, n), w)
	}
}

// directCall calls a known Lua function, whose register is just below args.
func directCall(s *site, f *Function, args *list, w want) expr {
	return func(t *Thread) Value {
		n, at := args.eval(t), t.base+args.first-1
		t.stack[at], t.site = f.Value(), s
		return t.narrow(t.enter(f, at, n), w)
	}
}

// narrow fits what a call returned to what is wanted.
func (t *Thread) narrow(v Value, w want) Value {
	if w == wantOne {
		return t.first(v)
	}
	return v
}

// nativeCall calls a known native. A fixed number of arguments lie within the caller's
// registers, so the native needs no frame.
func nativeCall(s *site, f *Function, args *list, w want) expr {
	if fast := fastCall(s, f, args, w); fast != nil {
		return fast
	}
	native, n := f.native, len(args.fixed)
	if first, ok := args.inPlace(); ok {
		return func(t *Thread) Value {
			t.site, t.native = s, f
			return t.narrow(native(t, t.stack[t.base+first:][:n:n]), w)
		}
	} else if args.rest == nil {
		return fixedCall(s, f, args, w)
	}
	return func(t *Thread) Value {
		n := args.eval(t)
		t.site = s
		return t.narrow(t.call(f, t.base+args.first-1, n), w)
	}
}

// fixedCall is nativeCall for a fixed number of arguments that must be gathered. One or two
// are the most common, and take no loop.
func fixedCall(s *site, f *Function, args *list, w want) expr {
	native, n, first := f.native, len(args.fixed), args.first
	switch a, b := args.fixed[0], args.fixed[n-1]; {
	case n == 1:
		only := a.eval
		return func(t *Thread) Value {
			x := only(t)
			row := t.stack[t.base+first:][:1:1]
			row[0], t.site, t.native = x, s, f
			return t.narrow(native(t, row), w)
		}
	case n == 2 && a.home == inRegister:
		i, j, second := a.register, b.register, b.eval
		if b.home == inRegister {
			second = nil
		}
		return func(t *Thread) Value {
			var y Value
			if second == nil {
				y = t.stack[t.base+j]
			} else {
				y = second(t)
			}
			row := t.stack[t.base+first:][:2:2]
			row[0], row[1], t.site, t.native = t.stack[t.base+i], y, s, f
			return t.narrow(native(t, row), w)
		}
	}
	return func(t *Thread) Value {
		args.eval(t)
		t.site, t.native = s, f
		return t.narrow(native(t, t.stack[t.base+first:][:n:n]), w)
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

// fastCall uses one of a native's shortcuts, or returns nil if none fits.
func fastCall(s *site, f *Function, args *list, w want) expr {
	operands := args.fixed
	if args.rest != nil {
		operands = append(slices.Clip(operands), compute(args.rest))
	}
	// slow takes over when the arguments, of which only the last can be several,
	// turn out not to be numbers.
	slow := func(t *Thread, last Value, n int) Value {
		at := t.base + args.first
		return t.narrow(t.call(f, at-1, n+t.spread(last, at+n)), w)
	}
	switch fast := f.fast; {
	case len(operands) == 0 && fast.Number0 != nil:
		shortcut := fast.Number0
		return func(t *Thread) Value {
			t.site = s
			return Number(shortcut(t))
		}
	case len(operands) == 1 && fast.Number1 != nil:
		shortcut, first := fast.Number1, operands[0].eval
		general := func(t *Thread) Value {
			a := first(t)
			if t.site = s; a.isNumber() {
				return Number(shortcut(t, a.n))
			}
			return slow(t, a, 0)
		}
		if cell, r, ok := operands[0].numberCell(); ok {
			return func(t *Thread) Value {
				if x, ok := cell.read(t, t.stack[t.base+r]); ok {
					t.site = s
					return Number(shortcut(t, x))
				}
				return general(t)
			}
		}
		return general
	case len(operands) == 1 && fast.Bool1 != nil:
		shortcut, first := fast.Bool1, operands[0].eval
		return func(t *Thread) Value {
			a := first(t)
			if t.site = s; a.isNumber() {
				return Bool(shortcut(t, a.n))
			}
			return slow(t, a, 0)
		}
	case len(operands) == 2 && fast.Number2 != nil:
		shortcut, first, second := fast.Number2, operands[0].eval, operands[1].eval
		return func(t *Thread) Value {
			a, b := first(t), second(t)
			if t.site = s; a.isNumber() && b.isNumber() {
				return Number(shortcut(t, a.n, b.n))
			}
			t.stack[t.base+args.first] = a
			return slow(t, b, 1)
		}
	}
	return nil
}

// A function may be inlined if it has at most maxInline tokens. Each caller may
// grow by twice its own size, and inlineAllowance more.
const (
	maxInline       = 80
	inlineAllowance = 200
)

func (c *compiler) canInline(f *Function) bool {
	if !f.frozen || f.vararg || f.site.function.Tokens > min(maxInline, c.inlinable) {
		return false
	}
	for s := c.scope; ; s = s.inlinedAt.scope {
		if s.function == f.site.function {
			return false
		}
		if s.inlinedAt == nil {
			return true
		}
	}
}

// inline compiles the body of f in place of a call, with its parameters as
// locals of the caller. Its sites lead back to the call, for call stacks.
func (c *compiler) inline(e *syntax.Call, f *Function, w want) operand {
	chunk, definition := f.Definition()
	c.inlinable -= definition.Tokens
	inner := &scope{chunk: chunk, function: definition, variables: f.constants(), inlinedAt: c.site(e), want: w}
	prologue := c.bind(inner.variables, definition.Params, e.Args)
	outer := c.scope
	c.scope = inner
	defer func() { c.scope = outer }()
	return compute(c.body(prologue, definition.Body))
}
