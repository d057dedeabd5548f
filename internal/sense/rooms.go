package sense

import (
	"image"

	"github.com/folkwork/folkwork/terrain"
)

// A Room is the inside of a building. Those in it sense each other freely. Nothing is
// seen through its walls, and smell and sound find their way round by its door.
type Room struct {
	Area image.Rectangle
	// Door is the tile just outside.
	Door image.Point
}

// Rooms never change, so they may be shared. A nil *Rooms has none.
type Rooms struct {
	bounds image.Rectangle
	under  []*Room // by tile, in row order
}

// NewRooms files the rooms of a map of some size. Where they overlap, the last counts.
func NewRooms(width, height int, rooms []Room) *Rooms {
	if len(rooms) == 0 {
		return nil
	}
	r := &Rooms{image.Rect(0, 0, width, height), make([]*Room, width*height)}
	for i, room := range rooms {
		for y := room.Area.Min.Y; y < room.Area.Max.Y; y++ {
			for x := room.Area.Min.X; x < room.Area.Max.X; x++ {
				r.under[y*width+x] = &rooms[i]
			}
		}
	}
	return r
}

// Over returns the room that a tile is part of, or nil.
func (r *Rooms) Over(tile image.Point) *Room {
	if r == nil || !tile.In(r.bounds) {
		return nil
	}
	return r.under[tile.Y*r.bounds.Max.X+tile.X]
}

// At returns the room that a point is in, or nil.
func (r *Rooms) At(point terrain.Vec) *Room {
	if r == nil {
		return nil
	} else if tile, ok := point.Tile(); ok {
		return r.Over(tile)
	}
	return nil
}
