package nav_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/terrain"
)

func vec(x, y float64) terrain.Vec { return terrain.Vec{X: x, Y: y} }

func distance(a, b terrain.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func turn(a, b, c terrain.Vec) float64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

// hits reports whether the line from a to b crosses an edge of a roadblock.
func hits(areas []nav.Area, a, b terrain.Vec) bool {
	for _, area := range areas {
		for i, p := range area.Outline {
			q := area.Outline[(i+1)%len(area.Outline)]
			if area.Cost == 0 && turn(a, b, p)*turn(a, b, q) <= 0 && turn(p, q, a)*turn(p, q, b) < 0 {
				return true
			}
		}
	}
	return false
}

// shortest is Dijkstra's search between all pairs of points that see each other,
// among the ends and four points just off each vertex.
func shortest(areas []nav.Area, side, off float64, from, to terrain.Vec) float64 {
	points := []terrain.Vec{from, to}
	for _, area := range areas {
		for _, p := range area.Outline {
			points = append(points, vec(p.X-off, p.Y-off), vec(p.X+off, p.Y-off), vec(p.X-off, p.Y+off), vec(p.X+off, p.Y+off))
		}
	}
	points = slices.DeleteFunc(points, func(p terrain.Vec) bool { return min(p.X, p.Y) < 0 || max(p.X, p.Y) > side })
	costs, done := slices.Repeat([]float64{math.Inf(1)}, len(points)), make([]bool, len(points))
	costs[0] = 0
	for {
		best := 1
		for i := range points {
			if !done[i] && costs[i] < costs[best] {
				best = i
			}
		}
		if done[best] = true; best == 1 {
			return costs[1]
		}
		for i, p := range points {
			if c := costs[best] + distance(points[best], p); c < costs[i] && !hits(areas, points[best], p) {
				costs[i] = c
			}
		}
	}
}

// scatter draws polygons that overlap each other, themselves and the border.
// With whole, their vertices are whole numbers, so that many edges coincide.
func scatter(r *rand.Rand, side float64, whole bool, costs ...float64) (areas []nav.Area) {
	for range r.IntN(10) {
		area, x, y := nav.Area{Cost: costs[r.IntN(len(costs))]}, r.Float64()*side, r.Float64()*side
		for range 2 + r.IntN(4) {
			v := vec(x+(r.Float64()-0.5)*side/2, y+(r.Float64()-0.5)*side/2)
			if whole {
				v = vec(math.Round(v.X), math.Round(v.Y))
			}
			area.Outline = append(area.Outline, v)
		}
		areas = append(areas, area)
	}
	return areas
}

func TestMeshPathsAreShortestAndCrossNoRoadblock(t *testing.T) {
	const side = 20
	var s nav.Searcher
	bent := 0
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 3))
		areas := scatter(r, side, false, 0)
		mesh := must(nav.NewMesh(nav.MeshSpec{Width: side, Height: side, Areas: areas}))
		for range 5 {
			from, to := vec(r.Float64()*side, r.Float64()*side), vec(r.Float64()*side, r.Float64()*side)
			if !mesh.Open(from) || !mesh.Open(to) {
				continue
			}
			path, cost, ok := s.MeshPath(nil, mesh, from, to)
			if want := shortest(areas, side, 0.001, from, to); ok == math.IsInf(want, 1) || ok && math.Abs(cost-want) > 0.02 {
				t.Fatalf("seed %d: %v to %v: %v costs %v, want %v", seed, from, to, path, cost, want)
			}
			for _, p := range path {
				if hits(areas, from, p) {
					t.Fatalf("seed %d: %v crosses a roadblock", seed, path)
				}
				cost, from = cost-distance(from, p), p
			}
			if bent += min(len(path)/2, 1); math.Abs(cost) > 1e-6 || ok && from != to {
				t.Fatalf("seed %d: %v ends at %v, and its cost is out by %v", seed, path, from, cost)
			}
		}
	}
	if bent < 200 {
		t.Errorf("only %d paths had to turn", bent)
	}
}

