package network

import (
	"fmt"
	"maps"
	"slices"

	"github.com/folkwork/folkwork/chance"
)

// Groups links nodes only within their groups, each of which is a [Random] graph. A mean
// degree of +Inf links all of a group. Node i is in group[i], or in none if that is negative.
func Groups(group []int, meanDegree float64, s *chance.Stream) (*Graph, error) {
	members, links := map[int][]int{}, 0.0
	for node, id := range group {
		if id >= 0 {
			members[id] = append(members[id], node)
		}
	}
	ids := slices.Sorted(maps.Keys(members))
	for _, id := range ids {
		n := float64(len(members[id]))
		links += float64(n * min(meanDegree, n-1) / 2)
	}
	if !(meanDegree >= 0) {
		return nil, fmt.Errorf("the mean degree must be zero or more, not %v", meanDegree)
	}
	g, err := newGraph(len(group), links)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		nodes := members[id]
		within, err := Random(len(nodes), meanDegree, s)
		if err != nil {
			return nil, err
		}
		for _, e := range within.Edges {
			g.add(nodes[e[0]], nodes[e[1]])
		}
	}
	return g, nil
}
