package society

import (
	"cmp"
	"math"
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// A Person is a copy of what is known about someone at one moment.
type Person struct {
	ID         ID     `json:"id"`
	Name       string `json:"name"`
	GivenName  string `json:"given_name"`
	FamilyName string `json:"family_name"`
	BirthName  string `json:"birth_name"` // the family name before any marriage
	Sex        string `json:"sex"`        // female or male
	Born       int    `json:"born"`
	Age        int    `json:"age"` // now, or when they died or left
	// LifeStage is child, student, unemployed, working, retired, dead, or departed
	// for someone who left the society for good.
	LifeStage string `json:"life_stage"`
	Living    bool   `json:"living"`

	// The four axes of personality are 0, 0.5 or 1. The other two run from 0 to 1.
	Extraversion float64 `json:"extraversion"`
	Intuition    float64 `json:"intuition"`
	Feeling      float64 `json:"feeling"`
	Judging      float64 `json:"judging"`
	Intelligence float64 `json:"intelligence"`
	Athleticism  float64 `json:"athleticism"`

	Heritage  string                   `json:"heritage"`
	Faith     string                   `json:"faith"`
	Interests [spec.Interests]Interest `json:"interests"`
	Career    string                   `json:"career"`    // empty until they leave school
	Education string                   `json:"education"` // the last school or college finished
	Income    int                      `json:"income"`    // a year; 0 when not in work

	Town          string    `json:"town"`
	Local         bool      `json:"local"`     // Town is the society's own
	Household     int       `json:"household"` // shared by those who live together, or 0
	District      int       `json:"-"`         // the part of a large society that they are in, from 0
	Neighbourhood PlaceID   `json:"neighbourhood"`
	Attends       PlaceID   `json:"attends"` // a school, college or workplace
	Temple        PlaceID   `json:"temple"`
	Clubs         []PlaceID `json:"clubs"`

	MaritalStatus string `json:"marital_status"` // single, courting or married
	Partner       ID     `json:"partner"`
	Mother        ID     `json:"mother"`
	Father        ID     `json:"father"`
	Children      []ID   `json:"children"` // eldest first

	// Attributes are the user's own. Each is a float64 or a string.
	Attributes map[string]any `json:"attributes,omitempty"`
}

// An Interest is how much someone cares for something, from 0 to 100, and how
// much that counts in their choice of partner. One person's weights sum to 1.
type Interest struct {
	Name   string  `json:"name"`
	Level  int     `json:"level"`
	Weight float64 `json:"weight"`
}

// Person describes someone, and reports whether the ID is known.
func (s *Society) Person(id ID) (Person, bool) {
	if p := s.known(id); p != nil {
		return s.describe(p), true
	}
	return Person{}, false
}

func (s *Society) describe(p *record) Person {
	label := func(trait int) string { return s.trait(p, trait).Text }
	axis := func(trait int) float64 { return s.trait(p, trait).Number }
	person := Person{
		ID: p.id, Name: p.name(), GivenName: p.given, FamilyName: p.family, BirthName: p.birthName,
		Sex: label(spec.Sex), Born: int(p.born), Age: s.age(p), LifeStage: label(spec.LifeStage), Living: p.living(),
		Extraversion: axis(spec.Extraversion), Intuition: axis(spec.Intuition), Feeling: axis(spec.Feeling), Judging: axis(spec.Judging),
		Intelligence: p.intelligence, Athleticism: p.athleticism, Heritage: label(spec.Heritage), Faith: label(spec.Faith),
		Career: label(spec.CareerName), Education: label(spec.Education), Income: int(p.earnings()),
		Town: label(spec.Town), Local: p.local(), District: int(p.district), Neighbourhood: p.at[neighbourhoodSlot], Temple: p.at[templeSlot], Clubs: []PlaceID{},
		MaritalStatus: label(spec.MaritalStatus), Mother: s.shown(p.mother), Father: s.shown(p.father), Children: s.byAge(p.children),
	}
	total := 0
	for _, weight := range p.weights {
		total += int(weight)
	}
	for i, level := range p.interests {
		person.Interests[i] = Interest{s.spec.InterestNames[i], int(level), float64(p.weights[i]) / float64(max(total, 1))}
	}
	if s.spec.Rules.Homes.Households {
		person.Household = int(p.home)
	}
	if p.at[occupationSlot] != outOfWork {
		person.Attends = p.at[occupationSlot]
	}
	for _, club := range p.at[clubSlot:] {
		if club != 0 {
			person.Clubs = append(person.Clubs, club)
		}
	}
	if q := s.partnerOf(p); q != nil && s.status(p) > 0 {
		person.Partner = q.id
	}
	if len(p.attributes) > 0 {
		person.Attributes = map[string]any{}
		for i := range p.attributes {
			person.Attributes[s.spec.Traits[spec.FirstAttribute+i].Name] = s.value(p, spec.FirstAttribute+i)
		}
	}
	return person
}

// byAge returns those of some people who are remembered, eldest first.
func (s *Society) byAge(ids []ID) []ID {
	sorted := slices.DeleteFunc(append([]ID{}, ids...), func(id ID) bool { return s.known(id) == nil })
	slices.SortFunc(sorted, func(a, b ID) int { return cmp.Or(int(s.people[a].born-s.people[b].born), int(a-b)) })
	return sorted
}

// A Tie joins one living person to another. The other has the matching tie back.
type Tie struct {
	Other ID `json:"other"`
	// Kind is what the other is to this person: spouse, partner (unmarried),
	// parent, child, sibling or friend.
	Kind     string  `json:"kind"`
	Strength float64 `json:"strength"` // from 0 to 1
	Since    int     `json:"since"`
	// Origin is where they met, and Through is who introduced them, if known.
	Origin  PlaceID `json:"origin,omitempty"`
	Through ID      `json:"through,omitempty"`
}

// Ties of blood do not fade, so they have fixed strengths.
const (
	parentStrength  = 0.9
	siblingStrength = 0.75
)

// Ties returns a living person's ties: their partner, kin, and then friends from
// the strongest. Two people have at most one tie.
func (s *Society) Ties(id ID) []Tie {
	p := s.known(id)
	if p == nil || !p.living() {
		return nil
	}
	ties := s.familyTies(make([]Tie, 0, len(p.ties)+8), p)
	kin := len(ties)
	for _, t := range p.ties {
		ties = append(ties, Tie{
			Other: t.other, Kind: "friend", Strength: float64(math.MaxUint16+1-int(t.weakness)) / (math.MaxUint16 + 1), Since: int(t.since),
			Origin: PlaceID(max(t.origin, 0)), Through: s.shown(ID(-t.origin)),
		})
	}
	slices.SortFunc(ties[kin:], func(a, b Tie) int { return cmp.Or(cmp.Compare(b.Strength, a.Strength), int(a.Other-b.Other)) })
	return ties
}

func (s *Society) familyTies(ties []Tie, p *record) []Tie {
	var partner ID
	if u := &s.unions[p.union]; p.union != 0 {
		partner = u.other(p.id)
		kind := [...]string{"partner", "spouse"}[count(u.wed != ongoing)]
		ties = append(ties, Tie{Other: partner, Kind: kind, Strength: float64(u.strength), Since: int(u.began), Origin: u.met})
	}
	add := func(kind string, strength float64, ids ...ID) {
		for _, id := range ids {
			if q := s.people[id]; id != partner && q != nil && q.living() {
				ties = append(ties, Tie{Other: id, Kind: kind, Strength: strength, Since: int(max(p.born, q.born))})
			}
		}
	}
	add("parent", parentStrength, p.mother, p.father)
	add("child", parentStrength, p.children...)
	add("sibling", siblingStrength, s.siblingsOf(p)...)
	return ties
}

// A Spell is some years at one place. Until is the year that it ended, which is
// the first year of whatever followed; for one that goes on it is the present.
type Spell struct {
	Place   Place `json:"place"`
	From    int   `json:"from"`
	Until   int   `json:"until"`
	Ongoing bool  `json:"ongoing"`
}

// History returns everywhere that someone has lived, studied, worked or belonged,
// in order of starting. Towns follow one another without gap or overlap from
// birth, and so do schools, jobs and unemployment until retirement.
func (s *Society) History(id ID) []Spell {
	p := s.known(id)
	if p == nil {
		return nil
	}
	spells := make([]Spell, len(p.spans))
	for i, sp := range p.spans {
		spells[i] = Spell{s.Place(sp.place), int(sp.from), min(int(sp.to), s.year), sp.to == ongoing}
	}
	return spells
}

// A Couple is a courtship or marriage, past or present, as one partner sees it.
type Couple struct {
	Partner  ID      `json:"partner"` // 0 if they are dead and the dead are not kept
	Met      PlaceID `json:"met,omitempty"`
	From     int     `json:"from"`
	Married  bool    `json:"married"`
	Wedding  int     `json:"wedding"` // the year, if Married
	Until    int     `json:"until"`   // the present, if End is empty
	End      string  `json:"end"`     // break-up, divorce, death or departure
	Strength float64 `json:"strength"`
}

// Couples returns someone's courtships and marriages, in order.
func (s *Society) Couples(id ID) []Couple {
	p := s.known(id)
	if p == nil {
		return nil
	}
	couples := make([]Couple, len(p.unions))
	for i, index := range p.unions {
		u := &s.unions[index]
		c := Couple{Partner: s.shown(u.other(id)), Met: u.met, From: int(u.began), Until: min(int(u.ended), s.year), Strength: float64(u.strength)}
		if c.Married = u.wed != ongoing; c.Married {
			c.Wedding = int(u.wed)
		}
		died := func(id ID) bool { return s.people[id].state == dead && s.people[id].ended == u.ended }
		switch {
		case u.ended == ongoing:
		case u.parted && c.Married:
			c.End = string(Divorce)
		case u.parted:
			c.End = string(BreakUp)
		case died(u.a) || died(u.b):
			c.End = string(Death)
		default:
			c.End = "departure"
		}
		couples[i] = c
	}
	return couples
}
