package mapfile

import (
	"image"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/terrain"
)

// isMovingAI reports whether text opens as a Moving AI map does.
func isMovingAI(text string) bool {
	text = strings.TrimLeft(text, " \t\n")
	words := strings.Fields(strings.ToLower(text[:min(len(text), 16)]))
	return len(words) > 0 && (words[0] == "type" || words[0] == "height" || words[0] == "width")
}

func parseMovingAI(file, text string, limits limit.Set) (*Level, error) {
	at := problem.Place{File: file}
	size := map[string]int{}
	for done := false; !done; {
		if text == "" {
			return nil, at.Errorf(`the header never ends: a line that says "map" should follow it`)
		}
		at.Line++
		at.Text, text, _ = strings.Cut(text, "\n")
		line := strings.ToLower(strings.TrimSpace(at.Text))
		key := line[:strings.IndexAny(line+" ", " \t")]
		switch key {
		case "", "type":
		case "map":
			done = true
		case "width", "height":
			n, err := strconv.Atoi(strings.TrimSpace(line[len(key):]))
			if err != nil || n < 1 {
				return nil, at.Errorf("the %s must be a whole number above 0", key)
			}
			size[key] = n
		default:
			return nil, at.Errorf(`expected "type", "height", "width" or "map"`)
		}
	}
	if len(size) < 2 {
		return nil, at.Errorf("the header must give both height and width")
	}
	if err := terrain.CheckSizeWithin(size["width"], size["height"], limits); err != nil {
		return nil, at.Errorf("%v", err)
	}
	drawing := strings.TrimLeft(text, "\n")
	at = problem.Place{File: file, Line: at.Line + 1 + len(text) - len(drawing)}
	rows, err := splitRows(at, drawing)
	if err != nil {
		return nil, err
	}
	trimRows(rows)
	l, err := drawnLevel(MovingAI, at, rows, size["width"], limits)
	if err == nil && l.Height != size["height"] {
		odd := image.Pt(0, min(l.Height-1, size["height"]))
		return nil, l.placeOf(odd).Errorf("the map has %d rows, but its header says %d", l.Height, size["height"])
	}
	return l, err
}

// A Query is one line of a Moving AI scenario file.
type Query struct {
	// Line is where the file has it.
	Line int
	// Width and Height are those of the map that it is meant for.
	Width, Height int
	From, To      image.Point
	// Length is that of a shortest path in eight directions, rounded.
	Length float64
}

// LoadQueries reads a Moving AI scenario (.scen) file.
func LoadQueries(fsys fs.FS, name string) ([]Query, error) {
	text, err := textfile.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	var queries []Query
	at := problem.Place{File: name}
	for at.Text = range strings.Lines(text) {
		at.Line++
		fields := strings.Fields(at.Text)
		if len(fields) == 0 || len(queries) == 0 && strings.EqualFold(fields[0], "version") {
			continue
		}
		q, err := parseQuery(at, fields)
		if err != nil {
			return nil, err
		}
		queries = append(queries, q)
	}
	if queries == nil {
		return nil, problem.Place{File: name}.Errorf("the file has no queries")
	}
	return queries, nil
}

func parseQuery(at problem.Place, fields []string) (Query, error) {
	// The map's name may hold spaces, so the numbers are counted from the end.
	if len(fields) < 9 {
		return Query{}, at.Errorf("a query has 9 fields (bucket, map, width, height, start x, start y, goal x, goal y, length), not %d", len(fields))
	}
	fields = fields[len(fields)-7:]
	q := Query{Line: at.Line}
	var err error
	for i, n := range []*int{&q.Width, &q.Height, &q.From.X, &q.From.Y, &q.To.X, &q.To.Y} {
		if *n, err = strconv.Atoi(fields[i]); err != nil {
			return q, at.Errorf("%q is not a whole number", fields[i])
		}
	}
	if q.Length, err = strconv.ParseFloat(fields[6], 64); err != nil || math.IsNaN(q.Length) {
		return q, at.Errorf("the length %q is not a number", fields[6])
	}
	return q, nil
}
