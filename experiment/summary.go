package experiment

import (
	"math"

	"github.com/folkwork/folkwork/internal/tally"
)

// A Summary describes one measure over many runs.
type Summary struct {
	Name string
	// Count is the runs that gave a value, and Missing the runs that did not.
	Count, Missing int
	// Mean is NaN if Count is zero.
	Mean, SD float64
	// Low and High bound the true mean at the study's confidence: Wilson's
	// interval if YesNo, and otherwise Student's, which is infinite for fewer than
	// two values.
	Low, High float64
	Min, Max  float64
	// YesNo means that every value was 0 or 1.
	YesNo bool

	values *tally.Exact
}

// Quantile returns the value that a share q of the runs fell below. It is exact
// for up to 2,048 different values, and a close estimate beyond that.
func (s Summary) Quantile(q float64) float64 {
	if s.values == nil {
		return math.NaN()
	}
	return s.values.Quantile(q)
}

// A Bin counts the runs whose value was at least Low and below High.
type Bin struct {
	Low, High float64
	Count     int
}

// Histogram sorts the runs into at most about the given number of bins, of equal
// and round width.
func (s Summary) Histogram(bins int) []Bin {
	if s.values == nil {
		return nil
	}
	var histogram []Bin
	for _, bin := range s.values.Histogram(bins) {
		histogram = append(histogram, Bin(bin))
	}
	return histogram
}

// A sample gathers the values of one measure.
type sample struct {
	tally.Exact
	missing int
	graded  bool // some value was neither 0 nor 1
}

func (s *sample) add(x float64) {
	if x != x {
		s.missing++
		return
	}
	s.Add(x)
	s.graded = s.graded || x*x != x
}

func (s *sample) yesNo() bool { return !s.graded && s.Count() > 0 }

// describe returns a summary that has no interval yet.
func (s *sample) describe(name string) Summary {
	return Summary{
		Name: name, Count: s.Count(), Missing: s.missing, Mean: s.Mean(), SD: s.SD(),
		Min: s.Min(), Max: s.Max(), YesNo: s.yesNo(), values: &s.Exact,
	}
}

func (s *sample) summary(name string, confidence float64) Summary {
	sum := s.describe(name)
	if sum.YesNo {
		sum.Low, sum.High = wilson(s.Sum(), float64(sum.Count), confidence)
	} else {
		sum.Low, sum.High = student(sum.Mean, sum.SD, sum.Count, confidence)
	}
	return sum
}

// strict returns s with an interval that is wrong at each end with the given chance,
// however small that is.
func (s Summary) strict(risk float64) Summary {
	confidence := 1 - max(2*risk, 1e-14)
	if s.YesNo {
		s.Low, s.High = clopperPearson(s.values.Sum(), float64(s.Count), confidence)
	} else {
		s.Low, s.High = student(s.Mean, s.SD, s.Count, confidence)
	}
	return s
}

func (s Summary) runs() int { return s.Count + s.Missing }

// difference summarises changes, which holds the second of each pair less the first.
func difference(name string, first, second, changes *sample, confidence float64) Summary {
	sum := changes.summary(name, confidence)
	sum.YesNo = false
	if n := float64(sum.Count); first.yesNo() && second.yesNo() && n > 0 {
		// Each change is -1, 0 or 1, so the sum of their squares counts those that are not 0.
		net := changes.Sum()
		moved := math.Round(float64(sum.SD*sum.SD*(n-1)) + net*net/n)
		sum.Low, sum.High = bonettPrice(float64((moved+net)/2), float64((moved-net)/2), n, confidence)
	} else {
		sum.Low, sum.High = student(sum.Mean, sum.SD, sum.Count, confidence)
	}
	return sum
}
