// Package terrain is the ground that a world stands on: a rectangle of typed
// tiles, with layers of numbers over them.
//
// Tile (0, 0) is at the top left, x is the column and y the row. Tile (x, y)
// covers the square from (x, y) to (x+1, y+1), so its centre is half a tile in.
// Slices with a value per tile are in row order.
package terrain

import (
	"fmt"
	"image"
	"iter"
	"slices"

	"github.com/folkwork/folkwork/limit"
)

// MaxSide bounds the width and the height of a map.
const MaxSide = 1 << 14

// CheckSize says why there can be no map of this size, or returns nil.
func CheckSize(width, height int) error {
	if width < 1 || height < 1 {
		return fmt.Errorf("a map of %d x %d tiles is empty", width, height)
	}
	if width > MaxSide || height > MaxSide {
		return fmt.Errorf("a map of %d x %d tiles is too large: the limit is %d tiles a side", width, height, MaxSide)
	}
	return nil
}

// CheckSizeWithin is [CheckSize] for a size that comes from a file, and so has a limit on tiles too.
func CheckSizeWithin(width, height int, limits limit.Set) error {
	if err := CheckSize(width, height); err != nil {
		return err
	} else if most := limits.Filled().Tiles; int64(width*height) > most {
		return limit.Errorf("tiles", "a map of %d x %d tiles is too large: the limit is %d tiles", width, height, most)
	}
	return nil
}

// A Map is a rectangle of tiles. Any number of goroutines may read and clone
// one, so long as none edits it.
//
// Methods that take a tile panic unless it is on the map; [Map.Wrap] brings a
// tile there or says that it cannot.
type Map struct {
	// WrapX joins the left border to the right, and WrapY the top to the
	// bottom. A border that is not joined is a wall.
	WrapX, WrapY bool

	shape
	types    []Type
	tiles    *plane[TypeID]
	textures *plane[*Texture] // nil until a tile has one
	layers   []*Layer
}

type shape struct{ width, height int }

func (s shape) contains(p image.Point) bool {
	return uint(p.X) < uint(s.width) && uint(p.Y) < uint(s.height)
}

func (s shape) index(p image.Point) int {
	if !s.contains(p) {
		panic("terrain: tile " + p.String() + " is off the map")
	}
	return p.Y*s.width + p.X
}

// New returns a map whose tiles are all of the first type. The map keeps types,
// which must not change afterwards.
func New(width, height int, types []Type) (*Map, error) {
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	if err := checkTypes(types); err != nil {
		return nil, err
	}
	return &Map{shape: shape{width, height}, types: types, tiles: newPlane[TypeID](width * height)}, nil
}

// Clone returns a map that can be edited apart from m. Its cost does not depend
// on the size: the tiles, and each layer, are copied when first written to.
func (m *Map) Clone() *Map {
	c := *m
	c.tiles, c.textures = m.tiles.share(), m.textures.share()
	c.layers = make([]*Layer, len(m.layers))
	for i, l := range m.layers {
		c.layers[i] = &Layer{name: l.name, of: &c, plane: l.plane.share()}
	}
	return &c
}

// Width is the number of columns.
func (m *Map) Width() int { return m.width }

// Height is the number of rows.
func (m *Map) Height() int { return m.height }

// Wrap carries p across any wrapping borders, and reports whether the result is
// on the map.
func (m *Map) Wrap(p image.Point) (image.Point, bool) {
	if m.contains(p) {
		return p, true
	}
	folded := p.Mod(image.Rect(0, 0, m.width, m.height))
	if m.WrapX {
		p.X = folded.X
	}
	if m.WrapY {
		p.Y = folded.Y
	}
	return p, m.contains(p)
}

// Types returns the tile types, indexed by [TypeID]. They are for reading only.
func (m *Map) Types() []Type { return m.types }

// TypeNamed finds a tile type.
func (m *Map) TypeNamed(name string) (id TypeID, ok bool) {
	i := slices.IndexFunc(m.types, func(t Type) bool { return t.Name == name })
	return TypeID(max(i, 0)), i >= 0
}

// At returns the type of the tile at p.
func (m *Map) At(p image.Point) TypeID { return m.tiles.values[m.index(p)] }

// Set changes the type of the tile at p. It panics if there is no such type.
func (m *Map) Set(p image.Point, id TypeID) {
	if int(id) >= len(m.types) {
		panic(fmt.Sprintf("terrain: no tile type %d", id))
	}
	m.tiles = m.tiles.own()
	m.tiles.values[m.index(p)] = id
}

// Changes yields, in row order, the tiles whose type is not what it is in base,
// a map of the same size. This is what a save has to keep.
func (m *Map) Changes(base *Map) iter.Seq2[image.Point, TypeID] {
	return func(yield func(image.Point, TypeID) bool) {
		if m.tiles == base.tiles {
			return
		}
		for i, id := range m.tiles.values {
			if id != base.tiles.values[i] && !yield(image.Pt(i%m.width, i/m.width), id) {
				return
			}
		}
	}
}

// Costs returns every tile's cost for one way of moving, with 0 where that way
// cannot enter.
func (m *Map) Costs(way string) []float64 {
	var byType [MaxTypes]float64
	for id, t := range m.types {
		byType[id] = t.Cost[way]
	}
	costs := make([]float64, len(m.tiles.values))
	for i, id := range m.tiles.values {
		costs[i] = byType[id]
	}
	return costs
}
