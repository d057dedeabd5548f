package fmath

import "math"

const atanSteps = 16

// atanTable holds atan(j/atanSteps). Neighbours differ by the arctangent of a
// small fraction, whose series converges quickly.
var atanTable = func() (table [atanSteps + 1]wide) {
	for j := 1; j <= atanSteps; j++ {
		z := exact(atanSteps).div(exact(float64(atanSteps*atanSteps + j*(j-1))))
		square := z.mul(z)
		var series wide
		for n := 27.0; n > 0; n -= 2 {
			series = exact(1).div(exact(n)).sub(series.mul(square))
		}
		table[j] = table[j-1].add(series.mul(z))
	}
	return table
}()

// angle returns the direction of (x, y), which lies in the upper half plane,
// at a modest distance from the origin.
func angle(y, x wide) float64 {
	left := x.hi < 0
	if left {
		x = x.neg()
	}
	steep := y.hi > x.hi
	if steep {
		x, y = y, x
	}
	// Turning back through a tabulated angle leaves a slope below 1/32.
	j := nearest(y.hi / x.hi * atanSteps)
	c := exact(j / atanSteps)
	u := y.sub(x.mul(c)).div(x.add(y.mul(c)))
	z := u.hi * u.hi
	u.lo += float64(u.hi * z * horner(z, -1./3, 1./5, -1./7, 1./9, -1./11, 1./13))
	a := atanTable[int(j)].add(u)
	if steep {
		a = wide{piHi / 2, piLo / 2}.sub(a)
	}
	if left {
		a = wide{piHi, piLo}.sub(a)
	}
	return a.hi
}

// Atan2 returns the direction of the point (x, y), from -π to π.
func Atan2(y, x float64) float64 {
	if x != x || y != y {
		return math.NaN()
	}
	if math.IsInf(x, 0) && math.IsInf(y, 0) {
		x, y = math.Copysign(1, x), math.Copysign(1, y)
	}
	rise, slope := math.Abs(y), 0.0
	if y != 0 {
		slope = math.Abs(y / x)
	}
	switch {
	case slope > 0x1p60:
		return withSign(math.Pi/2, y)
	case slope < 0x1p-60 && math.Signbit(x):
		return withSign(math.Pi, y)
	case slope < 0x1p-60:
		return withSign(slope, y)
	case rise > 0x1p500:
		x, rise = float64(x*0x1p-600), float64(rise*0x1p-600)
	case rise < 0x1p-500:
		x, rise = float64(x*0x1p600), float64(rise*0x1p600)
	}
	return withSign(angle(exact(rise), exact(x)), y)
}

// Atan returns the arctangent of x, from -π/2 to π/2.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns the square root of 1-x².
func otherLeg(x float64) wide { return sum(1, -x).mul(sum(1, x)).sqrt() }

// Asin returns the arcsine of x, from -π/2 to π/2.
func Asin(x float64) float64 {
	if size := math.Abs(x); size <= 1 {
		return withSign(angle(exact(size), otherLeg(x)), x)
	}
	return math.NaN()
}

// Acos returns the arccosine of x, from 0 to π.
func Acos(x float64) float64 {
	if math.Abs(x) <= 1 {
		return angle(otherLeg(x), exact(x))
	}
	return math.NaN()
}
