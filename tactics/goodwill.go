package tactics

import (
	"cmp"
	"math"
	"slices"

	"github.com/folkwork/folkwork/belief"
)

// A Regard is how likely an agent takes somebody to be to help it. Above zero is likely.
type Regard struct {
	Of       belief.Person
	Goodwill float64
}

// Regards ranks all whom an agent knows of, from one layer of its own beliefs and its
// record of cooperation. The likeliest allies come first, and of equals the lower id.
//
// Goodwill has three parts. The believed ties between the two, of mean strength s, give
// s/(1+|s|). The best chain through a friend gives a quarter of the product of its links,
// measured the same way. Past cooperation gives its prospect less a half.
func Regards(self belief.Person, ties []belief.Belief, past Record[belief.Person]) []Regard {
	type parts struct{ direct, chain float64 }
	var regards []Regard
	known := map[belief.Person]parts{}
	set := func(p belief.Person, to parts) {
		if _, ok := known[p]; !ok {
			regards = append(regards, Regard{Of: p})
		}
		known[p] = to
	}
	squash := func(s float64) float64 { return s / (1 + math.Abs(s)) }
	for _, t := range ties {
		if other := t.From + t.To - self; t.From == self || t.To == self {
			set(other, parts{direct: known[other].direct + float64(t.Strength/2)})
		}
	}
	for _, t := range ties {
		if friend := known[t.From].direct; friend > 0 && t.Strength > 0 && t.To != self {
			p := known[t.To]
			set(t.To, parts{p.direct, max(p.chain, squash(friend)*squash(t.Strength)/4)})
		}
	}
	for _, o := range past {
		set(o.Of, known[o.Of])
	}
	for i, r := range regards {
		regards[i].Goodwill = squash(known[r.Of].direct) + known[r.Of].chain + (past.Prospect(r.Of) - 0.5)
	}
	slices.SortFunc(regards, func(a, b Regard) int { return cmp.Or(cmp.Compare(b.Goodwill, a.Goodwill), cmp.Compare(a.Of, b.Of)) })
	return regards
}
