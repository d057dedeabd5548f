package experiment

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Goal is a bound on the mean of a measure.
type Goal struct {
	Measure string
	Target  float64
	// AtMost asks for a mean no higher than Target, instead of no lower.
	AtMost bool
}

// ParseGoal reads a goal such as "hero_wins >= 0.75" or "wait <= 30".
func ParseGoal(text string) (Goal, error) {
	for _, sign := range []string{">=", "<="} {
		name, number, _ := strings.Cut(text, sign)
		target, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if name = strings.TrimSpace(name); err == nil && name != "" && math.Abs(target) <= math.MaxFloat64 {
			return Goal{name, target, sign == "<="}, nil
		}
	}
	return Goal{}, fmt.Errorf("a goal is a measure, >= or <=, and a number, as in \"wins >= 0.75\"; %q is not", text)
}

func (g Goal) String() string {
	if g.AtMost {
		return fmt.Sprintf("%s <= %v", g.Measure, g.Target)
	}
	return fmt.Sprintf("%s >= %v", g.Measure, g.Target)
}

// A surplus is how far a mean exceeds a goal, with its interval. It is
// negative when the mean falls short.
type surplus struct{ low, mean, high float64 }

func (g Goal) surplus(s Summary) surplus {
	if g.AtMost {
		return surplus{g.Target - s.High, g.Target - s.Mean, g.Target - s.Low}
	}
	return surplus{s.Low - g.Target, s.Mean - g.Target, s.High - g.Target}
}

// A Verdict is how one value of a param stands against the goal.
type Verdict int

const (
	Unsure   Verdict = iota // the runs ran out first
	Meets                   // it meets the goal
	Misses                  // it does not
	TooClose                // it is within the tolerance, on one side or the other
)

func (v Verdict) String() string { return [...]string{"unsure", "meets", "misses", "too close"}[v] }

// A Trial is the test of one value. Its interval is wider than an estimate's,
// since it must hold however often it was looked at, along with every other trial's.
type Trial struct {
	Value   float64
	Verdict Verdict
	Summary
}

// A trial looks at its interval after firstLook runs, and then whenever they
// have grown by a third. Each look may be wrong with an equal share of the
// trial's risk, so the verdict holds whichever look gives it.
const (
	firstLook = 40
	maxLooks  = 64 // enough for maxTuneRuns
)

// risk returns the chance of error allowed to the next test. The shares add up
// to 1 however many tests there are.
func (t *tuner) risk() float64 {
	const typical = 10
	k := float64(t.tests + typical)
	t.tests++
	return (1 - t.Confidence) * typical / (k * (k + 1))
}

// strict summarises a sample with an interval that is wrong with the given chance.
func (t *tuner) strict(values *sample, risk float64) Summary {
	confidence := 1 - max(risk, 1e-14)
	sum := values.summary(t.Measures[t.watched], confidence)
	if sum.YesNo {
		sum.Low, sum.High = clopperPearson(values.Sum(), float64(sum.Count), confidence)
	}
	return sum
}

// test runs the i'th value until it has a verdict, or has used half of the runs
// that are left. Every value gets the same seeds.
func (t *tuner) test(ctx context.Context, i int) (Trial, error) {
	trial, risk := Trial{Value: t.scale.number(i)}, t.risk()/maxLooks
	limit, look := (t.MaxRuns-t.done+1)/2, firstLook
	var values sample
	var hopeless error
	j := repeat(t.Seed, limit, t.settings(i))
	j.look = &look
	err := t.run(ctx, j, func(o outcome) bool {
		values.add(o.values[t.watched])
		if runs := o.step + 1; runs == look || runs == limit {
			look += look / 3
			trial.Summary = t.strict(&values, risk)
			trial.Verdict = t.judge(trial.Summary)
			hopeless = checkPresent(trial.Name, trial.Count, runs)
		}
		return trial.Verdict == Unsure && hopeless == nil
	})
	if hopeless != nil {
		hopeless = fmt.Errorf("%w with %s=%v", hopeless, t.scale.Name, trial.Value)
	}
	return trial, cmp.Or(err, hopeless)
}

func (t *tuner) judge(sum Summary) Verdict {
	// Values that are all 0 or 1 may yet prove not to be, if the target is not a chance.
	exact := sum.YesNo && t.Goal.Target >= 0 && t.Goal.Target <= 1
	switch s := t.Goal.surplus(sum); {
	case !exact && sum.Count < minValues:
		return Unsure
	case s.mean >= 0 && s.low >= -t.slack():
		return Meets
	case s.mean < 0 && s.high < t.slack():
		return Misses
	case s.low >= -t.Tolerance && s.high <= t.Tolerance:
		return TooClose
	}
	return Unsure
}

// slack is how far a verdict may be wrong. Along a continuous axis some values
// are bound to lie on the goal, and either verdict will do for those.
func (t *tuner) slack() float64 {
	if t.scale.continuous() {
		return t.Tolerance
	}
	return 0
}

// sampleAt gathers one measure over replications 0 to runs-1.
func (s *session) sampleAt(ctx context.Context, params Params, seed uint64, runs, measure int) (*sample, error) {
	values := new(sample)
	return values, s.run(ctx, repeat(seed, runs, params), func(o outcome) bool {
		values.add(o.values[measure])
		return true
	})
}
