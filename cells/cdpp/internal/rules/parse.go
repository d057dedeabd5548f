package rules

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
	"github.com/folkwork/folkwork/internal/problem"
)

// A parser adds rules to a program. It gives up at the first error, by panicking
// with a *problem.Error that parse recovers.
type parser struct {
	*program
	lexer
	depth int
	// assigned has the new values of the variables that the present rule has set.
	assigned map[int]*node
}

func parse(prog *program, words []source.Word) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			placed, ok := failure.(*problem.Error)
			if !ok {
				panic(failure)
			}
			err = placed
		}
	}()
	p := parser{program: prog, lexer: lexer{words: words}, assigned: map[int]*node{}}
	p.advance()
	for first := true; p.kind != endToken; first = false {
		if !first && !p.startsRule() {
			p.Slip(p.Word, "drops all the rules after it", "a stray %q stands between rules", p.Word)
			break
		}
		if len(p.rules) == maxRules {
			panic(p.Errorf("there are more than %d rules", maxRules))
		}
		p.rules = append(p.rules, p.rule())
	}
	return nil
}

func (p *parser) startsRule() bool {
	_, isConstant := constants[p.Text]
	if p.Text == "-" {
		ahead := p.lexer
		ahead.advance()
		return ahead.kind == numberToken || ahead.Text == "inf"
	}
	return isConstant || p.kind == numberToken || p.Text == "{" || p.Text == "[" || p.Text == "?"
}

func (p *parser) unexpected(wanted string) *problem.Error {
	if p.kind == endToken {
		return p.Errorf("expected %s, but the rules end here", wanted)
	}
	return p.Errorf("expected %s, but found %q", wanted, p.Word)
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		panic(p.unexpected(`"` + symbol + `"`))
	}
}

// rule parses RESULT [{ ASSIGNMENTS }] DELAY { CONDITION }. The result sees the
// variables after the assignments, so if there are any it is parsed last.
func (p *parser) rule() rule {
	r := rule{at: p.Word}
	result := p.lexer
	if p.skipResult(); p.opensList(variableToken) {
		r.steps = p.assignments()
	}
	rest := p.lexer
	p.lexer = result
	r.steps = append(r.steps, p.outputs()...)
	p.lexer = rest
	clear(p.assigned)
	r.delay = p.quantity("a delay")
	if p.Text != "{" {
		panic(p.unexpected("a condition in braces, after the rule's result and delay"))
	}
	p.advance()
	r.when = p.condition()
	p.expect("}")
	return r
}

func (p *parser) skipResult() {
	if !p.accept("{") {
		p.quantity("a rule")
		return
	}
	for p.kind != endToken && p.Text != "{" && p.take().Text != "}" {
	}
}

// opensList reports whether a brace opens assignments to tokens of a kind, or nothing.
func (p *parser) opensList(kind tokenKind) bool {
	ahead := p.lexer
	return ahead.accept("{") && (ahead.Text == "}" || ahead.take().kind == kind && ahead.Text == ":=")
}

func (p *parser) assignments() []step {
	var steps []step
	for p.expect("{"); !p.accept("}"); p.endStatement() {
		if p.kind != variableToken {
			panic(p.unexpected("an assignment such as $a := 1;"))
		}
		target := p.variable(p.take())
		p.expect(":=")
		s := step{p.value(), nowhere, nowhere}
		if target.op == opInvalid {
			s.value = target
		} else {
			s.variable, p.assigned[target.i] = target.i, s.value
		}
		steps = append(steps, s)
	}
	return steps
}

func (p *parser) endStatement() {
	if p.Text != "}" {
		p.expect(";")
	}
}

// outputs parses a rule's result: one value for "out", or a list for several ports.
func (p *parser) outputs() []step {
	if !p.opensList(portToken) && !p.opensList(nameToken) && !p.opensSends() {
		return []step{{p.quantity("a rule"), nowhere, 0}}
	}
	var steps []step
	for p.expect("{"); !p.accept("}"); p.endStatement() {
		if p.Text == "send" {
			steps = append(steps, step{p.value(), nowhere, nowhere})
			continue
		}
		port, invalid := p.port()
		p.expect(":=")
		s := step{p.value(), nowhere, port}
		if invalid != nil {
			s = step{invalid, nowhere, nowhere}
		}
		steps = append(steps, s)
	}
	return steps
}

// opensSends reports whether a brace opens a list that starts with "send(...);".
func (p *parser) opensSends() bool {
	ahead := p.lexer
	if !ahead.accept("{") || ahead.Text != "send" {
		return false
	}
	for ahead.kind != endToken && ahead.Text != "}" && ahead.Text != ";" {
		ahead.advance()
	}
	return ahead.Text == ";"
}

