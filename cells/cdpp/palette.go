package cdpp

import (
	"image/color"
	"io/fs"
	"math"
	"strings"

	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
)

// A Palette gives colours to ranges of values.
type Palette []Band

// A Band is the values from Low up to, but not including, High.
type Band struct {
	Low, High float64
	Colour    color.RGBA
}

// Colour returns the colour of the first band that has v in it, or else that of
// the first that ends at v.
func (p Palette) Colour(v float64) (c color.RGBA, ok bool) {
	for _, b := range p {
		if b.Low <= v && v < b.High {
			return b.Colour, true
		}
		if v == b.High && !ok {
			c, ok = b.Colour, true
		}
	}
	return c, ok
}

// ReadPalette reads a .pal file in either form: lines of "[low;high] R G B", or
// VALIDSAVEDFILE followed by lines of "R,G,B" and then as many of "low,high".
func ReadPalette(fsys fs.FS, name string) (Palette, error) {
	text, err := (&source.Reader{FS: fsys}).Open(name)
	if err != nil {
		return nil, err
	}
	var ranges Palette
	var colours []color.RGBA
	for line := range text.Lines {
		if line = line.Uncommented(); line.Text == "" || line.Text == "validsavedfile" {
			continue
		}
		numbers, bracketed := paletteNumbers(line.Text), strings.HasPrefix(line.Text, "[")
		if n := len(numbers); bracketed && n != 5 || !bracketed && n != 2 && n != 3 {
			return nil, line.Errorf("expected a range and a colour, such as [0;1.5] 255 128 0")
		}
		if len(numbers) != 3 {
			ranges, numbers = append(ranges, Band{Low: numbers[0], High: numbers[1]}), numbers[2:]
		}
		if len(numbers) == 3 {
			if min(numbers[0], numbers[1], numbers[2]) < 0 || max(numbers[0], numbers[1], numbers[2]) > math.MaxUint8 {
				return nil, line.Errorf("red, green and blue are each from 0 to 255")
			}
			colours = append(colours, color.RGBA{uint8(numbers[0]), uint8(numbers[1]), uint8(numbers[2]), math.MaxUint8})
		}
	}
	if len(ranges) != len(colours) || len(ranges) == 0 {
		return nil, text.Errorf("the palette has %d colours for %d ranges", len(colours), len(ranges))
	}
	for i, c := range colours {
		ranges[i].Colour = c
	}
	return ranges, nil
}

// paletteNumbers returns the numbers in a line, or none if it has anything else.
func paletteNumbers(line string) []float64 {
	var numbers []float64
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune("[;], \t", r) }) {
		v, length := source.Number(field, 64)
		if length < len(field) {
			return nil
		}
		numbers = append(numbers, v)
	}
	return numbers
}
