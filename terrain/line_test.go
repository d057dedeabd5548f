package terrain_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/folkwork/folkwork/terrain"
)

// entry clips a line to a tile, and returns the share at which it enters.
func entry(a, b terrain.Vec, p image.Point) (share float64, crosses bool) {
	x0, x1 := (float64(p.X)-a.X)/(b.X-a.X), (float64(p.X+1)-a.X)/(b.X-a.X)
	y0, y1 := (float64(p.Y)-a.Y)/(b.Y-a.Y), (float64(p.Y+1)-a.Y)/(b.Y-a.Y)
	share = max(min(x0, x1), min(y0, y1))
	return share, share > 0 && share < min(max(x0, x1), max(y0, y1), 1)
}

func TestCrossingsAndSightAgreeWithClipping(t *testing.T) {
	const n = 9
	r := rand.New(rand.NewPCG(2, 1))
	for range 2000 {
		a, b := terrain.Vec{X: r.Float64() * n, Y: r.Float64() * n}, terrain.Vec{X: r.Float64() * n, Y: r.Float64() * n}
		got := map[image.Point]float64{}
		for p, share := range terrain.Crossings(a, b) {
			got[p] = share
		}
		m, sees := field(t, n, n), true
		end, _ := b.Tile()
		for i := range n * n {
			p := image.Pt(i%n, i/n)
			want, crosses := entry(a, b, p)
			if share, ok := got[p]; ok != crosses || ok && math.Abs(share-want) > 1e-12 {
				t.Fatalf("%v to %v, tile %v: got %v, %v; want %v, %v", a, b, p, share, ok, want, crosses)
			}
			if r.IntN(8) == 0 {
				m.Set(p, wall)
				sees = sees && (!crosses || p == end)
			}
		}
		if m.Sees(a, b) != sees || m.Sees(b, a) != sees {
			t.Fatalf("%v to %v: sight should be %v", a, b, sees)
		}
	}
}

func TestSightAtCornersAndBorders(t *testing.T) {
	m := field(t, 8, 4)
	a, b, far := terrain.Centre(image.Pt(0, 0)), terrain.Centre(image.Pt(3, 3)), terrain.Centre(image.Pt(7, 0))
	m.Set(image.Pt(1, 0), wall)
	if !m.Sees(a, b) || m.Sees(a, far) {
		t.Error("one wall should hide what is behind it, but not what is past its corner")
	}
	m.Set(image.Pt(0, 1), wall)
	if m.Sees(a, b) {
		t.Error("sight passed between two walls that touch")
	}
	edge := terrain.Vec{X: 8, Y: 0.5}
	if m.Sees(far, edge) || m.Sees(a, terrain.Vec{X: math.NaN()}) {
		t.Error("saw something that is off the map")
	}
	m.WrapX = true
	if !m.Sees(a, far) || !m.Sees(far, edge) {
		t.Error("sight should cross a wrapping border")
	}
}
