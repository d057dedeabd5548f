package sense

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/terrain"
)

const hedge = 2

func drawn(t *testing.T, rows ...string) Scene {
	m, err := terrain.New(len(rows[0]), len(rows), []terrain.Type{{Name: "floor"}, {Name: "wall", Opaque: true}, {Name: "hedge", Opaque: true}})
	if err != nil {
		t.Fatal(err)
	}
	for y, row := range rows {
		for x, c := range row {
			m.Set(image.Pt(x, y), map[rune]terrain.TypeID{'#': 1, 'h': hedge}[c])
		}
	}
	return Scene{Map: m}
}

func at(x, y int) terrain.Vec { return terrain.Centre(image.Pt(x, y)) }

func TestAConeIncludesItsEdges(t *testing.T) {
	for _, c := range []struct {
		degrees, x, y float64
		want          bool
	}{{90, 3, 3, true}, {90, 3, -3.001, false}, {90, 0, 0, true}, {180, 0, 5, true}, {180, -0.001, 5, false}, {270, -1, 1, true}, {270, -1, 0.9, false}, {360, -1, 0, true}} {
		if got := NewCone(c.degrees).Holds(terrain.Vec{X: 2}, terrain.Vec{X: c.x, Y: c.y}); got != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestDistancesGoRoundObstacles(t *testing.T) {
	fenced := drawn(t, "...", "...", "...")
	fenced.Blocks = NewBlocks(3, 3, [][]terrain.Vec{{{X: 1, Y: -1}, {X: 1, Y: 2.2}}})
	wrapped := drawn(t, ".#...", ".#...")
	wrapped.Map.WrapX = true
	for name, c := range map[string]struct {
		scene Scene
		to    terrain.Vec
		want  float64
	}{
		"open":    {drawn(t, "...", "..."), at(2, 1), math.Sqrt(5)},
		"wall":    {drawn(t, ".#.", ".#.", "..."), at(2, 0), 2 + 2*math.Sqrt2},
		"sealed":  {drawn(t, ".#.", ".#."), at(2, 0), math.Inf(1)},
		"corners": {drawn(t, ".#", "#."), at(1, 1), math.Inf(1)},
		"fence":   {fenced, at(1, 0), 5},
		"wrapped": {wrapped, at(2, 0), 3},
	} {
		var s Spread
		s.From(c.scene, at(0, 0))
		if _, ok := s.Distance(c.to, min(c.want-0.01, 100)); ok {
			t.Errorf("%s: it is within less than %v", name, c.want)
		}
		if got, ok := s.Distance(c.to, 100); ok != (c.want < 100) || ok && math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s: got %v, %v, want %v", name, got, ok, c.want)
		}
	}
}

func TestEachObstacleMufflesOnce(t *testing.T) {
	scene := drawn(t, ".##h.....")
	scene.Blocks = NewBlocks(9, 1, [][]terrain.Vec{{{X: 6, Y: -1}, {X: 8.2, Y: -1}, {X: 8.2, Y: 2}, {X: 6, Y: 2}}})
	m := Muffling{Through: 0.5, Tiles: map[terrain.TypeID]float64{hedge: 0.25}}
	var s Spread
	s.From(scene, at(0, 0))
	if !s.Hears(at(8, 0), 8*2*4*2, 10, m) || s.Hears(at(8, 0), 8*2*4*2-0.01, 10, m) {
		t.Error("a wall, a hedge and a roadblock should leave a sixteenth")
	}
	s.From(drawn(t, ".#", "#."), at(0, 0))
	if s.Hears(at(1, 1), 2.8, 10, m) || !s.Hears(at(1, 1), 2.9, 10, m) {
		t.Error("touching corners should leave half")
	}
}

func TestTheSearchAndTheIndexAgreeWithTryingEverything(t *testing.T) {
	r := chance.New(1)
	point := func() terrain.Vec { return terrain.Vec{X: 30 * r.Float64(), Y: 30 * r.Float64()} }
	scene := drawn(t, slices.Repeat([]string{".............................."}, 30)...)
	for range 120 {
		scene.Map.Set(image.Pt(r.IntN(30), r.IntN(30)), 1)
	}
	fences := [][]terrain.Vec{{point(), point()}, {point(), point()}, {point(), point()}}
	scene.Blocks = NewBlocks(30, 30, fences)
	origin, ways := point(), map[image.Point]float64{}
	var s Spread
	s.From(scene, origin)
	s.steps(origin, func(tile image.Point, step float64) { ways[tile] = step })
	for shortened := true; shortened; {
		shortened = false
		for from, way := range ways {
			s.steps(terrain.Centre(from), func(tile image.Point, step float64) {
				if known, ok := ways[tile]; !ok || way+step < known {
					ways[tile], shortened = way+step, true
				}
			})
		}
	}
	for range 300 {
		to, limit, want := point(), 40*r.Float64(), math.Inf(1)
		s.steps(to, func(tile image.Point, step float64) {
			if way, ok := ways[tile]; ok {
				want = min(want, way+step)
			}
		})
		if scene.Clear(origin, to) {
			want = to.Distance(origin)
		}
		if got, ok := s.Distance(to, limit); ok != (want <= limit) || ok && math.Abs(got-want) > 1e-9 {
			t.Fatalf("to %v within %v: got %v, want %v", to, limit, got, want)
		}
		if scene.Blocks.Between(origin, to) != slices.ContainsFunc(fences, func(f []terrain.Vec) bool { return edge{from: f[0], to: f[1]}.touches(origin, to) }) {
			t.Fatalf("the index is wrong about the line to %v", to)
		}
	}
}
