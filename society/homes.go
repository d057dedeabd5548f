package society

import (
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// household returns everyone who shares p's home, starting with p.
func (s *Society) household(p *record) []*record {
	members := append(make([]*record, 0, 6), p)
	for id := p.nextAtHome; id != p.id; id = s.people[id].nextAtHome {
		members = append(members, s.people[id])
	}
	return members
}

// cohabitant returns the partner who shares p's home, or nil.
func (s *Society) cohabitant(p *record) *record {
	if !s.unions[p.union].together {
		return nil
	}
	return s.partnerOf(p)
}

// party returns who goes when p moves out: p, a partner at home, and their
// children. Other children go too if no adult would be left with them.
func (s *Society) party(p *record) []*record {
	partner, members := s.cohabitant(p), s.household(p)
	moves := func(q *record) bool { return q == p || q == partner }
	if !slices.ContainsFunc(members, func(q *record) bool { return s.adult(q) && !moves(q) }) {
		return members
	}
	return slices.DeleteFunc(members, func(q *record) bool {
		carer := s.people[q.mother]
		if carer == nil || carer.home != p.home {
			carer = s.people[q.father]
		}
		return !moves(q) && (s.adult(q) || carer == nil || !moves(carer))
	})
}

// lodges reports whether p lives under the roof of an older adult. Once that
// adult retires, the home counts as p's own.
func (s *Society) lodges(p *record) bool {
	partner := s.cohabitant(p)
	for id := p.nextAtHome; id != p.id; id = s.people[id].nextAtHome {
		if q := s.people[id]; q.born < p.born && q != partner && q.state != retired {
			return true
		}
	}
	return false
}

// vacate takes p out of their household.
func (s *Society) vacate(p *record) {
	before := p
	for before.nextAtHome != p.id {
		before = s.people[before.nextAtHome]
	}
	before.nextAtHome, p.nextAtHome, p.home = p.nextAtHome, p.id, 0
}

// joinHome moves people in with a host.
func (s *Society) joinHome(host *record, people ...*record) {
	for _, p := range people {
		if p.home != host.home {
			s.vacate(p)
			p.home, p.nextAtHome, host.nextAtHome = host.home, host.nextAtHome, p.id
			s.settle(p, host.at[townSlot], host.at[neighbourhoodSlot])
		}
	}
}

// newHome moves people to a home of their own in a town.
func (s *Society) newHome(town PlaceID, people ...*record) {
	var neighbourhood PlaceID
	if homes := &s.spec.Rules.Homes; town == ownTown && homes.Households && homes.Neighbourhood > 0 {
		neighbourhood = s.choosePlace(spec.Neighbourhoods, town, 0)
	}
	first := people[0]
	s.vacate(first)
	s.homes++
	first.home = s.homes
	s.settle(first, town, neighbourhood)
	s.joinHome(first, people[1:]...)
}

// settle gives a person an address. A change of town costs them their job and
// their clubs, and changes their school and temple.
func (s *Society) settle(p *record, town, neighbourhood PlaceID) {
	moved := p.at[townSlot] != town
	s.attend(p, townSlot, town)
	s.attend(p, neighbourhoodSlot, neighbourhood)
	if !moved {
		return
	}
	for slot := templeSlot; slot < slots; slot++ {
		s.attend(p, slot, 0)
	}
	if temple := s.spec.Faiths.Temples[p.faith]; temple >= 0 && town == ownTown {
		s.attend(p, templeSlot, s.choosePlace(temple, town, neighbourhood))
	}
	if p.state == student {
		s.enrol(p, s.venueOf(p.at[occupationSlot]))
	} else if p.state == working {
		p.state = unemployed
		s.attend(p, occupationSlot, outOfWork)
	}
}

// keepHouse lets a grown child move out, someone who lives alone move in with
// others, or a whole household move across town.
func (s *Society) keepHouse(p *record) {
	switch homes := &s.rules.Homes; {
	case !s.adult(p):
	case p.nextAtHome != p.id && s.happens(LeavingHome, p, homes.Leave) && s.lodges(p):
		s.newHome(p.at[townSlot], s.party(p)...)
	case p.nextAtHome == p.id && p.union == 0 && s.cast == nil && s.happens(SharingHome, p, homes.Share):
		if q := s.housemate(p); q != nil {
			s.joinHome(q, p)
		}
	case s.happens(MovingHouse, p, homes.Move) && !s.lodges(p):
		s.newHome(p.at[townSlot], s.household(p)...)
	}
}

// housemate looks for a relative in the same town whom p could live with, or
// else for another single person of about p's age. It may find nobody.
func (s *Society) housemate(p *record) *record {
	near := func(q *record) bool {
		return q != nil && q != p && q.living() && s.adult(q) && q.at[townSlot] == p.at[townSlot]
	}
	kin := slices.Concat(p.children, []ID{p.mother, p.father}, s.siblingsOf(p))
	if q := s.people[kin[s.r.IntN(len(kin))]]; near(q) {
		return q
	}
	for range 12 {
		q := s.people[s.d.living[s.r.IntN(len(s.d.living))]]
		if near(q) && q.union == 0 && q.sex == p.sex && abs(int(p.born-q.born)) <= 10 && q.state != retired {
			return q
		}
	}
	return nil
}

// shareHome brings a couple under one roof: one that is already their own, if
// either has such a thing.
func (s *Society) shareHome(u *union) {
	if u.together {
		return
	}
	host, guest := s.people[u.a], s.people[u.b]
	if s.r.Chance(0.5) {
		host, guest = guest, host
	}
	if host.local() == guest.local() && s.lodges(host) || s.rules.Homes.Households && guest.local() && !host.local() {
		host, guest = guest, host
	}
	if s.lodges(host) {
		s.newHome(host.at[townSlot], s.party(host)...)
	}
	s.joinHome(host, s.party(guest)...)
	u.together = true
}

// foster finds a home for the members of a household that has no adult left.
func (s *Society) foster(members []*record) {
	if slices.ContainsFunc(members, s.adult) {
		return
	}
	for _, p := range members {
		if guardian := s.guardian(p, 0); guardian != nil {
			s.joinHome(guardian, p)
		}
	}
}

// guardian returns a child's nearest grown kin, or else some adult of the
// district, or nil if there is none. A town other than 0 confines the search.
func (s *Society) guardian(p *record, town PlaceID) *record {
	kin := append([]ID{p.mother, p.father}, s.siblingsOf(p)...)
	for _, parent := range s.parentsOf(p) {
		kin = append(append(kin, parent.mother, parent.father), s.siblingsOf(parent)...)
	}
	// Going by the eldest of the family sends brothers and sisters to one home.
	eldest := p.id
	for _, id := range s.siblingsOf(p) {
		eldest = min(eldest, id)
	}
	at, _ := slices.BinarySearch(s.d.living, eldest)
	for _, ids := range [][]ID{kin, s.d.living[at:], s.d.living[:at]} {
		for _, id := range ids {
			if q := s.people[id]; q != nil && q.living() && s.adult(q) && (town == 0 || q.at[townSlot] == town) {
				return q
			}
		}
	}
	return nil
}
