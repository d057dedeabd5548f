package tally

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// An Exact is like a [Tally], but keeps its sums without rounding. So all that it
// tells depends on the values alone, however they were ordered, split and merged.
type Exact struct {
	tally Tally
	sums  sums
}

// sums count in units of the least float64, or of its square.
type sums struct{ Positive, Negative, Squares natural }

// unit is the exponent of the least float64.
const unit = -1074

// A natural is a whole number, lowest word first, with room for 2⁶⁴ squares of any float64.
type natural [67]uint64

// add adds a number of two words, shifted left by some bits.
func (n *natural) add(hi, lo uint64, shift uint) {
	i, by := shift/64, shift%64
	var carry uint64
	n[i], carry = bits.Add64(n[i], lo<<by, 0)
	n[i+1], carry = bits.Add64(n[i+1], hi<<by|lo>>(64-by), carry)
	n[i+2], carry = bits.Add64(n[i+2], hi>>(64-by), carry)
	for i += 3; carry != 0 && i < uint(len(n)); i++ {
		n[i], carry = bits.Add64(n[i], 0, carry)
	}
}

func (n *natural) merge(other *natural) {
	var carry uint64
	for i := range n {
		n[i], carry = bits.Add64(n[i], other[i], carry)
	}
}

func (n *natural) big() *big.Int {
	data := make([]byte, 0, 8*len(n))
	for _, word := range slices.Backward(n[:]) {
		data = binary.BigEndian.AppendUint64(data, word)
	}
	return new(big.Int).SetBytes(data)
}

// Add counts one value.
func (e *Exact) Add(x float64) {
	e.tally.Add(x)
	digits, shift := math.Float64bits(x)&(1<<52-1), uint(math.Float64bits(x)>>52&0x7ff)
	if shift > 0 { // a normal number
		digits, shift = digits|1<<52, shift-1
	}
	if x < 0 {
		e.sums.Negative.add(0, digits, shift)
	} else {
		e.sums.Positive.add(0, digits, shift)
	}
	hi, lo := bits.Mul64(digits, digits)
	e.sums.Squares.add(hi, lo, 2*shift)
}

// Merge counts all of other's values.
func (e *Exact) Merge(other *Exact) {
	e.tally.Merge(&other.tally)
	e.sums.Positive.merge(&other.sums.Positive)
	e.sums.Negative.merge(&other.sums.Negative)
	e.sums.Squares.merge(&other.sums.Squares)
}

func (e *Exact) total() *big.Int {
	total := e.sums.Positive.big()
	return total.Sub(total, e.sums.Negative.big())
}

// ratio returns the float64 that is nearest to a/b times a power of two.
func ratio(a, b *big.Int, exponent int) float64 {
	q := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(a), new(big.Float).SetInt(b))
	x, _ := q.SetMantExp(q, exponent).Float64()
	return x
}

// Sum returns the sum of the values.
func (e *Exact) Sum() float64 { return ratio(e.total(), big.NewInt(1), unit) }

// Mean returns the mean, or NaN if there are no values.
func (e *Exact) Mean() float64 {
	if e.tally.n == 0 {
		return math.NaN()
	}
	return ratio(e.total(), big.NewInt(e.tally.n), unit)
}

// SD returns the sample standard deviation, or 0 for fewer than two values.
func (e *Exact) SD() float64 {
	if e.tally.n < 2 {
		return 0
	}
	n, total, spread := big.NewInt(e.tally.n), e.total(), e.sums.Squares.big()
	spread.Mul(spread, n).Sub(spread, total.Mul(total, total))
	return math.Sqrt(ratio(spread, n.Mul(n, big.NewInt(e.tally.n-1)), 2*unit))
}

// Count returns the number of values.
func (e *Exact) Count() int { return e.tally.Count() }

// Min returns the least value, or 0 if there is none.
func (e *Exact) Min() float64 { return e.tally.Min() }

// Max returns the greatest value, or 0 if there is none.
func (e *Exact) Max() float64 { return e.tally.Max() }

// Quantile is [Tally.Quantile].
func (e *Exact) Quantile(q float64) float64 { return e.tally.Quantile(q) }

// Histogram is [Tally.Histogram].
func (e *Exact) Histogram(bins int) []Bin { return e.tally.Histogram(bins) }
