package experiment_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/experiment"
)

type (
	params = experiment.Params
	// A toy fills in the measures of one run.
	toy func(p params, s *chance.Stream, out []float64)
)

func (f toy) model(p params) (experiment.Runner, error) {
	var s chance.Stream
	return func(_ context.Context, seed uint64, out []float64) error {
		s = chance.New(seed)
		f(p, &s, out)
		return nil
	}, nil
}

func study(f toy, measures ...string) experiment.Study {
	return experiment.Study{Executor: experiment.Local(f.model, 0), Measures: measures, Seed: 1}
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// mixed has a yes/no measure, a smooth one, and one that is often missing.
func mixed(p params, s *chance.Stream, out []float64) {
	out[0], out[1] = oneIf(s.Chance(0.3+p.Number("x"))), s.Exp(0.5)+p.Number("x")
	if s.Chance(0.25) {
		out[2] = float64(s.Poisson(4))
	}
}

func mixedStudy() experiment.Study { return study(mixed, "win", "wait", "loot") }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

// paced is an executor with a pace of its own.
type paced struct {
	experiment.Executor
	batches, size int
}

func (p paced) Size(o experiment.Outlook) int {
	if o.Waiting >= p.batches {
		return 0
	}
	return p.size
}

// hasty is an executor that stops each batch, of one span, a third of the way through.
type hasty struct{ paced }

func (h hasty) Start(ctx context.Context, batch experiment.Batch) func() (experiment.Result, error) {
	batch.Spans = slices.Clone(batch.Spans[:1])
	batch.Spans[0].Count = (batch.Spans[0].Count + 2) / 3
	return h.paced.Start(ctx, batch)
}

// bulky is an executor that makes one batch of all that is needed, up to a size. It counts
// the replications that come condensed, and may spoil them.
type bulky struct {
	experiment.Executor
	size      int
	condensed *int
	spoil     func(*experiment.Result)
}

func (b bulky) Size(o experiment.Outlook) int {
	if o.Waiting > 0 {
		return 0
	}
	return min(o.Needed, b.size)
}

func (b bulky) Start(ctx context.Context, batch experiment.Batch) func() (experiment.Result, error) {
	r, err := b.Executor.Start(ctx, batch)()
	if r.Condensed != nil {
		*b.condensed += r.Count
	}
	if b.spoil != nil {
		b.spoil(&r)
	}
	return func() (experiment.Result, error) { return r, err }
}

// executors are ways to run a model that must all give the same answers.
func executors(model experiment.Model) []experiment.Executor {
	return []experiment.Executor{
		experiment.Local(model, 1), experiment.Local(model, 4),
		paced{experiment.Local(model, 3), 7, 333}, hasty{paced{experiment.Local(model, 2), 3, 50}},
		bulky{experiment.Local(model, 1), 5000, new(int), nil},
	}
}

func TestEstimateMatchesAPlainLoop(t *testing.T) {
	const runs = 2000
	columns := make([][]float64, 3)
	for i := range runs {
		s, out := chance.New(chance.ReplicationSeed(1, i)), []float64{0, 0, -1}
		mixed(nil, &s, out)
		for k, x := range out {
			if x >= 0 {
				columns[k] = append(columns[k], x)
			}
		}
	}
	for k, got := range must(mixedStudy().Estimate(t.Context(), experiment.Until{Runs: runs})).Measures {
		values := slices.Sorted(slices.Values(columns[k]))
		mean, sd := stat.MeanStdDev(values, nil)
		median := (values[(len(values)-1)/2] + values[len(values)/2]) / 2
		binned := 0
		for _, bin := range got.Histogram(10) {
			binned += bin.Count
		}
		if got.Count != len(values) || got.Missing != runs-got.Count || binned != got.Count || got.YesNo != (k == 0) ||
			math.Abs(got.Mean-mean)+math.Abs(got.SD-sd)+math.Abs(got.Quantile(0.5)-median) > 1e-12 {
			t.Errorf("got %+v, want mean %v, sd %v and median %v", got, mean, sd, median)
		}
	}
}

func TestAnswersDoNotDependOnTheExecutor(t *testing.T) {
	var answers []string
	for _, executor := range executors(toy(mixed).model) {
		s, ctx := mixedStudy(), t.Context()
		s.Executor = executor
		estimate := must(s.Estimate(ctx, experiment.Until{Measure: "wait", Width: 0.05}))
		compared := must(s.Compare(ctx, params{"x": 0.1}, experiment.Until{Measure: "win", Width: 0.02}))
		vary := experiment.Axis{Name: "x", Hi: 0.7}
		tuned := must(s.Tune(ctx, experiment.Tuning{Vary: vary, Goal: experiment.Goal{Measure: "win", Target: 0.6}, Tolerance: 0.03}))
		fitted := must(s.Fit(ctx, experiment.Fitting{Vary: []experiment.Axis{vary}, Minimize: "wait", Runs: 10}))
		wait, win := estimate.Measures[1], compared.Measures[0]
		answers = append(answers, fmt.Sprint(estimate.Runs, wait.Mean, wait.SD, wait.Low, wait.Quantile(0.9), compared.Runs, win.Low,
			tuned.Value, tuned.Runs, tuned.High, tuned.Trials[1].Low), fmt.Sprint(fitted.Best.Params, fitted.Runs, fitted.Open))
	}
	// Pinned, so that this also holds between CPUs.
	const pinned = "24571 1.994043259385304 1.985116818949137 1.9692208382993814 4.615217491428431 3448 " +
		"0.08884942463089393 0.30625 11065 0.6200573696070609 0.4024212756151576"
	for i, answer := range answers {
		if answer != answers[i%2] || answers[0] != pinned {
			t.Errorf("executor %d gave %s", i/2, answer)
		}
	}
}

// describe gives all that some summaries tell.
func describe(summaries ...experiment.Summary) (text string) {
	for _, s := range summaries {
		text += fmt.Sprintln(s.Count, s.Missing, s.Mean, s.SD, s.Low, s.High, s.Min, s.Max, s.YesNo, s.Quantile(0.3), s.Histogram(9))
	}
	return text
}

func TestCondensedResultsGiveTheSameAnswers(t *testing.T) {
	for name, ask := range map[string]func(experiment.Study) string{
		"estimate": func(s experiment.Study) string {
			return describe(must(s.Estimate(t.Context(), experiment.Until{Runs: 30_000})).Measures...)
		},
		"compare": func(s experiment.Study) string {
			c := must(s.Compare(t.Context(), params{"x": 0.1}, experiment.Until{Measure: "win", Width: 0.007}))
			return describe(slices.Concat(c.Measures, c.Base, c.Versus)...)
		},
		"tune": func(s experiment.Study) string {
			vary, goal := experiment.Axis{Name: "x", Hi: 0.4, Step: 0.2}, experiment.Goal{Measure: "win", Target: 0.493}
			tuned := must(s.Tune(t.Context(), experiment.Tuning{Vary: vary, Goal: goal}))
			return fmt.Sprint(tuned.Runs, describe(tuned.Summary))
		},
	} {
		s := mixedStudy()
		want, local := ask(s), s.Executor
		for _, size := range []int{4097, 1e6} {
			condensed := 0
			s.Executor = bulky{local, size, &condensed, nil}
			if got := ask(s); got != want || condensed < 8000 {
				t.Errorf("%s, with %d replications condensed, gave\n%s\nand not\n%s", name, condensed, got, want)
			}
		}
	}
}

func TestSpoiltResultsAreRefused(t *testing.T) {
	for _, spoil := range []func(*experiment.Result){
		func(r *experiment.Result) { r.Count-- },
		func(r *experiment.Result) { r.Count++ },
		func(r *experiment.Result) { *r = experiment.Result{} },
		func(r *experiment.Result) { r.Condensed = nil },
		func(r *experiment.Result) { r.Condensed = r.Condensed[:len(r.Condensed)/2] },
		func(r *experiment.Result) { r.Condensed = append(r.Condensed, 0) },
	} {
		s := mixedStudy()
		s.Executor = bulky{s.Executor, 5000, new(int), spoil}
		_, err := s.Estimate(t.Context(), experiment.Until{Runs: 5000})
		wantError(t, err, "the executor gave")
	}
}

func TestRunToAWidth(t *testing.T) {
	s := mixedStudy()
	var done, expected int
	s.Progress = func(d, e int) { done, expected = d, e }
	e := must(s.Estimate(t.Context(), experiment.Until{Measure: "wait", Width: 0.1}))
	// An sd of 2 needs (2·1.96·2/0.1)² runs.
	if wait := e.Measures[1]; !e.Narrow || wait.High-wait.Low > 0.1 || math.Abs(float64(e.Runs)/6147-1) > 0.15 || done != e.Runs || expected != done {
		t.Errorf("%+v after %d of %d runs", e, done, expected)
	}
	if e := must(s.Estimate(t.Context(), experiment.Until{Measure: "loot", Width: 50})); e.Measures[2].Count < 100 {
		t.Errorf("stopped at %d values", e.Measures[2].Count)
	}
	if e := must(s.Estimate(t.Context(), experiment.Until{Measure: "win", Width: 1e-9, Runs: 500})); e.Narrow || e.Runs != 500 {
		t.Errorf("%+v", e)
	}
}

func TestPairingCancelsLuck(t *testing.T) {
	c := must(mixedStudy().Compare(t.Context(), params{"x": 1e-6}, experiment.Until{Runs: 300}))
	if wait := c.Measures[1]; math.Abs(wait.Low-1e-6)+math.Abs(wait.High-1e-6) > 1e-12 || c.Base[1].High-c.Base[1].Low < 0.1 {
		t.Errorf("the difference is %+v", wait)
	}
	// No pair differs, which does not prove that none can.
	if win := c.Measures[0]; win.Mean != 0 || win.Low > -0.001 || win.High < 0.001 {
		t.Errorf("the difference is %+v", win)
	}
}

func TestTheLowestFailureIsReported(t *testing.T) {
	first := 0
	for s := chance.New(chance.ReplicationSeed(1, 0)); !s.Chance(0.002); s = chance.New(chance.ReplicationSeed(1, first)) {
		first++
	}
	for want, fail := range map[string]func(*chance.Stream) float64{
		`measure "m" is NaN`:         func(*chance.Stream) float64 { return math.NaN() },
		`measure "m" is +Inf`:        func(*chance.Stream) float64 { return math.Inf(1) },
		"the rate must be 0 or more": func(s *chance.Stream) float64 { return s.Exp(-1) },
		"boom":                       func(*chance.Stream) float64 { panic("boom") },
	} {
		flaky := toy(func(_ params, s *chance.Stream, out []float64) {
			if out[0] = 1; s.Chance(0.002) {
				out[0] = fail(s)
			}
		})
		for _, executor := range executors(flaky.model) {
			s := experiment.Study{Executor: executor, Measures: []string{"m"}, Seed: 1, Params: params{"n": 2e6}}
			_, err := s.Estimate(t.Context(), experiment.Until{Runs: 100_000})
			wantError(t, err, fmt.Sprintf("the run with seed %d and n=2000000 failed: %s", chance.ReplicationSeed(1, first), want))
			if f, ok := errors.AsType[*experiment.Failure](err); !ok || f.Replication != first {
				t.Errorf("got %v, want replication %d", err, first)
			}
			// A failure among runs that were only started in case is not reported.
			if _, err := s.Estimate(t.Context(), experiment.Until{Width: 1}); err != nil || first < 100 {
				t.Errorf("got %v, with the first failure at %d", err, first)
			}
		}
	}
}

func TestCancellingStopsSlowRuns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var started, ended atomic.Int32
	endless := func(params) (experiment.Runner, error) {
		return func(ctx context.Context, _ uint64, _ []float64) error {
			defer ended.Add(1)
			if started.Add(1) == 3 {
				cancel() // which needs all three workers to be busy at once
			}
			<-ctx.Done()
			return ctx.Err()
		}, nil
	}
	s := experiment.Study{Executor: experiment.Local(endless, 3), Measures: []string{"m"}}
	if _, err := s.Estimate(ctx, experiment.Until{Runs: 3}); err != context.Canceled || ended.Load() != 3 {
		t.Errorf("got %v with %d runs ended", err, ended.Load())
	}
}

