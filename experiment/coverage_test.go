package experiment_test

import (
	"math"
	"slices"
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
		"a step on the edge": {coin(0), 0.1, 0.7001, 0.02},
		"a skewed step":      {noisy, 0.1, 0.6999, 0.02},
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

// ladder is a yes/no model with a chance for each whole x, whose steps share no luck.
func ladder(chances ...float64) toy {
	return func(p params, s *chance.Stream, out []float64) {
		x := int(p.Number("x"))
		for range x {
			s.Float64()
		}
		out[0] = oneIf(s.Chance(chances[x]))
	}
}

// Every step falls a hair short, so each is another chance to be wrong.
func TestTuneKeepsItsPromiseOnAPlateau(t *testing.T) {
	const trials = 100 * effort
	s, wrong := study(ladder(slices.Repeat([]float64{0.4999}, 9)...), "m"), 0.0
	for s.Seed = range trials {
		got := must(s.Tune(t.Context(), experiment.Tuning{
			Vary: experiment.Axis{Name: "x", Hi: 8, Step: 1}, Goal: experiment.Goal{Target: 0.5}, Tolerance: 0.03, Scan: s.Seed%2 == 0,
		}))
		wrong += oneIf(got.Decided && got.Found)
	}
	if t.Logf("wrong in %v of %d", wrong, trials); wrong > 0.05*trials {
		t.Error("the promise is broken")
	}
}

// The yardstick is Wald's test of the two steps beside the goal. It is told which they are and
// what their chances are, and no test needs fewer runs.
func TestTuneIsThrifty(t *testing.T) {
	wald := func(p, target float64) float64 {
		return math.Log(1/0.05) / (p*math.Log(p/target) + (1-p)*math.Log((1-p)/(1-target)))
	}
	for target, chances := range map[float64][]float64{
		0.9: {0.2, 0.55, 0.76, 0.87, 0.93, 0.955, 0.97, 0.975, 0.98, 0.98, 0.985, 0.985, 0.99},
		0.5: {0, 0.1, 0.25, 0.4, 0.6, 0.7, 0.8, 0.9, 1},
	} {
		const trials = 50 * effort
		s, runs := study(ladder(chances...), "m"), 0.0
		for s.Seed = range trials {
			vary := experiment.Axis{Name: "x", Hi: float64(len(chances) - 1), Step: 1}
			runs += float64(must(s.Tune(t.Context(), experiment.Tuning{Vary: vary, Goal: experiment.Goal{Target: target}})).Runs)
		}
		times := runs / trials / (wald(chances[3], target) + wald(chances[4], target))
		if t.Logf("%v: %.0f runs, %.1f times Wald's", target, runs/trials, times); times > 3.5 {
			t.Error("too many")
		}
	}
}
