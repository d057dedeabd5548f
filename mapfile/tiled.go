package mapfile

import (
	"cmp"
	"image"
	"iter"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/terrain"
)

// tiledReader reads one Tiled map, whose files may mix XML and JSON.
type tiledReader struct {
	*loader
	level     *Level
	numbering tilesets
	classes   map[string]Properties // each class's default members
	external  map[string]*Tileset
	templates map[string]*template
}

func (ld *loader) readTiled(root *node) *Level {
	if kind := cmp.Or(root.name, root.get("type").string(), "map"); kind != "map" {
		root.fail("this is a %.40s, not a map", kind)
	}
	l := &Level{
		Class:       root.get("class").string(),
		Orientation: Orientation(cmp.Or(root.get("orientation").string(), string(Orthogonal))),
		Width:       root.get("width").int(),
		Height:      root.get("height").int(),
		Infinite:    root.get("infinite").bool(false),
		TileSize:    image.Pt(root.positive("tilewidth"), root.positive("tileheight")),
		format:      Tiled,
	}
	l.place.File = root.doc.name
	if err := terrain.CheckSizeWithin(l.Width, l.Height, ld.limits); err != nil && !l.Infinite {
		root.fail("%v", err)
	}
	r := &tiledReader{loader: ld, level: l, external: map[string]*Tileset{}, templates: map[string]*template{}}
	r.readClasses(path.Dir(root.doc.name))
	l.Properties = r.properties(root, r.classes[l.Class])
	r.numbering = r.tilesets(root.each("tileset", "tilesets"))
	for _, t := range r.numbering {
		l.Tilesets = append(l.Tilesets, t.set)
	}
	r.readLayers(root, Layer{}, terrain.Vec{})
	l.Bounds = image.Rect(0, 0, l.Width, l.Height)
	l.Pixels = image.Rect(0, 0, l.Width*l.TileSize.X, l.Height*l.TileSize.Y)
	if l.Infinite {
		l.fitBounds()
	}
	return l
}

// readLayers reads those in a group, which lies so many pixels out.
func (r *tiledReader) readLayers(parent *node, group Layer, groupOffset terrain.Vec) {
	layers := parent.children()
	if parent.doc.json {
		layers = parent.get("layers").children()
	}
	for n := range layers {
		kind := cmp.Or(n.name, n.get("type").string())
		if !slices.Contains([]string{"layer", "tilelayer", "objectgroup", "imagelayer", "group"}, kind) {
			if n.doc.json {
				n.fail("unknown type of layer %.40q", kind)
			}
			continue
		}
		offset := terrain.Vec{X: groupOffset.X + n.get("offsetx").measure(), Y: groupOffset.Y + n.get("offsety").measure()}
		class := n.get("class").string()
		l := Layer{
			Name:       group.Name + n.get("name").string(),
			Class:      cmp.Or(class, group.Class),
			Hidden:     group.Hidden || !n.get("visible").bool(true),
			Width:      r.level.Width,
			Height:     r.level.Height,
			CellSize:   r.level.TileSize,
			Offset:     image.Pt(int(math.Round(offset.X)), int(math.Round(offset.Y))),
			Properties: r.properties(n, group.Properties, r.classes[class]),
		}
		n.spend(recordBytes + len(l.Name))
		switch kind {
		case "group":
			l.Name += "/"
			r.readLayers(n, l, offset)
			continue
		case "objectgroup":
			l.Kind = ObjectLayer
			for o := range n.each("object", "objects") {
				l.Objects = append(l.Objects, r.object(o, offset))
			}
		case "imagelayer":
			l.Kind, l.Image = ImageLayer, imagePath(n)
		default:
			l.Kind, l.tilesets, l.chunks = TileLayer, r.numbering, r.chunks(n)
		}
		r.level.Layers = append(r.level.Layers, &l)
	}
}

// fitBounds shrinks or grows an infinite level to what is on it.
func (l *Level) fitBounds() {
	var used image.Rectangle
	take := func(p image.Point) { used = used.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))}) }
	for _, layer := range l.Layers {
		for p := range layer.Values() {
			take(p)
		}
		for _, o := range layer.Objects {
			if p, ok := o.Position.Tile(); ok {
				take(p)
			}
		}
	}
	if used.Empty() {
		return
	}
	l.Bounds = used
	for _, layer := range l.Layers {
		for i := range layer.chunks {
			layer.chunks[i].bounds = layer.chunks[i].bounds.Sub(used.Min)
		}
		for i := range layer.Objects {
			layer.Objects[i].move(func(v terrain.Vec) terrain.Vec {
				return terrain.Vec{X: v.X - float64(used.Min.X), Y: v.Y - float64(used.Min.Y)}
			})
		}
	}
}

