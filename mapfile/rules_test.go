package mapfile_test

import (
	"slices"
	"testing"

	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/terrain"
)

type match = mapfile.Match

func rule(m match, tileType string) mapfile.Rules {
	return mapfile.Rules{Tiles: []mapfile.TileRule{{Match: m, Type: tileType}}}
}

func TestTileRules(t *testing.T) {
	file := tmx(csv("ground", "1,2,3,4,1,1") +
		`<group name="up" visible="0"><properties><property name="high" type="bool" value="true"/></properties>` + csv("roof", "0,0,0,0,1,0") + `</group>`)
	for _, c := range []struct {
		rules mapfile.Rules
		want  string
	}{
		{mapfile.Rules{Default: "swamp"}, "sw wa sw / sw sw sw"},
		{rule(match{Layer: "roof"}, "tree"), "fl fl fl / fl tr fl"},
		{rule(match{Layer: "up"}, "tree"), "fl fl fl / fl tr fl"},
		{rule(match{Layer: "up/roof"}, "tree"), "fl fl fl / fl tr fl"},
		{rule(match{Property: "high"}, "tree"), "fl fl fl / fl tr fl"},
		{rule(match{Property: "solid"}, "tree"), "fl tr fl / fl fl fl"},
		{rule(match{Property: "solid", Equals: false}, "tree"), "fl fl fl / fl fl fl"},
		{rule(match{Property: "is"}, ""), "fl fl wa / fl fl fl"},
		{rule(match{Class: "pond"}, "tree"), "fl fl tr / fl fl fl"},
		{rule(match{Class: "collision"}, "tree"), "fl fl fl / tr fl fl"},
		{rule(match{Layer: "ground", Tileset: "land", Values: []int{0, 2}}, "tree"), "tr fl tr / fl tr tr"},
		{mapfile.Rules{Tiles: []mapfile.TileRule{{Match: match{Layer: "roof"}, Type: "tree"}, {Match: match{Values: []int{0}}, Type: "swamp"}}}, "sw fl fl / fl sw sw"},
	} {
		if got := sketch(must(build(c.rules, "m", file))); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.rules, got, c.want)
		}
	}
}

func TestObjectsCoverTiles(t *testing.T) {
	for object, want := range map[string]string{
		`<object x="10" y="0" width="20" height="10"/>`:                   "fl tr tr / fl fl fl",
		`<object x="-90" y="-90" width="104" height="900"/>`:              "tr fl fl / tr fl fl",
		`<object x="10" y="8" width="20" height="2"/>`:                    "fl tr tr / fl fl fl",
		`<object x="29" y="19"><point/></object>`:                         "fl fl fl / fl fl tr",
		`<object x="0" y="-6" width="30" height="22"><ellipse/></object>`: "tr tr tr / fl tr fl",
		`<object><polygon points="0,0 30,0 0,20"/></object>`:              "tr tr fl / tr fl fl",
		`<object><polyline points="1,1 1,19 29,19"/></object>`:            "tr fl fl / tr tr tr",
	} {
		if got := sketch(must(build(rule(match{Layer: "things"}, "tree"), "m", tmx(objects(object))))); got != want {
			t.Errorf("%s: got %s, want %s", object, got, want)
		}
	}
}

func TestNumberRules(t *testing.T) {
	m := must(build(mapfile.Rules{Numbers: []mapfile.NumberRule{
		{Match: match{Property: "height"}, Into: terrain.Elevation},
		{Match: match{Layer: "a"}, Into: "id"},
	}}, "m", tmx(csv("a", "1,2,3,4,0,2"))))
	heights, ids := m.Layer(terrain.Elevation).Values(), m.Layer("id").Values()
	if !slices.Equal(heights, []float64{0, 2.5, 0, 0, 0, 2.5}) || !slices.Equal(ids, []float64{0, 1, 2, 3, 0, 1}) {
		t.Errorf("got %v and %v", heights, ids)
	}
}

func TestMistakenRulesAreCaught(t *testing.T) {
	file := tmx(csv("ground", "1,2,3,4,1,1") + objects(`<object id="7" name="bog"><properties><property name="is" value="swmap"/></properties></object>`))
	for want, rules := range map[string]mapfile.Rules{
		`m: the map has no layer "Ground"; did you mean "ground"?`:     rule(match{Layer: "Ground"}, "wall"),
		`no class or tag "pnod"; did you mean "pond"?`:                 rule(match{Class: "pnod"}, "wall"),
		`no property "soild"; did you mean "solid"?`:                   rule(match{Property: "soild"}, "wall"),
		`no tileset "sea" (known: land)`:                               rule(match{Tileset: "sea"}, "wall"),
		`no tile type "wal"`:                                           rule(match{}, "wal"),
		`no tile type "void"`:                                          {Default: "void"},
		`needs a type`:                                                 rule(match{}, ""),
		`m:3: object 7 (bog): there is no tile type "swmap"`:           rule(match{Property: "is"}, ""),
		`the layer "ground" at 2,0: depth needs a number, not "water"`: {Numbers: []mapfile.NumberRule{{Match: match{Property: "is"}, Into: "depth"}}},
	} {
		_, err := build(rules, "m", file)
		wantError(t, err, want)
	}
}
