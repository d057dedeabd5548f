package nav

import (
	"cmp"
	"image"
	"iter"
	"math/bits"
)

// A direction is one of the eight steps, clockwise from east. Odd ones are
// diagonal.
type direction uint8

const (
	east direction = iota
	southEast
	south
	southWest
	west
	northWest
	north
	northEast
)

// turn returns the direction so many eighths of a turn clockwise from d.
func (d direction) turn(eighths int) direction { return (d + direction(eighths)) & 7 }

func (d direction) diagonal() bool { return d&1 != 0 }

// step returns the move that d makes. Each constant holds eight numbers from 0
// to 2, one for each direction, from the right.
func (d direction) step() image.Point {
	const xs, ys = 0x21000122, 0x00012221
	shift := d & 7 * 4
	return image.Point{X: xs>>shift&3 - 1, Y: ys>>shift&3 - 1}
}

// An exits is the set of directions in which a tile can be left.
type exits uint8

const (
	straightExits exits = 0b01010101
	allExits      exits = 0b11111111
)

func (e exits) has(d direction) bool { return e>>(d&7)&1 != 0 }

// turn turns every direction in e.
func (e exits) turn(eighths int) exits { return exits(bits.RotateLeft8(uint8(e), eighths)) }

func (e exits) all() iter.Seq[direction] {
	return func(yield func(direction) bool) {
		for ; e != 0; e &= e - 1 {
			if !yield(direction(bits.TrailingZeros8(uint8(e)))) {
				return
			}
		}
	}
}

// heading returns the single step that goes most nearly along v.
func heading(v image.Point) image.Point {
	return image.Pt(cmp.Compare(v.X, 0), cmp.Compare(v.Y, 0))
}

func abs(n int) int { return max(n, -n) }
