package textfile

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/limit"
)

// Kind is what a column holds.
type Kind int

const (
	Text Kind = iota
	Number
	Bool // true and false, in any letter case
)

// A Column holds one cell for each row.
type Column struct {
	Name string
	Kind Kind
	// Text has the cells as written, whatever the kind.
	Text []string
	// Numbers has the values of a Number column, or 0 and 1 for a Bool. NaN
	// marks a cell that is empty or says NA or the like.
	Numbers []float64
}

// A Table is a whole table, held by column.
type Table struct {
	Columns []Column
	// Lines has the line on which each row starts.
	Lines []int

	start problem.Place
}

// ReadTable reads all that [NewRows] would, and gives each column a kind.
// Codes that a number would damage, such as 007, keep their column as text. A
// column that is mostly numbers but has something else in it is an error,
// unless opts.Text lists it. So is a last row of totals.
func ReadTable(name string, r io.Reader, opts Options) (*Table, error) {
	rows, err := NewRows(name, r, opts)
	if err != nil {
		return nil, err
	}
	t := &Table{Columns: make([]Column, len(rows.Names)), start: rows.start}
	most, size := cmp.Or(opts.MaxSize, limit.Of(r).Unpacked*limit.MB), int64(0)
	for rows.Next() {
		t.Lines = append(t.Lines, rows.Line())
		for i := range t.Columns {
			const overhead = 16 // so that a file of tiny cells cannot fill memory
			cell := rows.Text(i)
			t.Columns[i].Text = append(t.Columns[i].Text, cell)
			size += int64(len(cell)) + overhead
			if number, ok := readNumber(cell); ok {
				rows.notation.learn(number)
			}
		}
		if size > most {
			return nil, tooLarge(name, most)
		}
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	var errs problem.List
	for i := range t.Columns {
		c := &t.Columns[i]
		c.Name = rows.Names[i]
		if slices.ContainsFunc(opts.Text, func(name string) bool { return strings.EqualFold(name, c.Name) }) || c.readBools() {
			continue
		}
		if row, err := c.readNumbers(&rows.notation); err != nil {
			errs.Add(cellError(t.Place(row), c.Name, c.Text[row], err))
		}
	}
	if t.endsInTotals() {
		errs.Add(t.Place(len(t.Lines) - 1).Errorf("this row adds up the others; remove it"))
	}
	if err := errs.Err(); err != nil {
		return nil, err
	}
	return t, nil
}

// endsInTotals reports whether the last row is labelled as a total, and is one.
func (t *Table) endsInTotals() bool {
	last := len(t.Lines) - 1
	if last < 2 {
		return false
	}
	labelled, addsUp := false, false
	for _, c := range t.Columns {
		label := strings.ToLower(c.Text[last])
		labelled = labelled || strings.Contains(label, "total") || strings.HasPrefix(label, "sum")
		if c.Kind == Number {
			sum := 0.0
			for _, x := range c.Numbers[:last] {
				if x == x {
					sum += x
				}
			}
			addsUp = addsUp || math.Abs(sum-c.Numbers[last]) < 1e-9*math.Abs(sum)
		}
	}
	return labelled && addsUp
}

// Place returns a row's place, for an error about it.
func (t *Table) Place(row int) problem.Place {
	return problem.Place{File: t.start.File, Line: t.Lines[row]}
}

// Column returns the column with the given name, in any letter case.
func (t *Table) Column(name string) (*Column, error) {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	i, err := index(t.start, names, name)
	if err != nil {
		return nil, err
	}
	return &t.Columns[i], nil
}

func (c *Column) readBools() bool {
	var values []float64
	found := false
	for _, cell := range c.Text {
		switch {
		case strings.EqualFold(cell, "true"):
			values, found = append(values, 1), true
		case strings.EqualFold(cell, "false"):
			values, found = append(values, 0), true
		case isMissing(cell):
			values = append(values, math.NaN())
		default:
			return false
		}
	}
	if found {
		c.Kind, c.Numbers = Bool, values
	}
	return found
}

var errAmongNumbers = errors.New("not a number, though most of that column is; correct it, leave it empty, or read the column as text")

// readNumbers makes c a Number column if it is one. An error comes with its row.
func (c *Column) readNumbers(n *notation) (int, error) {
	values := make([]float64, len(c.Text))
	var numbers, others, firstOther, firstBad int
	var bad error
	for row, cell := range c.Text {
		r, ok := readNumber(cell)
		switch {
		case isMissing(cell):
			values[row] = math.NaN()
		case !ok:
			if others++; others == 1 {
				firstOther = row
			}
		case isCode(cell):
			return 0, nil
		default:
			numbers++
			var err error
			if values[row], err = n.settle(cell, r); err != nil && bad == nil {
				firstBad, bad = row, err
			}
		}
	}
	switch {
	case others > 0 && numbers <= others:
		return 0, nil
	case others > 0:
		return firstOther, errAmongNumbers
	}
	c.Kind, c.Numbers = Number, values
	return firstBad, bad
}

// isCode reports whether a cell is digits that a float would not give back.
func isCode(cell string) bool {
	const largestExact = "9007199254740992"
	if _, rest := leadingDigits(cell); rest != "" {
		return false
	}
	return len(cell) > 1 && cell[0] == '0' || cmp.Or(len(cell)-len(largestExact), strings.Compare(cell, largestExact)) > 0
}
