package mapfile

import (
	"cmp"
	"encoding/json"
	"image"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/terrain"
)

// ldtkReader reads the levels of one project.
type ldtkReader struct {
	*loader
	gridSize int
	tilesets []*Tileset
	byUID    map[int]*Tileset
	values   map[int]map[int][]string // names of IntGrid values, by layer definition
	entities []string
}

func (ld *loader) readLDtk(root *node) (levels []*Level) {
	r := &ldtkReader{loader: ld, gridSize: root.get("defaultGridSize").int(), byUID: map[int]*Tileset{}, values: map[int]map[int][]string{}}
	defs := root.get("defs")
	for n := range defs.get("tilesets").children() {
		r.readTileset(n)
	}
	for n := range defs.get("layers").children() {
		r.values[n.get("uid").int()] = valueNames(n)
	}
	for n := range defs.get("entities").children() {
		r.entities = append(r.entities, n.get("identifier").string())
	}
	for n := range root.get("levels").children() {
		levels = append(levels, r.level("", n))
	}
	for world := range root.get("worlds").children() {
		for n := range world.get("levels").children() {
			levels = append(levels, r.level(world.get("identifier").string()+"/", n))
		}
	}
	if len(levels) == 0 {
		root.fail("the project has no levels")
	}
	return levels
}

func (r *ldtkReader) readTileset(n *node) {
	side := n.get("tileGridSize").int()
	s := &Tileset{
		Name:    n.get("identifier").string(),
		Image:   n.get("relPath").path(),
		columns: n.get("__cWid").int(),
		size:    image.Pt(side, side),
		margin:  n.get("padding").int(),
		spacing: n.get("spacing").int(),
		notes:   map[int]*tileNotes{},
	}
	for tag := range n.get("enumTags").children() {
		for id := range tag.get("tileIds").children() {
			notes := s.note(id.int())
			notes.tags = append(notes.tags, tag.get("enumValueId").string())
		}
	}
	for custom := range n.get("customData").children() {
		text := custom.get("data").string()
		var properties Properties
		if json.Unmarshal([]byte(text), &properties) != nil || properties == nil {
			properties = Properties{}
		}
		properties["data"] = cmp.Or(properties["data"], any(text))
		s.note(custom.get("tileId").int()).properties = properties
	}
	r.tilesets = append(r.tilesets, s)
	r.byUID[n.get("uid").int()] = s
}

// valueNames gives each value of an IntGrid its own name and its group's.
func valueNames(definition *node) map[int][]string {
	groups := map[int]string{}
	for group := range definition.get("intGridValuesGroups").children() {
		groups[group.get("uid").int()] = group.get("identifier").string()
	}
	names := map[int][]string{}
	for v := range definition.get("intGridValues").children() {
		names[v.get("value").int()] = []string{v.get("identifier").string(), groups[v.get("groupUid").int()]}
	}
	return names
}

func (r *ldtkReader) level(world string, n *node) *Level {
	corner := image.Pt(n.get("worldX").int(), n.get("worldY").int())
	l := &Level{
		Name:        world + n.get("identifier").string(),
		Orientation: Orthogonal,
		Pixels:      image.Rectangle{corner, corner.Add(image.Pt(n.positive("pxWid"), n.positive("pxHei")))},
		Tilesets:    r.tilesets,
		format:      LDtk,
		place:       problem.Place{File: n.doc.name},
		defined:     r.entities,
	}
	n.spend(recordBytes + len(l.Name))
	if external := n.get("externalRelPath"); external != nil && n.get("layerInstances") == nil {
		if n = external.follow("level"); n == nil {
			return l
		}
	}
	if n.get("layerInstances") == nil {
		n.fail("the level %q has no layerInstances", l.Name)
	}
	side := r.tileSide(n)
	l.TileSize = image.Pt(side, side)
	l.Width, l.Height = (l.Pixels.Dx()+side-1)/side, (l.Pixels.Dy()+side-1)/side
	l.Bounds = image.Rect(0, 0, l.Width, l.Height)
	if err := terrain.CheckSizeWithin(l.Width, l.Height, n.limits()); err != nil {
		n.fail("%v", err)
	}
	l.Properties = fields(n, frame{cell: max(r.gridSize, 1), tile: side})
	for layer := range n.get("layerInstances").children() {
		l.Layers = append(l.Layers, r.layer(layer, side))
	}
	return l
}

// tileSide picks the cell size of the finest IntGrid layer, so that none loses
// detail as terrain, or failing that of the finest layer.
func (r *ldtkReader) tileSide(level *node) int {
	var finest, finestIntGrid int
	for n := range level.get("layerInstances").children() {
		side := n.positive("__gridSize")
		finest = min(cmp.Or(finest, side), side)
		if n.get("__type").string() == "IntGrid" {
			finestIntGrid = min(cmp.Or(finestIntGrid, side), side)
		}
	}
	return max(cmp.Or(finestIntGrid, finest, r.gridSize), 1)
}

// A frame relates a layer's pixels and cells to its level's tiles.
type frame struct {
	offset     image.Point
	cell, tile int
}

