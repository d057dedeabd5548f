package cdpp_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
)

func start(t *testing.T, files fstest.MapFS) *cells.Run {
	t.Helper()
	model, _, err := cdpp.Load(files, "m.ma", cdpp.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return model.Start(1)
}

func TestLogLines(t *testing.T) {
	run := start(t, folder(edit("neighborPorts : p out : o link : out_p@s(0,0) o",
		"rule : { ~out := ?; ~p := [0.5, ?]; } 3723004 {t}", "(2,3)", "(1,1)", "components : s", "components : s out : end link : o@s end")))
	format := cdpp.NewLogFormat(run)
	var log []byte
	run.Watch(func(m cells.Message) { log = format.Append(log, m) })
	if err := run.Advance(cells.MaxTime); err != nil {
		t.Fatal(err)
	}
	want := `0 / L / Y / 00:00:00:000:0 / s(0,0)(02) / out /      0.00000 / s(01)
0 / L / Y / 00:00:00:000:0 / s(0,0)(02) / out_p /      0.00000 / s(01)
00:00:00:000:0 end      0.00000
0 / L / Y / 01:02:03:004:0 / s(0,0)(02) / out /            ? / s(01)
0 / L / Y / 01:02:03:004:0 / s(0,0)(02) / out_p / [0.5, ?] / s(01)
01:02:03:004:0 end [0.5, ?]
`
	if string(log) != want {
		t.Errorf("got\n%swant\n%s", log, want)
	}
}

func TestChangesLeaveOutWhatIsUndoneInAnInstant(t *testing.T) {
	o := try(folder(edit("stateVariables : n stateValues : 0",
		"rule : { 1 - (0,0) } { $n := $n + 1; } { if($n = 0, 5, 0) } { $n < 2 } rule : { 1 / 100000 } 1 {t}", "(2,3)", "(1,1)")), cdpp.Options{})
	if want := []string{"0,s,0:0,out,0", "6,s,0:0,out,1e-05"}; !slices.Equal(o.rows, want) {
		t.Errorf("got %v (%v), want %v", o.rows, o.err, want)
	}
}

func TestParseTime(t *testing.T) {
	for text, want := range map[string]int64{
		"01:02:03:004": 3_723_004_000, "0:0:90:0": 90_000_000, "00:00:00:001:0.25": 1250,
		"1:2:3": -1, "0:0:0:-1": -1, "0:0:0:1:2": -1, "0:0:0:1.5": -1, "9999999999999:0:0:0": -1, "": -1,
	} {
		if got, err := cdpp.ParseTime(text); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("%q gives %d, %v; want %d", text, got, err, want)
		}
	}
}

var (
	red  = color.RGBA{255, 0, 0, 255}
	blue = color.RGBA{0, 0, 255, 255}
)

func TestPalettes(t *testing.T) {
	want := cdpp.Palette{{Low: 0, High: 1, Colour: red}, {Low: 1, High: 2.5, Colour: blue}}
	for _, text := range []string{"[0.0;1.0] 255 0 0\r\n\r\n[1; 2.5]\t0 0 255", "VALIDSAVEDFILE\n255, 000, 0\n0,0,255\n0.0,1.0\n1.0,2.5\n"} {
		if got, err := cdpp.ReadPalette(folder("", "a.pal", text), "A.PAL"); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for v, colour := range map[float64]color.RGBA{0: red, 0.9: red, 1: blue, 2.5: blue, 3: {}, math.NaN(): {}} {
		if got, ok := want.Colour(v); got != colour || ok != (colour.A > 0) {
			t.Errorf("%v has the colour %v, %v", v, got, ok)
		}
	}
	for text, message := range map[string]string{
		"\n[0;1] 255 0": "a.pal:2:1: expected a range", "[0,5;1,5] 1 2 3": "expected a range", "[0;1] 256 0 0": "from 0 to 255",
		"VALIDSAVEDFILE\n1,2,3": "1 colours for 0 ranges",
	} {
		if _, err := cdpp.ReadPalette(folder("", "a.pal", text), "a.pal"); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%q gives %v, want %q", text, err, message)
		}
	}
}

func TestCorpusPalettesAreRead(t *testing.T) {
	fsys := corpus(t)
	names, _ := fs.Glob(fsys, "*/*.pal")
	for _, name := range names {
		if _, err := cdpp.ReadPalette(fsys, name); err != nil {
			t.Error(err)
		}
	}
	if len(names) == 0 {
		t.Error("there are no palettes")
	}
}

// cellColours returns the colour at the middle of each square of a picture, row by row.
func cellColours(picture image.Image, columns int) (colours []color.RGBA) {
	side := picture.Bounds().Dx() / columns
	for y := side / 2; y < picture.Bounds().Dy(); y += side {
		for x := side / 2; x < picture.Bounds().Dx(); x += side {
			colours = append(colours, color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA))
		}
	}
	return colours
}

func TestPictureOfLayers(t *testing.T) {
	run := start(t, folder(edit("initialMapValue : a.map", keep, "(2,3)", "(2,1,2)", "s(0,-1) s(0,0) s(0,1)", "s(0,0,0)"), "a.map", "0\n1\n?\n7\n"))
	var file bytes.Buffer
	if err := cdpp.NewFilm(run, 0, 0, cdpp.Palette{{Low: 0, High: 1, Colour: red}, {Low: 1, High: 2, Colour: blue}}).WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	grey, white := color.RGBA{128, 128, 128, 255}, color.RGBA{255, 255, 255, 255}
	if got := cellColours(picture, 3); !slices.Equal(got, []color.RGBA{red, grey, blue, grey, grey, white}) {
		t.Errorf("the colours are %v", got)
	}
}

func TestALongFilmIsThinned(t *testing.T) {
	run := start(t, folder(edit("", "rule : { (0,0) + 1 } 1 {t}", "(2,3)", "(1,200)")))
	film := cdpp.NewFilm(run, 0, 0, nil)
	for ms := range int64(1000) {
		if err := run.Advance(ms * 1000); err != nil {
			t.Fatal(err)
		}
		film.Shoot()
	}
	var file bytes.Buffer
	if err := film.WriteGIF(&file); err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	if len(animation.Image) != 1000/4+1 {
		t.Errorf("%d frames, want every fourth and the last", len(animation.Image))
	}
	var reds []uint8
	for _, frame := range animation.Image {
		reds = append(reds, cellColours(frame, 200)[0].R)
	}
	if slices.Reverse(reds); !slices.IsSorted(reds) || len(slices.Compact(reds)) != 32 {
		t.Errorf("the frames do not run through the ramp: %v", reds)
	}
}
