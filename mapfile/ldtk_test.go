package mapfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/mapfile"
)

const (
	project = `{"jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {
"tilesets": [{"uid": 1, "identifier": "art", "__cWid": 4, "tileGridSize": 8, "enumTags": [{"enumValueId": "Thorny", "tileIds": [5]}], "customData": [{"tileId": 5, "data": "{\"sting\": 2}"}]}],
"layers": [{"uid": 2, "intGridValues": [{"value": 1, "identifier": "Walls"}, {"value": 2, "identifier": "pool", "groupUid": 1}], "intGridValuesGroups": [{"uid": 1, "identifier": "wet"}]}],
"entities": [{"identifier": "Guard"}, {"identifier": "Ghost"}]},
"worlds": [
{"identifier": "Up", "levels": [{"identifier": "Hall", "pxWid": 32, "pxHei": 16, "layerInstances": null, "externalRelPath": "keep/Hall.ldtkl"}]},
{"identifier": "Down", "levels": [{"identifier": "Hall", "pxWid": 8, "pxHei": 8, "layerInstances": []}, {"identifier": "Pit", "pxWid": 8, "pxHei": 8, "layerInstances": []}]}]}`

	hall = `{"layerInstances": [
{"__identifier": "Folk", "__type": "Entities", "__cWid": 2, "__cHei": 1, "__gridSize": 16, "entityInstances": [
  {"__identifier": "Guard", "iid": "g", "px": [24, 16], "__pivot": [0.5, 1], "width": 16, "height": 8, "fieldInstances": [
    {"__identifier": "beat", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}, null]},
    {"__identifier": "chief", "__type": "EntityRef", "__value": {"entityIid": "g"}}]}]},
{"__identifier": "Fine", "__type": "IntGrid", "layerDefUid": 2, "__cWid": 4, "__cHei": 2, "__gridSize": 8, "intGridCsv": [1,0,0,2, 0,0,0,0],
  "__tilesetDefUid": 1, "autoLayerTiles": [{"px": [8, 8], "t": 5, "f": 1}]},
{"__identifier": "Coarse", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 16, "intGridCsv": [0,2]}]}`
)

func TestLDtkRules(t *testing.T) {
	for _, c := range []struct {
		rules mapfile.Rules
		want  string
	}{
		{mapfile.Rules{}, "wa fl fl fl / fl fl fl fl"},
		{rule(match{Class: "wet"}, "swamp"), "fl fl fl sw / fl fl fl fl"},
		{rule(match{Layer: "Coarse", Values: []int{2}}, "tree"), "fl fl tr tr / fl fl tr tr"},
		{rule(match{Tileset: "art", Class: "Thorny", Property: "sting"}, "tree"), "fl fl fl fl / fl tr fl fl"},
		{rule(match{Class: "Guard"}, "tree"), "fl fl fl fl / fl fl tr tr"},
		{rule(match{Class: "Ghost"}, "tree"), "fl fl fl fl / fl fl fl fl"},
	} {
		// The level file beside the working folder is not the one meant.
		m := must(build(c.rules, "maps/keep.ldtk", project, "maps/keep/Hall.ldtkl", hall, "keep/Hall.ldtkl", "{"))
		if got := sketch(m); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.rules, got, c.want)
		}
	}
}

func TestLDtkLevelsAndEntities(t *testing.T) {
	f := must(mapfile.Load(folder("p", project, "keep/Hall.ldtkl", hall), "p"))
	o := must(must(f.Level("Up/Hall")).Objects(match{Class: "Guard"}))[0]
	if got, want := fmt.Sprintln(o.File, o.Line, o.Position, o.Properties), "keep/Hall.ldtkl 3 {3 1.5} map[beat:[map[x:3 y:1] <nil>] chief:g]\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
	if got := must(f.Level("Pit")).Name; got != "Down/Pit" {
		t.Errorf("got %s", got)
	}
	_, err := f.Level("Hall")
	wantError(t, err, `could be "Up/Hall" or "Down/Hall"`)
	_, err = f.Level("Down/Pot")
	wantError(t, err, `did you mean "Down/Pit"?`)
}

func TestLDtkErrorsNameThePlace(t *testing.T) {
	_, err := build(mapfile.Rules{}, "p", project)
	wantError(t, err, `p:6:125: cannot read the level "keep/Hall.ldtkl": no such file`)
	for _, c := range [][3]string{
		{"[0,2]", "[0]", "keep/Hall.ldtkl:8:107: this row has 1 tiles"},
		{"[24, 16]", "[24]", `keep/Hall.ldtkl:3:3: "px" should be a list of two numbers`},
		{`"__tilesetDefUid": 1`, `"__tilesetDefUid": 9`, "the project lacks its tileset"},
		{`"intGridCsv": [0,2]`, `"intGrid": []`, "LDtk 0.8 or later"},
	} {
		_, err := build(mapfile.Rules{}, "p", project, "keep/Hall.ldtkl", strings.Replace(hall, c[0], c[1], 1))
		wantError(t, err, c[2])
	}
}
