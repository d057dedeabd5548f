package society

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// An origin is what is settled about a person before they are made. Everything
// else is drawn.
type origin struct {
	born           int
	mother, father *record
	partner        *record // whom they are made to suit
	sketch         spec.Sketch
}

// create makes a person who has no home or history yet.
func (s *Society) create(o origin) *record {
	p := s.blankRecord()
	p.id, p.born, p.ended, p.district = ID(len(s.people)), int16(o.born), ongoing, s.d.index
	p.nextAtHome = p.id
	if s.people = append(s.people, p); len(s.people) > recordLimit(s.spec)/s.parts {
		s.fail("the society has outgrown the limit of %d people, living and dead", recordLimit(s.spec))
	}
	if o.mother != nil {
		p.mother, o.mother.children = o.mother.id, append(o.mother.children, p.id)
	}
	if o.father != nil {
		p.father, o.father.children = o.father.id, append(o.father.children, p.id)
	}
	if n := len(s.spec.Traits) - spec.FirstAttribute; n > 0 {
		p.attributes = make([]spec.Value, n)
	}
	s.drawNature(p, o)
	if s.steps.Traits != nil {
		s.applyTraitsStep(p, o)
	}
	s.conform(p, o)
	s.drawNames(p, o)
	p.birthName = p.family
	s.count(p, 1)
	return p
}

func (s *Society) applySketch(p *record, sketch spec.Sketch) {
	for _, g := range sketch {
		s.setTrait(p, g.Trait, g.Value)
	}
}

func (s *Society) drawNature(p *record, o origin) {
	p.sex = uint8(count(!s.r.Chance(s.rules.Births.Girls)))
	if o.partner == nil && s.r.Chance(s.rules.Couples.SameSex) || o.partner != nil && o.partner.is(sameSex) {
		p.flags |= sameSex
	}
	if o.partner != nil {
		p.sex = o.partner.soughtSex()
	}
	for _, trait := range [...]int{
		spec.Extraversion, spec.Intuition, spec.Feeling, spec.Judging, spec.Intelligence, spec.Athleticism, spec.Heritage, spec.Faith,
	} {
		s.drawTrait(p, o, trait)
	}
	// Interests follow from the traits above, so those that are given come first.
	s.applySketch(p, o.sketch)
	for trait := spec.FirstInterest; trait < len(s.spec.Traits); trait++ {
		s.drawTrait(p, o, trait)
	}
	for i, weight := range s.spec.Interests {
		p.weights[i] = uint8(min(math.Round(25*weight*s.rules.Nature.InterestWeight.Draw(&s.r)), math.MaxUint8))
	}
	s.applySketch(p, o.sketch)
}

func (p *record) soughtSex() uint8 {
	if p.is(sameSex) {
		return p.sex
	}
	return 1 - p.sex
}

// eitherParent returns one of the known parents, or nil.
func (s *Society) eitherParent(o origin) *record {
	if o.mother == nil || o.father != nil && s.r.Chance(0.5) {
		return o.father
	}
	return o.mother
}

func (s *Society) drawTrait(p *record, o origin, trait int) {
	nature, t, parent := &s.rules.Nature, &s.spec.Traits[trait], s.eitherParent(o)
	var v spec.Value
	switch {
	case trait == spec.FirstInterest:
		v = s.nearArdency(s.spec.Heritages.Ardency[p.heritage])
	case trait == spec.FirstInterest+1:
		v = s.nearArdency(s.spec.Faiths.Ardency[p.faith])
	case trait == spec.FirstInterest+2:
		v = number(math.Round(100 * p.athleticism))
	case parent != nil && s.inherits(trait):
		v = s.trait(parent, trait)
	case trait == spec.Heritage:
		v = s.drawLabel(o, trait, &s.spec.Heritages, s.d.heritages)
	case trait == spec.Faith:
		v = s.drawLabel(o, trait, &s.spec.Faiths, s.d.faiths)
	case trait <= spec.Judging:
		v = number(float64(s.r.IntN(3)) / 2)
	case trait == spec.Intelligence:
		v = number(nature.Intelligence.Draw(&s.r))
	case trait == spec.Athleticism:
		v = number(nature.Athleticism.Draw(&s.r))
	case trait == spec.Sex:
		v = text(t.Labels[s.r.IntN(2)])
	case trait < spec.FirstAttribute:
		v = number(nature.Interest.Whole(&s.r))
	case t.Numeric:
		v = number(t.Range.Draw(&s.r))
	case t.Weights != nil:
		v = text(t.Labels[s.r.Weighted(t.Weights)])
	}
	s.setTrait(p, trait, v)
}

// inherits decides whether a child takes a trait whole from a parent. Unlike a
// blend, that keeps the trait's spread the same from generation to generation.
func (s *Society) inherits(trait int) bool {
	if trait >= spec.FirstAttribute {
		return s.spec.Traits[trait].Inherit
	}
	return trait == spec.Heritage || trait == spec.Faith || trait != spec.Sex && s.r.Chance(s.rules.Nature.Heredity)
}

func (s *Society) nearArdency(ardency float64) spec.Value {
	return number(min(max(math.Round(s.r.Uniform(ardency-10, ardency+10)), 0), 100))
}

// drawLabel draws from a partner's table or, for someone who stands alone, leans
// to the labels that the district is short of. That keeps shares from drifting.
func (s *Society) drawLabel(o origin, trait int, labels *spec.Labels, counts []int) spec.Value {
	if o.partner != nil {
		theirs := slices.Index(labels.Names, s.trait(o.partner, trait).Text)
		return text(labels.Names[s.r.Weighted(labels.Partners[theirs])])
	}
	s.weights = s.weights[:0]
	for i, share := range labels.Shares {
		short := float64(share*float64(s.d.people)) - float64(counts[i])
		s.weights = append(s.weights, float64(5*share)+max(short, 0))
	}
	return text(labels.Names[s.r.Weighted(s.weights)])
}

// conform changes what was drawn until it meets the needs of a given career.
func (s *Society) conform(p *record, o origin) {
	career := s.careerOf(p)
	if career == nil {
		return
	}
	// In order of trait, because interests follow from what comes before them.
	for trait := range s.spec.Traits {
		agrees := func() bool { return s.spec.Allows(career.Requires, trait, s.trait(p, trait)) }
		if t := &s.spec.Traits[trait]; t.Derived || !t.Inborn || agrees() {
			continue
		}
		if _, given := o.sketch.Get(trait); given {
			continue
		}
		for try := 0; try < 50 && !agrees(); try++ {
			s.drawTrait(p, origin{}, trait)
		}
		if v, ok := s.spec.Witness(career.Requires, trait); ok && !agrees() {
			s.setTrait(p, trait, v)
		}
	}
}

// drawNames fills in the names not yet given, and tries for a given name that
// nobody in the family has.
func (s *Society) drawNames(p *record, o origin) {
	names := &s.spec.Names[p.heritage]
	switch {
	case p.is(keepsName):
	case o.father != nil:
		p.family = o.father.family
	case o.mother != nil:
		p.family = o.mother.family
	default:
		p.family = names.Family.Draw(&s.r)
	}
	if p.given != "" {
		return
	}
	source := [...]spec.Namer{female: names.Female, male: names.Male}[p.sex]
	taken := func(parent *record) bool {
		return parent != nil && (parent.given == p.given || slices.ContainsFunc(parent.children, func(id ID) bool {
			return id != p.id && s.people[id].given == p.given
		}))
	}
	for range 8 {
		if p.given = source.Draw(&s.r); !taken(o.mother) && !taken(o.father) {
			return
		}
	}
}
