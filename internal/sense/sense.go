// Package sense is the geometry of sight, smell and sound among walls and roadblocks.
// It knows no agent and no clock.
package sense

import (
	"math"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/terrain"
)

// slack allows for rounding, so that a point on the edge of a cone or a range is within it.
const slack = 1e-12

// A Cone is a field of view. The zero Cone is all round.
type Cone struct {
	narrow bool
	cosine float64 // of half its angle
}

// NewCone returns a cone so many degrees from edge to edge. Zero means 360.
func NewCone(degrees float64) Cone {
	if degrees <= 0 || degrees >= 360 {
		return Cone{}
	}
	return Cone{true, fmath.Cos(degrees*math.Pi/360) - slack}
}

// Narrow reports whether there is a direction that c leaves out.
func (c Cone) Narrow() bool { return c.narrow }

// Holds reports whether an offset from the eye lies within c, about a heading.
func (c Cone) Holds(heading, offset terrain.Vec) bool {
	return !c.narrow || heading.Dot(offset) >= c.cosine*heading.Length()*offset.Length()
}

// Fading says how an odour o weakens over a distance d.
type Fading struct {
	// Rate is f.
	Rate float64
	// Inverse chooses o/(f·d) over o/f^d. It takes a d below 1, a body's width, as 1.
	Inverse bool
}

// At returns what is left of an odour at a distance.
func (f Fading) At(odour, distance float64) float64 {
	if f.Inverse {
		return odour / (f.Rate * max(distance, 1))
	}
	return odour / fmath.Pow(f.Rate, distance)
}
