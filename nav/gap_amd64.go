package nav

// widestGap is widestGapPortable in SSE2, which every amd64 processor has.
//
//go:noescape
func widestGap(a, b *bearings) int
