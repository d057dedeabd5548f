package scenario

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

func (b *builder) readMap(n yamlfile.Node, bodies []kindNode) {
	if n.Absent() {
		for _, k := range bodies {
			k.node.Fail("%s has a body, is reactive or is an object, and the scenario has no map", k.Name())
		}
		if senses := b.root.Get("senses"); !senses.Absent() {
			senses.Fail("senses need a map, and the scenario has none")
		}
		for _, e := range b.root.Get("cells").Entries() {
			e.Key.Fail("%s needs a map of its model's size, such as map: {size: [40, 30]}", e.Name)
		}
		return
	}
	file := n
	if n.IsMap() {
		file = n.Get("file")
	}
	rules := b.readRules(n)
	config := world.Config{FourWay: choice(n.Get("directions"), schema.Directions) == "4", Bodies: map[*sim.Kind]world.Body{}}
	for _, k := range bodies {
		config.Bodies[k.Kind] = b.readBody(k, rules, config.Bodies)
	}
	var sites []site
	level, err := b.readLevel(n, file)
	if level != nil && !b.roomForLayers(n, level.Bounds.Dx()*level.Bounds.Dy()) {
		return
	} else if level != nil {
		config.Map, err = level.Terrain(rules)
		if placed, ok := errors.AsType[*problem.Error](err); ok && placed.Line == 0 { // a rule is at fault
			blame(n.Get("tiles"), err)
			return
		} else if err == nil {
			sites = b.markedSites(level, config.Map)
		}
	} else if err == nil && !n.Get("town").Absent() {
		config.Map, sites = b.layTown(n.Get("town"), rules)
	} else if err == nil {
		config.Map = b.blankMap(n, rules)
	}
	if b.problems.Add(err); config.Map == nil || err != nil || !b.roomForLayers(n, config.Map.Width()*config.Map.Height()) {
		return
	}
	switch b.setting(n.Get("wrap")) {
	case nil, false:
	case true:
		config.Map.WrapX, config.Map.WrapY = true, true
	default:
		config.Map.WrapY = choice(n.Get("wrap"), schema.Axes) == "y"
		config.Map.WrapX = !config.Map.WrapY
	}
	config.Sites = b.buildSites(sites, config.Map)
	b.readLayers(n.Get("layers"), config.Map)
	config.Cells = b.readCells(b.root.Get("cells"), config.Map)
	b.readReactive(bodies, config)
	config.Senses = b.readSenses(b.root.Get("senses"), config.Map)
	config.Areas = b.readAreas(n.Get("areas"), level)
	b.Level, b.Areas = level, config.Areas
	if b.spec.Place, err = world.Add(b.Model, config); err != nil {
		n.Fail("%v", err)
	} else if b.spawnSites(sites); level != nil {
		b.readSpawns(n, level)
	}
}

// readLevel returns nil for a map that has only a size.
func (b *builder) readLevel(n, file yamlfile.Node) (*mapfile.Level, error) {
	if name, ok := b.file(file); ok {
		f, err := once(b.files, "map "+name, func() (*mapfile.File, error) { return mapfile.Load(b.files.aroundMap(name), name) })
		if err != nil {
			return nil, err
		}
		name := n.Get("level").Text()
		if strings.HasPrefix(name, "params.") {
			name = fmt.Sprint(b.setting(n.Get("level")))
		}
		level, err := f.Level(name)
		blame(n.Get("level"), err)
		return level, nil
	} else if text := n.Get("text"); !text.Absent() {
		return mapfile.ParseText(b.files.Main, text.TextPlace().Line, text.Text())
	}
	return nil, nil
}

func (b *builder) blankMap(n yamlfile.Node, rules mapfile.Rules) *terrain.Map {
	size := n.Get("size")
	sides := []yamlfile.Node{size, size}
	if param, unset := strings.CutPrefix(n.Get("file").Text(), "params."); size.Absent() && n.Err() == nil && unset {
		n.Fail("the map has no file; give it one with --set %s=FILE", param)
	} else if size.Absent() && n.Err() == nil {
		n.Fail("the map needs a file, a text, a size or a town")
	} else if size.IsList() {
		sides = size.Items()
	}
	if size.Absent() {
		return nil
	} else if len(sides) != 2 {
		size.Fail("a size is one number, or [width, height]")
		return nil
	}
	for _, key := range []string{"level", "legend", "tiles", "spawn"} {
		if !n.Get(key).Absent() {
			n.Get(key).Fail("%s needs a map with a file or a text", key)
		}
	}
	if rules.Numbers != nil {
		n.Get("layers").Fail("the layer %s is made by a rule, which needs a map with a file", rules.Numbers[0].Into)
	}
	width, height, types := b.number(sides[0], 1), b.number(sides[1], 1), allTypes(rules)
	first := slices.IndexFunc(types, func(t terrain.Type) bool { return t.Name == rules.Default })
	types[0], types[first] = types[first], types[0]
	if width != math.Floor(width) || height != math.Floor(height) {
		size.Fail("a size is in whole tiles, not %v by %v", width, height)
		return nil
	}
	m, err := b.newMap(int(min(max(width, -1), 1e9)), int(min(max(height, -1), 1e9)), types)
	if err != nil {
		size.Fail("%v", err)
	}
	return m
}

