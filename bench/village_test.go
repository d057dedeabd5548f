package bench

import (
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/folkwork/folkwork/sim"
)

// BenchmarkVillageDay gives the time of the village's first day on one core, with its
// founding and its fire. The small town is run ten times a round, for rounds of a like length.
func BenchmarkVillageDay(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(30)) // as folk has it
	day := func(people, times int) func() float64 {
		sc, seed := example(b, "village", map[string]any{"people": people, "days": 1}), uint64(0)
		return func() float64 {
			for range times {
				seed++
				must(b, sc.Start(seed).Finish())
			}
			return float64(times)
		}
	}
	compare(b, "day", []string{"1k", "10k"}, []func() float64{day(1_000, 10), day(10_000, 1)})
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	b.ReportMetric(float64(m.Sys)/1e6, "MB")
}

// BenchmarkVillageFrames advances 1,000 people through a week as a game would at 60 times
// real time, a second for each frame, and gives quantiles of the time that a frame takes.
func BenchmarkVillageFrames(b *testing.B) {
	sc := example(b, "village", map[string]any{"people": 1_000})
	var frames []time.Duration
	for b.Loop() {
		run := sc.Start(1)
		must(b, run.RunUntil(0))
		for !run.Done() {
			start := time.Now()
			must(b, run.Advance(sim.Second))
			frames = append(frames, time.Since(start))
		}
	}
	slices.Sort(frames)
	b.ReportMetric(0, "ns/op")
	for name, share := range map[string]float64{"p50": 0.5, "p99": 0.99, "p99.9": 0.999, "max": 1} {
		b.ReportMetric(frames[int(share*float64(len(frames)-1))].Seconds()*1e3, name+"-ms")
	}
}
