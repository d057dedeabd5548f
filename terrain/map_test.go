package terrain_test

import (
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/folkwork/folkwork/terrain"
)

const grass, wall terrain.TypeID = 0, 1

func field(t testing.TB, w, h int) *terrain.Map {
	m, err := terrain.New(w, h, []terrain.Type{
		{Name: "grass", Cost: map[string]float64{terrain.Ground: 2}},
		{Name: "wall", Opaque: true},
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestClonesAreIndependentBothWays(t *testing.T) {
	m, p := field(t, 3, 2), image.Pt(2, 1)
	m.AddLayer("sugar").Fill(1)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			c := m.Clone()
			c.Set(p, wall)
			c.Layer("sugar").Add(1)
			if got := maps.Collect(c.Changes(m)); len(got) != 1 || got[p] != wall || m.Layer("sugar").At(p) != 1 {
				t.Errorf("changes: %v; original sugar: %v", got, m.Layer("sugar").At(p))
			}
		})
	}
	wg.Wait()
	c := m.Clone()
	m.Set(p, wall)
	m.Layer("sugar").Set(p, 9)
	if c.At(p) != grass || c.Layer("sugar").At(p) != 1 {
		t.Error("editing the original changed its clone")
	}
	if got := m.Costs(terrain.Ground); !slices.Equal(got, []float64{2, 2, 2, 2, 2, 0}) {
		t.Errorf("costs: %v", got)
	}
}

func TestWrap(t *testing.T) {
	m := field(t, 4, 3)
	m.WrapX = true
	for p, want := range map[image.Point]image.Point{{4, 0}: {0, 0}, {-1, 2}: {3, 2}, {-9, 1}: {3, 1}} {
		if got, ok := m.Wrap(p); !ok || got != want {
			t.Errorf("%v wraps to %v, %v", p, got, ok)
		}
	}
	if _, ok := m.Wrap(image.Pt(5, 3)); ok {
		t.Error("the bottom border wraps")
	}
}

func TestBadMapsAreRefused(t *testing.T) {
	plain := []terrain.Type{{Name: "a"}}
	for _, c := range []struct {
		w, h  int
		types []terrain.Type
		want  string
	}{
		{0, 1, plain, "empty"},
		{20000, 5, plain, "too large"},
		{math.MaxInt, math.MaxInt, plain, "too large"},
		{1, 1, nil, "from 1 to 256"},
		{1, 1, append(plain, plain...), `two tile types are called "a"`},
		{1, 1, []terrain.Type{{Name: "a", Cost: map[string]float64{"air": 0}}}, "costs 0 by air"},
	} {
		if _, err := terrain.New(c.w, c.h, c.types); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
