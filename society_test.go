package folkwork_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/society"
)

const (
	smallTown = "{preset: medieval, people: params.size, history: 5, seed: params.seed}"
	everyone  = "function setup() spawn_people('elf') end"
	// roll lists the living, with their ages.
	roll = `(function() local all = "" for _, p in ipairs(find_people()) do all = all .. p.name .. p.age end return all end)()`
)

// withSociety has the society's settings start on the sixth line.
func withSociety(settings, script string, s folkwork.Settings, more ...string) (*folkwork.Scenario, error) {
	yaml := "format: 1\nscript: main.lua\nparams: {size: 40, seed: run}\nnetworks: [ties]\n" +
		"kinds: {elf: {fields: {name: string}}, imp: {fields: {age: [young, old]}}}\nsociety: " + settings
	return folkwork.LoadFS(files(append(more, "world.yaml", yaml, "main.lua", script)...), ".", s)
}

func answer(t *testing.T, run *folkwork.Run, query string) string {
	t.Helper()
	v, err := run.Query(query)
	check(t, err)
	return fmt.Sprint(v.Any())
}

// village is what smallTown describes, made without a scenario.
func village(t *testing.T, seed uint64) (s *society.Society, roll string) {
	config, err := society.Preset("medieval", "people=40", "history=5")
	check(t, err)
	s, err = society.Generate(t.Context(), config, society.Options{Seed: seed})
	check(t, err)
	for id := range s.Living() {
		p, _ := s.Person(id)
		roll += fmt.Sprint(p.Name, p.Age)
	}
	return s, roll
}

func TestEachRunCanHaveItsOwnTown(t *testing.T) {
	sc, err := withSociety(smallTown, everyone, folkwork.Settings{})
	check(t, err)
	run := sc.Start(9)
	for _, seed := range []uint64{3, 4, 3} {
		run.Reset(seed)
		if _, want := village(t, seed); answer(t, run, roll) != want || answer(t, resumed(t, run, folkwork.Patch{}), roll) != want {
			t.Errorf("seed %d does not give that seed's town", seed)
		}
	}
}

func TestRunsChangeOnlyTheirOwnCopyOfASharedTown(t *testing.T) {
	sc, err := withSociety(strings.Replace(smallTown, "params.seed", "5", 1), `function setup() spawn_people("elf") link_ties(networks.ties) end
		function world.on.plague() kill_person(random.choice(find_people())) add_couple() pass_years(3) end`, folkwork.Settings{})
	check(t, err)
	var runs sync.WaitGroup
	digests := make([]string, 4)
	for i := range digests {
		runs.Go(func() {
			run := sc.Start(1)
			if run.Send(folkwork.Input{Time: sim.Second, To: "world", Message: "plague"}) == nil && run.Finish() == nil {
				digests[i] = run.Digest()
			}
		})
	}
	runs.Wait()
	if digests[0] == "" || strings.Count(fmt.Sprint(digests), digests[0]) != len(digests) {
		t.Errorf("the digests are %q", digests)
	}
	if _, want := village(t, 5); answer(t, sc.Start(2), roll) != want {
		t.Error("the shared town has changed")
	}
}

func TestASavedSocietyCanBeSwappedInAndTravelsInSaves(t *testing.T) {
	s, want := village(t, 8)
	var plain, packed bytes.Buffer
	check(t, s.Save(&plain))
	z := gzip.NewWriter(&packed)
	check(t, s.Save(z))
	check(t, z.Close())
	path := filepath.Join(t.TempDir(), "other.society.gz")
	check(t, os.WriteFile(path, packed.Bytes(), 0o666))

	own, err := withSociety("{file: a.society}", everyone, folkwork.Settings{}, "a.society", plain.String())
	check(t, err)
	swapped, err := withSociety(smallTown, everyone, folkwork.Settings{Data: map[string]string{"society": path}})
	check(t, err)
	check(t, os.Remove(path))
	for _, sc := range []*folkwork.Scenario{own, swapped} {
		run := sc.Start(1)
		check(t, run.Finish())
		if run = resumed(t, run, folkwork.Patch{}); answer(t, run, roll) != want || answer(t, run, "by_id(7).person.name == by_id(7).name") != "true" {
			t.Error("the resumed run has other people")
		}
	}
}

func TestResumingWithAnotherTownIsALoss(t *testing.T) {
	sc, err := withSociety(smallTown, everyone, folkwork.Settings{})
	check(t, err)
	run, patch := sc.Start(1), folkwork.Patch{Settings: folkwork.Settings{Params: params{"size": 41}}}
	check(t, run.Finish())
	var save bytes.Buffer
	check(t, run.Save(&save))
	if _, err := folkwork.Resume(&save, patch); err == nil || !strings.Contains(err.Error(), "now a different one") {
		t.Errorf("got %v", err)
	}
	if patch.AllowLoss = true; answer(t, resumed(t, run, patch), "by_id(1).person == nil") != "true" {
		t.Error("an agent has become somebody else")
	}
}

