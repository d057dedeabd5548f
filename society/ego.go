package society

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// Expand makes the people around someone in an ego-centric society: parents,
// siblings and friends, each with a household and a past that fits. Afterwards
// that person's ties are complete, and expanding others never changes them.
// Expanding someone again does nothing.
func (s *Society) Expand(id ID) error {
	if s.spec.Rules.Model != spec.Ego {
		return errors.New("only a society of the ego model makes people on demand")
	}
	p, err := s.livingRecord(id)
	if err != nil {
		return err
	}
	s.expand(p, math.MaxInt32)
	if s.d.wanted > 0 {
		s.d.wanted = max(s.d.wanted, s.d.people)
	}
	return s.finish()
}

// growOutward expands people in the order they were made until the society has
// its size. With no size wanted, it expands only the first.
func (s *Society) growOutward(ctx context.Context) {
	size := s.d.wanted
	for next := 1; ctx.Err() == nil && s.fault == nil && (s.alive < size || size == 0 && next == 1); next++ {
		if size == 0 {
			size = math.MaxInt32
		}
		if next == len(s.people) {
			c := s.egoCast(size)
			s.castHousehold(c, s.newcomerAge())
			s.recall(c)
		}
		if p := s.people[next]; p.living() {
			s.expand(p, size)
		}
		size = s.d.wanted
	}
}

func (s *Society) egoCast(size int) *cast {
	return &cast{town: ownTown, room: size - s.alive, grown: true, inLaws: true, deaths: map[ID]int{}}
}

// expand completes a person's ties, unless the society reaches a size first.
func (s *Society) expand(p *record, size int) {
	if s.begin(s.districts[0], "expand", int(p.id)); p.is(expanded) {
		return
	}
	complete := true
	if p.mother == 0 && p.father == 0 && s.adult(p) {
		if complete = size-s.alive >= 2; complete {
			s.makeParents(p, s.egoCast(size))
		}
	}
	// Every year in a group brings ρκ friends that they chose, and about ρ who
	// chose them. Those they already have count towards the total.
	var chances []float64
	var meetings []span
	total, lasting := 0.0, s.lasting(int(p.born)+s.rules.Ages.Friends)
	for _, sp := range p.spans {
		for ago, chance := range lasting {
			if year := int16(s.year - ago); sp.place >= s.firstPlace() && sp.from <= year && year < sp.to {
				chances, meetings, total = append(chances, chance), append(meetings, span{place: sp.place, from: year}), total+chance
			}
		}
	}
	wanted := min(s.r.Poisson(total*s.rules.Friends.Rho*(p.kappa()+1)), maxFriends) - len(p.ties)
	for ; wanted > 0 && s.fault == nil; wanted-- {
		meeting := meetings[s.r.Weighted(chances)]
		q := s.friendOfFriend(p)
		if q == nil {
			q = s.makeFriend(p, meeting.place, s.egoCast(size))
		}
		if q == nil {
			complete = false
			continue
		}
		at, since := s.firstMeeting(p, q, meeting)
		s.meet(p, q, int32(at), since)
	}
	if complete {
		p.flags |= expanded
	}
}

// friendOfFriend sometimes finds someone already made whom p could have met, and
// whose own ties are still open.
func (s *Society) friendOfFriend(p *record) *record {
	if !s.r.Chance(s.rules.Friends.Introductions / (s.rules.Friends.Introductions + 0.5)) {
		return nil
	}
	for range 8 {
		host := s.friendSince(p, s.year)
		if host == nil {
			return nil
		}
		q := s.friendSince(host, s.year)
		if q != nil && q != p && !q.is(expanded) && !family(p, q) && p.tieTo(q.id) == nil && s.adult(p) == s.adult(q) {
			return q
		}
	}
	return nil
}

// firstMeeting returns where and when two people were in a group together: as
// planned if they were, and nowhere if they never were.
func (s *Society) firstMeeting(p, q *record, planned span) (at PlaceID, since int) {
	since = s.year
	youngest := max(p.born, q.born) + int16(s.rules.Ages.Friends)
	for _, mine := range p.spans {
		for _, theirs := range q.spans {
			from, to := max(mine.from, theirs.from, youngest), min(mine.to, theirs.to, int16(s.year+1))
			if mine.place == theirs.place && mine.place >= s.firstPlace() && from < to && at != planned.place {
				at, since = mine.place, int(min(max(planned.from, from), to-1))
			}
		}
	}
	return at, since
}

