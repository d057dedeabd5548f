// Package fmath has the elementary functions of package math, written so that
// they give the same bits on every CPU. It uses only operations that IEEE 754
// defines exactly, and never lets the compiler fuse a product with a sum.
//
// Results are within about one unit in the last place, and usually correctly
// rounded. Zeros, infinities and NaNs behave as in C.
package fmath

import "math"

// A wide is the unevaluated sum of two floats, good for about 104 bits. Its
// arithmetic holds for magnitudes between about 2^-900 and 2^900.
type wide struct{ hi, lo float64 }

// Each constant is cut so that the compiler works out the exact remainder.
const (
	piHi = 0x1.921fb54442d18p+1
	piLo = math.Pi - piHi

	// ln2Hi has few bits, so its product with an exponent is exact.
	ln2Hi = 0x1.62e42feep-1
	ln2Lo = math.Ln2 - ln2Hi
)

// sum returns a+b exactly.
func sum(a, b float64) wide {
	s := a + b
	fromB := s - a
	return wide{s, (a - (s - fromB)) + (b - fromB)}
}

// orderedSum returns a+b exactly, given that a is zero or the larger.
func orderedSum(a, b float64) wide {
	s := a + b
	return wide{s, b - (s - a)}
}

// halves splits x into two parts of at most 26 bits each.
func halves(x float64) (hi, lo float64) {
	t := float64(x * (1<<27 + 1))
	hi = t - (t - x)
	return hi, x - hi
}

// product returns a*b exactly.
func product(a, b float64) wide {
	ah, al := halves(a)
	bh, bl := halves(b)
	p := float64(a * b)
	return wide{p, float64(ah*bh) - p + float64(ah*bl) + float64(al*bh) + float64(al*bl)}
}

func exact(x float64) wide { return wide{x, 0} }

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

// scale multiplies by a power of two.
func (a wide) scale(by float64) wide { return wide{float64(a.hi * by), float64(a.lo * by)} }

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return orderedSum(s.hi, s.lo+(a.lo+b.lo))
}

func (a wide) sub(b wide) wide { return a.add(b.neg()) }

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	p := product(q, b.hi)
	return orderedSum(q, (a.hi-p.hi-p.lo+a.lo-float64(q*b.lo))/b.hi)
}

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return a
	}
	r := math.Sqrt(a.hi)
	p := product(r, r)
	return orderedSum(r, (a.hi-p.hi-p.lo+a.lo)/(r+r))
}

// horner evaluates the polynomial with the given coefficients, constant first.
func horner(x float64, coefficients ...float64) float64 {
	last := len(coefficients) - 1
	y := coefficients[last]
	for i := last - 1; i >= 0; i-- {
		y = float64(y*x) + coefficients[i]
	}
	return y
}

// ldexp returns x·2^k.
func ldexp(x float64, k int) float64 {
	if k < -1022 || k > 1023 {
		return float64(math.Ldexp(x, k))
	}
	return float64(x * math.Float64frombits(uint64(k+1023)<<52))
}

// nearest rounds x, which must be below 2^51 in size, to a whole number.
func nearest(x float64) float64 {
	const shift = 3 << 51
	return float64(x) + shift - shift
}
