package chance

import (
	"math"
	"sort"
)

// A Schedule is a rate of arrivals that varies with time. The rate is zero
// before the first time.
type Schedule struct {
	// Rates[i] is the mean number of arrivals per unit of time at Times[i]. Times
	// must not fall; giving one twice makes a jump.
	Times, Rates []float64
	// Linear makes the rate slide from each value to the next instead of holding.
	Linear bool
	// Period, unless zero, repeats the schedule that often from its first time, and
	// a linear rate slides back to its first value. Otherwise the last rate holds
	// for ever, so a last rate of zero is a closing time.
	Period float64
}

// Arrivals draws the times of a Poisson process that follows a [Schedule],
// exactly and with one exponential draw each. It is immutable.
type Arrivals struct {
	knots  []knot // the rate is linear between neighbours
	period float64
}

type knot struct {
	time, rate float64
	expected   float64 // arrivals between the first knot and this one
}

// NewArrivals checks a schedule and prepares to draw from it.
func NewArrivals(plan Schedule) (*Arrivals, error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	a := &Arrivals{knots: []knot{{time: plan.Times[0], rate: plan.Rates[0]}}, period: plan.Period}
	extend := func(time, rate float64) {
		last := a.knots[len(a.knots)-1]
		reached := last.rate
		if plan.Linear {
			reached = rate
		}
		expected := last.expected + float64((time-last.time)*(last.rate+reached)/2)
		a.knots = append(a.knots, knot{time, reached, expected}, knot{time, rate, expected})
	}
	for i := 1; i < len(plan.Times); i++ {
		extend(plan.Times[i], plan.Rates[i])
	}
	if plan.Period > 0 {
		extend(plan.Times[0]+plan.Period, plan.Rates[0])
	}
	if total := a.knots[len(a.knots)-1].expected; !finite(total) {
		return nil, bad("the expected number of arrivals", wantFinite, total)
	}
	return a, nil
}

func (plan Schedule) check() error {
	if len(plan.Times) == 0 || len(plan.Times) != len(plan.Rates) {
		return badf("a schedule needs one or more times and a rate for each, not %d times and %d rates",
			len(plan.Times), len(plan.Rates))
	}
	for i, t := range plan.Times {
		switch {
		case !finite(t):
			return bad("a time", wantFinite, t)
		case i > 0 && t < plan.Times[i-1]:
			return badf("times must be in order, but %v follows %v", t, plan.Times[i-1])
		case !nonNegative(plan.Rates[i]):
			return bad("a rate", wantNonNegative, plan.Rates[i])
		}
	}
	if !nonNegative(plan.Period) {
		return bad("the period", wantNonNegative, plan.Period)
	}
	if last := plan.Times[len(plan.Times)-1]; plan.Period > 0 && last > plan.Times[0]+plan.Period {
		return badf("the time %v lies beyond the period of %v", last, plan.Period)
	}
	return nil
}

// Next returns the time of the first arrival after the given time, or +Inf if
// no more will come.
func (a *Arrivals) Next(s *Stream, after float64) float64 {
	first, last := a.knots[0], a.knots[len(a.knots)-1]
	needFinite("the time", after-first.time)
	from, wait := max(after, first.time), s.Exp(1)
	if a.period == 0 {
		if from >= last.time {
			return from + wait/math.Abs(last.rate)
		}
		return max(from, a.timeOf(a.expectedBy(from)+wait))
	}
	if last.expected == 0 {
		return math.Inf(1)
	}
	phase := math.Mod(from-first.time, a.period)
	target := a.expectedBy(first.time+phase) + wait
	rest := math.Mod(target, last.expected)
	cycles := math.Round((target - rest) / last.expected)
	return max(from, from-phase+float64(cycles*a.period)+(a.timeOf(rest)-first.time))
}

// expectedBy returns the integral of the rate up to t, at most to the last knot.
func (a *Arrivals) expectedBy(t float64) float64 {
	i := sort.Search(len(a.knots), func(i int) bool { return a.knots[i].time > t })
	from := a.knots[i-1]
	if i == len(a.knots) {
		return from.expected
	}
	to, gone := a.knots[i], t-from.time
	meanRate := from.rate + float64((to.rate-from.rate)*(gone/(to.time-from.time))/2)
	return from.expected + float64(gone*meanRate)
}

// timeOf returns the time at which the integral of the rate reaches expected.
func (a *Arrivals) timeOf(expected float64) float64 {
	i := sort.Search(len(a.knots), func(i int) bool { return a.knots[i].expected > expected })
	from := a.knots[i-1]
	left := expected - from.expected
	if i == len(a.knots) {
		if from.rate == 0 {
			return math.Inf(1)
		}
		return from.time + left/from.rate
	}
	if left == 0 {
		return from.time
	}
	// The square of a linear rate is linear in its integral. Rates are taken
	// relative to the larger, so that their squares stay in range.
	to := a.knots[i]
	share, top := left/(to.expected-from.expected), max(from.rate, to.rate)
	r0, r1 := from.rate/top, to.rate/top
	reached := math.Sqrt(float64(r0*r0*(1-share)) + float64(r1*r1*share))
	return min(from.time+left/top*2/(r0+reached), to.time)
}

// Thin returns the time of the first arrival between after and until, or +Inf
// if there is none, for any rate that stays from 0 to bound. It calls rate about
// bound times per unit of time. Until may be +Inf, but ten million calls without
// an arrival count as a bad argument.
func (s *Stream) Thin(after, until, bound float64, rate func(t float64) float64) float64 {
	const maxTries = 10_000_000
	needFinite("the time", after)
	needNonNegative("the highest rate", bound)
	if until != until {
		panic(bad("the closing time", "a number", until))
	}
	t := after
	for range maxTries {
		if t += s.Exp(bound); t > until || !finite(t) {
			return math.Inf(1)
		}
		r := rate(t)
		if !(r >= 0 && r <= bound) {
			panic(badf("the rate at time %v must be from 0 to %v, not %v", t, bound, r))
		}
		if s.Float64()*bound < r {
			return t
		}
	}
	panic(badf("nothing arrived between times %v and %v; give a closing time, or a highest rate below %v", after, t, bound))
}
