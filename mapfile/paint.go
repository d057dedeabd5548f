package mapfile

import (
	"fmt"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/folkwork/folkwork/terrain"
)

// maxStrokes bounds the work of applying one set of rules, in tiles visited.
const maxStrokes = 1 << 28

// A painter finds the tiles of a level's terrain that its cells and objects cover.
type painter struct {
	*Level
	terrain *terrain.Map
	area    image.Rectangle
	strokes int
}

// A brush gives the tiles in a rectangle whatever was matched there.
type brush func(tiles image.Rectangle, value any, t traits) error

// paint applies the brush to all that matches, from the bottom layer up.
func (p *painter) paint(m Match, b brush) error {
	if err := p.check(m); err != nil {
		return err
	}
	for _, layer := range p.bottomUp() {
		if !m.takes(layer) {
			continue
		}
		for cell, t := range layer.cellTraits(m.Tileset != "") {
			if value, ok := m.fits(layer, t); ok {
				if err := p.stroke(b, p.under(layer, cell), value, t); err != nil {
					return p.errorf("the layer %q at %d,%d: %v", layer.Name, cell.X, cell.Y, err)
				}
			}
		}
		for _, o := range layer.Objects {
			if value, ok := m.fits(layer, o.traits()); ok {
				for tiles := range p.cover(&o) {
					if err := p.stroke(b, tiles, value, o.traits()); err != nil {
						return o.Errorf("%v", err)
					}
				}
			}
		}
	}
	return nil
}

func (p *painter) stroke(b brush, tiles image.Rectangle, value any, t traits) error {
	tiles, err := p.clip(tiles)
	if err != nil {
		return err
	}
	return b(tiles, value, t)
}

// clip returns the part of a rectangle that is on the map, and counts it as work.
func (p *painter) clip(tiles image.Rectangle) (image.Rectangle, error) {
	tiles = tiles.Intersect(p.area)
	if p.strokes += 1 + tiles.Dx()*tiles.Dy(); p.strokes > maxStrokes {
		return tiles, fmt.Errorf("the rules cover too much: the limit is %d tiles in all", maxStrokes)
	}
	return tiles, nil
}

func (l *Level) bottomUp() []*Layer {
	layers := slices.Clone(l.Layers)
	if l.format == LDtk {
		slices.Reverse(layers)
	}
	return layers
}

func (l *Layer) cellTraits(drawn bool) iter.Seq2[image.Point, traits] {
	return func(yield func(image.Point, traits) bool) {
		if l.Kind == ValueLayer && !drawn {
			for cell, v := range l.Values() {
				if !yield(cell, traits{tags: l.names[v], value: v}) {
					return
				}
			}
			return
		}
		for cell, tile := range l.Tiles() {
			if !yield(cell, tile.traits()) {
				return
			}
		}
	}
}

// under returns the tiles whose centres lie in a layer's cell. On an isometric
// map a layer's offset only raises its pictures, and moves no tile.
func (l *Level) under(layer *Layer, cell image.Point) image.Rectangle {
	if layer.CellSize == l.TileSize && (layer.Offset == image.Point{} || l.Orientation == Isometric) {
		return image.Rectangle{cell, cell.Add(image.Pt(1, 1))}
	}
	edge := func(p image.Point) image.Point {
		return image.Pt(
			firstCentre((float64(float64(p.X)*float64(layer.CellSize.X))+float64(layer.Offset.X))/float64(l.TileSize.X)),
			firstCentre((float64(float64(p.Y)*float64(layer.CellSize.Y))+float64(layer.Offset.Y))/float64(l.TileSize.Y)))
	}
	return image.Rectangle{edge(cell), edge(cell.Add(image.Pt(1, 1)))}
}

// firstCentre returns the first column or row whose centre is at or past x,
// kept within reach of any map.
func firstCentre(x float64) int { return int(math.Ceil(min(max(x, -1), terrain.MaxSide+1) - 0.5)) }

// cover yields the tiles whose centres lie in an object. For a line, or a shape
// too thin to hold any centre, it yields those that the outline passes through.
func (p *painter) cover(o *Object) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		filled := false
		low, high := extent(o.Outline)
		var xs []float64
		for y := firstCentre(low.Y); y < firstCentre(high.Y) && o.Shape != Polyline; y++ {
			xs = crossings(xs[:0], o.Outline, float64(y)+0.5)
			p.strokes += len(o.Outline)
			for i := 0; i+1 < len(xs); i += 2 {
				row := image.Rect(firstCentre(xs[i]), y, firstCentre(xs[i+1]), y+1)
				if filled = filled || !row.Empty(); !yield(row) {
					return
				}
			}
		}
		if !filled {
			trace(o, yield)
		}
	}
}

// crossings appends, in order, the places where an outline crosses height y.
func crossings(xs []float64, outline []terrain.Vec, y float64) []float64 {
	a := outline[len(outline)-1]
	for _, b := range outline {
		if a.Y <= y != (b.Y <= y) {
			xs = append(xs, a.X+(y-a.Y)*(b.X-a.X)/(b.Y-a.Y))
		}
		a = b
	}
	slices.Sort(xs)
	return xs
}

// trace yields the tiles along an outline. A closed one is first drawn in a
// hair, so that an edge on a tile's border does not claim the tile beyond.
func trace(o *Object, yield func(image.Rectangle) bool) {
	line := o.Outline
	if o.Shape != Polyline {
		line = append(slices.Clone(line), line[0])
		for i, v := range line {
			line[i] = terrain.Vec{X: v.X + (o.Position.X-v.X)/1e6, Y: v.Y + (o.Position.Y-v.Y)/1e6}
		}
	}
	visit := func(p image.Point) bool { return yield(image.Rectangle{p, p.Add(image.Pt(1, 1))}) }
	if p, ok := line[0].Tile(); !ok || !visit(p) {
		return
	}
	for i, to := range line[1:] {
		for p := range terrain.Crossings(line[i], to) {
			if !visit(p) {
				return
			}
		}
	}
}

// extent returns the corners of the box round some points.
func extent(points []terrain.Vec) (low, high terrain.Vec) {
	low, high = points[0], points[0]
	for _, v := range points {
		low = terrain.Vec{X: min(low.X, v.X), Y: min(low.Y, v.Y)}
		high = terrain.Vec{X: max(high.X, v.X), Y: max(high.Y, v.Y)}
	}
	return low, high
}

// fill calls set for each tile in r.
func fill[T any](r image.Rectangle, set func(image.Point, T), v T) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			set(image.Pt(x, y), v)
		}
	}
}
