package lua

import (
	"cmp"
	"errors"

	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/row"
)

// Options connect a program to its host. Any may be nil.
type Options struct {
	// Field is asked as x.name is compiled, perhaps on several goroutines. What
	// it returns, if not nil, is called in place of the class's Get or Set
	// whenever x is a handle of any class.
	Field func(name string) (get func(t *Thread, self Value) Value, set func(t *Thread, self, value Value))
	// Column is asked likewise. If it knows where rows keep the name, using it needs no call.
	Column func(name string) Column
	// Require finds a module. A *problem.Error with a line ends the script as it
	// is; any other error is raised at the call of require.
	Require func(name string) (*syntax.Chunk, error)
	// Print takes each line that the script prints, without the line break.
	Print func(t *Thread, line string)
	// Random draws from [0, 1) for math.random.
	Random func(t *Thread) float64
}

// A Column is a field that the handles of a class may have in [Thread.Rows], or else a name
// whose value goes by a row's kind. The zero Column is neither.
type Column struct {
	*row.Column
	Class *Class
	// Refers says that its cells hold handles of the same class, and not numbers.
	Refers bool
	// Values, unless nil, has the value for each number that a cell can hold or, with no
	// row.Column, for each kind. Where one is nil, the class is asked.
	Values []Value
}

// A Program is a set of globals and the code compiled against them. Until it
// is frozen, only one goroutine may use it.
type Program struct {
	options    Options
	globals    *Table
	modules    *Table // by name; false while loading
	stringMeta *Table
	// These are the iterators that pairs and ipairs return, which loops recognise.
	next, nextItem *Function
}

// NewProgram makes a program whose globals are the standard library.
func NewProgram(options Options) *Program {
	p := &Program{options: options, globals: &Table{}, modules: &Table{}, stringMeta: &Table{}}
	p.openBase()
	p.openMath()
	p.openTable()
	p.openString()
	return p
}

// Globals returns the table of globals, _G.
func (p *Program) Globals() *Table { return p.globals }

// Frozen reports whether Freeze has been called.
func (p *Program) Frozen() bool { return p.globals.frozen != nil }

// Load compiles a chunk, and returns a function that runs its top level. Once
// the program is frozen, so is the function, which threads can then share.
func (p *Program) Load(chunk *syntax.Chunk) Value {
	return Value{ref: &Function{code: p.compile(chunk, chunk.Main, bindings{}), frozen: p.Frozen()}}
}

func (p *Program) roots() []Value {
	return []Value{p.globals.Value(), p.stringMeta.Value(), p.modules.Value()}
}

// library makes a global table that require can also find.
func (p *Program) library(name string) *Table {
	tb := &Table{}
	p.globals.SetField(name, tb.Value())
	p.modules.SetField(name, tb.Value())
	return tb
}

func (tb *Table) define(name string, native Native) { tb.SetField(name, NewFunction(name, native)) }

func require(t *Thread, args []Value) Value {
	p, name := t.program, t.CheckString(args, 0)
	t.chargeText(args[0])
	module := p.modules.Field(name)
	switch {
	case module.Truthy():
		return module
	case !module.IsNil():
		t.Errorf("loop or previous error loading module '%s'", name)
	case p.Frozen():
		t.notFound(name, "it is too late to load it; require it at the top of the script")
	case p.options.Require == nil:
		t.notFound(name, "this script has no other files")
	}
	t.Charge(100 * errorSteps)
	chunk, err := p.options.Require(name)
	if placed, ok := errors.AsType[*problem.Error](err); ok && placed.Line > 0 {
		t.fail(placed)
	} else if err != nil {
		t.notFound(name, err.Error())
	}
	p.modules.SetField(name, Bool(false))
	if module = t.Call(p.Load(chunk), String(name)); !module.Truthy() {
		module = Bool(true)
	}
	p.modules.SetField(name, module)
	return module
}

func (t *Thread) notFound(module, why string) {
	t.Errorf("cannot load module '%s': %s", module, cmp.Or(Absent(module), why))
}
