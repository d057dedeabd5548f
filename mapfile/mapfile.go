// Package mapfile reads the map files that people already have into one neutral
// form, and turns that into a [terrain.Map].
//
// [Load] reads a file, [File.Level] picks a level, and [Level.Terrain] applies
// [Rules] that say what the tiles mean. Errors name the file, the line and the
// cause.
package mapfile

import (
	"image"

	"github.com/folkwork/folkwork/internal/problem"
)

// A Format is a kind of map file.
type Format string

// The formats that [Load] reads.
const (
	Text     Format = "text"
	MovingAI Format = "movingai"
)

// A File is a map file's contents.
type File struct {
	Name   string
	Format Format
	// Levels is never empty. Only an LDtk project can have more than one.
	Levels []*Level
}

// Level returns the level of that name, or the first if name is empty.
func (f *File) Level(name string) (*Level, error) {
	var names []string
	for _, l := range f.Levels {
		if name == "" || name == l.Name {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return nil, problem.Place{File: f.Name}.Errorf("there is no level %q%s", name, problem.Hint(name, names))
}

// A Level is one map.
type Level struct {
	Name string
	// Width and Height count tiles.
	Width, Height int
	Layers        []*Layer

	format Format
	place  problem.Place
	rows   []string // of a map written as text, the first of them at place
}

// A Layer is one sheet of a level.
type Layer struct {
	Name string
	// Bounds is the rectangle of cells that Values covers.
	Bounds image.Rectangle
	// Values holds a number per cell, in row order: the character, in a map
	// written as text.
	Values []uint32
}
