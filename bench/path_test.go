package bench

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/paths"

	"github.com/folkwork/folkwork/bench/models"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/terrain"
)

// octile gives gruid the rule of the Moving AI benchmarks, in whole numbers.
type octile struct {
	width, height int
	open          []bool
	near          []gruid.Point
}

const straightCost, diagonalCost = 100_000, 141_421

func (o *octile) passable(x, y int) bool {
	return uint(x) < uint(o.width) && uint(y) < uint(o.height) && o.open[y*o.width+x]
}

func (o *octile) Neighbors(p gruid.Point) []gruid.Point {
	o.near = o.near[:0]
	for y := p.Y - 1; y <= p.Y+1; y++ {
		for x := p.X - 1; x <= p.X+1; x++ {
			if (x != p.X || y != p.Y) && o.passable(x, y) && o.passable(x, p.Y) && o.passable(p.X, y) {
				o.near = append(o.near, gruid.Point{X: x, Y: y})
			}
		}
	}
	return o.near
}

func (o *octile) Cost(p, q gruid.Point) int {
	if p.X != q.X && p.Y != q.Y {
		return diagonalCost
	}
	return straightCost
}

func (o *octile) Estimation(p, q gruid.Point) int {
	dx, dy := max(p.X-q.X, q.X-p.X), max(p.Y-q.Y, q.Y-p.Y)
	return straightCost*max(dx, dy) + (diagonalCost-straightCost)*min(dx, dy)
}

// A finder returns the length of a shortest path.
type finder func(from, to image.Point) float64

func gruidFinder(spec nav.GridSpec) finder {
	rule := &octile{width: spec.Width, height: spec.Height}
	for _, cost := range spec.Costs {
		rule.open = append(rule.open, cost > 0)
	}
	searcher := paths.NewPathRange(gruid.NewRange(0, 0, spec.Width, spec.Height))
	return func(from, to image.Point) float64 {
		path, total := searcher.AstarPath(rule, gruid.Point(from), gruid.Point(to)), 0
		for i := 1; i < len(path); i++ {
			total += rule.Cost(path[i-1], path[i])
		}
		return float64(total) / straightCost
	}
}

func navFinder(b *testing.B, spec nav.GridSpec) finder {
	grid, err := nav.NewGrid(spec)
	if err != nil {
		b.Fatal(err)
	}
	var searcher nav.Searcher
	var path []image.Point
	return func(from, to image.Point) (length float64) {
		path, length, _ = searcher.Path(path[:0], grid, from, to)
		return length
	}
}

// movingAI returns a benchmark map and every tenth of its queries.
func movingAI(b *testing.B, name string) (nav.GridSpec, []mapfile.Query) {
	spec, all, err := models.MovingAI(os.DirFS("../../shared/data/movingai"), name)
	if err != nil {
		b.Skipf("the Moving AI maps are not here: %v", err)
	}
	var queries []mapfile.Query
	for i := 5; i < len(all); i += 10 {
		queries = append(queries, all[i])
	}
	return spec, queries
}

// answering returns a round that answers the queries, and checks each length.
func answering(b *testing.B, queries []mapfile.Query, find finder) func() float64 {
	return func() float64 {
		for _, q := range queries {
			if got := find(q.From, q.To); math.Abs(got-q.Length) > 0.01 {
				b.Fatalf("%+v: got %v", q, got)
			}
		}
		return float64(len(queries))
	}
}

func BenchmarkPath(b *testing.B) {
	for _, name := range []string{"brc202d", "Aftershock", "16room_000"} {
		b.Run(name, func(b *testing.B) {
			spec, queries := movingAI(b, name)
			ours := answering(b, queries, navFinder(b, spec))
			if n := testing.AllocsPerRun(1, func() { ours() }); n > 0 {
				b.Errorf("a warm searcher allocated %v times", n)
			}
			compare(b, "query", []string{"nav", "gruid"}, []func() float64{ours, answering(b, queries, gruidFinder(spec))})
		})
	}
}

// BenchmarkNav measures the rest of package nav on one map.
func BenchmarkNav(b *testing.B) {
	spec, queries := movingAI(b, "Aftershock")
	grid, _ := nav.NewGrid(spec)
	mesh, _ := grid.Mesh(0)
	var searcher nav.Searcher
	measure := func(name string, do func(q mapfile.Query)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				do(queries[i*37%len(queries)]) // The stride mixes short queries with long.
			}
		})
	}
	measure("build-grid", func(mapfile.Query) { nav.NewGrid(spec) })
	measure("build-mesh", func(mapfile.Query) { grid.Mesh(0) })
	measure("flow", func(q mapfile.Query) { searcher.Flow(grid, q.To) })
	measure("mesh-path", func(q mapfile.Query) { searcher.MeshPath(nil, mesh, terrain.Centre(q.From), terrain.Centre(q.To)) })
	measure("edit-then-regions", func(q mapfile.Query) {
		grid.SetCost(q.From, 0)
		grid.SetCost(q.From, 1)
		grid.Connected(q.From, q.To)
	})
	grid.SetCost(queries[0].From, 2)
	measure("weighted-path", func(q mapfile.Query) { searcher.Path(nil, grid, q.From, q.To) })
}

// BenchmarkTown measures weighted search, between tiles anywhere in a town and between tiles
// near each other. A grid's first queries have no landmarks, and one of them sets those up.
func BenchmarkTown(b *testing.B) {
	spec, r := models.Town(), rand.New(rand.NewPCG(3, 4))
	var searcher nav.Searcher
	walk := func(grid *nav.Grid, side int) {
		for {
			corner := image.Pt(r.IntN(spec.Width-side+1), r.IntN(spec.Height-side+1))
			from, to := corner.Add(image.Pt(r.IntN(side), r.IntN(side))), corner.Add(image.Pt(r.IntN(side), r.IntN(side)))
			if _, _, ok := searcher.Path(nil, grid, from, to); ok {
				return
			}
		}
	}
	grid, _ := nav.NewGrid(spec)
	b.Run("first-thousand", func(b *testing.B) {
		for b.Loop() {
			grid, _ = nav.NewGrid(spec)
			for range 1000 {
				walk(grid, spec.Width)
			}
		}
	})
	for _, side := range []int{spec.Width, 100} {
		b.Run(fmt.Sprint("within-", side), func(b *testing.B) {
			for b.Loop() {
				walk(grid, side)
			}
		})
	}
}
