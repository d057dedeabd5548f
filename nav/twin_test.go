package nav_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/folkwork/folkwork/nav"
)

// A twin answers what a Grid answers, in the plainest way and with no shared code.
type twin struct{ nav.GridSpec }

func (t twin) at(p image.Point) (i int, ok bool) {
	if t.WrapX {
		p.X = (p.X%t.Width + t.Width) % t.Width
	}
	if t.WrapY {
		p.Y = (p.Y%t.Height + t.Height) % t.Height
	}
	i = p.Y*t.Width + p.X
	return i, p.In(image.Rect(0, 0, t.Width, t.Height)) && t.Costs[i] > 0
}

func (t twin) tile(i int) image.Point { return image.Pt(i%t.Width, i/t.Width) }

// step returns the cost of going between neighbours, or infinity.
func (t twin) step(p, q image.Point) float64 {
	i, fromOpen := t.at(p)
	j, toOpen := t.at(q)
	length := math.Hypot(float64(p.X-q.X), float64(p.Y-q.Y))
	if !fromOpen || !toOpen || t.Elevation != nil && math.Abs(t.Elevation[i]-t.Elevation[j]) > t.MaxSlope*length {
		return math.Inf(1)
	}
	if length > 1 {
		a, b := image.Pt(p.X, q.Y), image.Pt(q.X, p.Y)
		if t.FourWay || math.IsInf(t.step(p, a)+t.step(a, q)+t.step(p, b)+t.step(b, q), 1) {
			return math.Inf(1)
		}
	}
	return length * (t.Costs[i] + t.Costs[j]) / 2
}

// dijkstra returns the cost from p to every tile.
func (t twin) dijkstra(p image.Point) []float64 {
	costs := slices.Repeat([]float64{math.Inf(1)}, len(t.Costs))
	var open []int
	if i, ok := t.at(p); ok {
		costs[i], open = 0, []int{i}
	}
	for len(open) > 0 {
		best := 0
		for k, i := range open {
			if costs[i] < costs[open[best]] {
				best = k
			}
		}
		i := open[best]
		open = slices.Delete(open, best, best+1)
		for k := range 9 {
			q := t.tile(i).Add(image.Pt(k%3-1, k/3-1))
			if j, ok := t.at(q); ok {
				if c := costs[i] + t.step(t.tile(i), q); c < costs[j] {
					if math.IsInf(costs[j], 1) {
						open = append(open, j)
					}
					costs[j] = c
				}
			}
		}
	}
	return costs
}

// walk returns the cost of following path, or infinity if a leg is crooked,
// empty or blocked, or makes no turn.
func (t twin) walk(p image.Point, path []image.Point) (cost float64) {
	var last image.Point
	for _, to := range path {
		leg := to.Sub(p)
		n := max(leg.X, -leg.X, leg.Y, -leg.Y)
		if n == 0 || leg.Div(n).Mul(n) != leg || leg.Div(n) == last {
			return math.Inf(1)
		}
		for last = leg.Div(n); p != to; p = p.Add(last) {
			cost += t.step(p, p.Add(last))
		}
	}
	return cost
}

// A maker draws small grids of every sort, and edits for them.
type maker struct {
	*rand.Rand
	walls   float64
	weights []float64
}

func newMaker(seed uint64) maker {
	r := rand.New(rand.NewPCG(seed, 1))
	weights := [][]float64{{1}, {1}, {2.5}, {1, 1, 1, 1, 1, 1, 1, 3}, {0.3, 1, 7}, {0.6, 1, 1, 1}}
	return maker{r, r.Float64() * 0.45, weights[r.IntN(len(weights))]}
}

func (m maker) cost() float64 {
	if m.Float64() < m.walls {
		return 0
	}
	return m.weights[m.IntN(len(m.weights))]
}

func (m maker) height() float64 { return float64(m.IntN(5)) / 2 }

func (m maker) spec() nav.GridSpec {
	s := nav.GridSpec{Width: 1 + m.IntN(20), Height: 1 + m.IntN(20), FourWay: m.IntN(3) == 0, WrapX: m.IntN(6) == 0, WrapY: m.IntN(6) == 0}
	switch m.IntN(10) { // Some lanes span several words.
	case 0:
		s.Width, s.Height = 60+m.IntN(90), 1+m.IntN(5)
	case 1:
		s.Width, s.Height = 1+m.IntN(5), 60+m.IntN(90)
	}
	sloped := m.IntN(5) == 0
	for range s.Width * s.Height {
		s.Costs = append(s.Costs, m.cost())
		if sloped {
			s.Elevation, s.MaxSlope = append(s.Elevation, m.height()), 1
		}
	}
	return s
}

func (m maker) tile(s nav.GridSpec) image.Point { return image.Pt(m.IntN(s.Width), m.IntN(s.Height)) }
