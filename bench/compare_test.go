package bench

import (
	"slices"
	"testing"
	"time"
)

// compare runs the rounds in turn, so that a busy machine slows all alike. Each
// returns how many units of work it did. It reports each one's median cost for a
// unit, and the median ratio of that to the first one's.
func compare(b *testing.B, unit string, names []string, rounds []func() float64) {
	costs, ratios := make([][]float64, len(rounds)), make([][]float64, len(rounds))
	for b.Loop() {
		for i, round := range rounds {
			start := time.Now()
			work := round()
			cost := float64(time.Since(start)) / work
			costs[i] = append(costs[i], cost)
			ratios[i] = append(ratios[i], cost/costs[0][len(costs[0])-1])
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, name := range names {
		if b.ReportMetric(median(costs[i]), name+"-ns/"+unit); i > 0 {
			b.ReportMetric(median(ratios[i]), name+"/"+names[0])
		}
	}
}

func median(xs []float64) float64 { return slices.Sorted(slices.Values(xs))[len(xs)/2] }
