package words

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// A Formula is a Lua expression over a run's measures, which are numbers, with NaN
// for missing. One goroutine at a time may use it.
type Formula struct {
	// Uses lists the measures that it mentions, by index.
	Uses []int

	session  *Session
	fn       lua.Value
	measures []float64
}

// holds stands in the rewritten source for the test of a yes/no measure.
const holds = "(holds)"

// NewFormula compiles an expression. Errors call it name. In a condition, a measure
// on its own is true unless it is 0 or missing.
func NewFormula(name, text string, measures []string, condition bool) (*Formula, error) {
	e, err := ParseExpr(text, problem.Place{File: name, Line: 1}, nil)
	if err != nil {
		return nil, problem.Place{}.Errorf("%s %q: %s", name, text, message(err))
	}
	sc := newScript(Spec{Model: new(sim.Model)})
	f := &Formula{session: sc.topLevel()}
	globals := sc.program.Globals()
	globals.SetField(holds, lua.NewFunction(holds, func(_ *lua.Thread, args []lua.Value) lua.Value {
		x, _ := args[0].AsNumber()
		return lua.Bool(x != 0 && !math.IsNaN(x))
	}))
	globals.SetField("(measure)", lua.NewFunction("measure", func(t *lua.Thread, args []lua.Value) lua.Value {
		return lua.Number(f.measures[t.CheckInt(args, 0)])
	}))
	r := rewriter{f, measures, []string{"math"}, nil}
	result := &e.chunk.Main.Returns[0].Values[0]
	if *result = r.rewrite(*result, condition); r.err != nil {
		return nil, problem.Place{}.Errorf("%s %q: %v", name, text, r.err)
	}
	sc.program.Freeze()
	f.fn = sc.program.Load(e.chunk)
	return f, nil
}

func message(err error) string {
	var list problem.List
	list.Add(err)
	return list[0].Message
}

// Value works out the formula, with true as 1 and false as 0.
func (f *Formula) Value(measures []float64) (x float64, err error) {
	s := f.session
	f.measures = measures
	if err = s.protect(func() {
		s.begin(pure, &s.small)
		x = s.quantity(s.t.Call1(f.fn, lua.Value{}), "its result")
	}); err != nil {
		return 0, problem.Place{}.Errorf("the expression over the measures fails: %s", message(err))
	}
	return x, nil
}

// A rewriter turns the names of measures into calls that fetch them.
type rewriter struct {
	formula          *Formula
	measures, others []string
	err              error
}

func call(at syntax.Pos, name string, arg syntax.Expr) syntax.Expr {
	return &syntax.Call{Pos: at, Func: &syntax.Name{Pos: at, Name: name}, Args: []syntax.Expr{arg}}
}

func (r *rewriter) rewrite(e syntax.Expr, condition bool) syntax.Expr {
	switch e := e.(type) {
	case *syntax.Name:
		i := slices.Index(r.measures, e.Name)
		if i < 0 {
			if !slices.Contains(r.others, e.Name) && r.err == nil {
				r.err = problem.Place{}.Errorf("there is no measure %q%s", e.Name, problem.Hint(e.Name, r.measures))
			}
			return e
		} else if !slices.Contains(r.formula.Uses, i) {
			r.formula.Uses = append(r.formula.Uses, i)
		}
		fetch := call(e.Pos, "(measure)", &syntax.Number{Pos: e.Pos, Value: float64(i)})
		if condition {
			return call(e.Pos, holds, fetch)
		}
		return fetch
	case *syntax.Paren:
		e.Inner = r.rewrite(e.Inner, condition)
	case *syntax.Unary:
		e.Operand = r.rewrite(e.Operand, e.Op == "not")
	case *syntax.Index:
		e.Object, e.Key = r.rewrite(e.Object, false), r.rewrite(e.Key, false)
	case *syntax.Call:
		e.Func = r.rewrite(e.Func, false)
		for i, arg := range e.Args {
			e.Args[i] = r.rewrite(arg, false)
		}
	case *syntax.Binary:
		return r.rewriteBinary(e, condition)
	case *syntax.Function, *syntax.Table, *syntax.Vararg:
		r.err = problem.Place{}.Errorf("only measures, numbers, operators and math can be used")
	}
	return e
}

func (r *rewriter) rewriteBinary(e *syntax.Binary, condition bool) syntax.Expr {
	switch e.Left.(type) {
	case *syntax.Bool, *syntax.Nil:
		if e.Op == "==" || e.Op == "~=" {
			e.Left, e.Right = e.Right, e.Left
		}
	}
	_, withBool := e.Right.(*syntax.Bool)
	if _, withNil := e.Right.(*syntax.Nil); withNil && (e.Op == "==" || e.Op == "~=") { // only NaN differs from itself
		left := r.rewrite(e.Left, false)
		return &syntax.Binary{Pos: e.Pos, Op: map[syntax.Op]syntax.Op{"==": "~=", "~=": "=="}[e.Op], Left: left, Right: left}
	}
	logical := e.Op == "and" || e.Op == "or"
	e.Left, e.Right = r.rewrite(e.Left, withBool || e.Op == "and" || logical && condition), r.rewrite(e.Right, logical && condition)
	return e
}