func TestFaultsInASocietyHaveTheirLines(t *testing.T) {
	for settings, want := range map[string]string{
		"medeival":                                `world.yaml:6:10: there is no preset "medeival"; did you mean "medieval"?`,
		"\n  peeple: 5":                           `world.yaml:7:3: unknown key "peeple"; did you mean "people"?`,
		"\n  people: params.sise":                 `world.yaml:7:`,
		"\n  friends:\n    rho: -params.size":     "world.yaml:8:10: ",
		"\n  heritages:\n    Elf: 1\n    Imp: -2": "world.yaml:9:10: a weight cannot be negative",
		"\n  births:\n    children: normal(2)":    "world.yaml:8:15: ",
		"\n  import: nobody.csv":                  `world.yaml:7:11: cannot read "nobody.csv"`,
		"\n  seed: 1.5":                           "world.yaml:7:9: the seed is a whole number",
		"\n  file: cut.society\n  people: 3":      "world.yaml:8:3: the file has a society that is already made",
		"\n  file: cut.society":                   "cut.society: the saved society is damaged",
		"\n  config: bad.yaml":                    `bad.yaml:2:1: unknown key "twon"`,
		"\n  config: bad.yaml\n  preset: thesis":  "world.yaml:7:11: give either preset or config",
		"\n  config: missing.yaml":                "world.yaml:7:11: ",
		"{people: 5}\ndata: {society: bad.yaml}":  "also the name of data",
		"{model: genesis, births: {scale: 0}, changes: [{when: {from: 0}, set: {births: {scale: 0}}}]}": "world.yaml:6:10: the founders' line died out",
	} {
		_, err := withSociety(settings, everyone, folkwork.Settings{}, "bad.yaml", "people: 5\ntwon: Ash", "cut.society", "folkwork society\x00\x01")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("society: %s\ngot %v\nwant %q", settings, err, want)
		}
	}
}

func TestSlipsWithPersonsAreFoundWithoutRunning(t *testing.T) {
	for line, want := range map[string]string{
		"return me.person.carrer":                                         `a person has no "carrer"; did you mean "career"?`,
		"local p = person_by_id(1) return p.mother.agee":                  `did you mean "age"?`,
		"for _, p in ipairs(related(me)) do print(p.nme) end":             `did you mean "name"?`,
		"return find_people('career = smiht')":                            `did you mean "smith"?`,
		"return related(me, 'freind')":                                    `did you mean "friend"?`,
		"return society.yaer":                                             `did you mean "year"?`,
		"for _, e in ipairs(all('elf')) do print(e.person.faiht.len) end": `did you mean "faith"?`,
	} {
		_, err := withSociety(smallTown, "function elf.on.poke(me)\n"+line+"\nend", folkwork.Settings{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "main.lua:2:") {
			t.Errorf("%s\ngot %v\nwant %q on line 2", line, err, want)
		}
	}
}

func TestMisusedPersonsFailClearly(t *testing.T) {
	const forgetful = "{preset: medieval, people: 40, history: 5, keep_dead: false}"
	for line, want := range map[string]string{
		"return p['carr' .. 'er']":                  `did you mean "career"?`,
		"p.age = 3":                                 "a person can only be read",
		"spawn('elf').name = p":                     "this person cannot be stored",
		"kill_person(p) kill_person(p)":             "no living person has the id",
		"kill_person(p) return p.living or p.name":  "keep_dead is off",
		"related(spawn('elf'))":                     "elf 1 has no person",
		"related(3)":                                "person expected",
		"spawn_people('elf', {p, 2})":               "item 2 is 2, not a person",
		"spawn_people('imp')":                       "imp.age",
		"link_ties(networks.ties, 'friend', 'foe')": `unknown relation "foe"`,
		"shares_of('fath')":                         `did you mean "faith"?`,
		"add_person {carer = 'smith'}":              `did you mean "career"?`,
		"add_person {age = {}}":                     "age must be a number or text",
		"expand_person(p)":                          "ego model",
		"pass_years(-1)":                            "cannot be negative",
	} {
		sc, err := withSociety(forgetful, "function setup() local p = find_people()[1]\n"+line+"\nend", folkwork.Settings{})
		check(t, err)
		if err = sc.Start(1).Finish(); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "main.lua:2:") {
			t.Errorf("%s\ngot %v\nwant %q on line 2", line, err, want)
		}
	}
	if err := runScript("bee.fly = action {} function setup() find_people() end"); err == nil || !strings.Contains(err.Error(), "needs a society") {
		t.Errorf("with no society, got %v", err)
	}
}

func TestAnEgoTownGrowsAsItIsExplored(t *testing.T) {
	sc, err := withSociety("{model: ego, people: 1}", "function setup() expand_person(person_by_id(1)) end", folkwork.Settings{})
	check(t, err)
	run := sc.Start(1)
	grown := answer(t, run, roll)
	if answer(t, run, "#related(person_by_id(1)) > 1") != "true" || answer(t, resumed(t, run, folkwork.Patch{}), roll) != grown {
		t.Error("it has not grown, or not alike once resumed:", grown)
	}
}

func TestReadingAPersonAllocatesNothing(t *testing.T) {
	sc, err := withSociety(smallTown, `function setup() for _, e in ipairs(spawn_people("elf")) do start(e, "muse") end end
		elf.muse = action {act = function(me)
			local p = me.person
			return agent_of(p) == me and p.living and p.career ~= p.family_name and 1 + p.age / 100
		end}`, folkwork.Settings{})
	check(t, err)
	run := sc.Start(1)
	check(t, run.RunUntil(sim.Minute))
	if n := testing.AllocsPerRun(10, func() { check(t, run.RunUntil(run.Now()+sim.Minute)) }); n != 0 {
		t.Errorf("a minute allocates %v times", n)
	}
}