// quantity parses a result or a delay: a constant, a tuple, or a value in braces.
func (p *parser) quantity(wanted string) *node {
	if !p.startsRule() {
		panic(p.unexpected(wanted))
	}
	if !p.accept("{") {
		return p.signed()
	}
	n := p.value()
	p.expect("}")
	return n
}

func (p *parser) value() *node {
	at := p.Word
	return p.asValue(at, p.logic())
}

func (p *parser) condition() *node {
	at := p.Word
	return p.asCondition(at, p.logic())
}

func (p *parser) asValue(at source.Word, n *node) *node {
	if n.isCondition() {
		panic(at.Errorf("this is a condition, where a number is needed"))
	}
	return n
}

func (p *parser) asCondition(at source.Word, n *node) *node {
	if n.op == opConstant && math.IsNaN(n.value) {
		return p.add(node{op: opTruth, value: n.value})
	}
	if !n.isCondition() {
		panic(at.Errorf("this is a number, where a condition is needed"))
	}
	return n
}

// logic parses the five logical operators, which share one level of precedence.
func (p *parser) logic() *node {
	start := p.Word
	left := p.negation()
	for {
		op, ok := connective(p.Text)
		if !ok {
			return left
		}
		if left = p.asCondition(start, left); p.take().Text == "imp" {
			left = p.add(node{op: opNot}, left)
		}
		at := p.Word
		left = p.add(node{op: op}, left, p.asCondition(at, p.negation()))
	}
}

// connective returns the operation of a logical operator. "a imp b" is "not a or b".
func connective(word string) (op, bool) {
	i := slices.Index([]string{"and", "or", "imp", "xor", "eqv"}, word)
	return [...]op{opAnd, opOr, opOr, opXor, opEqv}[max(i, 0)], i >= 0
}

func (p *parser) negation() *node {
	if !p.accept("not") {
		return p.comparison()
	}
	p.descend()
	defer p.ascend()
	at := p.Word
	return p.add(node{op: opNot}, p.asCondition(at, p.negation()))
}

func (p *parser) comparison() *node {
	start := p.Word
	left := p.sum()
	n := node{at: p.Word}
	switch p.Text {
	case "=", "!=":
		n.op = opEqual
	case "<":
		n.op = opLess
	case ">":
		n.op = opGreater
	case "<=":
		n.op = opAtMost
	case ">=":
		n.op = opAtLeast
	default:
		return left
	}
	p.advance()
	at := p.Word
	left, right := p.asValue(start, left), p.asValue(at, p.sum())
	if n.at.Text == "!=" {
		return p.add(node{op: opNot}, p.add(n, left, right))
	}
	return p.add(n, left, right)
}

func (p *parser) sum() *node {
	return p.chain(p.product, "+", opAdd, "-", opSubtract)
}

func (p *parser) product() *node {
	return p.chain(p.signed, "*", opMultiply, "/", opDivide)
}

// chain parses operands joined, from the left, by either of two operators.
func (p *parser) chain(operand func() *node, first string, firstOp op, second string, secondOp op) *node {
	start := p.Word
	left := operand()
	for p.Text == first || p.Text == second {
		n := node{op: firstOp, at: p.Word}
		if p.take().Text == second {
			n.op = secondOp
		}
		at := p.Word
		left = p.add(n, p.asValue(start, left), p.asValue(at, operand()))
	}
	return left
}

func (p *parser) signed() *node {
	p.descend()
	defer p.ascend()
	at := p.Word
	switch {
	case p.accept("-"):
		return p.add(node{op: opMultiply, at: at}, p.constant(-1), p.asValue(at, p.signed()))
	case p.accept("+"):
		return p.asValue(at, p.signed())
	}
	n := p.operand()
	for p.Text == "!" {
		element := node{op: opElement, at: p.take().Word}
		if element.i = p.integer(); element.i < 0 {
			panic(element.at.Errorf("elements are numbered from 0"))
		}
		n = p.add(element, p.asValue(at, n))
	}
	return n
}

// descend enforces the limits on size.
func (p *parser) descend() {
	if p.depth++; p.depth > maxNesting {
		panic(p.Errorf("the expression is nested more than %d deep", maxNesting))
	}
	if len(p.nodes) > maxNodes {
		panic(p.Errorf("the rules have more than %d different operations", maxNodes))
	}
}

func (p *parser) ascend() { p.depth-- }
