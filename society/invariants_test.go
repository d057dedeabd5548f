package society

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// audit checks everything that must hold of any society.
func audit(t testing.TB, s *Society) {
	t.Helper()
	if !s.sound() {
		t.Fatal("the records are unsound")
	}
	fresh := s.Clone()
	for i, d := range s.districts {
		kept := *d
		kept.living = slices.DeleteFunc(slices.Clone(d.living), func(id ID) bool { return !s.people[id].living() })
		if len(kept.living) == 0 {
			kept.living = nil
		}
		if !reflect.DeepEqual(&kept, fresh.districts[i]) {
			t.Fatalf("district %d's counts have drifted from its records", i)
		}
	}
	sides := 0
	for _, p := range s.people[1:] {
		for _, check := range []func(*Society, *record) error{auditTies, auditBirth, auditCouples, auditHistory, auditRequirements, auditHome} {
			if err := check(s, p); err != nil {
				t.Fatalf("person %d: %v\n%s", p.id, err, s.Story(p.id))
			}
		}
		sides += len(s.Ties(p.id))
	}
	if sides != 2*s.TieCount() {
		t.Fatalf("TieCount is %d, but people have %d sides of ties", s.TieCount(), sides)
	}
}

func auditTies(s *Society, p *record) error {
	seen := map[ID]bool{p.id: true}
	for _, tie := range s.Ties(p.id) {
		q := s.people[tie.Other]
		if seen[q.id] || !q.living() {
			return fmt.Errorf("the tie to %d is doubled, or to the dead", q.id)
		}
		seen[q.id] = true
		back := tie
		back.Other = p.id
		if kind, ok := map[string]string{"parent": "child", "child": "parent"}[tie.Kind]; ok {
			back.Kind = kind
		}
		if !slices.Contains(s.Ties(q.id), back) {
			return fmt.Errorf("the tie %+v is not returned", tie)
		}
		if tie.Since < int(max(p.born, q.born)) || tie.Since > s.year || tie.Strength < 0 || tie.Strength > 1 {
			return fmt.Errorf("the tie %+v is impossible", tie)
		}
		attended := func(sp span) bool {
			return sp.place == tie.Origin && int(sp.from) <= tie.Since && tie.Since < int(sp.to)
		}
		if tie.Kind == "friend" && tie.Origin >= s.firstPlace() && tie.Since < s.spec.Rules.Year && !slices.ContainsFunc(p.spans, attended) {
			return fmt.Errorf("the tie %+v began somewhere they were not", tie)
		}
	}
	return nil
}

// auditBirth also shows that nobody is their own ancestor, since every parent is
// older than their child.
func auditBirth(s *Society, p *record) error {
	births := s.spec.Rules.Births
	for sex, id := range []ID{female: p.mother, male: p.father} {
		parent, oldest := s.people[id], []int{births.Oldest, births.OldestFather}[sex]
		if parent == nil {
			continue
		}
		if age := int(p.born - parent.born); age < births.Youngest || age > oldest || parent.ended < p.born {
			return fmt.Errorf("born to %d, who was %d and lived until %d", id, age, parent.ended)
		}
		if int(parent.sex) != sex || !slices.Contains(parent.children, p.id) {
			return fmt.Errorf("%d is not a fit parent", id)
		}
	}
	return nil
}

// forebears returns someone with their parents and grandparents.
func forebears(s *Society, id ID, generations int) []ID {
	if id == 0 || generations < 0 {
		return nil
	}
	return slices.Concat([]ID{id}, forebears(s, s.people[id].mother, generations-1), forebears(s, s.people[id].father, generations-1))
}

func auditCouples(s *Society, p *record) error {
	rules, free := s.spec.Rules, int16(-spec.MaxYear)
	for _, index := range p.unions {
		u := s.unions[index]
		q := s.people[u.other(p.id)]
		theirs := forebears(s, q.id, 2)
		kin := slices.ContainsFunc(forebears(s, p.id, 2), func(id ID) bool { return slices.Contains(theirs, id) })
		switch early := rules.Model == spec.Genesis && int(u.began) < s.founded+rules.Couples.KinYears; {
		case kin && !early, slices.Contains(forebears(s, p.id, 6), q.id):
			return fmt.Errorf("paired with close kin, %d", q.id)
		case u.began < free || int(u.began-p.born) < rules.Couples.Youngest || int(u.began) > s.year:
			return fmt.Errorf("not free to court in %d", u.began)
		case u.wed < u.began || u.wed != ongoing && (u.wed > u.ended || int(u.wed) > s.year) || u.ended > p.ended:
			return fmt.Errorf("the dates of %+v are out of order", u)
		case u.ended == ongoing && (u.wed != ongoing || u.together) && p.home != q.home:
			return fmt.Errorf("lives apart from %d", q.id)
		}
		free = u.ended
	}
	return nil
}

func auditHistory(s *Society, p *record) error {
	schoolAge := s.spec.SchoolEnds
	if len(s.spec.Schools) > 0 {
		schoolAge = s.spec.Venues[s.spec.Schools[0]].From
	}
	for _, track := range []struct {
		kinds       []string
		from, until int
	}{
		{[]string{"town"}, int(p.born), ongoing},
		{[]string{"school", "college", "workplace", "unemployment"}, int(p.born) + schoolAge, int(p.born) + s.spec.Rules.Ages.Retire},
	} {
		at, until := track.from, min(track.until, int(p.ended))
		if until > s.year {
			until = ongoing
		}
		for _, sp := range p.spans {
			if slices.Contains(track.kinds, s.Place(sp.place).Kind) {
				if int(sp.from) != at || sp.to < sp.from {
					return fmt.Errorf("a gap or overlap in %v at %d", track.kinds, at)
				}
				at = int(sp.to)
			}
		}
		if at != until && track.from <= min(s.year, int(p.ended)) {
			return fmt.Errorf("%v ends in %d, not %d", track.kinds, at, until)
		}
	}
	return nil
}

func auditRequirements(s *Society, p *record) error {
	if c := s.careerOf(p); c != nil && (!s.meets(p, c.Requires) || c.Celibate && len(p.unions) > 0) {
		return fmt.Errorf("lacks what the career %s requires", c.Name)
	}
	if p.state == working && !slices.Contains(s.careerOf(p).Workplaces, s.venueOf(p.at[occupationSlot])) {
		return fmt.Errorf("works outside their career")
	}
	for slot, id := range p.at {
		if id > outOfWork && s.Place(id).Town != s.townName(p.at[townSlot]) {
			return fmt.Errorf("attends %s from another town", s.Place(id).Name)
		}
		if id != 0 && slot >= clubSlot && !s.meets(p, s.spec.Venues[s.venueOf(id)].Requires) {
			return fmt.Errorf("lacks what %s requires", s.Place(id).Name)
		}
	}
	return nil
}

func auditHome(s *Society, p *record) error {
	if !p.living() {
		return nil
	}
	members := s.household(p)
	if slices.ContainsFunc(members, func(q *record) bool { return !slices.Equal(q.at[:occupationSlot], p.at[:occupationSlot]) }) {
		return fmt.Errorf("their household has two addresses")
	}
	if !slices.ContainsFunc(members, s.adult) && s.alive > 20 {
		return fmt.Errorf("a child with no adult at home")
	}
	return nil
}
