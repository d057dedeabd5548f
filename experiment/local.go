package experiment

import (
	"context"
	"fmt"
	"maps"
	"math"
	"runtime"
	"sync"

	"github.com/folkwork/folkwork/chance"
)

// A Model makes a runner for some params. Each worker calls it for itself,
// perhaps at the same time as others, and keeps the runner for as long as the
// params stay the same.
type Model func(Params) (Runner, error)

// A Runner runs one replication and fills in its measures, which start out
// [Missing]. What it gives must depend on the seed alone. It is never called
// concurrently, so it can reset and reuse one world. A slow one should watch ctx.
type Runner func(ctx context.Context, seed uint64, measures []float64) error

// Local returns an executor that runs the model in this process, on the given
// number of workers, or on every core if that is zero. A panic in the model
// becomes a [*Failure].
func Local(model Model, workers int) Executor {
	const maxWorkers = 1024
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	idle := make(pool, min(workers, maxWorkers))
	for range cap(idle) {
		idle <- &worker{model: model}
	}
	return idle
}

// A pool holds the workers that are idle.
type pool chan *worker

// maxPlain is the most replications whose values are given as they are, where they may be
// condensed. Fewer would take more room that way, and in one process there is nothing to gain.
const maxPlain = 4096

// Size keeps batches waiting, so that one slow run does not idle the other workers. It
// needs no clock. Growing as the root of the work done, batches stay small through the
// few runs of a slow model, and soon make the cost of handing them over negligible for
// a quick one. They shrink at the end, so that workers finish together.
func (p pool) Size(o Outlook) int {
	const maxValues = 1 << 16
	batches := 4 * cap(p)
	if o.Waiting >= batches {
		return 0
	}
	return max(1, min(int(math.Sqrt(float64(o.Done))), o.Done/(4*batches), o.Left/batches, maxValues/o.Width, maxPlain))
}

func (p pool) Start(ctx context.Context, batch Batch) func() (Result, error) {
	wait := sync.OnceValues(func() (Result, error) { return p.run(ctx, batch) })
	go wait()
	return wait
}

func (p pool) run(ctx context.Context, batch Batch) (Result, error) {
	select {
	case w := <-p:
		defer func() { p <- w }()
		return w.run(ctx, batch)
	case <-ctx.Done():
		return Result{}, ctx.Err()
	}
}

type worker struct {
	model Model
	ready []prepared // one for each of a span's settings
}

type prepared struct {
	params Params
	run    Runner
}

func (w *worker) run(ctx context.Context, batch Batch) (r Result, err error) {
	if !batch.Condense || batch.Len() <= maxPlain {
		r.Values = make([]float64, 0, batch.Len()*batch.Width())
		r.Count, err = w.replicate(ctx, batch, func(values []float64) { r.Values = append(r.Values, values...) })
		return r, err
	}
	l := newLedger(len(batch.Measures), len(batch.Spans[0].Settings))
	r.Count, err = w.replicate(ctx, batch, l.add)
	r.Condensed = l.condense()
	return r, err
}

// replicate hands the values of each replication to take, and counts them.
func (w *worker) replicate(ctx context.Context, batch Batch, take func(values []float64)) (count int, _ error) {
	values, n := make([]float64, batch.Width()), len(batch.Measures)
	for _, span := range batch.Spans {
		w.expect(span.Settings)
		for i := span.First; i < span.First+span.Count; i++ {
			seed := chance.ReplicationSeed(batch.Seed, i)
			for k, params := range span.Settings {
				if err := ctx.Err(); err != nil {
					return count, err
				}
				if err := w.runOnce(ctx, &w.ready[k], seed, batch.Measures, values[k*n:][:n:n]); err != nil {
					w.ready[k].run = nil // its world may be left in any state
					return count, &Failure{i, seed, params, err}
				}
			}
			take(values)
			count++
		}
	}
	return count, nil
}

// expect drops the runners that were made for other settings.
func (w *worker) expect(settings []Params) {
	for k, params := range settings {
		if k == len(w.ready) {
			w.ready = append(w.ready, prepared{params: params})
		} else if !maps.Equal(w.ready[k].params, params) {
			w.ready[k] = prepared{params: params}
		}
	}
}

func (w *worker) runOnce(ctx context.Context, p *prepared, seed uint64, names []string, measures []float64) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case error:
			err = r
		default:
			err = fmt.Errorf("%v", r)
		}
	}()
	if p.run == nil {
		if p.run, err = w.model(p.params); err != nil {
			return err
		}
	}
	for i := range measures {
		measures[i] = Missing()
	}
	if err := p.run(ctx, seed, measures); err != nil {
		return err
	}
	for i, x := range measures {
		// The limit keeps sums of squares finite.
		if !(math.Abs(x) <= 1e100) && !IsMissing(x) {
			return fmt.Errorf("measure %q is %v, not a number from -1e100 to 1e100", names[i], x)
		}
	}
	return nil
}
