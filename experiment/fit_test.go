package experiment_test

import (
	"math"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/experiment"
)

// outbreak returns how many of 5,000 people are ill on each of 30 days.
func outbreak(s *chance.Stream, spread, recovery float64) (curve [30]float64) {
	well, ill := 4900, 100
	for day := range curve {
		caught := s.Binomial(well, 1-math.Exp(-spread*float64(ill)/5000))
		well, ill = well-caught, ill+caught-s.Binomial(ill, recovery)
		curve[day] = float64(ill)
	}
	return curve
}

func TestFitRecoversKnownParams(t *testing.T) {
	for seed := range uint64(2 * effort) {
		world := chance.New(seed)
		data := outbreak(&world, 0.6, 0.2)
		s := study(func(p params, s *chance.Stream, out []float64) {
			out[0] = 0
			for day, ill := range outbreak(s, p.Number("spread"), p.Number("recovery")) {
				out[0] += (ill - data[day]) * (ill - data[day])
			}
		}, "distance")
		s.Seed = seed
		got := must(s.Fit(t.Context(), experiment.Fitting{Vary: []experiment.Axis{{Name: "spread", Hi: 2}, {Name: "recovery", Hi: 1}}}))
		t.Logf("%v, open %v, in %d points; converged %v", got.Best.Params, got.Open, got.Points, got.Converged)
		for k, truth := range []float64{0.6, 0.2} {
			if open := got.Open[k]; math.Abs(got.Best.Params.Number(open.Name)/truth-1) > 0.1 || open.Hi-open.Lo > truth/2 || open.Hi == open.Lo {
				t.Errorf("seed %d: %s is not recovered", seed, open.Name)
			}
		}
	}
}

// When only the product of two params matters, the data leaves both wide open.
func TestFitShowsAValley(t *testing.T) {
	s := study(func(p params, s *chance.Stream, out []float64) {
		out[0] = math.Abs(s.Normal(p.Number("a")*p.Number("b"), 0.1) - 4)
	}, "distance")
	for s.Seed = range 3 * effort {
		got := must(s.Fit(t.Context(), experiment.Fitting{Vary: []experiment.Axis{{Name: "a", Lo: 1, Hi: 4}, {Name: "b", Lo: 1, Hi: 4}}, Runs: 20}))
		if got.Open[0].Hi/got.Open[0].Lo < 1.5 {
			t.Errorf("seed %d: only %v is open", s.Seed, got.Open)
		}
		for _, c := range append(got.Near, got.Best) {
			if math.Abs(c.Params.Number("a")*c.Params.Number("b")-4) > 0.25 || c.Count != 80 || c.Mean < got.Best.Mean {
				t.Errorf("%+v is not near", c)
			}
		}
	}
}

func TestFitKeepsToBoundsStepsAndBudget(t *testing.T) {
	s := study(func(p params, _ *chance.Stream, out []float64) {
		n, x := p.Number("n"), p.Number("x")
		if n != math.Floor(n) || n < 1 || n > 20 || x < 0 || x > 1 {
			panic("out of bounds")
		}
		if n < 15 {
			out[0] = (n-7.2)*(n-7.2) + (x+1)*(x+1)
		}
	}, "cost", "never")
	fitting := experiment.Fitting{Vary: []experiment.Axis{{Name: "n", Lo: 1, Hi: 20, Step: 1}, {Name: "x", Hi: 1}}, Minimize: "cost", Runs: 1}
	if got := must(s.Fit(t.Context(), fitting)); got.Best.Params.Number("n") != 7 || got.Best.Params.Number("x") > 0.01 || !got.Converged {
		t.Errorf("got %+v", got)
	}
	for _, fitting.MaxPoints = range []int{16, 25} {
		if got := must(s.Fit(t.Context(), fitting)); got.Points > fitting.MaxPoints || got.Converged {
			t.Errorf("got %+v", got)
		}
	}
	fitting.Minimize = "never"
	_, err := s.Fit(t.Context(), fitting)
	wantError(t, err, `"never" is missing`)

	// The best place is a trap, which the survey misses and the descent does not.
	s = study(func(p params, _ *chance.Stream, out []float64) {
		if out[0] = p.Number("x"); out[0] < 1e-3 {
			out[0] = math.NaN()
		}
	}, "cost")
	_, err = s.Fit(t.Context(), experiment.Fitting{Vary: fitting.Vary[1:]})
	wantError(t, err, "is NaN")
}
