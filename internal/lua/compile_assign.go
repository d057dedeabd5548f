package lua

import (
	"slices"

	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// bind declares variables with initial values, recording them in into. A
// variable that is never reassigned costs nothing if its value is a constant or
// another such variable.
func (c *compiler) bind(into bindings, vars []*syntax.Variable, exprs []syntax.Expr) (steps []stmt) {
	for i, v := range vars {
		o := constant(Value{})
		if i == len(exprs)-1 && i < len(vars)-1 && isOpen(exprs[i]) {
			first := c.free
			steps = append(steps, c.exactly(len(vars)-i, exprs[i:]))
			for j, v := range vars[i:] {
				into[v] = inRegisterFor(v, first+j)
				steps = append(steps, c.box(v, into[v])...)
			}
			return steps
		} else if i < len(exprs) {
			o = c.value(exprs[i])
		}
		switch {
		case !v.Reassigned && o.home == inConstant:
			into[v] = binding{home: inConstant, value: o.value}
		case !v.Reassigned && o.steady:
			into[v] = inRegisterFor(v, o.register)
		default:
			into[v] = inRegisterFor(v, c.reserve(1))
			steps = append(steps, setRegister(into[v].index, o.eval))
			steps = append(steps, c.box(v, into[v])...)
		}
	}
	c.weight += len(steps)
	for _, extra := range exprs[min(len(vars), len(exprs)):] {
		steps = append(steps, discard(c.value(extra).eval))
	}
	return steps
}

//go:noinline
func setRegister(r int, value expr) stmt {
	return func(t *Thread) (Value, flow) {
		v := value(t)
		t.stack[t.base+r] = v
		return Value{}, onward
	}
}

func (c *compiler) setVariable(node syntax.Node, v *syntax.Variable, value expr) stmt {
	s, b := c.site(node), c.variables[v]
	if b.home == inRegister && !b.boxed {
		return setRegister(b.index, value)
	}
	return func(t *Thread) (Value, flow) {
		x := value(t)
		if b.home != inConstant {
			if shared := b.content(t).ref.(*cell); !shared.frozen {
				shared.value = x
				return Value{}, onward
			}
		}
		t.site = s
		t.frozenVariable(v.Name)
		return Value{}, onward
	}
}

// assignment evaluates the parts of every target, then the values, and then
// assigns from right to left, as Lua does.
func (c *compiler) assignment(s *syntax.Assign) stmt {
	if len(s.Targets) == 1 && len(s.Values) == 1 {
		assign := c.target(s.Targets[0], func(o operand) operand { return o })
		return assign(c.value(s.Values[0]))
	}
	if i, j, ok := c.twoRegisters(s.Targets); ok && len(s.Values) == 2 {
		return setRegisters(i, j, c.value(s.Values[0]).eval, c.value(s.Values[1]).eval)
	}
	var steps []stmt
	hold := func(o operand) operand {
		if o.home == inConstant || o.steady {
			return o
		}
		r := c.reserve(1)
		steps = append(steps, setRegister(r, o.eval))
		return register(r)
	}
	var assigns []func(operand) stmt
	for _, target := range s.Targets {
		assigns = append(assigns, c.target(target, hold))
	}
	first := c.free
	steps = append(steps, c.exactly(len(assigns), s.Values))
	for i, assign := range slices.Backward(assigns) {
		steps = append(steps, assign(register(first+i)))
	}
	c.weight += len(steps)
	return sequence(steps)
}

// twoRegisters returns the registers of a pair of targets, if both are plain locals.
func (c *compiler) twoRegisters(targets []syntax.Expr) (i, j int, ok bool) {
	var registers []int
	for _, target := range targets {
		if name, ok := target.(*syntax.Name); ok && name.Var != nil {
			if b := c.variables[name.Var]; b.home == inRegister && !b.boxed {
				registers = append(registers, b.index)
			}
		}
	}
	if len(targets) != 2 || len(registers) != 2 {
		return 0, 0, false
	}
	return registers[0], registers[1], true
}

//go:noinline
func setRegisters(i, j int, first, second expr) stmt {
	return func(t *Thread) (Value, flow) {
		a, b := first(t), second(t)
		t.stack[t.base+j], t.stack[t.base+i] = b, a
		return Value{}, onward
	}
}

// target compiles the left of an assignment, passing its parts through hold,
// and returns what makes the statement once the value is compiled.
func (c *compiler) target(e syntax.Expr, hold func(operand) operand) func(value operand) stmt {
	var a access
	switch e := e.(type) {
	case *syntax.Index:
		a = access{c.site(e), e.Object, hold(c.value(e.Object)), hold(c.value(e.Key))}
	case *syntax.Name:
		if e.Var != nil {
			return func(value operand) stmt { return c.setVariable(e, e.Var, value.eval) }
		}
		a = c.global(e)
	}
	return func(value operand) stmt { return c.setIndex(a, value) }
}
