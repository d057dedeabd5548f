package terrain_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/folkwork/folkwork/terrain"
)

func TestPictureShowsTilesAndAPathAcrossTheBorder(t *testing.T) {
	m, err := terrain.New(4, 2, []terrain.Type{{Name: "snow", Attributes: map[string]any{"colour": "#fffefd"}}, {Name: "wall"}})
	if err != nil {
		t.Fatal(err)
	}
	m.WrapX = true
	m.Set(image.Pt(3, 1), wall)
	picture := m.Picture(80, []terrain.Vec{{X: 2.5, Y: 0.5}, {X: 4.5, Y: 0.5}})
	snow := color.RGBA{0xff, 0xfe, 0xfd, 0xff}
	seen := map[color.Color]bool{}
	for _, p := range []image.Point{{30, 10}, {70, 30}, {50, 10}, {70, 10}, {10, 10}} { // snow, wall, start, line, end
		seen[picture.At(p.X, p.Y)] = true
	}
	if picture.Rect.Max != image.Pt(80, 40) || picture.At(30, 10) != snow || len(seen) != 5 || picture.At(1, 10) != picture.At(70, 10) {
		t.Errorf("a picture of %v with the colours %v", picture.Rect, seen)
	}
}

func TestTexturesBelongToOneClone(t *testing.T) {
	m, p := field(t, 2, 1), image.Pt(1, 0)
	a, b := &terrain.Texture{Image: "a.png"}, &terrain.Texture{Image: "b.png"}
	bare := m.Clone()
	m.SetTexture(p, a)
	c := m.Clone()
	c.SetTexture(p, b)
	if bare.Texture(p) != nil || m.Texture(p) != a || c.Texture(p) != b {
		t.Errorf("got %v, %v and %v", bare.Texture(p), m.Texture(p), c.Texture(p))
	}
}
