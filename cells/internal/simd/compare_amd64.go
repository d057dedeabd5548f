package simd

// compare covers the first n lanes, and up to three more. It uses only SSE2, which every amd64 has.
//
//go:noescape
func compare(a, b *[64]float64, n int, slack float64) (atLeast, atMost uint64)
