package chance_test

import (
	"math"
	"testing"

	"github.com/folkwork/folkwork/chance"
)

// complaint returns the message of the ArgumentError that f panics with, if any.
func complaint(f func()) (message string) {
	defer func() {
		if r := recover(); r != nil {
			message = r.(*chance.ArgumentError).Error()
		}
	}()
	f()
	return ""
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestComplaints(t *testing.T) {
	s := chance.New(1)
	arrivals := func(period float64, times ...float64) func() {
		return func() {
			must(chance.NewArrivals(chance.Schedule{Times: times, Rates: []float64{1, 1}, Period: period}))
		}
	}
	for want, f := range map[string]func(){
		"the rate must be 0 or more, not -1":                                func() { s.Exp(-1) },
		"the chance must be a number, not NaN":                              func() { s.Chance(math.NaN()) },
		"the number of choices must be at least 1, not 0":                   func() { s.IntN(0) },
		"the range from 3 to 2 is empty":                                    func() { s.Integer(3, 2) },
		"the standard deviation must be a finite number, 0 or more, not -2": func() { s.Normal(0, -2) },
		"the mode must be from 0 to 1, not 2":                               func() { s.Triangular(0, 2, 1) },
		"the number of tries must be from 0 to 1e+15, not -1":               func() { s.Binomial(-1, 0.5) },
		"there is nothing to choose: no weight is above 0":                  func() { s.Weighted(nil) },
		"cannot pick 3 out of 2":                                            func() { s.Sample(nil, 2, 3) },
		"the rate at time 1 must be from 0 to 1e+300, not -1":               func() { s.Thin(1, 2, 1e300, func(float64) float64 { return -1 }) },
		"times must be in order, but 1 follows 2":                           arrivals(0, 2, 1),
		"the time 9 lies beyond the period of 5":                            arrivals(5, 0, 9),
		"there are no observations to draw from":                            func() { must(chance.NewEmpirical(nil)) },
		"nothing arrived between times 1 and 1; give a closing time, or a highest rate below 1e+300": func() {
			s.Thin(1, math.Inf(1), 1e300, func(float64) float64 { return 0 })
		},
	} {
		if got := complaint(f); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Whatever the arguments, a draw ends, and either complains or is in its range.
func TestAwkwardArguments(t *testing.T) {
	inf := math.Inf(1)
	awkward := []float64{math.NaN(), -inf, -math.MaxFloat64, -1, math.Copysign(0, -1), 0, 5e-324, 1e-300, 1e-17, 0.5, 1, 40, 1e15, 1e300, math.MaxFloat64, inf}
	s := chance.New(1)
	for name, f := range map[string]func(a, b, c, d float64) (x, lo, hi float64){
		"Uniform":         func(a, b, _, _ float64) (x, lo, hi float64) { return s.Uniform(a, b), a, b },
		"Exp":             func(a, _, _, _ float64) (x, lo, hi float64) { return s.Exp(a), 0, inf },
		"LogNormal":       func(a, b, _, _ float64) (x, lo, hi float64) { return s.LogNormal(a, b), 0, inf },
		"ClippedNormal":   func(a, b, c, d float64) (x, lo, hi float64) { return s.ClippedNormal(a, b, c, d), c, d },
		"TruncatedNormal": func(a, b, c, d float64) (x, lo, hi float64) { return s.TruncatedNormal(a, b, c, d), c, d },
		"Triangular":      func(a, b, c, _ float64) (x, lo, hi float64) { return s.Triangular(a, b, c), a, c },
		"Weibull":         func(a, b, _, _ float64) (x, lo, hi float64) { return s.Weibull(a, b), 0, inf },
		"Gamma":           func(a, b, _, _ float64) (x, lo, hi float64) { return s.Gamma(a, b), 0, inf },
		"Beta":            func(a, b, _, _ float64) (x, lo, hi float64) { return s.Beta(a, b), 0, 1 },
		"Poisson":         func(a, _, _, _ float64) (x, lo, hi float64) { return float64(s.Poisson(a)), 0, 2e15 },
		"Geometric":       func(a, _, _, _ float64) (x, lo, hi float64) { return float64(s.Geometric(a)), 1, 1e15 },
		"Binomial":        func(a, _, _, _ float64) (x, lo, hi float64) { return float64(s.Binomial(50, a)), 0, 50 },
		"Weighted": func(a, b, c, _ float64) (x, lo, hi float64) {
			w := []float64{a, b, c}
			return min(w[s.Weighted(w)], w[must(chance.NewChoice(w)).Draw(&s)]), 5e-324, inf
		},
		"Smooth": func(a, b, _, _ float64) (x, lo, hi float64) {
			return must(chance.NewEmpirical([]float64{a, b})).Smooth(&s), min(a, b), max(a, b)
		},
		"Arrivals": func(a, b, c, d float64) (x, lo, hi float64) {
			plan := chance.Schedule{Times: []float64{min(a, 0), max(a, 0)}, Rates: []float64{b, s.Float64() * b}, Linear: s.Chance(0.5), Period: c}
			return must(chance.NewArrivals(plan)).Next(&s, d), d, inf
		},
	} {
		for i := range 1 << 16 {
			a, b, c, d := awkward[i&15], awkward[i>>4&15], awkward[i>>8&15], awkward[i>>12]
			complaint(func() {
				if x, lo, hi := f(a, b, c, d); !(lo <= x && x <= hi) {
					t.Fatalf("%s(%v, %v, %v, %v) = %v", name, a, b, c, d, x)
				}
			})
		}
	}
}
