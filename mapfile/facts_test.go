package mapfile_test

import (
	"fmt"
	"image"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/mapfile"
)

// The sample maps come with a table of facts, found by a separate reader. This
// words what Load finds in the same way, bar how the data was encoded.
func TestSampleMapsGiveTheirFacts(t *testing.T) {
	fsys := shared(t, "maps")
	chunks := regexp.MustCompile(`, \d+ chunks`)
	checked := 0
	for line := range strings.Lines(string(must(fs.ReadFile(fsys, "README.md")))) {
		row := strings.Split(strings.Trim(chunks.ReplaceAllString(line, ""), "| \n"), " | ")
		name, _, _ := strings.Cut(row[0], " ")
		if _, err := fs.Stat(fsys, name); err != nil || len(row) < 4 {
			continue
		}
		f, err := mapfile.Load(fsys, name)
		if err != nil {
			t.Fatal(err)
		}
		var got, want string
		if f.Format == mapfile.Tiled {
			got, want = tiledFacts(f.Levels[0]), strings.Join([]string{row[1], row[3], row[4]}, " | ")
		} else {
			got, want = ldtkFacts(must(f.Level(row[1]))), strings.Join(row[2:], " | ")
		}
		if checked++; got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
	if checked != 16+23 {
		t.Errorf("checked %d levels", checked)
	}
}

// some words a count, unless it is zero.
func some(format string, n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(format, n)
}

func tally(l *mapfile.Layer) (cells, sum int, used image.Rectangle) {
	for p, v := range l.Values() {
		cells, sum, used = cells+1, sum+v, used.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return cells, sum, used
}

func tiledFacts(level *mapfile.Level) string {
	external, infinite := 0, ""
	for _, set := range level.Tilesets {
		if set.Source != "" {
			external++
		}
	}
	if level.Infinite {
		infinite = "infinite, "
	}
	var layers []string
	for _, l := range level.Layers {
		flipped, templated, facts := 0, 0, "image"
		for _, tile := range l.Tiles() {
			flipped += min(int(tile.Flip), 1)
		}
		for _, o := range l.Objects {
			flipped += min(int(o.Tile.Flip), 1)
			templated += min(len(o.Template), 1)
		}
		switch cells, sum, used := tally(l); l.Kind {
		case mapfile.ObjectLayer:
			facts = fmt.Sprint(len(l.Objects), " objects", some(", %d flagged", flipped), some(", %d from templates", templated))
		case mapfile.TileLayer:
			facts = fmt.Sprint(cells, " tiles", some(", %d flagged", flipped), some(", sum %d", sum))
			if r := used.Add(level.Bounds.Min); level.Infinite {
				facts += fmt.Sprintf(", x %d..%d, y %d..%d", r.Min.X, r.Max.X-1, r.Min.Y, r.Max.Y-1)
			}
		}
		layers = append(layers, "`"+l.Name+"` "+facts)
	}
	return fmt.Sprintf("%s, %s%dx%d, tile %dx%d | %d / %d | %s", level.Orientation, infinite, level.Width, level.Height,
		level.TileSize.X, level.TileSize.Y, external, len(level.Tilesets)-external, strings.Join(layers, "; "))
}

func ldtkFacts(level *mapfile.Level) string {
	var layers []string
	for _, l := range level.Layers {
		tiles := 0
		for range l.Tiles() {
			tiles++
		}
		facts := fmt.Sprint(tiles, " tiles")
		switch cells, sum, _ := tally(l); {
		case l.Kind == mapfile.ObjectLayer:
			facts = fmt.Sprint(len(l.Objects), " entities")
		case l.Kind == mapfile.ValueLayer:
			facts = fmt.Sprint(cells, " cells, sum ", sum, some(", %d auto", tiles))
		case l.Automatic:
			facts = fmt.Sprint(tiles, " auto")
		}
		layers = append(layers, fmt.Sprintf("`%s` %dx%d %s", l.Name, l.Width, l.Height, facts))
	}
	r := level.Pixels
	return fmt.Sprintf("%dx%d at %d,%d | %s", r.Dx(), r.Dy(), r.Min.X, r.Min.Y, strings.Join(layers, "; "))
}
