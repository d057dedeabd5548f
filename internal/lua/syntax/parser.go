package syntax

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/limit"
)

// maxHeight bounds the blocks and expressions inside one another, plus the links of chains
// such as a+b+c and a.b.c. It keeps whatever recurses over a tree within a modest stack.
const maxHeight = 2000

// Parse reads a whole file. An error is a *problem.Error.
func Parse(file, source string) (*Chunk, error) { return ParseWithin(file, source, limit.Set{}) }

// ParseWithin is Parse with other limits than the default ones.
func ParseWithin(file, source string, limits limit.Set) (chunk *Chunk, err error) {
	const bytesPerToken = 16 // so that comments and line ends cannot fill memory
	if limits = limits.Filled(); int64(len(source)) > bytesPerToken*limits.Tokens {
		return nil, problem.Place{File: file}.Errorf("%v",
			limit.Errorf("tokens", "the script is larger than the limit of %d MB", bytesPerToken*limits.Tokens/1e6))
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *problem.Error:
			chunk, err = nil, r
		default:
			panic(r)
		}
	}()
	source = strings.TrimPrefix(source, "\uFEFF")
	chunk = &Chunk{File: file, Main: &Function{Pos: Pos{1, 1}, IsVararg: true}, source: source, lines: []int{0}}
	p := &parser{lexer: lexer{chunk: chunk, source: source, column: 1}, visible: map[string]*Variable{}, limits: limits}
	if strings.HasPrefix(source, "#") {
		p.skipLine()
	}
	p.function = &openFunction{Function: chunk.Main}
	p.next()
	chunk.Main.Body = p.block()
	if p.kind != endOfFile {
		p.fail(p.Pos, "unexpected %v: there is no open block for it to close", p.token)
	}
	chunk.Main.Tokens = p.tokens
	return chunk, nil
}

type parser struct {
	lexer
	token           // the current token
	previous token  // the one before it
	ahead    *token // the one after it, if already scanned
	tokens   int
	limits   limit.Set

	function *openFunction
	visible  map[string]*Variable
	declared []declaration

	nesting, height int
	// misaligned is the first block whose "end" is indented less than its
	// opening line: the likely owner of an "end" that turns out to be missing.
	misaligned *token
}

// An openFunction is one whose end has not been reached.
type openFunction struct {
	*Function
	outer    *openFunction
	captures map[*Variable]bool
	loops    int
}

type declaration struct{ variable, shadowed *Variable }

func (p *parser) next() {
	p.previous = p.token
	p.token, p.ahead = p.lookAhead(), nil
	if p.tokens++; int64(p.tokens) > p.limits.Tokens {
		p.fail(p.Pos, "%v", limit.Errorf("tokens", "the script is longer than the limit of %d tokens; keep bulky data in a data file", p.limits.Tokens))
	}
}

func (p *parser) lookAhead() token {
	if p.ahead == nil {
		p.ahead = new(p.scan())
	}
	return *p.ahead
}

func (p *parser) accept(k kind) bool {
	if p.kind != k {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(k kind) {
	if !p.accept(k) {
		p.expected("'" + string(k) + "'")
	}
}

func (p *parser) name() *String {
	if !p.accept(nameToken) {
		if isKeyword(string(p.kind)) && p.Line == p.previous.Line {
			p.fail(p.Pos, "expected a name, but %v is a reserved word", p.token)
		}
		p.expected("a name")
	}
	return &String{p.previous.Pos, p.previous.text}
}

// descend starts a subtree, and returns what ascend needs to finish it.
func (p *parser) descend() (height int) {
	if p.nesting++; int64(p.nesting) > p.limits.Nesting {
		p.fail(p.Pos, "%v", limit.Errorf("nesting", "blocks and expressions are nested more than %d deep", p.limits.Nesting))
	}
	height, p.height = p.height, 0
	return height
}

func (p *parser) ascend(height int) {
	p.nesting--
	p.height = max(height, p.height+1)
}

// link notes that the subtree so far becomes the child of a new node.
func (p *parser) link() {
	if p.height++; p.height > maxHeight {
		p.fail(p.Pos, "the expression chains more than %d operations; split it up", maxHeight)
	}
}

func (p *parser) variable() *Variable {
	name := p.name()
	return &Variable{Pos: name.Pos, Name: name.Value, Owner: p.function.Function}
}

func (p *parser) declare(vars ...*Variable) {
	for _, v := range vars {
		p.declared = append(p.declared, declaration{v, p.visible[v.Name]})
		p.visible[v.Name] = v
	}
}

// forget ends the scope of all but the first n declarations.
func (p *parser) forget(n int) {
	for _, d := range slices.Backward(p.declared[n:]) {
		p.visible[d.variable.Name] = d.shadowed
	}
	p.declared = p.declared[:n]
}

func (p *parser) resolve(name *String) *Name {
	v := p.visible[name.Value]
	for f := p.function; v != nil && f.Function != v.Owner && !f.captures[v]; f = f.outer {
		v.Captured, f.captures[v] = true, true
		f.Upvalues = append(f.Upvalues, v)
	}
	return &Name{name.Pos, name.Value, v}
}

// list parses one or more items with commas between.
func list[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}
