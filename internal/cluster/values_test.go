package cluster

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestValuesKeepEveryBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, width := rapid.IntRange(0, 9).Draw(t, "rows"), rapid.IntRange(1, 5).Draw(t, "width")
		bits := rapid.SliceOfN(rapid.Uint64(), rows*width, rows*width).Draw(t, "bits")
		var values []float64
		for _, b := range bits {
			values = append(values, math.Float64frombits(b))
		}
		packed := packValues(values, width)
		got, err := unpackValues(packed, rows, width)
		if err != nil || !slices.EqualFunc(got, bits, func(x float64, b uint64) bool { return math.Float64bits(x) == b }) {
			t.Fatalf("got %v, %v", got, err)
		}
		if _, err := unpackValues(packed, rows+1, width); err == nil {
			t.Fatal("a missing row went unnoticed")
		}
	})
}
