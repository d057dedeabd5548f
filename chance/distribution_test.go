package chance_test

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/folkwork/folkwork/chance"
)

type draw = func(*chance.Stream) float64

// A law is a way to draw, and the exact chance of a draw being at most x.
type law struct {
	name string
	draw draw
	cdf  func(x float64) float64
}

// check compares n draws with the exact distribution by a chi-square test. Its
// bins come from a pilot sample, so that it suits counts and measurements alike,
// and they narrow towards both tails.
func (l law) check(t *testing.T, n int) {
	t.Helper()
	s := chance.New(1).Named(l.name)
	pilot := make([]float64, 4096)
	for i := range pilot {
		pilot[i] = l.draw(&s)
	}
	slices.Sort(pilot)
	var edges []float64
	for i, x := range pilot {
		if i%128 == 0 || i == 4 || i == 16 || i == len(pilot)-16 || i == len(pilot)-2 {
			edges = append(edges, x)
		}
	}
	edges = slices.Compact(edges)
	counts := make([]float64, len(edges)+1)
	for range n {
		counts[sort.SearchFloat64s(edges, l.draw(&s))]++
	}
	chances, below := make([]float64, len(counts)), 0.0
	for i, edge := range edges {
		chances[i], below = l.cdf(edge)-below, l.cdf(edge)
	}
	chances[len(edges)] = 1 - below
	checkCounts(t, l.name, counts, chances)
}

func checkCounts(t *testing.T, name string, counts, chances []float64) {
	t.Helper()
	var n, statistic, bins float64
	for _, c := range counts {
		n += c
	}
	for i, c := range counts {
		if want := n * chances[i]; want > 1e-6 {
			statistic, bins = statistic+(c-want)*(c-want)/want, bins+1
		} else if c > 0 {
			t.Errorf("%s: bin %d should be empty", name, i)
		}
	}
	if p := (distuv.ChiSquared{K: bins - 1}).Survival(statistic); !(p > 1e-5) {
		t.Errorf("%s: chi-square is %.1f on %v bins, p = %.2g", name, statistic, bins, p)
	}
}

// truncated is the distribution of a standard normal within [a, b].
func truncated(a, b float64) func(float64) float64 {
	if b <= 0 {
		return func(x float64) float64 { return 1 - truncated(-b, -a)(-x) }
	}
	above := func(x float64) float64 { return math.Erfc(x / math.Sqrt2) }
	return func(x float64) float64 { return (above(a) - above(x)) / (above(a) - above(b)) }
}

