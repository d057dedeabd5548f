package tactics

import (
	"cmp"
	"slices"

	"github.com/folkwork/folkwork/terrain"
)

// A Role is a hunter's part in surrounding a prey.
type Role string

// The roles.
const (
	Chase Role = "chase" // goes for the prey, from its post
	Block Role = "block" // holds a gap that is narrow enough to shut
	Flank Role = "flank" // closes in over open ground
)

// A Post is where a hunter should be, and what for.
type Post struct {
	Role Role
	At   terrain.Vec
}

// guarded is the width, in tiles, that one hunter can shut.
const guarded = 3

// Surround returns a post for each of the tree's hunters. They take the prey's best
// [Tree.Exits] first, and then spread along the widest. Those to spare chase; if none is,
// then the one nearest to its post does.
func (t *Tree) Surround(berth float64) []Post {
	exits := t.Exits(berth)
	var from, points []terrain.Vec
	for _, h := range t.hunters {
		from = append(from, h.At)
	}
	var posts []Post
	for i, share := range shareOut(exits, len(from)) {
		tiles, role, first := exits[i].Tiles, Flank, 0
		if len(tiles) <= guarded*share {
			role = Block
		}
		if exits[i].Ring { // which may as well start where a hunter is
			first = slices.Index(tiles, nearest(tiles, nearest(from, t.prey.At)))
		} else if share > 0 {
			first = len(tiles) / (2 * share)
		}
		for k := range share {
			at := tiles[(first+k*len(tiles)/share)%len(tiles)]
			posts, points = append(posts, Post{role, at}), append(points, at)
		}
	}
	given, chaser := make([]Post, len(from)), -1
	for i, k := range Match(from, points) {
		switch {
		case k >= 0:
			given[i] = posts[k]
		case len(points) > 0:
			given[i] = Post{Chase, nearest(points, from[i])}
		default:
			given[i] = Post{Chase, t.prey.At}
		}
		if chaser < 0 || from[i].Distance(given[i].At) < from[chaser].Distance(given[chaser].At) {
			chaser = i
		}
	}
	if len(posts) == len(from) && chaser >= 0 {
		given[chaser].Role = Chase
	}
	return given
}

// shareOut says how many of some hunters each exit gets.
func shareOut(exits []Exit, hunters int) []int {
	shares := make([]int, len(exits))
	for n := range hunters {
		if n < len(exits) {
			shares[n]++
			continue
		}
		widest, width := -1, float64(guarded)
		for i, e := range exits {
			if each := float64(len(e.Tiles)) / float64(shares[i]); each > width {
				widest, width = i, each
			}
		}
		if widest >= 0 {
			shares[widest]++
		}
	}
	return shares
}

func nearest(points []terrain.Vec, to terrain.Vec) terrain.Vec {
	return slices.MinFunc(points, func(a, b terrain.Vec) int { return cmp.Compare(a.Distance(to), b.Distance(to)) })
}

// Match gives each agent the index of a place of its own, or -1 if they run out. No two
// could swap and lessen the sum of their squared distances.
func Match(agents, places []terrain.Vec) []int {
	given := make([]int, max(len(agents), len(places)))
	for i := range given {
		if given[i] = i; i >= len(places) {
			given[i] = -1
		}
	}
	cost := func(agent, place int) float64 {
		if agent >= len(agents) || place < 0 {
			return 0
		}
		d := agents[agent].Distance(places[place])
		return float64(d * d)
	}
	for improved := true; improved; {
		improved = false
		for i := range agents {
			for j := i + 1; j < len(given); j++ {
				if cost(i, given[j])+cost(j, given[i]) < cost(i, given[i])+cost(j, given[j]) {
					given[i], given[j], improved = given[j], given[i], true
				}
			}
		}
	}
	return given[:len(agents)]
}

// Divide cuts the ground within a walking distance of a point into a sector for each
// searcher, with equal shares of what is unseen, and returns where each should go: far
// out along the middle of its sector. Unseen gives a number from 0 to 1.
func (m *Mesh) Divide(centre terrain.Vec, reach float64, searchers []terrain.Vec, unseen func(terrain.Vec) float64) []terrain.Vec {
	type spot struct {
		at              terrain.Vec
		bearing, weight float64
	}
	var spots []spot
	var total float64
	s := m.searchFrom(centre)
	for _, i := range s.within(reach) {
		if n := &s.nodes[i]; i > 0 && n.cost <= reach {
			weight := float64((unseen(n.at) + 0.05) * n.cost)
			spots, total = append(spots, spot{n.at, bearing(centre, n.at), weight}), total+weight
		}
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(a.bearing, b.bearing) })
	goals, best := slices.Repeat([]terrain.Vec{centre}, len(searchers)), make([]float64, len(searchers))
	var passed float64
	for _, p := range spots {
		turn := float64((passed + float64(p.weight/2)) / total * float64(len(goals)))
		if k := min(int(turn), len(goals)-1); k >= 0 {
			along := turn - float64(k)
			if score := p.weight * along * (1 - along); score > best[k] {
				goals[k], best[k] = p.at, score
			}
		}
		passed += p.weight
	}
	given := make([]terrain.Vec, len(searchers))
	for i, k := range Match(searchers, goals) {
		given[i] = goals[k]
	}
	return given
}
