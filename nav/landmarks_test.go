package nav_test

import (
	"image"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/folkwork/folkwork/nav"
)

// patchwork paints boxes of each cost over a spec, as roads, woods and houses lie.
func patchwork(m maker, spec nav.GridSpec) nav.GridSpec {
	for range 12 {
		box, cost := image.Rectangle{m.tile(spec), m.tile(spec)}.Canon(), m.cost()
		for i := range spec.Costs {
			if (twin{spec}).tile(i).In(box) {
				spec.Costs[i] = cost
			}
		}
	}
	return spec
}

func TestLandmarksChangeNoPath(t *testing.T) {
	var s nav.Searcher
	surveyed, survived := 0, 0
	for seed := range uint64(300) {
		m := newMaker(seed)
		if m.walls /= 3; seed%5 == 0 {
			m.weights = []float64{1e-6, 2e-6, 1, 1e6}
		}
		spec := patchwork(m, m.spec())
		g := must(nav.NewGrid(spec))
		for range 3 {
			for k := 0; k < 300 && !g.HasLandmarks(); k++ {
				s.Path(nil, g, m.tile(spec), m.tile(spec))
			}
			if g.HasLandmarks() {
				surveyed++
			}
			g = g.Clone()
			if edit(t, m, g, spec); g.HasLandmarks() {
				survived++
			}
			from := m.tile(spec)
			best := twin{spec}.dijkstra(from)
			for range 6 {
				to := m.tile(spec)
				got, cost, ok := s.Path(nil, g, from, to)
				if want, _, _ := s.Path(nil, must(nav.NewGrid(spec)), from, to); !slices.Equal(got, want) {
					t.Fatalf("seed %d: %v, but a fresh grid gives %v", seed, got, want)
				}
				if want := best[to.Y*spec.Width+to.X]; ok && math.Abs(cost-want) > 1e-6 {
					t.Fatalf("seed %d: %v costs %v, want %v", seed, got, cost, want)
				}
			}
		}
	}
	if surveyed < 300 || survived < 50 || survived > surveyed-50 {
		t.Errorf("%d grids had landmarks, and %d kept them through edits", surveyed, survived)
	}
}

func TestGoroutinesShareLandmarks(t *testing.T) {
	g := must(nav.NewGrid(drawn(".....", ".999.", ".....", "22222")))
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			var s nav.Searcher
			for range 100 {
				if _, cost, _ := s.Path(nil, g, image.Pt(0, 0), image.Pt(4, 0)); cost != 4 {
					t.Errorf("the path costs %v", cost)
				}
			}
		})
	}
	if wg.Wait(); !g.HasLandmarks() {
		t.Error("no landmarks were set up")
	}
}

func TestWidestGapIsTheSameEverywhere(t *testing.T) {
	m := newMaker(1)
	for range 2000 {
		var a, b nav.Bearings
		for k := range a {
			a[k], b[k] = uint16(m.Uint32()), uint16(m.Uint32())
		}
		if got, want := nav.WidestGap(&a, &b), nav.WidestGapPortable(&a, &b); got != want {
			t.Fatalf("%v and %v: got %d, want %d", a, b, got, want)
		}
	}
}
