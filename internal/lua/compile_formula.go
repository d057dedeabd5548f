package lua

import (
	"slices"

	"github.com/folkwork/folkwork/internal/row"
)

// A formula is an expression that can only give a number: arithmetic, and calls with a
// shortcut for numbers, over constants and the number cells of the first parameter.
// A function that just returns one needs no frame, and no check as it runs.
type formula struct {
	eval    func(t *Thread, r *row.Row) float64
	columns []*row.Column // that it reads
	cell    bool          // whether it only reads the one
}

// Reckon is a quicker Call1 of a function that may be a formula, on an idle thread, for
// a living row. It reports false, having done nothing, if it cannot.
func (t *Thread) Reckon(f *Function, r *row.Row) (x float64, ok bool) {
	formula := f.formula
	if formula == nil || t.top != 0 {
		return 0, false
	}
	for _, column := range formula.columns {
		if !r.Has(column) {
			return 0, false
		}
	}
	t.top, t.steps = 1, t.budget.Steps // an error finds it active
	x = formula.eval(t, r)
	t.top, t.site = 0, nil
	return x, true
}

// asFormula returns o as a formula, or nil.
func (o operand) asFormula() *formula {
	if cell, register, ok := o.numberCell(); ok && register == 0 {
		return cellFormula(cell.Column)
	} else if x := o.value.n; o.isNumber() {
		return &formula{eval: func(*Thread, *row.Row) float64 { return x }}
	}
	return o.formula
}

//go:noinline
func cellFormula(column *row.Column) *formula {
	eval := func(_ *Thread, r *row.Row) float64 { return r.Cells[column.Offset] }
	return &formula{eval, []*row.Column{column}, true}
}

// columnsOf lists what two formulas read.
func columnsOf(a, b *formula) []*row.Column {
	columns := slices.Clone(a.columns)
	for _, column := range b.columns {
		if !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

func arithmeticFormula[Op operator](left, right operand) *formula {
	a, b := left.asFormula(), right.asFormula()
	if a == nil || b == nil {
		return nil
	}
	f, first, second := &formula{columns: columnsOf(a, b)}, a.eval, b.eval
	switch x, y := left.value.n, right.value.n; {
	case left.isNumber():
		f.eval = func(t *Thread, r *row.Row) float64 { return apply(len(*new(Op)), x, second(t, r)).n }
	case right.isNumber():
		f.eval = func(t *Thread, r *row.Row) float64 { return apply(len(*new(Op)), first(t, r), y).n }
	default:
		f.eval = func(t *Thread, r *row.Row) float64 {
			return apply(len(*new(Op)), first(t, r), second(t, r)).n
		}
	}
	return f
}

func callFormula(s *site, fast Fast, args []operand) *formula {
	var parts []*formula
	for _, arg := range args {
		if parts = append(parts, arg.asFormula()); parts[len(parts)-1] == nil {
			return nil
		}
	}
	switch of0, of1, of2 := fast.Number0, fast.Number1, fast.Number2; {
	case len(args) == 0 && of0 != nil:
		return &formula{eval: func(t *Thread, _ *row.Row) float64 {
			t.site = s
			return of0(t)
		}}
	case len(args) == 1 && of1 != nil && parts[0].cell:
		column := parts[0].columns[0]
		return &formula{columns: parts[0].columns, eval: func(t *Thread, r *row.Row) float64 {
			t.site = s
			return of1(t, r.Cells[column.Offset])
		}}
	case len(args) == 1 && of1 != nil:
		first := parts[0].eval
		return &formula{columns: parts[0].columns, eval: func(t *Thread, r *row.Row) float64 {
			x := first(t, r)
			t.site = s
			return of1(t, x)
		}}
	case len(args) == 2 && of2 != nil:
		first, second := parts[0].eval, parts[1].eval
		return &formula{columns: columnsOf(parts[0], parts[1]), eval: func(t *Thread, r *row.Row) float64 {
			x, y := first(t, r), second(t, r)
			t.site = s
			return of2(t, x, y)
		}}
	}
	return nil
}
