// Package syntax parses Lua 5.1. Every node knows its line and column, and
// every name is already resolved to a local variable or known to be global.
package syntax

import (
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
)

// A Chunk is a parsed file. It is immutable, so any number of programs and
// goroutines may share it.
type Chunk struct {
	File string
	// Main is the top level, as a function that takes "...".
	Main *Function

	source string
	lines  []int // where each line starts in source
}

// Place turns a position in the chunk into a place that quotes its line.
func (c *Chunk) Place(pos Pos) problem.Place {
	place := problem.Place{File: c.File, Line: pos.Line, Column: pos.Column}
	if pos.Line >= 1 && pos.Line <= len(c.lines) {
		place.Text = c.source[c.lines[pos.Line-1]:]
		if end := strings.IndexAny(place.Text, "\r\n"); end >= 0 {
			place.Text = place.Text[:end]
		}
	}
	return place
}

// A Pos counts lines and characters from 1.
type Pos struct{ Line, Column int }

// Position makes every struct that embeds a Pos a Node.
func (p Pos) Position() Pos { return p }

// A Node is an expression or a statement. Its position is where a caret helps
// most: an operator, a field's name, the name of the function called, or else
// the first token.
type Node interface{ Position() Pos }

// An Expr is an expression.
type Expr interface {
	Node
	expr()
}

// A Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// A Variable is one local, parameter or loop variable.
type Variable struct {
	Pos
	Name  string
	Owner *Function
	// Captured says that an inner function uses the variable, and Reassigned
	// that something assigns to it after its declaration.
	Captured, Reassigned bool
}

// An Op is an operator, spelt as in Lua.
type Op string

// The expressions.
type (
	// Nil is "nil".
	Nil struct{ Pos }
	// Bool is "true" or "false".
	Bool struct {
		Pos
		Value bool
	}
	// Number is a numeral.
	Number struct {
		Pos
		Value float64
	}
	// String is a string literal, or the name in a.name or {name = 1}.
	String struct {
		Pos
		Value string
	}
	// Vararg is "...".
	Vararg struct{ Pos }
	// Name is a use of a variable. Var is nil for a global.
	Name struct {
		Pos
		Name string
		Var  *Variable
	}
	// Index is Object[Key] or Object.name.
	Index struct {
		Pos
		Object, Key Expr
	}
	// Call is Func(Args), or Func:Method(Args) if Method is not nil. It is
	// also a statement.
	Call struct {
		Pos
		Func   Expr
		Method *String
		Args   []Expr
	}
	// Function is a function's definition. A method's Params start with self.
	Function struct {
		Pos
		// Name is what the function is first assigned to, or empty.
		Name     string
		Params   []*Variable
		IsVararg bool
		Body     []Stmt
		// Upvalues are the outer variables used here or in inner functions.
		Upvalues []*Variable
		// Returns are the function's own return statements.
		Returns []*Return
		// Tokens is the length of the definition.
		Tokens int
	}
	// Table is a table constructor.
	Table struct {
		Pos
		Items []Item
	}
	// Binary is Left Op Right, "and" and "or" included.
	Binary struct {
		Pos
		Op          Op
		Left, Right Expr
	}
	// Unary is "-", "not" or "#" and its operand.
	Unary struct {
		Pos
		Op      Op
		Operand Expr
	}
	// Paren is an expression in brackets, which keep only its first value.
	Paren struct {
		Pos
		Inner Expr
	}
)

// An Item is part of a table constructor. Key is nil for a list item.
type Item struct{ Key, Value Expr }

// The statements.
type (
	// Local declares variables.
	Local struct {
		Pos
		Vars   []*Variable
		Values []Expr
	}
	// LocalFunction declares a function that can see itself.
	LocalFunction struct {
		Pos
		Var  *Variable
		Func *Function
	}
	// Assign is an assignment, or "function a.b() end". Each target is a
	// *Name or an *Index.
	Assign struct {
		Pos
		Targets, Values []Expr
	}
	// Do is a block of its own.
	Do struct {
		Pos
		Body []Stmt
	}
	// While is a while loop.
	While struct {
		Pos
		Cond Expr
		Body []Stmt
	}
	// Repeat is a repeat loop. Cond sees the locals of Body.
	Repeat struct {
		Pos
		Body []Stmt
		Cond Expr
	}
	// If has a clause for "if" and one for each "elseif".
	If struct {
		Pos
		Clauses []Clause
		Else    []Stmt
	}
	// NumericFor is "for Var = Start, Limit, Step". Step may be nil.
	NumericFor struct {
		Pos
		Var                *Variable
		Start, Limit, Step Expr
		Body               []Stmt
	}
	// GenericFor is "for Vars in Values".
	GenericFor struct {
		Pos
		Vars   []*Variable
		Values []Expr
		Body   []Stmt
	}
	// Return is always last in its block.
	Return struct {
		Pos
		Values []Expr
	}
	// Break is always last in its block.
	Break struct{ Pos }
)

// A Clause is a condition and the block that it guards.
type Clause struct {
	Cond Expr
	Body []Stmt
}

func (*Nil) expr()      {}
func (*Bool) expr()     {}
func (*Number) expr()   {}
func (*String) expr()   {}
func (*Vararg) expr()   {}
func (*Name) expr()     {}
func (*Index) expr()    {}
func (*Call) expr()     {}
func (*Function) expr() {}
func (*Table) expr()    {}
func (*Binary) expr()   {}
func (*Unary) expr()    {}
func (*Paren) expr()    {}

func (*Local) stmt()         {}
func (*LocalFunction) stmt() {}
func (*Assign) stmt()        {}
func (*Call) stmt()          {}
func (*Do) stmt()            {}
func (*While) stmt()         {}
func (*Repeat) stmt()        {}
func (*If) stmt()            {}
func (*NumericFor) stmt()    {}
func (*GenericFor) stmt()    {}
func (*Return) stmt()        {}
func (*Break) stmt()         {}
