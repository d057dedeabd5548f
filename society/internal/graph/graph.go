// Package graph measures a large undirected network.
package graph

// A Graph lists each node's neighbours. Every edge appears from both its ends.
type Graph struct {
	ends       []int32 // node i's neighbours lie from ends[i] to ends[i+1]
	neighbours []int32
}

// New returns an empty graph with room for some nodes and edges.
func New(nodes, edges int) *Graph {
	return &Graph{ends: make([]int32, 1, nodes+1), neighbours: make([]int32, 0, 2*edges)}
}

// Add appends the next node, counting from 0.
func (g *Graph) Add(neighbours []int32) {
	g.neighbours = append(g.neighbours, neighbours...)
	g.ends = append(g.ends, int32(len(g.neighbours)))
}

func (g *Graph) nodes() int32          { return int32(len(g.ends) - 1) }
func (g *Graph) of(node int32) []int32 { return g.neighbours[g.ends[node]:g.ends[node+1]] }

// Clustering returns the mean local clustering. A node with fewer than two
// neighbours counts as 0.
func (g *Graph) Clustering() float64 {
	near, total := make([]uint8, g.nodes()), 0.0
	for node := range g.nodes() {
		circle, links := g.of(node), 0
		for _, n := range circle {
			near[n] = 1
		}
		for _, n := range circle {
			for _, m := range g.of(n) {
				links += int(near[m])
			}
		}
		for _, n := range circle {
			near[n] = 0
		}
		total += float64(links) / float64(max(len(circle)*(len(circle)-1), 1))
	}
	return total / float64(max(g.nodes(), 1))
}

// Assortativity returns the correlation between the degrees at the two ends of
// an edge, or 0 if they are all alike.
func (g *Graph) Assortativity() float64 {
	var sum, squares, products int64
	for node := range g.nodes() {
		degree := int64(len(g.of(node)))
		sum, squares = sum+degree*degree, squares+degree*degree*degree
		for _, n := range g.of(node) {
			products += degree * int64(len(g.of(n)))
		}
	}
	ends := float64(max(len(g.neighbours), 1))
	mean := float64(sum) / ends
	variance := float64(squares)/ends - float64(mean*mean)
	if variance < 1e-9 {
		return 0
	}
	return (float64(products)/ends - float64(mean*mean)) / variance
}

// MeanPath returns the mean distance from some evenly spaced nodes to all that
// they can reach.
func (g *Graph) MeanPath(sources int) float64 {
	var steps, reached int64
	distance, queue := make([]int32, g.nodes()), make([]int32, 0, g.nodes())
	sources = min(sources, int(g.nodes()))
	for i := range sources {
		source := int32((2*int64(i) + 1) * int64(g.nodes()) / int64(2*sources))
		clear(distance)
		distance[source], queue = 1, append(queue[:0], source)
		for at := 0; at < len(queue); at++ {
			from := queue[at]
			for _, n := range g.of(from) {
				if distance[n] == 0 {
					distance[n], queue = distance[from]+1, append(queue, n)
					steps, reached = steps+int64(distance[from]), reached+1
				}
			}
		}
	}
	return float64(steps) / float64(max(reached, 1))
}
