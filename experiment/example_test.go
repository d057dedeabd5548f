package experiment_test

import (
	"context"
	"fmt"
	"log"
	"runtime"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/experiment"
)

// How many dice does it take to roll a six three times in four?
func Example() {
	dice := func(p experiment.Params) (experiment.Runner, error) {
		n := int(p.Number("dice"))
		return func(_ context.Context, seed uint64, measures []float64) error {
			random := chance.New(seed)
			measures[0] = float64(min(random.Binomial(n, 1.0/6), 1))
			return nil
		}, nil
	}
	study := experiment.Study{Executor: experiment.Local(dice, 0), Measures: []string{"six"}, Seed: 1}
	tuned, err := study.Tune(context.Background(), experiment.Tuning{
		Vary: experiment.Axis{Name: "dice", Lo: 1, Hi: 20, Step: 1},
		Goal: experiment.Goal{Measure: "six", Target: 0.75},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v dice: %.2f to %.2f\n", tuned.Value, tuned.Low, tuned.High)
	// Output: 8 dice: 0.75 to 0.78
}

// BenchmarkEstimate reports the cost of a replication, and the memory in use at the end.
func BenchmarkEstimate(b *testing.B) {
	for _, c := range []struct {
		name    string
		model   toy
		workers int
	}{{"overhead", func(_ params, _ *chance.Stream, out []float64) { out[0] = 1 }, 1}, {"duel/1", duel, 1}, {"duel/2", duel, 2}} {
		b.Run(c.name, func(b *testing.B) {
			s := experiment.Study{Executor: experiment.Local(c.model.model, c.workers), Measures: []string{"m"}, Params: params{"x": 0.68}}
			must(s.Estimate(b.Context(), experiment.Until{Runs: b.N}))
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapSys)/(1<<20), "heap-MB")
		})
	}
}
