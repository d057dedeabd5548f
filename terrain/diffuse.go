package terrain

import "image"

// DiffuseBy is [Layer.Diffuse] among the tiles that a way of moving, such as
// [Air], can enter. Nothing passes a corner, and the other tiles keep what they have.
func (l *Layer) DiffuseBy(way string, share float64) {
	m, values := l.of, l.Edit()
	l.spare = append(l.spare[:0], values...)
	var enters [MaxTypes]bool
	for id, t := range m.types {
		enters[id] = t.Cost[way] > 0
	}
	open := func(x, y int) (int, bool) {
		p, ok := m.Wrap(image.Pt(x, y))
		if !ok {
			return 0, false
		}
		i := p.Y*m.width + p.X
		return i, enters[m.tiles.values[i]]
	}
	// Each pair of neighbours trades once: to the right, down, and across each open square.
	trade := func(a, b int) {
		flow := float64(share / 8 * (l.spare[a] - l.spare[b]))
		values[a] -= flow
		values[b] += flow
	}
	for y := range m.height {
		for x := range m.width {
			here, ok := open(x, y)
			if !ok {
				continue
			}
			right, rightOpen := open(x+1, y)
			below, belowOpen := open(x, y+1)
			if rightOpen {
				trade(here, right)
			}
			if belowOpen {
				trade(here, below)
			}
			if across, ok := open(x+1, y+1); ok && rightOpen && belowOpen {
				trade(here, across)
				trade(right, below)
			}
		}
	}
}
