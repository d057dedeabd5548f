package society

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const smiths = `
preset: medieval
people: 120
attributes:
  hair: {choices: {red: 1, black: 4}, inherit: true}
  luck: normal(0, 1)
  secret: text
characters:
  - {name: Tom Smith, age: 9, mother: ann, father: Wat Smith, interest_tales: 99}
  - {id: ann, name: Ann Smith, spouse: Wat Smith, hair: red, secret: "=1+1", faith: Old Ways}
  - {name: Wat Smith, age: 41, career: smith, income: 7, intelligence: 0.123, extraversion: 1, father: old, friends: Odo, hair: red}
  - {id: old, town: Saltby}
  - {name: Odo, career: priest}
  - {given_name: Waif, age: 3}
`

func TestCharactersKeepWhatIsGiven(t *testing.T) {
	for seed, model := range slices.Concat(models, models) {
		s := generateFrom(t, must(readConfig(smiths+"model: "+model)), Options{Seed: uint64(seed)})
		audit(t, s)
		tom, ann, wat, old, odo := person(s, 1), person(s, 2), person(s, 3), person(s, 4), person(s, 5)
		for what, holds := range map[string]bool{
			"the size":         s.Len() == 120,
			"names":            tom.Name == "Tom Smith" && ann.Name == "Ann Smith" && odo.GivenName == "Odo" && odo.FamilyName != "",
			"ages":             tom.Age == 9 && wat.Age == 41 && old.Age >= 59,
			"links":            tom.Mother == 2 && tom.Father == 3 && wat.Father == 4 && ann.Partner == 3 && ann.MaritalStatus == "married",
			"a shared home":    tom.Household == ann.Household && ann.Household == wat.Household && wat.Local,
			"implied sexes":    ann.Sex == "female" && wat.Sex == "male" && old.Sex == "male",
			"numbers":          wat.Income == 7 && wat.Intelligence == 0.123 && wat.Extraversion == 1 && tom.Interests[4].Level == 99,
			"a career":         wat.Career == "smith" && wat.LifeStage == "working" && wat.Athleticism >= 0.5,
			"a career's needs": odo.Sex == "male" && odo.Faith == "Church" && odo.LifeStage == "working",
			"a town":           old.Town == "Saltby",
			"attributes":       ann.Attributes["secret"] == "=1+1" && tom.Attributes["hair"] == "red" && tom.Attributes["luck"] != 0.0,
			"a friend":         slices.Contains(must(s.Among(3, "friend", "career = priest")), 5),
		} {
			if !holds {
				t.Errorf("%s: lost %s:\n%+v\n%+v\n%+v\n%+v\n%+v", model, what, tom, ann, wat, old, odo)
			}
		}
	}
}

func TestImportingATable(t *testing.T) {
	var table strings.Builder
	table.WriteString("ID;Name;Age;Sex;Mother;Intelligence;Friends\r\n")
	for i := range 1100 {
		fmt.Fprintf(&table, "m%d;Mother No%[1]d;%d;F;;0,25;\r\nc%[1]d;\"Child \"\"%[1]d\"\"\";;;m%[1]d;NA;m%[3]d|c%[3]d\r\n", i, 30+i%40, (i+1)%1100)
	}
	s := generateFrom(t, must(readConfig("people: 2500\ndistrict: 1000\nhistory: 5\nimport: people.csv", "people.csv", table.String())), Options{})
	if audit(t, s); s.Len() != 2500 {
		t.Errorf("%d people live", s.Len())
	}
	for i := range ID(1100) {
		mother, child := person(s, 2*i+1), person(s, 2*i+2)
		if mother.Age != int(30+i%40) || mother.Intelligence != 0.25 || child.Mother != mother.ID || child.Name != fmt.Sprintf(`Child "%d"`, i) ||
			!slices.Contains(must(s.Among(child.ID, "friend", "")), (2*i+2)%2200+1) {
			t.Fatalf("row %d gave %+v and %+v", i, mother, child)
		}
	}
}

func TestAdding(t *testing.T) {
	s := generate(t, 1, "medieval")
	id := must(s.Add(Traits{"name": "Ivo the Bold", "age": 50, "career": "hunter", "extraversion": 1}))
	if p := person(s, id); p.Name != "Ivo the Bold" || p.Age != 50 || p.LifeStage != "working" || !p.Local || len(s.Ties(id)) == 0 {
		t.Errorf("added %+v with %d ties", p, len(s.Ties(id)))
	}
	a, b, err := s.AddCouple(nil, Traits{"sex": "female", "town": "Saltby"})
	if p := person(s, a); err != nil || p.Partner != b || p.Sex != "male" || p.MaritalStatus != "married" || p.Town != "Saltby" || s.Len() != 303 {
		t.Errorf("added %+v: %v", p, err)
	}
	audit(t, s)
	before := s.Digest()
	for want, traits := range map[string]Traits{
		`did you mean "career"`:        {"carer": "smith"},
		"only for the single":          {"career": "priest"},
		"nobody marries at 9":          {"age": 9},
		"age must be from 0 to 119":    {"age": 1e9},
		"cannot live in both":          {"town": "Coldwell"},
		"is not what the career":       {"career": "smith", "athleticism": 0.1},
		"follows from the rest":        {"life_stage": "dead"},
		"must be one line of text":     {"name": "a\nb"},
		"intelligence is a number":     {"intelligence": "NaN"},
		"extraversion goes in steps o": {"extraversion": 0.7},
	} {
		if _, _, err := s.AddCouple(Traits{"town": "Saltby"}, traits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if s.Digest() != before {
		t.Error("a refused addition changed the society")
	}
}

func TestKilling(t *testing.T) {
	s := generate(t, 1, "medieval")
	orphan := person(s, must(s.Find("age < 5"))[0])
	for _, id := range slices.Collect(s.Living()) {
		if p := person(s, id); p.Household == orphan.Household && p.Age >= 16 {
			must(0, s.Kill(id))
			if p := person(s, id); p.LifeStage != "dead" || p.Partner != 0 || s.Ties(id) != nil || s.Kill(id) == nil {
				t.Errorf("after dying: %+v", p)
			}
		}
	}
	if audit(t, s); person(s, orphan.ID).Household == orphan.Household || person(s, orphan.ID).Mother != orphan.Mother {
		t.Error("the orphan was not rehoused, or lost their family tree")
	}
	for _, id := range slices.Collect(s.Living()) {
		must(0, s.Kill(id))
	}
	if sum := s.Summary(); sum.People != 0 || sum.Ties != 0 || sum.Clustering != 0 || s.Kill(0) == nil || s.Kill(1<<30) == nil {
		t.Errorf("with nobody left: %+v", sum)
	}
	advance(t, s, 3)
	audit(t, s)
}
