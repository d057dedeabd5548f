package society

import (
	"fmt"
	"slices"
	"testing"
)

// The targets are for the United States around 2020; docs/society.md has the sources.
func TestModernMatchesItsTargets(t *testing.T) {
	sum := generate(t, 1, "modern", fmt.Sprint("people=", modernPeople)).Summary()
	near(t, "the size", float64(sum.People), modernPeople, 0.02*modernPeople)
	for _, label := range slices.Concat(sum.Heritages, sum.Faiths) {
		near(t, "the share of "+label.Value, label.Share, label.Target, 0.01)
	}
	near(t, "women's life expectancy", sum.LifeExpectancyWomen, 81.4, 1.5)
	near(t, "men's life expectancy", sum.LifeExpectancyMen, 76.3, 1.5)
	near(t, "fertility", sum.Fertility, 1.63, 0.163)
	near(t, "the spouse age gap", sum.SpouseAgeGap, 2.2, 0.22)
	near(t, "household size", sum.HouseholdSize, 2.51, 0.251)
	near(t, "clustering", sum.Clustering, 0.325, 0.225)
	near(t, "assortativity", sum.Assortativity, 0.2, 0.1)
	near(t, "the mean path", sum.MeanPath, 4, 1)
}

// meanOf averages some measures of the thesis preset over seeds.
func meanOf(t *testing.T, seeds int, settings ...string) (people, ties, local float64) {
	config := must(Preset("thesis", settings...))
	for seed := range seeds {
		s := generateFrom(t, config, Options{Seed: uint64(seed)})
		people += ratio(s.Len(), seeds)
		ties += ratio(s.TieCount(), seeds)
		local += ratio(len(must(s.Find("local"))), s.Len()*seeds)
	}
	return people, ties, local
}

func TestThesisMatchesItsTables(t *testing.T) {
	people, ties, local := meanOf(t, 100)
	near(t, "the size from 30 couples", people, 98.09, 7.9172)
	near(t, "its ties", ties, 331.89, 45.7259)
	near(t, "its local share", local, 0.4082, 0.0778)
	people, _, _ = meanOf(t, 100, "founders.couples=25")
	near(t, "the dyadic size", people, 83.6, 6.6513)
	people, _, _ = meanOf(t, 100, "model=mixed", "founders.couples=20", "founders.singles=10")
	near(t, "the mixed size", people, 75.3, 5.4599)
}

func TestOneChildPolicyShrinksTheSociety(t *testing.T) {
	free, _, _ := meanOf(t, 30, "history=30")
	oneChild, _, _ := meanOf(t, 30, "history=30", "births.children=1")
	if t.Logf("after 30 years: %.1f people, or %.1f with one child each", free, oneChild); oneChild > 0.75*free {
		t.Error("the policy has too little effect")
	}
}

func TestTiesGrowWithRho(t *testing.T) {
	before := 0.0
	for _, rho := range []string{"0.1", "0.5", "0.9"} {
		_, ties, _ := meanOf(t, 20, "friends.rho="+rho)
		if t.Logf("ρ = %s gives %.0f ties", rho, ties); ties < 1.1*before {
			t.Error("that is too few more")
		}
		before = ties
	}
}

func TestGenesisSurvives(t *testing.T) {
	for _, preset := range Presets() {
		config, survived := must(Preset(preset, "model=genesis", "people=0", "history=150")), 0
		for seed := range uint64(genesisSeeds) {
			survived += count(generateFrom(t, config, Options{Seed: seed}).Len() >= 100)
		}
		if t.Logf("%s: %d of %d have at least 100 people after 150 years", preset, survived, genesisSeeds); 100*survived < 99*genesisSeeds {
			t.Error("too few survive")
		}
	}
}

func TestLikeMarriesLikeAndChildrenTakeAfterParents(t *testing.T) {
	s := generate(t, 1, "modern", "people=3000")
	var couples, sameFaith, children, sameAxis int
	var similar, strangers float64
	for _, u := range s.unions[1:] {
		a, b, other := s.people[u.a], s.people[u.b], s.people[1+(int(u.b)*7)%(len(s.people)-1)]
		couples, sameFaith = couples+1, sameFaith+count(a.faith == b.faith)
		similar, strangers = similar+similarity(a, b), strangers+similarity(a, other)
	}
	for _, p := range s.people[1:] {
		if p.mother == 0 {
			continue
		}
		mother, father := s.people[p.mother], s.people[p.father]
		if p.faith != mother.faith && p.faith != father.faith || p.heritage != mother.heritage && p.heritage != father.heritage {
			t.Fatalf("%d has a label from neither parent", p.id)
		}
		children, sameAxis = children+1, sameAxis+count(p.axes[0] == mother.axes[0])
	}
	// Strangers share a faith 29% of the time.
	near(t, "couples of one faith", ratio(sameFaith, couples), 0.75, 0.15)
	// A quarter copy their mother, and a third of the rest match her by chance.
	near(t, "children as extravert as their mother", ratio(sameAxis, children), 0.5, 0.04)
	if similar <= strangers {
		t.Error("couples are no more alike in interests than strangers")
	}
}

func TestCareersFollowOpeningsAndTraits(t *testing.T) {
	s := generateFrom(t, must(readConfig(`
people: 3000
history: 10
work: {follow_parent: 0}
careers:
  talker: {openings: 0.2, at: Market, suits: extravert}
  thinker: {openings: 0.2, at: Bank, suits: introvert}
  lifter: {openings: 0.2, at: Works, requires: athleticism >= 0.5}
  mayor: {openings: 0.002, at: Town Hall}
`)), Options{})
	size := func(query string) int { return len(must(s.Find(query))) }
	near(t, "mayors", float64(size("career = mayor, not retired")), 6, 3)
	near(t, "talkers", float64(size("career = talker, not retired")), 600, 100)
	if size("career = talker, extraversion = 1") < 3*size("career = talker, extraversion = 0") {
		t.Error("extraverts are not drawn to talking")
	}
	if size("career = lifter, athleticism < 0.5") > 0 {
		t.Error("the weak lift")
	}
}
