package society

import (
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// vitals counts what happened in the years that were simulated, by age, so that
// a summary can report rates that were measured and not merely configured.
type vitals struct {
	lived, died [2][spec.MaxAge + 1]int // by sex
	births      [spec.MaxAge + 1]int    // by the mother's age
}

// fertile reports whether a couple could have a child in a year.
func (s *Society) fertile(u *union, year int) bool {
	mother, father, births := s.people[u.a], s.people[u.b], &s.spec.Rules.Births
	hers, his := year-int(mother.born), year-int(father.born)
	return mother.sex != father.sex && min(hers, his) >= births.Youngest && hers <= births.Oldest && his <= births.OldestFather
}

func (s *Society) byPlans() bool { return s.rules.Births.By == "plans" }

// planChildren decides at a wedding whether a couple will have children, and in
// which years. It matters only while births go by plans.
func (s *Society) planChildren(u *union) {
	births := &s.rules.Births
	// Strength tips the balance, most of all for couples who are in two minds.
	doubt := float64(4 * births.Chance * (1 - births.Chance))
	if !s.r.Chance(births.Chance + float64(doubt*(float64(u.strength)-usualStrength))) {
		return
	}
	for range u.wanted {
		year := births.Timing.Whole(&s.r)
		for u.due>>year&1 == 1 {
			year++
		}
		u.due |= 1 << year
	}
}

func (u *union) planned(year int) bool { return year >= int(u.wed) && u.due>>(year-int(u.wed))&1 == 1 }

// readiness is a couple's share of the births that befall women of that age.
func (s *Society) readiness(u *union) float64 {
	if u.a == 0 || !s.fertile(u, s.now) {
		return 0
	}
	readiness := float64(u.strength)
	if u.wed == ongoing {
		readiness *= s.rules.Births.OutsideMarriage * float64(1+count(u.together)) / 2
	}
	if u.children >= u.wanted {
		readiness *= 0.2
	}
	if int(u.lastBirth) == s.now-1 {
		readiness *= 0.3
	}
	return float64(readiness)
}

// bearChildren gives the district its births. By rates, the births due to all
// the women of a five-year band of ages are shared among those who have a
// partner, so fertility stays as configured however many marry.
func (s *Society) bearChildren() {
	const band, mostLikely = 5, 0.9
	var due, ready [spec.MaxAge/band + 1]float64
	mothers := s.picked[:0]
	births := &s.rules.Births
	for p := range s.inDistrict {
		if age := s.age(p); p.sex == female && age >= births.Youngest && age <= births.Oldest {
			due[age/band] += births.Rates[age] * births.Scale / (1000 * (1 + births.Twins))
			if readiness := s.readiness(&s.unions[p.union]); readiness > 0 {
				ready[age/band] += readiness
				mothers = append(mothers, p)
			}
		}
	}
	s.picked = mothers
	for _, p := range mothers {
		u, age := &s.unions[p.union], s.age(p)
		chance := min(due[age/band]*s.readiness(u)/ready[age/band], mostLikely)
		if s.byPlans() {
			chance = float64(count(u.planned(s.now)))
		}
		if !s.happens(Birth, p, chance) {
			continue
		}
		s.shareHome(u)
		for range 1 + count(s.r.Chance(births.Twins)) {
			s.joinHome(p, s.create(s.childOf(u, s.now)))
			s.vitals.births[age]++
		}
		s.leaveBarredClubs(p)
		s.leaveBarredClubs(s.people[u.b])
	}
}

// childOf notes a birth to a couple and returns the child's origin.
func (s *Society) childOf(u *union, year int) origin {
	u.lastBirth, u.children = int16(year), min(u.children, 200)+1
	return origin{born: year, mother: s.people[u.a], father: s.people[u.b]}
}

// hazard is the chance that someone dies at an age, having reached it.
func (s *Society) hazard(p *record, age int) float64 {
	deaths := &s.rules.Deaths
	switch {
	case deaths.By == "lifespan":
		if p.lifespan == 0 {
			p.lifespan = uint8(deaths.Lifespan.Whole(&s.r))
		}
		return float64(count(age >= int(p.lifespan)))
	case p.sex == female:
		return deaths.Women[age] * deaths.Scale
	}
	return deaths.Men[age] * deaths.Scale
}

func (s *Society) reap() {
	for p := range s.inDistrict {
		age := s.age(p)
		s.vitals.lived[p.sex][age]++
		if s.happens(Death, p, s.hazard(p, age)) || age >= spec.MaxAge-1 {
			s.vitals.died[p.sex][age]++
			s.die(p)
		}
	}
}

func (s *Society) die(p *record) {
	bereaved := s.household(p)[1:]
	s.remove(p, dead)
	s.foster(bereaved)
}

// remove ends a life in the society. It takes time in proportion to the
// person's ties, whatever the size of the population.
func (s *Society) remove(p *record, how state) {
	if p.union != 0 {
		s.dissolve(&s.unions[p.union])
	}
	for _, t := range p.ties {
		s.people[t.other].unfriend(p.id)
	}
	for i := range p.spans {
		p.spans[i].to = min(p.spans[i].to, int16(s.now))
	}
	s.vacate(p)
	s.count(p, -1)
	clear(p.at[neighbourhoodSlot:])
	p.state, p.ended, p.ties = how, int16(s.now), nil
	p.flags &^= inCareer
}

// sweep drops from the district's list those who have gone.
func (s *Society) sweep() {
	s.d.living = slices.DeleteFunc(s.d.living, func(id ID) bool { return !s.people[id].living() })
}
