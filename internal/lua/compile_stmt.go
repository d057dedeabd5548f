package lua

import "github.com/folkwork/folkwork/internal/lua/syntax"

// A stmt is a compiled statement. The value matters only if it returns.
type stmt func(t *Thread) (Value, flow)

// A flow is where control goes after a statement.
type flow uint8

const (
	onward flow = iota
	breaking
	returning
)

// body compiles a function's statements, after a prologue, to give its results.
func (c *compiler) body(prologue []stmt, statements []syntax.Stmt) operand {
	var last *syntax.Return
	var values []syntax.Expr
	if n := len(statements); n > 0 {
		if s, ok := statements[n-1].(*syntax.Return); ok {
			last, values, statements = s, s.Values, statements[:n-1]
		}
	}
	steps := append(prologue, c.statements(statements)...)
	result := c.results(values)
	if len(steps) == 0 && len(statements) == 0 {
		return result
	}
	return compute(c.run(steps, last, result.eval))
}

// run returns what runs a function's steps and then, unless it is nil, its last return.
func (c *compiler) run(steps []stmt, last *syntax.Return, result expr) expr {
	if last == nil {
		// Most handlers end like this, so it is worth sparing them the call of result.
		none := Value{ref: several{}}
		if c.want == wantOne {
			none = Value{}
		}
		return func(t *Thread) Value {
			for _, step := range steps {
				if v, flow := step(t); flow != onward {
					return v
				}
			}
			t.returned, t.results = nil, t.results[:0]
			return none
		}
	}
	return func(t *Thread) Value {
		for _, step := range steps {
			if v, flow := step(t); flow != onward {
				return v
			}
		}
		v := result(t)
		t.returned = last
		return v
	}
}

// results compiles the values of a return statement.
func (c *compiler) results(exprs []syntax.Expr) operand {
	switch {
	case len(exprs) == 1:
		return c.expression(exprs[0], c.want)
	case len(exprs) == 0 && c.want == wantOne:
		return constant(Value{})
	case len(exprs) == 0:
		return compute(func(t *Thread) Value { return t.Return() })
	}
	defer c.release(c.free)
	values, one := c.extend(&list{first: c.free}, exprs), c.want == wantOne
	return compute(func(t *Thread) Value {
		n, at := values.eval(t), t.base+values.first
		if one {
			return t.stack[at]
		}
		return t.Return(t.stack[at : at+n]...)
	})
}

// block compiles statements in a scope of their own, after a prologue.
func (c *compiler) block(statements []syntax.Stmt, prologue ...stmt) stmt {
	defer c.release(c.free)
	return sequence(append(prologue, c.statements(statements)...))
}

func sequence(steps []stmt) stmt {
	if len(steps) == 1 {
		return steps[0]
	}
	return func(t *Thread) (Value, flow) {
		for _, step := range steps {
			if v, flow := step(t); flow != onward {
				return v, flow
			}
		}
		return Value{}, onward
	}
}

func (c *compiler) statements(statements []syntax.Stmt) (steps []stmt) {
	for _, s := range statements {
		c.descend()
		switch s := s.(type) {
		case *syntax.Local:
			steps = append(steps, c.bind(c.variables, s.Vars, s.Values)...)
		case *syntax.LocalFunction:
			steps = append(steps, c.declare([]*syntax.Variable{s.Var})...)
			steps = append(steps, c.setVariable(s, s.Var, c.closure(s.Func, s.Var)))
		default:
			steps = append(steps, c.statement(s))
		}
		c.ascend()
	}
	return steps
}

// statement compiles any statement that declares nothing for those after it.
func (c *compiler) statement(s syntax.Stmt) stmt {
	defer c.release(c.free)
	switch s := s.(type) {
	case *syntax.Assign:
		return c.assignment(s)
	case *syntax.Call:
		return discard(c.value(s).eval)
	case *syntax.Do:
		return c.block(s.Body)
	case *syntax.If:
		return c.branch(s)
	case *syntax.While:
		return c.whileLoop(s)
	case *syntax.Repeat:
		return c.repeatLoop(s)
	case *syntax.NumericFor:
		return c.numericLoop(s)
	case *syntax.GenericFor:
		return c.genericLoop(s)
	case *syntax.Return:
		result := c.results(s.Values).eval
		return func(t *Thread) (Value, flow) {
			v := result(t)
			t.returned = s
			return v, returning
		}
	}
	return func(*Thread) (Value, flow) { return Value{}, breaking }
}

func discard(e expr) stmt {
	return func(t *Thread) (Value, flow) {
		e(t)
		return Value{}, onward
	}
}

// branch weighs as much as its conditions and its heaviest block.
func (c *compiler) branch(s *syntax.If) stmt {
	heaviest := 0
	block := func(body []syntax.Stmt) stmt {
		before := c.weight
		compiled := c.block(body)
		heaviest, c.weight = max(heaviest, c.weight-before), before
		return compiled
	}
	conditions, blocks := make([]condition, len(s.Clauses)), make([]stmt, len(s.Clauses))
	for i, clause := range s.Clauses {
		conditions[i], blocks[i] = c.condition(clause.Cond), block(clause.Body)
	}
	otherwise := block(s.Else)
	c.weight += heaviest
	if len(s.Else) == 0 {
		otherwise = nil
	}
	if len(conditions) == 1 && otherwise == nil {
		holds, then := conditions[0], blocks[0]
		return func(t *Thread) (Value, flow) {
			if holds(t) {
				return then(t)
			}
			return Value{}, onward
		}
	}
	if len(conditions) == 2 && otherwise == nil {
		first, second, then := conditions[0], conditions[1], (*[2]stmt)(blocks)
		return func(t *Thread) (Value, flow) {
			if first(t) {
				return then[0](t)
			} else if second(t) {
				return then[1](t)
			}
			return Value{}, onward
		}
	}
	return func(t *Thread) (Value, flow) {
		for i, holds := range conditions {
			if holds(t) {
				return blocks[i](t)
			}
		}
		if otherwise == nil {
			return Value{}, onward
		}
		return otherwise(t)
	}
}
