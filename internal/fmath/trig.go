package fmath

import (
	"math"
	"math/bits"
)

// twoOverPi is 2/π in binary: a word of whole part, then the fraction.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
	0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
	0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
	0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
	0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
	0xf0cfbc209af4361d,
}

// reduce writes a finite x ≥ 0 as quarters·π/2 + r, with |r| ≤ π/4 and quarters
// right modulo 4. It multiplies x by just those bits of 2/π that matter: the
// earlier ones add whole turns, and the later ones too little to see.
func reduce(x float64) (quarters uint64, r wide) {
	if x <= math.Pi/4 {
		return 0, exact(x)
	}
	raw := math.Float64bits(x)
	mantissa := raw&(1<<52-1) | 1<<52
	first := raw>>52 - (1023 + 52) + 62
	words, shift := twoOverPi[first/64:], first%64
	window := func(i int) uint64 { return words[i]<<shift | words[i+1]>>(64-shift) }

	// The product, modulo 2^192, has 2 whole bits and 190 of fraction.
	carry, low := bits.Mul64(mantissa, window(2))
	top, middle := bits.Mul64(mantissa, window(1))
	middle, carry = bits.Add64(middle, carry, 0)
	top += mantissa*window(0) + carry

	// Reading the fraction as signed rounds to the nearest quarter.
	quarters = (top + 1<<61) >> 62
	hi, lo := top<<2|middle>>62, middle<<2|low>>62
	sign := 1.0
	if int64(hi) < 0 {
		hi, lo, sign = ^hi, ^lo, -1
	}
	zeros := bits.LeadingZeros64(hi)
	hi, lo = hi<<zeros|lo>>(64-zeros), lo<<zeros
	fraction := wide{float64(int64(hi >> 11)), float64(float64(int64(hi<<53>>1|lo>>12)) * 0x1p-63)}
	return quarters, fraction.scale(ldexp(sign, -53-zeros)).mul(wide{piHi / 2, piLo / 2})
}

// sine returns sin(quarters·π/2 + r) by Taylor's series, for |r| ≤ π/4.
func sine(quarters uint64, r wide) (y wide) {
	if quarters&1 == 0 {
		z := r.hi * r.hi
		rest := float64(r.hi * z * horner(z, -1./6, 1./120, -1./5040, 1./362880, -1./39916800,
			1./6227020800, -1./1307674368000, 1./355687428096000))
		y = orderedSum(r.hi, rest+float64(r.lo*(1-float64(z/2))))
	} else {
		z := product(r.hi, r.hi)
		rest := float64(z.hi * z.hi * horner(z.hi, 1./24, -1./720, 1./40320, -1./3628800, 1./479001600,
			-1./87178291200, 1./20922789888000, -1./6402373705728000))
		y = orderedSum(1, float64(z.hi/-2))
		y = orderedSum(y.hi, y.lo+(rest-float64(z.lo/2)-float64(r.hi*r.lo)))
	}
	if quarters&2 != 0 {
		return y.neg()
	}
	return y
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// withSign returns f(x), given y = f(|x|) for an odd function f.
func withSign(y, x float64) float64 {
	if math.Signbit(x) {
		return -y
	}
	return y
}

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	return withSign(sine(reduce(math.Abs(x))).hi, x)
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	quarters, r := reduce(math.Abs(x))
	return sine(quarters+1, r).hi
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	quarters, r := reduce(math.Abs(x))
	return withSign(sine(quarters, r).div(sine(quarters+1, r)).hi, x)
}
