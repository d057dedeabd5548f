package experiment

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
)

const maxTuneRuns = 1_000_000_000

// A Tuning asks for the least value of a param that meets a goal.
type Tuning struct {
	Vary Axis
	Goal Goal
	// Greatest asks for the greatest such value instead. The axis is then read from the
	// top, here and in [Tuned]: the lowest value is Hi, and the step below is the next up.
	Greatest bool
	// Tolerance is how near the target a mean is too close to call. Zero means 0.005.
	Tolerance float64
	// MaxRuns bounds the work. Zero means fifty million.
	MaxRuns int
	// Scan tries each step from the lowest, where bisection trusts the measure to
	// move one way. It cuts a continuous axis into twenty, and bisects within one.
	Scan bool
}

// Tuned is the answer to a [Tuning].
//
// If Found and Decided, then at the study's confidence Value meets the goal and
// the step below it does not. On a continuous axis, the mean at Value is at
// most the tolerance short of the target, and at most twice that past it unless
// the measure jumps or Value is the lowest allowed.
//
// If Decided but not Found, the goal is out of reach: every value tried misses
// it, and Value is the best of them. If not Decided, the runs ran out or a step
// was too close to call, and the rest is a best guess.
//
// That confidence is exact for a yes/no measure. For others it rests, as
// Student's interval does, on the mean of 100 or more values being near normal.
type Tuned struct {
	Found, Decided bool
	Value          float64
	// Summary describes the measure at Value, on fresh seeds. For a step that was
	// confirmed it is that trial's, whose interval is the wider for it.
	Summary
	Runs int
	// Trials has every value tried, lowest first.
	Trials []Trial
	// NonMonotonic means that the measure clearly both rose and fell, so a value
	// that was not tried may do better.
	NonMonotonic bool
}

type tuner struct {
	*session
	Tuning
	scale   scale
	watched int
	tests   int           // that have had a share of the risk
	trials  map[int]Trial // by index on the scale
}

// Tune searches for the least value that meets a goal, spending runs only where
// the answer is in doubt, and confirms it on fresh seeds.
func (s Study) Tune(ctx context.Context, tuning Tuning) (*Tuned, error) {
	t, err := s.newTuner(tuning)
	if err != nil {
		return nil, err
	}
	for {
		if err := t.search(ctx); err != nil {
			return nil, err
		}
		result, i := t.conclude()
		// A step that was confirmed has been measured on fresh seeds already.
		if !result.Found || t.scale.continuous() || t.trials[i].Rough {
			if stands, err := t.remeasure(ctx, result, i); err != nil {
				return nil, err
			} else if !stands {
				continue
			}
		}
		result.Runs = t.done
		return result, nil
	}
}

// remeasure gives a result a summary of the i'th value on fresh seeds, unless they overturn it.
func (t *tuner) remeasure(ctx context.Context, result *Tuned, i int) (stands bool, err error) {
	runs := min(max(result.runs(), minValues), t.MaxRuns-t.done)
	fresh, err := t.sampleAt(ctx, t.settings(i), t.freshSeed(t.tests), runs, t.watched)
	if err != nil || fresh.Count() < 2 {
		result.Decided = false
		return true, err
	}
	result.Summary = fresh.summary(result.Name, t.Confidence)
	check := result.strict(t.risk())
	if result.Found && t.Goal.surplus(check).high < -t.slack() {
		t.trials[i] = Trial{Value: result.Value, Verdict: Misses, Summary: check}
		return false, nil
	}
	result.Decided = result.Decided && (result.Found || t.Goal.surplus(check).low <= t.slack())
	return true, nil
}

func (s Study) newTuner(tuning Tuning) (*tuner, error) {
	work, err := s.begin()
	if err != nil {
		return nil, err
	}
	tuning.Tolerance, tuning.MaxRuns = cmp.Or(tuning.Tolerance, 0.005), cmp.Or(tuning.MaxRuns, 50_000_000)
	watched, measureErr := work.measure(tuning.Goal.Measure)
	scales, rangeErr := rangesOf(tuning.Vary)
	switch err := cmp.Or(measureErr, rangeErr, checkMargin("tolerance", tuning.Tolerance)); {
	case err != nil:
		return nil, err
	case !(math.Abs(tuning.Goal.Target) <= math.MaxFloat64):
		return nil, fmt.Errorf("the goal must be a finite number, not %v", tuning.Goal.Target)
	case tuning.MaxRuns < 1 || tuning.MaxRuns > maxTuneRuns:
		return nil, fmt.Errorf("the most runs must be from 1 to %d, not %d", maxTuneRuns, tuning.MaxRuns)
	}
	scales[0].reversed = tuning.Greatest
	return &tuner{session: work, Tuning: tuning, scale: scales[0], watched: watched, trials: map[int]Trial{}}, nil
}

