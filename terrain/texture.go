package terrain

import "image"

// A Flip is a set of ways in which a picture is turned.
type Flip uint8

// The diagonal flip, which swaps x and y, applies first.
const (
	Turn120 Flip = 1 << iota // on hexagonal maps
	FlipDiagonal
	FlipY
	FlipX
)

// A Texture says how a tile is drawn. It has no bearing on a simulation.
type Texture struct {
	// Image names a file, and Rect is the part of it to draw.
	Image string
	Rect  image.Rectangle
	Flip  Flip
	// Offset is how many pixels the picture lies from where the tile does.
	Offset image.Point
}

// Texture returns that of the tile at p, for reading only, or nil.
func (m *Map) Texture(p image.Point) *Texture {
	if i := m.index(p); m.textures != nil {
		return m.textures.values[i]
	}
	return nil
}

// SetTexture changes how the tile at p is drawn. Any number of tiles may share
// t, which must not change afterwards.
func (m *Map) SetTexture(p image.Point, t *Texture) {
	if m.textures == nil {
		m.textures = newPlane[*Texture](m.width * m.height)
	}
	m.textures = m.textures.own()
	m.textures.values[m.index(p)] = t
}
