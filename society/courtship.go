package society

import (
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

const (
	suitors   = 8  // how many singles a seeker considers, besides friends
	widestGap = 44 // under three generations, so no distant ancestor is a match
)

// singlesIndex files singles by orientation, sex and age.
func singlesIndex(gay bool, sex uint8, age int) int {
	return (2*count(gay)+int(sex))*(spec.MaxAge+1) + age
}

// court lets singles look for partners: all of them, or as many as choose to.
func (s *Society) court(everyone bool) {
	if s.singles == nil {
		s.singles = make([][]*record, 4*(spec.MaxAge+1))
	}
	seekers := s.picked[:0]
	for p := range s.inDistrict {
		if !s.available(p) {
			continue
		}
		age := s.age(p)
		peers := &s.singles[singlesIndex(p.is(sameSex), p.sex, age)]
		*peers = append(*peers, p)
		if everyone || s.happens(Seeking, p, s.rules.Couples.Seek[age]*p.kappa()) {
			seekers = append(seekers, p)
		}
	}
	s.picked = seekers
	s.r.Shuffle(len(seekers), func(i, j int) { seekers[i], seekers[j] = seekers[j], seekers[i] })
	for _, p := range seekers {
		if p.union == 0 {
			s.seek(p, !everyone)
		}
	}
	for i := range s.singles {
		clear(s.singles[i])
		s.singles[i] = s.singles[i][:0]
	}
}

// partnerAge draws the age that p would like a partner to be.
func (s *Society) partnerAge(p *record) int {
	gap := s.rules.Couples.AgeGap.Whole(&s.r)
	if p.soughtSex() == p.sex && s.r.Chance(0.5) || p.soughtSex() != p.sex && p.sex == male {
		gap = -gap
	}
	return min(max(s.age(p)+gap, s.spec.Rules.Couples.Youngest), spec.MaxAge-1)
}

// A suit is one person's search for a partner.
type suit struct {
	seeker     *record
	ideal      int // age
	best       *record
	attraction float64
}

// seek has p pursue the most attractive of their friends and of a few singles of
// about the right age. Someone who finds nobody may look outside the society.
func (s *Society) seek(p *record, mayLookOutside bool) {
	search, reach := suit{seeker: p, ideal: s.partnerAge(p)}, 4
	if s.kinMayPair() {
		reach = 15
	}
	for _, t := range p.ties {
		q := s.people[t.other]
		if abs(s.age(q)-search.ideal) <= 1 && q.sex == p.soughtSex() && q.is(sameSex) == p.is(sameSex) && q.district == p.district && s.available(q) {
			s.consider(&search, q)
		}
	}
	// Ages in the order ideal, one either side, two either side, and so on.
	side := 1 - 2*s.r.IntN(2)
	for i, seen := 0, 0; i <= 2*reach && seen < suitors; i++ {
		age := search.ideal + side*(i+1)/2*(1-2*(i%2))
		if age < 0 || age > spec.MaxAge {
			continue
		}
		peers := s.singles[singlesIndex(p.is(sameSex), p.soughtSex(), age)]
		start := s.r.IntN(len(peers) + 1)
		for j := 0; j < min(len(peers), 4*suitors) && seen < suitors; j++ {
			if q := peers[(start+j)%len(peers)]; q.union == 0 && q != p {
				s.consider(&search, q)
				seen++
			}
		}
	}
	switch rules := &s.rules.Couples; {
	case search.best != nil && s.r.Chance(rules.Accept):
		s.unite(p, search.best, s.now, s.sharedPlace(p, search.best))
	case search.best == nil && mayLookOutside && p.local() && s.r.Chance(rules.Outsiders):
		c := &cast{town: s.otherTown()}
		q := s.castPerson(c, origin{born: s.now - search.ideal, partner: p})
		if s.immigrate(c); !s.celibate(q) {
			s.unite(p, q, s.now, 0)
		}
	}
}

func (s *Society) consider(search *suit, q *record) {
	p := search.seeker
	taste := affinity(&s.spec.Heritages, p.heritage, q.heritage) * affinity(&s.spec.Faiths, p.faith, q.faith)
	if taste == 0 || abs(int(p.born-q.born)) > widestGap {
		return
	}
	nearness := 2*count(p.at[townSlot] == q.at[townSlot]) + count(s.sharedPlace(p, q) != 0) +
		count(p.tieTo(q.id) != nil) + max(4-abs(s.age(q)-search.ideal), 0)
	attraction := float64(0.4*s.compatibility(p, q)) + float64(0.2*min(taste, 1)) + float64(0.05*float64(nearness))
	if s.steps.Attraction != nil {
		attraction = unit(s.steps.Attraction(s.describe(p), s.describe(q), attraction))
	}
	if attraction <= search.attraction {
		return
	}
	switch kinship := s.kinship(p, q); {
	case kinship == spec.Unrelated && (p.home != q.home || s.kinMayPair()):
	case kinship != spec.Elder && s.kinMayPair():
		attraction /= float64(2 * max(kinship, 1))
	default:
		return
	}
	if attraction > search.attraction && !s.werePartners(p, q) {
		search.best, search.attraction = q, attraction
	}
}

// affinity is how much more often than by chance one label pairs with another.
func affinity(labels *spec.Labels, own, other uint8) float64 {
	return labels.Partners[own][other] / max(labels.Shares[other], 1e-6)
}

// sharedPlace returns a group that both people are in now, or 0.
func (s *Society) sharedPlace(p, q *record) PlaceID {
	first := s.firstPlace()
	for _, id := range slices.Backward(p.at[neighbourhoodSlot:]) {
		if id >= first && slices.Contains(q.at[neighbourhoodSlot:], id) {
			return id
		}
	}
	return 0
}

func (s *Society) werePartners(p, q *record) bool {
	return slices.ContainsFunc(p.unions, func(u int32) bool { return s.unions[u].other(p.id) == q.id })
}
