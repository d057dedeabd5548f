package tally

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

// Fractions are the oracle. The parts are saved, and merged backwards.
func TestExactAgreesWithFractionsHoweverItIsSplit(t *testing.T) {
	value := rapid.OneOf(
		rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64), rapid.Float64Range(1e9, 1e9+1),
		rapid.SampledFrom([]float64{0, 1, 0.1, -1e100, 1e100, math.MaxFloat64, 5e-324, 1 - 1.0/(1<<53)}),
	)
	rapid.Check(t, func(t *rapid.T) {
		var whole, merged Exact
		var parts [][]byte
		var n, sum, squares big.Rat
		for _, values := range rapid.SliceOfN(rapid.SliceOfN(value, 1, 20), 2, 4).Draw(t, "parts") {
			var part Exact
			for _, x := range values {
				whole.Add(x)
				part.Add(x)
				r := new(big.Rat).SetFloat64(x)
				n.Add(&n, big.NewRat(1, 1))
				sum.Add(&sum, r)
				squares.Add(&squares, r.Mul(r, r))
			}
			saved, _ := part.MarshalBinary()
			parts = append([][]byte{saved}, parts...)
		}
		for _, saved := range parts {
			var part Exact
			if part.UnmarshalBinary(saved[:len(saved)-1]) == nil || part.UnmarshalBinary(saved) != nil {
				t.Fatal("a part is not loaded as it was saved")
			}
			merged.Merge(&part)
		}
		mean := new(big.Rat).Quo(&sum, &n)
		squares.Sub(&squares, new(big.Rat).Mul(mean, &sum))
		wantMean, _ := mean.Float64()
		variance, _ := squares.Quo(&squares, n.Sub(&n, big.NewRat(1, 1))).Float64()
		near := func(a, b float64) bool { return a == b || math.Abs(a-b) <= 1e-300 } // rounded twice
		if !near(whole.Mean(), wantMean) || variance > 1e-300 && whole.SD() != math.Sqrt(variance) {
			t.Fatalf("got %v and %v, want %v and %v", whole.Mean(), whole.SD(), wantMean, math.Sqrt(variance))
		}
		tell := func(e *Exact) string {
			return fmt.Sprint(e.Count(), e.Sum(), e.Mean(), e.SD(), e.Min(), e.Max(), e.Quantile(0.4))
		}
		if tell(&merged) != tell(&whole) {
			t.Fatalf("merged it tells %s, and not %s", tell(&merged), tell(&whole))
		}
	})
}
