package nav_test

import (
	"image"
	"math"
	"testing"

	"github.com/folkwork/folkwork/nav"
)

func TestFlowLeadsToTheNearestGoal(t *testing.T) {
	var s nav.Searcher
	for seed := range uint64(200) {
		m := newMaker(seed)
		spec := m.spec()
		g, tw, a, b := must(nav.NewGrid(spec)), twin{spec}, m.tile(spec), m.tile(spec)
		flow, toA, toB := s.Flow(g, a, b, a), tw.dijkstra(a), tw.dijkstra(b)
		g.SetCost(a, 0)
		for i := range toA {
			from, want := tw.tile(i), min(toA[i], toB[i])
			path, cost, ok := flow.Path(nil, from)
			end, _ := tw.at(append([]image.Point{from}, path...)[len(path)])
			if ok == math.IsInf(want, 1) || ok && (math.Abs(cost-want) > 1e-5 || math.Abs(tw.walk(from, path)-want) > 1e-5 || min(toA[end], toB[end]) != 0) {
				t.Fatalf("seed %d: from %v got %v, %v, %v; want a cost of %v", seed, from, path, cost, ok, want)
			}
		}
	}
}