// tilesets reads a map's or template's list of them.
func (r *tiledReader) tilesets(list iter.Seq[*node]) (ts tilesets) {
	for n := range list {
		ts = append(ts, numberedSet{n.positive("firstgid"), r.tilesetAt(n)})
	}
	slices.SortStableFunc(ts, func(a, b numberedSet) int { return a.first - b.first })
	return ts
}

// tilesetAt reads a tileset that is either written at n or named by it.
func (r *tiledReader) tilesetAt(n *node) *Tileset {
	source := n.get("source")
	if source == nil {
		return r.tileset(n)
	}
	name := source.path()
	if r.external[name] == nil {
		root := source.follow("tileset")
		if root == nil {
			return &Tileset{}
		}
		if root.get("tilewidth") == nil || root.get("orientation") != nil {
			source.fail("%s is not a tileset", name)
		}
		r.external[name] = r.tileset(root)
		r.external[name].Source = name
	}
	return r.external[name]
}

func (r *tiledReader) tileset(n *node) *Tileset {
	s := &Tileset{
		Name:       n.get("name").string(),
		Image:      imagePath(n),
		Properties: r.properties(n, r.classes[n.get("class").string()]),
		count:      n.get("tilecount").int(),
		columns:    n.get("columns").int(),
		size:       image.Pt(n.get("tilewidth").int(), n.get("tileheight").int()),
		offset:     image.Pt(n.get("tileoffset").get("x").int(), n.get("tileoffset").get("y").int()),
		margin:     n.get("margin").int(),
		spacing:    n.get("spacing").int(),
		alignment:  n.get("objectalignment").string(),
		notes:      map[int]*tileNotes{},
	}
	if pitch := s.size.X + s.spacing; s.columns == 0 && pitch > 0 { // Older files leave it out.
		s.columns = (imageSize(n).X - s.margin + s.spacing) / pitch
	}
	for tile := range n.each("tile", "tiles") {
		id := tile.get("id")
		if id == nil { // Older JSON has an object keyed by id.
			id = &node{doc: tile.doc, name: "id", offset: tile.offset, text: `"` + tile.name + `"`}
		}
		r.readTile(tile, s.note(id.int()))
	}
	for set := range n.get("wangsets").children() {
		readTerrains(set, s)
	}
	return s
}

func (r *tiledReader) readTile(n *node, t *tileNotes) {
	t.class = classOf(n)
	t.properties = r.properties(n, r.classes[t.class])
	t.image = imagePath(n)
	whole := imageSize(n)
	t.rect.Min = image.Pt(n.get("x").int(), n.get("y").int())
	t.rect.Max = t.rect.Min.Add(image.Pt(cmp.Or(n.get("width").int(), whole.X), cmp.Or(n.get("height").int(), whole.Y)))
	for frame := range n.get("animation").children() {
		t.frames = append(t.frames, Frame{frame.get("tileid").int(), frame.get("duration").int()})
	}
	for range n.get("objectgroup").each("object", "objects") {
		t.tags = append(t.tags, "collision")
		break
	}
}

// readTerrains tags each tile of a Wang set with the terrains that hold at
// least half of its marked corners and edges.
func readTerrains(set *node, s *Tileset) {
	var names []string
	for colour := range set.each("wangcolor", "colors") {
		names = append(names, colour.get("name").string())
	}
	if len(names) == 0 { // Before Tiled 1.5, Wang sets had another form and were not terrains.
		return
	}
	for tile := range set.each("wangtile", "wangtiles") {
		marks := slices.DeleteFunc(tile.get("wangid").numbers(8), func(mark uint32) bool { return mark == 0 })
		notes, count := s.note(tile.get("tileid").int()), map[uint32]int{}
		for _, mark := range marks {
			if count[mark]++; count[mark] == (len(marks)+1)/2 && int(mark) <= len(names) {
				notes.tags = append(notes.tags, names[mark-1])
			}
		}
	}
}

// classOf reads what Tiled 1.9 writes as "class", and other versions as "type".
func classOf(n *node) string { return cmp.Or(n.get("class").string(), n.get("type").string()) }

func imagePath(n *node) string {
	if n.doc.json {
		return n.get("image").path()
	}
	return n.get("image").get("source").path()
}

func imageSize(n *node) image.Point {
	if n.doc.json {
		return image.Pt(n.get("imagewidth").int(), n.get("imageheight").int())
	}
	return image.Pt(n.get("image").get("width").int(), n.get("image").get("height").int())
}

// path reads the name of a file, which is relative to the file that names it.
func (n *node) path() string {
	name := strings.ReplaceAll(n.string(), `\`, "/")
	if name == "" || path.IsAbs(name) || strings.Contains(name, ":/") {
		return name
	}
	return path.Join(path.Dir(n.doc.name), name)
}
