package mapfile_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/terrain"
)

func heights(text string, missing float64) (*terrain.Map, error) {
	m := must(terrain.New(3, 2, mapfile.StandardTypes()))
	n, err := mapfile.LoadNumbers(folder("n", text), "n")
	if err != nil {
		return nil, err
	}
	return m, n.CopyTo(m, terrain.Elevation, missing)
}

func TestNumbersAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"1,2.5,-3\n4,,6\n",
		"a;b;c\r\n1;2,5;-3\r\n4;NA;6\r\n",
		" 1 2.5 -3\n 4   7  6\n",
		"ncols 3\nnrows 2\nxllcorner 10.5\nyllcorner 0\ncellsize 30\nNODATA_value -1\n1 2.5 -3\n4 -1 6\n",
		"NCOLS\t3\r\nNROWS\t2\r\nCELLSIZE 0,5\r\n\r\n1 2,5\r\n-3 4 -9999 6",
	} {
		m := must(heights(text, 7))
		if got := m.Layer(terrain.Elevation).Values(); !slices.Equal(got, []float64{1, 2.5, -3, 4, 7, 6}) || m.Elevation(image.Pt(0, 1)) != 4 {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestNumberErrorsNameThePlace(t *testing.T) {
	const header = "ncols 3\nnrows 2\n"
	for text, want := range map[string]string{
		"1,2\n3,4\n":                 "n: there are 2 x 2 numbers, but the map is 3 x 2",
		"1,2,3\n4,,6\n":              "no number for the tile 1,1",
		"1,2,3\n4,x,6\n":             "n:2",
		"1,2,3\n4,5\n":               "n:2",
		header + "1 2\n4 5 6\n":      "n:3: this row has 2 numbers, but ncols is 3",
		header + "1 2 3\n":           "there are 1 rows, but nrows is 2",
		header + "1 2 3\n4 five 6\n": `n:4: "five" is not a number`,
		header:                       "no numbers after the header",
		"ncols 3\n1 2 3\n":           "must give ncols and nrows",
		"ncols 9999\nnrows 9999\n1":  "too large",
	} {
		_, err := heights(text, math.NaN())
		wantError(t, err, want)
	}
}
