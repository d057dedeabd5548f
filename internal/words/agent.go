package words

import (
	"slices"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// An agent reads as its fields, then its resources, then what is in its kind's
// table, then these.
var agentProperties = []string{"id", "kind", "born", "action", "stage", "x", "y", "heading", "frame", "saying"}

// A propertyReader reads one of those of a living agent.
type propertyReader func(s *Session, a sim.Agent) lua.Value

func (sc *Script) property(name string) propertyReader {
	ofBody := func(read propertyReader) propertyReader {
		if sc.spec.Place == nil {
			return nil
		}
		return func(s *Session, a sim.Agent) lua.Value {
			if !s.land.Placed(a) {
				return lua.Value{}
			}
			return read(s, a)
		}
	}
	switch name {
	case "id":
		return func(_ *Session, a sim.Agent) lua.Value { return integer(a.ID()) }
	case "kind":
		return func(s *Session, a sim.Agent) lua.Value { return s.kinds[a.Kind().Index()].name }
	case "born":
		return func(_ *Session, a sim.Agent) lua.Value { return lua.Number(a.Born().Seconds()) }
	case "action":
		return func(s *Session, a sim.Agent) lua.Value { return s.nameOrNil(actionName(a)) }
	case "stage":
		return func(s *Session, a sim.Agent) lua.Value { return s.nameOrNil(a.Stage()) }
	case "x":
		return ofBody(func(s *Session, a sim.Agent) lua.Value { return lua.Number(s.land.Position(a).X) })
	case "y":
		return ofBody(func(s *Session, a sim.Agent) lua.Value { return lua.Number(s.land.Position(a).Y) })
	case "heading":
		return ofBody(func(s *Session, a sim.Agent) lua.Value {
			return lua.Number(fmath.Atan2(s.land.Heading(a).Y, s.land.Heading(a).X))
		})
	case "frame":
		return ofBody(func(s *Session, a sim.Agent) lua.Value { return integer(s.land.Frame(a)) })
	case "saying":
		return ofBody(func(s *Session, a sim.Agent) lua.Value {
			if speech := s.land.Speech(a); speech != "" {
				return lua.String(speech)
			}
			return lua.Value{}
		})
	case "person":
		if sc.spec.Society != nil {
			return func(s *Session, a sim.Agent) lua.Value { return s.personValue(s.folk().personOf(a)) }
		}
	}
	return nil
}

func agentClass() *lua.Class {
	return &lua.Class{
		Name: "agent",
		Get:  func(t *lua.Thread, self, key lua.Value) lua.Value { return sessionOf(t).get(self, key) },
		Set:  func(t *lua.Thread, self, key, value lua.Value) { sessionOf(t).set(self, key, value) },
		Next: func(t *lua.Thread, self, key lua.Value) (lua.Value, lua.Value) {
			return sessionOf(t).nextField(self, key)
		},
		String: func(t *lua.Thread, self lua.Value) string {
			s := sessionOf(t)
			if _, bits := self.AsHandle(); s.world != nil {
				return s.world.Agent(bits).String()
			}
			return "world"
		},
	}
}

// owner returns the living agent behind a handle, whose key is being used.
func (s *Session) owner(self, key lua.Value) (sim.Agent, *kind) {
	if s.world == nil {
		s.refuse(reads, "world."+key.String())
	}
	_, bits := self.AsHandle()
	a := s.world.Agent(bits)
	if !a.Alive() {
		s.t.Errorf("cannot use the field %q of agent %d, which has been removed; test it with alive() first", key.String(), a.ID())
	}
	return a, s.kinds[a.Kind().Index()]
}

func (s *Session) get(self, key lua.Value) lua.Value {
	name, _ := key.AsString()
	if _, bits := self.AsHandle(); s.world == nil { // the top level sees the world's table
		if v := s.kinds[0].member(key); !v.IsNil() {
			return v
		}
	} else if a := s.world.Agent(bits); name == "id" && !a.Alive() {
		return integer(a.ID())
	}
	a, k := s.owner(self, key)
	if f := k.fields[name]; f != nil {
		return s.live(f.Get(a))
	}
	for _, class := range s.owned[name] {
		if a.Is(s.objects[class.Tag].(pooled).Owner) {
			return lua.Handle(class, a.Handle())
		}
	}
	if v := k.member(key); !v.IsNil() {
		return v
	}
	read := s.property(name)
	if s.used |= reads; read == nil {
		s.noField(k, key)
	}
	return read(s, a)
}

func (s *Session) nameOrNil(name string) lua.Value {
	if name == "" {
		return lua.Value{}
	}
	return s.intern(name)
}

// intern makes a Lua string of one of the model's names, allocating only once.
func (s *Session) intern(name string) lua.Value {
	v, ok := s.names[name]
	if !ok {
		v = lua.String(name)
		s.names[name] = v
	}
	return v
}

func (s *Session) noField(k *kind, key lua.Value) {
	var names []string
	for _, f := range k.Fields() {
		names = append(names, f.Name())
	}
	s.t.Errorf("%s has no field %q%s", k.Name(), key.String(), problem.Hint(key.String(), names))
}

func (s *Session) set(self, key, value lua.Value) {
	name, _ := key.AsString()
	if table, _ := value.AsTable(); s.world == nil && s.kinds[0].fields[name] == nil && (isFunction(value) || s.actions[table] != nil || name == "on" || name == "planner") {
		s.t.RawSet(s.kinds[0].table, key, value)
		return
	}
	a, k := s.owner(self, key)
	s.setField(a, k, key, value)
}

func (s *Session) setField(a sim.Agent, k *kind, key, value lua.Value) {
	name, _ := key.AsString()
	f := k.fields[name]
	if f == nil && slices.Contains(agentProperties, name) {
		s.t.Errorf("%s has no field %q to assign to; the engine's own %[2]q can only be read", k.Name(), name)
	} else if f == nil {
		s.noField(k, key)
	}
	s.write()
	s.check(f.Set(a, s.store(value)))
}

// nextField lets pairs go through an agent's fields.
func (s *Session) nextField(self, key lua.Value) (lua.Value, lua.Value) {
	a, k := s.owner(self, key)
	fields := k.Fields()
	name, _ := key.AsString()
	for _, f := range fields[slices.Index(fields, k.fields[name])+1:] {
		if v := s.live(f.Get(a)); !v.IsNil() {
			return s.intern(f.Name()), v
		}
	}
	return lua.Value{}, lua.Value{}
}
