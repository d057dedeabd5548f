package mapfile_test

import (
	"regexp"
	"testing"

	"github.com/folkwork/folkwork/internal/garble"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/mapfile"
)

func specimens() []string {
	return []string{
		project, hall, "type octile\nheight 1\nwidth 2\nmap\n.@", "ncols 2\nnrows 1\n1 2", "1,2\n3,4",
		tmx(csv("a", "1,2,3,4,0,2") + objects(`<object gid="1" rotation="9"/><object x="1" width="2" height="3"><capsule/></object><object><polygon points="0,0 9,9 0,9"/></object>`)),
		`{"type": "map", "orientation": "isometric", "infinite": true, "tilewidth": 1, "tileheight": 1,
"tilesets": [{"firstgid": 1, "tilewidth": 1, "tiles": [{"id": 0}], "wangsets": [{"colors": [{}], "wangtiles": [{"tileid": 0, "wangid": [1]}]}]}],
"layers": [{"type": "tilelayer", "offsetx": 1, "chunks": [{"x": 0, "width": 1, "height": 1, "data": [1]}]},
{"type": "objectgroup", "objects": [{"gid": 1, "text": {}}, {"polygon": [{"x": 1}], "properties": [{"type": "class", "value": {}}, {"type": "list", "value": [{}]}]}]}]}`,
	}
}

// readEveryWay fails unless the text is either read or refused with a file's name.
func readEveryWay(t *testing.T, text string) {
	rules := rule(match{}, "wall")
	_, asMap := build(rules, "m", text, "keep/Hall.ldtkl", hall)
	_, asLevel := build(rules, "m", project, "keep/Hall.ldtkl", text)
	_, asNumbers := mapfile.LoadNumbers(folder("m", text), "m")
	_, asQueries := mapfile.LoadQueries(folder("m", text), "m")
	var all problem.List
	for _, err := range []error{asMap, asLevel, asNumbers, asQueries} {
		all.Add(err)
	}
	for _, err := range all {
		if err.File == "" {
			t.Errorf("%v: no place is given, for %s", err, text)
		}
	}
}

func TestDamagedFilesAreReadOrRefused(t *testing.T) {
	token := regexp.MustCompile(`"[^"]*"|\d+|\[[^\[\]]*\]|\{[^{}]*\}`)
	for _, text := range specimens() {
		for start := range len(text) {
			span := token.FindStringIndex(text[start:])
			if span == nil || span[0] > 0 {
				continue
			}
			readEveryWay(t, text[:start])
			for _, odd := range []string{`null`, `[]`, `{}`, `""`, `"-1"`, `0`, `"99999"`, `1e99`} {
				readEveryWay(t, text[:start]+odd+text[start+span[1]:])
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, text := range specimens() {
		f.Add(text, garble.Some())
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) { readEveryWay(t, garble.Text(text, edits)) })
}
