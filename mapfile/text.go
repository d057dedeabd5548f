package mapfile

import (
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/terrain"
)

const raggedRow = "this row has %d tiles, but the map is %d wide"

// ParseText reads a map drawn with one character per tile. For errors, it is
// told which file the text is from, and the number of its first line there.
// Blank lines before and after the map are ignored.
func ParseText(file string, line int, text string) (*Level, error) {
	return parseText(file, line, text, limit.Set{})
}

func parseText(file string, line int, text string, limits limit.Set) (*Level, error) {
	drawing := strings.TrimLeft(text, "\n")
	at := problem.Place{File: file, Line: line + len(text) - len(drawing)}
	rows, err := splitRows(at, drawing)
	if err != nil {
		return nil, err
	}
	// Spaces that end rows are tiles only if the map is a rectangle with them.
	width := utf8.RuneCountInString(rows[0])
	if slices.ContainsFunc(rows, func(row string) bool { return utf8.RuneCountInString(row) != width }) {
		trimRows(rows)
		width = usualWidth(rows)
	}
	return drawnLevel(Text, at, rows, width, limits)
}

// splitRows cuts a drawing into rows, leaving out blank ones at the end.
func splitRows(at problem.Place, drawing string) ([]string, error) {
	end := len(strings.TrimRight(drawing, " \t\n"))
	if end == 0 {
		return nil, at.Errorf("the map has no rows")
	}
	rest, _, _ := strings.Cut(drawing[end:], "\n")
	rows := strings.SplitN(drawing[:end+len(rest)], "\n", terrain.MaxSide+1)
	if len(rows) > terrain.MaxSide {
		at.Line += terrain.MaxSide
		return nil, at.Errorf("the map is too large: the limit is %d rows", terrain.MaxSide)
	}
	return rows, nil
}

func trimRows(rows []string) {
	for y, row := range rows {
		rows[y] = strings.TrimRight(row, " \t")
	}
}

// withoutMargin returns the level less the spaces that end its rows, if it is a
// rectangle without them too.
func (l *Level) withoutMargin() *Level {
	rows := slices.Clone(l.rows)
	if trimRows(rows); !slices.Equal(rows, l.rows) {
		if trimmed, err := drawnLevel(Text, l.place, rows, usualWidth(rows), limit.Set{Tiles: int64(l.Width * l.Height)}); err == nil {
			return trimmed
		}
	}
	return l
}

// usualWidth returns the commonest length of row, so that the odd one out is
// blamed even when it is the first.
func usualWidth(rows []string) (width int) {
	count, most := map[int]int{}, 0
	for _, row := range rows {
		n := utf8.RuneCountInString(row)
		if count[n]++; count[n] > most {
			width, most = n, count[n]
		}
	}
	return width
}

func drawnLevel(format Format, at problem.Place, rows []string, width int, limits limit.Set) (*Level, error) {
	l := &Level{Orientation: Orthogonal, Width: width, Height: len(rows), Bounds: image.Rect(0, 0, width, len(rows)), format: format, place: at, rows: rows}
	if err := terrain.CheckSizeWithin(width, len(rows), limits); err != nil {
		return nil, at.Errorf("%v", err)
	}
	values := make([]uint32, 0, width*len(rows))
	for y, row := range rows {
		if n := utf8.RuneCountInString(row); n != width {
			return nil, l.placeOf(image.Pt(min(n, width), y)).Errorf(raggedRow, n, width)
		}
		for _, symbol := range row {
			values = append(values, uint32(symbol))
		}
	}
	l.Layers = []*Layer{{Name: "tiles", Kind: ValueLayer, Width: width, Height: len(rows), chunks: []chunk{{l.Bounds, values}}}}
	return l, nil
}

// placeOf finds a tile in a map written as text.
func (l *Level) placeOf(p image.Point) problem.Place {
	return problem.Place{File: l.place.File, Line: l.place.Line + p.Y, Column: p.X + 1, Text: l.rows[p.Y]}
}
