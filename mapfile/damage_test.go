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

// spread is a Tiled map that has its parts in other files.
const spread = `-- m --
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" infinite="0">
<tileset firstgid="1" source="sets/a.tsx"/><tileset firstgid="5" source="b.tsj"/>
<group name="g" offsetx="8"><imagelayer name="sky"><image source="sky.png"/></imagelayer>
<layer name="plain" width="2" height="2"><data encoding="base64">AQAAAAIAAIAAAAAABQAAAA==</data></layer>
<layer name="xml" class="wall"><data><tile gid="1"/><tile/><tile gid="2"/><tile gid="5"/></data></layer>
<layer name="zlib"><data encoding="base64" compression="zlib">eJxjZGBgYETCAAA4AAU=</data></layer></group>
<objectgroup name="o"><object id="1" template="t.tx" x="4" y="8"/>
<object id="2" type="door" x="1" y="1" width="9" height="9" rotation="30"><ellipse/></object>
<object x="2" y="2"><polyline points="0,0 9,3"/></object></objectgroup></map>
-- sets/a.tsx --
<tileset name="a" tilewidth="8" tileheight="8" tilecount="4" columns="2" objectalignment="center">
<tileoffset x="1" y="2"/><image source="a.png" width="16" height="16"/><tile id="1" class="door"/>
<wangsets><wangset><wangcolor name="water"/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>
-- b.tsj --
{"type": "tileset", "name": "b", "tilewidth": 8, "tileheight": 8, "tilecount": 1, "columns": 0,
"tiles": [{"id": 0, "image": "b.png", "imagewidth": 8, "imageheight": 8, "animation": [{"tileid": 0, "duration": 5}]}]}
-- t.tx --
<template><tileset firstgid="1" source="sets/a.tsx"/><object gid="2" width="8" height="8">
<properties><property name="lock" type="class" propertytype="door"/></properties></object></template>
-- propertytypes.json --
[{"type": "class", "name": "door", "members": [{"name": "height", "type": "int", "value": 2}]}]
`

func FuzzLoad(f *testing.F) {
	for _, text := range append(specimens(), spread, "version 1\n0 m 2 1 0 0 1 0 1.5", "#.\n.~") {
		f.Add(text, garble.Some())
	}
	must(mapfile.Load(garble.Files(spread), "m"))
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		text = garble.Text(text, edits)
		readEveryWay(t, text)
		if file, err := mapfile.Load(garble.Files(text), "m"); err == nil {
			_, _ = file.Levels[0].Terrain(mapfile.Rules{})
			_, _ = file.Levels[0].Objects(match{})
		}
	})
}
