package mapfile_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"image"
	"io/fs"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/terrain"
)

// tmx wraps some layers in a map of 3 x 2 tiles of 10 pixels. They start on line 3.
func tmx(body string) string {
	return `<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">
<tileset firstgid="1" name="land" tilewidth="10" tileheight="10" tilecount="4" columns="2" margin="1" spacing="2"><image source="art/land.png"/>` +
		`<tile id="1" type="Wall"><properties><property name="solid" type="bool" value="true"/><property name="height" value="2.5"/></properties></tile>` +
		`<tile id="2" class="pond"><properties><property name="is" value="water"/></properties><animation><frame tileid="3" duration="50"/></animation></tile>` +
		`<tile id="3"><objectgroup><object width="9" height="9"/></objectgroup></tile></tileset>
` + body + `</map>`
}

func csv(name, cells string) string {
	return `<layer name="` + name + `"><data encoding="csv">` + cells + `</data></layer>`
}

func objects(list string) string { return `<objectgroup name="things">` + list + `</objectgroup>` }

func firstLevel(fsys fs.FS, name string) *mapfile.Level {
	return must(mapfile.Load(fsys, name)).Levels[0]
}

func near(v terrain.Vec, x, y float64) bool { return math.Hypot(v.X-x, v.Y-y) < 1e-9 }

func TestObjectPositions(t *testing.T) {
	isometric := strings.NewReplacer("orthogonal", "isometric", `height="2" tilewidth="10"`, `height="2" tilewidth="20"`).Replace
	for _, c := range []struct {
		about, file string
		x, y        float64
	}{
		{"a rectangle hangs from its top left", tmx(objects(`<object x="10" y="10" width="10" height="10"/>`)), 1.5, 1.5},
		{"a tile stands on its bottom left", tmx(objects(`<object gid="1" x="10" y="10" width="10" height="10"/>`)), 1.5, 0.5},
		{"a tile with no size has its picture's", tmx(objects(`<object gid="1" x="10" y="10"/>`)), 1.5, 0.5},
		{"a flipped tile stays put", tmx(objects(`<object gid="2147483649" x="10" y="10"/>`)), 1.5, 0.5},
		{"a tileset may move the anchor", strings.Replace(tmx(objects(`<object gid="1" x="10" y="10"/>`)), "margin", `objectalignment="topright" margin`, 1), 0.5, 1.5},
		{"rotation is about the anchor", tmx(objects(`<object x="10" y="0" width="20" height="10" rotation="90"/>`)), 0.5, 1},
		{"groups' offsets add up", tmx(`<group offsetx="10"><objectgroup offsetx="2" offsety="4"><object x="1" y="1"><point/></object></objectgroup></group>`), 1.3, 0.5},
		{"a line is where it starts", tmx(objects(`<object x="10" y="10"><polyline points="5,0 9,9"/></object>`)), 1.5, 1},
		{"isometric axes are in tile heights", isometric(tmx(objects(`<object x="25" y="5"><point/></object>`))), 2.5, 0.5},
		{"an isometric tile stands on its near corner", isometric(tmx(objects(`<object gid="1" x="20" y="10" width="20" height="40"/>`))), 1.5, 0.5},
		{"isometric offsets are on the screen", isometric(tmx(`<objectgroup offsetx="10" offsety="5"><object x="5" y="5"/></objectgroup>`)), 1.5, 0.5},
	} {
		if o := must(firstLevel(folder("m", c.file), "m").Objects(mapfile.Match{}))[0]; !near(o.Position, c.x, c.y) {
			t.Errorf("%s: got %v, want %v,%v", c.about, o.Position, c.x, c.y)
		}
	}
}

