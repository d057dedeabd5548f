package sense

import (
	"image"
	"iter"
	"slices"

	"github.com/folkwork/folkwork/terrain"
)

// Blocks are roadblocks of any outline, with their edges filed by where they lie. They
// never change, so they may be shared. A nil *Blocks has none.
type Blocks struct {
	size    terrain.Vec
	columns int
	buckets [][]edge
}

type edge struct {
	from, to terrain.Vec
	block    int
}

// bucketSide is in tiles.
const bucketSide = 8

// NewBlocks files the outlines that lie on a map of some size. One of two points is a fence.
func NewBlocks(width, height int, outlines [][]terrain.Vec) *Blocks {
	if len(outlines) == 0 {
		return nil
	}
	b := &Blocks{size: terrain.Vec{X: float64(width), Y: float64(height)}, columns: width/bucketSide + 1}
	b.buckets = make([][]edge, b.columns*(height/bucketSide+1))
	for block, outline := range outlines {
		for i, from := range outline {
			e := edge{from, outline[(i+1)%len(outline)], block}
			for bucket := range b.under(e.from, e.to) {
				b.buckets[bucket] = append(b.buckets[bucket], e)
			}
		}
	}
	return b
}

// under yields the buckets that the box round a line overlaps.
func (b *Blocks) under(from, to terrain.Vec) iter.Seq[int] {
	return func(yield func(int) bool) {
		box := image.Rectangle{b.bucketOf(from), b.bucketOf(to)}.Canon()
		for y := box.Min.Y; y <= box.Max.Y; y++ {
			for x := box.Min.X; x <= box.Max.X; x++ {
				if !yield(y*b.columns + x) {
					return
				}
			}
		}
	}
}

func (b *Blocks) bucketOf(v terrain.Vec) image.Point {
	along := func(x, size float64) int {
		if !(x > 0) {
			return 0
		}
		return int(min(x, size)) / bucketSide
	}
	return image.Pt(along(v.X, b.size.X), along(v.Y, b.size.Y))
}

// Between reports whether the line from one point to another touches an outline.
func (b *Blocks) Between(from, to terrain.Vec) bool {
	if b == nil {
		return false
	}
	for bucket := range b.under(from, to) {
		for _, e := range b.buckets[bucket] {
			if e.touches(from, to) {
				return true
			}
		}
	}
	return false
}

// count returns how many outlines that line touches.
func (b *Blocks) count(from, to terrain.Vec) int {
	if b == nil {
		return 0
	}
	met := make([]int, 0, 8)
	for bucket := range b.under(from, to) {
		for _, e := range b.buckets[bucket] {
			if e.touches(from, to) && !slices.Contains(met, e.block) {
				met = append(met, e.block)
			}
		}
	}
	return len(met)
}

func (e edge) touches(a, b terrain.Vec) bool {
	return overlap(a.X, b.X, e.from.X, e.to.X) && overlap(a.Y, b.Y, e.from.Y, e.to.Y) &&
		side(a, b, e.from)*side(a, b, e.to) <= 0 && side(e.from, e.to, a)*side(e.from, e.to, b) <= 0
}

func overlap(a, b, c, d float64) bool { return min(a, b) <= max(c, d) && min(c, d) <= max(a, b) }

// side has one sign for points to the left of the line from a to b, and the other for the right.
func side(a, b, p terrain.Vec) float64 {
	return float64((b.X-a.X)*(p.Y-a.Y)) - float64((b.Y-a.Y)*(p.X-a.X))
}
