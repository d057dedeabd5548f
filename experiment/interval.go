package experiment

import (
	"math"

	"github.com/folkwork/folkwork/internal/fmath"
)

// Intervals decide when to stop, so they too must have the same bits on every
// CPU. That is why these distributions do not come from a library.

// solve returns the point of [lo, hi] at which reached turns true.
func solve(lo, hi float64, reached func(x float64) bool) float64 {
	for range 52 {
		if middle := float64((lo + hi) / 2); reached(middle) {
			hi = middle
		} else {
			lo = middle
		}
	}
	return hi
}

// normalCritical returns the z for which a normal draw lies within ±z with the
// given chance.
func normalCritical(confidence float64) float64 {
	return solve(0, 8, func(z float64) bool {
		sum, square := 0.0, float64(z*z)
		for term, n := z, 3.0; sum+term > sum; n += 2 {
			sum, term = sum+term, term*square/n
		}
		return sum*fmath.Exp(float64(square/-2))*math.Sqrt(2/math.Pi) >= confidence
	})
}

// studentCritical is normalCritical for Student's t with df degrees of freedom.
func studentCritical(confidence float64, df int) float64 {
	if df > 300 {
		// Fisher's expansion in powers of 1/df.
		z := normalCritical(confidence)
		poly := func(x float64, coefficients ...float64) (y float64) {
			for _, c := range coefficients {
				y = float64(y*x) + c
			}
			return y
		}
		s := float64(z * z)
		return z * poly(1/float64(df), poly(s, 3, 19, 17, -15)/384, poly(s, 5, 16, 3)/96, float64((s+1)/4), 1)
	}
	// With t = √df·tan(angle), the chance is a finite series in cos(angle).
	angle := solve(0, math.Pi/2, func(angle float64) bool {
		cos := fmath.Cos(angle)
		sum, term := 0.0, 1.0
		if df%2 == 1 {
			term = cos
		}
		for k := df % 2; k <= df-2; k += 2 {
			sum, term = sum+term, term*cos*cos*float64(k+1)/float64(k+2)
		}
		chance := float64(sum * fmath.Sin(angle))
		if df%2 == 1 {
			chance = (chance + angle) * (2 / math.Pi)
		}
		return chance >= confidence
	})
	return math.Sqrt(float64(df)) * fmath.Tan(angle)
}

// student returns the interval for the mean of n values.
func student(mean, sd float64, n int, confidence float64) (low, high float64) {
	if n < 2 {
		return math.Inf(-1), math.Inf(1)
	}
	reach := studentCritical(confidence, n-1) * sd / math.Sqrt(float64(n))
	return mean - reach, mean + reach
}

// wilson returns the interval for a chance, given yes successes in n.
func wilson(yes, n, confidence float64) (low, high float64) {
	z := normalCritical(confidence)
	square := float64(z * z)
	reach := float64(z * math.Sqrt(yes*(n-yes)/n+float64(square/4)))
	bound := func(k float64) float64 {
		if k == 0 {
			return 0
		}
		return (k + float64(square/2) - reach) / (n + square)
	}
	return bound(yes), 1 - bound(n-yes)
}

// bonettPrice returns the interval for the difference of two paired chances,
// given how many of n pairs went up and down. Unlike Student's, it is not
// fooled when no pair has differed yet.
func bonettPrice(up, down, n, confidence float64) (low, high float64) {
	gain, change := (up-down)/(n+2), (up+down+2)/(n+2)
	reach := float64(normalCritical(confidence) * math.Sqrt((change-float64(gain*gain))/(n+2)))
	return max(gain-reach, -1), min(gain+reach, 1)
}

// clopperPearson is like wilson but exact, and so holds at the very high
// confidence that repeated looks call for.
func clopperPearson(yes, n, confidence float64) (low, high float64) {
	bound := func(k float64) float64 {
		if k == 0 {
			return 0
		}
		logWays := fmath.Lgamma(n+1) - fmath.Lgamma(k+1) - fmath.Lgamma(n-k+1)
		return solve(0, k/n, func(p float64) bool {
			// The chance of k or more successes.
			term := fmath.Exp(logWays + float64(k*fmath.Log(p)) + float64((n-k)*fmath.Log1p(-p)))
			tail := 0.0
			for i := k; term > tail*1e-10; i++ {
				tail, term = tail+term, term*(n-i)*p/((i+1)*(1-p))
			}
			return tail >= (1-confidence)/2
		})
	}
	return bound(yes), 1 - bound(n-yes)
}
