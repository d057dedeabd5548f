// Package census writes a society out for other programs and for people: as
// SQLite, CSV, JSON and GraphML, as a family tree, and as a report.
package census

import (
	"iter"
	"maps"
	"slices"

	"github.com/folkwork/folkwork/society"
)

// A kind is what a column holds, by its name in GraphML.
type kind string

const (
	whole  kind = "long"
	number kind = "double"
	text   kind = "string"
	truth  kind = "boolean"
)

type column struct {
	name string
	kind kind
}

// A table is one part of a society in the shape that every format shares. A cell
// is an int, float64, string or bool, or nil. A row is valid until the next.
type table struct {
	name    string
	columns []column
	rows    iter.Seq[[]any]
}

// A field is a column, and how to read it from a T.
type field[T any] struct {
	name string
	kind kind
	read func(*T) any
}

func tableOf[T any](name string, items iter.Seq[T], fields []field[T]) table {
	t := table{name: name}
	for _, f := range fields {
		t.columns = append(t.columns, column{f.name, f.kind})
	}
	t.rows = func(yield func([]any) bool) {
		row := make([]any, len(fields))
		for item := range items {
			for i, f := range fields {
				row[i] = f.read(&item)
			}
			if !yield(row) {
				return
			}
		}
	}
	return t
}

// An owned is one of the things that a person has several of.
type owned[T any] struct {
	owner society.ID
	item  T
}

func ofEach[T any](s *society.Society, list func(society.ID) []T) iter.Seq[owned[T]] {
	return func(yield func(owned[T]) bool) {
		for id := range s.All() {
			for _, item := range list(id) {
				if !yield(owned[T]{id, item}) {
					return
				}
			}
		}
	}
}

// when is x if a condition holds, and otherwise missing.
func when(holds bool, x any) any {
	if holds {
		return x
	}
	return nil
}

func reference[T ~int32 | ~int](id T) any { return when(id != 0, int(id)) }

func tables(s *society.Society) []table {
	return []table{people(s, s.All()), ties(s), couples(s), history(s), places(s)}
}

func people(s *society.Society, ids iter.Seq[society.ID]) table {
	type P = society.Person
	fields := []field[P]{
		{"id", whole, func(p *P) any { return int(p.ID) }},
		{"name", text, func(p *P) any { return p.Name }},
		{"given_name", text, func(p *P) any { return p.GivenName }},
		{"family_name", text, func(p *P) any { return p.FamilyName }},
		{"birth_name", text, func(p *P) any { return p.BirthName }},
		{"sex", text, func(p *P) any { return p.Sex }},
		{"born", whole, func(p *P) any { return p.Born }},
		{"age", whole, func(p *P) any { return p.Age }},
		{"living", truth, func(p *P) any { return p.Living }},
		{"life_stage", text, func(p *P) any { return p.LifeStage }},
		{"extraversion", number, func(p *P) any { return p.Extraversion }},
		{"intuition", number, func(p *P) any { return p.Intuition }},
		{"feeling", number, func(p *P) any { return p.Feeling }},
		{"judging", number, func(p *P) any { return p.Judging }},
		{"intelligence", number, func(p *P) any { return p.Intelligence }},
		{"athleticism", number, func(p *P) any { return p.Athleticism }},
		{"heritage", text, func(p *P) any { return p.Heritage }},
		{"faith", text, func(p *P) any { return p.Faith }},
		{"career", text, func(p *P) any { return when(p.Career != "", p.Career) }},
		{"education", text, func(p *P) any { return when(p.Education != "", p.Education) }},
		{"income", whole, func(p *P) any { return p.Income }},
		{"town", text, func(p *P) any { return p.Town }},
		{"local", truth, func(p *P) any { return p.Local }},
		{"household", whole, func(p *P) any { return reference(p.Household) }},
		{"neighbourhood", whole, func(p *P) any { return reference(p.Neighbourhood) }},
		{"attends", whole, func(p *P) any { return when(p.Local, reference(p.Attends)) }},
		{"temple", whole, func(p *P) any { return reference(p.Temple) }},
		{"marital_status", text, func(p *P) any { return p.MaritalStatus }},
		{"partner", whole, func(p *P) any { return reference(p.Partner) }},
		{"mother", whole, func(p *P) any { return reference(p.Mother) }},
		{"father", whole, func(p *P) any { return reference(p.Father) }},
	}
	for id := range ids {
		fields = append(fields, ownFields(describe(s, id))...)
		break
	}
	return tableOf("people", func(yield func(P) bool) {
		for id := range ids {
			if !yield(describe(s, id)) {
				return
			}
		}
	}, fields)
}

