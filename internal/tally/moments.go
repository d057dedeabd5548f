// Package tally summarises a stream of numbers in bounded memory. Summaries can
// be merged and saved, and give the same bits on every CPU. Their zero values
// are empty and ready to use. Values must be finite.
package tally

import "math"

// Moments holds the count, mean, spread and range of some values. Adding or
// merging in another order may change the last bits.
type Moments struct {
	n        int64
	sum      float64
	squares  float64 // of distances from the mean
	min, max float64
}

// Add counts one value.
func (m *Moments) Add(x float64) { m.Merge(Moments{n: 1, sum: x, min: x, max: x}) }

// Merge counts all of other's values.
func (m *Moments) Merge(other Moments) {
	switch {
	case other.n == 0:
	case m.n == 0:
		*m = other
	default:
		a, b := float64(m.n), float64(other.n)
		gap := other.Mean() - m.Mean()
		m.squares += other.squares + float64(gap*gap*(a*b/(a+b)))
		m.n, m.sum = m.n+other.n, m.sum+other.sum
		m.min, m.max = min(m.min, other.min), max(m.max, other.max)
	}
}

// Count returns the number of values.
func (m *Moments) Count() int { return int(m.n) }

// Sum returns the sum of the values.
func (m *Moments) Sum() float64 { return m.sum }

// Mean returns the mean, or NaN if there are no values.
func (m *Moments) Mean() float64 {
	if m.n > 0 && m.min == m.max {
		return m.min // exact, whatever rounding did to the sum
	}
	return m.sum / float64(m.n)
}

// SD returns the sample standard deviation, or 0 for fewer than two values.
func (m *Moments) SD() float64 { return math.Sqrt(m.squares / float64(max(m.n-1, 1))) }

// Min returns the least value, or 0 if there is none.
func (m *Moments) Min() float64 { return m.min }

// Max returns the greatest value, or 0 if there is none.
func (m *Moments) Max() float64 { return m.max }
