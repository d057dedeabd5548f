//go:build !amd64

package simd

func compare(a, b *[64]float64, n int, slack float64) (atLeast, atMost uint64) {
	return comparePortable(a, b, n, slack)
}
