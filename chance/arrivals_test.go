package chance_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/folkwork/folkwork/chance"
)

// No arrival comes by time x with chance exp(-∫rate), which is summed here from
// each schedule's rate written out as a function.
func TestArrivalsFollowTheRate(t *testing.T) {
	for _, c := range []struct {
		plan chance.Schedule
		rate func(t float64) float64
	}{
		{chance.Schedule{Times: []float64{1, 2, 3, 5}, Rates: []float64{1, 0, 0.5, 0}}, func(t float64) float64 {
			return map[int]float64{1: 1, 3: 0.5, 4: 0.5}[int(t)]
		}},
		{chance.Schedule{Times: []float64{0, 4}, Rates: []float64{0, 1}, Linear: true}, func(t float64) float64 { return min(t/4, 1) }},
		{chance.Schedule{Times: []float64{0, 2, 2}, Rates: []float64{1, 0, 0.5}, Linear: true}, func(t float64) float64 {
			if t < 2 {
				return 1 - t/2
			}
			return 0.5
		}},
		{chance.Schedule{Times: []float64{1, 2}, Rates: []float64{0, 1}, Period: 2}, func(t float64) float64 {
			return min(math.Floor(t), math.Mod(math.Floor(t)+1, 2))
		}},
		{chance.Schedule{Times: []float64{0, 1}, Rates: []float64{1, 0}, Period: 2, Linear: true}, func(t float64) float64 {
			return math.Abs(math.Mod(t, 2) - 1)
		}},
	} {
		arrivals, err := chance.NewArrivals(c.plan)
		if err != nil {
			t.Fatal(err)
		}
		for _, after := range []float64{0, 1.5, 4.25} {
			const until = 40
			cdf := func(x float64) float64 {
				if x > until {
					return 1
				}
				const step = 1. / 64
				area := 0.0
				for t := after; t < x; t += step {
					width := min(step, x-t)
					area += width * c.rate(t+width/2)
				}
				return -math.Expm1(-area)
			}
			name := fmt.Sprint(c.plan, after)
			law{name, func(s *chance.Stream) float64 { return arrivals.Next(s, after) }, cdf}.check(t, 30_000*effort)
			if c.plan.Linear {
				law{name + " thinned", func(s *chance.Stream) float64 { return s.Thin(after, until, 1.5, c.rate) }, cdf}.check(t, 30_000*effort)
			}
		}
	}
}

func TestArrivalsEnd(t *testing.T) {
	s := chance.New(1)
	for _, plan := range []chance.Schedule{
		{Times: []float64{0, 5}, Rates: []float64{9, 0}},
		{Times: []float64{0}, Rates: []float64{0}, Period: 3},
	} {
		if a, _ := chance.NewArrivals(plan); !math.IsInf(a.Next(&s, 5), 1) {
			t.Errorf("%v goes on", plan)
		}
	}
	if got := s.Thin(0, 100, 1, func(float64) float64 { return 0 }); !math.IsInf(got, 1) {
		t.Errorf("an arrival at %v", got)
	}
}
