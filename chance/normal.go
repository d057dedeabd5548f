package chance

import (
	"github.com/folkwork/folkwork/internal/fmath"
)

func needNormal(mean, sd float64) {
	needFinite("the mean", mean)
	needNonNegative("the standard deviation", sd)
}

// Normal returns a draw from the bell curve with the given mean and standard
// deviation.
func (s *Stream) Normal(mean, sd float64) float64 {
	needNormal(mean, sd)
	return mean + float64(sd*s.standardNormal())
}

// LogNormal returns e to the power of Normal(mu, sigma).
func (s *Stream) LogNormal(mu, sigma float64) float64 { return fmath.Exp(s.Normal(mu, sigma)) }

// ClippedNormal returns a normal draw clamped to [lo, hi]: one that falls
// outside becomes the bound itself. Either bound may be infinite.
func (s *Stream) ClippedNormal(mean, sd, lo, hi float64) float64 {
	needRange(lo, hi)
	return clamp(s.Normal(mean, sd), lo, hi)
}

// TruncatedNormal returns a normal draw given that it lies in [lo, hi], as if
// drawing again until one did. Either bound may be infinite. It is just as
// quick for a range far out in a tail.
func (s *Stream) TruncatedNormal(mean, sd, lo, hi float64) float64 {
	needNormal(mean, sd)
	needRange(lo, hi)
	x := mean
	switch a, b := (lo-mean)/sd, (hi-mean)/sd; {
	case sd == 0:
	case a >= 0:
		x = lo + float64(sd*s.normalBeyond(a, (hi-lo)/sd))
	case b <= 0:
		x = hi - float64(sd*s.normalBeyond(-b, (hi-lo)/sd))
	default:
		x += float64(sd * s.normalAcross(a, b))
	}
	return clamp(x, lo, hi)
}

func clamp(x, lo, hi float64) float64 { return min(max(x, lo), hi) }

// normalAcross returns a standard normal draw in [a, b], where a < 0 < b.
func (s *Stream) normalAcross(a, b float64) float64 {
	for b-a < 2.5 {
		if z := s.Uniform(a, b); 2*s.Exp(1) > z*z {
			return z
		}
	}
	for {
		if z := s.standardNormal(); a <= z && z <= b {
			return z
		}
	}
}

// normalBeyond returns how far beyond a ≥ 0 a standard normal draw lies, given
// that this is between 0 and width. It proposes from a flat curve where the
// density falls little, and otherwise from the best-fitting exponential.
func (s *Stream) normalBeyond(a, width float64) float64 {
	if !finite(a) {
		return 0
	}
	fall := func(d float64) float64 { return d * (a + float64(d/2)) }
	for fall(width) < 1 {
		if d := float64(width * s.Float64()); s.Exp(1) > fall(d) {
			return d
		}
	}
	half := float64(a / 2)
	rate := half + fmath.Hypot(half, 1)
	for {
		d := s.Exp(rate)
		if miss := d - 1/rate; d <= width && 2*s.Exp(1) > miss*miss {
			return d
		}
	}
}
