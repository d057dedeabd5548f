package tactics

import "math"

// A Term is a fuzzy set of numbers, such as "low". Its truth rises from 0 at the first
// corner to 1 at the second, and falls from the third to 0 at the fourth. The corners
// must be in order. Where the first two are infinite, it is true of all lesser numbers,
// and likewise for the last two.
type Term [4]float64

// Truth returns how far x is of the term, from 0 to 1.
func (t Term) Truth(x float64) float64 {
	switch {
	case x >= t[1] && x <= t[2]:
		return 1
	case x > t[0] && x < t[1]:
		return (x - t[0]) / (t[1] - t[0])
	case x > t[2] && x < t[3]:
		return (t[3] - x) / (t[3] - t[2])
	}
	return 0
}

// Terms returns a term for each of some rising peaks. Each falls to nothing at its
// neighbours' peaks, and the outer two go on for ever, so their truths always add up to 1.
func Terms(peaks ...float64) []Term {
	terms := make([]Term, len(peaks))
	for i, peak := range peaks {
		t := Term{math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1)}
		if i > 0 {
			t[0], t[1] = peaks[i-1], peak
		}
		if i < len(peaks)-1 {
			t[2], t[3] = peak, peaks[i+1]
		}
		terms[i] = t
	}
	return terms
}

// A Clause says that the input with some index is of a term.
type Clause struct {
	Input int
	Is    Term
}

// A Rule gives a number, and is as true as the least true of its clauses.
type Rule struct {
	If   []Clause
	Then float64
}

// Rules are a fuzzy system.
type Rules []Rule

// Infer returns the mean of the rules' numbers, weighted by their truth. It reports false
// if no rule is true at all. There must be an input for every clause.
func (rules Rules) Infer(inputs ...float64) (float64, bool) {
	var sum, weight float64
	for _, r := range rules {
		truth := 1.0
		for _, c := range r.If {
			if truth = min(truth, c.Is.Truth(inputs[c.Input])); truth == 0 {
				break
			}
		}
		sum, weight = sum+float64(truth*r.Then), weight+truth
	}
	if weight == 0 {
		return 0, false
	}
	return sum / weight, true
}

// PaceRules gives a share of top speed from energy and aggression, each from 0 to 1. It
// is Table 2 of the paper on social context by Wrzeszcz, Koźlak and Kitowski: either
// input has three levels, and each level that it rises raises the speed by one of five.
func PaceRules() (rules Rules) {
	levels := Terms(0, 0.5, 1)
	for e, energy := range levels {
		for a, aggression := range levels {
			rules = append(rules, Rule{If: []Clause{{0, energy}, {1, aggression}}, Then: float64(1+e+a) / 5})
		}
	}
	return rules
}
