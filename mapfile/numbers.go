package mapfile

import (
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/terrain"
)

// Numbers is a grid of numbers from a file.
type Numbers struct {
	Name          string
	Width, Height int
	// Values are in row order, top row first. NaN marks one that is missing.
	Values []float64
	// CellSize is the width of a cell in an ESRI grid's own units, or else 1.
	// Dividing heights by it gives the tile widths that slopes are measured in.
	CellSize float64

	limits limit.Set
}

// LoadNumbers reads an ESRI ASCII grid, or a table with a row for each row of
// tiles and commas, semicolons, tabs or spaces between the numbers.
func LoadNumbers(fsys fs.FS, name string) (*Numbers, error) {
	text, err := textfile.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	n, read := &Numbers{Name: name, CellSize: 1, limits: limit.Of(fsys)}, (*Numbers).readTable
	for word := range strings.FieldsSeq(text) {
		if isESRIKey(word) {
			read = (*Numbers).readESRI
		}
		break
	}
	if err := read(n, text); err != nil {
		return nil, err
	}
	return n, nil
}

// CopyTo sets the named layer of a map of the same size. A missing number
// becomes missing; if that is NaN too, it is an error.
func (n *Numbers) CopyTo(m *terrain.Map, layer string, missing float64) error {
	at := problem.Place{File: n.Name}
	if n.Width != m.Width() || n.Height != m.Height() {
		return at.Errorf("there are %d x %d numbers, but the map is %d x %d", n.Width, n.Height, m.Width(), m.Height())
	}
	values := m.AddLayer(layer).Edit()
	for i, v := range n.Values {
		if math.IsNaN(v) {
			if v = missing; math.IsNaN(v) {
				return at.Errorf("there is no number for the tile %d,%d: give one, or say what a missing number stands for", i%n.Width, i/n.Width)
			}
		}
		values[i] = v
	}
	return nil
}

func (n *Numbers) readTable(text string) error {
	rows, err := textfile.NewRows(n.Name, strings.NewReader(text), textfile.Options{Header: textfile.Either})
	if err != nil {
		return err
	}
	n.Width = len(rows.Names)
	for rows.Next() {
		n.Height++
		if err := terrain.CheckSizeWithin(n.Width, n.Height, n.limits); err != nil {
			return rows.Place().Errorf("%v", err)
		}
		for x := range n.Width {
			v := math.NaN()
			if !rows.Missing(x) {
				if v, err = rows.Number(x); err != nil {
					return err
				}
			}
			if math.IsInf(v, 0) {
				return rows.Place().Errorf("%q is not a finite number", rows.Text(x))
			}
			n.Values = append(n.Values, v)
		}
	}
	if rows.Err() == nil && n.Height == 0 {
		return problem.Place{File: n.Name}.Errorf("there are no numbers")
	}
	return rows.Err()
}

func isESRIKey(word string) bool {
	switch strings.ToLower(word) {
	case "ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value":
		return true
	}
	return false
}

// readESRI follows the header's size, not the line breaks, which the format leaves free.
func (n *Numbers) readESRI(text string) error {
	header := map[string]float64{"nodata_value": -9999, "cellsize": 1}
	at := problem.Place{File: n.Name}
	var odd *problem.Error // the first line that is not one whole row
	for at.Text = range strings.Lines(text) {
		at.Line++
		key, before := "", len(n.Values)
		for word := range strings.FieldsSeq(at.Text) {
			if n.Values == nil && isESRIKey(word) {
				key = strings.ToLower(word)
				continue
			}
			// GIS programs write a decimal comma in some countries, and never group digits.
			v, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
			if err != nil || math.IsInf(v, 0) {
				return at.Errorf("%.40q is not a number", word)
			}
			if key != "" {
				header[key] = v
				continue
			}
			if n.Values == nil {
				if err := n.takeHeader(at, header); err != nil {
					return err
				}
			}
			if v == header["nodata_value"] {
				v = math.NaN()
			}
			if n.Values = append(n.Values, v); len(n.Values) > n.Width*n.Height+terrain.MaxSide {
				return at.Errorf("there are more numbers than the header's %d x %d", n.Width, n.Height)
			}
		}
		if count := len(n.Values) - before; odd == nil && count != 0 && count != n.Width {
			odd = at.Errorf("this row has %d numbers, but ncols is %d", count, n.Width)
		}
	}
	switch {
	case n.Values == nil:
		return at.Errorf("there are no numbers after the header")
	case len(n.Values) == n.Width*n.Height:
		return nil
	case odd != nil:
		return odd
	}
	return at.Errorf("there are %d rows, but nrows is %d", len(n.Values)/n.Width, n.Height)
}

func (n *Numbers) takeHeader(at problem.Place, header map[string]float64) error {
	w, h := header["ncols"], header["nrows"]
	if !(min(w, h) >= 1 && max(w, h) <= maxNumber) || w != math.Floor(w) || h != math.Floor(h) {
		return at.Errorf("the header above must give ncols and nrows, as whole numbers from 1 to %d", terrain.MaxSide)
	}
	n.Width, n.Height, n.CellSize = int(w), int(h), header["cellsize"]
	if dx, ok := header["dx"]; ok {
		n.CellSize = dx
	}
	if !(n.CellSize > 0) {
		return at.Errorf("the header above must give a cellsize above 0")
	}
	if err := terrain.CheckSizeWithin(n.Width, n.Height, n.limits); err != nil {
		return at.Errorf("%v", err)
	}
	return nil
}
