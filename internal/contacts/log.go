// Package contacts reads logs of who met whom, plays them to a mind, and reads and
// writes the files around them: known relations, and the layers that were learnt.
package contacts

import (
	"bytes"
	"io"
	"math"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
)

// Options say how to read a log. Only Scan must be given.
type Options struct {
	// Scan is the time between scans, in microseconds.
	Scan int64
	// Unit is what 1 means in a time that is a number. Zero means a second.
	Unit int64
	// Columns gives each column's role, as [CheckColumns] describes, if the file is not
	// to be judged by its header or first row.
	Columns []string
	// Sort holds the whole log in memory, so that its rows may be in any order.
	Sort bool
}

// A Log is a contact log that is being read. Its counts are complete after [Log.Play].
type Log struct {
	People People
	// Rows counts the rows read, SelfContacts included.
	Rows, SelfContacts int
	// Scans counts the times at which there was a contact, from First to Last.
	Scans       int
	First, Last int64
	// Step is the least time between two of those, or 0 if there are not two.
	Step int64

	name     string
	opts     Options
	table    *textfile.Rows
	columns  layout
	clock    clock
	first    row
	self     problem.Place // of the first self-contact
	warnings []error
}

// A row is a contact at one time, or from start to end.
type row struct {
	belief.Contact
	start, end int64
}

// Open reads as far as the first row of contacts. The name is for errors.
func Open(name string, r io.Reader, opts Options) (*Log, error) {
	l := &Log{name: name, opts: opts}
	var err error
	// Any row of contacts has a time in it, and no header does.
	isHeader := func(first []string) bool { return !slices.ContainsFunc(first, isTime) }
	var dates orderFinder
	if l.table, err = openTable(name, r, 3, isHeader, dates.look); err != nil {
		return nil, err
	}
	if !l.table.Next() {
		if err := l.table.Err(); err != nil {
			return nil, err
		}
		return nil, problem.Place{File: name}.Errorf("the log has a header but no contacts")
	}
	if err := l.findColumns(); err != nil {
		return nil, err
	}
	l.clock = newClock(l.table, opts.Unit, dates.order)
	l.first, err = l.parse()
	return l, err
}

// openTable reads a table whose first row is a header if isHeader says so. If its usual
// reading does not give even rows of enough columns, tabs and spaces may be mixed. It
// shows the first rows to look, and up to lookAhead bytes of them while that wants more.
func openTable(name string, r io.Reader, columns int, isHeader, look func(row []string) bool) (*textfile.Rows, error) {
	const tried, lookAhead = 100, 32 << 20
	var head bytes.Buffer // what has been read of r
	try := func(separator byte) (opts textfile.Options, even bool, err error) {
		opts = textfile.Options{Header: textfile.Unnamed, Separator: separator}
		trial, err := textfile.NewRows(name, io.MultiReader(bytes.NewReader(head.Bytes()), io.TeeReader(r, &head)), opts)
		if err != nil {
			return opts, false, err
		}
		n := 0
		for more := true; (n <= tried || more && head.Len() < lookAhead) && trial.Next(); n++ {
			row := cells(trial)
			if more = look(row); n == 0 && isHeader(row) {
				opts.Header = textfile.Named
			}
		}
		return opts, (n > tried || trial.Err() == nil) && len(trial.Names) >= columns, nil
	}
	opts, even, err := try(0)
	if err != nil {
		return nil, err
	} else if !even {
		if spaced, even, _ := try(' '); even {
			opts = spaced
		}
	}
	return textfile.NewRows(name, io.MultiReader(&head, r), opts)
}

func cells(table *textfile.Rows) []string {
	row := make([]string, len(table.Names))
	for i := range row {
		row[i] = table.Text(i)
	}
	return row
}

// Spans reports whether the rows are "start end i j", and not "t i j".
func (l *Log) Spans() bool { return l.columns[roleEnd].used }

// Start returns the likely [belief.Calendar.Start], with the words for it that
// [belief.ParseStart] reads. It is sure only of times that are dates.
func (l *Log) Start() (words string, sure bool) { return l.clock.start(l.first.start) }

// Warnings tells of whatever was assumed or left out.
func (l *Log) Warnings() []error {
	warnings := slices.Clone(l.warnings)
	if l.SelfContacts == 1 {
		warnings = append(warnings, l.self.Errorf("this self-contact is left out"))
	} else if l.SelfContacts > 1 {
		warnings = append(warnings, l.self.Errorf("this self-contact is left out, with %d more", l.SelfContacts-1))
	}
	if a, b, found := lookAlikes(l.People.names); found {
		warnings = append(warnings, problem.Place{File: l.name}.Errorf("the ids %.40q and %.40q count as two people", a, b))
	}
	if l.clock.shift != nil {
		warnings = append(warnings, l.clock.shift)
	}
	return warnings
}

func (l *Log) warnf(at problem.Place, format string, args ...any) {
	l.warnings = append(l.warnings, at.Errorf(format, args...))
}

// parse reads the table's present row.
func (l *Log) parse() (r row, err error) {
	if r.start, err = l.clock.read(l.columns[roleStart]); err != nil {
		return r, err
	}
	if r.end = r.start; l.Spans() {
		if r.end, err = l.clock.read(l.columns[roleEnd]); err != nil {
			return r, err
		} else if r.end < r.start {
			return r, l.table.Place().Errorf("this contact ends before it starts; if the columns are not start end i j, give --columns, such as --columns t,i,j")
		} else if (r.end-r.start)/l.opts.Scan > maxScansInRow {
			return r, l.table.Place().Errorf("this contact lasts more than the limit of %d scans", maxScansInRow)
		}
	}
	if r.A, err = l.person(roleI); err != nil {
		return r, err
	} else if r.B, err = l.person(roleJ); err != nil {
		return r, err
	} else if r.Attitude, err = l.attitude(roleAttitude); err != nil {
		return r, err
	} else if r.Response, err = l.attitude(roleResponse); err != nil {
		return r, err
	}
	if l.Rows++; r.A == r.B {
		if l.SelfContacts++; l.SelfContacts == 1 {
			l.self = l.table.Place()
		}
	}
	return r, nil
}

func (l *Log) person(of role) (belief.Person, error) {
	p, err := l.People.add(l.table.Bytes(l.columns[of].index))
	if err != nil {
		return 0, l.table.Place().Errorf("%v", err)
	}
	return p, nil
}

// attitude takes an empty cell as neutral.
func (l *Log) attitude(of role) (float64, error) {
	c := l.columns[of]
	if !c.used || l.table.Missing(c.index) {
		return 0, nil
	}
	x, err := l.table.Number(c.index)
	if math.IsInf(x, 0) {
		err = l.table.Place().Errorf("an attitude must be finite")
	}
	return x, err
}
