package fmath

import "math"

// Mantissas are taken in [0.75, 1.5), and then near a multiple of 1/logSteps.
const (
	logSteps = 128
	logFirst = logSteps * 3 / 4
	logLast  = logSteps * 3 / 2
)

// logTable holds, for each step, a reciprocal short enough to multiply by
// exactly, and the logarithm that multiplying by it takes away.
var logTable = func() (table [logLast - logFirst + 1]struct {
	reciprocal float64
	log        wide
}) {
	for j := range table {
		r := float64(nearest(1<<20*logSteps/float64(j+logFirst)) / (1 << 20))
		// -ln r = 2·atanh((1-r)/(1+r))
		z := exact(1 - r).div(exact(1 + r))
		square := z.mul(z)
		var series wide
		for n := 41.0; n > 0; n -= 2 {
			series = series.mul(square).add(exact(2).div(exact(n)))
		}
		table[j].reciprocal, table[j].log = r, series.mul(z)
	}
	return table
}()

// logWide returns ln x to about 68 bits, for a positive finite x.
func logWide(x float64) wide {
	var k int64
	if x < 0x1p-1022 {
		x, k = x*0x1p54, -54
	}
	const threeQuarters = 0x3fe8 << 48
	bits := int64(math.Float64bits(x))
	exponent := (bits - threeQuarters) >> 52
	m := math.Float64frombits(uint64(bits - exponent<<52))
	twos := float64(k + exponent)

	// x = 2^twos · (1+r) / step.reciprocal
	step := &logTable[int(float64(m*logSteps)+0.5)-logFirst]
	hi, lo := halves(m)
	r := sum(float64(hi*step.reciprocal)-1, float64(lo*step.reciprocal))
	square := product(r.hi, r.hi)
	rest := float64(square.hi * r.hi * horner(r.hi, 1./3, -1./4, 1./5, -1./6, 1./7, -1./8, 1./9))
	rest += r.lo - float64(r.lo*r.hi) - float64(square.lo/2)

	coarse := orderedSum(float64(twos*ln2Hi), step.log.hi)
	fine := orderedSum(r.hi, float64(square.hi/-2))
	total := sum(coarse.hi, fine.hi)
	rest += float64(twos*ln2Lo) + step.log.lo + coarse.lo + fine.lo
	return orderedSum(total.hi, total.lo+rest)
}

// log returns the natural logarithm of a positive finite a.
func (a wide) log() wide { return logWide(a.hi).add(exact(a.lo / a.hi)) }

func positiveFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case positiveFinite(x):
		return logWide(x).hi
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	}
	return x
}

// Log10 returns the decimal logarithm of x. It is exact for powers of ten.
func Log10(x float64) float64 {
	const hi = 0x1.bcb7b1526e50ep-2
	return scaledLog(x, wide{hi, math.Log10E - hi})
}

func scaledLog(x float64, factor wide) float64 {
	if !positiveFinite(x) {
		return Log(x)
	}
	return logWide(x).mul(factor).hi
}

// Log1p returns ln(1+x), accurately even when x is near zero.
func Log1p(x float64) float64 {
	switch {
	case math.Abs(x) < 0x1p-30:
		return x - float64(x*x/2)
	case !positiveFinite(1 + x):
		return Log(1 + x)
	}
	return sum(1, x).log().hi
}
