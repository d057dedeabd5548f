package textfile

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
)

// Header says whether a table's first row names its columns.
type Header int

const (
	Named   Header = iota // it does
	Unnamed               // it does not
	Either                // it does, unless it holds a number
)

// Options say what is known of a table. The zero value expects a header and
// works out the rest.
type Options struct {
	Header Header
	// Separator parts the cells. A space stands for any run of spaces and tabs.
	Separator byte
	// Decimal is the decimal mark, '.' or ','.
	Decimal byte
	// Text lists columns that [ReadTable] keeps as text, whatever they hold.
	Text []string
	// MaxSize replaces the package's limit for [ReadTable].
	MaxSize int64
}

// Rows reads a table a row at a time, in constant memory. It works out the
// separator (comma, semicolon, tab, bar or spaces), and passes over titles,
// comments, units, empty rows, empty columns and repeats of the header.
type Rows struct {
	// Names has a name for each column: "column 3" if the file gives none.
	Names []string

	split    splitter
	header   []string // as written, if there is one
	start    problem.Place
	kept     []int // the cell of each column
	notation notation
}

// NewRows reads as far as the first row of data. The name is for errors.
func NewRows(name string, r io.Reader, opts Options) (*Rows, error) {
	clean, err := Stream(name, r)
	if err != nil {
		return nil, err
	}
	clean, sample, err := peek(clean, sampleBytes)
	if err != nil {
		return nil, err
	}
	if end := bytes.LastIndexByte(sample, '\n'); len(sample) == sampleBytes && end > 0 {
		sample = sample[:end]
	}
	l := sniff(sample, opts)
	if len(l.rows) == 0 {
		return nil, problem.Place{File: name}.Errorf("the table is empty")
	}
	first := l.rows[0]
	t := &Rows{
		split:    splitter{lines: linesOf(name, clean), separator: l.separator},
		start:    problem.Place{File: name, Line: first.line},
		notation: notation{separator: l.separator, given: opts.Decimal},
	}
	for range first.line - 1 {
		t.split.lines.Next()
	}
	if opts.Header == Named || opts.Header == Either && first.values == 0 {
		if err := t.readHeader(first); err != nil {
			return nil, err
		}
		l.rows = l.rows[1:]
		if len(l.rows) > 1 && l.rows[0].isUnits(l.rows[1]) {
			for t.split.line < l.rows[0].line && t.split.next() {
			}
		}
	}
	for _, row := range l.rows {
		for _, cell := range row.cells {
			if number, ok := readNumber(cell); ok {
				t.notation.learn(number)
			}
		}
	}
	return t, t.nameColumns(max(len(first.cells), len(t.header)), l.rows)
}

func (t *Rows) readHeader(first sketch) error {
	if !t.split.next() {
		return t.split.err
	}
	t.start = t.split.place()
	if first.values == first.filled {
		return t.start.Errorf("the first row holds numbers; add a row above it that names the columns")
	}
	for _, cell := range t.split.cells {
		t.header = append(t.header, string(cell))
	}
	return nil
}

// nameColumns keeps the columns that have a name, or something in the sample.
func (t *Rows) nameColumns(width int, sample []sketch) error {
	filled := make([]bool, width)
	for _, row := range sample {
		for i, cell := range row.cells[:min(width, len(row.cells))] {
			filled[i] = filled[i] || cell != ""
		}
	}
	seen := map[string]int{}
	for i := range width {
		name := ""
		if i < len(t.header) {
			name = strings.Join(strings.Fields(string(unguard([]byte(t.header[i])))), " ")
		}
		if name == "" {
			if !filled[i] {
				continue
			}
			name = fmt.Sprintf("column %d", len(t.Names)+1)
		}
		if earlier, twice := seen[name]; twice {
			return t.start.Errorf("columns %d and %d are both named %q; rename one", earlier+1, i+1, name)
		}
		seen[name] = i
		t.Names, t.kept = append(t.Names, name), append(t.kept, i)
	}
	if len(t.kept) == 0 {
		return t.start.Errorf("the table is empty")
	}
	return nil
}

// HasHeader reports whether the file named its columns.
func (t *Rows) HasHeader() bool { return t.header != nil }

// Index returns the column with the given name, in any letter case.
func (t *Rows) Index(name string) (int, error) { return index(t.start, t.Names, name) }

func index(header problem.Place, names []string, name string) (int, error) {
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	alike := func(other string) bool { return strings.EqualFold(other, name) }
	if i := slices.IndexFunc(names, alike); i >= 0 && !slices.ContainsFunc(names[i+1:], alike) {
		return i, nil
	}
	return 0, header.Errorf("there is no column %q%s", name, problem.Hint(name, names))
}

// Next moves to the next row. When it returns false, check [Rows.Err].
func (t *Rows) Next() bool {
	s := &t.split
	for s.err == nil && s.next() {
		used, want := s.used(), t.kept[len(t.kept)-1]+1
		ragged := used > want || len(s.cells) < want
		switch {
		case used == 0 || s.remark() && (ragged || s.separator == ' ') || t.repeatsHeader():
		case ragged:
			have := min(len(s.cells), max(used, want))
			s.err = s.place().Errorf("this row has %s, but line %d has %d", count(have, "cell"), t.start.Line, want)
		default:
			s.err = t.checkDropped()
			return s.err == nil
		}
	}
	return false
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (t *Rows) repeatsHeader() bool {
	return len(t.kept) > 1 && slices.EqualFunc(t.split.cells, t.header,
		func(cell []byte, name string) bool { return string(cell) == name })
}

// checkDropped complains of a value in a column that was taken to be empty.
func (t *Rows) checkDropped() error {
	from := 0
	for _, kept := range t.kept {
		for i := from; i < kept; i++ {
			if len(t.split.cells[i]) > 0 {
				return t.Place().Errorf("column %d has a value here but no name", i+1)
			}
		}
		from = kept + 1
	}
	return nil
}

// Err returns the error that ended the reading, if any.
func (t *Rows) Err() error { return t.split.err }

// Line returns the line on which the row starts.
func (t *Rows) Line() int { return t.split.line }

// Place returns the row's place, for an error about it.
func (t *Rows) Place() problem.Place { return t.split.place() }

// Bytes returns the row's cell in a column. It is valid until the next row.
func (t *Rows) Bytes(column int) []byte { return unguard(t.split.cells[t.kept[column]]) }

// Text returns the row's cell in a column.
func (t *Rows) Text(column int) string { return string(t.Bytes(column)) }

// Missing reports whether a cell is empty, or says NA or the like.
func (t *Rows) Missing(column int) bool { return isMissing(string(t.Bytes(column))) }

// Numeric reports whether a cell is written as a number. If [Rows.Number] still refuses
// it, the cell is ambiguous, and is not to be taken for text.
func (t *Rows) Numeric(column int) bool {
	_, ok := readNumber(string(t.Bytes(column)))
	return ok
}

// Number returns the number in a cell, which is never NaN. It may have a
// decimal comma, grouped thousands or a percent sign.
func (t *Rows) Number(column int) (float64, error) {
	cell := string(t.Bytes(column))
	x, err := 0.0, errNotNumber
	if r, ok := readNumber(cell); ok {
		t.notation.learn(r)
		x, err = t.notation.settle(cell, r)
	}
	if err != nil {
		return 0, cellError(t.Place(), t.Names[column], t.Text(column), err)
	}
	return x, nil
}

func cellError(at problem.Place, column, cell string, cause error) error {
	return at.Errorf("%.40q under %q is %v", cell, column, cause)
}