// makeFriend makes someone likely to have been at a place with p, along with
// their household. It returns nil if there is no room.
func (s *Society) makeFriend(p *record, at PlaceID, c *cast) *record {
	venue := s.venueOf(at)
	kind, near := s.spec.Venues[venue].Kind, 10
	if kind == spec.SchoolKind || kind == spec.CollegeKind || !s.adult(p) {
		near = s.rules.Friends.SchoolYears
	}
	age := s.age(p) + s.r.IntN(2*near+1) - near
	if age = min(max(age, s.rules.Ages.Friends), spec.MaxAge-1); s.adult(p) {
		age = max(age, s.rules.Ages.Adult)
	}
	o := origin{born: s.year - age}
	if kind == spec.TempleKind {
		o.sketch = spec.Sketch{{Trait: spec.Faith, Value: s.trait(p, spec.Faith)}}
	} else if kind == spec.WorkplaceKind || kind == spec.CollegeKind {
		o.sketch = spec.Sketch{{Trait: spec.CareerName, Value: s.trait(p, spec.CareerName)}}
	}
	minor := age < s.rules.Ages.Adult
	if c.haunts = []PlaceID{at}; c.room < 1+2*count(minor) {
		return nil
	}
	q := s.castPerson(c, o)
	if minor {
		s.castParents(c, q)
	} else if age >= s.rules.Couples.Youngest && !s.r.Chance(s.rules.Founders.SingleShare) {
		c.inLaws = false
		s.castFamily(c, q)
	}
	s.recall(c)
	return q
}

// makeParents gives parents and siblings to an adult whose own past is settled.
// They lived where the childhood was spent.
func (s *Society) makeParents(p *record, c *cast) {
	for _, sp := range p.spans {
		if sp.from == p.born && sp.place >= s.firstPlace() {
			c.haunts = append(c.haunts, sp.place)
		} else if sp.from == p.born && sp.place >= ownTown && sp.place < s.firstFaith() {
			c.town = sp.place
		}
	}
	s.castParents(c, p)
	s.recall(c)
}

// castParents adds parents for p, and their other children. The parents may have
// died since, but not before all their children were grown.
func (s *Society) castParents(c *cast, p *record) {
	births := &s.rules.Births
	youngest := max(births.Youngest, s.rules.Couples.Youngest)
	hers := min(youngest+s.r.IntN(9)+s.r.IntN(9), births.Oldest)
	his := min(max(hers+s.rules.Couples.AgeGap.Whole(&s.r), youngest), births.OldestFather)
	given := func(trait int, v spec.Value) spec.Given { return spec.Given{Trait: trait, Value: v} }
	mother := s.castPerson(c, origin{born: int(p.born) - hers, sketch: spec.Sketch{
		given(spec.Sex, text("female")), given(spec.Heritage, s.trait(p, spec.Heritage)), given(spec.Faith, s.trait(p, spec.Faith)),
	}})
	mother.flags &^= sameSex
	father := s.castPerson(c, origin{born: int(p.born) - his, partner: mother, sketch: spec.Sketch{given(spec.FamilyName, text(p.birthName))}})
	p.mother, p.father, mother.children, father.children = mother.id, father.id, []ID{p.id}, []ID{p.id}
	index := s.castUnion(c, mother, father, s.weddingYear(mother, father, int(p.born)))
	s.childOf(&s.unions[index], int(p.born))
	s.castChildren(c, index)

	lastBorn := slices.MaxFunc(mother.children, func(a, b ID) int { return int(s.people[a].born - s.people[b].born) })
	needed := int(s.people[lastBorn].born) + s.rules.Ages.Adult
	for _, parent := range []*record{mother, father} {
		born, age := int(parent.born), s.age(parent)
		if died := s.deathAge(parent, min(needed-born, spec.MaxAge-1), age+1); died <= age {
			c.deaths[parent.id] = born + died
		}
	}
}
