package chance

import (
	"math"

	"github.com/folkwork/folkwork/internal/fmath"
)

// Uniform returns a number in [lo, hi), or lo if they are equal.
func (s *Stream) Uniform(lo, hi float64) float64 {
	needFiniteRange(lo, hi)
	if x := lo + float64((hi-lo)*s.Float64()); x < hi {
		return x
	}
	return lo
}

// Triangular returns a number in [lo, hi] whose density peaks at mode.
func (s *Stream) Triangular(lo, mode, hi float64) float64 {
	needFiniteRange(lo, hi)
	if !(lo <= mode && mode <= hi) {
		panic(badf("the mode must be from %v to %v, not %v", lo, hi, mode))
	}
	u, width := s.Float64(), hi-lo
	if width == 0 {
		return lo
	}
	peak := (mode - lo) / width
	share := math.Sqrt(u * peak)
	if u >= peak {
		share = 1 - math.Sqrt((1-u)*(1-peak))
	}
	return min(lo+float64(width*share), hi)
}

// Weibull returns a lifetime that exceeds x with chance exp(-(x/scale)^shape).
func (s *Stream) Weibull(shape, scale float64) float64 {
	needPositive("the shape", shape)
	needPositive("the scale", scale)
	return float64(scale * fmath.Pow(s.Exp(1), 1/shape))
}

// Gamma returns a gamma draw with mean shape·scale.
func (s *Stream) Gamma(shape, scale float64) float64 {
	needPositive("the shape", shape)
	needPositive("the scale", scale)
	if shape < 1 {
		return float64(s.gamma(shape+1) * fmath.Exp(-s.Exp(shape)) * scale)
	}
	return float64(s.gamma(shape) * scale)
}

// gamma is Marsaglia and Tsang's method for a shape of at least 1: the cube
// root of a gamma draw is very nearly normal.
func (s *Stream) gamma(shape float64) float64 {
	d := shape - 1./3
	c := 1 / (3 * math.Sqrt(d))
	for {
		z := s.standardNormal()
		t := float64(c * z)
		if t <= -1 {
			continue
		}
		u, square := open(s.Uint64()), float64(z*z)
		growth := float64(t * (3 + float64(t*(3+t)))) // (1+t)³ - 1
		if u < 1-float64(0.0331*square*square) ||
			fmath.Log(u) < float64(square/2)+float64(d*(float64(3*fmath.Log1p(t))-growth)) {
			return float64(d * ((1 + t) * (1 + t) * (1 + t)))
		}
	}
}

// Beta returns a number in [0, 1] with mean a/(a+b).
func (s *Stream) Beta(a, b float64) float64 {
	needPositive("the first shape", a)
	needPositive("the second shape", b)
	if a >= 1 && b >= 1 {
		return 1 / (1 + s.gamma(b)/s.gamma(a))
	}
	// Gamma draws of small shape underflow, so take their ratio in logarithms.
	logOdds := fmath.Log(s.gamma(b+1)/s.gamma(a+1)) + (s.Exp(a) - s.Exp(b))
	if logOdds != logOdds {
		// Even the logarithms overflowed: the draw is 0 or 1.
		if s.Chance(a / (a + b)) {
			return 1
		}
		return 0
	}
	return 1 / (1 + fmath.Exp(logOdds))
}
