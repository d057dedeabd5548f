package words

import (
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/stats"
)

// A thing is something that the scenario declares, such as a resource. Scripts
// find it by name in a namespace, and read its properties.

// A namespace is a read-only global in which an unknown name is an error.
type namespace struct {
	name   string
	names  []string
	values *lua.Table
}

func (sc *Script) namespace(name string) *namespace {
	ns := &namespace{name: name, values: lua.NewTable(0, 0)}
	constant := func(_, key lua.Value) (lua.Value, bool) {
		v := ns.values.Get(key)
		return v, !v.IsNil() || slices.Contains(ns.names, key.String())
	}
	sc.namespaces, sc.roots = append(sc.namespaces, ns), append(sc.roots, ns.values.Value())
	sc.program.Globals().SetField(name, lua.Handle(&lua.Class{
		Name: "table of " + name, Type: "table", Constant: constant,
		Get: func(t *lua.Thread, self, key lua.Value) lua.Value {
			v, ok := constant(self, key)
			if !ok {
				t.Errorf("%s has no %q%s", name, key.String(), problem.Hint(key.String(), ns.names))
			}
			return v
		},
		Set: func(t *lua.Thread, _, _, _ lua.Value) {
			t.Errorf("%s can only be read; lasting state lives in fields", name)
		},
		Next: func(t *lua.Thread, _, key lua.Value) (k, v lua.Value) { return t.Next(ns.values.Value(), key) },
	}, 0))
	return ns
}

func (ns *namespace) add(name string, v lua.Value) {
	ns.names = append(ns.names, name)
	ns.values.SetField(name, v)
}

// A property is something that scripts can read of a T, and perhaps write.
type property[T any] struct {
	name string
	get  func(*Session, T) lua.Value
	set  func(T, float64)
}

// A finder gives a session's own T for the bits of a handle.
type finder[T any] func(s *Session, bits uint64) T

// thingClass makes the class of handles that stand for an object.
func thingClass[T any](sc *Script, name string, object any, find finder[T], properties []property[T]) *lua.Class {
	var names []string
	for _, p := range properties {
		names = append(names, p.name)
	}
	lookup := func(t *lua.Thread, self, key lua.Value, e effect) (*Session, T, *property[T]) {
		s := sessionOf(t)
		text, _ := key.AsString()
		i := slices.Index(names, text)
		if i < 0 {
			t.Errorf("a %s has no %q%s", name, key.String(), problem.Hint(key.String(), names))
		}
		s.use(e, text)
		_, bits := self.AsHandle()
		return s, find(s, bits), &properties[i]
	}
	sc.objects, sc.properties[name] = append(sc.objects, object), names
	return &lua.Class{
		Name: name, Tag: len(sc.objects) - 1,
		Get: func(t *lua.Thread, self, key lua.Value) lua.Value {
			s, thing, p := lookup(t, self, key, reads)
			return p.get(s, thing)
		},
		Set: func(t *lua.Thread, self, key, value lua.Value) {
			s, thing, p := lookup(t, self, key, acts)
			if p.set == nil {
				t.Errorf("the %s of a %s can only be read", p.name, name)
			}
			p.set(thing, s.numberIn(value, p.name))
		},
	}
}

func (sc *Script) defineThings() {
	params, data := sc.namespace("params"), sc.namespace("data")
	for _, p := range sc.spec.Params {
		params.add(p.Name, (&Session{}).live(p.Value))
	}
	for _, d := range sc.spec.Data {
		data.add(d.Name, d.Contents.value)
	}
	resources := sc.namespace("resources")
	for _, r := range sc.spec.Resources {
		if class := sc.resourceClass(r); r.Owner.Index() == 0 {
			resources.add(r.Name, lua.Handle(class, sim.SelfHandle))
		} else {
			sc.owned[r.Name] = append(sc.owned[r.Name], class)
		}
	}
	tallies, levels := sc.namespace("tallies"), sc.namespace("levels")
	for _, h := range sc.spec.Tallies {
		find := finder[*stats.Tally](func(s *Session, _ uint64) *stats.Tally { return h.In(s.world) })
		tallies.add(h.Name, lua.Handle(thingClass(sc, "tally", ownTally{find}, find, tallyProperties()), 0))
	}
	for _, h := range sc.spec.Levels {
		find := func(s *Session, _ uint64) *stats.Level { return h.In(s.world) }
		levels.add(h.Name, lua.Handle(thingClass(sc, "level", nil, find, levelProperties()), 0))
	}
	networks := sc.namespace("networks")
	for _, n := range sc.spec.Networks {
		networks.add(n.Name, lua.Handle(sc.networkClass(n), 0))
	}
}
