//go:build hosts

package hosttest

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
)

const timedFrames = 600

// BenchmarkFrames gives the processor time of advancing and reading 10,000 walking agents from Go,
// and the median ratios to it of C and C#. The three take turns.
func BenchmarkFrames(b *testing.B) {
	seconds := func(output string) float64 {
		n, err := strconv.ParseFloat(strings.TrimSpace(output), 64)
		check(b, err)
		return n
	}
	program := cProgram(b, "frames")
	probeProject(b)
	var own, c, csharp []float64
	for b.Loop() {
		base := goFrames(b).Seconds()
		own = append(own, base/timedFrames*1e6)
		c = append(c, seconds(run(b, "", program, yard))/base)
		csharp = append(csharp, seconds(probe(b, inProcess, "frames", yard))/base)
	}
	median := func(xs []float64) float64 { return slices.Sorted(slices.Values(xs))[len(xs)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(own), "Go-µs/frame")
	b.ReportMetric(median(c), "C/Go")
	b.ReportMetric(median(csharp), "C#/Go")
}

// goFrames does what testdata/c/frames.c does.
func goFrames(b *testing.B) time.Duration {
	runtime.GC()
	scenario, err := folkwork.Load(yard, folkwork.Settings{Params: map[string]any{"hens": 10_000}})
	check(b, err)
	world, poses := scenario.Start(1), make([]folkwork.Pose, 10_000)
	play := func(frames int) time.Duration {
		for range frames {
			check(b, world.Advance(16*sim.Millisecond))
			if n, err := world.Poses(poses, "hen"); n != len(poses) {
				b.Fatal(n, err)
			}
		}
		var used syscall.Rusage
		check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
		return time.Duration(used.Utime.Nano() + used.Stime.Nano())
	}
	start := play(100)
	return play(timedFrames) - start
}
