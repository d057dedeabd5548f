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

// String writes g as [ParseGoal] reads it.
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

// String words the verdict for a person.
func (v Verdict) String() string {
	if names := []string{"unsure", "meets", "misses", "too close"}; v >= 0 && int(v) < len(names) {
		return names[v]
	}
	return fmt.Sprintf("Verdict(%d)", int(v))
}

// A Trial is the latest test of one value. Its interval is wider than an estimate's,
// since it must hold however often it was looked at, along with other trials'.
type Trial struct {
	Value   float64
	Verdict Verdict
	// Rough means that the verdict is only likely. It steered the search, and a
	// decided answer does not rest on it.
	Rough bool
	Summary
}

// settled reports whether an answer may rest on the verdict.
func (t Trial) settled() bool { return !t.Rough && (t.Verdict == Meets || t.Verdict == Misses) }

// A trial looks at its interval after some runs, and then whenever they have grown by a third.
const firstLook = 20

func nextLook(runs int) int { return runs + runs/3 }

// A test says how a value is to be tried.
type test struct {
	seed uint64
	// first and most are the runs at the first look and at the last.
	first, most int
	// risk is the chance that a look's interval lies wholly above the truth, and also wholly below.
	risk float64
}

// risking gives each look an equal share of a risk, so that the verdict holds whichever gives it.
func (e test) risking(risk float64) test {
	looks := 1.0
	for runs := e.first; runs < e.most; runs = nextLook(runs) {
		looks++
	}
	e.risk = risk / looks
	return e
}

// risk returns the chance of error allowed to the next test that an answer may rest on.
// However many there are, the chances add up to no more than the study allows.
func (t *tuner) risk() float64 {
	// The shares of k = 0, 1, 2… add up to 1, and the first n of them to a half.
	share := func(k, n int) float64 { return float64(n) / float64(k+n) / float64(k+n+1) }
	k, allowed := t.tests, 1-t.Confidence
	t.tests++
	switch {
	case t.scale.continuous():
		return allowed * share(k, 10) / 2 // both ends of an interval matter
	case k < 2:
		return allowed * 0.4 // two steps are all that most answers need
	}
	return allowed * 0.2 * share(k-2, 2)
}

// explore tries the i'th value for the search, with the same seeds as every other,
// and at most half of the runs that are left.
//
// Among steps a rough verdict will do, since [tuner.confirm] catches a wrong one. On a
// continuous axis a wrong turn would have the search close in on the wrong place.
func (t *tuner) explore(ctx context.Context, i int) (Trial, error) {
	e := test{seed: t.Seed, first: firstLook, most: (t.MaxRuns - t.done + 1) / 2}
	if t.scale.continuous() {
		return t.try(ctx, i, e.risking(t.risk()))
	}
	const roughRisk, shownRisk = 0.15, 0.0005 // the interval that is kept must be fit to warn by
	e.risk = roughRisk
	trial, err := t.try(ctx, i, e)
	trial.Rough, trial.Summary = true, trial.strict(shownRisk)
	return trial, err
}

// confirm tries a step again, strictly. Its seeds are fresh, so the risk is the same
// however the step came to be picked, and only the steps that are picked need a share.
func (t *tuner) confirm(ctx context.Context, i, first, most int) (Trial, error) {
	e := test{seed: t.freshSeed(t.tests), first: first, most: most}
	return t.try(ctx, i, e.risking(t.risk()))
}

// try runs the i'th value until it has a verdict, or the test's runs are spent.
func (t *tuner) try(ctx context.Context, i int, e test) (Trial, error) {
	trial, look := Trial{Value: t.scale.number(i)}, e.first
	var hopeless error
	j := repeat(e.seed, e.most, t.settings(i))
	j.look = &look
	_, err := t.gather(ctx, j, func(l ledger, runs int) bool {
		trial.Summary = l[t.watched].describe(t.Measures[t.watched]).strict(e.risk)
		trial.Verdict = t.judge(trial.Summary)
		hopeless = checkPresent(trial.Name, trial.Count, runs)
		look = nextLook(look)
		for soonest := t.soonest(trial.Summary); float64(nextLook(look)) < soonest; {
			look = nextLook(look)
		}
		return trial.Verdict == Unsure && hopeless == nil
	})
	if hopeless != nil {
		hopeless = fmt.Errorf("%w with %s=%v", hopeless, t.scale.Name, trial.Value)
	}
	return trial, cmp.Or(err, hopeless)
}

// soonest returns how many runs a verdict should take at the least, even if luck has put the
// mean too near the target so far. Earlier looks are left out, since workers wait at each.
func (t *tuner) soonest(sum Summary) float64 {
	if sum.Count < 2 {
		return 0
	}
	s, luck := t.Goal.surplus(sum), sum.SD/math.Sqrt(float64(sum.Count))
	reach := min(s.high-s.mean, s.mean-s.low)
	excess := reach / max(math.Abs(s.mean)+t.slack()+luck, t.Tolerance)
	return float64(sum.runs()) * min(excess*excess, 4)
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
