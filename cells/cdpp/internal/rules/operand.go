package rules

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
)

// specialWords are the names that the parser handles itself.
var specialWords = []string{
	"and", "or", "not", "xor", "imp", "eqv", "if", "ifu", "min", "max", "time", "cellpos", "portvalue", "send",
	"truecount", "falsecount", "undefcount", "statecount",
}

func (p *parser) operand() *node {
	switch {
	case p.kind == numberToken:
		v, _ := source.Number(p.take().Text, 32)
		return p.constant(v)
	case p.kind == variableToken:
		n := p.variable(p.take())
		if latest := p.assigned[n.i]; latest != nil && n.op == opVariable {
			return latest
		}
		return n
	case p.kind == nameToken:
		return p.word(p.take().Word)
	case p.accept("?"):
		return p.constant(math.NaN())
	case p.Text == "[":
		return p.tuple()
	case p.opensOffset():
		return p.neighbour()
	case p.accept("("):
		n := p.logic()
		p.expect(")")
		return n
	}
	panic(p.unexpected("a value"))
}

func (p *parser) tuple() *node {
	n := node{op: opTuple, at: p.take().Word}
	elements := []*node{p.value()}
	for p.accept(",") {
		elements = append(elements, p.value())
	}
	p.expect("]")
	if len(elements) > cells.MaxTuple {
		panic(n.at.Errorf("a tuple may have at most %d elements", cells.MaxTuple))
	}
	return p.add(n, elements...)
}

func (p *parser) opensOffset() bool {
	ahead := p.lexer
	if !ahead.accept("(") {
		return false
	}
	_ = ahead.accept("-") || ahead.accept("+")
	return ahead.take().kind == numberToken && ahead.Text == ","
}

func (p *parser) integer() int {
	sign := 1
	if !p.accept("+") && p.accept("-") {
		sign = -1
	}
	n, err := strconv.ParseInt(p.Text, 10, 32)
	if err != nil {
		panic(p.unexpected("a whole number"))
	}
	p.advance()
	return sign * int(n)
}

func (p *parser) neighbour() *node {
	at := p.take().Word
	offset := append(make([]int, 0, 4), p.integer())
	for p.accept(",") {
		offset = append(offset, p.integer())
	}
	p.expect(")")
	n := node{op: opNeighbour, at: at}
	if p.kind == portToken {
		var invalid *node
		if n.j, invalid = p.port(); invalid != nil {
			return invalid
		}
	}
	if p.AsCDPP && len(offset) != len(p.Space.Size) {
		lowest := slices.MinFunc(slices.Concat(p.Space.Neighbours, p.Blind), slices.Compare)
		p.Slip(at, "reads "+source.FormatCoords(lowest), "the offset does not have %d coordinates", len(lowest))
		offset = lowest
	}
	matches := func(other []int) bool { return slices.Equal(offset, other) }
	switch n.i = slices.IndexFunc(p.Space.Neighbours, matches); {
	case slices.ContainsFunc(p.Blind, matches):
		return p.constant(math.NaN())
	case n.i < 0:
		return p.invalid(at, "%s is not among the neighbors of [%s]", source.FormatCoords(offset), p.Space.Name)
	case slices.Min(offset) == 0 && slices.Max(offset) == 0:
		n.op = opSelf
	}
	return p.add(n)
}

// invalid returns a reference that fails only if a cell reaches it, since models
// that CD++ runs to the end have such references in rules that are never tried.
func (p *parser) invalid(at source.Word, format string, args ...any) *node {
	message := fmt.Sprintf(format, args...)
	p.Warn(at, "%s (the run fails if it gets here)", message)
	return p.add(node{op: opInvalid, name: message, at: at, effect: true})
}

// unknown is like invalid for a misspelt name, which only CD++ lets pass.
func (p *parser) unknown(at source.Word, what, name string, known []cells.Field) *node {
	message := fmt.Sprintf("[%s] has no %s %q%s", p.Space.Name, what, name, fieldHint(name, known))
	if !p.AsCDPP {
		panic(at.Errorf("%s", message))
	}
	return p.invalid(at, "%s", message)
}

func (p *parser) variable(t token) *node {
	i := p.Space.Variable(t.Text[1:])
	if i < 0 {
		return p.unknown(t.Word, "state variable", t.Text[1:], p.Space.Variables)
	}
	return p.add(node{op: opVariable, i: i})
}

