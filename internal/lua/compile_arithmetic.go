package lua

import (
	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// An operator is a type whose length names an operation. Go compiles a generic
// function anew for each such type, and then a switch on the length vanishes.
// That gives every operator its own closures without writing them out for each.
type operator interface {
	[0]bool | [1]bool | [2]bool | [3]bool | [4]bool
}

const (
	add = iota
	subtract
	multiply
	divide
	remainder
)

func apply(op int, x, y float64) Value {
	switch op {
	case add:
		x += y
	case subtract:
		x -= y
	case multiply:
		x *= y
	case divide:
		x /= y
	default:
		x = modulo(x, y)
	}
	return Value{x, number{}}
}

func (c *compiler) arithmetic(e *syntax.Binary) operand {
	left, right, s := c.value(e.Left), c.value(e.Right), c.site(e)
	if left.isNumber() && right.isNumber() {
		x, _ := calculate(e.Op, left.value.n, right.value.n)
		return constant(Number(x))
	}
	switch e.Op {
	case "+":
		return arithmetic[[add]bool](s, left, right)
	case "-":
		return arithmetic[[subtract]bool](s, left, right)
	case "*":
		return arithmetic[[multiply]bool](s, left, right)
	case "/":
		return arithmetic[[divide]bool](s, left, right)
	case "%":
		c.weight += 2
		return arithmetic[[remainder]bool](s, left, right)
	}
	c.weight += 30
	base, exponent := left.eval, right.eval
	return compute(func(t *Thread) Value {
		a, b := base(t), exponent(t)
		if a.isNumber() && b.isNumber() {
			return Number(fmath.Pow(a.n, b.n))
		}
		return t.arithmetic(s, a, b)
	})
}

func arithmetic[Op operator](s *site, left, right operand) operand {
	return operand{eval: arithmeticOfCells[Op](s, left, right), formula: arithmeticFormula[Op](left, right)}
}

// arithmeticOfCells picks the closure that reads its operands most directly.
func arithmeticOfCells[Op operator](s *site, left, right operand) expr {
	general := arithmeticOfValues[Op](s, left, right)
	if cell, r, ok := left.numberCell(); ok && right.isNumber() {
		y := right.value.n
		return func(t *Thread) Value {
			if x, ok := cell.read(t, t.stack[t.base+r]); ok {
				return apply(len(*new(Op)), x, y)
			}
			return general(t)
		}
	} else if cell, r, ok := right.numberCell(); ok && left.isNumber() {
		x := left.value.n
		return func(t *Thread) Value {
			if y, ok := cell.read(t, t.stack[t.base+r]); ok {
				return apply(len(*new(Op)), x, y)
			}
			return general(t)
		}
	}
	return general
}

func arithmeticOfValues[Op operator](s *site, left, right operand) expr {
	first, second := left.eval, right.eval
	i, j, x, y := left.register, right.register, left.value.n, right.value.n
	switch {
	case left.home == inRegister && right.isNumber():
		return func(t *Thread) Value {
			a := t.stack[t.base+i]
			if a.isNumber() {
				return apply(len(*new(Op)), a.n, y)
			}
			return t.arithmetic(s, a, Number(y))
		}
	case right.isNumber():
		return func(t *Thread) Value {
			a := first(t)
			if a.isNumber() {
				return apply(len(*new(Op)), a.n, y)
			}
			return t.arithmetic(s, a, Number(y))
		}
	case left.isNumber():
		return func(t *Thread) Value {
			b := second(t)
			if b.isNumber() {
				return apply(len(*new(Op)), x, b.n)
			}
			return t.arithmetic(s, Number(x), b)
		}
	case left.home == inRegister && right.home == inRegister:
		return func(t *Thread) Value {
			a, b := t.stack[t.base+i], t.stack[t.base+j]
			if a.isNumber() && b.isNumber() {
				return apply(len(*new(Op)), a.n, b.n)
			}
			return t.arithmetic(s, a, b)
		}
	case right.home == inRegister:
		return func(t *Thread) Value {
			a := first(t)
			b := t.stack[t.base+j]
			if a.isNumber() && b.isNumber() {
				return apply(len(*new(Op)), a.n, b.n)
			}
			return t.arithmetic(s, a, b)
		}
	case left.home == inRegister:
		return func(t *Thread) Value {
			b := second(t)
			a := t.stack[t.base+i]
			if a.isNumber() && b.isNumber() {
				return apply(len(*new(Op)), a.n, b.n)
			}
			return t.arithmetic(s, a, b)
		}
	}
	return func(t *Thread) Value {
		a, b := first(t), second(t)
		if a.isNumber() && b.isNumber() {
			return apply(len(*new(Op)), a.n, b.n)
		}
		return t.arithmetic(s, a, b)
	}
}
