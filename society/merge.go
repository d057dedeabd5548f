package society

import "github.com/folkwork/folkwork/society/internal/spec"

// merge joins districts that were made apart into one society. It renumbers
// their people, with the user's characters first, and uses up the parts.
func merge(parts []*Society, characters *characters) *Society {
	first := parts[0]
	s := newSociety(first.spec, first.seed, first.year)
	s.steps, s.founded = first.steps, first.founded
	people, unions := 1, 1
	for _, part := range parts {
		people, unions = people+len(part.people)-1, unions+len(part.unions)-1
	}
	s.people = make([]*record, 1+len(characters.ids), people)
	s.unions = make([]union, 1, unions)
	for i, part := range parts {
		ids := make([]ID, len(part.people))
		for _, family := range characters.families[i] {
			for _, pin := range family {
				ids[characters.ids[pin]] = ID(1 + pin)
			}
		}
		s.absorb(part, ids)
		parts[i] = nil
	}
	s.recount()
	if s.spec.Rules.Model != spec.Ego {
		s.linkCharacters(func(pin int) *record { return s.people[1+pin] })
	}
	return s
}

// absorb adds a part as a district. ids holds the new IDs that are already settled.
func (s *Society) absorb(part *Society, ids []ID) {
	for old, p := range part.people[1:] {
		if id := &ids[old+1]; *id == 0 {
			*id, s.people = ID(len(s.people)), append(s.people, p)
		} else {
			s.people[*id] = p
		}
	}
	district, unionsBefore := int32(len(s.districts)), int32(len(s.unions)-1)
	firstPlace, placesBefore := s.firstPlace(), PlaceID(len(s.places))
	renumber := func(id *PlaceID) {
		if *id >= firstPlace {
			*id += placesBefore
		}
	}
	for _, p := range part.people[1:] {
		p.id, p.mother, p.father, p.nextAtHome, p.district = ids[p.id], ids[p.mother], ids[p.father], ids[p.nextAtHome], district
		if p.union != 0 {
			p.union += unionsBefore
		}
		if p.home != 0 {
			p.home += s.homes
		}
		for i := range p.at {
			renumber(&p.at[i])
		}
		for i := range p.spans {
			renumber(&p.spans[i].place)
		}
		for i, id := range p.children {
			p.children[i] = ids[id]
		}
		for i := range p.unions {
			p.unions[i] += unionsBefore
		}
		for i := range p.ties {
			t := &p.ties[i]
			if t.other = ids[t.other]; t.origin < 0 {
				t.origin = -int32(ids[-t.origin])
			}
			renumber((*PlaceID)(&t.origin))
		}
	}
	for _, u := range part.unions[1:] {
		u.a, u.b = ids[u.a], ids[u.b]
		renumber(&u.met)
		s.unions = append(s.unions, u)
	}
	for _, pl := range part.places {
		pl.district = district
		s.places = append(s.places, pl)
	}
	s.districts = append(s.districts, part.districts[0])
	s.homes += part.homes
	for age := range s.vitals.births {
		s.vitals.births[age] += part.vitals.births[age]
		for sex := range 2 {
			s.vitals.lived[sex][age] += part.vitals.lived[sex][age]
			s.vitals.died[sex][age] += part.vitals.died[sex][age]
		}
	}
}
