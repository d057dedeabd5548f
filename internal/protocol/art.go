package protocol

import (
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/terrain"
)

// maxPlaced bounds the tiles that are drawn with the map's own pictures.
const maxPlaced = 1 << 20

// An art is how a map's file draws it.
type art struct {
	// Tile is a tile's size in pixels.
	Tile     [2]int    `json:"tile"`
	Pictures []picture `json:"pictures"`
	// Placed has, from the bottom up, the x and y in pixels and the index of a picture.
	Placed []byte `json:"placed"`
}

type picture struct {
	Image string       `json:"image"`
	Rect  [4]int       `json:"rect"` // x, y, width, height
	Flip  terrain.Flip `json:"flip"`
}

func describeArt(c *Client, _ none) (any, error) { return c.art(), nil }

func (l live) art() art {
	a, level := art{Pictures: []picture{}, Placed: []byte{}}, l.built.Level
	if level == nil || level.Orientation != mapfile.Orthogonal {
		return a
	}
	a.Tile = [2]int{level.TileSize.X, level.TileSize.Y}
	layers, known := slices.Clone(level.Layers), map[picture]int{}
	tiled := level.Format() == mapfile.Tiled
	if !tiled {
		slices.Reverse(layers)
	}
	for _, layer := range slices.DeleteFunc(layers, func(layer *mapfile.Layer) bool { return layer.Hidden }) {
		for cell, tile := range layer.Tiles() {
			t := tile.Texture()
			if t.Image == "" {
				continue
			} else if len(a.Placed) >= 12*maxPlaced {
				return art{Pictures: []picture{}, Placed: []byte{}}
			}
			p := picture{t.Image, [4]int{t.Rect.Min.X, t.Rect.Min.Y, t.Rect.Dx(), t.Rect.Dy()}, t.Flip}
			if _, met := known[p]; !met {
				known[p], a.Pictures = len(a.Pictures), append(a.Pictures, p)
			}
			at := image.Pt(cell.X*layer.CellSize.X, cell.Y*layer.CellSize.Y).Add(layer.Offset).Add(t.Offset)
			if tiled { // which stands a tall picture on its cell
				at.Y += layer.CellSize.Y - t.Rect.Dy()
			}
			a.Placed = appendWords(a.Placed, uint32(at.X), uint32(at.Y), uint32(known[p]))
		}
	}
	return a
}

// readImage gives only the pictures that the scenario draws with.
func readImage(c *Client, args struct {
	Name string `json:"name"`
}) (any, error) {
	if !slices.Contains(c.images(), args.Name) {
		return nil, Errorf(Refused, "the scenario draws with no image %.80q", args.Name)
	}
	data, err := c.files.Glance(args.Name)
	if err != nil && c.source != nil { // a save holds no pictures
		data, err = c.source.read(args.Name)
	}
	if err != nil {
		return nil, Errorf(Invalid, "cannot read the image %s", args.Name)
	}
	for _, magic := range []string{"\x89PNG", "\xff\xd8\xff", "GIF8", "BM", "RIFF"} {
		if strings.HasPrefix(string(data[:min(len(data), 4)]), magic) {
			return object{"data": data}, nil
		}
	}
	return nil, Errorf(Invalid, "%s is not a PNG, JPEG, GIF, BMP or WebP image", args.Name)
}

// images lists the files that the scenario draws with.
func (l live) images() (names []string) {
	if l.place == nil {
		return nil
	}
	for _, k := range l.built.Model.Kinds() {
		if sprite := l.place.Body(k).Sprite.Image; sprite != "" && !scenario.Outside(path.Clean(sprite)) {
			names = append(names, path.Clean(sprite))
		}
	}
	for _, p := range l.art().Pictures {
		names = append(names, p.Image)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !fs.ValidPath(name) })
}

func (src *Source) read(name string) ([]byte, error) {
	if src.FS != nil {
		return scenario.NewFiles(src.folder(), "", "", src.Limits).Glance(name)
	}
	files, err := scenario.OpenFiles(src.Path, src.Limits) // which no link leads out of
	if err != nil {
		return nil, err
	}
	return files.Glance(name)
}
