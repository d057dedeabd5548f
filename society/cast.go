package society

import (
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// A cast is people who join the society together, already grown. Their births
// and weddings are settled first. Then [Society.recall] lives out their past
// under the same rules as any other year.
type cast struct {
	people []*record // parents before their children
	unions []int32
	room   int       // it may hold this many people
	town   PlaceID   // where they have always lived, or 0 to let work move them
	haunts []PlaceID // places they choose over others of the same venue
	grown  bool      // children who are now adults are made too,
	inLaws bool      // and may have families of their own

	deaths map[ID]int     // years
	homes  map[ID]PlaceID // towns that people move to once grown
}

func (s *Society) castPerson(c *cast, o origin) *record {
	p := s.create(o)
	c.people = append(c.people, p)
	return p
}

func (c *cast) full() bool { return len(c.people) >= c.room }

// founderAge draws an adult's age, thinned by the chance of having lived so long.
func (s *Society) founderAge() int {
	youngest := s.spec.Rules.Couples.Youngest
	for range 20 {
		age := min(max(s.rules.Founders.Age.Whole(&s.r), youngest), spec.MaxAge-1)
		if s.deathAge(&record{sex: uint8(s.r.IntN(2))}, youngest, age) == age {
			return age
		}
	}
	return youngest
}

// deathAge draws the age at which someone dies who has reached one age, or
// returns the limit if they reach that.
func (s *Society) deathAge(p *record, reached, limit int) int {
	luck, survival := s.r.Float64(), 1.0
	for age := reached; age < limit; age++ {
		if survival *= 1 - unit(s.hazard(p, min(age, spec.MaxAge))); survival <= luck || age >= spec.MaxAge-1 {
			return age
		}
	}
	return limit
}

// castHousehold adds a single adult or a family, as the model has it.
func (s *Society) castHousehold(c *cast, age int) {
	p := s.castPerson(c, origin{born: s.year - age})
	if model := s.rules.Model; model == spec.Dyadic || model != spec.Monadic && !s.r.Chance(s.rules.Founders.SingleShare) {
		s.castFamily(c, p)
	}
}

// castFamily gives someone a partner and children, if there is room.
func (s *Society) castFamily(c *cast, p *record) {
	if c.full() || s.celibate(p) {
		return
	}
	q := s.castPerson(c, origin{born: s.year - s.partnerAge(p), partner: p})
	if !s.r.Chance(s.rules.Founders.Married) {
		s.castUnion(c, p, q, ongoing)
		return
	}
	s.castChildren(c, s.castUnion(c, p, q, s.weddingYear(p, q, s.year)))
}

// firstYear is the earliest in which two people could be a couple.
func (s *Society) firstYear(p, q *record) int {
	return int(max(p.born, q.born)) + s.spec.Rules.Couples.Youngest
}

// weddingYear draws a year for a past wedding: by the latest, if they were old
// enough then. It waits as long as courtship and marriage take under the rules.
func (s *Society) weddingYear(p, q *record, latest int) int {
	first, rules := s.firstYear(p, q), &s.rules.Couples
	wait := s.r.Geometric(max(rules.Seek[rules.Youngest], 0.05)) + s.r.Geometric(max(rules.Marry, 0.05)) - 1
	return first + wait%(max(latest-first, 0)+1)
}

// castUnion joins two people of a cast, and returns the union's index.
func (s *Society) castUnion(c *cast, p, q *record, wed int) int32 {
	u := s.unite(p, q, max(min(wed, s.year)-s.r.IntN(4), s.firstYear(p, q)), 0)
	if u.wed = int16(wed); wed != ongoing {
		s.measure(u)
		s.planChildren(u)
	}
	c.unions = append(c.unions, p.union)
	return p.union
}

func (s *Society) castChildren(c *cast, index int32) {
	first, births := max(int(s.unions[index].wed), s.year-spec.MaxAge+1), &s.rules.Births
	if !c.grown {
		first = max(first, s.year-s.spec.Rules.Ages.Adult+1)
	}
	var children []*record
	for year, u := first, &s.unions[index]; year <= s.year && !c.full(); year++ {
		if !s.fertile(u, year) || slices.ContainsFunc(s.people[u.a].children, func(id ID) bool { return int(s.people[id].born) == year }) {
			continue
		}
		// The rates are for all women, and most births are to wives.
		const wives = 1.4
		if s.byPlans() && u.planned(year) || !s.byPlans() && s.r.Chance(births.Rates[year-int(s.people[u.a].born)]*births.Scale*wives/1000) {
			children = append(children, s.castPerson(c, s.childOf(u, year)))
		}
	}
	for _, p := range children {
		if age := s.age(p); c.inLaws && age > s.spec.Rules.Couples.Youngest+5 && !s.r.Chance(s.rules.Founders.SingleShare) {
			s.castFamily(c, p)
		}
	}
}

// recall lives out a cast's past, from the first birth to the present year.
func (s *Society) recall(c *cast) {
	s.cast = c
	for _, p := range c.people {
		s.now = min(s.now, int(p.born))
	}
	for ; s.now <= s.year; s.now++ {
		for _, index := range c.unions {
			if u := &s.unions[index]; int(u.wed) == s.now {
				s.holdWedding(u)
			}
		}
		for _, p := range c.people {
			if int(p.born) == s.now {
				s.deliver(c, p)
			}
			if int(p.born) > s.now || !p.living() {
				continue
			}
			if town := c.homes[p.id]; town != 0 && town != p.at[townSlot] && s.adult(p) {
				s.newHome(town, s.party(p)...)
			}
			if s.live(p); len(c.deaths) > 0 {
				s.dieOnCue(c, p)
			}
		}
	}
	s.now, s.cast = s.year, nil
}

func (s *Society) dieOnCue(c *cast, p *record) {
	if year, dies := c.deaths[p.id]; dies && year == s.now {
		s.remove(p, dead)
	}
}

// deliver gives a member of a cast the home they were born into.
func (s *Society) deliver(c *cast, p *record) {
	if parents := s.parentsOf(p); len(parents) > 0 {
		s.joinHome(parents[0], p)
	} else if town := c.homes[p.id]; town != 0 {
		s.newHome(town, p)
	} else if c.town != 0 {
		s.newHome(c.town, p)
	} else if s.r.Chance(s.rules.Founders.Local) {
		s.newHome(ownTown, p)
	} else {
		s.newHome(s.otherTown(), p)
	}
}
