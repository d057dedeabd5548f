package lint

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/sim"
)

func oneOf(choices ...string) *sim.Type { return &sim.Type{Form: sim.StringForm, Choices: choices} }

func agentOf(k *sim.Kind) *sim.Type { return &sim.Type{Form: sim.AgentForm, Kind: k} }

// typeOf returns what is known of an expression's value, or nil.
func (c *Checker) typeOf(e syntax.Expr) *sim.Type {
	switch e := e.(type) {
	case *syntax.Name:
		if e.Var == nil && e.Name == "world" {
			return agentOf(c.Model.World())
		} else if c.word(e) != "" {
			return c.Types[e.Name]
		} else if e.Var != nil && !e.Var.Reassigned {
			return c.types[e.Var]
		}
	case *syntax.Paren:
		return c.typeOf(e.Inner)
	case *syntax.Index:
		return c.typeWithin(c.typeOf(e.Object), literal(e.Key))
	case *syntax.Call:
		name := c.word(e.Func)
		if t := c.personFrom(e); t != nil {
			return t
		} else if name == "outcome" {
			return oneOf("done", "failed", "interrupted", "timeout")
		} else if name == "sender" || name == "by_id" {
			return agentOf(nil)
		} else if strings.HasSuffix(name, "neighbours") && c.Words[name] != nil {
			return &sim.Type{Form: sim.ListForm, Elem: agentOf(nil)}
		} else if len(e.Args) == 0 || c.Model.KindNamed(literal(e.Args[0])) == nil {
			return nil
		}
		if agent := agentOf(c.Model.KindNamed(literal(e.Args[0]))); name == "spawn" || name == "random.choice" {
			return agent
		} else if name == "all" || name == "random.sample" {
			return &sim.Type{Form: sim.ListForm, Elem: agent}
		}
	}
	return nil
}

func (c *Checker) typeWithin(t *sim.Type, key string) (found *sim.Type) {
	switch {
	case t == nil:
	case c.isPerson(t, key):
		return &c.person
	case t.Form == sim.AgentForm:
		for _, k := range c.related(t.Kind) {
			if f := k.FieldNamed(key); f != nil && found != nil && f.Type() != found {
				return nil // the kinds disagree
			} else if f != nil {
				found = f.Type()
			}
		}
		if found == nil && key == "kind" {
			return oneOf(append(c.kindNames(), "world")...)
		} else if found == nil && key == "action" {
			return oneOf(append(c.actionsOf(t.Kind), "begin")...)
		}
	case t.Form == sim.RecordForm:
		if i := slices.IndexFunc(t.Members, func(m sim.Member) bool { return m.Name == key }); i >= 0 {
			return t.Members[i].Type
		}
	default:
		return t.Elem
	}
	return found
}
