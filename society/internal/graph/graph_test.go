package graph

import (
	"math"
	"testing"
)

func build(nodes ...[]int32) *Graph {
	g := New(len(nodes), 0)
	for _, neighbours := range nodes {
		g.Add(neighbours)
	}
	return g
}

func TestMeasuresOfKnownGraphs(t *testing.T) {
	for name, c := range map[string]struct {
		g    *Graph
		want [3]float64 // clustering, assortativity, mean path
	}{
		"empty":              {build(), [3]float64{0, 0, 0}},
		"triangle":           {build([]int32{1, 2}, []int32{0, 2}, []int32{0, 1}), [3]float64{1, 0, 1}},
		"star":               {build([]int32{1, 2, 3}, []int32{0}, []int32{0}, []int32{0}), [3]float64{0, -1, 1.5}},
		"path":               {build([]int32{1}, []int32{0, 2}, []int32{1, 3}, []int32{2}), [3]float64{0, -0.5, 10.0 / 6}},
		"triangle with tail": {build([]int32{1, 2}, []int32{0, 2}, []int32{0, 1, 3}, []int32{2}), [3]float64{7.0 / 12, -5.0 / 7, 8.0 / 6}},
		"triangle and pair":  {build([]int32{1, 2}, []int32{0, 2}, []int32{0, 1}, []int32{4}, []int32{3}), [3]float64{0.6, 1, 1}},
	} {
		for i, got := range []float64{c.g.Clustering(), c.g.Assortativity(), c.g.MeanPath(100)} {
			if math.Abs(got-c.want[i]) > 1e-12 {
				t.Errorf("%s: measure %d is %v, want %v", name, i, got, c.want[i])
			}
		}
	}
}
