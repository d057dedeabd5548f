package scenario

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/tactics"
)

// A scale is the terms of one fuzzy input.
type scale struct {
	names []string
	terms []tactics.Term
}

func (b *builder) readFuzzy(n yamlfile.Node) map[string]words.Fuzzy {
	systems := map[string]words.Fuzzy{}
	for _, e := range n.Entries() {
		inputs, outputs := e.Value.Get("inputs"), e.Value.Get("outputs")
		system := words.Fuzzy{Inputs: entryNames(inputs)}
		var scales []scale
		for _, input := range inputs.Entries() {
			scales = append(scales, b.readScale(input.Value))
		}
		for _, rule := range e.Value.Get("rules").Items() {
			var r tactics.Rule
			for _, clause := range rule.Get("if").Entries() {
				input, name := slices.Index(system.Inputs, clause.Name), clause.Value.Text()
				if input < 0 {
					clause.Key.Fail("%s has no input %q%s", e.Name, clause.Name, problem.Hint(clause.Name, system.Inputs))
				} else if term := slices.Index(scales[input].names, name); term < 0 {
					clause.Value.Fail("%s has no term %q%s", clause.Name, name, problem.Hint(name, scales[input].names))
				} else {
					r.If = append(r.If, tactics.Clause{Input: input, Is: scales[input].terms[term]})
				}
			}
			r.Then = b.readConclusion(rule.Get("then"), outputs)
			system.Rules = append(system.Rules, r)
		}
		if system.Inputs == nil || system.Rules == nil {
			e.Key.Fail("a fuzzy system needs inputs and rules")
		}
		systems[e.Name] = system
	}
	return systems
}

// farthest bounds a fuzzy system's numbers, so that their sums stay finite.
const farthest = 1e100

// readConclusion reads a number, or the name of one of the outputs.
func (b *builder) readConclusion(n, outputs yamlfile.Node) float64 {
	name, isText := n.Scalar().(string)
	if n.Absent() {
		n.Fail("a rule needs a then: a number, or one of the outputs")
	} else if names := entryNames(outputs); slices.Contains(names, name) {
		n = outputs.Get(name)
	} else if isText && identifier.MatchString(name) {
		n.Fail("there is no output %q%s", name, problem.Hint(name, names))
		return 0
	}
	return b.within(n, 0, -farthest, farthest)
}

// readScale reads a list of names, spread from 0 to 1, or names with their peaks or corners.
func (b *builder) readScale(n yamlfile.Node) (s scale) {
	var peaks []float64
	if n.IsList() {
		for i, item := range n.Items() {
			if slices.Contains(s.names, item.Text()) {
				item.Fail("the term %q is given twice", item.Text())
			}
			s.names, peaks = append(s.names, item.Text()), append(peaks, float64(i)/float64(max(len(n.Items())-1, 1)))
		}
		return scale{s.names, tactics.Terms(peaks...)}
	}
	for _, e := range n.Entries() {
		if e.Value.IsList() {
			s.names, s.terms = append(s.names, e.Name), append(s.terms, b.readCorners(e.Value))
		}
	}
	for _, e := range n.Entries() {
		if !e.Value.IsList() {
			peak := b.within(e.Value, 0, -farthest, farthest)
			if e.Value.Absent() || peaks != nil && peak <= peaks[len(peaks)-1] {
				e.Key.Fail("each term needs a peak above the one before, or a list of corners")
			}
			s.names, peaks = append(s.names, e.Name), append(peaks, peak)
		}
	}
	return scale{s.names, append(s.terms, tactics.Terms(peaks...)...)}
}

func (b *builder) readCorners(n yamlfile.Node) tactics.Term {
	var corners []float64
	for _, item := range n.Items() {
		corners = append(corners, b.within(item, 0, math.Inf(-1), math.Inf(1)))
	}
	if len(corners) == 3 {
		corners = slices.Insert(corners, 1, corners[1])
	}
	slopes := func(a, b float64) bool { return a == b || b-a < farthest }
	if len(corners) != 4 || !slices.IsSorted(corners) || !slopes(corners[0], corners[1]) || !slopes(corners[2], corners[3]) {
		n.Fail("a term has three or four corners in rising order, such as [0, 0.5, 1], with no endless slope")
		return tactics.Term{}
	}
	return tactics.Term(corners)
}
