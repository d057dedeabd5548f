package spec

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

// The kinds of venue.
const (
	SchoolKind        = "school"
	CollegeKind       = "college"
	WorkplaceKind     = "workplace"
	TempleKind        = "temple"
	ClubKind          = "club"
	NeighbourhoodKind = "neighbourhood"
)

// Neighbourhoods is the index of the venue that neighbourhoods are made from.
const Neighbourhoods = 0

// A Match says what sort of person something suits, and what it insists on.
type Match struct {
	Suits, Requires []Term
	Passing         []Term // those of Requires that someone can cease to meet
}

// A Venue is a sort of place, of which a town opens as many as it needs.
type Venue struct {
	Kind, Name  string
	Names       []string // for the first few that open
	Serves      int      // one opens for each this many people
	From, Until int      // a school's ages; Until is not included
	Match
}

// A Career is a line of work.
type Career struct {
	Name       string
	Openings   float64 // for each head of the population
	Workplaces []int
	College    int // a venue, or -1
	Years      int // at college
	Income     Distribution
	Celibate   bool
	Match
}

func (c *compiler) readPlaces() {
	c.Venues = []Venue{Neighbourhoods: {Kind: NeighbourhoodKind, Name: NeighbourhoodKind, Serves: c.Rules.Homes.Neighbourhood}}
	c.SchoolEnds = c.Rules.Ages.Adult
	for i, e := range c.tables["schools"] {
		c.readSchool(e, i == 0)
	}
	if c.SchoolEnds >= c.Rules.Ages.Retire {
		c.fail([]string{"ages.retire", "ages.adult", "schools"}, "ages.retire must be above %d, the age at which work starts", c.SchoolEnds)
	}
	for _, e := range c.tables["colleges"] {
		c.addVenue(CollegeKind, e.Name, e.Value, 10_000)
	}
	for _, e := range c.tables["workplaces"] {
		c.addVenue(WorkplaceKind, e.Name, e.Value, 2000)
	}
	for _, e := range c.tables["faiths"] {
		temple := -1
		if name := e.Value.Get("temple").Text(); name != "" {
			temple = c.addVenue(TempleKind, name, e.Value, 1000)
		}
		c.Faiths.Temples = append(c.Faiths.Temples, temple)
	}
	for _, e := range c.tables["clubs"] {
		club := c.addVenue(ClubKind, e.Name, e.Value, 500)
		c.Venues[club].Match = c.readMatch(e, "join")
		c.Clubs = append(c.Clubs, club)
	}
	for _, e := range c.tables["careers"] {
		c.Careers = append(c.Careers, c.readCareer(e))
	}
}

func (c *compiler) addVenue(kind, name string, n yamlfile.Node, serves int) int {
	serves = whole(n.Get("serves"), "serves", serves, 5, MaxPeople)
	c.Venues = append(c.Venues, Venue{Kind: kind, Name: name, Names: texts(n.Get("names")), Serves: serves})
	return len(c.Venues) - 1
}

func (c *compiler) readSchool(e yamlfile.Entry, first bool) {
	c.Schools = append(c.Schools, c.addVenue(SchoolKind, e.Name, e.Value, 2000))
	ages := e.Value.Get("ages")
	if len(ages.Items()) != 2 {
		ages.Fail("a school needs ages: [first, last]")
		return
	}
	v := &c.Venues[len(c.Venues)-1]
	v.From = whole(ages.Items()[0], "an age", 1, 1, 40)
	v.Until = whole(ages.Items()[1], "the last age", 40, float64(v.From), 40) + 1
	if !first && v.From != c.SchoolEnds {
		ages.Fail("%s must start at %d, where the school before it leaves off", e.Name, c.SchoolEnds)
	}
	c.SchoolEnds = v.Until
}

func (c *compiler) readMatch(e yamlfile.Entry, verb string) Match {
	m := Match{Suits: c.readTerms(e.Value.Get("suits")), Requires: c.readTerms(e.Value.Get("requires"))}
	for _, t := range m.Requires {
		if _, ok := c.Witness(m.Requires, t.Root()); !ok {
			e.Value.Get("requires").Fail("nobody can %s %q: no %s meets what it requires", verb, e.Name, c.Traits[t.Root()].Name)
		}
		if !c.Traits[t.Trait].Inborn {
			m.Passing = append(m.Passing, t)
		}
	}
	return m
}

func (c *compiler) readCareer(e yamlfile.Entry) Career {
	n := e.Value
	career := Career{
		Name:     e.Name,
		Openings: number(n.Get("openings"), "openings", 0.01, 0, 1),
		College:  -1,
		Match:    c.readMatch(e, "hold the career"),
	}
	if income := n.Get("income"); !income.Absent() {
		career.Income = readDistribution(income, 0, schema.MaxIncome)
	}
	for _, at := range items(n.Get("at")) {
		career.Workplaces = append(career.Workplaces, c.findVenue(WorkplaceKind, at))
	}
	if career.Workplaces == nil {
		e.Key.Fail("nobody can hold the career %q: it needs a workplace, as in \"at: [mill]\"", e.Name)
	}
	if college := n.Get("college"); !college.Absent() {
		career.College = c.findVenue(CollegeKind, college)
		career.Years = whole(n.Get("years"), "years", 3, 1, 40)
		if c.SchoolEnds+career.Years >= c.Rules.Ages.Retire {
			college.Fail("nobody can hold the career %q: its students would reach ages.retire first", e.Name)
		}
	} else if years := n.Get("years"); !years.Absent() {
		years.Fail("years of study need a college")
	}
	for _, t := range career.Passing {
		if t.Trait == MaritalStatus && !t.Holds(Value{Text: "courting"}) && !t.Holds(Value{Text: "married"}) {
			career.Celibate = true
		} else {
			n.Get("requires").Fail("a career is for life, so it cannot require %s, which changes (\"single\" is allowed)", c.Traits[t.Trait].Name)
		}
	}
	return career
}

func (c *compiler) findVenue(kind string, n yamlfile.Node) int {
	name := n.Text()
	i := slices.IndexFunc(c.Venues, func(v Venue) bool { return v.Kind == kind && v.Name == name })
	if i < 0 && strings.HasPrefix(n.Place().File, presetPrefix) {
		c.fail([]string{kind + "s"}, "this replaces the %ss that the preset's careers need; write %[1]ss+ to add to them, or give careers too", kind)
	} else if i < 0 {
		n.Fail("unknown %s %q%s", kind, name, problem.Hint(name, c.names(kind+"s")))
	}
	return i
}
