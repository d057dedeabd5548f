package lua

import "github.com/folkwork/folkwork/internal/lua/syntax"

// A condition is an expression compiled for its truth alone.
type condition func(t *Thread) bool

func isComparison(op syntax.Op) bool { return op[0] == '<' || op[0] == '>' || op == "==" || op == "~=" }

// isBoolean reports whether e can only be true or false.
func isBoolean(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Paren:
		return isBoolean(e.Inner)
	case *syntax.Unary:
		return e.Op == "not"
	case *syntax.Binary:
		return isComparison(e.Op) || (e.Op == "and" || e.Op == "or") && isBoolean(e.Right) && isBoolean(e.Left)
	}
	return false
}

func (c *compiler) boolean(e syntax.Expr) operand {
	holds := c.condition(e)
	return operand{eval: func(t *Thread) Value { return Bool(holds(t)) }, holds: holds}
}

func (c *compiler) condition(e syntax.Expr) condition {
	c.descend()
	defer c.ascend()
	switch e := e.(type) {
	case *syntax.Paren:
		return c.condition(e.Inner)
	case *syntax.Unary:
		if e.Op == "not" {
			holds := c.condition(e.Operand)
			return func(t *Thread) bool { return !holds(t) }
		}
	case *syntax.Binary:
		switch e.Op {
		case "and":
			left, right := c.condition(e.Left), c.condition(e.Right)
			return func(t *Thread) bool { return left(t) && right(t) }
		case "or":
			left, right := c.condition(e.Left), c.condition(e.Right)
			return func(t *Thread) bool { return left(t) || right(t) }
		case "==", "~=":
			return equality(c.site(e), c.value(e.Left), c.value(e.Right), e.Op == "==")
		case "<":
			return comparison[[below]bool](c.site(e), c.value(e.Left), c.value(e.Right))
		case "<=":
			return comparison[[atMost]bool](c.site(e), c.value(e.Left), c.value(e.Right))
		case ">":
			return comparison[[above]bool](c.site(e), c.value(e.Left), c.value(e.Right))
		case ">=":
			return comparison[[atLeast]bool](c.site(e), c.value(e.Left), c.value(e.Right))
		}
	}
	o := c.value(e)
	eval, r := o.eval, o.register
	truth := func(t *Thread) bool { return eval(t).Truthy() }
	switch {
	case o.holds != nil:
		return o.holds
	case o.home == inRegister:
		return func(t *Thread) bool { return t.stack[t.base+r].Truthy() }
	case o.cases != nil:
		return byCase(o.cases, Value.Truthy, truth)
	}
	return truth
}

func equality(s *site, left, right operand, wanted bool) condition {
	if left.home == inConstant {
		if _, isTable := left.value.AsTable(); !isTable { // the order matters only to __eq
			left, right = right, left
		}
	}
	first, second, y := left.eval, right.eval, right.value.n
	switch {
	case right.isNumber():
		return func(t *Thread) bool {
			a := first(t)
			return (a.isNumber() && a.n == y) == wanted
		}
	case right.home == inConstant && right.value.IsNil():
		return func(t *Thread) bool { return first(t).IsNil() == wanted }
	}
	if text, ok := right.value.AsString(); ok && right.home == inConstant && len(text) < 64 {
		holds := func(t *Thread) bool {
			a, ok := first(t).AsString()
			return (ok && a == text) == wanted
		}
		if left.cases != nil {
			return byCase(left.cases, func(v Value) bool { return v.Equal(right.value) == wanted }, holds)
		}
		return holds
	}
	return func(t *Thread) bool {
		a, b := first(t), second(t)
		if a.isNumber() {
			return (b.isNumber() && a.n == b.n) == wanted
		}
		return t.equal(s, a, b) == wanted
	}
}

const (
	below = iota
	atMost
	above
	atLeast
)

func compare(op int, x, y float64) bool {
	switch op {
	case below:
		return x < y
	case atMost:
		return x <= y
	case above:
		return x > y
	}
	return x >= y
}

func comparison[Op operator](s *site, left, right operand) condition {
	general := comparisonOfValues[Op](s, left, right)
	if cell, r, ok := left.numberCell(); ok && right.isNumber() {
		y := right.value.n
		return func(t *Thread) bool {
			if x, ok := cell.read(t, t.stack[t.base+r]); ok {
				return compare(len(*new(Op)), x, y)
			}
			return general(t)
		}
	}
	return general
}

func comparisonOfValues[Op operator](s *site, left, right operand) condition {
	first, second, i, y := left.eval, right.eval, left.register, right.value.n
	switch {
	case left.home == inRegister && right.isNumber():
		return func(t *Thread) bool {
			a := t.stack[t.base+i]
			if a.isNumber() {
				return compare(len(*new(Op)), a.n, y)
			}
			return t.order(s, a, Number(y))
		}
	case right.isNumber():
		return func(t *Thread) bool {
			a := first(t)
			if a.isNumber() {
				return compare(len(*new(Op)), a.n, y)
			}
			return t.order(s, a, Number(y))
		}
	}
	return func(t *Thread) bool {
		a, b := first(t), second(t)
		if a.isNumber() && b.isNumber() {
			return compare(len(*new(Op)), a.n, b.n)
		}
		return t.order(s, a, b)
	}
}
