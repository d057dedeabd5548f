package experiment

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestCriticalValues(t *testing.T) {
	for _, confidence := range []float64{0.5, 0.95, 0.999, 1 - 1e-6} {
		tail := (1 - confidence) / 2
		if got := distuv.UnitNormal.Survival(normalCritical(confidence)); math.Abs(got/tail-1) > 1e-7 {
			t.Errorf("the normal tail at %v is %v", confidence, got)
		}
		for _, df := range []int{1, 2, 3, 10, 99, 300, 301, 100_000} {
			got := distuv.StudentsT{Sigma: 1, Nu: float64(df)}.Survival(studentCritical(confidence, df))
			if math.Abs(got/tail-1) > 1e-5 {
				t.Errorf("Student's tail at %v and %d is %v", confidence, df, got)
			}
		}
	}
}

func TestIntervalsForChances(t *testing.T) {
	for _, c := range [][2]float64{{0, 40}, {1, 40}, {40, 40}, {750, 1000}, {20_000, 1e6}} {
		yes, n := c[0], c[1]
		// Wilson's bounds are the chances from which the count is z deviations away.
		low, high := wilson(yes, n, 0.95)
		for _, p := range []float64{low, high} {
			if math.Abs(math.Abs(yes-n*p)-distuv.UnitNormal.Quantile(0.975)*math.Sqrt(n*p*(1-p))) > 1e-7 {
				t.Errorf("Wilson's interval for %v ends at %v", c, p)
			}
		}
		exactLow, exactHigh := clopperPearson(yes, n, 1-2e-5)
		atLeast, atMost := distuv.Binomial{N: n, P: exactLow}.Survival(yes-1), distuv.Binomial{N: n, P: exactHigh}.CDF(yes)
		if yes > 0 && math.Abs(atLeast-1e-5) > 1e-9 || yes < n && math.Abs(atMost-1e-5) > 1e-9 ||
			low >= high || exactLow > low || exactHigh < high {
			t.Errorf("for %v, %v to %v leaves out %v and %v", c, exactLow, exactHigh, atLeast, atMost)
		}
	}
}
