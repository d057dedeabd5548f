package experiment

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/folkwork/folkwork/chance"
)

// A job is a sequence of steps, each one replication at one or more settings.
type job struct {
	seed     uint64
	from, to int
	settings int
	// span returns at least one and at most limit steps, starting at the given one.
	span func(step, limit int) Span
	// look, unless nil, is the next step before which the job may be ended.
	look *int
	// condense means that steps between two looks may come as one outcome.
	condense bool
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
	b := Batch{Seed: j.seed, Measures: measures, Condense: j.condense && steps <= j.needed(from)}
	for end := from + steps; from < end; {
		span := j.span(from, end-from)
		b.Spans, from = append(b.Spans, span), from+span.Count
	}
	return b
}

// A flight is a batch under way.
type flight struct {
	batch Batch
	wait  func() (Result, error)
}

// An outcome is the result of one step, or the condensed result of several. Its values are
// valid until the next.
type outcome struct {
	step, steps int
	replication int
	settings    []Params
	values      []float64
	condensed   []byte
}

// check reports a result that the batch cannot have given.
func (b Batch) check(r Result, failed bool) error {
	values := r.Count * b.Width()
	if b.Condense && r.Condensed != nil {
		values = 0
	}
	if r.Count < 0 || r.Count == 0 && !failed || r.Count > b.Len() || len(r.Values) != values {
		return fmt.Errorf("the executor gave %d replications and %d values for a batch of %d", r.Count, len(r.Values), b.Len())
	}
	return nil
}

// outcomes takes apart the result of a batch that began at the given step.
func (b Batch) outcomes(r Result, step int) iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		if len(r.Values) == 0 && r.Count > 0 {
			yield(outcome{step: step, steps: r.Count, condensed: r.Condensed})
			return
		}
		values, width := r.Values, b.Width()
		for _, span := range b.Spans {
			for i := range span.Count {
				if len(values) == 0 || !yield(outcome{step, 1, span.First + i, span.Settings, values[:width:width], nil}) {
					return
				}
				step, values = step+1, values[width:]
			}
		}
	}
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
			size := s.Executor.Size(Outlook{s.done, len(flights), j.to - sent, j.needed(sent), width, j.condense})
			if size < 1 && len(flights) > 0 {
				break
			}
			size = max(1, min(size, j.to-sent))
			batch := j.batch(sent, size, s.Measures)
			flights, sent = append(flights, flight{batch, s.Executor.Start(ctx, batch)}), sent+size
		}
		f := flights[0]
		flights[0], flights = flight{}, flights[1:]
		result, err := f.wait()
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if wrong := f.batch.check(result, err != nil); wrong != nil {
			return cmp.Or(err, wrong)
		}
		more, end := true, step+f.batch.Len()
		for o := range f.batch.outcomes(result, step) {
			step, s.done = step+o.steps, s.done+o.steps*j.settings
			if more = take(o); !more {
				break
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
