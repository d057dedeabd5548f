package lint

import (
	"slices"

	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// personFrom returns the type of a word's result, if that is a person or a list of them.
func (c *Checker) personFrom(call *syntax.Call) *sim.Type {
	switch word := c.word(call.Func); {
	case c.Person == nil:
	case word == "person_by_id", word == "add_person", word == "add_couple":
		return &c.person
	case word == "find_people", word == "related":
		return &sim.Type{Form: sim.ListForm, Elem: &c.person}
	}
	return nil
}

// isPerson reports whether a key within a value of some type leads to a person.
func (c *Checker) isPerson(t *sim.Type, key string) bool {
	if t == &c.person {
		return key == "mother" || key == "father" || key == "partner"
	}
	return c.Person != nil && t.Form == sim.AgentForm && key == "person" &&
		!slices.ContainsFunc(c.related(t.Kind), func(k *sim.Kind) bool {
			return k.FieldNamed(key) != nil || slices.Contains(c.Members[k], key)
		})
}

func (c *Checker) inspectAttribute(at syntax.Node, name string) {
	if !slices.Contains(c.Person, name) {
		c.fault(at, "a person has no %q%s", name, problem.Hint(name, c.Person))
	}
}
