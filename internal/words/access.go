package words

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/sim"
)

type (
	getter = func(*lua.Thread, lua.Value) lua.Value
	setter = func(*lua.Thread, lua.Value, lua.Value)
)

// fieldAccess compiles x.name to go straight to an agent's field or a record's
// member. Anything out of the ordinary falls back on the class.
func (sc *Script) fieldAccess(name string) (getter, setter) {
	key := lua.String(name)
	get := func(t *lua.Thread, self lua.Value) lua.Value {
		if bits, ok := self.HandleOf(sc.view); ok {
			s := sessionOf(t)
			if v, ok := s.views[bits].Member(name); ok && v.Form() == sim.NumberForm {
				return lua.Number(v.Number())
			} else if ok {
				return s.live(v)
			}
		}
		return t.Index(self, key)
	}
	if property := sc.property(name); property != nil && !sc.overrides(name) {
		get = propertyGetter(property, get)
	} else if sc.declared && sc.owned[name] == nil && sc.overrides(name) {
		get = sc.memberGetter(key, get)
	}
	set := func(t *lua.Thread, self, value lua.Value) { t.SetIndex(self, key, value) }
	var fields []*sim.Field
	for _, k := range slices.Backward(sc.kinds) {
		if f := k.fields[name]; f != nil && !slices.Contains(fields, f) {
			fields = append(fields, f)
			get, set = sc.fieldGetter(f, get), sc.fieldSetter(f, set)
		}
	}
	return get, set
}

// column finds the first field of a name that has a cell, or else what the name means to each kind.
func (sc *Script) column(name string) lua.Column {
	for _, k := range sc.kinds {
		f := k.fields[name]
		if f == nil {
			continue
		}
		c, typ := lua.Column{Column: peek.Open(f), Class: sc.agent}, f.Type()
		switch {
		case typ.Form == sim.NumberForm:
		case typ.Form == sim.AgentForm:
			c.Refers = true
		case typ.Form == sim.BoolForm:
			c.Values = []lua.Value{lua.Bool(false), lua.Bool(true)}
		case typ.Choices != nil && len(typ.Choices) <= lua.MaxCases:
			c.Values = choicesOf(f)
		default:
			continue
		}
		return c
	}
	return sc.byKind(name)
}

func choicesOf(f *sim.Field) (choices []lua.Value) {
	for _, choice := range f.Type().Choices {
		choices = append(choices, lua.String(choice))
	}
	return choices
}

// byKind lists what a name means to each kind, if that is settled: a member of its table, or its own name.
func (sc *Script) byKind(name string) (c lua.Column) {
	if !sc.declared || sc.owned[name] != nil || len(sc.kinds) > lua.MaxCases || name != "kind" && !sc.overrides(name) {
		return c
	}
	c.Class, c.Values = sc.agent, sc.membersNamed(lua.String(name))
	for i, k := range sc.kinds {
		if k.fields[name] != nil {
			c.Values[i] = lua.Value{}
		} else if name == "kind" && c.Values[i].IsNil() {
			c.Values[i] = k.name
		}
	}
	return c
}

// memberGetter reads what the kinds' tables have under a name, such as a method.
//
//go:noinline
func (sc *Script) memberGetter(key lua.Value, otherwise getter) getter {
	members := sc.membersNamed(key)
	return func(t *lua.Thread, self lua.Value) lua.Value {
		if a := sessionOf(t).holder(self); a.Alive() && !members[a.Kind().Index()].IsNil() {
			return members[a.Kind().Index()]
		}
		return otherwise(t, self)
	}
}

// membersNamed returns each kind's member, by index.
func (sc *Script) membersNamed(key lua.Value) (members []lua.Value) {
	for _, k := range sc.kinds {
		members = append(members, k.member(key))
	}
	return members
}

// overrides reports whether a kind's resource or table has taken a name, or yet may.
func (sc *Script) overrides(name string) bool {
	return !sc.declared || sc.owned[name] != nil || slices.ContainsFunc(sc.kinds, func(k *kind) bool { return !k.table.Field(name).IsNil() })
}

