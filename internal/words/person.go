package words

import (
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/internal/lint"
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/society"
)

// persons is how a script sees the people of its society. A person is a handle
// whose bits are their id.
type persons struct {
	class      *lua.Class
	names      []string
	attributes map[string]attribute
}

// An attribute reads one thing about somebody whom the society knows.
type attribute func(s *Session, town *society.Society, id society.ID) lua.Value

func (p *persons) add(name string, get attribute) {
	p.names, p.attributes[name] = append(p.names, name), get
}

func (sc *Script) defineSociety() {
	source := sc.spec.Society
	if source == nil {
		return
	}
	type T = *society.Society
	sc.program.Globals().SetField("society", lua.Handle(thingClass(sc, "society", nil,
		func(s *Session, _ uint64) T { return s.folk().now() }, []property[T]{
			figureOf("people", func(town T) float64 { return float64(town.Len()) }),
			figureOf("year", func(town T) float64 { return float64(town.Year()) }),
			{name: "town", get: func(s *Session, town T) lua.Value { return s.intern(town.Town()) }},
			{name: "ties", get: func(s *Session, town T) lua.Value {
				s.t.Charge(tieSteps * town.Len())
				return integer(town.TieCount())
			}},
		}), 0))
	sc.persons = persons{class: personClass(), attributes: map[string]attribute{}}
	if source.Config != nil {
		sc.persons.addTraits(source.Config.Columns())
		sc.persons.addParticulars()
	}
}

func personClass() *lua.Class {
	return &lua.Class{
		Name: "person",
		Get: func(t *lua.Thread, self, key lua.Value) lua.Value {
			_, id := self.AsHandle()
			return sessionOf(t).attribute(society.ID(id), key)
		},
		Set: func(t *lua.Thread, _, _, _ lua.Value) {
			t.Errorf("a person can only be read; what changes belongs in the fields of their agent")
		},
		String: func(t *lua.Thread, self lua.Value) string {
			_, id := self.AsHandle()
			if p, known := sessionOf(t).folk().now().Person(society.ID(id)); known {
				return p.Name
			}
			return fmt.Sprint("person ", id)
		},
	}
}

func (p *persons) addTraits(columns []society.Column) {
	for _, c := range columns {
		name := c.Name
		if name == "local" { // one of Lua's own words
			name = "is_local"
		}
		truth := c.Name == "local" || c.Name == "religious"
		p.add(name, func(s *Session, town *society.Society, id society.ID) lua.Value {
			switch {
			case truth:
				return lua.Bool(town.Number(id, c) == 1)
			case c.Numeric:
				return lua.Number(town.Number(id, c))
			}
			return s.label(town.Text(id, c))
		})
	}
}

// addParticulars adds what queries cannot test.
func (p *persons) addParticulars() {
	type T = society.Person
	p.add("id", func(_ *Session, _ *society.Society, id society.ID) lua.Value { return integer(int(id)) })
	p.add("living", func(_ *Session, town *society.Society, id society.ID) lua.Value { return lua.Bool(town.Alive(id)) })
	add := func(name string, get func(*Session, T) lua.Value) {
		p.add(name, func(s *Session, town *society.Society, id society.ID) lua.Value {
			s.t.Charge(tieSteps)
			person, _ := town.Person(id)
			return get(s, person)
		})
	}
	add("born", func(_ *Session, p T) lua.Value { return integer(p.Born) })
	add("birth_name", func(s *Session, p T) lua.Value { return s.label(p.BirthName) })
	add("mother", func(s *Session, p T) lua.Value { return s.personValue(p.Mother) })
	add("father", func(s *Session, p T) lua.Value { return s.personValue(p.Father) })
	add("partner", func(s *Session, p T) lua.Value { return s.personValue(p.Partner) })
	add("household", func(_ *Session, p T) lua.Value {
		if p.Household == 0 {
			return lua.Value{}
		}
		return integer(p.Household)
	})
	add("neighbourhood", func(s *Session, p T) lua.Value { return s.placeName(p.Neighbourhood) })
	add("attends", func(s *Session, p T) lua.Value { return s.placeName(p.Attends) })
	add("temple", func(s *Session, p T) lua.Value { return s.placeName(p.Temple) })
	add("clubs", func(s *Session, p T) lua.Value {
		list, add := s.list(len(p.Clubs))
		for _, club := range p.Clubs {
			add(s.placeName(club))
		}
		return list
	})
}

// maxLabels bounds the strings that a session keeps, since names have no end.
const maxLabels = 1 << 16

// label gives a person's text to Lua, with nil for none.
func (s *Session) label(text string) lua.Value {
	if text == "" {
		return lua.Value{}
	} else if _, kept := s.names[text]; kept || len(s.names) < maxLabels {
		return s.intern(text)
	}
	return lua.String(text)
}

func (s *Session) placeName(id society.PlaceID) lua.Value {
	return s.label(s.folk().now().Place(id).Name)
}

func (s *Session) attribute(id society.ID, key lua.Value) lua.Value {
	name, _ := key.AsString()
	get, town := s.persons.attributes[name], s.folk().now()
	if s.used |= reads; get == nil {
		s.t.Errorf("a person has no %q%s", key.String(), problem.Hint(key.String(), s.persons.names))
	} else if !town.Known(id) && name != "id" && name != "living" {
		s.t.Errorf("cannot read the %s of person %d, who is gone, and keep_dead is off; test living first", name, id)
	}
	return get(s, town, id)
}

// folk returns the world's people.
func (s *Session) folk() *folk {
	if s.spec.Society == nil {
		s.t.Errorf("this needs a society; give the scenario one, such as \"society: medieval\"")
	}
	return s.world.Part(s.spec.Society.part).(*folk)
}

func (s *Session) personValue(id society.ID) lua.Value {
	if id == 0 {
		return lua.Value{}
	}
	return lua.Handle(s.persons.class, uint64(id))
}

// personIn returns the id of a person, or of an agent's person, or else 0.
func (s *Session) personIn(v lua.Value) society.ID {
	f := s.folk()
	if class, bits := v.AsHandle(); class == s.persons.class {
		return society.ID(bits)
	} else if a := s.holder(v); a.Alive() {
		return f.personOf(a)
	}
	return 0
}

func (s *Session) personArg(args arguments, i int) society.ID {
	id := s.personIn(lua.Arg(args, i))
	if id == 0 && s.holder(lua.Arg(args, i)).ID() != 0 {
		s.t.ArgErrorf(i, "%s has no person", s.agentArg(args, i))
	} else if id == 0 {
		s.t.TypeError(args, i, "person")
	}
	return id
}

func (s *Session) listPeople(ids []society.ID, err error) lua.Value {
	s.check(err)
	list, add := s.list(len(ids))
	for _, id := range ids {
		add(s.personValue(id))
	}
	return list
}

// describeSociety tells the static check about persons and queries.
func (sc *Script) describeSociety(v *lint.Vocabulary) {
	source := sc.spec.Society
	if source == nil {
		return
	}
	v.Members[nil] = slices.Concat(v.Members[nil], []string{"person"})
	v.Tables["society"], v.Person = sc.properties["society"], sc.persons.names
	v.Others = slices.Concat(v.Others, v.Person, []string{"year", "text"})
	v.Literals["relation"] = society.CheckRelation
	if source.Config != nil {
		v.Literals["query"] = source.Config.CheckQuery
	}
}
