// Package simd compares 64 numbers with 64 others at a time.
package simd

import "math/bits"

// Compare returns, from the given set of lanes, those in which a ≥ b-slack and
// those in which a ≤ b+slack. If slack is finite and not negative, the lanes in
// neither are those with a NaN.
func Compare(a, b *[64]float64, lanes uint64, slack float64) (atLeast, atMost uint64) {
	atLeast, atMost = compare(a, b, bits.Len64(lanes|1), slack)
	return atLeast & lanes, atMost & lanes
}

// comparePortable covers the first n lanes.
func comparePortable(a, b *[64]float64, n int, slack float64) (atLeast, atMost uint64) {
	for i := n - 1; i >= 0; i-- {
		atLeast = atLeast<<1 | bit(a[i] >= b[i]-slack)
		atMost = atMost<<1 | bit(a[i] <= b[i]+slack)
	}
	return atLeast, atMost
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
