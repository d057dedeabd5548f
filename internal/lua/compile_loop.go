package lua

import "github.com/folkwork/folkwork/internal/lua/syntax"

// A lap is the price of going round a loop once.
type lap struct {
	site  *site
	steps int64
}

// lap prices whatever compile compiles, and leaves that out of the weight of
// the code around the loop.
func (c *compiler) lap(loop syntax.Stmt, compile func()) lap {
	outer := c.weight
	c.weight = 1
	compile()
	l := lap{c.site(loop), int64(c.weight)}
	c.weight = outer
	return l
}

func (l lap) charge(t *Thread) {
	if t.steps -= l.steps; t.steps < 0 {
		l.overrun(t)
	}
}

//go:noinline
func (l lap) overrun(t *Thread) {
	t.site = l.site
	t.overrun()
}

// leave is the outcome of a loop whose body broke or returned.
func leave(v Value, f flow) (Value, flow) {
	if f == breaking {
		return v, onward
	}
	return v, f
}

func (c *compiler) whileLoop(s *syntax.While) stmt {
	var holds condition
	var body stmt
	lap := c.lap(s, func() { holds, body = c.condition(s.Cond), c.block(s.Body) })
	return func(t *Thread) (Value, flow) {
		for lap.charge(t); holds(t); lap.charge(t) {
			if v, flow := body(t); flow != onward {
				return leave(v, flow)
			}
		}
		return Value{}, onward
	}
}

func (c *compiler) repeatLoop(s *syntax.Repeat) stmt {
	var body stmt
	var done condition
	lap := c.lap(s, func() { body, done = sequence(c.statements(s.Body)), c.condition(s.Cond) })
	return func(t *Thread) (Value, flow) {
		for {
			lap.charge(t)
			if v, flow := body(t); flow != onward {
				return leave(v, flow)
			}
			if done(t) {
				return Value{}, onward
			}
		}
	}
}

// bound compiles one of the three numbers of a for loop.
func (c *compiler) bound(e syntax.Expr, what string) func(*Thread) float64 {
	if e == nil {
		return func(*Thread) float64 { return 1 }
	}
	s, eval := c.site(e), c.value(e).eval
	return func(t *Thread) float64 {
		v := eval(t)
		if v.isNumber() {
			return v.n
		}
		t.site = s
		x, ok := t.toNumber(v)
		if !ok {
			t.Errorf("'for' %s must be a number", what)
		}
		return x
	}
}

func (c *compiler) numericLoop(s *syntax.NumericFor) stmt {
	first, last, stride := c.bound(s.Start, "initial value"), c.bound(s.Limit, "limit"), c.bound(s.Step, "step")
	r := c.free
	var body stmt
	lap := c.lap(s, func() { body = c.block(s.Body, c.declare([]*syntax.Variable{s.Var})...) })
	return func(t *Thread) (Value, flow) {
		start, limit, step := first(t), last(t), stride(t)
		// Lua steps back and forth to begin, which can round a fractional start.
		for i := start - step + step; step > 0 && i <= limit || step <= 0 && i >= limit; i += step {
			lap.charge(t)
			t.stack[t.base+r] = Number(i)
			if v, flow := body(t); flow != onward {
				return leave(v, flow)
			}
		}
		return Value{}, onward
	}
}

// A genericLoop keeps the iterator, its state and the control value in three
// registers, followed by the loop's variables.
type genericLoop struct {
	lap
	first, variables int
	iterator         syntax.Expr
	start, body      stmt
}

func (c *compiler) genericLoop(s *syntax.GenericFor) stmt {
	l := &genericLoop{first: c.free, variables: len(s.Vars)}
	if !isOpen(s.Values[0]) {
		l.iterator = s.Values[0]
	}
	l.start = c.exactly(3, s.Values)
	c.release(c.reserve(3)) // for calling the iterator
	l.lap = c.lap(s, func() {
		c.weight += callSteps + len(s.Vars)
		l.body = c.block(s.Body, c.declare(s.Vars)...)
	})
	return l.run
}

func (l *genericLoop) run(t *Thread) (Value, flow) {
	l.start(t)
	at := t.base + l.first
	iterator, state, control := t.stack[at], t.stack[at+1], t.stack[at+2]
	f, _ := iterator.AsFunction()
	tb, isTable := state.AsTable()
	isPairs := f == t.program.next && isTable && control.IsNil()
	isIpairs := f == t.program.nextItem && (isTable || isHandle(state)) && control.Equal(Number(0))
	variables := at + 3
	if isIpairs && isTable && l.variables <= 2 {
		return l.overList(t, tb, variables)
	}
	var c cursor
	for {
		l.charge(t)
		t.site = l.site
		n := 2
		switch {
		case isPairs:
			control, t.stack[variables+1] = t.advance(tb, &c)
			t.stack[variables] = control
		case isIpairs:
			control.n++
			v := t.rawGet(state, control)
			if v.IsNil() {
				return Value{}, onward
			}
			t.stack[variables], t.stack[variables+1] = control, v
		default:
			t.stack[variables], t.stack[variables+1], t.stack[variables+2] = iterator, state, control
			callee, args := t.callee(variables, 2, l.iterator)
			n = t.spread(t.call(callee, variables, args), variables)
			control = Arg(t.stack[variables:variables+n], 0)
		}
		if control.IsNil() {
			return Value{}, onward
		}
		for ; n < l.variables; n++ {
			t.stack[variables+n] = Value{}
		}
		if v, flow := l.body(t); flow != onward {
			return leave(v, flow)
		}
	}
}

// overList is run for ipairs of a real table.
func (l *genericLoop) overList(t *Thread, tb *Table, variables int) (Value, flow) {
	for i := 0; ; i++ {
		l.charge(t)
		var item Value
		if i < len(tb.list) {
			item = tb.list[i]
		} else if len(tb.entries) > 0 {
			item = tb.Get(integer(i + 1))
		}
		if item.IsNil() {
			return Value{}, onward
		}
		t.stack[variables], t.stack[variables+1] = integer(i+1), item
		if v, flow := l.body(t); flow != onward {
			return leave(v, flow)
		}
	}
}
