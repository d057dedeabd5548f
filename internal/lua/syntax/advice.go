package syntax

import (
	"fmt"
	"strings"
)

// expected fails because the current token is not what the grammar needs.
func (p *parser) expected(what string) {
	p.fail(p.blame(), "expected %s but found %v%s", what, p.token, p.advice())
}

// blame is where the current token is, or the last one if the file has ended.
func (p *parser) blame() Pos {
	if p.kind == endOfFile && p.previous.Line > 0 {
		return p.previous.Pos
	}
	return p.Pos
}

// close expects the token that ends what opener began.
func (p *parser) close(closer kind, opener token) {
	if p.kind == closer {
		if closer == "end" && p.misaligned == nil && p.Line != opener.Line && p.indent(p.Line) < p.indent(opener.Line) {
			p.misaligned = &opener
		}
		p.next()
		return
	}
	advice := p.advice()
	err := p.chunk.Place(p.blame()).Errorf("expected '%s' to close the %v at line %d but found %v%s",
		closer, opener, opener.Line, p.token, advice)
	if p.kind == endOfFile {
		err.Place = p.chunk.Place(opener.Pos)
	}
	if m := p.misaligned; closer == "end" && m != nil && m.offset > opener.offset {
		err.Notes = append(err.Notes, fmt.Sprintf("going by the indentation, it is the %v at line %d that lacks its 'end'", m, m.Line))
	}
	if closer == "}" && advice == "" && p.kind != endOfFile {
		err.Notes = append(err.Notes, "if the table goes on, a comma is missing before this")
	}
	panic(err)
}

// indent measures a line's leading space, as far as any real file has it.
func (p *parser) indent(line int) int {
	text := p.source[p.chunk.lines[line-1]:]
	text = text[:min(len(text), 200)]
	return len(text) - len(strings.TrimLeft(text, " \t"))
}

// advice recognises habits from other languages at the current token.
func (p *parser) advice() string {
	const compound = "Lua has no compound assignment: write x = x + 1"
	here := p.source[p.token.offset:]
	before := ""
	if p.previous.offset+1 == p.token.offset {
		before = p.source[p.previous.offset:]
	}
	for _, habit := range [...]struct{ text, advice string }{
		{"!=", "write ~= for 'not equal'"},
		{"<>", "write ~= for 'not equal'"},
		{"===", "write == to compare"},
		{"!", "write 'not'"},
		{"&&", "write 'and'"},
		{"||", "write 'or'"},
		{"+=", compound}, {"-=", compound}, {"*=", compound}, {"/=", compound}, {"..=", compound}, {"++", compound},
		{"//", "comments start with --, and whole division is math.floor(a / b)"},
		{"/*", "comments start with --"},
		{"**", "write ^ for a power"},
		{"::", "Lua 5.1 has no labels or goto"},
		{"<<", "Lua 5.1 has no bitwise operators"},
		{">>", "Lua 5.1 has no bitwise operators"},
		{"&", "Lua 5.1 has no bitwise operators"},
		{"|", "Lua 5.1 has no bitwise operators"},
		{"# ", "comments start with --"},
	} {
		if strings.HasPrefix(here, habit.text) || len(habit.text) > 1 && strings.HasPrefix(before, habit.text) {
			return "; " + habit.advice
		}
	}
	return ""
}

// notStatement fails at an expression that is neither called nor assigned to.
func (p *parser) notStatement(e Expr) {
	if name, ok := e.(*Name); ok {
		switch name.Name {
		case "goto":
			p.fail(name.Pos, "Lua 5.1 has no goto; use break, return or an if")
		case "continue":
			p.fail(name.Pos, "Lua has no continue; put the rest of the loop inside an if")
		case "elif", "elsif":
			p.fail(name.Pos, "write 'elseif', not '%s'", name.Name)
		case "var", "let", "const":
			p.fail(name.Pos, "write 'local', not '%s'", name.Name)
		}
	}
	if p.kind == "==" {
		p.fail(p.Pos, "expected '=' but found '==', which only compares")
	}
	if p.Line > p.previous.Line {
		p.fail(e.Position(), "expected '=' or a call after %v", p.previous)
	}
	p.expected(fmt.Sprintf("'=' or a call after %v", p.previous))
}
