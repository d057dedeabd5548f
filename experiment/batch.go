package experiment

import (
	"context"
	"fmt"

	"github.com/folkwork/folkwork/chance"
)

// An Executor runs batches, here or on other machines. A question makes all its calls
// from one goroutine, and waits for batches in the order that it started them. So if
// sizes depend only on what earlier batches gave, asking again makes the same batches.
type Executor interface {
	// Size returns how many replications the next batch should hold, or zero to wait
	// for one that is under way. It cannot affect any answer.
	Size(Outlook) int
	// Start sets a batch going. Wait, which is called once, returns the measures of its
	// runs, end to end and in order. If a run fails, it returns those of the runs before
	// it, and a [*Failure]. It should return soon after ctx is done. A batch that proves
	// too large may stop after any replication, and the rest is asked for again.
	Start(ctx context.Context, batch Batch) (wait func() ([]float64, error))
}

// An Outlook is how a question stands when a batch is to be made.
type Outlook struct {
	// Done counts the runs so far, and Waiting the batches under way.
	Done, Waiting int
	// Left counts the replications that have yet to be started, and Needed those of
	// them that are sure to be used. The rest may prove needless.
	Left, Needed int
	// Width is the number of values that a replication gives.
	Width int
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

// Len returns the number of replications in all the spans.
func (b Batch) Len() (n int) {
	for _, span := range b.Spans {
		n += span.Count
	}
	return n
}

// Width returns the number of values that each replication gives.
func (b Batch) Width() int { return len(b.Spans[0].Settings) * len(b.Measures) }

// A job is a sequence of steps, each one replication at one or more settings.
type job struct {
	seed     uint64
	from, to int
	settings int
	// span returns at least one and at most limit steps, starting at the given one.
	span func(step, limit int) Span
	// look, unless nil, is the next step before which the job may be ended.
	look *int
}

// repeat is the job of running replications 0 to n-1 at the same settings.
func repeat(seed uint64, n int, settings ...Params) job {
	return job{seed: seed, to: n, settings: len(settings), span: func(step, limit int) Span { return Span{settings, step, limit} }}
}

// needed returns how many of the steps from the given one on are sure to be used.
func (j job) needed(from int) int {
	if j.look == nil {
		return j.to - from
	}
	return max(min(*j.look, j.to)-from, 0)
}

func (j job) batch(from, steps int, measures []string) Batch {
	b := Batch{Seed: j.seed, Measures: measures}
	for end := from + steps; from < end; {
		span := j.span(from, end-from)
		b.Spans, from = append(b.Spans, span), from+span.Count
	}
	return b
}

// A flight is a batch under way.
type flight struct {
	batch Batch
	wait  func() ([]float64, error)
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
	var flights []flight
	defer func() {
		cancel()
		for _, f := range flights {
			_, _ = f.wait()
		}
	}()

	width := j.settings * len(s.Measures)
	for sent, step := j.from, j.from; step < j.to; {
		for sent < j.to {
			size := s.Executor.Size(Outlook{s.done, len(flights), j.to - sent, j.needed(sent), width})
			if size < 1 && len(flights) > 0 {
				break
			}
			size = max(1, min(size, j.to-sent))
			batch := j.batch(sent, size, s.Measures)
			flights, sent = append(flights, flight{batch, s.Executor.Start(ctx, batch)}), sent+size
		}
		f := flights[0]
		flights[0], flights = flight{}, flights[1:]
		values, err := f.wait()
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if n, want := len(values), f.batch.Len()*width; err == nil && (n == 0 || n > want || n%width != 0) {
			return fmt.Errorf("the executor gave %d values for a batch of %d", n, want)
		}
		more, end := true, step+f.batch.Len()
		for _, span := range f.batch.Spans {
			for i := 0; more && i < span.Count && len(values) >= width; i++ {
				s.done += j.settings
				more = take(outcome{step, span.First + i, span.Settings, values[:width:width]})
				step, values = step+1, values[width:]
			}
		}
		if s.Progress != nil {
			s.Progress(s.done, s.expected)
		}
		if more && err == nil && step < end { // the batch stopped short
			rest := j
			rest.from, rest.to, step = step, end, end
			err = s.run(ctx, rest, func(o outcome) bool { more = take(o); return more })
		}
		if !more {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// freshSeed returns the n'th base seed whose replications the study has not used.
func (s *session) freshSeed(n int) uint64 { return chance.ReplicationSeed(s.Seed, -1-n) }
