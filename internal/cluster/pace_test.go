package cluster

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/experiment"
)

// A paperCluster is an executor whose clock is simulated. Its workers have one core each.
// A run is a toss of a coin that wins with the param p, and takes what cost says.
type paperCluster struct {
	pace
	cost func(p float64) time.Duration

	now     time.Duration
	free    []time.Duration // when each core is
	useful  time.Duration   // the cost of the runs that a question has used
	batches int
}

// A batch takes this long to go to a worker and back, and costs this much of a core.
const roundTrip, handling = 60 * time.Millisecond, 60 * time.Millisecond

func (c *paperCluster) Size(o experiment.Outlook) int { return c.size(o) }

func (c *paperCluster) Start(_ context.Context, batch experiment.Batch) func() (experiment.Result, error) {
	var values []float64
	var took time.Duration
	budget := c.budget(batch.Len())
	for _, span := range batch.Spans {
		for i := 0; i < span.Count && took < budget; i++ {
			random, p := chance.New(chance.ReplicationSeed(batch.Seed, span.First+i)), span.Settings[0].Number("p")
			if values, took = append(values, 0), took+c.cost(p); random.Chance(p) {
				values[len(values)-1] = 1
			}
		}
	}
	core := slices.Index(c.free, slices.Min(c.free))
	end := max(c.free[core], c.now+roundTrip) + handling + took
	c.free[core], c.batches = end, c.batches+1
	return func() (experiment.Result, error) {
		c.now = max(c.now, end)
		c.learn(member{Name: fmt.Sprint(core), Cores: 1}, len(values), took)
		return experiment.Result{Count: len(values), Values: values}, nil
	}
}

func TestPaceKeepsCoresBusyWithUsefulWork(t *testing.T) {
	estimate := func(until experiment.Until) func(experiment.Study, *paperCluster) error {
		return func(s experiment.Study, c *paperCluster) error {
			e, err := s.Estimate(t.Context(), until)
			c.useful = time.Duration(e.Runs) * c.cost(0.5)
			return err
		}
	}
	tune := func(s experiment.Study, c *paperCluster) error {
		vary := experiment.Axis{Name: "p", Lo: 0.3, Hi: 0.9, Step: 0.05}
		tuned, err := s.Tune(t.Context(), experiment.Tuning{Vary: vary, Goal: experiment.Goal{Target: 0.62}})
		c.useful = time.Duration(tuned.Runs) * c.cost(0.5)
		return err
	}
	sweep := func(s experiment.Study, c *paperCluster) error {
		points, _ := experiment.Grid(experiment.Axis{Name: "p", Hi: 1, Step: 0.01})
		return s.Sweep(t.Context(), experiment.Sweep{Points: points, Runs: 100}, func(row experiment.Row) error {
			c.useful += c.cost(row.Params.Number("p"))
			return nil
		})
	}
	each := func(d time.Duration) func(float64) time.Duration { return func(float64) time.Duration { return d } }
	cliff := func(p float64) time.Duration {
		if p < 0.5 {
			return time.Microsecond
		}
		return time.Second
	}

	for _, c := range []struct {
		name         string
		cores, guess int
		cost         func(float64) time.Duration
		ask          func(experiment.Study, *paperCluster) error
	}{
		{"quick runs", 2, 2, each(200 * time.Microsecond), estimate(experiment.Until{Runs: 600_000})},
		{"slow runs", 8, 8, each(time.Minute), estimate(experiment.Until{Runs: 100})},
		{"to a width", 2, 2, each(time.Millisecond), estimate(experiment.Until{Width: 0.005})},
		{"tuning", 2, 2, each(4 * time.Millisecond), tune},
		{"runs that turn dear", 8, 8, cliff, sweep},
		{"workers that the server did not list", 50, 1, each(time.Second), estimate(experiment.Until{Runs: 30_000})},
		{"workers that have left", 4, 100, each(time.Second), estimate(experiment.Until{Runs: 30_000})},
		{"a thousand workers", 1000, 1000, each(time.Second), estimate(experiment.Until{Runs: 600_000})},
	} {
		paper := &paperCluster{pace: pace{cores: c.guess}, cost: c.cost, free: make([]time.Duration, c.cores)}
		study := experiment.Study{Executor: paper, Measures: []string{"wins"}, Params: experiment.Params{"p": 0.5}, Seed: 1}
		if err := c.ask(study, paper); err != nil {
			t.Fatal(err)
		}
		ideal, rate := paper.useful/time.Duration(c.cores), float64(paper.batches)/paper.now.Seconds()
		t.Logf("%s: %v for an ideal %v, in %d batches", c.name, paper.now, ideal, paper.batches)
		if paper.now > ideal*115/100 || rate > 2*batchesPerSecond || paper.cores != c.cores {
			t.Errorf("%s: slow, or %.0f batches a second, or %d cores", c.name, rate, paper.cores)
		}
	}
}
