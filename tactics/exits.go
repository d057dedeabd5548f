package tactics

import (
	"cmp"
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/terrain"
)

// An Exit is an unbroken stretch of ground that a prey can leave by.
type Exit struct {
	// Tiles has a tile's centre for each unit of its width, in order round the prey.
	Tiles []terrain.Vec
	// Lead is that of the prey's best line through it.
	Lead float64
	// Ring says that it goes all the way round.
	Ring bool
}

// Exits returns the shortest cordon that cuts every line from the prey to the horizon,
// with the prey's best exit first. Among roadblocks that is the gaps between them. The
// cordon comes nearer than a berth only for a narrow gap, so in the open it is a ring.
func (t *Tree) Exits(berth float64) (exits []Exit) {
	type gap struct {
		door
		lead float64
	}
	var gaps []gap
	inside := t.cordon(berth)
	for i, n := range t.nodes {
		for k, j := range n.edges {
			if inside[i] && !inside[j] {
				for _, d := range n.links[k].doors {
					gaps = append(gaps, gap{d, t.worth[j]})
				}
			}
		}
	}
	middle := func(g gap) terrain.Vec { return g.in.Towards(g.out, 0.5) }
	for len(gaps) > 0 { // gather those that touch the first at the front
		e, gathered := Exit{Lead: math.Inf(-1)}, 1
		for i := 0; i < gathered; i++ {
			e.Tiles, e.Lead = append(e.Tiles, gaps[i].out), max(e.Lead, gaps[i].lead)
			for j := gathered; j < len(gaps); j++ {
				if middle(gaps[i]).Distance(middle(gaps[j])) < 1.1 {
					gaps[gathered], gaps[j] = gaps[j], gaps[gathered]
					gathered++
				}
			}
		}
		e.arrange(t.prey.At)
		exits, gaps = append(exits, e), gaps[gathered:]
	}
	slices.SortStableFunc(exits, func(a, b Exit) int { return cmp.Compare(b.Lead, a.Lead) })
	return exits
}

func bearing(from, to terrain.Vec) float64 { return fmath.Atan2(to.Y-from.Y, to.X-from.X) }

// arrange puts the tiles in order round a point, starting after the widest break.
func (e *Exit) arrange(centre terrain.Vec) {
	slices.SortStableFunc(e.Tiles, func(a, b terrain.Vec) int { return cmp.Compare(bearing(centre, a), bearing(centre, b)) })
	last := len(e.Tiles) - 1
	first, widest := 0, bearing(centre, e.Tiles[0])+2*math.Pi-bearing(centre, e.Tiles[last])
	for i := range last {
		if gap := bearing(centre, e.Tiles[i+1]) - bearing(centre, e.Tiles[i]); gap > widest {
			first, widest = i+1, gap
		}
	}
	e.Tiles = slices.Concat(e.Tiles[first:], e.Tiles[:first])
	e.Ring = widest < 1 && e.Tiles[0].Distance(e.Tiles[last]) < 2.5
}

// cordon says which nodes are on the prey's side of a least cut. It sends all the flow
// that the doors can take from the root to the horizon, by shortest paths.
func (t *Tree) cordon(berth float64) (inside []bool) {
	room := make([][]int, len(t.nodes)) // by node and link
	for i, n := range t.nodes {
		room[i] = make([]int, len(n.edges))
		for k := range n.edges {
			for _, d := range n.links[k].doors {
				near := berth / max(t.prey.At.Distance(d.in.Towards(d.out, 0.5)), 0.5)
				room[i][k] += int(16 * min(max(near*near, (1+1/near)/2), 1e4))
			}
		}
	}
	type hop struct{ node, link int }
	inside, came := make([]bool, len(t.nodes)), make([]hop, len(t.nodes))
	for reached := make([]int, 0, len(t.nodes)); len(t.nodes) > 0 && !t.nodes[0].open(); {
		clear(inside)
		inside[0], reached = true, append(reached[:0], 0)
		for next := 0; next < len(reached); next++ {
			i := reached[next]
			for k, j := range t.nodes[i].edges {
				if !inside[j] && room[i][k] > 0 {
					inside[j], came[j], reached = true, hop{i, k}, append(reached, j)
				}
			}
		}
		ends := slices.DeleteFunc(reached, func(i int) bool { return !t.nodes[i].open() })
		if len(ends) == 0 {
			break
		}
		for _, end := range ends {
			flow := math.MaxInt
			for j := end; j != 0; j = came[j].node {
				flow = min(flow, room[came[j].node][came[j].link])
			}
			for j := end; j != 0; j = came[j].node {
				room[came[j].node][came[j].link] -= flow
				if back := slices.Index(t.nodes[j].edges, came[j].node); back >= 0 {
					room[j][back] += flow
				}
			}
		}
	}
	return inside
}
