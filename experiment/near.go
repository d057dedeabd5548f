package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/internal/fmath"
)

// explore spends the remaining points on the edges of the region that fits
// about as well as the best. It steps outwards along lines between good spots,
// which follows a valley whichever way it runs.
func (f *fitter) explore(ctx context.Context, margin float64) error {
	x := make([]float64, len(f.scales))
	for range min(f.MaxPoints-len(f.spots), f.MaxPoints/4) {
		edge := f.outposts(margin)
		from, behind := edge[f.random.IntN(len(edge))], edge[f.random.IntN(len(edge))]
		stride, jitter := f.random.Float64(), 0.0
		if from == behind {
			jitter = fmath.Pow(10, f.random.Uniform(-2.5, -0.5))
		}
		for k := range x {
			x[k] = min(max(f.random.Normal(from.at[k]+float64(stride*(from.at[k]-behind.at[k])), jitter), 0), 1)
		}
		if _, err := f.try(ctx, x); err != nil {
			return err
		}
	}
	return nil
}

// outposts returns the best spot, and those that reach furthest each way along
// each axis while staying within margin of it, or within half of that.
func (f *fitter) outposts(margin float64) []*spot {
	best := f.best()
	spots := []*spot{best}
	for _, allowed := range []float64{margin, float64(margin / 2)} {
		good := f.upTo(best.mean + allowed)
		for k := range f.scales {
			along := func(a, b *spot) int { return cmp.Compare(a.at[k], b.at[k]) }
			for _, p := range []*spot{slices.MinFunc(good, along), slices.MaxFunc(good, along)} {
				if !slices.Contains(spots, p) {
					spots = append(spots, p)
				}
			}
		}
	}
	return spots
}

// recheck runs the best spot and the outposts on fresh seeds, and ranks them anew.
func (f *fitter) recheck(ctx context.Context, margin float64) (*Fitted, error) {
	name := f.Measures[f.watched]
	var ranked []Candidate
	for _, p := range f.outposts(margin) {
		values, err := f.sampleAt(ctx, f.Params.with(p.params), f.freshSeed(0), 4*f.Runs, f.watched)
		if err != nil {
			return nil, err
		}
		if values.Count() > 0 {
			ranked = append(ranked, Candidate{p.params, values.summary(name, f.Confidence)})
		}
	}
	if len(ranked) == 0 {
		return nil, fmt.Errorf("measure %q is missing from every fresh run at the best settings", name)
	}
	slices.SortStableFunc(ranked, func(a, b Candidate) int { return cmp.Compare(a.Mean, b.Mean) })
	best := ranked[0]
	near := slices.DeleteFunc(ranked[1:], func(c Candidate) bool { return c.Mean > best.Mean+margin })
	result := &Fitted{Best: best, Near: near, Margin: margin, Runs: f.done, Points: len(f.spots)}
	for _, s := range f.scales {
		open := Axis{Name: s.Name, Lo: best.Params.Number(s.Name), Hi: best.Params.Number(s.Name), Step: s.Step}
		for _, c := range near {
			open.Lo, open.Hi = min(open.Lo, c.Params.Number(s.Name)), max(open.Hi, c.Params.Number(s.Name))
		}
		result.Open = append(result.Open, open)
	}
	return result, nil
}
