package spec

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

// Interests is how many interests a person has.
const Interests = 7

// The built-in traits, as indices of [Spec.Traits]. The user's attributes follow.
const (
	Extraversion = iota
	Intuition
	Feeling
	Judging
	Intelligence
	Athleticism
	Sex
	Heritage
	Faith
	Religious
	Name
	GivenName
	FamilyName
	Age
	CareerName
	Education
	Income
	LifeStage
	MaritalStatus
	Children
	Town
	Local
	Workplace
	FirstInterest
	FirstAttribute = FirstInterest + Interests
)

// LifeStages names what a person may be, from child to dead.
func LifeStages() []string {
	return []string{"child", "student", "unemployed", "working", "retired", "dead", "departed"}
}

// MaritalStatuses names the ways in which a person may stand towards a partner.
func MaritalStatuses() []string { return []string{"single", "courting", "married"} }

// A Value is a trait's number or its text.
type Value struct {
	Number float64
	Text   string
}

// A Trait is something about a person that can be tested, and perhaps given.
type Trait struct {
	Name    string
	Numeric bool
	Step    float64      // a number is a multiple of this, unless it is 0
	Range   Distribution // a number's bounds, and how an attribute is drawn
	Labels  []string     // the texts allowed, or nil for any
	Weights []float64    // how common each label is, if they are drawn
	Inherit bool         // an attribute that a child takes from a parent
	Inborn  bool         // settled at birth, so a career may require it
	Derived bool         // follows from the rest, so it cannot be given
}

// Labels are heritages or faiths.
type Labels struct {
	Names    []string
	Shares   []float64
	Partners [][]float64 // the chance of each label for the partner of each
	Ardency  []float64   // the usual interest in it
	Temples  []int       // a venue, or -1
}

func (c *compiler) readTraits() {
	c.Towns = append([]string{c.last["town"].Text()}, texts(c.last["towns"])...)
	if c.Towns[0] == "" || len(c.Towns) > maxEntries || len(slices.Compact(slices.Sorted(slices.Values(c.Towns)))) < len(c.Towns) {
		c.fail([]string{"town", "towns"}, "town and towns must hold different names, at most %d of them", maxEntries)
	}
	c.Heritages = c.readLabels("heritages")
	c.Faiths = c.readLabels("faiths")
	c.readNames()

	span := func(high float64) Distribution { return Distribution{High: high} }
	axis := func(name string) Trait {
		return Trait{Name: name, Numeric: true, Step: 0.5, Range: span(1), Inborn: true}
	}
	c.Traits = []Trait{
		Extraversion:  axis("extraversion"),
		Intuition:     axis("intuition"),
		Feeling:       axis("feeling"),
		Judging:       axis("judging"),
		Intelligence:  {Name: "intelligence", Numeric: true, Range: span(1), Inborn: true},
		Athleticism:   {Name: "athleticism", Numeric: true, Range: span(1), Inborn: true},
		Sex:           {Name: "sex", Labels: []string{"female", "male"}, Inborn: true},
		Heritage:      {Name: "heritage", Labels: c.Heritages.Names, Weights: c.Heritages.Shares, Inborn: true},
		Faith:         {Name: "faith", Labels: c.Faiths.Names, Weights: c.Faiths.Shares, Inborn: true},
		Religious:     {Name: "religious", Numeric: true, Step: 1, Range: span(1), Inborn: true, Derived: true},
		Name:          {Name: "name"},
		GivenName:     {Name: "given_name"},
		FamilyName:    {Name: "family_name"},
		Age:           {Name: "age", Numeric: true, Step: 1, Range: span(MaxAge - 1)},
		CareerName:    {Name: "career", Labels: c.names("careers")},
		Education:     {Name: "education", Labels: append(c.names("schools"), c.names("colleges")...), Derived: true},
		Income:        {Name: "income", Numeric: true, Step: 1, Range: span(schema.MaxIncome)},
		LifeStage:     {Name: "life_stage", Labels: LifeStages(), Derived: true},
		MaritalStatus: {Name: "marital_status", Labels: MaritalStatuses(), Derived: true},
		Children:      {Name: "children", Numeric: true, Step: 1, Range: span(1000), Derived: true},
		Town:          {Name: "town", Labels: c.Towns},
		Local:         {Name: "local", Numeric: true, Step: 1, Range: span(1), Derived: true},
		Workplace:     {Name: "workplace", Labels: c.names("workplaces"), Derived: true},
	}
	if len(c.tables["interests"]) != Interests {
		c.fail([]string{"interests"}, "interests needs exactly %d entries: heritage, faith, sport and four of your own", Interests)
		return
	}
	for i, e := range c.tables["interests"] {
		c.InterestNames[i], c.Interests[i] = e.Name, number(e.Value, "a weight", 1, 0, 10)
		c.Traits = append(c.Traits, Trait{Name: "interest_" + e.Name, Numeric: true, Step: 1, Range: span(100), Inborn: true})
	}
	for _, e := range c.tables["attributes"] {
		c.Traits = append(c.Traits, c.readAttribute(e))
	}
}

