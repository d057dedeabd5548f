package syntax

const unaryPriority = 8

// priorities says how tightly a binary operator binds on each side, or zeros
// for any other token.
func priorities(k kind) (left, right int) {
	switch k {
	case "or":
		return 1, 1
	case "and":
		return 2, 2
	case "<", ">", "<=", ">=", "~=", "==":
		return 3, 3
	case "..":
		return 5, 4
	case "+", "-":
		return 6, 6
	case "*", "/", "%":
		return 7, 7
	case "^":
		return 10, 9
	}
	return 0, 0
}

func (p *parser) expression() Expr { return p.tighterThan(0) }

func (p *parser) tighterThan(limit int) Expr {
	defer p.ascend(p.descend())
	var e Expr
	if op := p.token; p.accept("not") || p.accept("-") || p.accept("#") {
		e = &Unary{op.Pos, Op(op.kind), p.tighterThan(unaryPriority)}
	} else {
		e = p.simple()
	}
	for {
		op := p.token
		left, right := priorities(op.kind)
		if left <= limit {
			return e
		}
		p.link()
		p.next()
		e = &Binary{op.Pos, Op(op.kind), e, p.tighterThan(right)}
	}
}

func (p *parser) simple() Expr {
	t := p.token
	switch {
	case p.accept(numberToken):
		return &Number{t.Pos, t.number}
	case p.accept(stringToken):
		return &String{t.Pos, t.text}
	case p.accept("nil"):
		return &Nil{t.Pos}
	case p.accept("true"), p.accept("false"):
		return &Bool{t.Pos, t.kind == "true"}
	case p.accept("..."):
		if !p.function.IsVararg {
			p.fail(t.Pos, "cannot use '...' in a function that does not take '...'")
		}
		return &Vararg{t.Pos}
	case p.accept("function"):
		return p.functionBody(t, "", false)
	case p.kind == "{":
		return p.table()
	}
	return p.suffixed()
}

func (p *parser) primary() Expr {
	opener := p.token
	if p.accept("(") {
		inner := p.condition()
		p.close(")", opener)
		return &Paren{opener.Pos, inner}
	}
	if p.kind != nameToken {
		p.expected("an expression")
	}
	return p.resolve(p.name())
}

// suffixed parses a name or bracket and the fields and calls that follow it.
func (p *parser) suffixed() Expr {
	outer := p.height
	p.height = 0
	for e := p.primary(); ; p.link() {
		switch opener := p.token; {
		case p.accept("."):
			key := p.name()
			e = &Index{key.Pos, e, key}
		case p.accept("["):
			e = &Index{opener.Pos, e, p.expression()}
			p.close("]", opener)
		case p.accept(":"):
			method := p.name()
			e = &Call{method.Pos, e, method, p.arguments()}
		case p.kind == "(", p.kind == "{", p.kind == stringToken:
			e = &Call{e.Position(), e, nil, p.arguments()}
		default:
			p.height = max(p.height, outer)
			return e
		}
	}
}

func (p *parser) arguments() (args []Expr) {
	opener := p.token
	switch {
	case p.kind == "{", p.kind == stringToken:
		return []Expr{p.simple()}
	case p.kind != "(":
		p.expected("the arguments of the call")
	case p.Line > p.previous.Line && p.previous.kind != stringToken:
		p.fail(p.Pos, "ambiguous '(': join it to the line above to make a call, or end that line with ';'")
	}
	p.next()
	if p.kind != ")" {
		args = list(p, p.expression)
	}
	p.close(")", opener)
	return args
}

func (p *parser) table() Expr {
	opener := p.token
	p.next()
	table := &Table{Pos: opener.Pos}
	for p.kind != "}" && p.kind != endOfFile {
		table.Items = append(table.Items, p.item())
		if !p.accept(",") && !p.accept(";") {
			break
		}
	}
	p.close("}", opener)
	return table
}

func (p *parser) item() Item {
	if opener := p.token; p.accept("[") {
		key := p.expression()
		p.close("]", opener)
		p.expect("=")
		return Item{key, p.expression()}
	}
	if (p.kind == nameToken || isKeyword(string(p.kind))) && p.lookAhead().kind == "=" {
		key := p.name()
		p.next()
		value := p.expression()
		nameFunction(value, key.Value)
		return Item{key, value}
	}
	return Item{Value: p.expression()}
}

func (p *parser) functionBody(opener token, name string, method bool) *Function {
	f := &Function{Pos: opener.Pos, Name: name}
	start := p.tokens
	p.function = &openFunction{Function: f, outer: p.function, captures: map[*Variable]bool{}}
	if method {
		f.Params = []*Variable{{Pos: opener.Pos, Name: "self", Owner: f}}
	}
	bracket := p.token
	p.expect("(")
	for more := p.kind != ")"; more; more = !f.IsVararg && p.accept(",") {
		if f.IsVararg = p.accept("..."); !f.IsVararg {
			f.Params = append(f.Params, p.variable())
		}
	}
	p.close(")", bracket)
	f.Body = p.block(f.Params...)
	p.close("end", opener)
	p.function = p.function.outer
	f.Tokens = p.tokens - start
	return f
}
