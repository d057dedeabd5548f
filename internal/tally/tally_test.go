package tally

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"gonum.org/v1/gonum/stat"
)

var shapes = map[string]func(*rand.Rand) float64{
	"normal":        (*rand.Rand).NormFloat64,
	"exponential":   (*rand.Rand).ExpFloat64,
	"far from zero": func(r *rand.Rand) float64 { return 1e9 + r.NormFloat64() },
	"often zero":    func(r *rand.Rand) float64 { return max(0, r.NormFloat64()) },
	"heavy tails":   func(r *rand.Rand) float64 { return r.NormFloat64() / r.NormFloat64() },
	"dice":          func(r *rand.Rand) float64 { return float64(r.IntN(6) - r.IntN(6)) },
}

func drawn(shape func(*rand.Rand) float64, n int) []float64 {
	r, values := rand.New(rand.NewPCG(1, 2)), make([]float64, n)
	for i := range values {
		values[i] = shape(r)
	}
	return values
}

func tallied(values ...float64) *Tally {
	t := new(Tally)
	for _, x := range values {
		t.Add(x)
	}
	return t
}

func saved(t *Tally) []byte {
	data, _ := t.MarshalBinary()
	return data
}

func TestAgainstTheSortedValues(t *testing.T) {
	for name, shape := range shapes {
		for _, n := range []int{2, 2001, 200_001} {
			values := drawn(shape, n)
			tally := tallied(values...)
			mean, sd := stat.MeanStdDev(values, nil)
			if math.Abs(tally.Mean()-mean) > 1e-12*(math.Abs(mean)+sd) || math.Abs(tally.SD()-sd) > 1e-5*sd || len(tally.slots) > 2*maxBuckets {
				t.Errorf("%s, %d: mean %v and sd %v, want %v and %v", name, n, tally.Mean(), tally.SD(), mean, sd)
			}
			slices.Sort(values)
			slack := 0 // in ranks
			if n > maxBuckets && name != "dice" {
				slack = n / 1000
			}
			for q := 0; q <= 100; q++ {
				rank := q * (n - 1) / 100
				if got := tally.Quantile(float64(q) / 100); got < values[max(rank-slack, 0)]-1e-12 || got > values[min(rank+1+slack, n-1)] {
					t.Errorf("%s, %d: percentile %d is %v, want %v", name, n, q, got, values[rank])
				}
			}
			total := 0
			for _, bin := range tally.Histogram(20) {
				want := sort.SearchFloat64s(values, bin.High) - sort.SearchFloat64s(values, bin.Low)
				if total += bin.Count; max(bin.Count-want, want-bin.Count) > slack {
					t.Errorf("%s, %d: %+v should hold %d", name, n, bin, want)
				}
			}
			if total != n {
				t.Errorf("%s: the bins hold %d of %d", name, total, n)
			}
		}
	}
}

func TestBucketsIgnoreOrderAndMerging(t *testing.T) {
	for name, shape := range shapes {
		values := drawn(shape, 30_000)
		whole := tallied(values...)
		slices.Sort(values)
		merged := tallied(values[:10]...)
		for part := range slices.Chunk(values[10:], 7000) {
			merged.Merge(tallied(part...))
		}
		merged.Merge(new(Tally))
		if !slices.Equal(merged.sorted(), whole.sorted()) || merged.Count() != whole.Count() || math.Abs(merged.SD()/whole.SD()-1) > 1e-4 {
			t.Errorf("%s: merging changed the tally", name)
		}
	}
}

func TestResumedEqualsUnbroken(t *testing.T) {
	values := drawn(shapes["normal"], 9000)
	want, resumed := saved(tallied(values...)), tallied(values...)
	resumed.Reset()
	for part := range slices.Chunk(values, 1500) {
		if err := resumed.UnmarshalBinary(saved(resumed)); err != nil {
			t.Fatal(err)
		}
		for _, x := range part {
			resumed.Add(x)
		}
	}
	for _, damaged := range [][]byte{nil, want[:len(want)-1], want[:len(want)-bucketBytes], append([]byte{9}, want[1:]...)} {
		if resumed.UnmarshalBinary(damaged) == nil {
			t.Error("loaded a damaged tally")
		}
	}
	if !bytes.Equal(saved(resumed), want) {
		t.Error("the resumed tally differs")
	}
}

func TestEdges(t *testing.T) {
	for want, got := range map[string]any{
		"[NaN NaN 0]":                           []float64{tallied().Mean(), tallied().Quantile(0.5), tallied(7).SD()},
		"[0.1 0 1.75]":                          []float64{tallied(0.1, 0.1, 0.1).Mean(), tallied(0.1, 0.1, 0.1).SD(), tallied(1, 2, 3, 4).Quantile(0.25)},
		"[{0 1 2} {1 2 1}]":                     tallied(0, 1, math.Copysign(0, -1)).Histogram(10),
		"[{0.1 0.2 1} {0.2 0.3 0} {0.3 0.4 1}]": tallied(0.1, 0.3).Histogram(3),
		"[{2 3 1}]":                             tallied(2.5).Histogram(0),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func FuzzAnyValues(f *testing.F) {
	f.Add(-math.MaxFloat64, math.MaxFloat64, 10)
	f.Add(5e-324, 0.0, 1<<40)
	f.Add(1e300, 1e300, -1)
	f.Fuzz(func(t *testing.T, a, b float64, bins int) {
		if math.IsNaN(a*0 + b*0) {
			return
		}
		var tally Tally
		if err := tally.UnmarshalBinary(saved(tallied(a, b))); err != nil {
			t.Fatal(err)
		}
		if q := tally.Quantile(0.3); !(q >= tally.Min() && q <= tally.Max()) || len(tally.Histogram(bins)) > 2*maxBuckets {
			t.Errorf("the quantile is %v", q)
		}
	})
}

func BenchmarkAdd(b *testing.B) {
	values := drawn(shapes["exponential"], 1<<16)
	var tally Tally
	for i := 0; b.Loop(); i++ {
		tally.Add(values[i%len(values)])
	}
}