// ownFields are those that the configuration names. Anyone shows what they are.
func ownFields(anyone society.Person) []field[society.Person] {
	type P = society.Person
	var fields []field[P]
	for i, interest := range anyone.Interests {
		fields = append(fields, field[P]{"interest_" + interest.Name, whole, func(p *P) any { return p.Interests[i].Level }})
	}
	for _, name := range slices.Sorted(maps.Keys(anyone.Attributes)) {
		f := field[P]{name, number, func(p *P) any { return p.Attributes[name] }}
		if _, isText := anyone.Attributes[name].(string); isText {
			f.kind = text
		}
		fields = append(fields, f)
	}
	return fields
}

func describe(s *society.Society, id society.ID) society.Person {
	p, _ := s.Person(id)
	return p
}

// ties has each pair once, with the lower ID first.
func ties(s *society.Society) table {
	type T = owned[society.Tie]
	once := func(id society.ID) []society.Tie {
		return slices.DeleteFunc(s.Ties(id), func(t society.Tie) bool { return t.Other < id })
	}
	return tableOf("ties", ofEach(s, once), []field[T]{
		{"person", whole, func(t *T) any { return int(t.owner) }},
		{"other", whole, func(t *T) any { return int(t.item.Other) }},
		{"kind", text, func(t *T) any { return t.item.Kind }},
		{"strength", number, func(t *T) any { return t.item.Strength }},
		{"since", whole, func(t *T) any { return t.item.Since }},
		{"origin_kind", text, func(t *T) any { return when(t.item.Origin != 0, s.Place(t.item.Origin).Kind) }},
		{"origin", text, func(t *T) any { return when(t.item.Origin != 0, s.Place(t.item.Origin).Name) }},
		{"through", whole, func(t *T) any { return reference(t.item.Through) }},
	})
}

// couples has each couple once.
func couples(s *society.Society) table {
	type C = owned[society.Couple]
	once := func(id society.ID) []society.Couple {
		return slices.DeleteFunc(s.Couples(id), func(c society.Couple) bool { return c.Partner != 0 && c.Partner < id })
	}
	return tableOf("couples", ofEach(s, once), []field[C]{
		{"person", whole, func(c *C) any { return int(c.owner) }},
		{"partner", whole, func(c *C) any { return reference(c.item.Partner) }},
		{"began", whole, func(c *C) any { return c.item.From }},
		{"wedding", whole, func(c *C) any { return when(c.item.Married, c.item.Wedding) }},
		{"ended", whole, func(c *C) any { return when(c.item.End != "", c.item.Until) }},
		{"ending", text, func(c *C) any { return when(c.item.End != "", c.item.End) }},
		{"strength", number, func(c *C) any { return c.item.Strength }},
	})
}

func history(s *society.Society) table {
	type H = owned[society.Spell]
	groups := map[society.PlaceID]bool{}
	for _, place := range s.Places() {
		groups[place.ID] = true
	}
	return tableOf("history", ofEach(s, s.History), []field[H]{
		{"person", whole, func(h *H) any { return int(h.owner) }},
		{"kind", text, func(h *H) any { return h.item.Place.Kind }},
		{"name", text, func(h *H) any { return h.item.Place.Name }},
		{"place", whole, func(h *H) any { return when(groups[h.item.Place.ID], int(h.item.Place.ID)) }},
		{"began", whole, func(h *H) any { return h.item.From }},
		{"ended", whole, func(h *H) any { return when(!h.item.Ongoing, h.item.Until) }},
	})
}

func places(s *society.Society) table {
	type P = society.Place
	return tableOf("places", slices.Values(s.Places()), []field[P]{
		{"id", whole, func(p *P) any { return int(p.ID) }},
		{"kind", text, func(p *P) any { return p.Kind }},
		{"type", text, func(p *P) any { return p.Type }},
		{"name", text, func(p *P) any { return p.Name }},
	})
}
