package lua

import "github.com/folkwork/folkwork/internal/lua/syntax"

func (c *compiler) call(e *syntax.Call, w want) operand {
	if e.Method != nil {
		return c.methodCall(e, w)
	}
	callee := c.value(e.Func)
	f, known := callee.value.AsFunction()
	if known && c.canInline(f) {
		return c.inline(e, e.Args, f, w)
	}
	c.weight += 2
	if known && f.native != nil {
		c.weight += callSteps
		f, args := specialise(f, e.Args)
		return nativeCall{c.site(e), f, c.extend(&list{first: c.free}, args), w}.compile()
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
func (c *compiler) methodCall(e *syntax.Call, w want) operand {
	node := &syntax.Index{Pos: e.Method.Pos, Object: e.Func, Key: e.Method}
	receiver := c.value(e.Func)
	method, _ := access{object: receiver, key: c.value(e.Method)}.fold()
	if f, known := method.AsFunction(); known && f.native != nil {
		c.weight += callSteps
		args := &list{first: c.free}
		c.push(args, receiver)
		return nativeCall{c.site(e), f, c.extend(args, e.Args), w}.compile()
	}
	object, row := receiver.eval, &list{first: c.reserve(2)}
	self := register(row.first + 1)
	lookUp := c.index(access{c.site(node), e.Func, self, c.value(e.Method)})
	find := lookUp.eval
	row.fixed = []operand{compute(func(t *Thread) Value {
		v := object(t)
		t.stack[t.base+row.first+1] = v
		return find(t)
	}), self}
	general := callRow(c.site(e), node, c.extend(row, e.Args), w)
	if k := lookUp.cases; k != nil && k.column.Column == nil && receiver.home == inRegister {
		c.release(row.first)
		return compute(c.inlineMethods(e, &cases{k.column, receiver.register, k.values}, w, general))
	}
	return compute(general)
}

// callRow calls the first value of a list with the rest. The node is the callee's.
//
//go:noinline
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
//
//go:noinline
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
func (c *compiler) inline(e *syntax.Call, args []syntax.Expr, f *Function, w want) operand {
	chunk, definition := f.Definition()
	c.inlinable -= definition.Tokens
	inner := &scope{chunk: chunk, function: definition, variables: f.constants(), inlinedAt: c.site(e), want: w}
	prologue := c.bind(inner.variables, definition.Params, args)
	outer := c.scope
	c.scope = inner
	defer func() { c.scope = outer }()
	body := c.body(prologue, definition.Body)
	return operand{eval: body.eval, formula: body.asFormula(), holds: body.holds}
}
