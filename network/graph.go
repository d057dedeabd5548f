package network

import (
	"fmt"
	"math"
	"slices"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/fmath"
)

// MaxLinks bounds a network and a graph.
const MaxLinks = 100_000_000

// A Graph is a set of links between nodes numbered from 0.
type Graph struct {
	Nodes int
	Edges [][2]int32
	// Weights has a weight for each edge, or is nil if all are 1.
	Weights []float64
	// Names has each node's id in the file, for a graph that was read.
	Names []string
}

func newGraph(nodes int, links float64) (*Graph, error) {
	if nodes < 0 || nodes > math.MaxInt32 || links > MaxLinks {
		return nil, fmt.Errorf("%d nodes with %.0f links are past the limit of %d links", nodes, links, MaxLinks)
	}
	return &Graph{Nodes: nodes, Edges: make([][2]int32, 0, int(links+float64(4*math.Sqrt(links))))}, nil
}

func (g *Graph) add(a, b int) { g.Edges = append(g.Edges, [2]int32{int32(a), int32(b)}) }

// Complete links every pair of n nodes.
func Complete(n int) (*Graph, error) { return Random(n, math.Max(0, float64(n-1)), nil) }

// Random links each pair of n nodes with the same chance, which gives the mean
// degree asked for (Erdős and Rényi). It takes time in proportion to the links.
func Random(n int, meanDegree float64, s *chance.Stream) (*Graph, error) {
	if !(meanDegree >= 0) {
		return nil, fmt.Errorf("the mean degree must be zero or more, not %v", meanDegree)
	}
	p := math.Min(1, meanDegree/math.Max(1, float64(n-1)))
	g, err := newGraph(n, p*float64(n)*math.Max(0, float64(n-1))/2)
	if err != nil || p == 0 {
		return g, err
	}
	logMiss := fmath.Log1p(-p)
	for a, b := 1, -1; ; {
		if b++; p < 1 { // skip the pairs that miss
			b += int(min(fmath.Log1p(-s.Float64())/logMiss, 1<<61))
		}
		for b >= a && a < n {
			a, b = a+1, b-a
		}
		if a >= n {
			return g, nil
		}
		g.add(b, a)
	}
}

// SmallWorld links each of n nodes in a ring to its nearest ones, an even number
// of them, and then moves each link's far end at random with chance rewire (Watts
// and Strogatz).
func SmallWorld(n, degree int, rewire float64, s *chance.Stream) (*Graph, error) {
	if degree < 0 || degree%2 == 1 || degree >= n || !(rewire >= 0 && rewire <= 1) {
		return nil, fmt.Errorf("a small world of %d needs an even degree below that and a chance from 0 to 1, not %d and %v", n, degree, rewire)
	}
	g, err := newGraph(n, float64(n)*float64(degree/2))
	if err != nil {
		return nil, err
	}
	half, degrees := degree/2, slices.Repeat([]int{degree}, n)
	for a := range n {
		for step := range half {
			g.add(a, (a+step+1)%n)
		}
	}
	owns := func(a, b int) bool { return slices.Contains(g.Edges[a*half:][:half], [2]int32{int32(a), int32(b)}) }
	for i, e := range g.Edges {
		if a := int(e[0]); s.Chance(rewire) && degrees[a] < n-1 {
			b := a
			for b == a || owns(a, b) || owns(b, a) {
				b = s.IntN(n)
			}
			degrees[e[1]]--
			degrees[b]++
			g.Edges[i][1] = int32(b)
		}
	}
	return g, nil
}

// ScaleFree starts from a star, and has each further node link to a number of
// others, chosen in proportion to their degrees (Barabási and Albert).
func ScaleFree(n, each int, s *chance.Stream) (*Graph, error) {
	if each < 1 || each >= n {
		return nil, fmt.Errorf("each of %d nodes must bring from 1 to %d links, not %d", n, n-1, each)
	}
	g, err := newGraph(n, float64(n-each)*float64(each))
	if err != nil {
		return nil, err
	}
	for b := range each {
		g.add(0, b+1)
	}
	chosenBy := make([]int32, n)
	for a := each + 1; a < n; a++ {
		for before := len(g.Edges); len(g.Edges) < before+each; {
			end := s.IntN(2 * before)
			if b := g.Edges[end/2][end%2]; chosenBy[b] != int32(a) {
				chosenBy[b] = int32(a)
				g.add(int(b), a)
			}
		}
	}
	return g, nil
}
