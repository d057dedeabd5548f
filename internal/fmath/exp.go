package fmath

import "math"

const (
	expSteps = 64

	// Past these, e^x has overflowed or underflowed with room to spare.
	expMax = 720
	expMin = -750
)

// expTable holds 2^(j/expSteps), built from repeated square roots of 2.
var expTable = func() (table [expSteps]wide) {
	table[0] = exact(1)
	root := exact(2)
	for step := expSteps / 2; step > 0; step /= 2 {
		root = root.sqrt()
		for j := step; j < expSteps; j += 2 * step {
			table[j] = table[j-step].mul(root)
		}
	}
	return table
}()

// expWide returns e^x as m·2^k, with m good for about 68 bits.
func expWide(x wide) (m wide, k int) {
	n := nearest(x.hi * (expSteps / math.Ln2))
	r := sum(x.hi-float64(n*(ln2Hi/expSteps)), x.lo-float64(n*(ln2Lo/expSteps)))
	rest := r.lo + float64(r.hi*r.hi*horner(r.hi, 1./2, 1./6, 1./24, 1./120, 1./720, 1./5040))

	// e^x = 2^k · t · (1 + r.hi + rest)
	t := expTable[int(n)&(expSteps-1)]
	linear := product(t.hi, r.hi)
	m = orderedSum(t.hi, linear.hi)
	small := linear.lo + t.lo + float64(t.lo*r.hi) + float64(t.hi*rest)
	return orderedSum(m.hi, m.lo+small), int(n) >> 6
}

// Exp returns e^x.
func Exp(x float64) float64 {
	switch {
	case x != x:
		return x
	case x > expMax:
		return math.Inf(1)
	case x < expMin:
		return 0
	}
	m, k := expWide(exact(x))
	return ldexp(m.hi, k)
}

// expOf returns e^x for an x of modest size.
func expOf(x float64) wide {
	m, k := expWide(exact(x))
	return m.scale(ldexp(1, k))
}

// Beyond this, e^-x is too small to change a hyperbolic function.
const hyperbolicTail = 25

// halfExp returns e^x/2 for a large x, which may fit where e^x does not.
func halfExp(x float64) float64 {
	if x != x {
		return x
	}
	m, k := expWide(exact(min(x, expMax)))
	return ldexp(m.hi, k-1)
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-28:
		return x
	case size < hyperbolicTail:
		e := expOf(x)
		return e.sub(exact(1).div(e)).scale(0.5).hi
	default:
		return math.Copysign(halfExp(size), x)
	}
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	x = math.Abs(x)
	if x < hyperbolicTail {
		e := expOf(x)
		return e.add(exact(1).div(e)).scale(0.5).hi
	}
	return halfExp(x)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-28 || x != x:
		return x
	case size < hyperbolicTail:
		e := expOf(x + x)
		return e.sub(exact(1)).div(e.add(exact(1))).hi
	}
	return math.Copysign(1, x)
}
