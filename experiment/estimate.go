package experiment

import (
	"cmp"
	"context"
	"errors"
)

// minValues is the fewest values on which the width of an interval is trusted.
const minValues = 100

// Until says how long to run: for a number of runs, or to a precision.
type Until struct {
	// Runs is the number of replications. With a Width it is the most allowed,
	// and zero means ten million.
	Runs int
	// Width, unless zero, ends the work once Measure has 100 values and its
	// interval, from low to high, is no wider than this.
	Width   float64
	Measure string
}

// An Estimate describes every measure, in the study's order.
type Estimate struct {
	Runs     int
	Measures []Summary
	// Narrow means that a width was asked for and reached.
	Narrow bool
}

// Estimate runs replications at the study's params.
func (s Study) Estimate(ctx context.Context, until Until) (*Estimate, error) {
	work, err := s.begin()
	if err != nil {
		return nil, err
	}
	summary := func(l ledger, i int) Summary { return l[i].summary(s.Measures[i], work.Confidence) }
	estimate, _, err := work.estimate(ctx, until, summary, s.Params)
	return estimate, err
}

// A Comparison is an estimate of the difference that a change makes: each
// measure with the change, less the same without it. A pair in which either is
// missing counts as missing. Runs counts pairs.
type Comparison struct {
	Estimate
	Base, Versus []Summary
}

// Compare runs each seed twice, at the study's params and with some changed.
// Luck that the two runs share cancels out, so a difference shows in far fewer
// runs than two estimates would need. A width applies to the difference.
func (s Study) Compare(ctx context.Context, versus Params, until Until) (*Comparison, error) {
	work, err := s.begin()
	if err = cmp.Or(err, versus.check()); err != nil {
		return nil, err
	}
	n := len(s.Measures)
	summary := func(l ledger, i int) Summary {
		return difference(s.Measures[i], &l[i], &l[n+i], &l[2*n+i], work.Confidence)
	}
	estimate, l, err := work.estimate(ctx, until, summary, s.Params, s.Params.with(versus))
	if err != nil {
		return nil, err
	}
	c := &Comparison{Estimate: *estimate}
	for i, name := range s.Measures {
		c.Base = append(c.Base, l[i].summary(name, work.Confidence))
		c.Versus = append(c.Versus, l[n+i].summary(name, work.Confidence))
	}
	return c, nil
}

// A summariser says how a ledger stands for the i'th measure.
type summariser func(l ledger, i int) Summary

// estimate gathers replications until the rule is met.
func (s *session) estimate(ctx context.Context, until Until, summary summariser, settings ...Params) (*Estimate, ledger, error) {
	watched, err := s.checkUntil(&until)
	if err != nil {
		return nil, nil, err
	}
	e, look, j := &Estimate{Runs: until.Runs}, minValues, repeat(s.Seed, until.Runs, settings...)
	if until.Width == 0 {
		s.expected = until.Runs * len(settings)
	} else {
		j.look = &look
	}
	var hopeless error
	l, err := s.gather(ctx, j, func(l ledger, done int) bool {
		e.Runs = done
		sum := summary(l, watched)
		excess := (sum.High - sum.Low) / until.Width
		e.Narrow = excess <= 1 && sum.Count >= minValues
		hopeless = checkPresent(sum.Name, sum.Count, e.Runs)
		// Width falls as the root of the runs. Looking only when it should have
		// been reached gives luck few chances to end the work early.
		runs := float64(e.Runs)
		needed := min(max(runs*excess*excess, runs*1.05), float64(until.Runs))
		look, s.expected = int(min(needed, 2*runs)), int(needed)*len(settings)
		if e.Narrow {
			s.expected = s.done
		}
		return !e.Narrow && hopeless == nil
	})
	if err = cmp.Or(err, hopeless); err != nil {
		return nil, nil, err
	}
	for i := range s.Measures {
		e.Measures = append(e.Measures, summary(l, i))
	}
	return e, l, nil
}

// checkUntil fills in defaults, and returns the index of the measure to watch.
func (s *session) checkUntil(until *Until) (watched int, err error) {
	switch {
	case until.Width != 0:
		until.Runs = cmp.Or(until.Runs, 10_000_000)
		watched, err = s.measure(until.Measure)
	case until.Runs == 0:
		err = errors.New("give a number of runs, or a measure and a width")
	case until.Measure != "":
		_, err = s.measure(until.Measure)
	}
	return watched, cmp.Or(err, checkMargin("width", until.Width), checkRuns(until.Runs))
}
