package society

import (
	"context"
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// Advance simulates some more years. Advancing in several calls equals advancing
// in one. If ctx ends, Advance stops between years and returns its error.
func (s *Society) Advance(ctx context.Context, years int) error {
	if years < 0 || years > spec.MaxYear-s.year {
		return fmt.Errorf("cannot advance by %d years: the number must be from 0 to %d", years, spec.MaxYear-s.year)
	}
	for range years {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.year++
		rules := s.spec.RulesAt(s.year, s.alive)
		// Ties cross districts, so all of them fade before any are made.
		for p := range s.inAnyDistrict {
			p.fade(rules.Friends.Fade)
		}
		for _, d := range s.districts {
			s.begin(d, "year", s.year)
			s.rules = rules
			s.passYear()
			s.befriend(slices.Collect(s.inDistrict), s.year)
		}
		s.befriendInFaith(s.year)
		if err := s.finish(); err != nil {
			return err
		}
	}
	return nil
}

// passYear takes the district in hand through a year of all but friendship.
func (s *Society) passYear() {
	s.sweep()
	for p := range s.inDistrict {
		s.live(p)
		if u := &s.unions[p.union]; u.a == p.id {
			s.review(u)
		}
	}
	s.court(false)
	s.bearChildren()
	s.reap()
	if s.rules.HoldSize && s.d.wanted > 0 {
		// Half of the way at a time, and no faster than a town could bear.
		most := max(3, s.d.wanted/25)
		s.migrate(s.d.people + min(max((s.d.wanted-s.d.people)/2, -most), most))
	}
}

// migrate brings the district to a size: whole households leave for good, and
// newcomers arrive. The user's own characters never leave.
func (s *Society) migrate(size int) {
	s.sweep()
	for try, tries := 0, 100+50*(s.d.people-size); s.d.people > size && try < tries; try++ {
		p := s.people[s.d.living[s.r.IntN(len(s.d.living))]]
		if !p.living() {
			continue
		}
		// The young are the likeliest to go, and those elsewhere to lose touch.
		members, choosy := s.household(p), try < tries/2
		settled := p.local() && (s.r.Chance(0.5) || slices.ContainsFunc(members, func(q *record) bool { return s.age(q) > 45 }))
		if choosy && (len(members) > s.d.people-size || settled) ||
			slices.ContainsFunc(members, func(q *record) bool { return q.is(pinned) }) {
			continue
		}
		for _, q := range members {
			s.remove(q, departed)
		}
	}
	for s.d.people < size && s.fault == nil {
		c := &cast{town: s.otherTown(), room: size - s.d.people}
		s.castHousehold(c, s.newcomerAge())
		s.immigrate(c)
	}
}

// newcomerAge favours the young, who move most.
func (s *Society) newcomerAge() int { return min(s.founderAge(), s.founderAge(), s.founderAge()) }

// immigrate gives a cast its past in another town, and moves it in.
func (s *Society) immigrate(c *cast) {
	s.recall(c)
	for _, p := range c.people {
		if !p.local() {
			s.newHome(ownTown, s.household(p)...)
		}
	}
	for _, p := range c.people {
		if p.state == unemployed && p.career != 0 && s.happens(Hiring, p, s.rules.Work.Hire) {
			s.hire(p)
		}
	}
}
