package contacts

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/textfile"
)

const (
	maxPeople = 2_000_000
	maxID     = 200 // bytes
)

// Outsider is the id of an observer who is in no log.
const Outsider belief.Person = math.MaxUint32

// People numbers the ids in a log from 0, as they first appear.
type People struct {
	names   []string
	numbers map[string]belief.Person // under every spelling met
}

// Len returns how many people there are.
func (p *People) Len() int { return len(p.names) }

// canonical is [textfile.ID] for looking something up, where a spoilt id simply matches nothing.
func canonical(id []byte) string {
	if whole, err := textfile.ID(id); err == nil {
		id = whole
	}
	return string(id)
}

func (p *People) find(id string) (belief.Person, bool) {
	person, ok := p.numbers[canonical([]byte(id))]
	return person, ok
}

func (p *People) add(id []byte) (belief.Person, error) {
	if person, ok := p.numbers[string(id)]; ok {
		return person, nil
	}
	whole, err := textfile.ID(id)
	name := string(whole)
	switch {
	case err != nil:
		return 0, err
	case isBlank(name):
		return 0, fmt.Errorf("a person's id is missing: the cell holds %q", name)
	case len(id) > maxID:
		return 0, fmt.Errorf("an id is longer than the limit of %d bytes", maxID)
	case len(p.numbers) >= maxPeople:
		return 0, fmt.Errorf("there are more than the limit of %d ids", maxPeople)
	case p.numbers == nil:
		p.numbers = map[string]belief.Person{}
	}
	person, ok := p.numbers[name]
	if !ok {
		person, p.names = belief.Person(len(p.names)), append(p.names, name)
	}
	p.numbers[name], p.numbers[string(id)] = person, person
	return person, nil
}

func isBlank(cell string) bool {
	return slices.Contains([]string{"", "NA", "N/A", "n/a", "#N/A", "NaN", "NULL", "null", "-"}, cell)
}

// lookAlikes returns the first two names that differ only in case, width, spaces or
// punctuation, and so may be one name.
func lookAlikes(names []string) (a, b string, found bool) {
	seen := map[string]string{}
	for _, name := range names {
		key := bare(norm.NFKC.String(name))
		if other, ok := seen[key]; ok && other != name && key != "" {
			return other, name, true
		}
		seen[key] = name
	}
	return "", "", false
}

// ordered returns everyone: numbers first, by size, and then names.
func (p *People) ordered() []belief.Person {
	people, sizes := make([]belief.Person, p.Len()), make([]int64, p.Len())
	for i, name := range p.names {
		n, ok := digits([]byte(name))
		if people[i], sizes[i] = belief.Person(i), n; !ok {
			sizes[i] = 1 << 62
		}
	}
	slices.SortFunc(people, func(a, b belief.Person) int {
		return cmp.Or(cmp.Compare(sizes[a], sizes[b]), cmp.Compare(p.names[a], p.names[b]))
	})
	return people
}