func laws() []law {
	choice, _ := chance.NewChoice([]float64{1, 0, 5, 0.5, 3.5})
	observed, _ := chance.NewEmpirical([]float64{4, 0, 1, 1})
	steps := func(chances ...float64) func(float64) float64 {
		return func(x float64) float64 { return chances[int(x)] }
	}
	all := []law{
		{"Float64", (*chance.Stream).Float64, distuv.UnitUniform.CDF},
		{"Uniform", func(s *chance.Stream) float64 { return s.Uniform(-3, 5) }, distuv.Uniform{Min: -3, Max: 5}.CDF},
		{"IntN", func(s *chance.Stream) float64 { return float64(s.IntN(7)) }, func(x float64) float64 { return (x + 1) / 7 }},
		{"Between", func(s *chance.Stream) float64 { return float64(s.Integer(-2, 2)) }, func(x float64) float64 { return (x + 3) / 5 }},
		// Taking a remainder would make a third of these twice as likely.
		{"Between wide", func(s *chance.Stream) float64 { return float64(s.Integer(-3<<61, 3<<61)) }, distuv.Uniform{Min: -3 << 61, Max: 3 << 61}.CDF},
		{"Between all", func(s *chance.Stream) float64 { return float64(s.Integer(math.MinInt64, math.MaxInt64)) }, distuv.Uniform{Min: -1 << 63, Max: 1 << 63}.CDF},
		{"Chance", func(s *chance.Stream) float64 {
			if s.Chance(0.3) {
				return 1
			}
			return 0
		}, steps(0.7, 1)},
		{"Exp", func(s *chance.Stream) float64 { return s.Exp(2.5) }, distuv.Exponential{Rate: 2.5}.CDF},
		{"Normal", func(s *chance.Stream) float64 { return s.Normal(3, 2) }, distuv.Normal{Mu: 3, Sigma: 2}.CDF},
		{"LogNormal", func(s *chance.Stream) float64 { return s.LogNormal(1, 0.5) }, distuv.LogNormal{Mu: 1, Sigma: 0.5}.CDF},
		{"ClippedNormal", func(s *chance.Stream) float64 { return s.ClippedNormal(0, 1, -1, 0.5) }, func(x float64) float64 {
			if x >= 0.5 {
				return 1
			}
			return distuv.UnitNormal.CDF(x)
		}},
		{"Triangular", func(s *chance.Stream) float64 { return s.Triangular(1, 2, 6) }, distuv.NewTriangle(1, 6, 2, nil).CDF},
		{"Weibull", func(s *chance.Stream) float64 { return s.Weibull(1.7, 3) }, distuv.Weibull{K: 1.7, Lambda: 3}.CDF},
		{"Geometric", func(s *chance.Stream) float64 { return float64(s.Geometric(0.2)) }, func(x float64) float64 { return 1 - math.Pow(0.8, x) }},
		{"Weighted", func(s *chance.Stream) float64 { return float64(s.Weighted([]float64{1, 0, 5, 0.5, 3.5})) }, steps(0.1, 0.1, 0.6, 0.65, 1)},
		{"Choice", func(s *chance.Stream) float64 { return float64(choice.Draw(s)) }, steps(0.1, 0.1, 0.6, 0.65, 1)},
		{"Empirical", observed.Draw, steps(0.25, 0.75, 0.75, 0.75, 1)},
		{"Smooth", observed.Smooth, func(x float64) float64 {
			if x < 1 {
				return x / 3
			}
			return (2 + (x-1)/3) / 3
		}},
		// At these sizes the bell curve is exact to seven places.
		{"Poisson huge", func(s *chance.Stream) float64 { return float64(s.Poisson(1e15)) }, distuv.Normal{Mu: 1e15, Sigma: math.Sqrt(1e15)}.CDF},
		{"Binomial huge", func(s *chance.Stream) float64 { return float64(s.Binomial(1e15, 0.2)) }, distuv.Normal{Mu: 2e14, Sigma: math.Sqrt(1.6e14)}.CDF},
		{"Gamma huge", func(s *chance.Stream) float64 { return s.Gamma(1e16, 1) }, distuv.Normal{Mu: 1e16, Sigma: 1e8}.CDF},
		{"Binomial rare", func(s *chance.Stream) float64 { return float64(s.Binomial(1e15, 3e-15)) }, distuv.Poisson{Lambda: 3}.CDF},
	}
	add := func(d draw, cdf func(float64) float64, name ...any) {
		all = append(all, law{fmt.Sprintln(name...), d, cdf})
	}
	for _, r := range [][2]float64{{-1, 1}, {-0.5, 3}, {0, 0.5}, {1, 2}, {20, math.Inf(1)}, {-8.01, -8}, {math.Inf(-1), -1}} {
		add(func(s *chance.Stream) float64 { return (s.TruncatedNormal(5, 2, 5+2*r[0], 5+2*r[1]) - 5) / 2 }, truncated(r[0], r[1]), "TruncatedNormal", r)
	}
	for _, mean := range []float64{0.1, 3, 9.99, 10, 17, 250, 1e5} {
		add(func(s *chance.Stream) float64 { return float64(s.Poisson(mean)) }, distuv.Poisson{Lambda: mean}.CDF, "Poisson", mean)
	}
	for _, b := range []distuv.Binomial{{N: 1, P: 0.5}, {N: 19, P: 0.5}, {N: 20, P: 0.5}, {N: 30, P: 0.9}, {N: 1000, P: 0.011}, {N: 1e4, P: 0.7}} {
		add(func(s *chance.Stream) float64 { return float64(s.Binomial(int(b.N), b.P)) }, b.CDF, "Binomial", b.N, b.P)
	}
	for _, shape := range []float64{0.05, 0.7, 1, 4.5, 300} {
		add(func(s *chance.Stream) float64 { return s.Gamma(shape, 2) }, distuv.Gamma{Alpha: shape, Beta: 0.5}.CDF, "Gamma", shape)
	}
	for _, b := range []distuv.Beta{{Alpha: 0.5, Beta: 0.5}, {Alpha: 0.05, Beta: 3}, {Alpha: 1, Beta: 1}, {Alpha: 20, Beta: 7}} {
		add(func(s *chance.Stream) float64 { return s.Beta(b.Alpha, b.Beta) }, b.CDF, "Beta", b.Alpha, b.Beta)
	}
	return all
}

func TestExactDistributions(t *testing.T) {
	for _, l := range laws() {
		l.check(t, 200_000*effort)
	}
}

// The ziggurats' wedges and tails hold few draws, so they need many, in fine bins.
func TestZigguratDetail(t *testing.T) {
	for _, l := range []law{
		{"Exp", func(s *chance.Stream) float64 { return s.Exp(1) }, distuv.Exponential{Rate: 1}.CDF},
		{"Normal", func(s *chance.Stream) float64 { return 2.5 * math.Abs(s.Normal(0, 1)) }, func(x float64) float64 { return math.Erf(x / 2.5 / math.Sqrt2) }},
	} {
		const bins, perUnit = 220, 20
		counts, chances := make([]float64, bins+1), make([]float64, bins+1)
		s := chance.New(2)
		for range 20_000_000 * effort {
			counts[min(int(l.draw(&s)*perUnit), bins)]++
		}
		for i := range bins {
			chances[i] = l.cdf(float64(i+1)/perUnit) - l.cdf(float64(i)/perUnit)
		}
		chances[bins] = 1 - l.cdf(bins/perUnit)
		checkCounts(t, l.name, counts, chances)
	}
}

func TestOrdersAreEquallyLikely(t *testing.T) {
	s := chance.New(3)
	for name, c := range map[string]struct {
		outcomes int
		draw     func() []int
	}{
		"Shuffle": {24, func() []int {
			order := []int{0, 1, 2, 3}
			s.Shuffle(4, func(i, j int) { order[i], order[j] = order[j], order[i] })
			return order
		}},
		"Sample":       {60, func() []int { return s.Sample([]int{0}, 5, 3)[1:] }},
		"large Sample": {70, func() []int { return s.Sample(nil, 70, 66)[65:] }},
	} {
		seen := map[string]float64{}
		for range 20_000 {
			seen[fmt.Sprint(c.draw())]++
		}
		var counts []float64
		for _, n := range seen {
			counts = append(counts, n)
		}
		if len(counts) != c.outcomes {
			t.Fatalf("%s has %d outcomes", name, len(counts))
		}
		checkCounts(t, name, counts, slices.Repeat([]float64{1 / float64(c.outcomes)}, c.outcomes))
	}
	if picks := slices.Sorted(slices.Values(s.Sample(nil, 100, 100))); len(slices.Compact(picks)) != 100 {
		t.Error("a sample repeats itself")
	}
}
