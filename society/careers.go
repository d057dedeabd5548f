package society

import (
	"math"
	"slices"
)

// live takes one person through a year of everything that is theirs alone:
// school, work, home and clubs.
func (s *Society) live(p *record) {
	switch age := s.age(p); {
	case age < s.spec.SchoolEnds:
		for _, school := range s.spec.Schools {
			if s.spec.Venues[school].From == age {
				s.enrol(p, school)
			}
		}
	case age < s.spec.Rules.Ages.Retire:
		s.pursueCareer(p, age)
	case p.state != retired:
		s.attend(p, occupationSlot, 0)
		if p.state = retired; p.is(inCareer) {
			p.flags &^= inCareer
			s.d.careers[p.career-1]--
		}
	}
	s.keepHouse(p)
	if p.local() {
		s.reviewClubs(p)
	}
}

func (s *Society) enrol(p *record, venue int) {
	p.state = student
	s.attend(p, occupationSlot, s.choosePlace(venue, p.at[townSlot], p.at[neighbourhoodSlot]))
}

func (s *Society) pursueCareer(p *record, age int) {
	if age == s.spec.SchoolEnds {
		s.chooseCareer(p)
	}
	career := s.careerOf(p)
	switch {
	case career != nil && age < s.spec.SchoolEnds+career.Years:
		if age == s.spec.SchoolEnds {
			s.enrol(p, career.College)
		}
		return
	case p.state < unemployed, p.state == working && s.happens(JobLoss, p, s.rules.Work.JobLoss):
		p.state = unemployed
	}
	if p.state == unemployed && career != nil {
		s.seekJob(p)
	}
	if p.state == unemployed {
		s.attend(p, occupationSlot, outOfWork)
	}
}

// chooseCareer weighs each career by how well it suits a person and how many of
// its openings are empty. When all that would have them are full, the openings
// are stretched in proportion.
func (s *Society) chooseCareer(p *record) {
	if p.career == 0 {
		n, size := len(s.spec.Careers), float64(max(s.d.people, s.d.plan))
		s.weights = slices.Grow(s.weights[:0], 2*n)[:2*n]
		vacant, stretched := s.weights[:n], s.weights[n:]
		mother, father := s.people[p.mother], s.people[p.father]
		for i := range s.spec.Careers {
			c := &s.spec.Careers[i]
			fit := s.fit(p, c.Name, &c.Match)
			if c.Celibate && len(p.unions) > 0 {
				fit = 0
			} else if mother != nil && s.careerOf(mother) == c || father != nil && s.careerOf(father) == c {
				fit *= 1 + s.rules.Work.FollowParent
			}
			vacant[i] = fit * max(math.Ceil(c.Openings*size)-float64(s.d.careers[i]), 0)
			if s.d.careers[i] == 0 {
				vacant[i] *= 20 // a town feels the lack of its only smith
			}
			stretched[i] = fit * c.Openings
		}
		for _, weights := range [][]float64{vacant, stretched} {
			if p.career == 0 && slices.ContainsFunc(weights, func(w float64) bool { return w > 0 }) {
				p.career = uint8(1 + s.r.Weighted(weights))
			}
		}
	}
	if career := s.careerOf(p); career != nil {
		p.flags |= inCareer
		s.d.careers[p.career-1]++
		if !p.is(keepsIncome) {
			p.income = int32(career.Income.Whole(&s.r))
		}
	}
}

// seekJob applies for one job in a person's own town and, failing that, perhaps
// for one elsewhere, to which their family then moves.
func (s *Society) seekJob(p *record) {
	work := &s.rules.Work
	if s.happens(Hiring, p, work.Hire) {
		s.hire(p)
		return
	}
	if !s.adult(p) || s.cast != nil && s.cast.town != 0 {
		return
	}
	town, search := ownTown, work.SearchHome
	if p.local() {
		town, search = s.otherTown(), work.SearchAway
	}
	if town != p.at[townSlot] && s.happens(Migration, p, search) && s.happens(Hiring, p, work.Hire) {
		s.newHome(town, s.party(p)...)
		s.hire(p)
	}
}

func (s *Society) hire(p *record) {
	workplaces := s.careerOf(p).Workplaces
	p.state = working
	s.attend(p, occupationSlot, s.choosePlace(workplaces[s.r.IntN(len(workplaces))], p.at[townSlot], 0))
}

// reviewClubs lets a person drop clubs, and try one new one.
func (s *Society) reviewClubs(p *record) {
	s.leaveBarredClubs(p)
	free := 0
	for slot := clubSlot; slot < slots; slot++ {
		if p.at[slot] != 0 && s.happens(LeavingClub, p, s.rules.Leisure.Leave) {
			s.attend(p, slot, 0)
		}
		if p.at[slot] == 0 {
			free = slot
		}
	}
	if free == 0 || len(s.spec.Clubs) == 0 || !s.happens(JoiningClub, p, s.rules.Leisure.Join*p.kappa()) {
		return
	}
	club := s.spec.Clubs[s.r.IntN(len(s.spec.Clubs))]
	member := slices.ContainsFunc(p.at[clubSlot:], func(id PlaceID) bool { return s.venueOf(id) == club })
	if v := &s.spec.Venues[club]; !member && s.r.Chance(s.fit(p, v.Name, &v.Match)) {
		s.attend(p, free, s.choosePlace(club, ownTown, p.at[neighbourhoodSlot]))
	}
}

// leaveBarredClubs takes a person out of clubs whose requirements they have
// ceased to meet, as by growing up or marrying.
func (s *Society) leaveBarredClubs(p *record) {
	for slot := clubSlot; slot < slots; slot++ {
		if p.at[slot] != 0 && !s.meets(p, s.spec.Venues[s.venueOf(p.at[slot])].Passing) {
			s.attend(p, slot, 0)
		}
	}
}

func (s *Society) celibate(p *record) bool {
	career := s.careerOf(p)
	return career != nil && career.Celibate
}
