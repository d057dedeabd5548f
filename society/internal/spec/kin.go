package spec

import "github.com/folkwork/folkwork/internal/problem"

// How two people are related, from the least to the most forbidden.
const (
	Unrelated = iota
	Cousins
	Siblings
	Elder // one is the other's parent, grandparent, aunt or uncle
)

// Kinship looks two generations up from a and b for anyone they share.
func Kinship[T comparable](a, b, unknown T, parents func(T) (T, T)) int {
	line := func(self T) (up [7]T) {
		up[0] = self
		for i := range 3 {
			if up[2*i+1], up[2*i+2] = unknown, unknown; up[i] != unknown {
				up[2*i+1], up[2*i+2] = parents(up[i])
			}
		}
		return up
	}
	generation := [7]int{0, 1, 1, 2, 2, 2, 2}
	kinship, hers, his := Unrelated, line(a), line(b)
	for i, x := range hers {
		for j, y := range his {
			switch {
			case x != y || x == unknown:
			case generation[i] != generation[j] || i == 0:
				return Elder
			case generation[i] == 1:
				kinship = Siblings
			default:
				kinship = max(kinship, Cousins)
			}
		}
	}
	return kinship
}

// A span is the whole numbers from low to high.
type span struct{ low, high int }

// A gap says how much older a pinned parent may be than a pinned child.
type gap struct {
	parent, child int
	years         span
	place         problem.Place
}

// narrow spreads what is known of one pin's age through its family. It returns
// false, and the gap at fault, if that leaves someone with no possible age.
func (s *Spec) narrow(ages []span, from int) (gap, bool) {
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, g := range s.Pins[queue[0]].gaps {
			was, parent, child := [2]span{ages[g.parent], ages[g.child]}, &ages[g.parent], &ages[g.child]
			*parent = span{max(parent.low, child.low+g.years.low), min(parent.high, child.high+g.years.high)}
			*child = span{max(child.low, parent.low-g.years.high), min(child.high, parent.high-g.years.low)}
			if parent.low > parent.high || child.low > child.high {
				return g, false
			}
			if *parent != was[0] {
				queue = append(queue, g.parent)
			}
			if *child != was[1] {
				queue = append(queue, g.child)
			}
		}
	}
	return gap{}, true
}

func (s *Spec) gapError(g gap) error {
	parent, child := &s.Pins[g.parent], &s.Pins[g.child]
	parentAge, parentKnown := parent.Get(Age)
	childAge, childKnown := child.Get(Age)
	switch older := int(parentAge.Number - childAge.Number); {
	case !parentKnown || !childKnown:
		return g.place.Errorf("no ages fit this family with %s as a parent of %s: a parent is %d to %d years older than their child",
			parent.title(), child.title(), g.years.low, g.years.high)
	case older < 0:
		return g.place.Errorf("%s (%v) is older than their parent %s (%v)", child.title(), childAge.Number, parent.title(), parentAge.Number)
	default:
		return g.place.Errorf("%s would have been %d when %s was born, but must have been %d to %d",
			parent.title(), older, child.title(), g.years.low, g.years.high)
	}
}

// PinAges settles every pin's age. It asks choose for an age from low to high,
// with the ages settled so far; whatever it answers, the rest will still fit.
func (s *Spec) PinAges(choose func(pin, low, high int, settled []int) int) []int {
	spans := make([]span, len(s.Pins))
	for i := range spans {
		spans[i] = s.Pins[i].ages
	}
	var ages []int
	for i := range spans {
		low, high := spans[i].low, spans[i].high
		age := min(max(choose(i, low, high, ages), low), high)
		ages, spans[i] = append(ages, age), span{age, age}
		s.narrow(spans, i)
	}
	return ages
}
