package models

import (
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
)

// BenchmarkExamples is for profiling the examples that have twins in SimPy and Mesa.
func BenchmarkExamples(b *testing.B) {
	for _, name := range []string{"clinic", "epidemic"} {
		sc, err := folkwork.LoadFS(examples.FS, name, folkwork.Settings{})
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			for seed := uint64(1); b.Loop(); seed++ {
				run := sc.Start(seed)
				run.Record(func(folkwork.Sample) error { return nil })
				if err := run.Finish(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
