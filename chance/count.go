package chance

import (
	"math"

	"github.com/folkwork/folkwork/internal/fmath"
)

const (
	// maxCount bounds means and trials, so that every count is exact as a float.
	maxCount = min(1e15, math.MaxInt/2)

	// Below this mean, counting up from zero is quicker than rejection.
	smallMean = 10
)

// Geometric returns the number of tries up to and including the first success,
// when each succeeds with chance p. It is at least 1 and at most 10^15.
func (s *Stream) Geometric(p float64) int {
	if !(p > 0 && p <= 1) {
		panic(bad("the chance", "above 0 and at most 1", p))
	}
	return int(min(s.Exp(-fmath.Log1p(-p))+1, maxCount))
}

// Poisson returns a count of independent events with the given mean, which may
// be up to 10^15.
func (s *Stream) Poisson(mean float64) int {
	if !(mean >= 0 && mean <= maxCount) {
		panic(badf("the mean must be from 0 to %v, not %v", float64(maxCount), mean))
	}
	if mean < smallMean {
		return s.countUp(fmath.Exp(-mean), mean, 0)
	}
	b := 0.931 + float64(2.53*math.Sqrt(mean))
	return s.underHat(hat{
		a: float64(0.02483*b) - 0.059, b: b, centre: mean + 0.43, most: math.MaxFloat64,
		sure: 0.9277 - 3.6224/(b-2), scale: 1.1239 + 1.1328/(b-3.4),
	}, func(k float64) float64 { return logPoisson(k, mean) })
}

// Binomial returns the number of successes in n tries, each with chance p.
// There may be up to 10^15 tries.
func (s *Stream) Binomial(n int, p float64) int {
	tries := float64(n)
	switch {
	case n < 0 || n > maxCount:
		panic(badf("the number of tries must be from 0 to %v, not %d", float64(maxCount), n))
	case !(p >= 0 && p <= 1):
		panic(bad("the chance", "from 0 to 1", p))
	case p > 0.5:
		return n - s.Binomial(n, 1-p)
	}
	mean := float64(tries * p)
	if mean < smallMean {
		odds := p / (1 - p)
		return s.countUp(fmath.Exp(float64(tries*fmath.Log1p(-p))), float64(tries*odds), odds)
	}
	// The chance of k is in proportion to that of k and n-k as two Poisson counts.
	logWeight := func(k float64) float64 { return logPoisson(k, mean) + logPoisson(tries-k, tries-mean) }
	sd := math.Sqrt(mean * (1 - p))
	b := 1.15 + float64(2.53*sd)
	return s.underHat(hat{
		a: float64(0.0248*b) + float64(0.01*p) - 0.0873, b: b, centre: mean + 0.5, most: tries,
		sure: 0.92 - 4.2/b, scale: (2.83 + 5.1/b) * sd,
	}, func(k float64) float64 { return logWeight(k) - logWeight(math.Floor(mean+p)) })
}

// countUp inverts a distribution in which zero has the given chance, and k+1 is
// (rise - k·fall)/(k+1) times as likely as k.
func (s *Stream) countUp(zero, rise, fall float64) int {
	for {
		u := s.Float64()
		for k, p := 0.0, zero; p > 0; k++ {
			if u -= p; u < 0 {
				return int(k)
			}
			p = p * (rise - float64(k*fall)) / (k + 1)
		}
		// Rounding left the chances a hair short of u.
	}
}

// A hat is the envelope of Hörmann's transformed rejection method: it bends a
// uniform draw into nearly the right bell, over the counts from 0 to most.
type hat struct {
	a, b, centre, most float64
	sure               float64 // below this height, the middle of the bell needs no test
	scale              float64
}

func (s *Stream) underHat(h hat, logChance func(k float64) float64) int {
	for {
		u, v := open(s.Uint64())-0.5, open(s.Uint64())
		edge := 0.5 - math.Abs(u)
		k := math.Floor(float64((2*h.a/edge+h.b)*u) + h.centre)
		if k < 0 || k > h.most {
			continue
		}
		if edge >= 0.07 && v <= h.sure || fmath.Log(v*h.scale/(h.a/(edge*edge)+h.b)) <= logChance(k) {
			return int(k)
		}
	}
}

// logPoisson returns the logarithm of the chance of a Poisson count being k.
func logPoisson(k, mean float64) float64 {
	if k < 16 {
		factorial := 1.0
		for i := 2.0; i <= k; i++ {
			factorial *= i
		}
		return float64(k*fmath.Log(mean)) - mean - fmath.Log(factorial)
	}
	// Stirling's series, with the huge terms cancelled beforehand.
	d, z := k-mean, 1/(k*k)
	series := (1./12 - float64(z*(1./360-z/1260))) / k
	return d - float64(k*fmath.Log1p(d/mean)) - float64(fmath.Log(2*math.Pi*k)/2) - series
}
