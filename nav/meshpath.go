package nav

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/terrain"
)

// meshSearch is the state of a search on a mesh. Its nodes are the mesh's
// corners, then the goal, then the start.
type meshSearch struct {
	*Mesh
	ends      [2]terrain.Vec
	goalCells []int32
	from      int // the node being expanded
	eye       terrain.Vec
}

func (m *meshSearch) place(node int) terrain.Vec {
	if node < len(m.corners) {
		return m.corners[node]
	}
	return m.ends[node-len(m.corners)]
}

// MeshPath finds a path at any angle, and appends to dst the points at which it
// turns and then the goal, but not the start. If there is no path, ok is false
// and dst comes back as it was.
//
// The search is A* from each corner to those in sight of it, so on ground of one
// cost the path is a shortest one. Between costs it is as near the cheapest as
// [MeshSpec.Spacing] allows.
func (s *Searcher) MeshPath(dst []terrain.Vec, mesh *Mesh, from, to terrain.Vec) (path []terrain.Vec, cost float64, ok bool) {
	if !mesh.Connected(from, to) {
		return dst, 0, false
	}
	m, goal := &s.mesh, len(mesh.corners)
	m.Mesh, m.ends, m.goalCells = mesh, [2]terrain.Vec{to, from}, m.goalCells[:0]
	defer func() { m.Mesh = nil }()
	for i := range mesh.cellsAt(to) {
		m.goalCells = append(m.goalCells, i)
	}
	s.reset(goal + 2)
	s.improve(goal+1, -1, 0, 0)
	for m.from = goal + 1; m.from != goal; m.from = s.next() {
		if m.from < 0 {
			return dst, 0, false
		}
		m.eye = m.place(m.from)
		for i := range mesh.cellsAt(m.eye) {
			s.look(i, 1, math.Inf(-1), math.Inf(1))
			s.look(i, -1, math.Inf(-1), math.Inf(1))
		}
	}
	path, cost = s.traceMesh(dst)
	return path, cost, true
}

// look opens what the eye sees in a cell, and beyond it downwards (1) or upwards
// (-1), between two rays. A ray is given as how far x moves for a unit of y.
func (s *Searcher) look(i int32, sense, low, high float64) {
	m := &s.mesh
	c := &m.cells[i]
	see := func(node int, v terrain.Vec) {
		dx, dy := v.X-m.eye.X, (v.Y-m.eye.Y)*sense
		if !math.IsInf(low, 0) && (dx < low*dy || dx > high*dy) {
			return
		}
		if cost := s.nodes[m.from].cost + float64(c.cost*m.eye.Distance(v)); s.improve(node, m.from, 0, cost) {
			left := float64(m.cheapest * v.Distance(m.ends[0]))
			s.queue.push(newEntry(node, cost, left))
		}
	}
	for _, id := range c.corners {
		see(int(id), m.corners[id])
	}
	if slices.Contains(m.goalCells, i) {
		see(len(m.corners), m.ends[0])
	}
	doors, depth := c.below, c.bottom-m.eye.Y
	if sense < 0 {
		doors, depth = c.above, m.eye.Y-c.top
	}
	if depth <= 0 {
		return
	}
	for _, d := range doors {
		if low, high := max(low, (d.left-m.eye.X)/depth), min(high, (d.right-m.eye.X)/depth); low <= high {
			s.look(d.to, sense, low, high)
		}
	}
}

// traceMesh appends the path that the search has found, leaving out each turn
// that a straight line can skip at no greater cost.
func (s *Searcher) traceMesh(dst []terrain.Vec) (path []terrain.Vec, total float64) {
	m, base := &s.mesh, len(dst)
	for end := len(m.corners); s.nodes[end].parent >= 0; {
		start := int(s.nodes[end].parent)
		leg := s.nodes[end].cost - s.nodes[start].cost
		for s.nodes[start].parent >= 0 {
			before := int(s.nodes[start].parent)
			direct, ok := m.Line(m.place(before), m.place(end))
			if !ok || direct > (leg+s.nodes[start].cost-s.nodes[before].cost)*(1+1e-9) {
				break
			}
			start, leg = before, direct
		}
		if m.place(start) != m.place(end) {
			dst = append(dst, m.place(end))
		}
		total, end = total+leg, start
	}
	slices.Reverse(dst[base:])
	return dst, total
}
