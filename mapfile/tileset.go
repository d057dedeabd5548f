package mapfile

import (
	"image"
	"sort"

	"github.com/folkwork/folkwork/terrain"
)

// A Tileset is a set of pictures, and what the designer has said about each.
type Tileset struct {
	Name string
	// Source is the file that it is in, unless that is the map's own.
	Source string
	// Image holds every tile, unless each has an image of its own.
	Image      string
	Properties Properties

	count           int // 0 if unknown
	columns         int
	size, offset    image.Point
	margin, spacing int
	alignment       string
	notes           map[int]*tileNotes
}

type tileNotes struct {
	class      string
	tags       []string
	properties Properties
	frames     []Frame
	image      string
	rect       image.Rectangle
}

// note returns the notes on a tile, for adding to.
func (s *Tileset) note(id int) *tileNotes {
	if s.notes[id] == nil {
		s.notes[id] = &tileNotes{}
	}
	return s.notes[id]
}

// A Frame is one step of a tile's animation.
type Frame struct {
	ID           int
	Milliseconds int
}

// A Tile is one use of a tileset's picture. The zero value is no tile.
type Tile struct {
	Set *Tileset
	// ID counts from 0 within the set, as the editors show it.
	ID   int
	Flip terrain.Flip
}

func (t Tile) notes() tileNotes {
	if t.Set == nil || t.Set.notes[t.ID] == nil {
		return tileNotes{}
	}
	return *t.Set.notes[t.ID]
}

// Class returns what Tiled calls the tile's class or type.
func (t Tile) Class() string { return t.notes().class }

// Tags returns the tile's enum values in LDtk. In Tiled it returns the terrains
// that make up at least half of it, and "collision" if it has a collision shape.
func (t Tile) Tags() []string { return t.notes().tags }

// Properties returns the tile's own. LDtk's custom data is the property "data",
// and, where it is a JSON object, each of its members too.
func (t Tile) Properties() Properties { return t.notes().properties }

// Frames returns the tile's animation, if it has one.
func (t Tile) Frames() []Frame { return t.notes().frames }

// Texture says where the tile's picture is.
func (t Tile) Texture() terrain.Texture {
	s := t.Set
	if s == nil {
		return terrain.Texture{}
	}
	texture := terrain.Texture{Image: s.Image, Flip: t.Flip, Offset: s.offset}
	if notes := t.notes(); notes.image != "" {
		texture.Image, texture.Rect = notes.image, notes.rect
	} else if s.columns > 0 {
		corner := image.Pt(s.margin+t.ID%s.columns*(s.size.X+s.spacing), s.margin+t.ID/s.columns*(s.size.Y+s.spacing))
		texture.Rect = image.Rectangle{corner, corner.Add(s.size)}
	}
	return texture
}

// Tiled's global tile ids keep a terrain.Flip in their top four bits.
const (
	flipShift = 28
	idMask    = 1<<flipShift - 1
)

// tilesets gives global ids their meaning. It is sorted by first.
type tilesets []numberedSet

type numberedSet struct {
	first int
	set   *Tileset
}

func (ts tilesets) tile(gid uint32) (t Tile, ok bool) {
	id := int(gid & idMask)
	i := sort.Search(len(ts), func(i int) bool { return ts[i].first > id }) - 1
	if i < 0 {
		return Tile{}, false
	}
	t = Tile{Set: ts[i].set, ID: id - ts[i].first, Flip: terrain.Flip(gid >> flipShift)}
	// A collection of images keeps its ids when some are deleted, so they can pass its count.
	return t, t.Set.count == 0 || t.ID < t.Set.count || t.Set.notes[t.ID] != nil
}
