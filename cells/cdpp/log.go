package cdpp

import (
	"fmt"
	"math"
	"strconv"

	"github.com/folkwork/folkwork/cells"
)

// A LogFormat writes messages as the lines of CD++ 4.1's log and output files.
type LogFormat struct {
	// Width and Precision shape numbers. They start as CD++'s 12 and 5.
	Width, Precision int

	run    *cells.Run
	spaces []*cells.Space
	ids    []int // CD++'s number for each space; those of its cells follow
}

// NewLogFormat returns the format for a run's messages.
func NewLogFormat(run *cells.Run) *LogFormat {
	f := &LogFormat{Width: 12, Precision: 5, run: run, spaces: run.Model().Spaces()}
	id := 1
	for _, s := range f.spaces {
		f.ids = append(f.ids, id)
		id += 1 + s.Cells()
	}
	return f
}

// Append appends a line: one of the log for what a cell sent, or one of the
// output file for what left the model. Call it from the run's watcher.
func (f *LogFormat) Append(dst []byte, m cells.Message) []byte {
	time := cells.FormatTime(m.Time-m.Time%1000) + ":" + strconv.FormatFloat(float64(m.Time%1000)/1000, 'f', -1, 64)
	if m.Space == cells.Outside {
		dst = fmt.Appendf(dst, "%s %s ", time, m.Port)
		return append(f.appendValue(dst, m.Value), '\n')
	}
	space, id, port := f.spaces[m.Space], f.ids[m.Space], m.Port
	if space.Port(port) > 0 {
		port = "out_" + port
	}
	dst = fmt.Appendf(dst, "0 / L / Y / %s / %s(%02d) / %s / ", time, space.Label(m.Cell), id+1+m.Cell, port)
	return fmt.Appendf(f.appendValue(dst, m.Value), " / %s(%02d)\n", space.Name, id)
}

func (f *LogFormat) appendValue(dst []byte, v float64) []byte {
	switch {
	case cells.IsTuple(v):
		return appendTuple(dst, f.run.Elements(v), ", ", func(dst []byte, element float64) []byte {
			if math.IsNaN(element) {
				return append(dst, '?')
			}
			return strconv.AppendFloat(dst, element, 'g', 6, 64)
		})
	case math.IsNaN(v):
		return fmt.Appendf(dst, "%*s", f.Width, "?")
	}
	return fmt.Appendf(dst, "%*.*f", f.Width, f.Precision, v)
}
