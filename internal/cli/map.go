package cli

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/internal/folder"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/mapfile"
)

func (a *app) mapCommand() *cobra.Command {
	return &cobra.Command{
		Use: "map FILE", Short: "Show what is in a Tiled, LDtk, Moving AI or text map", Args: cobra.ExactArgs(1),
		Example: "  folk map keep.tmx",
		RunE: func(_ *cobra.Command, args []string) error {
			f, err := readWithNeighbours(args[0], a.aroundMap, loadMap)
			if err != nil {
				return err
			}
			var levels []object
			for _, level := range f.Levels {
				levels = append(levels, levelJSON(level))
			}
			result := object{{"format", f.Format}, {"levels", levels}}
			if f.Format != mapfile.LDtk {
				result = append(result[:1], levels[0]...)
			}
			return a.print(result, func(w io.Writer) {
				for _, level := range f.Levels {
					printLevel(w, cmp.Or(level.Name, args[0]), level)
				}
			})
		},
	}
}

// loadMap also checks the characters of a Moving AI map, which its format fixes.
func loadMap(fsys fs.FS, name string) (*mapfile.File, error) {
	f, err := mapfile.Load(fsys, name)
	if err == nil && f.Format == mapfile.MovingAI {
		_, err = f.Levels[0].Terrain(mapfile.Rules{})
	}
	return f, err
}

// readWithNeighbours reads a file that may refer to those others on its disk that open allows.
// Errors give each file's path as the user would write it.
func readWithNeighbours[T any](userPath string, open func(top, name string) fs.FS, read func(fs.FS, string) (T, error)) (result T, err error) {
	whole, err := filepath.Abs(userPath)
	if err != nil {
		return result, err
	}
	root := filepath.VolumeName(whole) + string(filepath.Separator)
	name := cmp.Or(filepath.ToSlash(strings.TrimPrefix(whole, root)), ".")
	result, err = read(open(root, name), name)
	var problems problem.List
	problems.Add(err)
	for _, p := range problems {
		if rel, err := filepath.Rel(filepath.Dir(whole), root+p.File); err == nil && p.File != "" {
			p.File = filepath.Join(filepath.Dir(userPath), rel)
		}
		p.Message = strings.ReplaceAll(p.Message, `mean "`+path.Dir(name)+"/", `mean "`)
	}
	return result, problems.Err()
}

func (a *app) beside(top, name string) fs.FS    { return a.limits.FS(folder.Beside(top, name)) }
func (a *app) aroundMap(top, name string) fs.FS { return a.limits.FS(folder.AroundMap(top, name)) }

// A layerCount says how much a layer holds.
type layerCount struct {
	values, pictures int
	// classes counts objects by class, or cells by what their values stand for.
	classes map[string]int
}

func countLayer(l *mapfile.Layer) layerCount {
	c, values := layerCount{classes: map[string]int{}}, map[int]int{}
	for _, v := range l.Values() {
		c.values++
		values[v]++
	}
	for range l.Tiles() {
		c.pictures++
	}
	for v, n := range values {
		if l.Kind == mapfile.ValueLayer {
			c.classes[l.Label(v)] = n
		}
	}
	for _, o := range l.Objects {
		if o.Class != "" {
			c.classes[o.Class]++
		}
	}
	return c
}

func levelJSON(level *mapfile.Level) object {
	layers := []object{}
	for _, l := range level.Layers {
		c := countLayer(l)
		tiles := c.pictures
		if l.Kind == mapfile.ValueLayer {
			tiles = c.values
		}
		layers = append(layers, object{
			{"name", l.Name}, {"kind", l.Kind}, {"tiles", tiles}, {"objects", len(l.Objects)}, {"pictures", c.pictures},
			{"width", l.Width}, {"height", l.Height}, {"hidden", l.Hidden}, {"contents", c.classes},
		})
	}
	b := level.Bounds
	return object{
		{"name", level.Name}, {"width", level.Width}, {"height", level.Height},
		{"orientation", level.Orientation}, {"infinite", level.Infinite},
		{"bounds", object{{"x", b.Min.X}, {"y", b.Min.Y}, {"width", b.Dx()}, {"height", b.Dy()}}},
		{"tile_width", level.TileSize.X}, {"tile_height", level.TileSize.Y},
		{"pixel_width", level.Pixels.Dx()}, {"pixel_height", level.Pixels.Dy()},
		{"layers", layers},
	}
}

func printLevel(w io.Writer, name string, level *mapfile.Level) {
	heading := fmt.Sprintf("%s: %d x %d tiles", name, level.Bounds.Dx(), level.Bounds.Dy())
	if size := level.TileSize; size.X > 0 {
		heading += fmt.Sprintf(" of %d x %d pixels, %s", size.X, size.Y, level.Orientation)
	}
	if corner := level.Bounds.Min; level.Infinite {
		heading += fmt.Sprintf(", infinite (tile 0,0 is the editor's %d,%d)", corner.X, corner.Y)
	}
	fmt.Fprintln(w, store.Plain(heading))
	var rows [][]string
	for _, l := range level.Layers {
		c := countLayer(l)
		holds := map[mapfile.LayerKind]string{
			mapfile.TileLayer:   count(c.pictures, "tile"),
			mapfile.ValueLayer:  count(c.values, "cell"),
			mapfile.ObjectLayer: count(len(l.Objects), "object"),
			mapfile.ImageLayer:  "an image",
		}[l.Kind]
		if l.Hidden {
			holds += ", hidden"
		}
		var contents []string
		for _, class := range slices.Sorted(maps.Keys(c.classes)) {
			contents = append(contents, fmt.Sprintf("%s (%d)", class, c.classes[class]))
		}
		rows = append(rows, []string{l.Name, holds, strings.Join(contents, ", ")})
	}
	printTable(w, rows)
}
