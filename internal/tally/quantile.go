package tally

import (
	"math"
	"sort"

	"github.com/folkwork/folkwork/internal/fmath"
)

// at returns the i'th least of the bucket's values.
func (b bucket) at(i int64) float64 {
	return between(b.lo, b.hi, float64(i)/float64(max(b.n-1, 1)))
}

func between(lo, hi, share float64) float64 {
	return min(max(float64(lo*(1-share))+float64(hi*share), lo), hi)
}

// Quantile returns the value that a share q of the values lie below,
// interpolating as R and NumPy do by default. It is NaN if there are no values,
// or if q is not from 0 to 1.
func (t *Tally) Quantile(q float64) float64 {
	if t.n == 0 || !(q >= 0 && q <= 1) {
		return math.NaN()
	}
	buckets := t.sorted()
	ranked := func(rank int64) float64 {
		for _, b := range buckets {
			if rank < b.n {
				return b.at(rank)
			}
			rank -= b.n
		}
		return t.max
	}
	rank, share := math.Modf(float64(q * float64(t.n-1)))
	return between(ranked(int64(rank)), ranked(int64(rank)+1), share)
}

// A Bin counts the values from Low up to, but not including, High.
type Bin struct {
	Low, High float64
	Count     int
}

// Histogram sorts the values into at most about the given number of bins, of
// equal and round width. Whole numbers get bins at least 1 wide.
func (t *Tally) Histogram(bins int) []Bin {
	if t.n == 0 {
		return nil
	}
	buckets := t.sorted()
	least := (t.max - t.min) / float64(min(max(bins, 1), maxBuckets))
	whole := true
	for _, b := range buckets {
		whole = whole && b.lo == math.Floor(b.lo) && b.hi == math.Floor(b.hi)
	}
	if whole || least == 0 {
		least = max(least, 1)
	}
	// Edges must differ as floats, and stay in range.
	width, edge := roundEdges(min(max(least, math.Abs(t.max)*1e-13, 1e-300), 1e307))
	i := math.Floor(t.min/width) + 1
	for edge(i) > t.min {
		i--
	}
	var histogram []Bin
	for counted := int64(0); counted < t.n; i++ {
		below := countBelow(buckets, edge(i+1))
		histogram = append(histogram, Bin{edge(i), edge(i + 1), int(below - counted)})
		counted = below
	}
	return histogram
}

// roundEdges returns the first of 1, 2 or 5 times a power of ten that is no less
// than least, and its multiples as a person would write them.
func roundEdges(least float64) (width float64, edge func(i float64) float64) {
	exponent := math.Floor(fmath.Log10(least))
	power, digit := fmath.Pow(10, math.Abs(exponent)), 0.0
	edge = func(i float64) float64 {
		if exponent < 0 {
			return i * digit / power
		}
		return i * digit * power
	}
	for _, digit = range []float64{1, 2, 5, 10} {
		if edge(1) >= least {
			break
		}
	}
	return edge(1), edge
}

func countBelow(buckets []bucket, x float64) (n int64) {
	for _, b := range buckets {
		if b.hi >= x {
			return n + int64(sort.Search(int(b.n), func(i int) bool { return b.at(int64(i)) >= x }))
		}
		n += b.n
	}
	return n
}
