package schema

import (
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

// CheckKeys notes a fault at each key, in n or below it, that its table lacks, and
// suggests the likely one. A reader calls it first.
func (t Table) CheckKeys(n yamlfile.Node) { checker{}.check(t, n) }

// CheckValues notes a fault at each value that is not of its key's type. A reader has
// better words for most of those, so it calls this last, if it has found none. That way
// the engine accepts no file that an editor marks as wrong.
func (t Table) CheckValues(n yamlfile.Node) { checker{values: true}.check(t, n) }

type checker struct{ values, embedded bool }

func (c checker) check(t Type, n yamlfile.Node) {
	if n.Absent() {
		return
	}
	switch t := t.(type) {
	case *recursive:
		c.check(t.Type, n)
		return
	case embedded:
		checker{c.values, true}.check(t.Type, n)
		return
	case Table:
		for _, e := range n.Only(t.Names()...).Entries() {
			if value := t.Get(e.Name); value != nil {
				c.check(value, e.Value)
			}
		}
		return
	}
	if !fits(t, n) {
		if written, _ := n.Scalar().(string); c.values && !(c.embedded && strings.Contains(written, "params.")) {
			n.Fail("expected %v", t)
		}
		return
	}
	switch t := t.(type) {
	case either:
		c.check(t.likeliest(n), n)
	case listOf:
		for _, item := range n.Items() {
			c.check(t.item, item)
		}
	case mapOf:
		for _, e := range n.Entries() {
			if known := t.known.Get(e.Name); known != nil {
				c.check(known, e.Value)
			} else {
				c.check(t.value, e.Value)
			}
		}
	}
}

// fits reports whether n has t's form. It does not look into lists and mappings.
func fits(t Type, n yamlfile.Node) bool {
	switch t := t.(type) {
	case *recursive:
		return fits(t.Type, n)
	case embedded:
		return fits(t.Type, n)
	case either:
		return t.likeliest(n) != nil
	case Table, mapOf:
		return n.IsMap()
	case listOf:
		return n.IsList()
	case Choices:
		return n.Scalar() != nil && slices.Contains(t, n.Text())
	case scalar:
		return t.takes(n.Scalar())
	}
	return true
}

func (s scalar) takes(value any) bool {
	switch x := value.(type) {
	case bool:
		return s.truth
	case float64:
		return s.number && !(x < s.low || x > s.high) && (!s.whole || x == math.Trunc(x))
	case string:
		return s.text != nil && s.text.MatchString(x)
	}
	return false
}

// likeliest returns the alternative that n is meant as, or nil if it fits none. Of two
// tables it takes the one that knows, or nearly knows, more of n's keys.
func (e either) likeliest(n yamlfile.Node) (best Type) {
	most := -1
	for _, t := range e {
		if !fits(t, n) {
			continue
		}
		score := 0
		if table, ok := t.(Table); ok {
			for _, entry := range n.Entries() {
				if table.Get(entry.Name) != nil {
					score += 2
				} else if _, near := problem.Nearest(entry.Name, table.Names()); near {
					score++
				}
			}
		}
		if score > most {
			best, most = t, score
		}
	}
	return best
}
