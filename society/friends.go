package society

import (
	"cmp"
	"math"
	"slices"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/society/internal/spec"
)

// Nobody has more than maxFriends, and a large society has a lower limit so that
// all its friendships together stay within memory.
const (
	maxFriends  = 1000
	maxTieSides = 300_000_000
)

// drawPairs calls pick for each of rows × columns pairs with chance p, each on
// its own. It leaps from one success to the next, so its time follows the
// number of successes and not the number of pairs.
func drawPairs(r *chance.Stream, rows, columns int, p float64, pick func(row, column int)) {
	if !(p > 0) {
		return
	}
	rate, pairs := -fmath.Log1p(-min(p, 1)), float64(rows)*float64(columns)
	for at := -1.0; ; {
		if at++; p < 1 {
			at += math.Floor(r.Exp(rate))
		}
		if at >= pairs {
			return
		}
		pick(int(int64(at)/int64(columns)), int(int64(at)%int64(columns)))
	}
}

// drawFriends lets each chooser befriend each member of a group with the chance
// ρκ/|G|, times the chance that such a friendship has lasted until now.
func drawFriends(r *chance.Stream, choosers, group []*record, rho, lasting float64, befriend func(p, q *record)) {
	each := func(kappa float64) float64 { return min(rho*kappa/float64(len(group)), 1) }
	drawPairs(r, len(choosers), len(group), each(maxKappa)*lasting, func(i, j int) {
		if p, q := choosers[i], group[j]; p != q && r.Float64()*each(maxKappa) < each(p.kappa()) {
			befriend(p, q)
		}
	})
}

// A member is one person's years at a place.
type member struct {
	*record
	born, from, to int16
}

// lasting returns, for each number of years ago back to a first year, the chance
// that a friendship made then lasts until now. It stops once that is negligible.
func (s *Society) lasting(first int) []float64 {
	var chances []float64
	for p := 1.0; p > 0.02 && len(chances) <= min(s.year-first, spec.MaxAge); p *= 1 - s.rules.Friends.Fade {
		chances = append(chances, p)
	}
	return chances
}

// befriend draws the friendships that some people made in their groups from a
// first year to the present, and that have not faded since.
func (s *Society) befriend(people []*record, first int) {
	lasting := s.lasting(first)
	first = s.year - len(lasting) + 1
	slices.SortFunc(people, func(p, q *record) int { return cmp.Or(int(p.born-q.born), int(p.id-q.id)) })
	s.rosters = append(s.rosters, make([][]member, max(0, len(s.places)-len(s.rosters)))...)
	firstPlace := s.firstPlace()
	for _, p := range people {
		for _, sp := range p.spans {
			if sp.place >= firstPlace && int(sp.to) > first {
				roster := &s.rosters[sp.place-firstPlace]
				*roster = append(*roster, member{p, p.born, sp.from, sp.to})
			}
		}
	}
	var present []*record
	for _, places := range s.d.places {
		for _, id := range places {
			for year := first; year <= s.year; year++ {
				present = present[:0]
				for _, m := range s.rosters[id-firstPlace] {
					if int(m.from) <= year && year < int(m.to) && year-int(m.born) >= s.rules.Ages.Friends {
						present = append(present, m.record)
					}
				}
				s.mingle(present, id, year, lasting[s.year-year])
			}
			s.rosters[id-firstPlace] = s.rosters[id-firstPlace][:0]
		}
	}
	s.introduceFriends(people, lasting)
}

// mingle draws a year's friendships among the members of a place, who come
// eldest first. Its adults are one group. For a pupil or any other child, the
// group is their own school year and those next to it.
func (s *Society) mingle(members []*record, at PlaceID, year int, lasting float64) {
	bornBy := func(year int) int {
		n, _ := slices.BinarySearchFunc(members, year+1, func(p *record, year int) int { return int(p.born) - year })
		return n
	}
	draw := func(choosers, group []*record) {
		drawFriends(&s.r, choosers, group, s.rules.Friends.Rho, lasting, func(p, q *record) { s.meet(p, q, int32(at), year) })
	}
	if kind := s.spec.Venues[s.venueOf(at)].Kind; kind == spec.WorkplaceKind {
		draw(members, members)
		return
	} else if kind != spec.SchoolKind && kind != spec.CollegeKind {
		adults := members[:bornBy(year-s.rules.Ages.Adult)]
		draw(adults, adults)
		members = members[len(adults):]
	}
	for start, near := 0, s.rules.Friends.SchoolYears; start < len(members); {
		born := int(members[start].born)
		end := bornBy(born)
		draw(members[start:end], members[bornBy(born-near-1):bornBy(born+near)])
		start = end
	}
}

// befriendInFaith treats all the town's adults of one faith as a group. These
// are the ties that join districts.
func (s *Society) befriendInFaith(first int) {
	s.begin(s.districts[0], "faith", s.year)
	groups := make([][]*record, len(s.spec.Faiths.Names))
	for p := range s.inAnyDistrict {
		if p.at[templeSlot] != 0 && s.adult(p) {
			groups[p.faith] = append(groups[p.faith], p)
		}
	}
	lasting := s.lasting(first)
	for faith, group := range groups {
		// When each became a grown member, apart from their records for speed.
		joined := make([]int16, len(group))
		for i, p := range group {
			if joined[i] = p.born + int16(s.rules.Ages.Adult); len(lasting) > 1 {
				joined[i] = max(joined[i], p.spans[p.lastSpan(p.at[templeSlot])].from)
			}
		}
		var present []*record
		for ago, chance := range slices.Backward(lasting) {
			year := s.year - ago
			present = present[:0]
			for i, p := range group {
				if int(joined[i]) <= year {
					present = append(present, p)
				}
			}
			drawFriends(&s.r, present, present, s.rules.Friends.Rho*s.rules.Friends.Faith, chance, func(p, q *record) {
				s.meet(p, q, int32(s.firstFaith())+int32(faith), year)
			})
		}
	}
}

