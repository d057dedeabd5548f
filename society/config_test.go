package society

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

func TestFaultsAreReportedWithTheirLines(t *testing.T) {
	for _, c := range []struct{ yaml, want string }{
		{"heritages:\n  Elf: 3\n  Orc: -1", `town.yaml:3:8: a weight cannot be negative`},
		{"faiths:\n  Sun: {partners: {Sun: -2}}", `town.yaml:2:25: a weight cannot be negative`},
		{"faiths:\n  Sun: {partners: {Son: 2}}", `town.yaml:2:20: unknown key "Son"; did you mean "Sun"?`},
		{"heritages: {Elf: 0}", `town.yaml:1:1: heritages needs a label with a weight above 0`},
		{"careers+:\n  sage: {at: Bank, requires: [intelligence > 1]}", `town.yaml:2:30: nobody can hold the career "sage": no intelligence meets`},
		{"careers+:\n  odd: {at: Bank, requires: [male, female]}", `town.yaml:2:29: nobody can hold the career "odd": no sex meets`},
		{"careers+:\n  odd: {at: Bank, requires: [religious, faith = none]}", `nobody can hold the career "odd": no faith meets`},
		{"heritages+: {Elf: 0}\ncareers+:\n  odd: {at: Bank, requires: heritage = Elf}", `town.yaml:3:29: nobody can hold`},
		{"careers+:\n  odd: {at: Bank, requires: [extraversion > 0.5, extraversion < 1]}", `no extraversion meets`},
		{"careers+:\n  odd: {openings: 0.1}", `town.yaml:2:3: nobody can hold the career "odd": it needs a workplace`},
		{"careers+:\n  odd: {at: Bank, requires: age > 30}", `town.yaml:2:29: a career is for life, so it cannot require age`},
		{"careers+:\n  odd: {at: Bnak}", `town.yaml:2:13: unknown workplace "Bnak"; did you mean "Bank"?`},
		{"clubs+:\n  Odd: {requires: [age > 50, age < 20]}", `town.yaml:2:19: nobody can join "Odd"`},
		{"clubs+:\n  Odd:\n    suits: [extrovert]", `town.yaml:3:13: unknown trait "extrovert"; did you mean "extravert"?`},
		{"clubs+:\n  Odd:\n    suits: [Catholic]", `did you mean "faith = Catholic"?`},
		{"clubs+:\n  Odd:\n    suits: [faith > Catholic]", `faith cannot be compared with >`},
		{"births:\n  children: normal(2)", `town.yaml:2:13: bad distribution "normal(2)": it lacks its sd; write normal(mean, sd)`},
		{"births:\n  children: normal(2, -1)", `its sd cannot be negative`},
		{"births:\n  children: norml(2, 1)", `did you mean "normal"?`},
		{"births:\n  children: uniform(5, 1)", `its lower end is above its upper end`},
		{"births:\n  children: 99", `its values must be from 0 to 30`},
		{"births: {children: normal(2, 1)}", `inside { } or [ ], put it in quotes`},
		{"births:\n  rates: {30: 1, 20: 2}", `town.yaml:2:18: expected a whole age from 31`},
		{"\n\npeopel: 5", `town.yaml:3:1: unknown key "peopel"; did you mean "people"?`},
		{"friends: {roh: 1}", `town.yaml:1:11: unknown key "roh"; did you mean "rho"?`},
		{"people: 1.5", `town.yaml:1:9: expected a whole number`},
		{"people: 1e9", `people must be from 0 to 5000000`},
		{"people: 0", `town.yaml:1:9: a society needs people`},
		{"people: 9\nfounders: {couples: 2}", `town.yaml:1:9: give either people, or founders`},
		{"preset: medeival", `town.yaml:1:9: unknown preset "medeival"; did you mean "medieval"?`},
		{"model: dyad", `unknown model "dyad"`},
		{"ages: {adult: 21}", `town.yaml:1:15: couples.youngest (18) is below ages.adult (21)`},
		{"schools+:\n  Late: {ages: [20, 22]}", `town.yaml:2:16: Late must start at 18`},
		{"changes:\n  - set: {ages: {adult: 12}}", `town.yaml:2:25: ages.adult cannot change`},
		{"names: {male: []}", `town.yaml:1:15: expected a list of names`},
		{"names: {male: {file: none.txt}}", `town.yaml:1:22: cannot read "none.txt"`},
		{"names: {male: {file: names.txt}}", `names.txt:2: expected a name`},
		{"attributes: {age: text}", `town.yaml:1:14: "age" is built in`},
		{"characters:\n  - {name: Ann, age: 30}\n  - name: Bob\n    age: 40\n    mother: Ann", `town.yaml:5:13: Bob (40) is older than their parent Ann (30)`},
		{"characters:\n  - {name: Ann, age: 30}\n  - {name: Bob, age: 25, mother: Ann}", `town.yaml:3:34: Ann would have been 5 when Bob was born`},
		{"characters:\n  - {name: A, mother: B}\n  - {name: B, mother: A}", `no ages fit this family`},
		{"characters:\n  - {name: Ann, sex: male}\n  - {mother: Ann}", `town.yaml:3:14: Ann is male, so cannot be a mother`},
		{"characters:\n  - {name: Anne}\n  - {spouse: Ann}", `town.yaml:3:14: no character is called "Ann"; did you mean "Anne"?`},
		{"characters: [{name: A}, {name: A}, {spouse: A}]", `several characters are called "A"`},
		{"characters: [{name: M}, {name: A, mother: M}, {name: B, mother: M, spouse: A}]", `are close kin`},
		{"characters:\n  - {hieght: 2}", `town.yaml:2:14: unknown trait "hieght"; to add one of your own`},
		{"characters:\n  - {career: doctor, intelligence: 0.1}", `town.yaml:2:5: this person's intelligence is not what the career "doctor" requires`},
		{"people: 1\ncharacters: [{age: 20}, {age: 30}]", `2 characters do not fit`},
		{"import: old.csv", `old.csv:3: Bob (50) is older than their parent Ann (20)`},
		{"import: wide.csv", `wide.csv:1: unknown trait "agee"; did you mean "age"?`},
		{"\nworkplaces: {Mine: {}}", `town.yaml:2:1: this replaces the workplaces that the preset's careers need`},
		{"people: [", `town.yaml:`},
		{"- a list", `town.yaml:1:1: expected a mapping`},
	} {
		_, err := readConfig(c.yaml, "names.txt", "Al, 2\nBo, -1\n", "old.csv", "name,age,mother\nAnn,20,\nBob,50,Ann\n", "wide.csv", "name,agee\nAnn,3\n")
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\ngot  %v\nwant %s", c.yaml, err, c.want)
		}
	}
	for _, setting := range []string{"people", "=3", "friends.roh=1", "preset=thesis", "import=people.csv", "people=x"} {
		if _, err := Preset("modern", setting); err == nil {
			t.Errorf("the setting %q was accepted", setting)
		}
	}
}

