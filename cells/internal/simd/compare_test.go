package simd

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestBothVersionsFollowTheDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pool := []float64{0, math.Copysign(0, -1), 1, 1 + 1e-8, 1 - 2e-8, -3, math.NaN(), math.MaxFloat64, math.Inf(-1), 5e-324}
	for range 500 {
		var a, b [64]float64
		var wantLeast, wantMost uint64
		slack := []float64{0, 1e-8}[r.IntN(2)]
		for i := range a {
			a[i], b[i] = pool[r.IntN(len(pool))], pool[r.IntN(len(pool))]
			wantLeast |= bit(a[i] >= b[i]-slack) << i
			wantMost |= bit(a[i] <= b[i]+slack) << i
		}
		if least, most := comparePortable(&a, &b, len(a), slack); least != wantLeast || most != wantMost {
			t.Fatalf("portable: got %x and %x, want %x and %x", least, most, wantLeast, wantMost)
		}
		lanes := r.Uint64() >> r.IntN(65)
		if least, most := Compare(&a, &b, lanes, slack); least != wantLeast&lanes || most != wantMost&lanes {
			t.Fatalf("in %x: got %x and %x, want %x and %x", lanes, least, most, wantLeast, wantMost)
		}
	}
}
