package contacts

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
)

const maxTruthRows = 10_000_000

// A Survey says how to read a list of who named whom.
type Survey struct {
	// Mutual keeps a tie only if each named the other.
	Mutual bool
	// Undirected takes each row as a tie both ways.
	Undirected bool
	// Everyone scores all who are in the log, and not just those who answered.
	Everyone bool
}

// A relations is a table whose first two columns matter, or those that its header names.
type relations struct {
	*textfile.Rows
	first, second int
}

func (l *Log) openRelations(name string, r io.Reader, firstNames, secondNames string) (*relations, error) {
	isPerson := func(cell string) bool {
		_, known := l.People.find(cell)
		return known || isNumber(cell)
	}
	rows, err := openTable(name, r, 2, func(first []string) bool {
		return !slices.ContainsFunc(first, isPerson) && (findHeading(first, firstNames) >= 0 || findHeading(first, secondNames) >= 0 ||
			isNumber(l.People.names[0]))
	}, func([]string) bool { return false })
	if err != nil {
		return nil, err
	} else if len(rows.Names) < 2 {
		return nil, problem.Place{File: name}.Errorf("there must be two columns, but there is one")
	}
	t := &relations{rows, findHeading(rows.Names, firstNames), findHeading(rows.Names, secondNames)}
	if t.first < 0 {
		t.first = firstOther(t.second)
	}
	if t.second < 0 {
		t.second = firstOther(t.first)
	}
	return t, nil
}

func firstOther(column int) int {
	if column == 0 {
		return 1
	}
	return 0
}

// Groups reads rows of an id and its group, after the log has been played. Everyone in
// the log is scored, and nobody else.
func (l *Log) Groups(name string, r io.Reader) (*belief.Truth, error) {
	t, err := l.openRelations(name, r, "id person node i user agent name", "group class department dept team community household")
	if err != nil {
		return nil, err
	}
	groups, lines := map[belief.Person]string{}, map[belief.Person]int{}
	for t.Next() {
		p, ok := l.People.find(t.Text(t.first))
		if group := canonical(t.Bytes(t.second)); ok && !isBlank(group) {
			if line := lines[p]; line > 0 && groups[p] != group {
				return nil, t.Place().Errorf("line %d puts %.40q in another group, %.40q", line, t.Text(t.first), groups[p])
			}
			groups[p], lines[p] = group, t.Line()
		}
	}
	if err := t.Err(); err != nil {
		return nil, err
	} else if len(groups) == 0 {
		return nil, problem.Place{File: name}.Errorf("it gives a group to nobody in the log, where the first id is %q", l.People.names[0])
	}
	var labels, loners []string
	for _, p := range l.People.ordered() {
		if labels = append(labels, groups[p]); lines[p] == 0 {
			groups[p], loners = "", append(loners, l.People.names[p])
		}
	}
	if loners != nil {
		l.warnf(problem.Place{File: name}, "there is no group for %d of the people in the log, such as %.40q; they count as tied to nobody", len(loners), loners[0])
	}
	if a, b, found := lookAlikes(labels); found {
		l.warnf(problem.Place{File: name}, "%.40q and %.40q count as two groups", a, b)
	}
	return belief.TruthOfGroups(groups), nil
}

// Ties reads rows in which one id names another, after the log has been played. Those
// in the first column have answered, even if the log never saw them. A row says that
// there is no tie if its second id is empty, or its weight is 0, less or false.
func (l *Log) Ties(name string, r io.Reader, s Survey) (*belief.Truth, error) {
	t, err := l.openRelations(name, r, namesOfFirst, namesOfSecond)
	if err != nil {
		return nil, err
	}
	reader := tieReader{relations: t, log: l, undirected: s.Undirected}
	if err := reader.read(); err != nil {
		return nil, err
	}
	answered, pairs := reader.answered, reader.pairs
	if !slices.ContainsFunc(answered, func(p belief.Person) bool { return int(p) < l.People.Len() }) {
		return nil, problem.Place{File: name}.Errorf("none of its ids are in the log, where the first is %q", l.People.names[0])
	}
	if s.Everyone {
		answered = l.People.ordered()
	}
	truth := belief.TruthOfPairs(answered, pairs)
	if s.Mutual {
		truth = belief.TruthOfPairs(answered, slices.DeleteFunc(pairs, func(p [2]belief.Person) bool { return !truth.Holds(p[1], p[0]) }))
	}
	return truth, nil
}

// A tieReader gathers who answered, and whom they named.
type tieReader struct {
	*relations
	log         *Log
	undirected  bool
	weight      int    // the column, or -1
	absent      People // numbered after those in the log
	firstAbsent problem.Place
	self        problem.Place
	answered    []belief.Person
	pairs       [][2]belief.Person
}

func (t *tieReader) read() error {
	t.weight = findHeading(t.Names, "w weight strength value tie linked")
	for rows := 0; t.Next(); rows++ {
		if rows == maxTruthRows {
			return t.Place().Errorf("there are more than the limit of %d rows", maxTruthRows)
		} else if rows == 0 && !t.HasHeader() && len(t.Names) > 2 {
			if _, ok := affirms(t.Text(2)); ok {
				t.weight = 2
			}
		}
		if err := t.readRow(); err != nil {
			return t.Place().Errorf("%v", err)
		}
	}
	if t.absent.Len() > 0 {
		t.log.warnf(t.firstAbsent, "the log lacks %d of these people, such as %.40q", t.absent.Len(), t.absent.names[0])
	}
	if t.self.Line > 0 {
		t.log.warnf(t.self, "ties from a person to themselves, such as this, are left out")
	}
	return t.Err()
}

func (t *tieReader) readRow() error {
	from, err := t.person(t.first)
	if t.answered = append(t.answered, from); err != nil || isBlank(t.Text(t.second)) {
		return err
	}
	to, err := t.person(t.second)
	if err != nil {
		return err
	} else if from == to && t.self.Line == 0 {
		t.self = t.Place()
	}
	if t.undirected {
		t.answered = append(t.answered, to)
	}
	if t.weight >= 0 {
		if tied, ok := affirms(t.Text(t.weight)); !ok {
			return fmt.Errorf("the weight %.40q is not a number, true or false", t.Text(t.weight))
		} else if !tied {
			return nil
		}
	}
	if t.pairs = append(t.pairs, [2]belief.Person{from, to}); t.undirected {
		t.pairs = append(t.pairs, [2]belief.Person{to, from})
	}
	return nil
}

func (t *tieReader) person(column int) (belief.Person, error) {
	if p, ok := t.log.People.find(t.Text(column)); ok {
		return p, nil
	} else if t.absent.Len() == 0 {
		t.firstAbsent = t.Place()
	}
	p, err := t.absent.add(t.Bytes(column))
	return p + belief.Person(t.log.People.Len()), err
}

func affirms(weight string) (tied, ok bool) {
	switch strings.ToLower(weight) {
	case "true", "yes":
		return true, true
	case "false", "no":
		return false, true
	}
	x, ok := number(weight)
	return x > 0, ok
}
