package society

import (
	"slices"
	"strings"
	"testing"
)

func TestQueriesAgreeWithThePeople(t *testing.T) {
	s := generate(t, 1, "medieval")
	for query, matches := range map[string]func(Person) bool{
		"":                                 func(Person) bool { return true },
		"career = smith|Miller, age >= 30": func(p Person) bool { return (p.Career == "smith" || p.Career == "miller") && p.Age >= 30 },
		"not married, extravert, age>20":   func(p Person) bool { return p.MaritalStatus != "married" && p.Extraversion > 0 && p.Age > 20 },
		"faith != Church, local":           func(p Person) bool { return p.Faith != "Church" && p.Local },
		"workplace = Fields, income < 450": func(p Person) bool {
			return s.Place(p.Attends).Type == "Fields" && p.LifeStage == "working" && p.Income < 450
		},
		"interest_ale <= 30, children == 0": func(p Person) bool { return p.Interests[5].Level <= 30 && len(p.Children) == 0 },
		"not religious, education = School": func(p Person) bool { return p.Faith == "Old Ways" && p.Education == "School" },
	} {
		want := slices.DeleteFunc(slices.Collect(s.Living()), func(id ID) bool { return !matches(person(s, id)) })
		if got := must(s.Find(query)); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%q finds %v, want %v", query, got, want)
		}
	}
	for _, id := range must(s.Find("age = 30")) {
		var want []ID
		for _, tie := range s.Ties(id) {
			if tie.Kind == "friend" && person(s, tie.Other).MaritalStatus == "single" {
				want = append(want, tie.Other)
			}
		}
		if got := must(s.Among(id, "friend", "single")); !slices.Equal(got, want) {
			t.Errorf("%d's single friends are %v, want %v", id, got, want)
		}
		if must(s.Trait(id, "age")) != 30.0 || must(s.Trait(id, "name")) != person(s, id).Name {
			t.Errorf("Trait misreads %d", id)
		}
	}
	for _, share := range must(s.Shares("heritage")) {
		if n := len(must(s.Find("heritage = " + share.Value))); n != share.People || share.Target == 0 {
			t.Errorf("%+v, but %d are found", share, n)
		}
	}
}

func TestQueriesExplainTheirFaults(t *testing.T) {
	s := generate(t, 1, "medieval", "people=20")
	for query, want := range map[string]string{
		"career = smiht": `did you mean "smith"?`, "agee > 3": `did you mean "age"?`, "age > old": "age is a number",
		"age": "needs something to compare", "married,": "a comma with no test", "age ! 3": "cannot be compared", "smith": `"career = smith"`,
		"age > 3 and female": "write a comma", "given_name = Ann and age > 3": "more than one test",
	} {
		if _, err := s.Find(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", query, err, want)
		}
	}
	if _, err := s.Among(1, "freind", ""); err == nil || !strings.Contains(err.Error(), `"friend"`) {
		t.Errorf("got %v", err)
	}
	if _, known := s.Person(-4); known || s.History(1<<30) != nil || s.Couples(0) != nil || s.Place(1<<30) != (Place{}) {
		t.Error("an unknown ID has a record")
	}
}

func TestMembersAgreeWithHistories(t *testing.T) {
	s := generate(t, 1, "medieval")
	now, earlier := s.Members(s.Year()), s.Members(s.Year()-20)
	for id := range s.All() {
		for _, spell := range s.History(id) {
			if spell.Ongoing && !slices.Contains(now[spell.Place.ID], id) ||
				spell.From <= s.Year()-20 && spell.Until > s.Year()-20 && !slices.Contains(earlier[spell.Place.ID], id) {
				t.Fatalf("%d is missing from %+v", id, spell)
			}
		}
	}
	var kinds []string
	for _, place := range s.Places() {
		kinds = append(kinds, place.Kind)
	}
	if slices.Sort(kinds); strings.Join(slices.Compact(kinds), " ") != "club college neighbourhood school temple workplace" {
		t.Errorf("the kinds of place are %v", kinds)
	}
}
