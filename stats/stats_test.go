package stats_test

import (
	"fmt"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/stats"
)

// After the warm-up the level is 100 for no time, 2 for three seconds, and 6 for one.
func Example() {
	m := new(sim.Model)
	depth := stats.AddLevel(m, "depth", 10*sim.Second, 50)
	seen := stats.AddTally(m, "seen", 10*sim.Second)
	w := sim.New(m, 1)
	for _, change := range []struct{ at, to float64 }{{5, 100}, {10, 2}, {13, 6}, {14, 4}} {
		_ = w.Advance(sim.Seconds(change.at) - w.Now())
		depth.In(w).Set(change.to)
		seen.In(w).Add(change.to)
		snapshot, _ := w.Snapshot()
		w, _, _ = sim.Restore(m, snapshot)
		fmt.Printf("%v: mean %.4g\n", w.Now(), depth.In(w).Mean())
	}
	level, tally := depth.In(w), seen.In(w)
	fmt.Printf("level: sd %.4g, from %v to %v\n", level.SD(), level.Min(), level.Max())
	fmt.Printf("tally: %d, mean %v, sd %v, median %v\n", tally.Count(), tally.Mean(), tally.SD(), tally.Quantile(0.5))
	// Output:
	// 5s: mean NaN
	// 10s: mean 2
	// 13s: mean 2
	// 14s: mean 3
	// level: sd 1.732, from 2 to 6
	// tally: 3, mean 4, sd 2, median 4
}
