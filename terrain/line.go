package terrain

import (
	"cmp"
	"image"
	"iter"
	"math"
)

// Crossings yields each tile that a straight line enters after the one it starts
// in, with the share of the line that lies before the entry. A line exactly
// through a corner goes straight to the tile diagonally beyond.
func Crossings(from, to Vec) iter.Seq2[image.Point, float64] {
	return func(yield func(image.Point, float64) bool) {
		p, fromOK := from.Tile()
		end, toOK := to.Tile()
		step := image.Pt(cmp.Compare(end.X, p.X), cmp.Compare(end.Y, p.Y))
		for fromOK && toOK && p != end {
			shareX, shareY := edgeShare(p.X, end.X, from.X, to.X), edgeShare(p.Y, end.Y, from.Y, to.Y)
			if shareX <= shareY {
				p.X += step.X
			}
			if shareY <= shareX {
				p.Y += step.Y
			}
			if !yield(p, min(shareX, shareY)) {
				return
			}
		}
	}
}

// edgeShare says how far along the way, on one axis, a line leaves a tile.
func edgeShare(tile, last int, from, to float64) float64 {
	switch {
	case tile < last:
		return (float64(tile+1) - from) / (to - from)
	case tile > last:
		return (from - float64(tile)) / (from - to)
	}
	return math.Inf(1)
}

// Sees reports whether no opaque tile lies between a and b, which must both be
// on the map once wrapped. Their own tiles do not count, so a wall can be seen.
// Sight passes the corner of one opaque tile, but not between two that touch
// corners. It takes the short way across wrapping borders, and is the same from
// either end.
func (m *Map) Sees(a, b Vec) bool {
	if !m.holds(a) || !m.holds(b) {
		return false
	}
	if b.X < a.X || b.X == a.X && b.Y < a.Y {
		a, b = b, a
	}
	if m.WrapX {
		b.X = nearest(a.X, b.X, float64(m.width))
	}
	if m.WrapY {
		b.Y = nearest(a.Y, b.Y, float64(m.height))
	}
	last, _ := a.Tile()
	end, _ := b.Tile()
	for p := range Crossings(a, b) {
		squeezed := p.X != last.X && p.Y != last.Y && m.opaque(image.Pt(p.X, last.Y)) && m.opaque(image.Pt(last.X, p.Y))
		if squeezed || p != end && m.opaque(p) {
			return false
		}
		last = p
	}
	return true
}

// nearest moves b by whole periods to be as near to a as it can.
func nearest(a, b, period float64) float64 { return b - float64(period*math.Round((b-a)/period)) }

func (m *Map) holds(v Vec) bool {
	p, ok := v.Tile()
	_, on := m.Wrap(p)
	return ok && on
}

func (m *Map) opaque(p image.Point) bool {
	p, _ = m.Wrap(p)
	return m.types[m.At(p)].Opaque
}
