package contacts

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile/dates"
)

// A role is what a column of a log holds.
type role int

const (
	roleStart role = iota // or the one time
	roleEnd
	roleI
	roleJ
	roleAttitude
	roleResponse
	roles
)

// A column is where a role is found.
type column struct {
	used  bool
	index int
	// split is set if it holds a date, and the next column the time of day.
	split bool
}

type layout [roles]column

// What headers call things, the likeliest first.
const (
	namesOfFirst  = "i source src from a u ego id1 ida person1 persona node1 nodea user1 usera agent1 sender"
	namesOfSecond = "j target dst to b v alter id2 idb person2 personb node2 nodeb user2 userb agent2 receiver"
)

func headings() [roles]string {
	return [roles]string{
		roleStart: "start begin onset tstart starttime t1 t time timestamp ts datetime date",
		roleEnd:   "end stop finish terminus tend endtime t2",
		roleI:     namesOfFirst, roleJ: namesOfSecond, roleAttitude: "attitude", roleResponse: "response",
	}
}

// findHeading returns the place in a header of the first of some names, or -1. Case,
// spaces and punctuation do not count.
func findHeading(header []string, names string) int {
	for name := range strings.FieldsSeq(names) {
		if i := slices.IndexFunc(header, func(h string) bool { return bare(h) == name }); i >= 0 {
			return i
		}
	}
	return -1
}

func bare(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// CheckColumns returns an error unless the names describe a log's columns, from the
// left: t, or start and end; i and j; perhaps attitude and response; and "-" for one to
// pass over. A date and a time of day, side by side, are one column.
func CheckColumns(names []string) error {
	known := []string{"t", "start", "end", "i", "j", "attitude", "response", "-"}
	for i, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("unknown column %q%s", name, problem.Hint(name, known))
		} else if name != "-" && slices.Contains(names[:i], name) {
			return fmt.Errorf("the column %q is given twice", name)
		}
	}
	has := func(name string) bool { return slices.Contains(names, name) }
	if !has("i") || !has("j") || has("t") == has("start") || has("start") != has("end") {
		return errors.New("the columns must include i, j, and either t or both start and end")
	}
	return nil
}

// findColumns settles the layout by the options, the header or the present row.
func (l *Log) findColumns() error {
	var columns []column
	var header, row []string
	for all, i := cells(l.table), 0; i < len(all); i++ {
		c := column{true, i, i+1 < len(all) && dates.IsDate(all[i]) && isTimeOfDay(all[i+1])}
		columns, header, row = append(columns, c), append(header, l.table.Names[i]), append(row, all[i])
		if c.split {
			i++
		}
	}
	arrange := func(names []string) (found layout) {
		for r, usual := range headings() {
			if i := findHeading(names, usual); i >= 0 {
				found[r] = columns[i]
			}
		}
		return found
	}
	at := l.table.Place()
	if need := max(3, len(l.opts.Columns)); len(columns) < need {
		return at.Errorf("a contact needs %d columns, such as t i j, but this row has %d", need, len(columns))
	} else if l.opts.Columns != nil {
		l.columns = arrange(l.opts.Columns)
		return nil
	}
	named := arrange(header)
	if l.columns = named; named[roleStart].used && named[roleI].used && named[roleJ].used {
		return nil
	}
	guess := guessColumns(row)
	l.columns = arrange(guess)
	for r, c := range named {
		if c.used && role(r) >= roleAttitude && c.index > l.columns[roleJ].index {
			l.columns[r] = c
		} else if c.used && c != l.columns[r] {
			return at.Errorf("cannot tell the columns from the header %q; give --columns, such as --columns i,j,t", header)
		}
	}
	if l.table.HasHeader() {
		l.warnf(problem.Place{File: l.name}, "the header %.40q is read as %s; if that is wrong, give --columns", header[:len(guess)], strings.Join(guess, " "))
	}
	return nil
}

// guessColumns tells "start end i j" from "t i j" with more columns after it. Four
// numbers are always the former, so that a first row with a bad end is refused.
func guessColumns(row []string) []string {
	if len(row) >= 4 && isTime(row[1]) && isNumber(row[0]) == isNumber(row[1]) {
		start, _ := number(row[0])
		end, numbers := number(row[1])
		if !numbers || isNumber(row[2]) == isNumber(row[3]) && (len(row) == 4 || end >= start) {
			return []string{"start", "end", "i", "j"}
		}
	}
	return []string{"t", "i", "j"}
}
