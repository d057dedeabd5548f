//go:build !amd64

package nav

func widestGap(a, b *bearings) int { return widestGapPortable(a, b) }
