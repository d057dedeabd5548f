package cdpp

import (
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math"
	"slices"

	"github.com/folkwork/folkwork/cells"
)

const (
	maxFrames      = 400
	maxFilmValues  = 1 << 24 // in all the frames together
	maxPictureSide = 1<<16 - 1
	pictureSide    = 480 // what small spaces are enlarged to, in pixels
	frameDelay     = 10  // hundredths of a second
)

// The first two colours of every picture.
const (
	undefinedColour = iota
	unlistedColour
)

// A Film makes pictures of one port of a space. Rows run down and columns across;
// the layers of any further dimensions lie side by side.
type Film struct {
	run     *cells.Run
	grid    *cells.Grid
	port    int
	palette Palette

	frames        [][]float64
	shots, stride int
}

// NewFilm starts a film of a run. With no palette, colours run from the lowest
// value in the pictures to the highest.
func NewFilm(run *cells.Run, space, port int, palette Palette) *Film {
	return &Film{run: run, grid: run.Grid(space), port: port, palette: palette, stride: 1}
}

// Shoot adds the present state as a frame. A film that grows too long keeps every
// second frame, then every fourth, and so on.
func (f *Film) Shoot() {
	if f.shots%f.stride == 0 {
		f.frames = append(f.frames, f.frame())
	}
	f.shots++
	if len(f.frames) > max(2, min(maxFrames, maxFilmValues/f.grid.Space().Cells())) {
		kept := (len(f.frames) + 1) / 2
		for i := range kept {
			f.frames[i] = f.frames[2*i]
		}
		f.frames, f.stride = slices.Delete(f.frames, kept, len(f.frames)), 2*f.stride
	}
}

// frame copies the values. A tuple shows as its first element.
func (f *Film) frame() []float64 {
	values := make([]float64, f.grid.Space().Cells())
	for cell := range values {
		values[cell] = f.grid.Get(cell, f.port)
		if elements := f.run.Elements(values[cell]); len(elements) > 0 {
			values[cell] = elements[0]
		}
	}
	return values
}

// WriteGIF writes the frames as an animation that ends with the present state.
func (f *Film) WriteGIF(w io.Writer) error {
	frames := f.frames
	if last := f.frame(); len(frames) == 0 || slices.Compare(frames[len(frames)-1], last) != 0 {
		frames = append(slices.Clip(frames), last)
	}
	pictures, err := f.draw(frames)
	if err != nil {
		return err
	}
	return gif.EncodeAll(w, &gif.GIF{Image: pictures, Delay: slices.Repeat([]int{frameDelay}, len(pictures))})
}

// WritePNG writes the present state.
func (f *Film) WritePNG(w io.Writer) error {
	pictures, err := f.draw([][]float64{f.frame()})
	if err != nil {
		return err
	}
	return png.Encode(w, pictures[0])
}

func (f *Film) draw(frames [][]float64) ([]*image.Paletted, error) {
	space := f.grid.Space()
	size := append(slices.Clone(space.Size), 1)
	rows, columns := size[0], size[1]
	layers := space.Cells() / rows / columns
	across := min(layers, int(math.Ceil(math.Sqrt(float64(layers)*float64(rows)/float64(columns)))))
	// A gap of one cell parts the layers.
	width, height := across*(columns+1)-1, ((layers-1)/across+1)*(rows+1)-1
	if max(width, height) > maxPictureSide {
		return nil, fmt.Errorf("a picture of %s would be %d by %d pixels, and the limit is %d", space.Name, width, height, maxPictureSide)
	}
	scale := max(1, pictureSide/max(width, height))
	colours, index := f.colours(frames)
	var pictures []*image.Paletted
	for _, values := range frames {
		picture := image.NewPaletted(image.Rect(0, 0, width*scale, height*scale), colours)
		for cell, v := range values {
			layer, column, row := cell%layers, cell/layers%columns, cell/layers/columns
			x, y := (layer%across*(columns+1)+column)*scale, (layer/across*(rows+1)+row)*scale
			colour := index(v)
			for i := range scale * scale {
				picture.Pix[picture.PixOffset(x+i%scale, y+i/scale)] = colour
			}
		}
		pictures = append(pictures, picture)
	}
	return pictures, nil
}

// colours returns the colours of the pictures, and the way to choose among them.
func (f *Film) colours(frames [][]float64) (color.Palette, func(v float64) uint8) {
	palette := f.palette
	if palette == nil {
		palette = rampOver(frames)
	}
	colours := color.Palette{undefinedColour: color.Gray{128}, unlistedColour: color.White}
	indexes := map[color.RGBA]uint8{}
	for _, b := range palette {
		if _, known := indexes[b.Colour]; !known {
			if len(colours) <= math.MaxUint8 {
				colours = append(colours, b.Colour)
			}
			indexes[b.Colour] = uint8(colours.Index(b.Colour))
		}
	}
	return colours, func(v float64) uint8 {
		if math.IsNaN(v) {
			return undefinedColour
		}
		if c, ok := palette.Colour(v); ok {
			return indexes[c]
		}
		return unlistedColour
	}
}

// rampOver returns a palette that runs from pale yellow through green to dark blue.
func rampOver(frames [][]float64) Palette {
	low, high := math.MaxFloat64, -math.MaxFloat64
	for _, values := range frames {
		for _, v := range values {
			if !math.IsNaN(v) {
				low, high = min(low, v), max(high, v)
			}
		}
	}
	const steps = 32
	edge := func(i int) float64 { return float64(low/steps*float64(steps-i)) + float64(high/steps*float64(i)) }
	var ramp Palette
	for i := range steps {
		c := color.RGBA{uint8(250 - 8*i), uint8(250 - i*i*7/32), uint8(215 - 3*i), math.MaxUint8}
		ramp = append(ramp, Band{edge(i), edge(i + 1), c})
	}
	return ramp
}
