package fmath

import "math"

// Lgamma returns ln|Γ(x)|. Near its zeros below -2, the error is small beside
// 1 and not beside the result.
func Lgamma(x float64) float64 {
	// Euler's constant, and Riemann's zeta function at 2 to 7.
	const (
		euler = 0.57721566490153286060651209
		zeta2 = math.Pi * math.Pi / 6
		zeta3 = 1.20205690315959428539973816
		zeta4 = zeta2 * zeta2 * 2 / 5
		zeta5 = 1.03692775514336992633136549
		zeta6 = zeta2 * zeta4 * 4 / 7
		zeta7 = 1.00834927738192282683979755
	)
	switch {
	case x != x:
		return x
	case x > math.MaxFloat64 || x <= 0 && x == math.Floor(x):
		return math.Inf(1)
	case x == 1 || x == 2:
		return 0
	case math.Abs(x) < 0x1p-60:
		return -Log(math.Abs(x))
	case x < 0:
		// Γ(x)·Γ(1-x) = π/sin(πx)
		pi := wide{piHi, piLo}
		quarters := math.Floor(x + x + 0.5)
		s := sine(uint64(int64(quarters))&1, pi.mul(exact(x-float64(quarters/2))))
		if s.hi < 0 {
			s = s.neg()
		}
		return pi.div(s).log().sub(stirling(sum(1, -x))).hi
	case math.Abs(x-1) < 0x1p-10:
		return nearZero(x-1, -euler, horner(x-1, zeta2/2, -zeta3/3, zeta4/4, -zeta5/5, zeta6/6, -zeta7/7))
	case math.Abs(x-2) < 0x1p-10:
		return nearZero(x-2, 1-euler, horner(x-2, (zeta2-1)/2, (1-zeta3)/3, (zeta4-1)/4, (1-zeta5)/5, (zeta6-1)/6))
	case x > 0x1p80:
		return ldexp(logWide(x).sub(exact(1)).mul(exact(ldexp(x, -200))).hi, 200)
	}
	return stirling(exact(x)).hi
}

// nearZero returns slope·d + curve·d².
func nearZero(d, slope, curve float64) float64 {
	return product(d, slope).add(exact(float64(d * d * curve))).hi
}

// stirling returns ln Γ(x) for a positive x, stepping up by Γ(x+1) = x·Γ(x)
// until Stirling's series is accurate.
func stirling(x wide) wide {
	const (
		logRootTwoPi = 0.91893853320467274178032973640561763986
		hi           = 0x1.d67f1c864beb5p-1
	)
	steps := exact(1)
	for ; x.hi < 16; x = x.add(exact(1)) {
		steps = steps.mul(x)
	}
	z := 1 / (x.hi * x.hi)
	series := exact(1).div(x.mul(exact(12)))
	series.lo += float64(z / x.hi * horner(z, -1./360, 1./1260, -1./1680, 1./1188, -691./360360,
		1./156, -3617./122400, 43867./244188))
	return x.sub(exact(0.5)).mul(x.log()).sub(x).add(wide{hi, logRootTwoPi - hi}).add(series).sub(steps.log())
}