func TestWeightsChangeNeitherWhatIsReachableNorWhatIsBlocked(t *testing.T) {
	const side = 12
	var s nav.Searcher
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 4))
		spec := nav.MeshSpec{Width: side, Height: side, Areas: scatter(r, side, seed%2 == 0, 0, 0, 0.5, 3), Clearance: 0.3 * float64(r.IntN(2)), Spacing: 0.5}
		weighted := must(nav.NewMesh(spec))
		spec.Areas = slices.DeleteFunc(spec.Areas, func(a nav.Area) bool { return a.Cost > 0 })
		plain := must(nav.NewMesh(spec))
		for range 5 {
			from, to := vec(r.Float64()*side, r.Float64()*side), vec(r.Float64()*side, r.Float64()*side)
			_, length, want := s.MeshPath(nil, plain, from, to)
			path, cost, ok := s.MeshPath(nil, weighted, from, to)
			if ok != want || ok != weighted.Connected(from, to) || cost < length/2-1e-6 || cost > length*3.1 {
				t.Fatalf("seed %d: got %v, %v; with no weights %v, %v", seed, cost, ok, length, want)
			}
			for _, p := range path {
				if hits(spec.Areas, from, p) {
					t.Fatalf("seed %d: %v crosses a roadblock", seed, path)
				}
				from = p
			}
		}
	}
}

// A path between two costs bends as light does, by Fermat's principle.
func TestMeshPathRefracts(t *testing.T) {
	marsh := nav.Area{Outline: []terrain.Vec{vec(0, 100), vec(100, 0), vec(100, 100)}, Cost: 3}
	mesh := must(nav.NewMesh(nav.MeshSpec{Width: 100, Height: 100, Areas: []nav.Area{marsh}}))
	from, to, want := vec(10, 60), vec(90, 50), math.Inf(1)
	for x := 0.0; x < 100; x += 0.001 {
		want = min(want, distance(from, vec(x, 100-x))+3*distance(vec(x, 100-x), to))
	}
	if path, cost, _ := new(nav.Searcher).MeshPath(nil, mesh, from, to); len(path) != 2 || cost < want-1e-6 || cost > want*1.0005 {
		t.Errorf("%v costs %v, want %v", path, cost, want)
	}
}

func TestMeshOfAGridIsNoWorseThanTheGrid(t *testing.T) {
	var s nav.Searcher
	var meshTotal, gridTotal [2]float64
	for seed := range uint64(300) {
		m := newMaker(seed)
		spec := m.spec()
		spec.WrapX, spec.WrapY, spec.FourWay, spec.Elevation = false, false, false, nil
		g, weighted := must(nav.NewGrid(spec)), min(len(m.weights)-1, 1)
		mesh := must(g.Mesh([]float64{0, 0.25, 0.49}[seed%3]))
		for range 8 {
			a, b := m.tile(spec), m.tile(spec)
			_, gridCost, want := s.Path(nil, g, a, b)
			from := terrain.Centre(a)
			path, cost, ok := s.MeshPath(nil, mesh, from, terrain.Centre(b))
			if ok != want || weighted == 0 && cost > gridCost+1e-6 {
				t.Fatalf("seed %d: %v to %v: the mesh gives %v, %v, and the grid %v, %v", seed, a, b, cost, ok, gridCost, want)
			}
			meshTotal[weighted] += cost
			gridTotal[weighted] += gridCost
			for _, to := range path {
				for p := range terrain.Crossings(from, to) {
					if !g.Open(p) {
						t.Fatalf("seed %d: %v enters %v", seed, path, p)
					}
				}
				from = to
			}
		}
	}
	if meshTotal[0] >= gridTotal[0] || meshTotal[1] >= gridTotal[1] {
		t.Errorf("mesh paths cost %v in all, and grid paths %v", meshTotal, gridTotal)
	}
}

func TestClearanceClosesNarrowGaps(t *testing.T) {
	g := must(nav.NewGrid(drawn("...#...", ".......", "...#...")))
	a, b := terrain.Centre(image.Pt(1, 1)), terrain.Centre(image.Pt(5, 1))
	if !must(g.Mesh(0.49)).Connected(a, b) || must(g.Mesh(0.51)).Connected(a, b) || must(g.Mesh(5)).Open(a) {
		t.Error("a gap of one tile should let through a walker under one tile wide, and no other")
	}
}

func TestBadMeshesAreRefused(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 5))
	tangle := nav.Area{Cost: 2}
	for range 3000 {
		tangle.Outline = append(tangle.Outline, vec(r.Float64(), r.Float64()))
	}
	for want, spec := range map[string]nav.MeshSpec{
		"width and height":    {Width: math.NaN(), Height: 1},
		"clearance":           {Width: 1, Height: 1, Clearance: -1},
		"area 0 costs -1":     {Width: 1, Height: 1, Areas: []nav.Area{{Cost: -1}}},
		"area 0 has a corner": {Width: 1, Height: 1, Areas: []nav.Area{{Outline: []terrain.Vec{vec(0, math.NaN())}}}},
		"too intricate":       {Width: 1, Height: 1, Areas: slices.Repeat([]nav.Area{tangle}, 2000)},
	} {
		if _, err := nav.NewMesh(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
