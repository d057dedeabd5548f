package tactics

import (
	"math"
	"slices"
	"sort"

	"github.com/folkwork/folkwork/terrain"
)

// maxAreas is how many areas a search opens at most.
const maxAreas = 4096

// A search grows a tree of cheapest ways over a mesh. Its first node is where it starts.
type search struct {
	mesh  *Mesh
	nodes []node
	index map[*patch]int
	queue queue
	// weight multiplies the cost of entering an area, and estimate is the least that
	// is left to pay from a point. Either may be nil.
	weight   func(*patch) float64
	estimate func(terrain.Vec) float64
}

type node struct {
	*patch
	at           terrain.Vec
	parent       int
	cost, factor float64
	settled      bool
	edges        []int // the nodes that the patch's links lead to, once it is expanded
}

// A queue has its least key last. It stays short, since it holds only a search's rim.
type queue []ticket

type ticket struct {
	key  float64
	node int
}

func (q *queue) push(key float64, node int) {
	*q = slices.Insert(*q, sort.Search(len(*q), func(i int) bool { return (*q)[i].key <= key }), ticket{key, node})
}

func (q *queue) pop() (t ticket) {
	t, *q = (*q)[len(*q)-1], (*q)[:len(*q)-1]
	return t
}

// searchFrom returns a search with no nodes if the point is off the mesh.
func (m *Mesh) searchFrom(from terrain.Vec) *search {
	s := &search{mesh: m, nodes: make([]node, 0, 64), index: make(map[*patch]int, 64), queue: make(queue, 0, 48)}
	if p := m.patchAt(from); p != nil {
		s.nodes, s.index[p] = append(s.nodes, node{patch: p, at: from, parent: -1}), 0
		s.queue.push(0, 0)
	}
	return s
}

// settle yields each node once its cheapest way is known.
func (s *search) settle(yield func(int) bool) {
	for len(s.queue) > 0 {
		if i := s.queue.pop().node; !s.nodes[i].settled {
			if s.nodes[i].settled = true; !yield(i) {
				return
			}
		}
	}
}

func (s *search) expand(i int) {
	links := s.mesh.linksOf(s.nodes[i].patch)
	s.nodes[i].edges = make([]int, len(links))
	for k, l := range links {
		j := s.nodeOf(l.to)
		from, to := &s.nodes[i], &s.nodes[j]
		from.edges[k] = j
		if to.settled {
			continue
		}
		if cost := from.cost + float64(toll(from, to)*to.factor); cost < to.cost {
			if to.cost, to.parent = cost, i; s.estimate != nil {
				cost += s.estimate(to.at)
			}
			s.queue.push(cost, j)
		}
	}
}

// toll is what the ground charges between two neighbours.
func toll(a, b *node) float64 {
	return float64(a.at.Distance(b.at) * (a.patch.cost + b.patch.cost) / 2)
}

func (s *search) nodeOf(p *patch) int {
	i, known := s.index[p]
	if !known {
		n := node{patch: p, at: p.centre, cost: math.Inf(1), factor: 1}
		if s.weight != nil {
			n.factor = s.weight(p)
		}
		i, s.index[p], s.nodes = len(s.nodes), len(s.nodes), append(s.nodes, n)
	}
	return i
}

// within settles the areas up to a cost, and those just past it, which stay unexpanded.
// It returns them in that order, so that a node comes after its parent.
func (s *search) within(cost float64) (order []int) {
	for i := range s.settle {
		if order = append(order, i); s.nodes[i].cost < cost && len(s.nodes) < maxAreas {
			s.expand(i)
		}
	}
	return order
}

// Best returns the centre of the area with the highest value, among those within about a
// walking distance. If none is better than where it starts, it returns that point.
func (m *Mesh) Best(from terrain.Vec, reach float64, value func(terrain.Vec) float64) terrain.Vec {
	s, best, highest := m.searchFrom(from), from, math.Inf(-1)
	for _, i := range s.within(reach) {
		if n := &s.nodes[i]; n.cost <= reach {
			if v := value(n.at); v > highest {
				best, highest = n.at, v
			}
		}
	}
	return best
}
