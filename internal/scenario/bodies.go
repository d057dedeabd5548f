package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// readBody starts from the body of the kind that k extends.
func (b *builder) readBody(k kindNode, rules mapfile.Rules, known map[*sim.Kind]world.Body) (body world.Body) {
	for parent, found := k.Parent(), false; parent != nil && !found; parent = parent.Parent() {
		body, found = known[parent]
	}
	n := k.node.Get("body")
	ways := []string{terrain.Ground}
	for _, t := range allTypes(rules) {
		ways = append(ways, slices.Collect(maps.Keys(t.Cost))...)
	}
	if ways = slices.Compact(slices.Sorted(slices.Values(ways))); !n.Get("moves").Absent() {
		body.Moves = choice(n.Get("moves"), ways)
	}
	if !n.Get("paths").Absent() {
		body.AnyAngle = choice(n.Get("paths"), schema.Paths) == "mesh"
	}
	if !n.Get("look").Absent() {
		body.Look = b.period(n.Get("look"))
	}
	if sprite := n.Get("sprite"); !sprite.Absent() {
		body.Sprite = world.Sprite{Image: sprite.Get("image").Text(), Frames: sprite.Get("frames").Int(1), Rate: sprite.Get("rate").Number(8)}
	}
	body.Speed, body.Sight = b.trait(n.Get("speed"), k.Kind, body.Speed), b.trait(n.Get("sight"), k.Kind, body.Sight)
	if speed := n.Get("speed"); !speed.Absent() && body.Speed == (world.Trait{}) {
		speed.Fail("a speed must be above zero")
	}
	body.Slope = b.trait(n.Get("slope"), nil, world.Trait{Value: body.Slope}).Value
	body.Feel = b.within(n.Get("feel"), body.Feel, 0, terrain.MaxSide)
	b.readSensing(n, k.Kind, &body)
	body.Object = body.Object || k.object
	return body
}

// trait reads a number or, given a kind, the name of one of its number fields.
func (b *builder) trait(n yamlfile.Node, k *sim.Kind, otherwise world.Trait) world.Trait {
	name, _ := n.Scalar().(string)
	if n.Absent() {
		return otherwise
	} else if k == nil || !identifier.MatchString(name) {
		value := b.number(n, 1)
		if !(value >= 0) {
			n.Fail("expected a number, zero or more, not %v", value)
		}
		return world.Trait{Value: value}
	}
	var numbers []string
	for _, f := range k.Fields() {
		if f.Type().Form == sim.NumberForm {
			numbers = append(numbers, f.Name())
		}
	}
	if !slices.Contains(numbers, name) {
		n.Fail("%s has no number field %q%s", k.Name(), name, problem.Hint(name, numbers))
	}
	return world.Trait{Field: k.FieldNamed(name)}
}

// readAreas reads polygons that are written out, or that are objects in the map's file.
func (b *builder) readAreas(n yamlfile.Node, level *mapfile.Level) (areas []nav.Area) {
	for _, item := range n.Items() {
		area, match := nav.Area{Cost: b.number(item.Get("cost"), 0)}, readMatch(item)
		for _, corner := range item.Get("outline").Items() {
			if pair := corner.Items(); len(pair) == 2 {
				area.Outline = append(area.Outline, terrain.Vec{X: b.number(pair[0], 0), Y: b.number(pair[1], 0)})
			} else {
				corner.Fail("a corner is [x, y]")
			}
		}
		if area.Outline != nil {
			areas = append(areas, area)
		} else if level == nil {
			item.Fail("an area needs an outline, such as [[1, 1], [4, 1], [2, 3]]")
		} else {
			objects, err := level.Objects(match)
			blame(item, err)
			for _, o := range objects {
				areas = append(areas, nav.Area{Outline: o.Outline, Cost: area.Cost})
			}
		}
	}
	return areas
}

