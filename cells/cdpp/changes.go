package cdpp

import (
	"bufio"
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/cells"
)

// A ChangeWriter writes a table with the columns time_ms, model, cell, port and
// value, sorted in that order. A row has the last value that a cell sent on a
// port at an instant, if that differs from the row before for the same port.
type ChangeWriter struct {
	run    *cells.Run
	spaces []*cells.Space
	out    *bufio.Writer

	time    int64
	rows    []row // of this instant
	tidyAt  int
	columns map[column]*history
}

type row struct {
	column
	cell  int
	value float64
	tuple string // as text, since a tuple does not outlast its round
}

type column struct {
	space int
	port  string
}

// A history has the last row written for each cell in a column.
type history struct {
	written []bool
	values  []float64
	tuples  map[int]string
}

// NewChangeWriter starts a table. Have the run's watcher call
// [ChangeWriter.Add], and call [ChangeWriter.Flush] at the end.
func NewChangeWriter(w io.Writer, run *cells.Run) *ChangeWriter {
	c := &ChangeWriter{run: run, spaces: run.Model().Spaces(), out: bufio.NewWriter(w), columns: map[column]*history{}}
	c.out.WriteString("time_ms,model,cell,port,value\n")
	return c
}

// Add notes a message.
func (c *ChangeWriter) Add(m cells.Message) {
	if m.Space == cells.Outside {
		return
	}
	if m.Time != c.time {
		c.writeInstant()
		c.time = m.Time
	}
	r := row{column: column{m.Space, m.Port}, cell: m.Cell, value: m.Value}
	if cells.IsTuple(m.Value) {
		r.tuple = string(appendTuple(nil, c.run.Elements(m.Value), " ", appendExact))
	}
	if c.rows = append(c.rows, r); len(c.rows) > c.tidyAt {
		c.tidy()
		c.tidyAt = 4*len(c.rows) + 1<<16
	}
}

// Flush writes the last instant, and returns the first error in writing.
func (c *ChangeWriter) Flush() error {
	c.writeInstant()
	return c.out.Flush()
}

// tidy sorts the rows, and keeps the last of each port.
func (c *ChangeWriter) tidy() {
	order := func(a, b row) int {
		if a.space != b.space {
			return strings.Compare(c.spaces[a.space].Name, c.spaces[b.space].Name)
		}
		return cmp.Or(a.cell-b.cell, strings.Compare(a.port, b.port))
	}
	slices.SortStableFunc(c.rows, order)
	kept := c.rows[:0]
	for i, r := range c.rows {
		if i+1 == len(c.rows) || order(r, c.rows[i+1]) != 0 {
			kept = append(kept, r)
		}
	}
	c.rows = kept
}

func (c *ChangeWriter) writeInstant() {
	c.tidy()
	time := strconv.FormatFloat(float64(c.time)/1000, 'f', -1, 64)
	for _, r := range c.rows {
		if !c.isNews(r) {
			continue
		}
		space := c.spaces[r.space]
		line := append(c.out.AvailableBuffer(), time...)
		line = appendField(append(line, ','), space.Name)
		separator := byte(',')
		for _, x := range space.Coords(r.cell) {
			line, separator = strconv.AppendInt(append(line, separator), int64(x), 10), ':'
		}
		line = append(appendField(append(line, ','), r.port), ',')
		if line = append(line, r.tuple...); r.tuple == "" {
			line = appendExact(line, r.value)
		}
		c.out.Write(append(line, '\n'))
	}
	c.rows = c.rows[:0]
}

// isNews records a row, and reports whether it differs from the one before.
func (c *ChangeWriter) isNews(r row) bool {
	h := c.columns[r.column]
	if h == nil {
		n := c.spaces[r.space].Cells()
		h = &history{make([]bool, n), make([]float64, n), map[int]string{}}
		c.columns[r.column] = h
	}
	if h.written[r.cell] && cmp.Compare(h.values[r.cell], r.value) == 0 && h.tuples[r.cell] == r.tuple {
		return false
	}
	h.written[r.cell], h.values[r.cell] = true, r.value
	if delete(h.tuples, r.cell); r.tuple != "" {
		h.tuples[r.cell] = r.tuple
	}
	return true
}

func appendField(dst []byte, text string) []byte {
	if strings.ContainsAny(text, ",\"\r\n") {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return append(dst, text...)
}

// appendExact writes the shortest text that reads back as v.
func appendExact(dst []byte, v float64) []byte {
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return append(dst, '?')
	case size == 0:
		return append(dst, '0')
	case size < 1e-4 || size >= 1e16:
		return strconv.AppendFloat(dst, v, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, v, 'f', -1, 64)
}

func appendTuple(dst []byte, elements []float64, separator string, element func([]byte, float64) []byte) []byte {
	dst = append(dst, '[')
	for i, v := range elements {
		if i > 0 {
			dst = append(dst, separator...)
		}
		dst = element(dst, v)
	}
	return append(dst, ']')
}
