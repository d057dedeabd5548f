package fmath

import "math"

// Pow returns x^y. It is exact whenever a float can hold the result, and
// Pow(10, n) equals the literal 1en.
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case y == 2:
		return float64(x * x)
	case x != x || y != y:
		return math.NaN()
	case math.Signbit(x):
		return powNegative(x, y)
	case y == 0.5:
		return math.Sqrt(x)
	case !positiveFinite(x):
		return extreme((x > 1) == (y > 0))
	case math.Abs(y) <= 32 && y == nearest(y) && x > 0x1p-25 && x < 0x1p25:
		return powWhole(x, int(y))
	}
	log := logWide(x)
	if rough := log.hi * y; rough > expMax || rough < expMin {
		return extreme(rough > 0)
	}
	m, k := expWide(log.mul(exact(y)))
	return ldexp(m.hi, k)
}

func extreme(huge bool) float64 {
	if huge {
		return math.Inf(1)
	}
	return 0
}

func powNegative(x, y float64) float64 {
	whole := y == math.Floor(y)
	switch {
	case !whole && positiveFinite(-x):
		return math.NaN()
	case whole && math.Abs(y) < 1<<53 && int64(y)&1 == 1:
		return -Pow(-x, y)
	}
	return Pow(-x, y)
}

// powWhole multiplies out a small power, which also settles results that lie
// exactly halfway between two floats, as 10^23 does.
func powWhole(x float64, n int) float64 {
	result, square := exact(1), exact(x)
	for left := max(n, -n); ; square = square.mul(square) {
		if left&1 == 1 {
			result = result.mul(square)
		}
		if left >>= 1; left == 0 {
			break
		}
	}
	if n < 0 {
		result = exact(1).div(result)
	}
	return result.hi
}

// Hypot returns the square root of x²+y², without needless overflow or underflow.
func Hypot(x, y float64) float64 {
	if squares := float64(x*x) + float64(y*y); squares > 0x1p-900 && squares < 0x1p900 {
		return math.Sqrt(squares)
	}
	if math.IsInf(x, 0) || math.IsInf(y, 0) {
		return math.Inf(1)
	}
	scale := 0x1p600
	if math.Abs(x) > 1 || math.Abs(y) > 1 {
		scale = 0x1p-600
	}
	x, y = x*scale, y*scale
	return math.Sqrt(float64(x*x)+float64(y*y)) / scale
}
