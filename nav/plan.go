package nav

import "image"

// A plan is the size and borders of a grid. It numbers the tiles in row order.
type plan struct {
	width, height int
	wrapX, wrapY  bool
	offsets       [8]int // from a tile's number to its neighbours', where no border is between
}

func newPlan(spec GridSpec) plan {
	pl := plan{width: spec.Width, height: spec.Height, wrapX: spec.WrapX, wrapY: spec.WrapY}
	for d := range direction(8) {
		pl.offsets[d] = pl.index(d.step())
	}
	return pl
}

// find returns the index of p, if it is on the grid once wrapped.
func (pl *plan) find(p image.Point) (i int, ok bool) {
	if !pl.contains(p) {
		p = pl.wrap(p)
	}
	return pl.index(p), pl.contains(p)
}

func (pl *plan) contains(p image.Point) bool {
	return uint(p.X) < uint(pl.width) && uint(p.Y) < uint(pl.height)
}

func (pl *plan) wrap(p image.Point) image.Point {
	if w := pl.width; pl.wrapX && uint(p.X) >= uint(w) {
		p.X = (p.X%w + w) % w
	}
	if h := pl.height; pl.wrapY && uint(p.Y) >= uint(h) {
		p.Y = (p.Y%h + h) % h
	}
	return p
}

// beside returns the tile that an exit of tile i leads to.
func (pl *plan) beside(i int, d direction) int {
	if pl.wrapX || pl.wrapY {
		return pl.across(i, d)
	}
	return i + pl.offsets[d&7]
}

func (pl *plan) across(i int, d direction) int { return pl.index(pl.wrap(pl.point(i).Add(d.step()))) }

// span returns how far apart two tiles are along each axis, the greater first.
func (pl *plan) span(a, b image.Point) (long, short int) {
	dx, dy := abs(a.X-b.X), abs(a.Y-b.Y)
	if pl.wrapX {
		dx = min(dx, pl.width-dx)
	}
	if pl.wrapY {
		dy = min(dy, pl.height-dy)
	}
	return max(dx, dy), min(dx, dy)
}

func (pl *plan) index(p image.Point) int { return p.Y*pl.width + p.X }

func (pl *plan) point(i int) image.Point {
	y := int(uint32(i) / uint32(pl.width))
	return image.Point{X: i - y*pl.width, Y: y}
}