// introduceFriends lets people meet friends of their friends and of their
// partners, year by year.
func (s *Society) introduceFriends(people []*record, lasting []float64) {
	people = slices.DeleteFunc(people, func(p *record) bool { return !p.living() || !p.local() })
	for ago, chance := range slices.Backward(lasting) {
		year := s.year - ago
		// Several small chances, so that a year can hold more than one meeting.
		const tries = 64
		drawPairs(&s.r, len(people), tries, s.rules.Friends.Introductions*maxKappa*chance/tries, func(i, _ int) {
			if p := people[i]; s.r.Float64()*maxKappa < p.kappa() {
				s.introduce(p, year)
			}
		})
	}
}

func (s *Society) introduce(p *record, year int) {
	host := s.friendSince(p, year)
	if host == nil {
		return
	}
	q := s.friendSince(host, year)
	if q == nil || q == p || !q.local() {
		return
	}
	adult := int16(year - s.rules.Ages.Adult)
	if max(p.born, q.born) <= adult || abs(int(p.born-q.born)) <= 2*s.rules.Friends.SchoolYears {
		s.meet(p, q, -int32(host.id), year)
	}
}

// friendSince picks someone who was already p's friend or partner in a year. It
// may find nobody.
func (s *Society) friendSince(p *record, year int) *record {
	n := len(p.ties) + 1
	for i, start := 0, s.r.IntN(n); i < n; i++ {
		at := start + i - n*count(start+i >= n)
		if at < len(p.ties) && int(p.ties[at].since) <= year {
			return s.people[p.ties[at].other]
		} else if at == len(p.ties) && p.union != 0 && int(s.unions[p.union].began) <= year {
			return s.partnerOf(p)
		}
	}
	return nil
}

// meet makes two people friends, or renews their friendship.
func (s *Society) meet(p, q *record, origin int32, year int) {
	if !p.living() || !q.living() || family(p, q) {
		return
	}
	if s.steps.Friendship != nil && !s.steps.Friendship(s.describe(p), s.describe(q), s.Place(PlaceID(origin))) {
		return
	}
	if limit := min(maxFriends, maxTieSides/(s.alive*s.parts)); max(len(p.ties), len(q.ties)) < limit {
		link(p, q, tie{origin: origin, since: int16(year), weakness: uint16(1 + s.r.IntN(math.MaxUint16))})
	}
}

// link writes a tie on both sides. Of two ties between the same people it keeps
// the origin of the older and the strength of the stronger.
func link(p, q *record, t tie) {
	mine := p.tieTo(q.id)
	if mine == nil {
		p.addTie(q.id, t)
		q.addTie(p.id, t)
		return
	}
	if mine.since <= t.since {
		t.since, t.origin = mine.since, mine.origin
	}
	t.weakness = min(t.weakness, mine.weakness)
	*mine = tie{q.id, t.origin, t.since, t.weakness}
	if theirs := q.tieTo(p.id); theirs != nil {
		*theirs = tie{p.id, t.origin, t.since, t.weakness}
	}
}

func (p *record) addTie(other ID, t tie) {
	if len(p.ties) == cap(p.ties) {
		// Growing by steps, not by doubling, saves a large society much memory.
		p.ties = append(make([]tie, 0, len(p.ties)+max(16, len(p.ties)/4)), p.ties...)
	}
	t.other = other
	p.ties = append(p.ties, t)
}

func (p *record) tieTo(other ID) *tie {
	for i := range p.ties {
		if p.ties[i].other == other {
			return &p.ties[i]
		}
	}
	return nil
}

func (p *record) unfriend(other ID) {
	if t := p.tieTo(other); t != nil {
		*t, p.ties = p.ties[len(p.ties)-1], p.ties[:len(p.ties)-1]
	}
}

// fade weakens every friendship, and ends those with no strength left. A new
// tie's strength is uniform, and this keeps the survivors' uniform, so each
// ends with the same chance every year. Both sides fade alike, with no draw.
func (p *record) fade(share float64) {
	kept, growth := p.ties[:0], 1/(1-share)
	for _, t := range p.ties {
		if weakness := math.Ceil(float64(t.weakness) * growth); weakness <= math.MaxUint16 {
			t.weakness = uint16(weakness)
			kept = append(kept, t)
		}
	}
	p.ties = kept
}

// welcome gives one added person friends in the groups they are in now, as many
// as their years there would have brought.
func (s *Society) welcome(p *record) {
	for _, at := range p.at {
		if at < s.firstPlace() || s.age(p) < s.rules.Ages.Friends {
			continue
		}
		var group []*record
		for q := range s.inDistrict {
			peers := s.adult(p) && s.adult(q) || abs(int(p.born-q.born)) <= s.rules.Friends.SchoolYears && s.age(q) >= s.rules.Ages.Friends
			if peers && slices.Contains(q.at[:], at) {
				group = append(group, q)
			}
		}
		since := func(q *record) int { return max(int(q.spans[q.lastSpan(at)].from), int(q.born)+s.rules.Ages.Friends) }
		for ago, chance := range s.lasting(since(p)) {
			meet := func(a, b *record) {
				if year := s.year - ago; year >= max(since(a), since(b)) {
					s.meet(a, b, int32(at), year)
				}
			}
			// Once for whom they chose, and once for who chose them.
			drawFriends(&s.r, []*record{p}, group, s.rules.Friends.Rho*(1+1/p.kappa()), chance, meet)
		}
	}
}