//go:noinline
func propertyGetter(read propertyReader, otherwise getter) getter {
	return func(t *lua.Thread, self lua.Value) lua.Value {
		s := sessionOf(t)
		if a := s.holder(self); a.Alive() {
			s.used |= reads
			return read(s, a)
		}
		return otherwise(t, self)
	}
}

// holder returns the agent behind a value, or nobody.
func (s *Session) holder(v lua.Value) sim.Agent {
	if bits, ok := v.HandleOf(s.inWorld); ok {
		return s.world.Agent(bits)
	}
	return sim.Agent{}
}

//go:noinline
func (sc *Script) fieldGetter(f *sim.Field, otherwise getter) getter {
	column := peek.Open(f)
	switch f.Type().Form {
	case sim.NumberForm:
		return func(t *lua.Thread, self lua.Value) lua.Value {
			s := sessionOf(t)
			if bits, ok := self.HandleOf(s.inWorld); ok {
				if cell, has := s.t.Rows.Get(bits, column); has {
					return lua.Number(cell)
				}
			}
			return otherwise(t, self)
		}
	case sim.BoolForm:
		return func(t *lua.Thread, self lua.Value) lua.Value {
			s := sessionOf(t)
			if bits, ok := self.HandleOf(s.inWorld); ok {
				if cell, has := s.t.Rows.Get(bits, column); has {
					return lua.Bool(cell != 0)
				}
			}
			return otherwise(t, self)
		}
	case sim.AgentForm:
		return func(t *lua.Thread, self lua.Value) lua.Value {
			s := sessionOf(t)
			if bits, ok := self.HandleOf(s.inWorld); ok {
				if cell, has := s.t.Rows.Get(bits, column); has && math.Float64bits(cell) != 0 {
					return lua.Handle(s.inWorld, math.Float64bits(cell))
				} else if has {
					return lua.Value{}
				}
			}
			return otherwise(t, self)
		}
	}
	choices := choicesOf(f)
	return func(t *lua.Thread, self lua.Value) lua.Value {
		s := sessionOf(t)
		switch a := s.holder(self); {
		case !a.Has(f):
			return otherwise(t, self)
		case choices != nil:
			return choices[sim.ChoiceField{Field: f}.Get(a)]
		default:
			return s.live(f.Get(a))
		}
	}
}

//go:noinline
func (sc *Script) fieldSetter(f *sim.Field, otherwise setter) setter {
	holdsAgent, kind, column := f.Type().Form == sim.AgentForm, f.Type().Kind, peek.Open(f)
	general := func(t *lua.Thread, self, value lua.Value) {
		s := sessionOf(t)
		a := s.holder(self)
		if !a.Has(f) {
			otherwise(t, self, value)
			return
		}
		s.write()
		if other := s.holder(value); holdsAgent && other.Alive() && (kind == nil || other.Is(kind)) {
			sim.RefField{Field: f}.Set(a, other)
		} else {
			s.check(f.Set(a, s.store(value)))
		}
	}
	switch f.Type().Form {
	case sim.NumberForm:
		return func(t *lua.Thread, self, value lua.Value) {
			s := sessionOf(t)
			bits, isAgent := self.HandleOf(s.inWorld)
			if n, ok := value.AsNumber(); !ok || !isAgent || !t.MayWrite || !t.Rows.Set(bits, column, n) {
				general(t, self, value)
			}
		}
	case sim.BoolForm:
		return func(t *lua.Thread, self, value lua.Value) {
			s, cell := sessionOf(t), 0.0
			bits, isAgent := self.HandleOf(s.inWorld)
			truth, ok := value.AsBool()
			if truth {
				cell = 1
			}
			if !ok || !isAgent || !t.MayWrite || !t.Rows.Set(bits, column, cell) {
				general(t, self, value)
			}
		}
	}
	return general
}
