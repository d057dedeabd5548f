package experiment

import (
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/folkwork/folkwork/chance"
)

// An Executor runs batches, here or on other machines.
type Executor interface {
	// Run returns the measures of the batch's runs, end to end and in order. If a
	// run fails, it returns those of the runs before it, and a [*Failure]. It is
	// called concurrently, and should return soon after ctx is done.
	Run(ctx context.Context, batch Batch) ([]float64, error)
	// Pace is asked before each batch is made. It cannot affect any answer.
	Pace() Pace
}

// Pace is how an executor likes to be given its work.
type Pace struct {
	// Batches is how many may be under way at once.
	Batches int
	// Replications is how many each should hold. With zero, batches start at one
	// and grow with the work done, which suits slow and quick models alike.
	Replications int
}

// A Batch is some runs, as plain data. Running it twice does no harm.
type Batch struct {
	Seed     uint64 // the base for chance.ReplicationSeed
	Measures []string
	Spans    []Span
}

// A Span is Count replications from First on. Each is run once with each of the
// Settings, before the next.
type Span struct {
	Settings     []Params
	First, Count int
}

// A job is a sequence of steps, each one replication at one or more settings.
type job struct {
	seed     uint64
	from, to int
	settings int
	// span returns at least one and at most limit steps, starting at the given one.
	span func(step, limit int) Span
}

// repeat is the job of running replications 0 to n-1 at the same settings.
func repeat(seed uint64, n int, settings ...Params) job {
	return job{seed, 0, n, len(settings), func(step, limit int) Span { return Span{settings, step, limit} }}
}

// A flight is a batch under way.
type flight struct {
	batch  Batch
	steps  int
	landed chan struct{}
	values []float64
	err    error
}

// An outcome is the result of one step. Its values are valid until the next.
type outcome struct {
	step, replication int
	settings          []Params
	values            []float64
}

// run hands each of a job's outcomes to take, in order, until take returns
// false. Work runs ahead of that, and whatever proves needless is thrown away
// unseen, failures included.
func (s *session) run(ctx context.Context, j job, take func(outcome) (more bool)) error {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()

	var flights []*flight
	width := j.settings * len(s.Measures)
	for sent, step := j.from, j.from; step < j.to; flights = flights[1:] {
		for pace := s.Executor.Pace(); sent < j.to && len(flights) < max(pace.Batches, 1); pace = s.Executor.Pace() {
			f := s.plan(j, sent, s.batchSize(pace, j.to-sent, width))
			running.Go(func() {
				defer close(f.landed)
				f.values, f.err = s.Executor.Run(ctx, f.batch)
			})
			flights, sent = append(flights, f), sent+f.steps
		}
		f := flights[0]
		if <-f.landed; ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if f.err == nil && len(f.values) != f.steps*width {
			return fmt.Errorf("the executor gave %d values for a batch of %d", len(f.values), f.steps*width)
		}
		more := true
		for _, span := range f.batch.Spans {
			for i := 0; more && i < span.Count && len(f.values) >= width; i++ {
				s.done += j.settings
				more = take(outcome{step, span.First + i, span.Settings, f.values[:width:width]})
				step, f.values = step+1, f.values[width:]
			}
		}
		if s.Progress != nil {
			s.Progress(s.done, s.expected)
		}
		if !more {
			return nil
		}
		if f.err != nil {
			return f.err
		}
	}
	return nil
}

// batchSize needs no clock. Growing as the root of the work done, batches stay
// small through the few runs of a slow model, and soon make the cost of handing
// them over negligible for a quick one. They shrink at the end, so that workers
// finish together.
func (s *session) batchSize(pace Pace, left, width int) int {
	const maxValues = 1 << 16
	size := pace.Replications
	if size <= 0 {
		size = min(int(math.Sqrt(float64(s.done))), s.done/(4*max(pace.Batches, 1)), left/max(pace.Batches, 1))
	}
	return max(1, min(size, left, maxValues/width))
}

func (s *session) plan(j job, from, steps int) *flight {
	f := &flight{batch: Batch{Seed: j.seed, Measures: s.Measures}, steps: steps, landed: make(chan struct{})}
	for end := from + steps; from < end; {
		span := j.span(from, end-from)
		f.batch.Spans, from = append(f.batch.Spans, span), from+span.Count
	}
	return f
}

// freshSeed returns the n'th base seed whose replications the study has not used.
func (s *session) freshSeed(n int) uint64 { return chance.ReplicationSeed(s.Seed, -1-n) }
