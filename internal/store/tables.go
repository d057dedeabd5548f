package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/sim"
)

// What a script's emits may add up to.
const (
	maxTables  = 500
	maxColumns = 2000
)

// Tables streams runs' samples and emits into a folder, as a CSV file for each name.
// Rows wait in temporary files, since a later emit may add a column.
type Tables struct {
	dir    string
	params []string
	lead   []sim.Value // the run, its seed and its params
	tables []*table
	byName map[string]*table
	err    error
}

type table struct {
	name    string
	columns []string
	spool   *os.File
	rows    *textfile.Writer
	// widths says how many columns the rows have, in stretches.
	widths []struct{ columns, rows int }
	cells  []sim.Value
}

// NewTables makes the folder if need be. The caller defers [Tables.Discard].
func NewTables(dir string) (*Tables, error) {
	return &Tables{dir: dir, byName: map[string]*table{}}, os.MkdirAll(dir, 0o777)
}

// Begin says which run the rows to come belong to. Runs are numbered from 1.
func (t *Tables) Begin(run *folkwork.Run, number int) {
	t.params, t.lead = t.params[:0], append(t.lead[:0], sim.ValueOf(number), sim.Number(float64(run.Seed())))
	for _, p := range run.Scenario().Params() {
		t.params, t.lead = append(t.params, p.Name), append(t.lead, sim.ValueOf(p.Value))
	}
}

// Sample writes a recorded row.
func (t *Tables) Sample(s folkwork.Sample) error {
	t.add(s.Table, s.Time, s.Agent, s.Columns, s.Values)
	return t.err
}

// Record writes a row for an emit. An error waits for [Tables.Commit].
func (t *Tables) Record(r sim.Record) {
	if r.What != sim.Emitted {
		return
	}
	columns, values := make([]string, 0, 16), make([]sim.Value, 0, 16)
	for i, arg := range r.Args {
		if arg.Form() < sim.RecordForm {
			columns, values = append(columns, strings.TrimSuffix(fmt.Sprint("value_", i+1), "_1")), append(values, arg)
			continue
		}
		for key, v := range arg.Table().All() {
			if columns, values = append(columns, key.Text()), append(values, v); key.Text() == "" {
				columns[len(columns)-1] = key.String()
			}
		}
	}
	t.add(r.Name, r.Time, r.Agent, columns, values)
}

// fileName makes a plain file name of a table's.
func fileName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == ' ' {
			return r
		}
		return '_'
	}, fmt.Sprintf("%.60s", cmp.Or(name, "_"))) + ".csv"
}

func (t *Tables) open(name string) (*table, error) {
	if len(t.tables) == maxTables {
		return nil, fmt.Errorf("the script emits more than %d different names, each of which would be a table", maxTables)
	} else if slices.ContainsFunc(t.tables, func(other *table) bool { return strings.EqualFold(other.name, fileName(name)) }) {
		return nil, fmt.Errorf("%.100q and another name would both be written to %s", name, fileName(name))
	}
	spool, err := os.CreateTemp(t.dir, ".folk-*.part")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(spool.Name()) // where the system allows it, not even a kill leaves the file behind
	tb := &table{name: fileName(name), spool: spool, rows: textfile.NewWriter(spool)}
	t.tables, t.byName[name] = append(t.tables, tb), tb
	return tb, nil
}

func (t *Tables) add(name string, time sim.Time, a sim.Agent, columns []string, values []sim.Value) {
	tb := t.byName[name]
	if tb == nil && t.err == nil {
		tb, t.err = t.open(name)
	}
	if t.err != nil {
		return
	}
	clear(tb.cells)
	for i, column := range columns {
		at := i
		if i >= len(tb.columns) || tb.columns[i] != column {
			at = slices.Index(tb.columns, column)
		}
		if at < 0 {
			at, tb.columns, tb.cells = len(tb.columns), append(tb.columns, column), append(tb.cells, sim.Value{})
		}
		tb.cells[at] = values[i]
	}
	if len(tb.columns) > maxColumns {
		t.err = fmt.Errorf("the table %s has more than %d columns", name, maxColumns)
	} else if n := len(tb.widths); n == 0 || tb.widths[n-1].columns != len(tb.columns) {
		tb.widths = append(tb.widths, struct{ columns, rows int }{len(tb.columns), 0})
	}
	tb.widths[len(tb.widths)-1].rows++
	writeCells(tb.rows, t.lead...)
	writeCells(tb.rows, sim.Number(time.Seconds()), a.Value())
	writeCells(tb.rows, tb.cells...)
	tb.rows.EndRow()
}

func writeCells(w *textfile.Writer, values ...sim.Value) {
	for _, v := range values {
		switch v.Form() {
		case sim.NoForm:
			w.Missing()
		case sim.NumberForm:
			w.Number(v.Number())
		case sim.BoolForm:
			w.Bool(v.Bool())
		case sim.StringForm:
			w.Text(v.Text())
		case sim.AgentForm:
			w.Int(v.Agent().ID())
		default:
			text, _ := v.MarshalJSON()
			w.Text(string(text))
		}
	}
}

// Commit puts all the tables in place, or none, and returns their paths.
func (t *Tables) Commit() (paths []string, err error) {
	if t.err != nil {
		return nil, t.err
	}
	var files []*atomicfile.File
	for _, tb := range t.tables {
		path := filepath.Join(t.dir, tb.name)
		file, err := atomicfile.CreateIn(t.dir, tb.name)
		if err != nil {
			return nil, err
		}
		defer file.Discard()
		if err := cmp.Or(tb.rows.Flush(), tb.copyTo(file, t.params)); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
		}
		paths, files = append(paths, path), append(files, file)
	}
	return paths, atomicfile.CommitAll(files...)
}

func (tb *table) copyTo(w io.Writer, params []string) error {
	header := textfile.NewWriter(w)
	header.Row(distinct([]string{"run", "seed"}, params, []string{"time", "id"}, tb.columns)...)
	if err := header.Flush(); err != nil {
		return err
	} else if _, err := tb.spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	spool := bufio.NewReader(tb.spool)
	for _, stretch := range tb.widths[:len(tb.widths)-1] {
		padding := strings.Repeat(",", len(tb.columns)-stretch.columns) + "\n"
		for quoted := false; stretch.rows > 0; {
			line, err := spool.ReadString('\n')
			if err != nil {
				return err
			}
			if quoted = quoted != (strings.Count(line, `"`)%2 == 1); !quoted {
				line = line[:len(line)-1] + padding
				stretch.rows--
			}
			if _, err := io.WriteString(w, line); err != nil {
				return err
			}
		}
	}
	_, err := io.Copy(w, spool)
	return err
}

// distinct joins a header's parts. A param whose name is taken becomes param_NAME,
// and a column that has a fixed one's name becomes value_NAME.
func distinct(before, params, after, columns []string) []string {
	fixed := slices.Concat(before, after)
	rename := func(names, taken []string, prefix string) []string {
		names = slices.Clone(names)
		for i, name := range names {
			for clash := slices.Contains(taken, name); clash; clash = slices.Contains(taken, name) || slices.Contains(names, name) {
				name = prefix + name
			}
			names[i] = name
		}
		return names
	}
	columns = rename(columns, fixed, "value_")
	return slices.Concat(before, rename(params, slices.Concat(fixed, columns), "param_"), after, columns)
}

// Discard frees the temporary files.
func (t *Tables) Discard() {
	for _, tb := range t.tables {
		tb.spool.Close()
		os.Remove(tb.spool.Name())
	}
}