func TestRunnersAreReused(t *testing.T) {
	var made atomic.Int32
	s := mixedStudy()
	s.Executor = experiment.Local(func(p params) (experiment.Runner, error) {
		made.Add(1)
		return toy(mixed).model(p)
	}, 2)
	const runs = 200_000
	allocs := testing.AllocsPerRun(1, func() { must(s.Compare(t.Context(), params{"x": 0.1}, experiment.Until{Runs: runs})) })
	if made.Load() > 4 || allocs > runs/10 {
		t.Errorf("made %d runners and %v allocations", made.Load(), allocs)
	}
}

func TestBadEstimates(t *testing.T) {
	for want, until := range map[string]experiment.Until{
		"give a number of runs":                       {},
		"must be from 1 to":                           {Runs: -5},
		`unknown measure "wiat"; did you mean "wait"`: {Measure: "wiat", Width: 1},
		"say which measure":                           {Width: 1},
		"the width must be":                           {Measure: "win", Width: math.NaN()},
		`"never" is missing from all`:                 {Measure: "never", Width: 1},
	} {
		_, err := study(mixed, "win", "wait", "loot", "never").Estimate(t.Context(), until)
		wantError(t, err, want)
	}
	for want, spoil := range map[string]func(*experiment.Study){
		"the confidence must be":   func(s *experiment.Study) { s.Confidence = 95 },
		"no measures":              func(s *experiment.Study) { s.Measures = nil },
		"no executor":              func(s *experiment.Study) { s.Executor = nil },
		`param "x" is of type int`: func(s *experiment.Study) { s.Params = params{"x": 1} },
	} {
		s := mixedStudy()
		spoil(&s)
		_, err := s.Estimate(t.Context(), experiment.Until{Runs: 1})
		wantError(t, err, want)
	}
}
