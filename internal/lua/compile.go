package lua

import "github.com/folkwork/folkwork/internal/lua/syntax"

// An expr is a compiled expression.
type expr func(t *Thread) Value

// A want is how many results the context of an expression takes.
type want uint8

const (
	wantOne  want = iota
	wantAll       // the expr may give several
	wantTail      // or a tailCall
)

// A home is where a variable or an operand is found.
type home uint8

const (
	computed home = iota
	inConstant
	inRegister
	inUpvalue
)

// An operand is a compiled expression, and what is known about it that lets
// its user skip the call to eval.
type operand struct {
	eval     expr
	home     home  // computed, inConstant or inRegister
	value    Value // inConstant
	register int   // inRegister
	steady   bool  // nothing will change the register
	// If field is not nil, eval only reads that of the object.
	field  *field
	object *operand
	// These, unless nil, are other ways to work it out.
	cases   *cases
	formula *formula
	holds   condition // only if it is always true or false
}

// A source is what a closure keeps of an operand, to read a register with no call.
type source struct {
	register int // or -1
	eval     expr
	value    Value
}

func (o operand) source() source {
	if o.home == inRegister {
		return source{o.register, o.eval, o.value}
	}
	return source{-1, o.eval, o.value}
}

func (s *source) get(t *Thread) Value {
	if s.register < 0 {
		return s.eval(t)
	}
	return t.stack[t.base+s.register]
}

// plain is get for a register or a constant.
func (s *source) plain(t *Thread) Value {
	if s.register < 0 {
		return s.value
	}
	return t.stack[t.base+s.register]
}

func constant(v Value) operand {
	return operand{eval: func(*Thread) Value { return v }, home: inConstant, value: v}
}

func register(r int) operand {
	return operand{eval: func(t *Thread) Value { return t.stack[t.base+r] }, home: inRegister, register: r}
}

func compute(eval expr) operand { return operand{eval: eval} }

func (o operand) isNumber() bool { return o.home == inConstant && o.value.isNumber() }

// A binding says where a variable lives.
type binding struct {
	home   home
	index  int   // inRegister or inUpvalue
	value  Value // inConstant
	boxed  bool  // what is there is the variable's *cell
	steady bool
}

type bindings map[*syntax.Variable]binding

func inRegisterFor(v *syntax.Variable, r int) binding {
	return binding{home: inRegister, index: r, boxed: v.Captured && v.Reassigned, steady: !v.Reassigned}
}

// content is what the variable's home holds: its value, or its cell.
func (b binding) content(t *Thread) Value {
	if b.home == inRegister {
		return t.stack[t.base+b.index]
	}
	return t.stack[t.base-1].ref.(*Function).upvalues[b.index]
}

func (b binding) operand() operand {
	switch {
	case b.home == inConstant:
		return constant(b.value)
	case b.boxed:
		return compute(func(t *Thread) Value { return b.content(t).ref.(*cell).value })
	case b.home == inUpvalue:
		return compute(func(t *Thread) Value { return b.content(t) })
	}
	o := register(b.index)
	o.steady = b.steady
	return o
}

// A scope is one compilation of a function's body, on its own or inlined.
type scope struct {
	chunk     *syntax.Chunk
	function  *syntax.Function
	variables bindings
	inlinedAt *site
	want      want // what its return statements give
}

// A compiler turns one function, and those inlined in it, into closures.
type compiler struct {
	*scope
	program *Program

	free, size      int // the first unused register, and the most ever used
	nesting, height int // how deep the closures go here, and at most
	weight          int // steps since the start of the function or loop
	inlinable       int // tokens
}

// nestingPerDepth is how many nested closures count as one call against the
// depth budget, which thereby bounds the Go stack.
const nestingPerDepth = 16

func (p *Program) compile(chunk *syntax.Chunk, f *syntax.Function, upvalues bindings) *code {
	c := &compiler{
		scope:     &scope{chunk: chunk, function: f, variables: upvalues, want: wantTail},
		program:   p,
		inlinable: inlineAllowance + 2*f.Tokens,
	}
	body := c.body(c.declare(f.Params), f.Body)
	return &code{
		body: body.eval, formula: c.formulaOf(body), params: len(f.Params), vararg: f.IsVararg, name: f.Name, site: c.site(f),
		size: c.size, depth: 1 + c.height/nestingPerDepth, weight: int64(callSteps + c.weight),
		light: !f.IsVararg && len(f.Params) <= 1 && c.size < initialStack,
	}
}

// formulaOf returns the formula that a function's body is, or nil.
func (c *compiler) formulaOf(body operand) *formula {
	if len(c.function.Params) > 1 || c.function.IsVararg {
		return nil
	}
	return body.asFormula()
}

func (c *compiler) site(node syntax.Node) *site { return &site{c.scope, node} }

// reserve takes the next n registers.
func (c *compiler) reserve(n int) int {
	c.free += n
	c.size = max(c.size, c.free)
	return c.free - n
}

// release gives back the registers from r up.
func (c *compiler) release(r int) { c.free = r }

// descend counts a node, until ascend.
func (c *compiler) descend() {
	c.weight++
	c.nesting++
	c.height = max(c.height, c.nesting)
	c.unwind()
}

func (c *compiler) ascend() { c.nesting-- }

// declare gives the next registers to variables whose values arrive there, and
// returns the statements that move the shared ones into cells.
func (c *compiler) declare(vars []*syntax.Variable) (boxing []stmt) {
	for _, v := range vars {
		c.variables[v] = inRegisterFor(v, c.reserve(1))
		boxing = append(boxing, c.box(v, c.variables[v])...)
	}
	return boxing
}

func (c *compiler) box(v *syntax.Variable, b binding) []stmt {
	if !b.boxed {
		return nil
	}
	s, r := c.site(v), b.index
	return []stmt{func(t *Thread) (Value, flow) {
		t.site = s
		t.Allocate(cellBytes)
		t.stack[t.base+r] = Value{ref: &cell{value: t.stack[t.base+r]}}
		return Value{}, onward
	}}
}

// closure compiles a function expression. If self is not nil, the function is
// about to become the value of that variable.
func (c *compiler) closure(f *syntax.Function, self *syntax.Variable) expr {
	var captures []binding
	inner, selfIndex := bindings{}, -1
	for _, v := range f.Upvalues {
		b := c.variables[v]
		if b.home != inConstant {
			if v == self && !b.boxed {
				selfIndex = len(captures)
			}
			captures = append(captures, b)
			b = binding{home: inUpvalue, index: len(captures) - 1, boxed: b.boxed}
		}
		inner[v] = b
	}
	s, code := c.site(f), c.program.compile(c.chunk, f, inner)
	return func(t *Thread) Value {
		t.site = s
		t.Allocate(functionBytes + len(captures)*valueBytes)
		closure := &Function{code: code, upvalues: make([]Value, len(captures))}
		for i := range captures {
			closure.upvalues[i] = captures[i].content(t)
		}
		if selfIndex >= 0 {
			closure.upvalues[selfIndex] = closure.Value()
		}
		return closure.Value()
	}
}
