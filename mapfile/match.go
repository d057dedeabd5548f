package mapfile

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
)

// A Match picks out cells and objects: those that meet every condition given.
// Empty cells never match, and hidden things do. Naming something that the file
// does not have is an error.
type Match struct {
	// Layer is the name of a layer or a group, or its whole "group/layer" path.
	Layer string
	// Name is that of an object.
	Name string
	// Class is a class or tag of the tile or object, the name of an IntGrid
	// value or of its group, or the class of the layer.
	Class string
	// Property is one that the tile or object has, or failing that its layer.
	// A dot reaches into a record. If Equals is nil, any value will do but
	// false, nil or "".
	Property string
	Equals   any
	// Tileset is the name of one. Without it, an IntGrid layer is matched by
	// its values, and with it, by the tiles that its rules drew.
	Tileset string
	// Values are IntGrid values, or the ids that tiles have within their tileset.
	Values []int
}

// traits are what a Match can ask of a cell or an object.
type traits struct {
	name, class string
	tags        []string
	properties  Properties
	set         *Tileset
	value       int // -1 for an object with no tile
}

func (t Tile) traits() traits {
	notes := t.notes()
	return traits{class: notes.class, tags: notes.tags, properties: notes.properties, set: t.Set, value: t.ID}
}

func (o *Object) traits() traits {
	t := traits{o.Name, o.Class, o.Tags, o.Properties, o.Tile.Set, o.Tile.ID}
	if t.set == nil {
		t.value = -1
	}
	return t
}

func (m Match) takes(l *Layer) bool {
	return m.Layer == "" || strings.Contains("/"+l.Name+"/", "/"+m.Layer+"/")
}

// fits tests something on a layer that m takes. It also returns the value of
// m's property if m has one, and otherwise the cell's own number.
func (m Match) fits(l *Layer, t traits) (value any, ok bool) {
	switch {
	case m.Name != "" && m.Name != t.name,
		m.Class != "" && m.Class != t.class && m.Class != l.Class && !slices.Contains(t.tags, m.Class),
		m.Tileset != "" && (t.set == nil || t.set.Name != m.Tileset),
		m.Values != nil && !slices.Contains(m.Values, t.value):
		return nil, false
	case m.Property == "" && t.value < 0:
		return nil, true
	case m.Property == "":
		return float64(t.value), true
	}
	if value, ok = t.properties.find(m.Property); !ok {
		value, _ = l.Properties.find(m.Property)
	}
	if m.Equals != nil {
		return value, same(value, m.Equals)
	}
	return value, value != nil && value != false && value != ""
}

func (p Properties) find(name string) (any, bool) {
	if value, ok := p[name]; ok {
		return value, true
	}
	outer, inner, dotted := strings.Cut(name, ".")
	if record, ok := p[outer].(map[string]any); ok && dotted {
		return Properties(record).find(inner)
	}
	return nil, false
}

// same compares a property with a value, which may be any type of integer.
func same(property, value any) bool {
	if v := reflect.ValueOf(value); v.CanInt() {
		value = float64(v.Int())
	}
	return reflect.DeepEqual(property, value)
}

// Objects returns those that match, in the file's order.
func (l *Level) Objects(m Match) ([]Object, error) {
	if err := l.check(m); err != nil {
		return nil, err
	}
	var found []Object
	for _, layer := range l.Layers {
		for _, o := range layer.Objects {
			if _, ok := m.fits(layer, o.traits()); ok && m.takes(layer) {
				found = append(found, o)
			}
		}
	}
	return found, nil
}

// A vocabulary holds the names of one sort that a level knows.
type vocabulary map[string]bool

func (v vocabulary) add(names ...string) {
	for _, name := range names {
		if name != "" {
			v[name] = true
		}
	}
}

func (v vocabulary) addProperties(prefix string, p Properties) {
	for name, value := range p {
		v.add(prefix + name)
		if record, ok := value.(map[string]any); ok {
			v.addProperties(prefix+name+".", record)
		}
	}
}

// check catches misspelt names, which would otherwise quietly match nothing.
func (l *Level) check(m Match) error {
	layers, names, classes, properties, sets := vocabulary{}, vocabulary{}, vocabulary{}, vocabulary{}, vocabulary{}
	learn := func(t traits) {
		names.add(t.name)
		classes.add(t.class)
		classes.add(t.tags...)
		properties.addProperties("", t.properties)
	}
	classes.add(l.defined...)
	for _, set := range l.Tilesets {
		sets.add(set.Name)
		for id := range set.notes {
			learn(Tile{Set: set, ID: id}.traits())
		}
	}
	for _, layer := range l.Layers {
		layers.add(layer.Name)
		layers.add(strings.Split(layer.Name, "/")...)
		if m.takes(layer) {
			layers.add(m.Layer)
		}
		learn(traits{class: layer.Class, properties: layer.Properties})
		for _, tags := range layer.names {
			classes.add(tags...)
		}
		for _, o := range layer.Objects {
			learn(o.traits())
		}
	}
	for _, c := range []struct {
		what, name string
		known      vocabulary
	}{
		{"layer", m.Layer, layers}, {"object named", m.Name, names}, {"class or tag", m.Class, classes},
		{"property", m.Property, properties}, {"tileset", m.Tileset, sets},
	} {
		if c.name != "" && !c.known[c.name] {
			return l.errorf("the map has no %s %q%s", c.what, c.name, problem.Hint(c.name, slices.Sorted(maps.Keys(c.known))))
		}
	}
	return nil
}
