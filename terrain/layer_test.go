package terrain_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/terrain"
)

func TestLayerArithmetic(t *testing.T) {
	m := field(t, 4, 1)
	sugar, capacity := m.AddLayer("sugar"), m.AddLayer("capacity")
	copy(capacity.Edit(), []float64{0, 1, 4, 8})
	sugar.Fill(1)
	sugar.AddScaled(capacity, 0.5) // 1 1.5 3 5
	sugar.Add(0.5)                 // 1.5 2 3.5 5.5
	sugar.ClampTo(capacity)        // 0 1 3.5 5.5
	sugar.Clamp(0.5, 4)
	if got := m.AddLayer("sugar").Values(); !slices.Equal(got, []float64{0.5, 1, 3.5, 4}) {
		t.Errorf("got %v", got)
	}
}

// The twin hands each share out, where Diffuse gathers the shares in.
func TestDiffuseAgreesWithDealingShares(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		w, h, share := 1+r.IntN(6), 1+r.IntN(6), r.Float64()
		m := field(t, w, h)
		m.WrapX, m.WrapY = r.IntN(2) == 0, r.IntN(2) == 0
		l, want := m.AddLayer("scent"), make([]float64, w*h)
		for i := range want {
			p, v := image.Pt(i%w, i/w), r.Float64()
			l.Set(p, v)
			want[i] += v
			for k := range 9 {
				if q, ok := m.Wrap(p.Add(image.Pt(k%3-1, k/3-1))); ok {
					want[i] -= v * share / 8
					want[q.Y*w+q.X] += v * share / 8
				}
			}
		}
		l.Diffuse(share)
		if !slices.EqualFunc(l.Values(), want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			t.Fatalf("%d x %d: got %v, want %v", w, h, l.Values(), want)
		}
	}
}

func TestDiffusingByAWayKeepsToItsTiles(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	types := []terrain.Type{{Name: "open", Cost: map[string]float64{terrain.Air: 1}}, {Name: "wall"}}
	for range 200 {
		w, h, share := 1+r.IntN(6), 1+r.IntN(6), r.Float64()
		m, err := terrain.New(w, h, types)
		if err != nil {
			t.Fatal(err)
		}
		m.WrapX, m.WrapY = r.IntN(2) == 0, r.IntN(2) == 0
		for i := range w * h {
			m.Set(image.Pt(i%w, i/w), terrain.TypeID(r.IntN(4)/3))
		}
		open := func(x, y int) bool { p, ok := m.Wrap(image.Pt(x, y)); return ok && m.At(p) == 0 }
		l, want := m.AddLayer("smoke"), make([]float64, w*h)
		for i := range want {
			p, v := image.Pt(i%w, i/w), r.Float64()
			l.Set(p, v)
			want[i] += v
			for k := range 9 {
				if q := p.Add(image.Pt(k%3-1, k/3-1)); open(p.X, p.Y) && open(q.X, q.Y) && open(p.X, q.Y) && open(q.X, p.Y) {
					q, _ = m.Wrap(q)
					want[i] -= v * share / 8
					want[q.Y*w+q.X] += v * share / 8
				}
			}
		}
		l.DiffuseBy(terrain.Air, share)
		if !slices.EqualFunc(l.Values(), want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			t.Fatalf("%d x %d: got %v, want %v", w, h, l.Values(), want)
		}
	}
}
