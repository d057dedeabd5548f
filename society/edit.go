package society

import (
	"github.com/folkwork/folkwork/society/internal/spec"
)

// Add puts a new person in the town, with the given traits, the rest drawn, and
// a past and friends to suit.
func (s *Society) Add(traits Traits) (ID, error) {
	people, err := s.add(traits)
	if err != nil {
		return 0, err
	}
	return people[0].id, nil
}

// AddCouple is like [Society.Add], for two people who are married to each other.
func (s *Society) AddCouple(first, second Traits) (ID, ID, error) {
	people, err := s.add(first, second)
	if err != nil {
		return 0, 0, err
	}
	return people[0].id, people[1].id, nil
}

func (s *Society) add(all ...Traits) ([]*record, error) {
	sketches, couple := make([]spec.Sketch, len(all)), len(all) == 2
	for i, traits := range all {
		var err error
		if sketches[i], err = s.sketch(traits); err != nil {
			return nil, err
		}
		if err = s.spec.CheckSketch(sketches[i], couple); err != nil {
			return nil, err
		}
	}
	if couple {
		if err := spec.CheckSameTown(sketches[0], sketches[1]); err != nil {
			return nil, err
		}
		sketches[0] = s.suitSex(sketches[0], sketches[1])
	}
	s.begin(s.districts[0], "add", len(s.people))
	c := &cast{town: ownTown, homes: map[ID]PlaceID{}}
	var partner *record
	for _, sketch := range sketches {
		partner = s.castCharacter(c, origin{born: s.year - s.addedAge(sketch, partner), partner: partner, sketch: sketch})
	}
	if couple {
		s.castMarriage(c, c.people[0], c.people[1])
	}
	s.recallCharacters(c)
	s.houseOrphans(c)
	for _, p := range c.people {
		s.welcome(p)
		s.d.wanted += count(s.d.wanted > 0)
	}
	return c.people, s.finish()
}

func (s *Society) addedAge(sketch spec.Sketch, partner *record) int {
	if age, given := sketch.Get(spec.Age); given {
		return int(age.Number)
	}
	age := s.founderAge()
	if partner != nil {
		age = s.partnerAge(partner)
	}
	if career := s.spec.Career(sketch); career != nil {
		age = max(min(age, s.rules.Ages.Retire-1), s.spec.SchoolEnds+career.Years, s.rules.Couples.Youngest)
	}
	return age
}

// Kill ends a life now. Their ties end, their partner is widowed and their
// children are housed. It takes time in proportion to their ties.
func (s *Society) Kill(id ID) error {
	p, err := s.livingRecord(id)
	if err != nil {
		return err
	}
	s.begin(s.districts[p.district], "kill", int(id))
	s.die(p)
	return s.finish()
}
