// Package mapfile reads the map files that people already have into one neutral
// form, and turns that into a [terrain.Map].
//
// [Load] reads Tiled, LDtk, Moving AI and text maps. [File.Level] picks a level,
// [Level.Terrain] applies [Rules] that say what its tiles mean, and
// [Level.Objects] finds what stands on it. [LoadNumbers] reads a grid of numbers.
// Errors name the file, the line and the cause. Images are never opened.
package mapfile

import (
	"image"
	"iter"
	"path"
	"strconv"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/limit"
)

// A Format is a kind of map file.
type Format string

// The formats that [Load] reads.
const (
	Text     Format = "text"
	MovingAI Format = "movingai"
	Tiled    Format = "tiled"
	LDtk     Format = "ldtk"
)

// A File is a map file's contents.
type File struct {
	Name   string
	Format Format
	// Levels is never empty. Only an LDtk project can have more than one.
	Levels []*Level
	// Sources names every file that was read: this one, and then its tilesets,
	// templates, property types and levels.
	Sources []string
}

// Level returns the level of that name, or the first if name is empty. The
// world may be left out of "world/level" where only one level fits.
func (f *File) Level(name string) (*Level, error) {
	var names []string
	var fits []*Level
	for _, l := range f.Levels {
		if name == "" || name == l.Name {
			return l, nil
		}
		if names = append(names, l.Name); name == path.Base(l.Name) {
			fits = append(fits, l)
		}
	}
	at := problem.Place{File: f.Name}
	switch len(fits) {
	case 0:
		return nil, at.Errorf("there is no level %q%s", name, problem.Hint(name, names))
	case 1:
		return fits[0], nil
	}
	return nil, at.Errorf("the level %q could be %q or %q", name, fits[0].Name, fits[1].Name)
}

// An Orientation is the shape and arrangement of a level's tiles.
type Orientation string

// Any orientation can be loaded, but only the first two become terrain.
const (
	Orthogonal Orientation = "orthogonal"
	Isometric  Orientation = "isometric"
	Staggered  Orientation = "staggered"
	Hexagonal  Orientation = "hexagonal"
)

// Properties are the values that a designer has attached to something. Each is
// nil, a bool, a float64, a string, or a []any or map[string]any of those. A
// reference to an object is its ID, and a point is a record of x and y in tiles.
// They are shared between things, and so are for reading only.
type Properties map[string]any

// A Level is one map.
type Level struct {
	Name, Class string
	Orientation Orientation
	// Width and Height count tiles, as the file declares them.
	Width, Height int
	// Bounds holds the tiles that become terrain, in the editor's coordinates.
	// It is Width by Height unless the level is Infinite, when it just takes in
	// every tile and object. All cells and positions in a level count from
	// Bounds.Min, as those of its terrain do.
	Bounds   image.Rectangle
	Infinite bool
	// TileSize is in pixels. In LDtk it is that of the finest IntGrid layer.
	TileSize image.Point
	// Pixels is the level's size and, in LDtk, its place in the world.
	Pixels     image.Rectangle
	Properties Properties
	Tilesets   []*Tileset
	// Layers are in the file's order: bottom first in Tiled, top first in LDtk.
	Layers []*Layer

	format  Format
	place   problem.Place
	rows    []string  // of a map written as text, the first of them at place
	defined []string  // classes that the file defines, whether or not this level uses them
	limits  limit.Set // for an infinite map, whose size is not declared
}

// A LayerKind says what a layer holds.
type LayerKind string

// The kinds of layer.
const (
	TileLayer   LayerKind = "tiles"
	ValueLayer  LayerKind = "values" // characters, or an IntGrid with any tiles that its rules drew
	ObjectLayer LayerKind = "objects"
	ImageLayer  LayerKind = "image"
)

// Format returns that of the level's file, which decides the order of its layers.
func (l *Level) Format() Format { return l.format }

// A Layer is one sheet of a level. It inherits the offset, hiding, class and
// properties of the groups that it is in.
type Layer struct {
	// Name follows those of its groups, as in "group/layer".
	Name, Class string
	Kind        LayerKind
	Hidden      bool
	// Automatic says that its tiles were drawn by LDtk's rules.
	Automatic bool
	// Width and Height count its cells, which are CellSize pixels.
	Width, Height int
	CellSize      image.Point
	// Offset is in pixels.
	Offset     image.Point
	Properties Properties
	Objects    []Object
	Image      string

	chunks   []chunk
	names    map[int][]string // of IntGrid values
	tilesets tilesets         // what the chunks of a TileLayer refer to
	stamps   []stamp
}

// A chunk is a rectangle of cells, in row order.
type chunk struct {
	bounds image.Rectangle
	cells  []uint32
}

// A stamp is a tile placed by itself, as LDtk's are.
type stamp struct {
	cell image.Point
	tile Tile
}

// cells yields what is not zero in the chunks.
func (l *Layer) cells(yield func(image.Point, uint32) bool) {
	for _, c := range l.chunks {
		for i, v := range c.cells {
			if v != 0 && !yield(c.bounds.Min.Add(image.Pt(i%c.bounds.Dx(), i/c.bounds.Dx())), v) {
				return
			}
		}
	}
}

// Values yields the cells that are not empty, with the character, the IntGrid
// value, or Tiled's global tile id without its flip bits.
func (l *Layer) Values() iter.Seq2[image.Point, int] {
	return func(yield func(image.Point, int) bool) {
		for p, v := range l.cells {
			if v &= idMask; v != 0 && !yield(p, int(v)) {
				return
			}
		}
	}
}

// Label words a value of a [ValueLayer]: the character, or the IntGrid value and
// any identifier that it has.
func (l *Layer) Label(value int) string {
	if l.CellSize == (image.Point{}) {
		return string(rune(value))
	}
	if names := l.names[value]; len(names) > 0 && names[0] != "" {
		return strconv.Itoa(value) + " " + names[0]
	}
	return strconv.Itoa(value)
}

// Tiles yields each tile with its cell. In LDtk several can share a cell, and
// the top one comes last.
func (l *Layer) Tiles() iter.Seq2[image.Point, Tile] {
	return func(yield func(image.Point, Tile) bool) {
		for _, s := range l.stamps {
			if !yield(s.cell, s.tile) {
				return
			}
		}
		if l.Kind != TileLayer {
			return
		}
		for p, gid := range l.cells {
			if tile, ok := l.tilesets.tile(gid); ok && !yield(p, tile) {
				return
			}
		}
	}
}
