package society

import (
	"github.com/folkwork/folkwork/society/internal/spec"
)

// usualStrength is about the mean strength of a couple. The chances in the
// configuration are those of a couple this strong.
const usualStrength = 0.65

// unite records a courtship.
func (s *Society) unite(p, q *record, began int, met PlaceID) *union {
	if p.sex == male && q.sex == female {
		p, q = q, p
	}
	p.unfriend(q.id)
	q.unfriend(p.id)
	index := int32(len(s.unions))
	s.unions = append(s.unions, union{
		a: p.id, b: q.id, met: met, began: int16(began), wed: ongoing, ended: ongoing, lastBirth: ongoing,
		wanted: uint8(s.rules.Births.Children.Whole(&s.r)), spark: float32(s.r.Float64()),
	})
	for _, r := range []*record{p, q} {
		r.union, r.unions = index, append(r.unions, index)
		s.leaveBarredClubs(r)
	}
	u := &s.unions[index]
	s.measure(u)
	return u
}

// compatibility runs from 0 to 1. It is half shared interests, and half likeness
// in heritage, faith, education, income and age.
func (s *Society) compatibility(p, q *record) float64 {
	college := func(p *record) int {
		if c := s.careerOf(p); c != nil {
			return c.College
		}
		return -1
	}
	likeness := 12*count(p.heritage == q.heritage) + 12*count(p.faith == q.faith) + 8*count(college(p) == college(q)) +
		8*count(float64(abs(int(p.income-q.income))) <= s.rules.Couples.IncomeBand) + max(10-abs(int(p.born-q.born)), 0)
	return (float64(likeness) + float64(25*(similarity(p, q)+similarity(q, p)))) / 100
}

func abs(n int) int { return max(n, -n) }

// measure works out a couple's strength: their compatibility, what they have
// built together, and a spark that no formula explains.
func (s *Society) measure(u *union) {
	a, b := s.people[u.a], s.people[u.b]
	built := 10*count(u.wed != ongoing) + min(max(s.now-int(u.began), 0), 15) + 3*min(int(u.children), 2)
	strength := float64(0.6*s.compatibility(a, b)) + float64(0.005*float64(built)) + float64(0.245*float64(u.spark))
	if s.steps.Strength != nil {
		strength = s.steps.Strength(s.describe(a), s.describe(b), strength)
	}
	u.strength = float32(unit(strength))
}

// review takes a couple through a year.
func (s *Society) review(u *union) {
	rules, a := &s.rules.Couples, s.people[u.a]
	u.spark = float32(unit(float64(u.spark) + s.r.Uniform(-0.1, 0.1)))
	s.measure(u)
	strain := (1 - float64(u.strength)) / (1 - usualStrength)
	if u.wed != ongoing {
		// Few divorce after a long marriage.
		settled := 20 / float64(max(20, 2*(s.now-int(u.wed))-10))
		if s.happens(Divorce, a, rules.Divorce*strain*strain*settled) {
			s.separate(u)
		}
		return
	}
	// The fewer other people there are, the less a couple thinks of parting.
	choice := float64(s.d.people) / float64(s.d.people+50)
	patience := 10 / float64(10+s.now-int(u.began)+10*int(u.children))
	eagerness := float64(u.strength) / usualStrength
	if a.state == student || s.people[u.b].state == student {
		eagerness /= 4
	}
	switch {
	case s.happens(BreakUp, a, rules.BreakUp*strain*choice*patience):
		s.separate(u)
	case s.happens(Marriage, a, rules.Marry*eagerness):
		u.wed = int16(s.now)
		s.planChildren(u)
		s.holdWedding(u)
	case !u.together && s.happens(MovingIn, a, rules.Cohabit):
		s.shareHome(u)
	}
}

func (s *Society) holdWedding(u *union) {
	s.shareHome(u)
	a, b := s.people[u.a], s.people[u.b]
	if !a.is(keepsName) && s.r.Chance(s.rules.Couples.TakeName) {
		a.family = b.family
	}
	s.leaveBarredClubs(a)
	s.leaveBarredClubs(b)
}

// separate ends a union by choice. Their children stay at home with the mother.
func (s *Society) separate(u *union) {
	leaver, together := s.people[u.b], u.together
	u.parted = true
	if s.dissolve(u); together {
		s.newHome(leaver.at[townSlot], s.party(leaver)...)
	}
}

func (s *Society) dissolve(u *union) {
	u.ended, u.together = int16(s.now), false
	for _, id := range []ID{u.a, u.b} {
		s.people[id].union = 0
		s.leaveBarredClubs(s.people[id])
	}
}

func (s *Society) available(p *record) bool {
	if p.union != 0 || s.age(p) < s.spec.Rules.Couples.Youngest || s.celibate(p) {
		return false
	}
	// Without remarriage, a marriage can only be someone's last union.
	return s.rules.Couples.Remarry || len(p.unions) == 0 || s.unions[p.unions[len(p.unions)-1]].wed == ongoing
}

// kinMayPair is true only while a genesis society is young.
func (s *Society) kinMayPair() bool {
	return s.rules.Model == spec.Genesis && s.now < s.founded+s.rules.Couples.KinYears
}
