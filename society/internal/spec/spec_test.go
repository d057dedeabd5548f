package spec

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/folkwork/folkwork/chance"
)

func TestDistributionsHaveTheirMoments(t *testing.T) {
	for text, want := range map[string][2]float64{ // mean and variance
		"3":                          {3, 0},
		"uniform(2, 8)":              {5, 3},
		"normal(2, 1.4)":             {2, 1.96},
		"normal(2, variance=1.4)":    {2, 1.4},
		"normal(sd=1, mean=0,min=0)": {1 / math.Sqrt(2*math.Pi), 0.5 - 1/(2*math.Pi)},
		"exponential(2)":             {2, 4},
		"poisson(3)":                 {3, 3},
		"lognormal(0, 0.5)":          {math.Exp(0.125), math.Exp(0.25) * math.Expm1(0.25)},
		"lognormal(median=2, 0.5)":   {2 * math.Exp(0.125), 4 * math.Exp(0.25) * math.Expm1(0.25)},
	} {
		d, err := parseDistribution(text)
		if err != nil {
			t.Fatal(text, err)
		}
		r, draws := chance.New(1), make([]float64, 100_000)
		for i := range draws {
			draws[i] = d.Draw(&r)
		}
		if mean, variance := stat.MeanVariance(draws, nil); math.Abs(mean-want[0]) > 0.03 || math.Abs(variance-want[1]) > 0.04*want[1] {
			t.Errorf("%s has mean %.3f and variance %.3f, want %.3f", text, mean, variance, want)
		}
	}
}

func TestAMedianIsNotTakenForMu(t *testing.T) {
	for _, text := range []string{"lognormal(1500, 0.5)", "lognormal(median=0, sigma=1)", "lognormal(1, 1, median=3)", "lognormal(1, -1)"} {
		if _, err := parseDistribution(text); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}

func TestTablesByAge(t *testing.T) {
	layers, _ := PresetLayers("modern")
	s, err := Compile(Source{Layers: append(layers, File{"own", "deaths: {men: {10: 0.01, 30: 0.04}}\nbirths: {rates: {20: 5, 30: 7}}"})}, nil)
	if err != nil {
		t.Fatal(err)
	}
	men, rates := s.Rules.Deaths.Men, s.Rules.Births.Rates
	if men[9] != 0 || math.Abs(men[20]-0.02) > 1e-15 || men[MaxAge] != 0.04 || rates[19] != 0 || rates[29] != 5 || rates[30] != 7 {
		t.Errorf("the tables are %v and %v", men, rates)
	}
}

func TestKinship(t *testing.T) {
	// 1 and 2 had 3 and 4; 3 had 5, who had 7; 4 had 6; 8 is 1's alone.
	parents := map[int][2]int{3: {1, 2}, 4: {1, 2}, 5: {3, 0}, 6: {0, 4}, 7: {5, 0}, 8: {1, 0}}
	for pair, want := range map[[2]int]int{
		{1, 2}: Unrelated, {3, 4}: Siblings, {3, 8}: Siblings, {5, 6}: Cousins, {7, 6}: Unrelated,
		{1, 3}: Elder, {5, 1}: Elder, {4, 5}: Elder,
	} {
		if got := Kinship(pair[0], pair[1], 0, func(i int) (int, int) { return parents[i][0], parents[i][1] }); got != want {
			t.Errorf("%v have kinship %d, want %d", pair, got, want)
		}
	}
}
