package textfile

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"strconv"
	"strings"
)

// A Writer writes CSV a cell at a time: UTF-8, commas, decimal points and "\n",
// which pandas and R read with no options. Errors wait for [Writer.Flush].
type Writer struct {
	out   *bufio.Writer
	row   []byte
	cells int
}

// NewWriter returns a buffered writer of CSV.
func NewWriter(w io.Writer) *Writer { return &Writer{out: bufio.NewWriterSize(w, 64<<10)} }

// cell returns the row so far, ready for one more cell.
func (w *Writer) cell() []byte {
	if w.cells++; w.cells > 1 {
		return append(w.row, ',')
	}
	return w.row
}

// Text adds text. If a spreadsheet would run it as a formula, it gains a leading
// apostrophe, which this package's readers take off again.
func (w *Writer) Text(text string) {
	if needsGuard([]byte(text)) {
		text = "'" + text
	}
	// Other separators are quoted too, for programs that guess the separator.
	if strings.ContainsAny(text, ",\"\n\r\t;|") || strings.TrimSpace(text) != text {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	w.row = append(w.cell(), text...)
}

// needsGuard reports whether text starts as a formula does, after any
// apostrophes, so that guarding can always be undone.
func needsGuard(text []byte) bool {
	text = bytes.TrimLeft(text, "' ")
	return len(text) > 0 && strings.IndexByte("=+-@\t\r", text[0]) >= 0
}

func unguard(cell []byte) []byte {
	if len(cell) > 1 && cell[0] == '\'' && needsGuard(cell) {
		return cell[1:]
	}
	return cell
}

// Number adds the shortest digits that read back as x. NaN is a missing value.
func (w *Writer) Number(x float64) {
	switch size := math.Abs(x); {
	case x != x:
		w.Missing()
	case math.IsInf(x, 1):
		w.row = append(w.cell(), "Inf"...)
	case size == 0 || size >= 1e-5 && size <= 1<<53:
		w.row = strconv.AppendFloat(w.cell(), x, 'f', -1, 64)
	default:
		w.row = strconv.AppendFloat(w.cell(), x, 'e', -1, 64)
	}
}

// Int adds a whole number.
func (w *Writer) Int(n int64) { w.row = strconv.AppendInt(w.cell(), n, 10) }

// Bool adds TRUE or FALSE, the spelling that R, pandas and spreadsheets share.
func (w *Writer) Bool(b bool) {
	word := "FALSE"
	if b {
		word = "TRUE"
	}
	w.row = append(w.cell(), word...)
}

// Missing adds an empty cell.
func (w *Writer) Missing() { w.row = w.cell() }

// EndRow ends the row.
func (w *Writer) EndRow() {
	if len(w.row) == 0 {
		w.row = append(w.row, "NA"...) // readers skip an empty line
	}
	w.row = append(w.row, '\n')
	w.out.Write(w.row) // the buffer keeps any error for Flush
	w.row, w.cells = w.row[:0], 0
}

// Row writes a whole row of text, such as the header.
func (w *Writer) Row(cells ...string) {
	for _, cell := range cells {
		w.Text(cell)
	}
	w.EndRow()
}

// Flush writes out the rows that have ended, and returns the first error so far.
func (w *Writer) Flush() error { return w.out.Flush() }
