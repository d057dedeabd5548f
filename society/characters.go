package society

import (
	"cmp"
	"slices"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/society/internal/spec"
)

// characters is the plan for the people whom the configuration pins.
type characters struct {
	ages     []int
	families [][][]int // by district; each lists its pins, eldest first
	counts   []int     // by district
	ids      []ID      // within its district; each part fills in its own
}

func planCharacters(sp *spec.Spec, seed uint64, districts int) *characters {
	c := &characters{families: make([][][]int, districts), counts: make([]int, districts), ids: make([]ID, len(sp.Pins))}
	r := chance.New(seed).Named("ages")
	c.ages = sp.PinAges(func(pin, low, high int, settled []int) int { return pinAge(sp, &r, pin, low, high, settled) })

	leaders := make([]int, len(sp.Pins))
	for i := range leaders {
		leaders[i] = i
	}
	leader := func(i int) int {
		for ; leaders[i] != i; i = leaders[i] {
			leaders[i] = leaders[leaders[i]]
		}
		return i
	}
	for i, pin := range sp.Pins {
		for _, j := range []int{pin.Mother, pin.Father, pin.Spouse} {
			if j >= 0 {
				leaders[leader(j)] = leader(i)
			}
		}
	}
	families := make([][]int, len(sp.Pins))
	for i := range sp.Pins {
		families[leader(i)] = append(families[leader(i)], i)
	}
	// A few characters share the first district, where they can meet.
	d, each := 0, max(len(sp.Pins)/districts, sp.Rules.District/10)
	for _, family := range families {
		if len(family) == 0 {
			continue
		}
		if c.counts[d] >= each && d+1 < districts {
			d++
		}
		slices.SortStableFunc(family, func(i, j int) int { return c.ages[j] - c.ages[i] })
		c.families[d], c.counts[d] = append(c.families[d], family), c.counts[d]+len(family)
	}
	return c
}

// pinAge draws a likely age for a character.
func pinAge(sp *spec.Spec, r *chance.Stream, i, low, high int, settled []int) int {
	pin, rules := &sp.Pins[i], &sp.Rules
	if pin.Spouse >= 0 && pin.Spouse < i {
		return settled[pin.Spouse] + r.IntN(7) - 3
	} else if pin.Spouse >= 0 {
		if age, given := sp.Pins[pin.Spouse].Get(spec.Age); given {
			return int(age.Number) + r.IntN(7) - 3
		}
	}
	// Someone with a career is at work, and someone with no parents is grown.
	youngest, oldest := low, high
	if career := sp.Career(pin.Sketch); career != nil {
		youngest, oldest = max(low, sp.SchoolEnds+career.Years, rules.Ages.Adult), min(high, rules.Ages.Retire-1)
	} else if pin.Mother < 0 && pin.Father < 0 {
		youngest, oldest = max(low, rules.Ages.Adult), min(high, max(low+20, rules.Ages.Retire+10))
	}
	return youngest + r.IntN(max(oldest-youngest, 0)+1)
}

func (s *Society) addCharacters(plan *characters) {
	var casts []*cast
	made := func(pin int) *record {
		if pin < 0 {
			return nil
		}
		return s.people[plan.ids[pin]]
	}
	for _, family := range plan.families[s.part] {
		c := &cast{town: ownTown, homes: map[ID]PlaceID{}}
		for _, i := range family {
			pin := &s.spec.Pins[i]
			o := origin{born: s.year - plan.ages[i], mother: made(pin.Mother), father: made(pin.Father), partner: made(pin.Spouse), sketch: pin.Sketch}
			if o.partner == nil && pin.Spouse >= 0 {
				o.sketch = s.suitSex(pin.Sketch, s.spec.Pins[pin.Spouse].Sketch)
			}
			plan.ids[i] = s.castCharacter(c, o).id
		}
		for _, i := range family {
			if p, q := made(i), made(s.spec.Pins[i].Spouse); q != nil && p.union == 0 {
				s.castMarriage(c, p, q)
			}
		}
		// Two parents who are free to marry are taken to have done so.
		for _, p := range c.people {
			if mother, father := s.people[p.mother], s.people[p.father]; mother != nil && father != nil &&
				s.available(mother) && s.available(father) && c.mayShareTown(mother, father) {
				s.castMarriage(c, mother, father)
			}
		}
		s.recallCharacters(c)
		casts = append(casts, c)
	}
	for _, c := range casts {
		s.houseOrphans(c)
	}
	if s.rules.Model == spec.Ego {
		s.linkCharacters(made)
	}
}

