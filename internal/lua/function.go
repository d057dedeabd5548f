package lua

import (
	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
)

// A Function is a Lua closure or a native.
type Function struct {
	*code
	// upvalues holds a copy of each captured variable, or its *cell if it is
	// ever reassigned.
	upvalues []Value
	frozen   bool
	counted  uint32 // by which census
}

// A Native is a function written in Go. It returns its one result, or
// t.Return(...) for any other count. It must not keep args.
type Native func(t *Thread, args []Value) Value

// Fast holds optional shortcuts for a native, named for their result and their
// count of arguments. A call whose arguments are that many numbers may use one
// in place of the native, so they must agree with it. They raise errors with
// Errorf, not with the Check methods.
type Fast struct {
	Number0 func(t *Thread) float64
	Number1 func(t *Thread, x float64) float64
	Number2 func(t *Thread, x, y float64) float64
	Bool1   func(t *Thread, x float64) bool

	// Shortcut is asked as a call of one to three arguments is compiled. It is given those
	// that are constant, with nil for the rest, and may return nil.
	Shortcut func(constants []Value) Shortcut

	// Specialise is asked as a call is compiled. What it returns, if not nil, is
	// called there in place of the native. With TakesFields, a last argument such as
	// {a = x, b = y} is then not made into a table: its values are passed instead.
	Specialise  func(Shape) Native
	TakesFields bool
}

// A Shortcut does the usual work of a native, for arguments that are nil if missing. It may
// report false, having done nothing, to leave the call to the native.
type Shortcut func(t *Thread, a, b, c Value) (Value, bool)

// A Shape is what a call's source says about its arguments.
type Shape struct {
	// Literals has the text of each argument that is a string literal, or "".
	Literals []string
	// Keys names the values that stand for the last argument, if any do.
	Keys []string
}

// code is the immutable part of a function, which closures share.
type code struct {
	native  Native // if nil, body runs
	body    expr
	formula *formula // the same, or nil
	params  int
	size    int   // registers
	depth   int   // what a call takes from the depth budget
	weight  int64 // and from the steps
	vararg  bool
	light   bool // Call1 can enter it with no preparation

	name string
	fast Fast
	site *site // the definition
}

// A cell holds a variable that closures share and assign to.
type cell struct {
	value   Value
	frozen  bool
	counted uint32
}

// NewFunction makes a function of a native. The name appears in its errors.
func NewFunction(name string, native Native) Value {
	return NewFastFunction(name, native, Fast{})
}

// NewFastFunction is NewFunction for a native that has shortcuts.
func NewFastFunction(name string, native Native, fast Fast) Value {
	return Value{ref: &Function{code: &code{name: name, native: native, fast: fast}}}
}

// Value returns f as a Value.
func (f *Function) Value() Value { return Value{ref: f} }

// Name is what the function was first called, or empty.
func (f *Function) Name() string { return f.name }

// Definition returns the source of f, or nils for a native.
func (f *Function) Definition() (*syntax.Chunk, *syntax.Function) {
	if f.site == nil {
		return nil, nil
	}
	return f.site.chunk, f.site.function
}

// Place is where f is defined. For a native it is the zero Place.
func (f *Function) Place() problem.Place { return f.site.place() }
