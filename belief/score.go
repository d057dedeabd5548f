package belief

import "math"

// A Truth is a relation as it really is, among the people who are scored. It never
// changes, so it may be shared.
type Truth struct {
	group map[Person]int // of everyone scored
	pairs map[[2]Person]bool
	ties  int
}

// TruthOfPairs scores the given people, and has a tie from the first of each pair
// to the second. Pairs that reach outside those people are left out.
func TruthOfPairs(people []Person, pairs [][2]Person) *Truth {
	t := &Truth{group: map[Person]int{}, pairs: map[[2]Person]bool{}}
	for i, p := range people {
		t.group[p] = i
	}
	for _, pair := range pairs {
		if t.scores(pair[0], pair[1]) && pair[0] != pair[1] {
			t.pairs[pair] = true
		}
	}
	t.ties = len(t.pairs)
	return t
}

// TruthOfGroups scores everyone in the map, and ties those who have the same group.
// Someone whose group is the zero value is tied to nobody.
func TruthOfGroups[G comparable](groups map[Person]G) *Truth {
	t := &Truth{group: map[Person]int{}}
	var none G
	ids, sizes := map[G]int{}, map[int]int{}
	for p, g := range groups {
		id, known := ids[g]
		if !known || g == none {
			id = len(t.group)
			ids[g] = id
		}
		t.group[p] = id
		t.ties += 2 * sizes[id]
		sizes[id]++
	}
	return t
}

func (t *Truth) scores(from, to Person) bool {
	_, hasFrom := t.group[from]
	_, hasTo := t.group[to]
	return hasFrom && hasTo
}

// Holds reports whether there really is a tie from one person to another.
func (t *Truth) Holds(from, to Person) bool {
	return from != to && t.scores(from, to) && (t.group[from] == t.group[to] || t.pairs[[2]Person{from, to}])
}

// A Score compares a layer with the truth. An edge is a belief of positive strength
// between two scored people. A share of nothing is NaN.
type Score struct {
	People, TrueEdges int
	// Hits are the Edges that are true.
	Edges, Hits int
	// Quality is the share of a person's outgoing strength that is on true edges,
	// averaged over those who have an edge. Keeping only the surest edges inflates it,
	// so read it with Coverage and Recall.
	Quality float64
	// QualityAll is the same averaged over everyone, with 0 for those without an edge.
	QualityAll float64
	// Coverage is the share of people who have an outgoing edge.
	Coverage float64
	// Recall is the share of true edges that are hit.
	Recall float64
	// Chance is the share of ordered pairs that are true: the quality of guessing.
	Chance float64
}

// Score compares one of the mind's layers with the truth.
func (m *Mind) Score(now int64, layer Layer, truth *Truth) Score {
	s := Score{People: len(truth.group), TrueEdges: truth.ties}
	var active, qualities float64
	for beliefs := m.Beliefs(now, layer); len(beliefs) > 0; {
		var all, right float64
		for from := beliefs[0].From; len(beliefs) > 0 && beliefs[0].From == from; beliefs = beliefs[1:] {
			if b := beliefs[0]; b.Strength > 0 && truth.scores(from, b.To) {
				s.Edges, all = s.Edges+1, all+b.Strength
				if truth.Holds(from, b.To) {
					s.Hits, right = s.Hits+1, right+b.Strength
				}
			}
		}
		if all > 0 {
			active, qualities = active+1, qualities+right/all
		}
	}
	people := float64(s.People)
	s.Quality, s.QualityAll, s.Coverage = share(qualities, active), share(qualities, people), share(active, people)
	s.Recall, s.Chance = share(float64(s.Hits), float64(s.TrueEdges)), share(float64(s.TrueEdges), people*(people-1))
	return s
}

// share gives the same NaN on every CPU, which 0/0 does not.
func share(part, whole float64) float64 {
	if whole == 0 {
		return math.NaN()
	}
	return part / whole
}
