package mapfile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/terrain"
)

// A template is an object that others start from. Its tile id has its own numbering.
type template struct {
	object     *node
	numbering  tilesets
	properties Properties
}

func (r *tiledReader) template(reference *node) *template {
	name := reference.path()
	if r.templates[name] == nil {
		t := &template{}
		if root := reference.follow("template"); root != nil {
			if t.object = root.get("object"); t.object == nil || len(t.object.members) > maxMembers {
				reference.fail("%s is not a template", name)
			}
			if set := root.get("tileset"); set != nil {
				t.numbering = r.tilesets(slices.Values([]*node{set}))
			}
			t.properties = r.properties(t.object)
		}
		r.templates[name] = t
	}
	return r.templates[name]
}

// object reads one from a layer that lies so many pixels out.
func (r *tiledReader) object(n *node, offset terrain.Vec) Object {
	base := &template{}
	if reference := n.get("template"); reference != nil {
		base = r.template(reference)
	}
	get := func(names ...string) *node { return cmp.Or(n.get(names...), base.object.get(names...)) }
	o := Object{
		ID:       n.get("id").string(),
		Name:     get("name").string(),
		Rotation: get("rotation").measure(),
		Hidden:   !get("visible").bool(true),
		Template: n.get("template").path(),
		File:     n.doc.name,
		Line:     n.doc.line(n.offset),
	}
	if gid := get("gid"); gid.gid() != 0 {
		numbering, ok := r.numbering, false
		if n.get("gid") == nil {
			numbering = base.numbering
		}
		if o.Tile, ok = numbering.tile(gid.gid()); !ok {
			gid.fail("unknown tile %d: no tileset has it", gid.gid()&idMask)
		}
	}
	o.Class, o.Tags = cmp.Or(classOf(n), classOf(base.object), o.Tile.Class()), o.Tile.Tags()
	o.Properties = r.properties(n, r.classes[o.Class], r.ownProperties(o.Tile), base.properties)
	if o.Text = get("text").string(); get("text") != nil && get("text").doc.json {
		o.Text = get("text").get("text").string()
	}

	size := terrain.Vec{X: get("width").measure(), Y: get("height").measure()}
	if o.Tile.Set != nil {
		r.shapeTile(&o, size)
	} else {
		o.shape(size, cmp.Or(shapeOf(n), shapeOf(base.object)))
	}
	n.spend(recordBytes + 16*len(o.Outline) + len(o.Name) + len(o.Class) + len(o.Text))
	r.position(&o, terrain.Vec{X: n.get("x").measure(), Y: n.get("y").measure()}, offset)
	return o
}

// shapeOf returns the member that gives an object's shape, or nil for a rectangle.
func shapeOf(n *node) *node {
	for _, shape := range []Shape{Point, Ellipse, Capsule, Polygon, Polyline} {
		if m := n.get(string(shape)); m != nil && m.text != "false" {
			return m
		}
	}
	return nil
}

// shape outlines the object, in pixels from its anchor.
func (o *Object) shape(size terrain.Vec, n *node) {
	o.setBox(terrain.Vec{}, size)
	if n == nil {
		return
	}
	half := o.Position
	switch o.Shape = Shape(n.name); o.Shape {
	case Point:
		o.setBox(terrain.Vec{}, terrain.Vec{})
	case Ellipse:
		o.Outline = rounded(half, half)
	case Capsule:
		radius := min(half.X, half.Y)
		o.Outline = rounded(half, terrain.Vec{X: radius, Y: radius})
	default:
		if o.Outline = points(n); len(o.Outline) == 0 {
			n.fail("the %s has no points", n.name)
		} else if o.Position = o.Outline[0]; o.Shape == Polygon {
			low, high := extent(o.Outline)
			o.Position = terrain.Vec{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2}
		}
	}
}

// rounded outlines a box, from the origin to twice half, with rounded corners.
func rounded(half, radius terrain.Vec) []terrain.Vec {
	outline := make([]terrain.Vec, 32)
	for i := range outline {
		angle := (float64(i) + 0.5) * (math.Pi / 16)
		cos, sin := fmath.Cos(angle), fmath.Sin(angle)
		outline[i].X = half.X + math.Copysign(half.X-radius.X, cos) + float64(radius.X*cos)
		outline[i].Y = half.Y + math.Copysign(half.Y-radius.Y, sin) + float64(radius.Y*sin)
	}
	return outline
}