func (c *cast) mayShareTown(p, q *record) bool {
	return c.homes[p.id] == 0 || c.homes[q.id] == 0 || c.homes[p.id] == c.homes[q.id]
}

// suitSex returns a sketch with the sex that its spouse would look for, unless
// the sketch or its career settles that.
func (s *Society) suitSex(sketch, spouse spec.Sketch) spec.Sketch {
	theirs, known := spouse.Get(spec.Sex)
	if _, given := sketch.Get(spec.Sex); given || !known {
		return sketch
	}
	labels := s.spec.Traits[spec.Sex].Labels
	sex := text(labels[1-slices.Index(labels, theirs.Text)])
	if career := s.spec.Career(sketch); career != nil && !s.spec.Allows(career.Requires, spec.Sex, sex) {
		return sketch
	}
	return append(slices.Clip(sketch), spec.Given{Trait: spec.Sex, Value: sex})
}

func (s *Society) castCharacter(c *cast, o origin) *record {
	p := s.castPerson(c, o)
	p.flags = p.flags&^sameSex | pinned
	if town, given := o.sketch.Get(spec.Town); given {
		c.homes[p.id] = ownTown + PlaceID(slices.Index(s.spec.Towns, town.Text))
	}
	return p
}

// castMarriage weds two characters, before their first child if they can be.
func (s *Society) castMarriage(c *cast, p, q *record) {
	latest, children := s.year, 0
	for _, id := range p.children {
		if slices.Contains(q.children, id) {
			latest, children = min(latest, int(s.people[id].born)), children+1
		}
	}
	u := &s.unions[s.castUnion(c, p, q, s.weddingYear(p, q, latest))]
	u.children = uint8(min(children, 200))
	if p.sex == q.sex {
		p.flags, q.flags = p.flags|sameSex, q.flags|sameSex
	}
	if town := cmp.Or(c.homes[p.id], c.homes[q.id]); town != 0 {
		c.homes[p.id], c.homes[q.id] = town, town
	}
}

// recallCharacters gives characters their past. It sees that those with a given
// career are in work, and that children end up in their given town.
func (s *Society) recallCharacters(c *cast) {
	var employed []*record
	for _, p := range c.people {
		if p.career != 0 {
			employed = append(employed, p)
		}
		if parents := s.parentsOf(p); len(parents) > 0 && !s.adult(p) && c.homes[p.id] != 0 {
			for _, q := range []*record{parents[0], s.partnerOf(parents[0])} {
				if q != nil && c.homes[q.id] == 0 {
					c.homes[q.id] = c.homes[p.id]
				}
			}
		}
	}
	s.recall(c)
	for _, p := range c.people {
		if town := c.homes[p.id]; town != 0 && town != p.at[townSlot] {
			s.newHome(town, p)
		}
	}
	for _, p := range employed {
		if p.state == unemployed {
			s.hire(p)
		}
	}
}

// houseOrphans finds a grown-up in their own town for children who have none.
func (s *Society) houseOrphans(c *cast) {
	for _, p := range c.people {
		if !slices.ContainsFunc(s.household(p), s.adult) {
			if guardian := s.guardian(p, p.at[townSlot]); guardian != nil {
				s.joinHome(guardian, p)
			}
		}
	}
}

// linkCharacters makes the friendships that the configuration gives. They start
// at full strength.
func (s *Society) linkCharacters(made func(pin int) *record) {
	for i, pin := range s.spec.Pins {
		for _, j := range pin.Friends {
			if p, q := made(i), made(j); !family(p, q) {
				link(p, q, tie{since: int16(s.year)})
			}
		}
	}
}