func TestObjectsInheritFromTemplateTileAndClass(t *testing.T) {
	f := must(mapfile.Load(folder(
		"maps/m.tmx", tmx(objects(`<object id="1" class="guard"/><object id="2" type="guard"/><object id="3" gid="2684354562"/>
<object id="4" template="..\Parts\chief.tj"><properties><property name="boss" type="object" value="1"/><property name="says">a
b</property></properties></object>`)),
		"parts/chief.tj", `{"tileset": {"firstgid": 7, "source": "folk.tsx"}, "object": {"gid": 8, "name": "chief", "properties": [{"name": "hp", "type": "int", "value": 9}]}}`,
		"parts/folk.tsx", `<tileset name="folk" tilewidth="10" tileheight="10"><tile id="1" type="guard"><properties><property name="armed" type="bool" value="true"/></properties></tile></tileset>`,
		"game.tiled-project", `{"propertyTypes": [{"type": "class", "name": "guard", "members": [{"name": "hp", "type": "int", "value": 3}, {"name": "bag", "type": "class", "propertyType": "sack", "value": {"gold": 2}}]},
			{"type": "class", "name": "sack", "members": [{"name": "gold", "type": "int", "value": 0}, {"name": "keys", "type": "int", "value": 1}]}]}`,
	), "maps/m.tmx"))
	var got []string
	for _, o := range f.Levels[0].Layers[0].Objects {
		got = append(got, fmt.Sprintln(o.ID, o.Line, o.Name, o.Class, o.Tile.ID, o.Tile.Flip, o.Properties))
	}
	want := []string{
		"1 3  guard 0 0 map[bag:map[gold:2 keys:1] hp:3]\n",
		"2 3  guard 0 0 map[bag:map[gold:2 keys:1] hp:3]\n",
		fmt.Sprintln("3 3  Wall 1", terrain.FlipX|terrain.FlipDiagonal, "map[height:2.5 solid:true]"),
		"4 4 chief guard 1 0 map[armed:true bag:map[gold:2 keys:1] boss:1 hp:9 says:a\nb]\n",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if want := []string{"maps/m.tmx", "game.tiled-project", "parts/chief.tj", "parts/folk.tsx"}; !slices.Equal(f.Sources, want) {
		t.Errorf("read %v", f.Sources)
	}
	if rich := must(f.Levels[0].Objects(mapfile.Match{Class: "guard", Property: "bag.gold", Equals: 2})); len(rich) != 3 {
		t.Errorf("%d guards have gold", len(rich))
	}
}

func TestEveryFormOfOneMapReadsAlike(t *testing.T) {
	const json = `{"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10, "tilesets": [{"firstgid": 1, "tiles": {"1": {"type": "wall"}}}], "layers": [{"type": "tilelayer", %s}]}`
	for _, file := range []string{
		tmx(csv("a", "\n0,2,0,\n2147483650,0,1\n")),
		tmx(`<layer><data><tile/><tile gid="2"/><tile/><tile gid="2"/><tile/><tile gid="1"/></data></layer>`),
		tmx(`<layer><data encoding="base64"> AAAAAAIAAAAAAAAA` + "\n" + `AgAAgAAAAAABAAAA </data></layer>`),
		strings.Replace(tmx(`<layer><data encoding="csv"><chunk x="-5" y="7" width="2" height="2">0,2,2,0</chunk><chunk x="-3" y="8" width="2" height="1">1,0</chunk></data></layer><layer><data/></layer>`), "<map", `<map infinite="1"`, 1),
		fmt.Sprintf(json, `"data": [0, 2, 0, -2147483646, 0, 1]`),
		fmt.Sprintf(json, `"encoding": "base64", "data": "AAAAAAIAAAAAAAAAAgAAgAAAAAABAAAA"`),
	} {
		if got := sketch(must(build(mapfile.Rules{}, "m", file))); got != "fl wa fl / wa fl fl" {
			t.Errorf("got %s from %s", got, file)
		}
	}
}

func TestTexturesComeFromTheTopVisibleTile(t *testing.T) {
	m := must(build(mapfile.Rules{}, "maps/m", tmx(csv("a", "1,1,1,1,1,0")+`<group offsety="-2">`+csv("b", "1073741828,0,0,0,0,0")+`</group><group visible="0">`+csv("c", "2,2,2,2,2,2")+`</group>`)))
	want := terrain.Texture{Image: "maps/art/land.png", Rect: image.Rect(13, 13, 23, 23), Flip: terrain.FlipY, Offset: image.Pt(0, -2)}
	if got := m.Texture(image.Pt(0, 0)); *got != want || m.Texture(image.Pt(2, 1)) != nil {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, tile := range firstLevel(folder("m", tmx(csv("a", "3,0,0,0,0,0"))), "m").Layers[0].Tiles() {
		if got := tile.Frames(); !slices.Equal(got, []mapfile.Frame{{ID: 3, Milliseconds: 50}}) {
			t.Errorf("frames: %v", got)
		}
	}
}

func TestTiledErrorsNameThePlace(t *testing.T) {
	packed := func(compression, data string) string {
		return tmx(`<layer><data encoding="base64" compression="` + compression + `">` + data + `</data></layer>`)
	}
	huge := `<layer width="4096" height="4097"><data/></layer>`
	for file, want := range map[string]string{
		tmx(csv("a", "\n1,1,1,\n1,1\n")):                       "m.tmx:5:1: this row has 2 tiles, but the map is 3 wide",
		tmx(csv("a", "1,1,1,1")):                               "m.tmx:3:17: the layer has 4 cells, but should have 3 x 2",
		tmx(csv("a", "1,1,1,1,1,1,1")):                         "more than the 3 x 2 cells",
		tmx(csv("a", "\n1,1,1,\n1,9,1\n")):                     `m.tmx:5:3: unknown tile 9 at 1,1 in the layer "a"`,
		tmx(csv("a", "\n1,x,1,\n1,1,1\n")):                     `m.tmx:4:3: "x" is not a whole number`,
		tmx(objects(`<object gid="5"/>`)):                      "m.tmx:3:28: unknown tile 5",
		tmx(objects(`<object x="1,5"/>`)):                      `"x" should be a number, not "1,5"`,
		tmx(objects(`<object x="1e30"/>`)):                     `"x" is too large`,
		tmx(objects(`<object><polygon/></object>`)):            "the polygon has no points",
		tmx(objects(`<object template="m.tmx"/>`)):             "m.tmx is not a template",
		tmx(`<tileset firstgid="9" source="trees.tsx"/>`):      `m.tmx:3:1: cannot read the tileset "trees.tsx": no such file; did you mean "tree.tsx"?`,
		tmx(`<tileset firstgid="9" source="../tree.tsx"/>`):    "must stay inside",
		tmx(`<tileset firstgid="9" source="tree.tsx"/>`):       "tree.tsx:2:",
		tmx(`<tileset firstgid="9" source="m.tmx"/>`):          "m.tmx is not a tileset",
		tmx(`<layer/>`):                                        "the layer has no data",
		tmx(huge):                                              "m.tmx:3:35: a map of 4096 x 4097 tiles is too large",
		tmx(strings.Repeat("<group>", 200)):                    "nested too deeply",
		packed("lzma", ""):                                     `unknown compression "lzma"`,
		packed("zlib", "AAAA"):                                 "data cannot be read",
		packed("zstd", "AAAAAAAA"):                             "data cannot be read",
		strings.Replace(tmx(""), `"3"`, `"99999"`, 1):          "m.tmx:1:1: a map of 99999 x 2 tiles is too large",
		strings.Replace(tmx(""), "orthogonal", "hexagonal", 1): "m.tmx: the map is hexagonal: only orthogonal and isometric maps can be simulated",
		strings.Replace(tmx(""), "orthogonal", "staggered", 1): "the map is staggered",
		`<tileset/>`:             "this is a tileset, not a map",
		`{"a": 1}`:               "neither a Tiled map nor an LDtk project",
		"{\"type\": \"map\",\n}": "m.tmx:2:1: this is not valid JSON",
		`{"layerInstances": []}`: "give the project's .ldtk file",
		"":                       "the file is empty",
	} {
		_, err := build(mapfile.Rules{}, "m.tmx", file, "tree.tsx", "<tileset>\n</tile>")
		wantError(t, err, want)
	}
}

func TestASmallFileCannotUnpackWithoutLimit(t *testing.T) {
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	z.Write(make([]byte, 1<<20))
	z.Close()
	_, err := build(mapfile.Rules{}, "m", tmx(`<layer><data encoding="base64" compression="zlib">`+base64.StdEncoding.EncodeToString(packed.Bytes())+`</data></layer>`))
	wantError(t, err, "more than the 3 x 2 cells")

	// Each class holds two of the one before.
	classes := `{"type": "class", "name": "c0"}`
	for i := range 60 {
		member := fmt.Sprintf(`"type": "class", "propertyType": "c%d"}`, i)
		classes += fmt.Sprintf(`, {"type": "class", "name": "c%d", "members": [{"name": "a", %s, {"name": "b", %s]}`, i+1, member, member)
	}
	_, err = build(mapfile.Rules{}, "m", tmx(""), "propertytypes.json", "["+classes+"]")
	wantError(t, err, "the map is too large")
}

func TestSampleProperties(t *testing.T) {
	fsys := shared(t, "maps")
	const many = "dottiled/map-with-many-layers/map-with-many-layers"
	fromJSON := must(firstLevel(fsys, many+".tmj").Objects(mapfile.Match{}))
	for i, a := range must(firstLevel(fsys, many+".tmx").Objects(mapfile.Match{})) {
		b := fromJSON[i]
		if a.Name != b.Name || a.Shape != b.Shape || a.Text != b.Text || math.Abs(a.Position.X-b.Position.X) > 1e-4 || !reflect.DeepEqual(a.Properties, b.Properties) {
			t.Errorf("XML gives %+v\nJSON gives %+v", a, b)
		}
	}
	for _, c := range []struct {
		got  any
		want string
	}{
		{
			firstLevel(fsys, "dottiled/map-with-custom-type-props/map-with-custom-type-props.tmj").Properties["customclassprop"],
			"map[boolinclass:true colorinclass: fileinclass: floatinclass:13.37 intinclass:0 objectinclass:<nil> stringinclass:This is a set string]",
		},
		{
			firstLevel(fsys, "rs-tiled/tiled_object_nested_list_property.tmx").Layers[1].Objects[0].Properties["list property"],
			"[4 3 true [false true [false true]] [map[list:[map[member_1:test member_2:10]]]] 7]",
		},
	} {
		if got := fmt.Sprint(c.got); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
	lake := must(firstLevel(fsys, "tiled/isometric_grass_and_water.tmx").Terrain(mapfile.Rules{}))
	if !slices.Contains(lake.Costs(terrain.Water), 1) || !slices.Contains(lake.Costs(terrain.Ground), 1) {
		t.Error("the terrain called Water should become water, and the rest floor")
	}
}
