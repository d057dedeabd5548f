package lua

import "github.com/folkwork/folkwork/internal/lua/syntax"

func (c *compiler) value(e syntax.Expr) operand { return c.expression(e, wantOne) }

func (c *compiler) expression(e syntax.Expr, w want) operand {
	c.descend()
	defer c.ascend()
	defer c.release(c.free)
	switch e := e.(type) {
	case *syntax.Bool:
		return constant(Bool(e.Value))
	case *syntax.Number:
		return constant(Number(e.Value))
	case *syntax.String:
		return constant(String(e.Value))
	case *syntax.Vararg:
		if w == wantOne {
			return compute(func(t *Thread) Value { return Arg(t.varargs(), 0) })
		}
		return compute(func(t *Thread) Value { return t.Return(t.varargs()...) })
	case *syntax.Name:
		if e.Var != nil {
			return c.variables[e.Var].operand()
		}
		return c.index(c.global(e))
	case *syntax.Index:
		return c.index(c.access(e))
	case *syntax.Call:
		return c.call(e, w)
	case *syntax.Function:
		return compute(c.closure(e, nil))
	case *syntax.Table:
		return compute(c.constructor(e))
	case *syntax.Paren:
		return c.value(e.Inner)
	case *syntax.Unary:
		return c.unary(e)
	case *syntax.Binary:
		return c.binary(e)
	}
	return constant(Value{})
}

func (c *compiler) unary(e *syntax.Unary) operand {
	if isBoolean(e) {
		return c.boolean(e)
	}
	o, s := c.value(e.Operand), c.site(e)
	eval := o.eval
	switch {
	case e.Op == "#":
		c.weight += 2
		return compute(func(t *Thread) Value {
			v := eval(t)
			t.site = s
			return integer(t.length(v, e.Operand))
		})
	case o.isNumber():
		return constant(Number(-o.value.n))
	}
	return compute(func(t *Thread) Value {
		v := eval(t)
		if v.isNumber() {
			return Number(-v.n)
		}
		return t.negate(s, v)
	})
}

func (c *compiler) binary(e *syntax.Binary) operand {
	switch {
	case isComparison(e.Op), isBoolean(e):
		return c.boolean(e)
	case e.Op == "..":
		return compute(c.concatenation(e))
	case e.Op != "and" && e.Op != "or":
		return c.arithmetic(e)
	}
	if choice, ok := e.Left.(*syntax.Binary); ok && e.Op == "or" && choice.Op == "and" {
		return c.choice(choice.Left, choice.Right, e.Right)
	}
	// The left value is the result if its truth is decisive.
	left, right, decisive := c.value(e.Left), c.value(e.Right), e.Op == "or"
	if left.home == inConstant {
		if left.value.Truthy() == decisive {
			return left
		}
		return right
	}
	first, second := left.eval, right.eval
	return compute(func(t *Thread) Value {
		if v := first(t); v.Truthy() == decisive {
			return v
		}
		return second(t)
	})
}

// choice compiles "test and yes or no", which needs only the truth of its test.
func (c *compiler) choice(test, yes, no syntax.Expr) operand {
	holds, first, second := c.condition(test), c.value(yes), c.value(no)
	if a, b := first.value, second.value; first.home == inConstant && second.home == inConstant && a.Truthy() {
		return compute(func(t *Thread) Value {
			if holds(t) {
				return a
			}
			return b
		})
	}
	a, b := first.eval, second.eval
	return compute(func(t *Thread) Value {
		if holds(t) {
			if v := a(t); v.Truthy() {
				return v
			}
		}
		return b(t)
	})
}

func (c *compiler) concatenation(e *syntax.Binary) expr {
	var sites []*site
	parts := &list{first: c.free}
	for {
		sites = append(sites, c.site(e))
		c.push(parts, c.value(e.Left))
		next, ok := e.Right.(*syntax.Binary)
		if !ok || next.Op != ".." {
			break
		}
		e = next
	}
	c.push(parts, c.value(e.Right))
	return func(t *Thread) Value {
		parts.eval(t)
		return t.concatenate(t.base+parts.first, sites)
	}
}

// A list is a row of expressions whose values go to consecutive registers.
type list struct {
	first int
	fixed []operand
	rest  *operand // gives any number of values, or is nil
}

func (c *compiler) push(l *list, o operand) {
	l.fixed = append(l.fixed, o)
	c.reserve(1)
}

// extend adds expressions to a list, which keeps all the values of the last.
func (c *compiler) extend(l *list, exprs []syntax.Expr) *list {
	for i, e := range exprs {
		if i == len(exprs)-1 && isOpen(e) {
			l.rest = new(c.expression(e, wantAll))
			c.reserve(1)
		} else {
			c.push(l, c.value(e))
		}
	}
	return l
}

// isOpen reports whether e can have any number of values.
func isOpen(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Call, *syntax.Vararg:
		return true
	}
	return false
}

// eval returns the number of values.
func (l *list) eval(t *Thread) int {
	at := t.base + l.first
	for i := range l.fixed {
		switch o := &l.fixed[i]; o.home {
		case inRegister:
			t.stack[at+i] = t.stack[t.base+o.register]
		case inConstant:
			t.stack[at+i] = o.value
		default:
			v := o.eval(t)
			t.stack[at+i] = v
		}
	}
	if l.rest == nil {
		return len(l.fixed)
	}
	return len(l.fixed) + t.spread(l.rest.eval(t), at+len(l.fixed))
}

// inPlace returns the first of the registers that already hold a list's values, in order.
func (l *list) inPlace() (first int, ok bool) {
	for i, o := range l.fixed {
		if o.home != inRegister || o.register != l.fixed[0].register+i {
			return 0, false
		}
		first = o.register - i
	}
	return first, l.rest == nil
}

// exactly takes the next n registers, and returns the statement that fills
// them from exprs, dropping or adding values as needed.
func (c *compiler) exactly(n int, exprs []syntax.Expr) stmt {
	values := c.extend(&list{first: c.free}, exprs)
	c.release(values.first)
	c.reserve(n)
	c.weight += n
	if n == 2 && len(values.fixed) == 0 && values.rest != nil { // as in x, y = f()
		call, first := values.rest.eval, values.first
		return func(t *Thread) (Value, flow) {
			a, b := call(t), Value{}
			if a.isSeveral() {
				a, b = Arg(t.results, 0), Arg(t.results, 1)
			}
			pair := t.stack[t.base+first:][:2]
			pair[0], pair[1] = a, b
			return Value{}, onward
		}
	}
	return func(t *Thread) (Value, flow) {
		for i := values.eval(t); i < n; i++ {
			t.stack[t.base+values.first+i] = Value{}
		}
		return Value{}, onward
	}
}
