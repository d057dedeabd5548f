package experiment_test

import (
	"math"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/experiment"
)

// duel has two fighters swing at the same pace until one has landed ten blows.
// The foe hits half the time, and the hero with chance x.
func duel(p params, s *chance.Stream, out []float64) {
	var blows [2]int
	for aim := [2]float64{p.Number("x"), 0.5}; blows[0] < 10 && blows[1] < 10; {
		if who := s.IntN(2); s.Chance(aim[who]) {
			blows[who]++
		}
	}
	out[0] = oneIf(blows[0] == 10)
}

func TestTuneFindsTheExactAnswer(t *testing.T) {
	// Winning is landing ten of the first nineteen blows, which at 0.679 has chance 0.75.
	got := must(study(duel, "wins").Tune(t.Context(), experiment.Tuning{
		Vary: experiment.Axis{Name: "x", Lo: 0.5, Hi: 1}, Goal: must(experiment.ParseGoal("wins >= 0.75")), Tolerance: 0.002,
	}))
	t.Logf("%v in %d runs", got.Value, got.Runs)
	if !got.Found || !got.Decided || got.NonMonotonic || math.Abs(got.Value-0.679) > 0.005 {
		t.Errorf("got %+v", got)
	}
}

func TestTuneOutcomes(t *testing.T) {
	type outcome struct {
		found, decided, nonMonotonic bool
		value                        float64
	}
	line := func(x float64) float64 { return x }
	hump := func(x float64) float64 { return 4 * x * (1 - x) }
	spike := func(x float64) float64 { return max(x, oneIf(x == 0.15)) }
	for name, c := range map[string]struct {
		chance func(x float64) float64
		goal   string
		tuning experiment.Tuning
		want   outcome
	}{
		"rising":       {chance: line, goal: "m>=0.58", want: outcome{true, true, false, 0.6}},
		"falling":      {chance: func(x float64) float64 { return 1 - x }, goal: "m <= 0.32", want: outcome{true, true, false, 0.7}},
		"at once":      {chance: line, goal: "m <= 0.3", want: outcome{true, true, false, 0}},
		"out of reach": {chance: func(x float64) float64 { return 0.8 * x }, goal: "m >= 0.9", want: outcome{false, true, false, 1}},
		"hump":         {chance: hump, goal: "m >= 0.8", want: outcome{true, true, true, 0.3}},
		"on the line":  {line, "m >= 0.5", experiment.Tuning{Tolerance: 0.02}, outcome{true, false, false, 0.5}},
		"few runs":     {line, "m >= 0.43", experiment.Tuning{MaxRuns: 3000}, outcome{true, false, false, 0.45}},
		"one run":      {line, "m >= 0.5", experiment.Tuning{MaxRuns: 1}, outcome{false, false, false, 0}},
		"greatest":     {line, "m <= 0.42", experiment.Tuning{Greatest: true}, outcome{true, true, false, 0.4}},
		"far side":     {hump, "m >= 0.8", experiment.Tuning{Greatest: true}, outcome{true, true, true, 0.7}},
		"spike missed": {chance: spike, goal: "m >= 0.88", want: outcome{true, true, false, 0.9}},
		"spike found":  {spike, "m >= 0.88", experiment.Tuning{Scan: true}, outcome{true, true, false, 0.15}},
	} {
		s := study(func(p params, s *chance.Stream, out []float64) { out[0] = oneIf(s.Chance(c.chance(p.Number("x")))) }, "m")
		c.tuning.Vary, c.tuning.Goal = experiment.Axis{Name: "x", Hi: 1, Step: 0.05}, must(experiment.ParseGoal(c.goal))
		got := must(s.Tune(t.Context(), c.tuning))
		if (outcome{got.Found, got.Decided, got.NonMonotonic, got.Value}) != c.want || c.tuning.MaxRuns > 0 && got.Runs > c.tuning.MaxRuns {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTuneWithoutNoise(t *testing.T) {
	for _, scan := range []bool{false, true} {
		// The measure jumps to a plateau that lies exactly on the goal.
		s := study(func(p params, _ *chance.Stream, out []float64) { out[0] = 30 * oneIf(p.Number("x") >= 12.34) }, "m")
		got := must(s.Tune(t.Context(), experiment.Tuning{Vary: experiment.Axis{Name: "x", Hi: 100}, Goal: experiment.Goal{Target: 30}, Scan: scan}))
		if !got.Decided || got.Value != 12.34 {
			t.Errorf("got %+v", got)
		}
	}
}

// If the search's seeds mislead it, the fresh ones put it right.
func TestConfirmationOverturnsAFluke(t *testing.T) {
	shared := map[chance.Stream]bool{}
	for i := range 1000 {
		shared[chance.New(chance.ReplicationSeed(1, i))] = true
	}
	s := study(func(p params, s *chance.Stream, out []float64) {
		out[0] = oneIf(p.Number("x") >= 3 || p.Number("x") == 2 && shared[*s])
	}, "m")
	got := must(s.Tune(t.Context(), experiment.Tuning{Vary: experiment.Axis{Name: "x", Hi: 8, Step: 1}, Goal: experiment.Goal{Target: 0.5}}))
	if !got.Found || got.Value != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestBadTunings(t *testing.T) {
	x, win := experiment.Axis{Name: "x", Hi: 1}, experiment.Goal{Measure: "win", Target: 0.5}
	for want, tuning := range map[string]experiment.Tuning{
		"from 2 to 1, is empty":  {Vary: experiment.Axis{Name: "x", Lo: 2, Hi: 1}, Goal: win},
		"must be finite":         {Vary: experiment.Axis{Name: "x", Hi: math.Inf(1)}, Goal: win},
		"the step of":            {Vary: experiment.Axis{Name: "x", Hi: 1, Step: -1}, Goal: win},
		"more than 1e+09 values": {Vary: experiment.Axis{Name: "x", Hi: 1, Step: 1e-300}, Goal: win},
		"not a list":             {Vary: experiment.Axis{Name: "x", Values: []any{"a"}}, Goal: win},
		`unknown measure "wins"`: {Vary: x, Goal: experiment.Goal{Measure: "wins"}},
		"the goal must be":       {Vary: x, Goal: experiment.Goal{Measure: "win", Target: math.NaN()}},
		"the tolerance must be":  {Vary: x, Goal: win, Tolerance: -1},
		"the most runs must be":  {Vary: x, Goal: win, MaxRuns: -1},
		"runs with x=0":          {Vary: x, Goal: experiment.Goal{Measure: "never"}},
	} {
		_, err := study(mixed, "win", "wait", "loot", "never").Tune(t.Context(), tuning)
		wantError(t, err, want)
	}
	for _, text := range []string{"", "wins > 1", ">= 1", "wins >= most", "wins >= nan"} {
		_, err := experiment.ParseGoal(text)
		wantError(t, err, "a goal is a measure")
	}
}
