package society

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/society/internal/spec"
)

// Find returns the living who match a query, in order of ID. A query is tests
// with commas between them, all of which must hold:
//
//	career = smith|miller, age >= 30, not married, extravert, local
//
// The empty query matches everyone.
func (s *Society) Find(query string) ([]ID, error) {
	terms, err := s.spec.ParseTerms(query)
	if err != nil {
		return nil, err
	}
	return slices.Collect(s.ids(func(p *record) bool { return p.living() && s.meets(p, terms) })), nil
}

// CheckQuery returns what is wrong with a query, or nil.
func (c *Config) CheckQuery(query string) error {
	_, err := c.spec.ParseTerms(query)
	return err
}

// Matches reports whether [Society.Find] would find someone.
func (s *Society) Matches(id ID, query string) (bool, error) {
	terms, err := s.spec.ParseTerms(query)
	return err == nil && s.Alive(id) && s.meets(s.people[id], terms), err
}

// CheckRelation returns an error unless a relation is a kind of [Tie], or "family"
// for any but friend, or "anyone".
func CheckRelation(relation string) error {
	if !slices.Contains(schema.Relations, relation) {
		return fmt.Errorf("unknown relation %q%s", relation, problem.Hint(relation, schema.Relations))
	}
	return nil
}

// Is reports whether the tie is of a relation; see [CheckRelation].
func (t Tie) Is(relation string) bool {
	return relation == t.Kind || relation == "anyone" || relation == "family" && t.Kind != "friend"
}

// Among returns those of a relation to someone who match a query, in the order of
// [Society.Ties]. So a friend of hers who is a smith is
//
//	s.Among(her, "friend", "career = smith")
func (s *Society) Among(id ID, relation, query string) ([]ID, error) {
	terms, bad := s.spec.ParseTerms(query)
	_, unknown := s.livingRecord(id)
	if err := cmp.Or(CheckRelation(relation), bad, unknown); err != nil {
		return nil, err
	}
	var found []ID
	for _, t := range s.Ties(id) {
		if t.Is(relation) && s.meets(s.people[t.Other], terms) {
			found = append(found, t.Other)
		}
	}
	return found, nil
}

// Trait returns one trait of a person, as a float64 or a string. It takes the
// names that queries use, and is cheaper than [Society.Person].
func (s *Society) Trait(id ID, name string) (any, error) {
	trait, err := s.spec.Trait(name)
	if err != nil {
		return nil, err
	}
	p := s.known(id)
	if p == nil {
		return nil, fmt.Errorf("nobody has the id %d", id)
	}
	return s.value(p, trait), nil
}

func (s *Society) value(p *record, trait int) any {
	if s.spec.Traits[trait].Numeric {
		return s.trait(p, trait).Number
	}
	return s.trait(p, trait).Text
}

// A Share is how many of the living have one value of a trait.
type Share struct {
	Value  string  `json:"value"`
	People int     `json:"people"`
	Share  float64 `json:"share"`
	// Target is the share that the configuration gives it, if it gives one.
	Target float64 `json:"target,omitempty"`
}

// Shares returns how the living divide by a trait, the commonest value first.
func (s *Society) Shares(name string) ([]Share, error) {
	trait, err := s.spec.Trait(name)
	if err != nil {
		return nil, err
	}
	return s.shares(trait), nil
}

func (s *Society) shares(trait int) []Share {
	t, counts := &s.spec.Traits[trait], map[spec.Value]int{}
	for _, label := range t.Labels[:len(t.Weights)] {
		counts[text(label)] = 0
	}
	for p := range s.inAnyDistrict {
		counts[s.trait(p, trait)]++
	}
	shares := make([]Share, 0, len(counts))
	for v, people := range counts {
		share := Share{Value: v.Text, People: people, Share: ratio(people, s.alive)}
		if t.Numeric {
			share.Value = fmt.Sprint(v.Number)
		} else if t.Weights != nil {
			share.Target = t.Weights[slices.Index(t.Labels, v.Text)]
		}
		shares = append(shares, share)
	}
	slices.SortFunc(shares, func(a, b Share) int { return cmp.Or(b.People-a.People, cmp.Compare(a.Value, b.Value)) })
	return shares
}

// ratio is 0 when there is nothing to divide by.
func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// TieCount returns the number of ties of every kind, counting each pair once.
func (s *Society) TieCount() int {
	sides := 0
	var ties []Tie
	for p := range s.inAnyDistrict {
		ties = s.familyTies(ties[:0], p)
		sides += len(ties) + len(p.ties)
	}
	return sides / 2
}
