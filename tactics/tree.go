package tactics

import (
	"cmp"
	"math"
	"slices"

	"github.com/folkwork/folkwork/terrain"
)

// A Runner is somebody at a point, with the speed that they can make, which is above zero.
type Runner struct {
	At    terrain.Vec
	Speed float64
}

// A Tree is the game between a prey and its hunters. Its nodes are areas of a mesh, its
// root is where the prey stands, and each branch is the prey's quickest way to an area.
// The hunters answer each with their own quickest way there. A line of play is worth the
// least lead that the prey has anywhere along it: the hunters choose where to meet it,
// and the prey chooses the line.
type Tree struct {
	*search
	prey    Runner
	hunters []Runner
	order   []int     // parents first
	lead    []float64 // by node: the seconds by which the prey is there first
	worth   []float64 // by node: the least lead on the way there
}

// unopposed is the lead at an area that no hunter can reach.
const unopposed = 1e6

// Foresee plays out a prey's flight, as far as a walking distance.
func (m *Mesh) Foresee(prey Runner, hunters []Runner, horizon float64) *Tree {
	t := &Tree{search: m.searchFrom(prey.At), prey: prey, hunters: hunters}
	t.order = t.within(horizon)
	t.lead, t.worth = make([]float64, len(t.nodes)), make([]float64, len(t.nodes))
	for i := range t.lead {
		t.lead[i] = unopposed
	}
	times := make([]float64, len(t.nodes))
	for _, h := range hunters {
		t.arrivals(times, h)
		for i, n := range t.nodes {
			t.lead[i] = min(t.lead[i], times[i]-n.cost/prey.Speed)
		}
	}
	for _, i := range t.order {
		if t.worth[i] = t.lead[i]; t.nodes[i].parent > 0 {
			t.worth[i] = min(t.lead[i], t.worth[t.nodes[i].parent])
		}
	}
	return t
}

// open reports whether a node is on the horizon, with more ground beyond.
func (n *node) open() bool { return n.edges == nil }

// arrivals works out how soon a hunter can be at each node. One who is beyond the horizon
// is taken to have a clear run to it.
func (t *Tree) arrivals(times []float64, h Runner) {
	for i := range times {
		times[i] = math.Inf(1)
	}
	reach := func(i int, time float64) {
		if time < times[i] {
			times[i] = time
			t.queue.push(time, i)
		}
	}
	direct := func(i int) { reach(i, h.At.Distance(t.nodes[i].at)*t.nodes[i].patch.cost/h.Speed) }
	if own, near := t.index[t.mesh.patchAt(h.At)]; near {
		direct(own)
		t.neighbours(own, direct)
	} else {
		for i := range t.nodes {
			if t.nodes[i].open() {
				direct(i)
			}
		}
	}
	for len(t.queue) > 0 {
		if next := t.queue.pop(); next.key == times[next.node] {
			t.neighbours(next.node, func(j int) { reach(j, next.key+toll(&t.nodes[next.node], &t.nodes[j])/h.Speed) })
		}
	}
}

func (t *Tree) neighbours(i int, visit func(int)) {
	if !t.nodes[i].open() {
		for _, j := range t.nodes[i].edges {
			visit(j)
		}
		return
	}
	for _, l := range t.mesh.linksOf(t.nodes[i].patch) {
		if j, near := t.index[l.to]; near {
			visit(j)
		}
	}
}

// An Escape is the end of a line of play.
type Escape struct {
	At terrain.Vec
	// Lead is the least number of seconds by which the prey keeps ahead on its way there.
	// It is below zero if a hunter can cut it off.
	Lead float64
}

// Escapes returns the prey's ways out, the best first. They lead to the horizon, or if it
// is shut in, as far as they can. Of those that end near each other it gives the best.
func (t *Tree) Escapes() (escapes []Escape) {
	if len(t.order) < 2 {
		return nil
	}
	ends := slices.Clone(t.order[1:])
	if slices.ContainsFunc(ends, func(i int) bool { return t.nodes[i].open() }) {
		ends = slices.DeleteFunc(ends, func(i int) bool { return !t.nodes[i].open() })
	}
	// Lines share their first steps, so the lead at the end tells them apart.
	score := func(i int) float64 { return t.worth[i] + float64(t.lead[i]/4) }
	slices.SortStableFunc(ends, func(a, b int) int { return cmp.Compare(score(b), score(a)) })
	for _, i := range ends {
		at := t.nodes[i].at
		if !slices.ContainsFunc(escapes, func(e Escape) bool { return e.At.Distance(at) < 0.7*t.prey.At.Distance(at) }) {
			escapes = append(escapes, Escape{at, t.worth[i]})
		}
	}
	return escapes
}

// Intercept returns where a hunter should head to meet a prey that keeps a velocity. If it
// cannot do so within some seconds, it is where it would miss by the least. For a prey
// that only draws away, it is where that will be when the hunter has covered the present gap.
func Intercept(hunter Runner, prey, velocity terrain.Vec, seconds float64) terrain.Vec {
	const steps = 32
	after := func(t float64) terrain.Vec {
		return terrain.Vec{X: prey.X + float64(t*velocity.X), Y: prey.Y + float64(t*velocity.Y)}
	}
	least := hunter.At.Distance(prey)
	best := min(seconds, least/hunter.Speed)
	for i := 1; i <= steps && least > 0; i++ {
		t := seconds * float64(i) / steps
		if miss := hunter.At.Distance(after(t)) - float64(t*hunter.Speed); miss < least {
			best, least = t, miss
		}
	}
	return after(best)
}