// allTypes returns the user's types, and then the standard ones whose names are free.
func allTypes(rules mapfile.Rules) []terrain.Type {
	return append(slices.Clone(rules.Types), slices.DeleteFunc(mapfile.StandardTypes(), func(t terrain.Type) bool {
		return slices.ContainsFunc(rules.Types, func(own terrain.Type) bool { return own.Name == t.Name })
	})...)
}

func (b *builder) readRules(n yamlfile.Node) (rules mapfile.Rules) {
	for _, e := range n.Get("types").Entries() {
		rules.Types = append(rules.Types, b.readType(e))
	}
	var names []string
	for _, t := range allTypes(rules) {
		names = append(names, t.Name)
	}
	if rules.Default = "floor"; !n.Get("default").Absent() {
		rules.Default = choice(n.Get("default"), names)
	}
	for _, e := range n.Get("legend").Entries() {
		symbol, size := utf8.DecodeRuneInString(e.Name)
		if size == 0 || size < len(e.Name) {
			e.Key.Fail("a legend's key is one character, not %q", e.Name)
			continue
		} else if rules.Legend == nil {
			rules.Legend = map[rune]string{}
		}
		if e.Value.IsMap() {
			e.Value = e.Value.Get("tile")
		}
		if rules.Legend[symbol] = rules.Default; !e.Value.Absent() {
			rules.Legend[symbol] = choice(e.Value, names)
		}
	}
	for _, item := range n.Get("tiles").Items() {
		rule := mapfile.TileRule{Match: readMatch(item)}
		if !item.Get("type").Absent() {
			rule.Type = choice(item.Get("type"), names)
		}
		rules.Tiles = append(rules.Tiles, rule)
	}
	for _, e := range listed(n.Get("layers")) {
		if e.Value.IsMap() && e.Value.Get("file").Absent() {
			rules.Numbers = append(rules.Numbers, mapfile.NumberRule{Match: readMatch(e.Value), Into: e.Name})
		}
	}
	return rules
}

func (b *builder) readType(e yamlfile.Entry) terrain.Type {
	n := e.Value
	t := terrain.Type{Name: e.Name, Cost: map[string]float64{}, Opaque: n.Get("opaque").Bool(false), Attributes: map[string]any{}}
	cost := n.Get("cost")
	ways := []yamlfile.Entry{{Name: terrain.Ground, Value: cost}, {Name: terrain.Air, Value: cost.Get("")}}
	if cost.IsMap() {
		ways = cost.Entries()
	}
	for _, way := range ways {
		if c := b.number(way.Value, 1); c >= terrain.MinCost && c <= terrain.MaxCost {
			t.Cost[way.Name] = c
		} else {
			way.Value.Fail("a cost must be from %v to %v; write cost: {} for a tile that nothing crosses", terrain.MinCost, terrain.MaxCost)
		}
	}
	for _, attribute := range n.Get("attributes").Entries() {
		t.Attributes[attribute.Name] = b.value(attribute.Value).Any()
	}
	return t
}

// readMatch reads the conditions of a rule.
func readMatch(n yamlfile.Node) mapfile.Match {
	m := mapfile.Match{
		Layer: n.Get("layer").Text(), Class: n.Get("class").Text(), Name: n.Get("name").Text(),
		Property: n.Get("property").Text(), Equals: n.Get("equals").Scalar(), Tileset: n.Get("tileset").Text(),
	}
	for _, value := range oneOrMore(n.Get("values")) {
		m.Values = append(m.Values, value.Int(0))
	}
	return m
}

// readLayers fills the layers that do not come from the map's own file.
func (b *builder) readLayers(n yamlfile.Node, m *terrain.Map) {
	for _, e := range listed(n) {
		layer, file := m.AddLayer(e.Name), e.Value.Get("file")
		if !e.Value.IsMap() {
			layer.Fill(b.number(e.Value, 0))
		} else if name, ok := b.file(file); ok {
			numbers, err := once(b.files, "numbers "+name, func() (*mapfile.Numbers, error) { return mapfile.LoadNumbers(b.files, name) })
			if err == nil {
				err = numbers.CopyTo(m, e.Name, b.number(e.Value.Get("missing"), math.NaN()))
			}
			scale, values := b.number(e.Value.Get("scale"), 1), m.Layer(e.Name).Edit()
			for i := range values {
				values[i] *= scale
			}
			b.problems.Add(err)
		}
	}
}

// blame gives an error that has no line the place of the rule that caused it.
func blame(n yamlfile.Node, err error) {
	if err != nil {
		n.Fail("%s", cause(err))
	}
}
