package society

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/folkwork/folkwork/chance"
)

var models = []string{"monadic", "dyadic", "mixed", "genesis", "ego"}

// variations are settings that each switch something on or off, or push it far.
var variations = []string{
	"keep_dead=false", "keep_dead=true", "hold_size=false", "history=0", "history=25", "towns=[]", "schools={}", "clubs={}",
	"homes.households=false", "homes.neighbourhood=0", "homes.leave=1", "homes.share=1", "homes.move=0.5",
	"deaths.by=lifespan", "deaths.by=table", "deaths.scale=2", "births.by=plans", "births.by=rates", "births.twins=0.4",
	"births.outside_marriage=1", "couples.divorce=0.2", "couples.remarry=false", "couples.same_sex=0.3", "couples.outsiders=1",
	"couples.cohabit=0.9", "couples.age_gap=uniform(-25, 25)", "work.job_loss=0.5", "work.search_away=1", "work.hire=0.2",
	"founders.grown_children=true", "founders.married=0.5", "founders.age=normal(80, 30)", "ages.retire=40",
	"friends.fade=0.5", "friends.rho=0", "friends.school_years=0", "leisure.join=1",
	"clubs.Singles={requires: [single, children = 0]}", "clubs.Guild={requires: [working, married]}",
}

// checkRandomSociety generates a society with some variations and audits it as
// it is changed in every way.
func checkRandomSociety(t *testing.T, model, preset string, seed uint64) {
	r := chance.New(seed).Named(model + preset)
	people := []int{1, 2, 7, 60, 150, 200, 250}[r.IntN(7)]
	settings := []string{"model=" + model, fmt.Sprint("people=", people)}
	for range r.IntN(6) {
		settings = append(settings, variations[r.IntN(len(variations))])
	}
	t.Log(preset, seed, settings)
	s, err := Generate(t.Context(), must(Preset(preset, settings...)), Options{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	if audit(t, s); s.Len() != people {
		t.Fatalf("%d people live, want %d", s.Len(), people)
	}
	for range 3 {
		living := slices.Collect(s.Living())
		for i, id := range living {
			if r.Chance(0.1) {
				must(0, s.Kill(id))
			} else if model == "ego" && i%50 == 0 {
				must(0, s.Expand(id))
			}
		}
		must(s.Add(nil))
		if _, _, err := s.AddCouple(nil, nil); err != nil {
			t.Fatal(err)
		}
		audit(t, s)
		advance(t, s, r.IntN(12))
		audit(t, s)
	}
	for id := range s.All() {
		if story := s.Story(id); story.Portrait == "" || len(story.Moments) == 0 {
			t.Fatalf("person %d has no story", id)
		}
	}
}

func TestEveryModelKeepsTheRules(t *testing.T) {
	for _, model := range models {
		for _, preset := range Presets() {
			for seed := range uint64(propertySeeds) {
				t.Run(fmt.Sprint(model, "/", preset, "/", seed), func(t *testing.T) { checkRandomSociety(t, model, preset, seed) })
			}
		}
	}
}

func TestDistrictsJoinUpAlikeForAnyWorkers(t *testing.T) {
	config := must(Preset("modern", "people=3100", "district=1000", "history=20"))
	one := generateFrom(t, config, Options{Seed: 5, Workers: 1})
	var calls []int
	four := generateFrom(t, config, Options{Seed: 5, Workers: 4, Progress: func(done, total int) { calls = append(calls, 10*done+total) }})
	if one.Digest() != four.Digest() {
		t.Errorf("1 worker gives %s, and 4 give %s", one.Digest(), four.Digest())
	}
	if !slices.Equal(calls, []int{14, 24, 34, 44}) {
		t.Errorf("progress went %v", calls)
	}
	if other := generateFrom(t, config, Options{Seed: 6}); other.Digest() == one.Digest() {
		t.Error("two seeds give one society")
	}
	advance(t, four, 3)
	audit(t, four)
	crosses := func(t tie) bool { return four.people[t.other].district != 0 }
	if !slices.ContainsFunc(four.people[1:], func(p *record) bool { return p.district == 0 && slices.ContainsFunc(p.ties, crosses) }) {
		t.Error("no tie leaves the first district")
	}
}

// These must hold on every CPU. They change whenever a rule or a preset does.
func TestDigestsAreTheSameEverywhere(t *testing.T) {
	for _, c := range []struct{ preset, model, digest string }{
		{"modern", "mixed", "a1fbc49042031b22"},
		{"modern", "ego", "ede3698b81fc7cb8"},
		{"medieval", "genesis", "e8fe39c565970f3e"},
		{"thesis", "monadic", "5e5f2c75201cba4b"},
	} {
		s := generate(t, 1, c.preset, "model="+c.model, "people=400")
		if advance(t, s, 5); s.Digest() != c.digest {
			t.Errorf("%s %s has the digest %s, want %s", c.preset, c.model, s.Digest(), c.digest)
		}
	}
}

func TestReadersShareOneSociety(t *testing.T) {
	s := generate(t, 1, "medieval")
	before := s.Digest()
	var readers sync.WaitGroup
	digests := make([]string, 4)
	for i := range digests {
		readers.Go(func() {
			s.Summary()
			for id := range s.Living() {
				s.Story(id)
				must(s.Among(id, "anyone", "married"))
			}
			own := s.Clone()
			must(0, own.Advance(t.Context(), 3))
			digests[i] = own.Digest()
		})
	}
	readers.Wait()
	if s.Digest() != before {
		t.Fatal("reading or cloning changed the society")
	}
	if advance(t, s, 3); len(slices.Compact(append(digests, s.Digest()))) != 1 {
		t.Errorf("clones went to %v, and the original to %s", digests, s.Digest())
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Generate(ctx, must(Preset("modern")), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("Generate returned %v", err)
	}
	s := generate(t, 1, "thesis")
	if err := s.Advance(ctx, 5); !errors.Is(err, context.Canceled) || s.Year() != 2015 {
		t.Errorf("Advance returned %v in %d", err, s.Year())
	}
	if s.Advance(t.Context(), -1) == nil || s.Advance(t.Context(), 40_000) == nil {
		t.Error("Advance accepts an impossible number of years")
	}
	if _, err := Generate(t.Context(), must(Preset("modern", "people=5000000", "history=1000")), Options{}); err == nil {
		t.Error("Generate accepts more history than memory holds")
	}
}

func TestMonadicSinglesPairUpAndHaveChildren(t *testing.T) {
	atOnce := generate(t, 1, "thesis", "model=monadic", "founders.couples=0", "founders.singles=50", "history=0")
	if courting := len(must(atOnce.Find("courting"))); atOnce.Len() != 50 || courting < 24 {
		t.Errorf("%d of %d singles paired up", courting, atOnce.Len())
	}
	advance(t, atOnce, 15)
	if len(must(atOnce.Find("married"))) < 16 || len(must(atOnce.Find("age < 15"))) == 0 {
		t.Error("they did not marry and have children")
	}
}

func TestSwitches(t *testing.T) {
	anyUnion := func(wanted func(*Society, union) bool) func(*Society) bool {
		return func(s *Society) bool {
			return slices.ContainsFunc(s.unions[1:], func(u union) bool { return wanted(s, u) })
		}
	}
	anyone := func(wanted func(*Society, Person) bool) func(*Society) bool {
		return func(s *Society) bool {
			return slices.ContainsFunc(slices.Collect(s.All()), func(id ID) bool { return wanted(s, person(s, id)) })
		}
	}
	usual := generate(t, 2, "modern", "people=600")
	for off, seen := range map[string]func(*Society) bool{
		"couples.divorce=0":         anyUnion(func(_ *Society, u union) bool { return u.parted && u.wed != ongoing }),
		"couples.same_sex=0":        anyUnion(func(s *Society, u union) bool { return s.people[u.a].sex == s.people[u.b].sex }),
		"births.outside_marriage=0": anyUnion(func(_ *Society, u union) bool { return u.children > 0 && u.wed == ongoing }),
		"couples.remarry=false": anyone(func(s *Society, p Person) bool {
			return len(slices.DeleteFunc(s.Couples(p.ID), func(c Couple) bool { return !c.Married })) > 1
		}),
		"homes.households=false": anyone(func(_ *Society, p Person) bool { return p.Household != 0 || p.Neighbourhood != 0 }),
		"homes.neighbourhood=0":  anyone(func(_ *Society, p Person) bool { return p.Neighbourhood != 0 }),
		"keep_dead=false":        anyone(func(s *Society, p Person) bool { return !p.Living || p.Mother != 0 && !person(s, p.Mother).Living }),
		"friends.introductions=0": anyone(func(s *Society, p Person) bool {
			return slices.ContainsFunc(s.Ties(p.ID), func(t Tie) bool { return t.Through != 0 })
		}),
		"deaths.by=lifespan": anyone(func(_ *Society, p Person) bool { return p.LifeStage == "dead" && p.Age < 35 }),
	} {
		if !seen(usual) {
			t.Errorf("what %s turns off is never seen", off)
		}
		if seen(generate(t, 2, "modern", "people=600", off)) {
			t.Errorf("%s does not turn it off", off)
		}
	}
}

func TestSettingsChangeWithYearAndSize(t *testing.T) {
	s := generateFrom(t, must(readConfig(`
people: 1000
history: 10
hold_size: false
changes:
  - when: {from: 2027, until: 2027}
    set: {deaths: {women: {0: 0.5}, men: {0: 0.5}}}
  - when: {people_below: 700}
    set: {births: {scale: 0}}
`)), Options{})
	advance(t, s, 1)
	near(t, "the size before the plague", float64(s.Len()), 1000, 25)
	advance(t, s, 1)
	near(t, "the size after it", float64(s.Len()), 500, 60)
	advance(t, s, 5)
	if near(t, "the size five years on", float64(s.Len()), 480, 70); len(must(s.Find("age < 5"))) > 0 {
		t.Error("children were born while the town was small")
	}
}

func TestEgoTiesAreSettledOnceExpanded(t *testing.T) {
	s := generate(t, 3, "modern", "model=ego", "people=1")
	settled := map[ID][]Tie{}
	for queue := []ID{1}; len(settled) < 40; queue = queue[1:] {
		if id := queue[0]; settled[id] == nil {
			must(0, s.Expand(id))
			settled[id] = s.Ties(id)
			for _, tie := range settled[id] {
				queue = append(queue, tie.Other)
			}
		}
	}
	audit(t, s)
	size, friends, placed := s.Len(), 0, 0
	for id, ties := range settled {
		if must(0, s.Expand(id)); !slices.Equal(s.Ties(id), ties) || s.Len() != size {
			t.Errorf("the ties of %d changed after they were expanded", id)
		}
		if p := person(s, id); p.Mother == 0 || p.Father == 0 {
			t.Errorf("%d has no parents", id)
		}
		for _, tie := range ties {
			friends, placed = friends+count(tie.Kind == "friend"), placed+count(tie.Kind == "friend" && tie.Origin != 0)
		}
	}
	if friends < 200 || placed < friends*2/3 {
		t.Errorf("40 people have %d friends, %d of them from a shared place", friends, placed)
	}
	if generate(t, 1, "thesis").Expand(1) == nil {
		t.Error("a dyadic society made people on demand")
	}
}
