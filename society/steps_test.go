package society

import (
	"math"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/chance"
)

func TestStepsThatAgreeChangeNothing(t *testing.T) {
	config := must(Preset("medieval", "people=80", "history=30"))
	s := generateFrom(t, config, Options{Steps: Steps{
		Chance:     func(_ Event, _ Person, chance float64) float64 { return chance },
		Fit:        func(_ Person, _ string, fit float64) float64 { return fit },
		Attraction: func(_, _ Person, attraction float64) float64 { return attraction },
		Strength:   func(_, _ Person, strength float64) float64 { return strength },
		Friendship: func(Person, Person, Place) bool { return true },
	}})
	if s.Digest() != generateFrom(t, config, Options{}).Digest() {
		t.Error("they changed the society")
	}
}

func TestStepsReplaceDecisions(t *testing.T) {
	config := must(Preset("medieval", "people=100", "history=30", "model=monadic", "couples.outsiders=0"))
	s := generateFrom(t, config, Options{Steps: Steps{
		Traits: func(p Person, r *chance.Stream) Traits {
			return Traits{"given_name": "Sam", "intelligence": r.Uniform(0.9, 1)}
		},
		Chance: func(event Event, _ Person, chance float64) float64 { return chance * float64(count(event != Death)) },
		Fit:    func(_ Person, name string, _ float64) float64 { return float64(count(name == "baker")) },
		Attraction: func(a, b Person, _ float64) float64 {
			return float64(count(a.Feeling == b.Feeling))
		},
		Strength:   func(Person, Person, float64) float64 { return math.Inf(1) },
		Friendship: func(a, b Person, _ Place) bool { return a.Sex == b.Sex },
	}})
	audit(t, s)
	for id := range s.All() {
		p := person(s, id)
		if p.GivenName != "Sam" || p.Intelligence < 0.9 || p.LifeStage == "dead" || p.Career != "" && p.Career != "baker" {
			t.Fatalf("%+v", p)
		}
		for _, tie := range s.Ties(id) {
			if q := person(s, tie.Other); tie.Kind == "friend" && q.Sex != p.Sex || tie.Kind == "spouse" && (tie.Strength != 1 || q.Feeling != p.Feeling) {
				t.Fatalf("%d has the tie %+v", id, tie)
			}
		}
	}
	s.SetSteps(Steps{Traits: func(Person, *chance.Stream) Traits { return Traits{"wit": 1} }})
	if err := s.Advance(t.Context(), 20); err == nil || !strings.Contains(err.Error(), `the Traits step: unknown trait "wit"`) {
		t.Errorf("got %v", err)
	}
}
