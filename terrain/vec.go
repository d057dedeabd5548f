package terrain

import (
	"image"
	"math"
)

// A Vec is a position or a displacement, in tiles. Its methods give the same bits on every CPU.
type Vec struct{ X, Y float64 }

// Centre returns the middle of the tile at p.
func Centre(p image.Point) Vec { return Vec{float64(p.X) + 0.5, float64(p.Y) + 0.5} }

// Tile returns the tile that v lies in. It reports false for NaN, and for
// positions more than a thousand million tiles out.
func (v Vec) Tile() (image.Point, bool) {
	if !(math.Abs(v.X) <= 1e9 && math.Abs(v.Y) <= 1e9) {
		return image.Point{}, false
	}
	return image.Pt(int(math.Floor(v.X)), int(math.Floor(v.Y))), true
}

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Dot returns the dot product of v and w.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Length returns how long a displacement is.
func (v Vec) Length() float64 { return math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y)) }

// Distance returns how far v is from w on a plane, with no regard to borders that wrap.
func (v Vec) Distance(w Vec) float64 {
	dx, dy := v.X-w.X, v.Y-w.Y
	return math.Sqrt(float64(dx*dx) + float64(dy*dy))
}

// Towards returns the point that lies a share of the way from v to w.
func (v Vec) Towards(w Vec, share float64) Vec {
	return Vec{v.X + float64(share*(w.X-v.X)), v.Y + float64(share*(w.Y-v.Y))}
}