func TestNamesComeFromListsFilesAndSyllables(t *testing.T) {
	s := generateFrom(t, must(readConfig(`
people: 600
history: 0
couples: {take_name: 0}
names: {female: [Una], male: {file: men.txt}, family: [Plain]}
heritages:
  Human: 1
  Elf:
    names: {female: {syllables: [[Ae, Il], [la, ""], [wen]]}}
`, "men.txt", "# common first\nBob, 9\nZed, 1\nNever, 0\n")), Options{})
	for id := range s.Living() {
		p, want := person(s, id), "^Una Plain$"
		if p.Sex == "male" {
			want = "^(Bob|Zed) Plain$"
		} else if p.Heritage == "Elf" {
			want = "^(Ae|Il)(la)?wen Plain$"
		}
		if !regexp.MustCompile(want).MatchString(p.Name) {
			t.Fatalf("a %s %s is called %s", p.Sex, p.Heritage, p.Name)
		}
	}
	near(t, "Zeds among men", ratio(len(must(s.Find("given_name = Zed, age > 20"))), len(must(s.Find("male, age > 20")))), 0.1, 0.06)
}

func TestNameFilesMayComeFromASpreadsheet(t *testing.T) {
	digest := func(file string) (string, error) {
		config, err := readConfig("{people: 30, history: 0, names: {family: {file: f.txt}}}", "f.txt", file)
		if err != nil {
			return "", err
		}
		return generateFrom(t, config, Options{}).Digest(), nil
	}
	want := must(digest("Åberg, 3\nde Cole, 1\n"))
	for _, file := range []string{
		"Åberg;3\nde Cole;1", "Åberg\t3\nde Cole\t1\t", `"Åberg","3",` + "\n,,\nde Cole,1,", "Surname,Count\nÅberg,3\nde Cole,1", "A\u030aberg, 3\nde Cole, 1",
		"Our names\n\nname;weight\nÅberg;1,5\nde\u00a0Cole;0,5", "sep=|\ncount|rank|name\n3|1|Åberg\n1|2|de Cole",
	} {
		if got, err := digest(file); got != want {
			t.Errorf("%q is misread: %v", file, err)
		}
	}
	for _, file := range []string{
		"Mary,F,7065", "3,Åberg", ",3", "Åberg;1,5", "Our names\nÅberg,3",
		"name,count\nAl,3\nBo,1\nTotal,4", "name,rank,year\nAl,1,1990", "name;count\nAl;1.200",
	} {
		if _, err := digest(file); err == nil || !strings.Contains(err.Error(), "f.txt:") {
			t.Errorf("%q gives %v", file, err)
		}
	}
}