// readSpawns finds what the map marks: by the legend, and by rules over its objects.
func (b *builder) readSpawns(n yamlfile.Node, level *mapfile.Level) {
	b.spawnByLegend(n.Get("legend"), level)
	all, _ := level.Objects(mapfile.Match{}) // a match of everything names nothing that could be missing
	for _, o := range all {
		mark := map[string]any{"id": o.ID, "name": o.Name, "class": o.Class, "x": o.Position.X, "y": o.Position.Y, "points": points(o), "properties": map[string]any(o.Properties)}
		b.spec.Landmarks = append(b.spec.Landmarks, plainValue(mark))
	}
	var objects []mapfile.Object
	first := len(b.spec.Spawns)
	for _, item := range n.Get("spawn").Items() {
		k := b.kind(item.Get("kind"), item.Get("kind").Text())
		matched, err := level.Objects(readMatch(item))
		if blame(item, err); item.Get("kind").Absent() {
			item.Fail("the rule needs a kind to spawn")
		} else if k != nil {
			for _, o := range matched {
				objects = append(objects, o)
				b.addSpawn(k, o.Position, problem.Place{File: o.File, Line: o.Line}, item.Get("fields"))
			}
		}
	}
	numbers := map[string]int{}
	for i, o := range objects {
		numbers[o.ID] = first + i
	}
	for i, o := range objects {
		b.copyProperties(&b.spec.Spawns[first+i], o, numbers)
	}
}

func (b *builder) spawnByLegend(legend yamlfile.Node, level *mapfile.Level) {
	marks := map[int]yamlfile.Node{}
	for _, e := range legend.Entries() {
		if spawn := e.Value.Get("spawn"); !spawn.Absent() && e.Name != "" && b.kind(spawn, spawn.Text()) != nil {
			marks[int([]rune(e.Name)[0])] = e.Value
		}
	}
	if len(marks) == 0 || len(level.Layers) == 0 {
		return
	}
	for tile, symbol := range level.Layers[0].Values() {
		if mark, marked := marks[symbol]; marked {
			b.addSpawn(b.Model.KindNamed(mark.Get("spawn").Text()), terrain.Centre(tile), mark.Place(), mark.Get("fields"))
		}
	}
}

func (b *builder) addSpawn(k *sim.Kind, at terrain.Vec, place problem.Place, fields yamlfile.Node) {
	spawn := words.Spawn{Kind: k, At: at, Place: place}
	if err := b.spec.Place.Fits(k, at); err != nil {
		b.problems.Add(place.Errorf("a %s cannot start here: %v", k.Name(), err))
	}
	for _, e := range fields.Entries() {
		if f := b.field(k, e); f != nil {
			value, err := f.Type().Conform(b.value(e.Value))
			blame(e.Value, err)
			spawn.Fields = append(spawn.Fields, words.Given{Field: f, Value: value})
		}
	}
	b.spec.Spawns = append(b.spec.Spawns, spawn)
}

// copyProperties fills the fields that are named like an object's properties, its name
// or its points. numbers gives each object's spawn.
func (b *builder) copyProperties(spawn *words.Spawn, o mapfile.Object, numbers map[string]int) {
	properties := map[string]any{"name": o.Name, "points": points(o)}
	for name, value := range o.Properties {
		properties[strings.ToLower(name)] = value
	}
	for _, f := range spawn.Kind.Fields() {
		property, err := properties[strings.ToLower(f.Name())], error(nil)
		given := words.Given{Field: f}
		if id, isText := property.(string); property == nil || id == "" && isText {
			continue
		} else if t := f.Type(); t.Form == sim.AgentForm || t.Form == sim.ListForm && t.Elem != nil && t.Elem.Form == sim.AgentForm {
			given.Refers, err = referents(property, numbers)
		} else {
			given.Value, err = f.Type().Conform(plainValue(property))
		}
		if spawn.Fields = append(spawn.Fields, given); err != nil {
			b.problems.Add(o.Errorf("its %s does not suit %s.%s: %v", f.Name(), spawn.Kind.Name(), f.Name(), err))
		}
	}
}

func referents(property any, numbers map[string]int) ([]int, error) {
	ids, several := property.([]any)
	if !several {
		ids = []any{property}
	}
	spawns := []int{}
	for _, id := range ids {
		spawn, known := numbers[fmt.Sprint(id)]
		if spawns = append(spawns, spawn); !known {
			return nil, fmt.Errorf("it refers to %v, which is not an object that is spawned", id)
		}
	}
	return spawns, nil
}

func points(o mapfile.Object) []any {
	all := []any{}
	for _, p := range o.Outline {
		all = append(all, map[string]any{"x": p.X, "y": p.Y})
	}
	return all
}

// plainValue converts a map file's property.
func plainValue(x any) sim.Value {
	table := sim.NewList()
	switch x := x.(type) {
	case []any:
		for i, item := range x {
			_ = table.Set(sim.ValueOf(i+1), plainValue(item)) // a table with no type takes any
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(x)) {
			_ = table.Set(sim.ValueOf(key), plainValue(x[key]))
		}
	default:
		return sim.ValueOf(x)
	}
	return sim.ValueOf(table)
}