func (t *tuner) settings(i int) Params {
	return t.Params.with(Params{t.scale.Name: t.scale.number(i)})
}

// search explores until it has an answer, and confirms what that rests on. A verdict
// that is overturned sends it exploring again. It ends early if the runs do.
func (t *tuner) search(ctx context.Context) (err error) {
	for err == nil && t.done < t.MaxRuns {
		if i, ok := t.next(); ok {
			t.trials[i], err = t.explore(ctx, i)
			continue
		}
		i, ok := t.doubtful()
		if !ok {
			break
		}
		// Confirming takes no fewer runs than exploring did, and the answer needs enough
		// for a useful interval. If it is left undecided, some remain to measure a guess.
		first, most := max(t.trials[i].runs(), firstLook), t.MaxRuns-t.done-minValues
		if t.passes(t.trials[i]) {
			first = max(first, minValues)
		}
		if first > most {
			break
		}
		t.trials[i], err = t.confirm(ctx, i, first, most)
	}
	return err
}

// grounds returns the values whose verdicts the answer rests on.
func (t *tuner) grounds() []int {
	below, least := t.bracket()
	return slices.DeleteFunc(t.tried(), func(i int) bool {
		return least >= 0 && (i > least || i < below && !t.Scan)
	})
}

// doubtful returns the rough one of the grounds that was hardest to call, since it is the
// likeliest to be overturned. There is none once a strict test has failed to call one.
func (t *tuner) doubtful() (hardest int, ok bool) {
	for _, i := range t.grounds() {
		switch trial := t.trials[i]; {
		case !trial.Rough && !trial.settled():
			return 0, false
		case trial.Rough && (!ok || trial.runs() > t.trials[hardest].runs()):
			hardest, ok = i, true
		}
	}
	return hardest, ok
}

func (t *tuner) tried() []int { return slices.Sorted(maps.Keys(t.trials)) }

func (t *tuner) passes(trial Trial) bool {
	return trial.Verdict != Misses && (trial.Verdict != Unsure || t.Goal.surplus(trial.Summary).mean >= 0)
}

// bracket returns the lowest value that passes and the highest tried below it,
// each -1 if there is none.
func (t *tuner) bracket() (below, least int) {
	below = -1
	for _, i := range t.tried() {
		if t.passes(t.trials[i]) {
			return below, i
		}
		below = i
	}
	return below, -1
}

// next returns the value to test next, if any.
func (t *tuner) next() (int, bool) {
	below, least := t.bracket()
	if least < 0 {
		return t.probe(below)
	}
	if least-below == 1 {
		return 0, false
	}
	if t.scale.continuous() {
		under, over := t.Goal.surplus(t.trials[below].Summary), t.Goal.surplus(t.trials[least].Summary)
		if under.low >= -2*t.Tolerance && over.high <= 2*t.Tolerance {
			return 0, false
		}
	}
	return below + (least-below)/2, true
}

// probe returns where to look for a first value that passes.
func (t *tuner) probe(highest int) (int, bool) {
	last := t.scale.last
	if t.Scan && highest >= 0 {
		stride := 1
		if t.scale.continuous() {
			stride = fineSteps / 20
		}
		return highest + stride, highest+stride <= last
	}
	// The ends first; then across the middle, in case the measure has a hump.
	for _, eighth := range []float64{0, 8, 1, 2, 3, 4, 5, 6, 7} {
		i := int(float64(last) * eighth / 8)
		if _, done := t.trials[i]; !done {
			return i, true
		}
	}
	return 0, false
}

// conclude returns what the trials show, and the index of its value.
func (t *tuner) conclude() (*Tuned, int) {
	_, unfinished := t.next()
	_, chosen := t.bracket()
	result := &Tuned{Found: chosen >= 0, Decided: !unfinished}
	for _, i := range t.grounds() {
		result.Decided = result.Decided && t.trials[i].settled()
	}
	var rose, fell bool
	highestLow, lowestHigh := math.Inf(-1), math.Inf(1)
	for _, i := range t.tried() {
		trial := t.trials[i]
		result.Trials = append(result.Trials, trial)
		s := t.Goal.surplus(trial.Summary)
		if !result.Found && s.low >= highestLow {
			chosen = i // the surest to be good, not the luckiest
		}
		rose, fell = rose || s.low > lowestHigh, fell || s.high < highestLow
		highestLow, lowestHigh = max(highestLow, s.low), min(lowestHigh, s.high)
	}
	result.NonMonotonic = rose && fell
	result.Value, result.Summary = t.trials[chosen].Value, t.trials[chosen].Summary
	return result, chosen
}