func TestPartnerTablesRuleOutPairs(t *testing.T) {
	s := generateFrom(t, must(readConfig(`
people: 500
heritages:
  Sun: {partners: {Moon: 1}}
  Moon: {partners: {Sun: 1}}
`)), Options{})
	for _, u := range s.unions[1:] {
		if s.people[u.a].heritage == s.people[u.b].heritage {
			t.Fatalf("%d and %d paired against the table", u.a, u.b)
		}
	}
}

// Whatever settings are accepted, however far-fetched, must give a sound society
// or an error.
func TestFarFetchedSettingsAreSafe(t *testing.T) {
	var keys []string
	preset := must(Preset("modern")).spec.Source.Layers[0]
	for _, section := range must(yamlfile.Parse(preset.Name, preset.Text)).Entries() {
		if slices.Contains(strings.Fields("founders ages nature deaths births couples work homes leisure friends"), section.Name) {
			for _, e := range section.Value.Entries() {
				keys = append(keys, section.Name+"."+e.Name)
			}
		}
	}
	values := strings.Fields("0 1 0.9 10 15 30 40 -40 60 100 120 1000 true false plans lifespan uniform(0,120) {0:_1} {0:_1000} {0:_0}")
	for seed := range uint64(3 * propertySeeds) {
		r := chance.New(seed)
		settings := []string{"model=" + models[r.IntN(len(models))], "people=40", "history=30"}
		for range 40 {
			more := append(settings, keys[r.IntN(len(keys))]+"="+strings.ReplaceAll(values[r.IntN(len(values))], "_", " "))
			if config, err := Preset("modern", more...); err == nil && config.spec.Rules.People == 40 {
				settings = more
			}
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(settings)
			s, err := Generate(t.Context(), must(Preset("modern", settings...)), Options{Seed: seed})
			if err != nil {
				return
			}
			audit(t, s)
			if _, _, err := s.AddCouple(nil, nil); err != nil {
				t.Fatal(err)
			}
			advance(t, s, 20)
			audit(t, s)
			must(Load(bytes.NewReader(saved(s)))).Summary()
		})
	}
}
