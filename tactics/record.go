package tactics

import (
	"slices"

	"github.com/folkwork/folkwork/chance"
)

// MaxOutcomes is how many things a [Record] keeps the outcomes of.
const MaxOutcomes = 64

// fading is what is left of a thing's earlier outcomes after each new one.
const fading = 0.9

// A Record remembers how things have turned out, such as techniques or partners, with
// the one noted last at the end. When it is full it drops the first.
type Record[K comparable] []Outcomes[K]

// Outcomes are one thing's successes and failures, of which the older count for less.
type Outcomes[K comparable] struct {
	Of           K
	Wins, Losses float64
}

func (r Record[K]) find(of K) (Outcomes[K], int) {
	if i := slices.IndexFunc(r, func(o Outcomes[K]) bool { return o.Of == of }); i >= 0 {
		return r[i], i
	}
	return Outcomes[K]{Of: of}, -1
}

// Note adds an outcome, from 0 for a failure to 1 for a success.
func (r *Record[K]) Note(of K, success float64) {
	o, i := r.find(of)
	if i >= 0 || len(*r) >= MaxOutcomes {
		*r = slices.Delete(*r, max(i, 0), max(i, 0)+1)
	}
	*r = append(*r, Outcomes[K]{of, float64(o.Wins*fading) + success, float64(o.Losses*fading) + (1 - success)})
}

// Prospect returns the chance of success that the record suggests. It is a half for
// what has never been tried.
func (r Record[K]) Prospect(of K) float64 {
	o, _ := r.find(of)
	return (o.Wins + 1) / (o.Wins + o.Losses + 2)
}

// Choose returns the index of an option, or -1 if there is none. Each is chosen with the
// chance that it is the best, given the record, so a poor one is still tried now and then.
func (r Record[K]) Choose(options []K, s *chance.Stream) int {
	chosen, best := -1, -1.0
	for i, option := range options {
		o, _ := r.find(option)
		if draw := s.Beta(o.Wins+1, o.Losses+1); draw > best {
			chosen, best = i, draw
		}
	}
	return chosen
}
