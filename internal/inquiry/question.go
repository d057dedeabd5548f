package inquiry

import (
	"context"
	"errors"

	"github.com/folkwork/folkwork/experiment"
)

// A Question has one of Until, Tuning and Design.
type Question struct {
	Model      *Model
	Seed       uint64
	Confidence float64

	// Until asks for an estimate, or with Versus for a comparison.
	Until  *experiment.Until
	Versus experiment.Params
	Tuning *experiment.Tuning
	// Design asks for a sweep, but for its first Skip rows.
	Design *Design
	Skip   int `cbor:"-"`
}

// A Design is an [experiment.Sweep] as plain data. Its settings are the List, or else a
// Latin hypercube of so many Samples, or else the grid of the Axes.
type Design struct {
	List          []experiment.Params
	Axes          []experiment.Axis
	Samples, Runs int
	Independent   bool
	Shard, Shards int
}

// Sweep lays out the design's points.
func (d *Design) Sweep(seed uint64) (sw experiment.Sweep, err error) {
	sw = experiment.Sweep{Runs: d.Runs, Independent: d.Independent, Shard: d.Shard, Shards: d.Shards}
	switch {
	case d.List != nil:
		sw.Points, err = experiment.List(d.List...)
	case d.Samples > 0:
		sw.Points, err = experiment.LatinHypercube(d.Samples, seed, d.Axes...)
	default:
		sw.Points, err = experiment.Grid(d.Axes...)
	}
	return sw, err
}

// Pursue has an executor make all the runs that the answer takes, and drops the answer.
func (q *Question) Pursue(ctx context.Context, executor experiment.Executor, progress func(done, expected int)) (err error) {
	s := experiment.Study{
		Executor: executor, Measures: q.Model.Scenario.Measures(), Seed: q.Seed, Confidence: q.Confidence, Progress: progress,
	}
	switch {
	case q.Tuning != nil:
		_, err = s.Tune(ctx, *q.Tuning)
	case q.Versus != nil:
		_, err = s.Compare(ctx, q.Versus, *q.Until)
	case q.Until != nil:
		_, err = s.Estimate(ctx, *q.Until)
	default:
		var sw experiment.Sweep
		if sw, err = q.Design.Sweep(q.Seed); err == nil {
			sw.Skip = q.Skip
			err = s.Sweep(ctx, sw, func(experiment.Row) error { return nil })
		}
	}
	return err
}

// Adaptive reports whether the measures of some runs decide which others are made.
func (q *Question) Adaptive() bool { return q.Tuning != nil || q.Until != nil && q.Until.Width > 0 }

// NeedsRuns reports whether the question is sound, and not answered already.
func (q *Question) NeedsRuns() (bool, error) {
	ended, end := context.WithCancel(context.Background())
	end()
	if err := q.Pursue(ended, experiment.Local(q.Model.Runner, 1), nil); !errors.Is(err, context.Canceled) {
		return false, err
	}
	return true, nil
}

// Bundle returns the scenario, with the files that the question's settings name.
func (q *Question) Bundle() ([]byte, error) {
	if q.Design != nil {
		if err := q.readSweptFiles(); err != nil {
			return nil, err
		}
	}
	_, _ = q.Model.Variant(q.Versus) // the first run that needs it says what is wrong
	return q.Model.Scenario.Bundle()
}

// readSweptFiles compiles the scenario once for each set of files that the sweep names.
func (q *Question) readSweptFiles() error {
	sw, err := q.Design.Sweep(q.Seed)
	if err != nil {
		return err
	}
	first, rows, err := sw.Rows()
	if err != nil {
		return err
	}
	var paths []string
	for _, p := range q.Model.Scenario.Params() {
		if p.Type == "path" && sw.Points.At(0)[p.Name] != nil {
			paths = append(paths, p.Name)
		}
	}
	seen := map[string]bool{}
	for i := first / sw.Runs; paths != nil && i*sw.Runs < first+rows; i++ {
		setting, files := sw.Points.At(i), experiment.Params{}
		for _, name := range paths {
			files[name] = setting[name]
		}
		if key := files.String(); !seen[key] {
			seen[key] = true
			_, _ = q.Model.Variant(setting)
		}
	}
	return nil
}