func points(n *node) (list []terrain.Vec) {
	if n.doc.json {
		for p := range n.children() {
			list = append(list, terrain.Vec{X: p.get("x").measure(), Y: p.get("y").measure()})
		}
		return list
	}
	for pair := range strings.FieldsSeq(n.get("points").string()) {
		x, y := *n, *n
		if x.text, y.text, _ = strings.Cut(pair, ","); !n.count() {
			break
		}
		list = append(list, terrain.Vec{X: x.measure(), Y: y.measure()})
	}
	return list
}

// shapeTile outlines a tile object, which hangs from its bottom left corner
// unless its tileset says otherwise.
func (r *tiledReader) shapeTile(o *Object, size terrain.Vec) {
	picture := o.Tile.Texture().Rect
	size = terrain.Vec{X: cmp.Or(size.X, float64(picture.Dx())), Y: cmp.Or(size.Y, float64(picture.Dy()))}
	isometric, alignment := r.level.Orientation == Isometric, o.Tile.Set.alignment
	if alignment == "" || alignment == "unspecified" {
		if alignment = "bottomleft"; isometric {
			alignment = "bottom"
		}
	}
	corner := terrain.Vec{X: float64(-size.X * share(alignment, "left", "right")), Y: float64(-size.Y * share(alignment, "top", "bottom"))}
	if isometric {
		// The picture stands upright, on one tile whose near corner is at its foot.
		foot := r.fromScreen(terrain.Vec{X: corner.X + float64(size.X/2), Y: corner.Y + size.Y})
		side := float64(r.level.TileSize.Y)
		corner, size = terrain.Vec{X: foot.X - side, Y: foot.Y - side}, terrain.Vec{X: side, Y: side}
	}
	o.setBox(corner, size)
}

// share says how far an alignment puts the anchor from one side to the other.
func share(alignment, near, far string) float64 {
	switch {
	case strings.Contains(alignment, near):
		return 0
	case strings.Contains(alignment, far):
		return 1
	}
	return 0.5
}

// position turns an outline about its anchor, puts it there, and changes pixels for tiles.
func (r *tiledReader) position(o *Object, anchor, layerOffset terrain.Vec) {
	if o.Rotation != 0 {
		angle := o.Rotation * (math.Pi / 180)
		cos, sin := fmath.Cos(angle), fmath.Sin(angle)
		o.move(func(v terrain.Vec) terrain.Vec {
			v = r.toScreen(v)
			return r.fromScreen(terrain.Vec{X: float64(v.X*cos) - float64(v.Y*sin), Y: float64(v.X*sin) + float64(v.Y*cos)})
		})
	}
	tile, offset := r.level.TileSize, r.fromScreen(layerOffset)
	if r.level.Orientation == Isometric {
		tile.X = tile.Y // Tiled measures both isometric axes in tile heights.
	}
	o.move(func(v terrain.Vec) terrain.Vec {
		return terrain.Vec{X: (v.X + anchor.X + offset.X) / float64(tile.X), Y: (v.Y + anchor.Y + offset.Y) / float64(tile.Y)}
	})
}

// toScreen turns a displacement along the map's axes into one on the screen.
func (r *tiledReader) toScreen(v terrain.Vec) terrain.Vec {
	if r.level.Orientation != Isometric {
		return v
	}
	tile := r.level.TileSize
	return terrain.Vec{X: (v.X - v.Y) * float64(tile.X) / float64(2*tile.Y), Y: float64((v.X + v.Y) / 2)}
}

func (r *tiledReader) fromScreen(v terrain.Vec) terrain.Vec {
	if r.level.Orientation != Isometric {
		return v
	}
	across := v.X * float64(r.level.TileSize.Y) / float64(r.level.TileSize.X)
	return terrain.Vec{X: v.Y + across, Y: v.Y - across}
}
