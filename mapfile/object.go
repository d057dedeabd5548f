package mapfile

import (
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/terrain"
)

// A Shape is the form of an object.
type Shape string

// The shapes. A text or tile object is a Rectangle.
const (
	Point     Shape = "point"
	Rectangle Shape = "rectangle"
	Ellipse   Shape = "ellipse"
	Capsule   Shape = "capsule"
	Polygon   Shape = "polygon"
	Polyline  Shape = "polyline"
)

// An Object is a Tiled object or an LDtk entity. It has whatever it inherits
// from its template, tile and class. Positions are in the level's tiles, with
// anchors, pivots, rotation and layer offsets already applied.
type Object struct {
	ID, Name, Class string
	Tags            []string
	Shape           Shape
	// Position is its centre, or the first point of a polyline.
	Position terrain.Vec
	// Outline holds its corners in order, or 32 points round a curved shape.
	Outline []terrain.Vec
	// Rotation is in degrees, clockwise.
	Rotation   float64
	Hidden     bool
	Tile       Tile
	Text       string
	Template   string
	Properties Properties
	// File and Line say where it is written.
	File string
	Line int
}

// Errorf returns an error that gives the object's place and name.
func (o *Object) Errorf(format string, args ...any) error {
	label := "object " + o.ID
	if o.Name != "" {
		label += " (" + o.Name + ")"
	} else if o.Class != "" {
		label += " (" + o.Class + ")"
	}
	err := problem.Place{File: o.File, Line: o.Line}.Errorf(format, args...)
	err.Message = label + ": " + err.Message
	return err
}

// move applies f to every position.
func (o *Object) move(f func(terrain.Vec) terrain.Vec) {
	o.Position = f(o.Position)
	for i, v := range o.Outline {
		o.Outline[i] = f(v)
	}
}

// setBox makes the object a rectangle, or a point if it has no size.
func (o *Object) setBox(corner, size terrain.Vec) {
	x, y := corner.X, corner.Y
	o.Position = terrain.Vec{X: x + float64(size.X/2), Y: y + float64(size.Y/2)}
	if size == (terrain.Vec{}) {
		o.Shape, o.Outline = Point, []terrain.Vec{corner}
		return
	}
	o.Shape = Rectangle
	o.Outline = []terrain.Vec{corner, {X: x + size.X, Y: y}, {X: x + size.X, Y: y + size.Y}, {X: x, Y: y + size.Y}}
}
