package scenario

import (
	"slices"
	"unicode/utf8"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

func (b *builder) readMap(n yamlfile.Node, bodies []kindNode) {
	if n.Absent() {
		for _, k := range bodies {
			k.node.Get("body").Fail("%s has a body, but the scenario has no map", k.Name())
		}
		return
	}
	file := n
	if n.IsMap() {
		file = n.Only("file", "text", "legend", "types", "directions").Get("file")
	}
	rules := readRules(n)
	config := world.Config{FourWay: oneOf(n.Get("directions"), "8", "4") == 1, Bodies: map[*sim.Kind]world.Body{}}
	for _, k := range bodies {
		config.Bodies[k.Kind] = b.readBody(k, rules)
	}
	level := b.readLevel(n, file)
	if level == nil {
		return
	}
	var err error
	if config.Map, err = level.Terrain(rules); err == nil {
		b.spec.Place, err = world.Add(b.Model, config)
	}
	b.problems.Add(err)
}

func (b *builder) readLevel(n, file yamlfile.Node) (level *mapfile.Level) {
	var err error
	text := n.Get("text")
	if name, ok := b.file(file); ok {
		var f *mapfile.File
		if f, err = once(b.files, "map "+name, func() (*mapfile.File, error) { return mapfile.Load(b.files, name) }); err == nil {
			level, err = f.Level("")
		}
	} else if !text.Absent() {
		level, err = mapfile.ParseText(b.files.Main, text.TextPlace().Line, text.Text())
	} else if n.Err() == nil {
		n.Fail("the map needs a file or a text")
	}
	b.problems.Add(err)
	return level
}

func readRules(n yamlfile.Node) (rules mapfile.Rules) {
	for _, e := range n.Get("types").Entries() {
		t := terrain.Type{Name: e.Name, Cost: map[string]float64{}}
		cost := e.Value.Only("cost").Get("cost")
		ways := []yamlfile.Entry{{Name: terrain.Ground, Value: cost}}
		if cost.IsMap() || cost.Absent() {
			ways = cost.Entries()
		}
		for _, way := range ways {
			if c := way.Value.Number(1); c >= terrain.MinCost && c <= terrain.MaxCost {
				t.Cost[way.Name] = c
			} else {
				way.Value.Fail("a cost must be from %v to %v; leave it out where there is no way through", terrain.MinCost, terrain.MaxCost)
			}
		}
		rules.Types = append(rules.Types, t)
	}
	var names []string
	for _, t := range slices.Concat(rules.Types, mapfile.StandardTypes()) {
		names = append(names, t.Name)
	}
	for _, e := range n.Get("legend").Entries() {
		symbol, size := utf8.DecodeRuneInString(e.Name)
		if size == 0 || size < len(e.Name) {
			e.Key.Fail("a legend's key is one character, not %q", e.Name)
		} else if rules.Legend == nil {
			rules.Legend = map[rune]string{}
		}
		if rules.Legend != nil {
			rules.Legend[symbol] = names[oneOf(e.Value, names...)]
		}
	}
	return rules
}

func (b *builder) readBody(k kindNode, rules mapfile.Rules) (body world.Body) {
	n := k.node.Get("body").Only("moves", "speed")
	ways := []string{terrain.Ground}
	for _, t := range slices.Concat(rules.Types, mapfile.StandardTypes()) {
		for way := range t.Cost {
			ways = append(ways, way)
		}
	}
	slices.Sort(ways[1:])
	body.Way = ways[oneOf(n.Get("moves"), slices.Compact(ways)...)]

	speed := n.Get("speed")
	if name, _ := speed.Scalar().(string); identifier.MatchString(name) {
		var numbers []string
		for _, f := range k.Fields() {
			if f.Type().Form == sim.NumberForm {
				numbers = append(numbers, f.Name())
			}
		}
		if body.SpeedField = k.FieldNamed(name); !slices.Contains(numbers, name) {
			speed.Fail("%s has no number field %q%s", k.Name(), name, problem.Hint(name, numbers))
		}
	} else if body.Speed = b.number(speed, 1); !(body.Speed > 0) {
		speed.Fail("a speed must be above zero, not %v", body.Speed)
	}
	return body
}
