package terrain

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strconv"
	"strings"
)

// Picture draws the map, with square tiles that make it about so many pixels
// along its longer side, and never less than one a tile. Each path is a red line
// from a green dot to a blue one, and may run across wrapping borders.
//
// A tile's colour is its type's attribute "colour" or "color", as "#rrggbb", or
// else is chosen from what can cross it and at what cost.
func (m *Map) Picture(pixels int, paths ...[]Vec) *image.Paletted {
	scale := max(1, min(pixels, MaxSide)/max(m.width, m.height))
	// The inks come first, so on a map with nearly every type in use the last few share colours.
	palette := color.Palette{rgb(0xd62828), rgb(0x1b9e3e), rgb(0x1d4ed8)}
	var shades [MaxTypes]uint8
	for id, t := range m.types {
		if len(palette) < 256 && !slices.Contains(palette, t.colour()) {
			palette = append(palette, t.colour())
		}
		shades[id] = uint8(palette.Index(t.colour()))
	}
	picture := image.NewPaletted(image.Rect(0, 0, m.width*scale, m.height*scale), palette)
	for i := range picture.Pix {
		picture.Pix[i] = shades[m.At(image.Pt(i%picture.Stride, i/picture.Stride).Div(scale))]
	}
	dot := func(p image.Point, radius, ink int) {
		if m.WrapX {
			p.X = p.Mod(picture.Rect).X
		}
		if m.WrapY {
			p.Y = p.Mod(picture.Rect).Y
		}
		square := image.Rectangle{p, p.Add(image.Pt(1, 1))}.Inset(-radius)
		draw.Draw(picture, square, image.NewUniform(palette[ink]), image.Point{}, draw.Src)
	}
	inPixels := func(v Vec) Vec { return Vec{float64(v.X * float64(scale)), float64(v.Y * float64(scale))} }
	for _, path := range paths {
		for i := 1; i < len(path); i++ {
			for p := range Crossings(inPixels(path[i-1]), inPixels(path[i])) {
				dot(p, scale/10, 0)
			}
		}
		for end := range min(len(path), 2) {
			if p, ok := inPixels(path[end*(len(path)-1)]).Tile(); ok {
				dot(p, max(3, scale/4), 1+end)
			}
		}
	}
	return picture
}

func (t Type) colour() color.Color {
	text, _ := cmp.Or(t.Attributes["colour"], t.Attributes["color"]).(string)
	if hex, err := strconv.ParseUint(strings.TrimPrefix(text, "#"), 16, 24); err == nil && len(text) == len("#rrggbb") {
		return rgb(uint32(hex))
	}
	switch cost := t.Cost[Ground]; {
	case cost > 0:
		dark := 90 - 90/max(cost, 1)
		return color.RGBA{uint8(244 - dark), uint8(240 - dark), uint8(228 - dark - dark), 0xff}
	case t.Cost[Water] > 0:
		return rgb(0x8ecae6)
	case len(t.Cost) > 0:
		return rgb(0x52796f)
	}
	return rgb(0x2b2d33)
}

func rgb(hex uint32) color.Color {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}
