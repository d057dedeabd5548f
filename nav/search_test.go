package nav_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/folkwork/folkwork/nav"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// drawn makes a spec from rows in which # is blocked, . costs 1 and a digit costs itself.
func drawn(rows ...string) nav.GridSpec {
	s := nav.GridSpec{Width: len(rows[0]), Height: len(rows)}
	for _, c := range strings.NewReplacer("#", "0", ".", "1").Replace(strings.Join(rows, "")) {
		s.Costs = append(s.Costs, float64(c-'0'))
	}
	return s
}

// edit makes the same few changes to a grid and to its spec.
func edit(t *testing.T, m maker, g *nav.Grid, spec nav.GridSpec) {
	for range 1 + m.IntN(6) {
		p := m.tile(spec)
		i := p.Y*spec.Width + p.X
		var err error
		if spec.Elevation != nil && m.IntN(2) == 0 {
			spec.Elevation[i] = m.height()
			err = g.SetElevation(p, spec.Elevation[i])
		} else {
			spec.Costs[i] = m.cost()
			err = g.SetCost(p, spec.Costs[i])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestAgreesWithDijkstraUnderEdits(t *testing.T) {
	var worn nav.Searcher
	for seed := range uint64(600) {
		m := newMaker(seed)
		spec := m.spec()
		g, tw := must(nav.NewGrid(spec)), twin{spec}
		for range 4 {
			from := m.tile(spec)
			want, fresh := tw.dijkstra(from), must(nav.NewGrid(spec))
			checkRegion(t, seed, g.Region(from), tw, want)
			for range 12 {
				to := m.tile(spec)
				best := want[to.Y*spec.Width+to.X]
				path, cost, ok := worn.Path(nil, g, from, to)
				if ok == math.IsInf(best, 1) {
					t.Fatalf("seed %d: %v to %v: found is %v, but the best costs %v", seed, from, to, ok, best)
				}
				if !ok {
					continue
				}
				end, _ := tw.at(append([]image.Point{from}, path...)[len(path)])
				if math.Abs(cost-best) > 1e-6 || math.Abs(tw.walk(from, path)-cost) > 1e-9 || tw.tile(end) != to || !g.Walkable(from, path) {
					t.Fatalf("seed %d: %v to %v: %v costs %v (walked: %v), want %v", seed, from, to, path, cost, tw.walk(from, path), best)
				}
				if again, same, _ := new(nav.Searcher).Path(nil, fresh, from, to); !slices.Equal(path, again) || same != cost {
					t.Fatalf("seed %d: history shows: %v, but a fresh grid gives %v", seed, path, again)
				}
			}
			edit(t, m, g, spec)
		}
	}
}

func checkRegion(t *testing.T, seed uint64, r nav.Region, tw twin, costs []float64) {
	var got, want []image.Point
	for k := range r.Len() {
		got = append(got, r.Tile(k))
	}
	for i, c := range costs {
		if !math.IsInf(c, 1) {
			want = append(want, tw.tile(i))
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("seed %d: the region is %v, want %v", seed, got, want)
	}
}

func TestWalkableSeesExactlyTheEditsThatCutAPath(t *testing.T) {
	var s nav.Searcher
	cut := 0
	for seed := range uint64(1000) {
		m := newMaker(seed)
		spec := m.spec()
		g, from := must(nav.NewGrid(spec)), m.tile(spec)
		path, _, _ := s.Path(nil, g, from, m.tile(spec))
		edit(t, m, g, spec)
		want := !math.IsInf(twin{spec}.walk(from, path), 1)
		if len(path) > 0 && g.Walkable(from, path) != want {
			t.Fatalf("seed %d: Walkable is %v", seed, !want)
		}
		if !want {
			cut++
		}
	}
	if cut < 20 {
		t.Errorf("only %d paths were cut", cut)
	}
}

func TestPathAppendsAndDoesNotAllocate(t *testing.T) {
	for _, rows := range [][]string{{"....", ".##.", ".#.."}, {"....", ".##.", ".#2."}} {
		g := must(nav.NewGrid(drawn(rows...)))
		var s nav.Searcher
		path := []image.Point{{0, -1}}
		// Enough searches for the searcher's epoch to come round.
		allocs := testing.AllocsPerRun(70_000, func() { path, _, _ = s.Path(path[:1], g, image.Pt(0, 2), image.Pt(3, 2)) })
		if want := []image.Point{{0, -1}, {0, 0}, {3, 0}, {3, 2}}; !slices.Equal(path, want) || allocs > 0 {
			t.Errorf("got %v with %v allocations, want %v with none", path, allocs, want)
		}
	}
}

func TestPathCarriesOnPastAWrappingBorder(t *testing.T) {
	spec := drawn("..#..")
	spec.WrapX = true
	path, cost, _ := new(nav.Searcher).Path(nil, must(nav.NewGrid(spec)), image.Pt(6, 0), image.Pt(3, 0))
	if !slices.Equal(path, []image.Point{{3, 0}}) || cost != 3 {
		t.Errorf("got %v costing %v", path, cost)
	}
}

func TestGoroutinesShareAnEditedGridAndCloneIt(t *testing.T) {
	g := must(nav.NewGrid(drawn("...", "...")))
	g.SetCost(image.Pt(1, 0), 0)
	a, b := image.Pt(0, 0), image.Pt(2, 0)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			own := g.Clone()
			own.SetCost(image.Pt(1, 1), 0)
			if _, cost, _ := new(nav.Searcher).Path(nil, g, a, b); cost != 4 || own.Connected(a, b) {
				t.Errorf("the shared grid gives %v; the clone is connected: %v", cost, own.Connected(a, b))
			}
		})
	}
	wg.Wait()
}

func TestBadGridsAndEditsAreRefused(t *testing.T) {
	one := []float64{1}
	for want, spec := range map[string]nav.GridSpec{
		"is empty":           {},
		"too large":          {Width: 99999, Height: 99999},
		"needs 2 costs":      {Width: 2, Height: 1, Costs: one},
		"(1,0) costs NaN":    {Width: 2, Height: 1, Costs: []float64{1, math.NaN()}},
		"needs 1 elevations": {Width: 1, Height: 1, Costs: one, Elevation: []float64{}},
		"slope":              {Width: 1, Height: 1, Costs: one, MaxSlope: -1},
	} {
		if _, err := nav.NewGrid(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	g, in, out := must(nav.NewGrid(drawn("."))), image.Pt(0, 0), image.Pt(0, 1)
	if slices.Contains([]error{g.SetCost(out, 1), g.SetCost(in, -1), g.SetElevation(in, 1), g.SetElevation(out, 1)}, nil) {
		t.Error("a bad edit was accepted")
	}
	if _, _, ok := new(nav.Searcher).Path(nil, g, in, out); ok {
		t.Error("found a path off the grid")
	}
}
