package experiment

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/folkwork/folkwork/chance"
)

// A Fitting asks for the setting of several params that makes the mean of a
// measure least.
type Fitting struct {
	Vary     []Axis
	Minimize string
	// Runs is the number of replications at each setting. Zero means 50.
	Runs int
	// MaxPoints is the most settings to try. Zero means 200 for each param.
	MaxPoints int
	// Margin is how much worse than the best a setting may be, and still fit about
	// as well. Zero means twice the measure's standard deviation at the best: about
	// as far as luck moves a single run, such as the one behind the user's data.
	Margin float64
}

// A Candidate is a setting of the varied params, and the measure there.
type Candidate struct {
	Params Params
	Summary
}

// Fitted is the answer to a [Fitting]. Its candidates were run again, four times
// as often, on seeds that the search did not use.
type Fitted struct {
	Best Candidate
	// Near has settings within Margin of the best, as unlike each other as were
	// found, best first.
	Near   []Candidate
	Margin float64
	// Open has the range of each param over Best and Near. The data leaves at
	// least that much open; it is not a confidence interval.
	Open []Axis
	// Converged is false if the search that found Best ran out of points.
	Converged    bool
	Runs, Points int
}

// A spot is a setting that was tried, placed in the unit cube.
type spot struct {
	at       []float64
	params   Params
	mean, sd float64
}

type fitter struct {
	*session
	Fitting
	scales  []scale
	watched int
	random  chance.Stream
	spots   []*spot
	known   map[string]*spot
}

// Fit surveys the ranges, descends from the best few places by Nelder and
// Mead's method, and then explores how far the good region reaches. Every
// setting gets the same seeds, so the search sees a steady surface. Settings at
// which the measure is always missing count as the worst.
//
// The optimiser's own arithmetic may round differently on another kind of CPU,
// and so, rarely, take another path there.
func (s Study) Fit(ctx context.Context, fitting Fitting) (*Fitted, error) {
	f, err := s.newFitter(fitting)
	if err != nil {
		return nil, err
	}
	starts, err := f.survey(ctx, max(f.MaxPoints/8, 1))
	if err != nil {
		return nil, err
	}
	typical, converged := starts[len(starts)/2].mean, false
	const descents = 3
	// A fifth of the points are kept for exploring. The likeliest start goes
	// first, and may have half of the rest.
	for i, start := range starts[:min(len(starts), descents)] {
		before, budget := f.best(), (f.MaxPoints*4/5-len(f.spots))/min(descents-i, 2)
		settled, err := f.descend(ctx, start, budget)
		if err != nil {
			return nil, err
		}
		if i == 0 || f.best() != before {
			converged = settled
		}
	}
	// Without noise, a thousandth of the way up to a typical setting is as good.
	best := f.best()
	margin := cmp.Or(f.Margin, max(2*best.sd, (typical-best.mean)/1000))
	if err := f.explore(ctx, margin); err != nil {
		return nil, err
	}
	result, err := f.recheck(ctx, margin)
	if err != nil {
		return nil, err
	}
	result.Converged = converged
	return result, nil
}

func (s Study) newFitter(fitting Fitting) (*fitter, error) {
	const maxPoints = 100_000
	work, err := s.begin()
	if err != nil {
		return nil, err
	}
	fitting.Runs, fitting.MaxPoints = cmp.Or(fitting.Runs, 50), cmp.Or(fitting.MaxPoints, min(200*len(fitting.Vary), maxPoints))
	watched, measureErr := work.measure(fitting.Minimize)
	scales, rangeErr := rangesOf(fitting.Vary...)
	if err := cmp.Or(measureErr, rangeErr, checkRuns(fitting.Runs), checkMargin("margin", fitting.Margin)); err != nil {
		return nil, err
	}
	if fitting.MaxPoints < 1 || fitting.MaxPoints > maxPoints {
		return nil, fmt.Errorf("the most points must be from 1 to %d, not %d", maxPoints, fitting.MaxPoints)
	}
	return &fitter{
		session: work, Fitting: fitting, scales: scales, watched: watched,
		random: chance.New(s.Seed).Named("fit"), known: map[string]*spot{},
	}, nil
}

// try returns the spot at x, running it if it is new. Space outside the cube is
// folded back in, so that an optimiser needs no bounds.
func (f *fitter) try(ctx context.Context, x []float64) (*spot, error) {
	p := &spot{at: make([]float64, len(x)), params: Params{}, mean: math.MaxFloat64}
	for k, s := range f.scales {
		i := s.index(math.Abs(math.Remainder(x[k], 2)))
		p.at[k], p.params[s.Name] = (float64(i)+0.5)/float64(s.last+1), s.number(i)
	}
	key := p.params.String()
	if known, ok := f.known[key]; ok {
		return known, nil
	}
	values, err := f.sampleAt(ctx, f.Params.with(p.params), f.Seed, f.Runs, f.watched)
	if values.Count() > 0 {
		p.mean, p.sd = values.Mean(), values.SD()
	}
	f.known[key], f.spots = p, append(f.spots, p)
	return p, err
}

func byMean(a, b *spot) int { return cmp.Compare(a.mean, b.mean) }

func (f *fitter) best() *spot { return slices.MinFunc(f.spots, byMean) }

// upTo returns the spots whose mean is at most limit, best first.
func (f *fitter) upTo(limit float64) []*spot {
	spots := slices.DeleteFunc(slices.Clone(f.spots), func(p *spot) bool { return p.mean > limit })
	slices.SortStableFunc(spots, byMean)
	return spots
}

// survey tries a Latin hypercube, and returns the spots that have a value, best first.
func (f *fitter) survey(ctx context.Context, n int) ([]*spot, error) {
	shares := make([][]float64, len(f.scales))
	for k, s := range f.scales {
		shares[k] = strata(n, f.random.Named(s.Name))
	}
	x := make([]float64, len(f.scales))
	for i := range n {
		for k := range x {
			x[k] = shares[k][i]
		}
		if _, err := f.try(ctx, x); err != nil {
			return nil, err
		}
	}
	spots := f.upTo(math.MaxFloat64 / 2)
	if len(spots) == 0 {
		return nil, fmt.Errorf("measure %q is missing from all of the first %d runs", f.Measures[f.watched], f.done)
	}
	return spots, nil
}

// descend goes downhill from start, and reports whether it settled within budget.
func (f *fitter) descend(ctx context.Context, start *spot, budget int) (settled bool, err error) {
	limit := len(f.spots) + budget
	problem := optimize.Problem{Func: func(x []float64) float64 {
		if err != nil || len(f.spots) >= limit {
			return math.MaxFloat64
		}
		var p *spot
		p, err = f.try(ctx, x)
		return p.mean
	}}
	problem.Status = func() (optimize.Status, error) {
		if err != nil || len(f.spots) >= limit {
			return optimize.FunctionEvaluationLimit, nil
		}
		return optimize.NotTerminated, nil
	}
	// The first simplex must reach the next value along the coarsest axis.
	size := 0.15
	for _, s := range f.scales {
		if s.last > 0 {
			size = max(size, 1/float64(s.last+1))
		}
	}
	settings := &optimize.Settings{Converger: &optimize.FunctionConverge{Relative: 1e-3, Iterations: 5 + 5*len(f.scales)}}
	result, failed := optimize.Minimize(problem, start.at, settings, &optimize.NelderMead{SimplexSize: size})
	if err = cmp.Or(err, failed); err != nil {
		return false, err
	}
	return !result.Status.Early(), nil
}
