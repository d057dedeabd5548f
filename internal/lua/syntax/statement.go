package syntax

import "fmt"

// block parses statements in a scope of their own, which starts with vars.
func (p *parser) block(vars ...*Variable) []Stmt {
	defer p.forget(len(p.declared))
	p.declare(vars...)
	return p.statements()
}

func (p *parser) loopBlock(opener token, vars ...*Variable) []Stmt {
	p.expect("do")
	p.function.loops++
	body := p.block(vars...)
	p.function.loops--
	p.close("end", opener)
	return body
}

func (p *parser) atBlockEnd() bool {
	switch p.kind {
	case "end", "else", "elseif", "until", endOfFile:
		return true
	}
	return false
}

func (p *parser) statements() []Stmt {
	defer p.ascend(p.descend())
	var body []Stmt
	for !p.atBlockEnd() {
		first := p.token
		body = append(body, p.statement())
		p.accept(";")
		if (first.kind == "return" || first.kind == "break") && !p.atBlockEnd() {
			p.expected(fmt.Sprintf("the block to end after the %v at line %d", first, first.Line))
		}
	}
	return body
}

func (p *parser) statement() Stmt {
	opener := p.token
	switch {
	case p.accept("local"):
		return p.local(opener)
	case p.accept("function"):
		return p.functionStatement(opener)
	case p.accept("if"):
		return p.ifStatement(opener)
	case p.accept("for"):
		return p.forStatement(opener)
	case p.accept("while"):
		cond := p.condition()
		return &While{opener.Pos, cond, p.loopBlock(opener)}
	case p.accept("repeat"):
		defer p.forget(len(p.declared))
		p.function.loops++
		body := p.statements()
		p.function.loops--
		p.close("until", opener)
		return &Repeat{opener.Pos, body, p.condition()}
	case p.accept("do"):
		body := p.block()
		p.close("end", opener)
		return &Do{opener.Pos, body}
	case p.accept("return"):
		s := &Return{Pos: opener.Pos}
		if !p.atBlockEnd() && p.kind != ";" {
			s.Values = list(p, p.expression)
		}
		p.function.Returns = append(p.function.Returns, s)
		return s
	case p.accept("break"):
		if p.function.loops == 0 {
			p.fail(opener.Pos, "'break' is not inside a loop")
		}
		return &Break{opener.Pos}
	case p.kind != nameToken && p.kind != "(":
		p.expected("a statement")
	}
	return p.callOrAssignment()
}

func (p *parser) condition() Expr {
	cond := p.expression()
	if p.kind == "=" {
		p.fail(p.Pos, "unexpected '=' in a condition; write == to compare")
	}
	return cond
}

func (p *parser) local(opener token) Stmt {
	if p.accept("function") {
		opener := p.previous
		v := p.variable()
		p.declare(v)
		return &LocalFunction{opener.Pos, v, p.functionBody(opener, v.Name, false)}
	}
	s := &Local{Pos: opener.Pos, Vars: list(p, p.variable)}
	if p.accept("=") {
		s.Values = list(p, p.expression)
		nameFunction(s.Values[0], s.Vars[0].Name)
	}
	p.declare(s.Vars...)
	return s
}

func (p *parser) functionStatement(opener token) Stmt {
	defer p.ascend(p.descend())
	var target Expr = p.resolve(p.name())
	method := false
	for !method && (p.accept(".") || p.accept(":")) {
		method = p.previous.kind == ":"
		p.link()
		key := p.name()
		target = &Index{key.Pos, target, key}
	}
	p.assigned(target)
	return &Assign{opener.Pos, []Expr{target}, []Expr{p.functionBody(opener, Path(target), method)}}
}

func (p *parser) ifStatement(opener token) Stmt {
	s := &If{Pos: opener.Pos}
	for more := true; more; more = p.accept("elseif") {
		cond := p.condition()
		p.expect("then")
		s.Clauses = append(s.Clauses, Clause{cond, p.block()})
	}
	if p.accept("else") {
		s.Else = p.block()
	}
	p.close("end", opener)
	return s
}

func (p *parser) forStatement(opener token) Stmt {
	vars := list(p, p.variable)
	if len(vars) == 1 && p.accept("=") {
		s := &NumericFor{Pos: opener.Pos, Var: vars[0], Start: p.expression()}
		p.expect(",")
		s.Limit = p.expression()
		if p.accept(",") {
			s.Step = p.expression()
		}
		s.Body = p.loopBlock(opener, s.Var)
		return s
	}
	if len(vars) == 1 && p.kind != "in" {
		p.expected("'=' or 'in'")
	}
	p.expect("in")
	values := list(p, p.expression)
	return &GenericFor{opener.Pos, vars, values, p.loopBlock(opener, vars...)}
}

func (p *parser) callOrAssignment() Stmt {
	start := p.Pos
	targets := list(p, p.suffixed)
	if p.kind != "=" {
		if call, ok := targets[0].(*Call); ok && len(targets) == 1 {
			return call
		}
		p.notStatement(targets[len(targets)-1])
	}
	for _, target := range targets {
		p.assigned(target)
	}
	p.next()
	values := list(p, p.expression)
	if _, ok := values[0].(*Function); ok {
		nameFunction(values[0], Path(targets[0]))
	}
	return &Assign{start, targets, values}
}

func (p *parser) assigned(target Expr) {
	switch target := target.(type) {
	case *Index:
	case *Name:
		if target.Var != nil {
			target.Var.Reassigned = true
		}
	default:
		p.fail(target.Position(), "only a variable or a field can be assigned to")
	}
}

func nameFunction(e Expr, name string) {
	if f, ok := e.(*Function); ok {
		f.Name = name
	}
}
