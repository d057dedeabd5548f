package simd

import "golang.org/x/sys/cpu"

func compare(a, b *[64]float64, n int, slack float64) (atLeast, atMost uint64) {
	if cpu.X86.HasAVX {
		return compareAVX(a, b, n, slack)
	}
	return comparePortable(a, b, n, slack)
}

// compareAVX covers the first n lanes, and up to three more.
//
//go:noescape
func compareAVX(a, b *[64]float64, n int, slack float64) (atLeast, atMost uint64)
