package chance

import (
	"math"
	"slices"
)

// Shuffle puts n things in a random order by calling swap.
func (s *Stream) Shuffle(n int, swap func(i, j int)) {
	needNonNegative("the number of things to shuffle", float64(n))
	for i := n - 1; i > 0; i-- {
		swap(i, int(s.below(uint64(i)+1)))
	}
}

// Sample appends to dst k different whole numbers from [0, n), in random order.
// Its time and memory follow k, not n.
func (s *Stream) Sample(dst []int, n, k int) []int {
	if k < 0 || k > n {
		panic(badf("cannot pick %d out of %d", k, n))
	}
	start := len(dst)
	// Floyd's method: a repeat is replaced by the one number not yet on offer.
	const scanUpTo = 64
	var taken map[int]bool
	if k > scanUpTo {
		taken = make(map[int]bool, k)
	}
	for top := n - k; top < n; top++ {
		pick := s.IntN(top + 1)
		if taken[pick] || taken == nil && slices.Contains(dst[start:], pick) {
			pick = top
		}
		if taken != nil {
			taken[pick] = true
		}
		dst = append(dst, pick)
	}
	picks := dst[start:]
	s.Shuffle(k, func(i, j int) { picks[i], picks[j] = picks[j], picks[i] })
	return dst
}

func totalWeight(weights []float64) (float64, error) {
	total := 0.0
	for _, w := range weights {
		if !nonNegative(w) {
			return 0, bad("a weight", wantNonNegative, w)
		}
		total += w
	}
	if total == 0 {
		return 0, badf("there is nothing to choose: no weight is above 0")
	}
	if !finite(total) {
		return 0, bad("the sum of the weights", wantFinite, total)
	}
	return total, nil
}

// Weighted returns an index, with chances in proportion to the weights. To draw
// often from the same weights, prepare a [Choice].
func (s *Stream) Weighted(weights []float64) int {
	total, err := totalWeight(weights)
	if err != nil {
		panic(err)
	}
	left, pick := float64(total*s.Float64()), 0
	for i, w := range weights {
		if w > 0 {
			if pick, left = i, left-w; left < 0 {
				break
			}
		}
	}
	return pick
}

// A Choice draws from fixed weights in constant time. It is immutable.
type Choice struct{ slots []slot }

// A slot is an equal share of the chance, split between its own index and one other.
type slot struct {
	keep  float64
	alias int
}

// NewChoice prepares to draw indexes with chances in proportion to the weights.
func NewChoice(weights []float64) (*Choice, error) {
	total, err := totalWeight(weights)
	if err != nil {
		return nil, err
	}
	heaviest := slices.Index(weights, slices.Max(weights))
	slots := make([]slot, len(weights))
	var under, over []int
	for i, w := range weights {
		// Should rounding leave a slot unfilled, the heaviest index takes the slack.
		slots[i] = slot{float64(w / total * float64(len(weights))), heaviest}
		if slots[i].keep < 1 {
			under = append(under, i)
		} else {
			over = append(over, i)
		}
	}
	for i := 0; i < len(under) && len(over) > 0; i++ {
		taker, giver := &slots[under[i]], over[0]
		taker.alias = giver
		if slots[giver].keep -= 1 - taker.keep; slots[giver].keep < 1 {
			under, over = append(under, giver), over[1:]
		}
	}
	return &Choice{slots}, nil
}

// Draw returns an index into the weights.
func (c *Choice) Draw(s *Stream) int {
	i := s.IntN(len(c.slots))
	if s.Float64() < c.slots[i].keep {
		return i
	}
	return c.slots[i].alias
}

// An Empirical draws values like those that were observed. It is immutable.
type Empirical struct{ sorted []float64 }

// NewEmpirical prepares to draw from observations, whose order does not matter.
func NewEmpirical(observations []float64) (*Empirical, error) {
	if len(observations) == 0 {
		return nil, badf("there are no observations to draw from")
	}
	sorted := make([]float64, len(observations))
	for i, x := range observations {
		if !finite(x) {
			return nil, bad("an observation", wantFinite, x)
		}
		if x != 0 { // sorting cannot tell -0 from 0
			sorted[i] = x
		}
	}
	slices.Sort(sorted)
	return &Empirical{sorted}, nil
}

// Draw returns one of the observations, each as likely as the next.
func (e *Empirical) Draw(s *Stream) float64 { return e.sorted[s.IntN(len(e.sorted))] }

// Smooth returns a value spread evenly over a random gap between neighbouring
// observations, so it never lies outside their range.
func (e *Empirical) Smooth(s *Stream) float64 {
	last := len(e.sorted) - 1
	gap, share := math.Modf(float64(s.Float64() * float64(last)))
	lo, hi := e.sorted[int(gap)], e.sorted[min(int(gap)+1, last)]
	return clamp(float64(lo*(1-share))+float64(hi*share), lo, hi)
}
