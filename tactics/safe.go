package tactics

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/terrain"
)

// SafePath returns the turns of a way between two points, and then the goal. An area
// costs 1 + r times as much as usual, where r is the mean of the risk over its tiles; a
// risk must be zero or more. Turns that a straight line can skip at no greater cost are
// left out. It reports false if it finds no way among the nearest 4,096 areas.
func (m *Mesh) SafePath(from, to terrain.Vec, risk func(terrain.Vec) float64) ([]terrain.Vec, bool) {
	s, goal := m.searchFrom(from), m.patchAt(to)
	if goal == nil {
		return nil, false
	}
	s.estimate = func(v terrain.Vec) float64 { return v.Distance(to) }
	s.weight = func(p *patch) (sum float64) {
		for tile := range tilesOf(p.tiles) {
			sum += risk(terrain.Centre(tile))
		}
		return 1 + sum/float64(p.tiles.Dx()*p.tiles.Dy())
	}
	for i := range s.settle {
		if s.nodes[i].patch == goal {
			path := []terrain.Vec{to}
			for ; i >= 0; i = s.nodes[i].parent {
				path = append(path, s.nodes[i].at)
			}
			slices.Reverse(path)
			return m.smooth(path, risk), true
		} else if len(s.nodes) < maxAreas {
			s.expand(i)
		}
	}
	return nil, false
}

// smooth drops a path's start, and the turns that gain nothing.
func (m *Mesh) smooth(path []terrain.Vec, risk func(terrain.Vec) float64) (turns []terrain.Vec) {
	const longest = 16 * Zone // which keeps the work linear
	start, paid := path[0], m.exposure(path[0], path[1], risk)
	for i := 2; i < len(path); i++ {
		leg, direct := m.exposure(path[i-1], path[i], risk), math.Inf(1)
		if start.Distance(path[i]) <= longest && m.ground.Clear(start, path[i]) {
			direct = m.exposure(start, path[i], risk)
		}
		if direct <= (paid+leg)*1.01 {
			paid = direct
		} else {
			start, paid, turns = path[i-1], leg, append(turns, path[i-1])
		}
	}
	return append(turns, path[len(path)-1])
}

// exposure is the cost of a straight line with its risk, sampled about once a tile.
func (m *Mesh) exposure(a, b terrain.Vec, risk func(terrain.Vec) float64) (sum float64) {
	length := a.Distance(b)
	samples := math.Floor(length) + 1
	for i := 0.5; i < samples; i++ {
		v := a.Towards(b, i/samples)
		cost := m.ground.Cost(tileOf(v))
		if cost == 0 { // it passes close to a roadblock
			cost = 1
		}
		sum += float64(cost * (1 + risk(v)))
	}
	return sum * length / samples
}
