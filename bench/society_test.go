//go:build unix

package bench

import (
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/folkwork/folkwork/society"
)

// processUsage returns the CPU time used so far, and the peak of resident memory.
func processUsage(b *testing.B) (cpu time.Duration, peakMB float64) {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	bytes := float64(usage.Maxrss)
	if runtime.GOOS != "darwin" {
		bytes *= 1024
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), bytes / 1e6
}

func modernSociety(b *testing.B, people int) *society.Society {
	config, err := society.Preset("modern", fmt.Sprint("people=", people))
	if err != nil {
		b.Fatal(err)
	}
	s, err := society.Generate(b.Context(), config, society.Options{Seed: 1})
	if err != nil {
		b.Fatal(err)
	}
	return s
}

func BenchmarkSocietyVillage(b *testing.B) {
	for b.Loop() {
		modernSociety(b, 300)
	}
}

func BenchmarkSocietyAdvance(b *testing.B) {
	for _, people := range []int{300, 100_000} {
		b.Run(fmt.Sprint(people), func(b *testing.B) {
			start, lived := modernSociety(b, people), 0
			before, _ := processUsage(b)
			for b.Loop() {
				s := start.Clone()
				for range 10 {
					lived += s.Len()
					if err := s.Advance(b.Context(), 1); err != nil {
						b.Fatal(err)
					}
				}
			}
			after, _ := processUsage(b)
			b.ReportMetric(float64(lived)/(after-before).Seconds(), "person-years/cpu-s")
		})
	}
}

// Each round kills a thousand people, one in ten of the smaller society.
func BenchmarkSocietyKill(b *testing.B) {
	const victims = 1000
	for _, people := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(people), func(b *testing.B) {
			start := modernSociety(b, people)
			living := slices.Collect(start.Living())
			for b.Loop() {
				b.StopTimer()
				s := start.Clone()
				runtime.GC()
				b.StartTimer()
				for i := range victims {
					if err := s.Kill(living[i*len(living)/victims]); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*victims), "µs/person")
		})
	}
}