// portName parses a name, with or without its tilde.
func (p *parser) portName() source.Word {
	if p.kind == portToken && len(p.Text) > 1 {
		return p.take().From(1)
	}
	if p.kind != nameToken {
		panic(p.unexpected("the name of a port"))
	}
	return p.take().Word
}

func (p *parser) port() (port int, invalid *node) {
	name := p.portName()
	if port = p.Space.Port(name.Text); port < 0 {
		return 0, p.unknown(name, "neighbor port", name.Text, p.Space.Ports)
	}
	return port, nil
}

func (p *parser) word(at source.Word) *node {
	if v, ok := constants[at.Text]; ok {
		return p.constant(v)
	}
	switch at.Text {
	case "t":
		return p.add(node{op: opTruth, value: 1})
	case "f":
		if p.Text != "(" {
			return p.add(node{op: opTruth, value: 0})
		}
	case "time":
		return p.add(node{op: opTime})
	case "truecount":
		return p.count(at, p.constant(1), 0)
	case "falsecount":
		return p.count(at, p.constant(0), 0)
	case "undefcount":
		return p.count(at, p.constant(math.NaN()), 0)
	case "min":
		return p.add(node{op: opMin, at: at}, p.arguments(at, 2)...)
	case "max":
		return p.add(node{op: opMax, at: at}, p.arguments(at, 2)...)
	case "cellpos":
		return p.add(node{op: opCellPos, at: at}, p.arguments(at, 1)...)
	case "if", "ifu", "statecount", "portvalue", "send":
		p.expect("(")
		n := p.specialCall(at)
		p.expect(")")
		return n
	}
	return p.call(at)
}

func (p *parser) call(at source.Word) *node {
	fn := functions[at.Text]
	if fn == nil && p.Space.Variable(at.Text) >= 0 {
		panic(at.Errorf("unknown word %q; did you mean \"$%s\"?", at, at.Text))
	} else if fn == nil {
		panic(at.Errorf("unknown word %q%s", at, wordHint(at.Text)))
	}
	n, args := node{op: opCall, fn: fn, at: at}, p.arguments(at, fn.arity)
	if fn.test != nil {
		n.op = opTest
	} else if fn.draw != nil {
		n.op, n.i, n.random = opDraw, len(p.nodes), true
	}
	return p.add(n, args...)
}

func (p *parser) arguments(function source.Word, arity int) []*node {
	if arity == 0 {
		return nil
	}
	p.expect("(")
	args := []*node{p.value()}
	for p.accept(",") {
		args = append(args, p.value())
	}
	p.expect(")")
	if len(args) != arity {
		panic(function.Errorf("%s takes %d arguments, not %d", function, arity, len(args)))
	}
	return args
}

// specialCall parses arguments that are not all values.
func (p *parser) specialCall(at source.Word) *node {
	switch at.Text {
	case "statecount":
		v := p.value()
		if !p.accept(",") {
			return p.count(at, v, 0)
		}
		port, invalid := p.port()
		if invalid != nil {
			return invalid
		}
		return p.count(at, v, port)
	case "portvalue":
		if !p.Input {
			panic(at.Errorf("portValue can be used only in the rules of a portInTransition"))
		}
		return p.add(node{op: opPortValue, name: p.portName().Text, at: at})
	case "send":
		n := node{op: opSend, name: p.portName().Text, at: at, effect: true}
		p.expect(",")
		return p.add(n, p.value())
	}
	args := []*node{p.condition()}
	for len(args) < 3 || len(args) < 4 && at.Text == "ifu" {
		p.expect(",")
		args = append(args, p.value())
	}
	return p.add(node{op: opChoose}, args...)
}

func (p *parser) count(at source.Word, v *node, port int) *node {
	known := len(p.nodes)
	n := p.add(node{op: opCount, j: port, at: at}, v)
	if v.op == opConstant && n.id >= known {
		p.Space.Tallies = append(p.Space.Tallies, cells.Tally{Port: port, Value: v.value})
	}
	if len(p.Blind) == 0 {
		return n
	}
	undefined := p.add(node{op: opEqual}, v, p.constant(math.NaN()))
	blind := p.add(node{op: opChoose}, undefined, p.constant(float64(len(p.Blind))), p.constant(0))
	return p.add(node{op: opAdd}, n, blind)
}