func (f frame) inTiles(pixel terrain.Vec) terrain.Vec {
	return terrain.Vec{X: (pixel.X + float64(f.offset.X)) / float64(f.tile), Y: (pixel.Y + float64(f.offset.Y)) / float64(f.tile)}
}

func (r *ldtkReader) layer(n *node, tileSide int) *Layer {
	side := n.positive("__gridSize")
	l := &Layer{
		Name:     n.get("__identifier").string(),
		Kind:     TileLayer,
		Hidden:   !n.get("visible").bool(true),
		Width:    n.positive("__cWid"),
		Height:   n.positive("__cHei"),
		CellSize: image.Pt(side, side),
		Offset:   image.Pt(n.get("__pxTotalOffsetX").int(), n.get("__pxTotalOffsetY").int()),
	}
	kind := n.get("__type").string()
	l.Automatic = kind == "AutoLayer" || kind == "IntGrid"
	switch kind {
	case "Tiles", "AutoLayer":
	case "Entities":
		l.Kind = ObjectLayer
		for e := range n.get("entityInstances").children() {
			l.Objects = append(l.Objects, r.entity(e, frame{l.Offset, side, tileSide}))
		}
	case "IntGrid":
		l.Kind, l.names = ValueLayer, r.values[n.get("layerDefUid").int()]
		if values, size := n.get("intGridCsv"), image.Pt(l.Width, l.Height); values != nil {
			l.chunks = []chunk{{image.Rectangle{Max: size}, values.decodeCells(size, "csv", "")}}
		} else {
			n.fail("the layer %q has no intGridCsv: save the project with LDtk 0.8 or later", l.Name)
		}
	default:
		n.fail("unknown type of layer %.40q", kind)
	}
	set := r.byUID[n.get("__tilesetDefUid").int()]
	for _, list := range []string{"autoLayerTiles", "gridTiles"} {
		for tile := range n.get(list).children() {
			if set == nil {
				n.fail("the layer %q has tiles, but the project lacks its tileset", l.Name)
			}
			l.stamps = append(l.stamps, readStamp(tile, set, side))
		}
	}
	return l
}

func readStamp(n *node, set *Tileset, side int) stamp {
	pixel, flips := n.pair("px"), n.get("f").int()
	cell, _ := terrain.Vec{X: pixel.X/float64(side) + 0.5, Y: pixel.Y/float64(side) + 0.5}.Tile()
	s := stamp{cell, Tile{Set: set, ID: n.get("t").int()}}
	if flips&1 != 0 {
		s.tile.Flip |= terrain.FlipX
	}
	if flips&2 != 0 {
		s.tile.Flip |= terrain.FlipY
	}
	return s
}

func (r *ldtkReader) entity(n *node, f frame) Object {
	o := Object{
		ID:         n.get("iid").string(),
		Class:      n.get("__identifier").string(),
		Properties: fields(n, f),
		File:       n.doc.name,
		Line:       n.doc.line(n.offset),
	}
	n.spend(recordBytes)
	for tag := range n.get("__tags").children() {
		o.Tags = append(o.Tags, tag.string())
	}
	picture := n.get("__tile")
	if set := r.byUID[picture.get("tilesetUid").int()]; picture != nil && set != nil {
		pitch := max(set.size.X+set.spacing, 1)
		o.Tile = Tile{Set: set, ID: (picture.get("y").int()-set.margin)/pitch*set.columns + (picture.get("x").int()-set.margin)/pitch}
	}
	anchor, pivot := n.pair("px"), n.pair("__pivot")
	size := terrain.Vec{X: n.get("width").measure(), Y: n.get("height").measure()}
	o.setBox(terrain.Vec{X: anchor.X - float64(pivot.X*size.X), Y: anchor.Y - float64(pivot.Y*size.Y)}, size)
	o.move(f.inTiles)
	return o
}

// pair reads a member of the form [x, y].
func (n *node) pair(name string) terrain.Vec {
	var xy []float64
	for item := range n.get(name).children() {
		xy = append(xy, item.measure())
	}
	if len(xy) != 2 {
		n.fail("%q should be a list of two numbers", name)
		return terrain.Vec{}
	}
	return terrain.Vec{X: xy[0], Y: xy[1]}
}

func fields(owner *node, f frame) (all Properties) {
	for field := range owner.get("fieldInstances").children() {
		if all == nil {
			all = Properties{}
		}
		all[field.get("__identifier").string()] = fieldValue(field.get("__value"), field.get("__type").string(), f)
	}
	return all
}

func fieldValue(n *node, kind string, f frame) any {
	if n == nil || n.text == "null" {
		return nil
	}
	if inner, ok := strings.CutPrefix(kind, "Array<"); ok {
		return listOf(n, func(item *node) any { return fieldValue(item, strings.TrimSuffix(inner, ">"), f) })
	}
	switch kind {
	case "EntityRef":
		return n.get("entityIid").string()
	case "Point":
		cell := terrain.Centre(image.Pt(n.get("cx").int(), n.get("cy").int()))
		v := f.inTiles(terrain.Vec{X: float64(cell.X * float64(f.cell)), Y: float64(cell.Y * float64(f.cell))})
		return map[string]any{"x": v.X, "y": v.Y}
	}
	return n.value()
}