func (c *compiler) names(table string) []string {
	names := []string{}
	for _, e := range c.tables[table] {
		names = append(names, e.Name)
	}
	return names
}

func (c *compiler) readLabels(table string) Labels {
	l := Labels{Names: c.names(table)}
	for _, e := range c.tables[table] {
		share := e.Value
		if share.IsMap() {
			share = share.Get("weight")
		}
		l.Shares = append(l.Shares, weight(share, 1))
		l.Ardency = append(l.Ardency, number(e.Value.Get("ardency"), "ardency", 50, 0, 100))
	}
	if !normalise(l.Shares) {
		c.fail([]string{table}, "%s needs a label with a weight above 0", table)
	}
	for i, e := range c.tables[table] {
		// Choosing like with like, or else anyone, leaves every label's share as it is.
		same := number(e.Value.Get("same"), "same", 0.75, 0, 1)
		row := make([]float64, len(l.Names))
		for j, share := range l.Shares {
			row[j] = float64((1 - same) * share)
		}
		row[i] += same
		if partners := e.Value.Get("partners"); !partners.Absent() {
			clear(row)
			for _, p := range partners.Only(l.Names...).Entries() {
				if j := slices.Index(l.Names, p.Name); j >= 0 {
					row[j] = weight(p.Value, 0)
				}
			}
			if !normalise(row) {
				partners.Fail("partners needs a label with a weight above 0")
			}
		}
		l.Partners = append(l.Partners, row)
	}
	return l
}

func normalise(weights []float64) bool {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	if total == 0 {
		return false
	}
	for i := range weights {
		weights[i] /= total
	}
	return true
}

func (c *compiler) readAttribute(e yamlfile.Entry) Trait {
	t := Trait{Name: e.Name, Inborn: true}
	described := []string{"birth_name", "born", "living", "household", "neighbourhood", "attends", "temple", "clubs", "partner"}
	if _, taken := shorthands()[e.Name]; taken || slices.Contains(slices.Concat(c.traitNames(), linkKeys(), described), e.Name) {
		e.Key.Fail("%q is built in; give the attribute another name", e.Name)
	} else if strings.Trim(e.Name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
		e.Key.Fail("an attribute's name may hold only small letters, digits and _")
	}
	drawn := e.Value
	if drawn.IsMap() {
		t.Inherit = drawn.Get("inherit").Bool(false)
		drawn = drawn.Get("number")
	}
	switch labels := e.Value.Get("choices"); {
	case drawn.Absent() == labels.Absent():
		e.Key.Fail("an attribute is text, a distribution, or a mapping with either number or choices")
	case drawn.Scalar() == "text":
		t.Inborn = false
	case labels.Absent():
		t.Numeric, t.Range = true, readDistribution(drawn, -maxNumber, maxNumber)
	default:
		for _, label := range labels.Entries() {
			t.Labels, t.Weights = append(t.Labels, label.Name), append(t.Weights, weight(label.Value, 1))
		}
		if !normalise(t.Weights) {
			labels.Fail("choices needs a label with a weight above 0")
		}
	}
	return t
}

func (s *Spec) traitNames() []string {
	names := make([]string, len(s.Traits))
	for i, t := range s.Traits {
		names[i] = t.Name
	}
	return names
}

// Trait returns the index of the named trait.
func (s *Spec) Trait(name string) (int, error) {
	i := slices.IndexFunc(s.Traits, func(t Trait) bool { return t.Name == name })
	if i < 0 {
		return 0, fmt.Errorf("unknown trait %q%s", name, problem.Hint(name, s.traitNames()))
	}
	return i, nil
}

// parse reads something to compare the trait with.
func (t *Trait) parse(text string) (Value, error) {
	text = norm.NFC.String(strings.TrimSpace(text))
	if t.Numeric {
		x, ok := parseNumber(text)
		if !ok {
			return Value{}, fmt.Errorf("%s is a number, not %q", t.Name, text)
		}
		return Value{Number: x}, nil
	}
	if t.Labels == nil || slices.Contains(t.Labels, text) {
		return Value{Text: text}, nil
	}
	if i := slices.IndexFunc(t.Labels, func(l string) bool { return strings.EqualFold(l, text) }); i >= 0 {
		return Value{Text: t.Labels[i]}, nil
	}
	return Value{}, fmt.Errorf("unknown %s %q%s", t.Name, text, problem.Hint(text, t.Labels))
}

// Check returns an error unless a person could have v.
func (t *Trait) Check(v Value) error {
	switch x := v.Number; {
	case !t.Numeric && t.Labels != nil && !slices.Contains(t.Labels, v.Text):
		return fmt.Errorf("unknown %s %q%s", t.Name, v.Text, problem.Hint(v.Text, t.Labels))
	case t.Numeric && !(x >= t.Range.Low && x <= t.Range.High):
		return fmt.Errorf("%s must be from %s to %s, not %s", t.Name, plain(t.Range.Low), plain(t.Range.High), plain(x))
	case t.Step > 0 && math.Mod(x, t.Step) != 0:
		return fmt.Errorf("%s goes in steps of %s, so it cannot be %s", t.Name, plain(t.Step), plain(x))
	}
	return nil
}
