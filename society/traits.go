package society

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

func number[T int | int32 | uint8 | float64](x T) spec.Value { return spec.Value{Number: float64(x)} }
func text(s string) spec.Value                               { return spec.Value{Text: s} }

// trait reads any trait of a person, by its index in [spec.Spec.Traits].
func (s *Society) trait(p *record, trait int) spec.Value {
	labels := s.spec.Traits[trait].Labels
	switch trait {
	case spec.Extraversion, spec.Intuition, spec.Feeling, spec.Judging:
		return number(float64(p.axes[trait]) / 2)
	case spec.Intelligence:
		return number(p.intelligence)
	case spec.Athleticism:
		return number(p.athleticism)
	case spec.Sex:
		return text(labels[p.sex])
	case spec.Heritage:
		return text(labels[p.heritage])
	case spec.Faith:
		return text(labels[p.faith])
	case spec.Religious:
		return s.spec.Religious(int(p.faith))
	case spec.Name:
		return text(p.name())
	case spec.GivenName:
		return text(p.given)
	case spec.FamilyName:
		return text(p.family)
	case spec.Age:
		return number(s.age(p))
	case spec.CareerName:
		if p.career == 0 {
			return text("")
		}
		return text(labels[p.career-1])
	case spec.Education:
		return text(s.education(p))
	case spec.Income:
		return number(p.earnings())
	case spec.LifeStage:
		return text(labels[p.state])
	case spec.MaritalStatus:
		return text(labels[s.status(p)])
	case spec.Children:
		return number(len(p.children))
	case spec.Town:
		return text(s.townName(p.at[townSlot]))
	case spec.Local:
		return number(count(p.local()))
	case spec.Workplace:
		if p.state != working {
			return text("")
		}
		return text(s.spec.Venues[s.venueOf(p.at[occupationSlot])].Name)
	}
	if trait < spec.FirstAttribute {
		return number(p.interests[trait-spec.FirstInterest])
	}
	return p.attributes[trait-spec.FirstAttribute]
}

// count is 1 for true and 0 for false.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// setTrait writes a trait of someone newly made. Age and town are not traits of
// that sort: they shape the life that is then made up.
func (s *Society) setTrait(p *record, trait int, v spec.Value) {
	label := uint8(slices.Index(s.spec.Traits[trait].Labels, v.Text))
	switch trait {
	case spec.Age, spec.Town:
	case spec.Extraversion, spec.Intuition, spec.Feeling, spec.Judging:
		p.axes[trait] = uint8(v.Number * 2)
	case spec.Intelligence:
		p.intelligence = v.Number
	case spec.Athleticism:
		p.athleticism = v.Number
	case spec.Sex:
		p.sex = label
	case spec.Heritage:
		p.heritage = label
	case spec.Faith:
		p.faith = label
	case spec.GivenName:
		p.given = v.Text
	case spec.FamilyName:
		p.family, p.flags = v.Text, p.flags|keepsName
	case spec.CareerName:
		p.career = label + 1
	case spec.Income:
		p.income, p.flags = int32(v.Number), p.flags|keepsIncome
	default:
		if trait < spec.FirstAttribute {
			p.interests[trait-spec.FirstInterest] = uint8(v.Number)
		} else {
			p.attributes[trait-spec.FirstAttribute] = v
		}
	}
}

func (p *record) earnings() int32 {
	if p.state == working || p.is(keepsIncome) {
		return p.income
	}
	return 0
}

// status is an index of [spec.MaritalStatuses].
func (s *Society) status(p *record) int {
	if p.union == 0 {
		return 0
	}
	u := &s.unions[p.union]
	return count(s.now >= int(u.began)) + count(s.now >= int(u.wed))
}

// education names the last school or college that a person has finished.
func (s *Society) education(p *record) string {
	if c := s.careerOf(p); c != nil && c.College >= 0 && s.age(p) >= s.spec.SchoolEnds+c.Years {
		return s.spec.Venues[c.College].Name
	}
	for _, school := range slices.Backward(s.spec.Schools) {
		if v := &s.spec.Venues[school]; s.age(p) >= v.Until {
			return v.Name
		}
	}
	return ""
}

func (s *Society) meets(p *record, terms []spec.Term) bool {
	for i := range terms {
		// Age is tested far more often than anything else.
		if t := &terms[i]; t.Trait == spec.Age && !t.Holds(number(s.age(p))) || t.Trait != spec.Age && !t.Holds(s.trait(p, t.Trait)) {
			return false
		}
	}
	return true
}

// fit says how well a career or club suits a person: 0 if they lack something
// that it requires, and otherwise from 0.04 to 1 by the share of its traits that
// they have.
func (s *Society) fit(p *record, name string, m *spec.Match) float64 {
	if !s.meets(p, m.Requires) {
		return 0
	}
	held := 0
	for i := range m.Suits {
		held += count(s.meets(p, m.Suits[i:i+1]))
	}
	fit := 1.0
	if len(m.Suits) > 0 {
		fit = float64(len(m.Suits)+4*held) / float64(5*len(m.Suits))
	}
	if fit *= fit; s.steps.Fit != nil {
		return unit(s.steps.Fit(s.describe(p), name, fit))
	}
	return fit
}

// similarity is the thesis's measure of how near q's interests are to p's, by
// what matters to p. It runs from 0 to 1.
func similarity(p, q *record) float64 {
	var distance, total int64
	for i, weight := range p.weights {
		w, d := int64(weight), int64(p.interests[i])-int64(q.interests[i])
		distance, total = distance+w*w*d*d, total+w*w
	}
	return 1 - math.Sqrt(float64(distance)/float64(max(total, 1)))/100
}

// unit clips x to lie from 0 to 1, and takes NaN as 0.
func unit(x float64) float64 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
