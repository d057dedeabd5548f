package experiment_test

import (
	"math"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/experiment"
)

func coin(p float64) toy {
	return func(ps params, s *chance.Stream, out []float64) { out[0] = oneIf(s.Chance(p + ps.Number("x"))) }
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	skewed := func(p params, s *chance.Stream, out []float64) { out[0] = s.Exp(1) * (1 + p.Number("x")) }
	for name, c := range map[string]struct {
		model  toy
		truth  float64
		until  experiment.Until
		change float64 // if not zero, compare with this x
	}{
		"even chance":             {model: coin(0.5), truth: 0.5, until: experiment.Until{Runs: 100}},
		"rare chance":             {model: coin(0.02), truth: 0.02, until: experiment.Until{Runs: 100}},
		"rare chance, to a width": {model: coin(0.02), truth: 0.02, until: experiment.Until{Width: 0.025}},
		"chance, to a width":      {model: coin(0.75), truth: 0.75, until: experiment.Until{Width: 0.1}},
		"skewed":                  {model: skewed, truth: 1, until: experiment.Until{Runs: 200}},
		"skewed, to a width":      {model: skewed, truth: 1, until: experiment.Until{Width: 0.2}},
		"paired chances":          {coin(0.5), 0.02, experiment.Until{Runs: 100}, 0.02},
		"paired, to a width":      {coin(0.5), 0.02, experiment.Until{Width: 0.03}, 0.02},
		"paired means":            {skewed, 0.5, experiment.Until{Runs: 200}, 0.5},
	} {
		const trials = 1000 * effort
		s, covered := study(c.model, "m"), 0.0
		s.Executor = paced{s.Executor, 1, 200}
		for s.Seed = range trials {
			var e *experiment.Estimate
			if c.change == 0 {
				e = must(s.Estimate(t.Context(), c.until))
			} else {
				e = &must(s.Compare(t.Context(), params{"x": c.change}, c.until)).Estimate
			}
			covered += oneIf(e.Measures[0].Low <= c.truth && c.truth <= e.Measures[0].High)
		}
		t.Logf("%s: covered in %.1f%% of %d", name, 100*covered/trials, trials)
		if covered < 0.93*trials {
			t.Errorf("%s: too few", name)
		}
	}
}

// Each model's true mean at x is x, and each target is put where a mistake is easiest.
func TestTuneKeepsItsPromise(t *testing.T) {
	noisy := func(p params, s *chance.Stream, out []float64) { out[0] = p.Number("x") + (s.Exp(1)-1)/4 }
	for name, c := range map[string]struct {
		model                   toy
		step, target, tolerance float64
	}{
		"a step just short":  {coin(0), 0.1, 0.701, 0.04},
		"a step just enough": {coin(0), 0.1, 0.699, 0.04},
		"a step well short":  {coin(0), 0.1, 0.731, 0.03},
		"continuous":         {coin(0), 0, 0.791, 0.04},
		"rare":               {coin(0), 0, 0.02, 0.01},
		"skewed":             {noisy, 0, 0.531, 0.03},
	} {
		const trials = 100 * effort
		s, wrong, decided, covered, runs := study(c.model, "m"), 0.0, 0.0, 0.0, 0
		for s.Seed = range trials {
			got := must(s.Tune(t.Context(), experiment.Tuning{
				Vary: experiment.Axis{Name: "x", Hi: 1, Step: c.step}, Goal: experiment.Goal{Target: c.target}, Tolerance: c.tolerance,
			}))
			right := got.Value >= c.target && got.Value-c.step < c.target
			if c.step == 0 {
				right = math.Abs(got.Value-c.target) <= c.tolerance
			}
			wrong += oneIf(got.Decided && !(got.Found && right))
			covered += oneIf(got.Low <= got.Value && got.Value <= got.High)
			decided, runs = decided+oneIf(got.Decided), runs+got.Runs
		}
		t.Logf("%s: of %d, decided %v, wrong %v, covered %v; %d runs each", name, trials, decided, wrong, covered, runs/trials)
		if onTheLine := c.step > 0 && math.Abs(c.target-0.7) < c.tolerance; wrong > 0.05*trials || covered < 0.88*trials || !onTheLine && decided < 0.95*trials {
			t.Errorf("%s: the promise is broken", name)
		}
	}
}
