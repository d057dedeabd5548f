package mapfile_test

import (
	"strings"
	"testing"

	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/terrain"
)

func TestTextMaps(t *testing.T) {
	own := mapfile.Rules{Types: []terrain.Type{{Name: "lava"}}, Legend: map[rune]string{'≈': "lava", ' ': "floor"}}
	for _, c := range []struct {
		text  string
		rules mapfile.Rules
		want  string
	}{
		{"#.\nTS", mapfile.Rules{}, "wa fl / tr sw"},
		{"\r\n#.  \r\nTS\r\n \r\n", mapfile.Rules{}, "wa fl / tr sw"},
		{"#. \nTS \n", mapfile.Rules{}, "wa fl / tr sw"},
		{" ≈ \n≈  \n", own, "fl la fl / la fl fl"},
		{"type octile\nheight 1\nwidth 2\nmap\n@≈\n", own, "wa la"},
	} {
		if got := sketch(must(build(c.rules, "m", c.text))); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestTextMapErrorsNameThePlace(t *testing.T) {
	const header = "type octile\nheight 2\nwidth 3\nmap\n"
	for text, want := range map[string]string{
		"":                                  "m:1: the map has no rows",
		"..\n...\n...":                      "m:1:3: this row has 2 tiles, but the map is 3 wide",
		"\n...\n.x.":                        "m:3:2: unknown tile 'x' at 1,1",
		strings.Repeat(".", 20000):          "m:1: a map of 20000 x 1 tiles is too large",
		strings.Repeat(".\n", 20000):        "m:16385: the map is too large",
		header + "...\n....\n":              "m:6:4: this row has 4 tiles",
		header + "...\n":                    "m:5:1: the map has 1 rows, but its header says 2",
		header + "...\n...\n...\n":          "m:7:1: the map has 3 rows",
		"type octile\nheight x\n":           "m:2: the height must be a whole number",
		"type octile\nheight 1\nmap\n.":     "m:3: the header must give both",
		"type octile\nheight 1\n":           "the header never ends",
		"type octile\n...\n":                `m:2: expected "type"`,
		"height 99999\nwidth 99999\nmap\n.": "m:3: a map of 99999 x 99999 tiles is too large",
	} {
		_, err := build(mapfile.Rules{}, "m", text)
		wantError(t, err, want)
	}
	_, err := build(mapfile.Rules{Legend: map[rune]string{'.': "flor"}}, "m", ".")
	wantError(t, err, `no tile type "flor"; did you mean "floor"?`)
	_, err = mapfile.ParseText("world.yaml", 12, "..\n.\n")
	wantError(t, err, "world.yaml:13:2")
}
