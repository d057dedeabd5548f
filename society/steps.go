package society

import (
	"fmt"
	"maps"
	"slices"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/society/internal/spec"
)

// Steps replace the generator's decisions. Each is optional, and most are handed
// the built-in answer to keep, adjust or ignore. Answers are clipped to lie from
// 0 to 1.
//
// [Generate] calls them from several goroutines at once, and with IDs that are
// not yet final. To keep societies repeatable they must depend on nothing but
// their arguments. They must not call the society that calls them.
type Steps struct {
	// Traits returns traits to put in place of those drawn for a new person, who
	// has no name or history yet. Traits that the user gave still win.
	Traits func(p Person, r *chance.Stream) Traits
	// Chance gives the chance that an event befalls someone this year.
	Chance func(event Event, p Person, chance float64) float64
	// Fit says how well the named career or club suits someone who has all that
	// it requires.
	Fit func(p Person, name string, fit float64) float64
	// Attraction ranks the singles that someone considers. 0 rules one out.
	Attraction func(seeker, other Person, attraction float64) float64
	// Strength gives the strength of a couple's relationship this year.
	Strength func(a, b Person, strength float64) float64
	// Friendship says whether two people who were drawn as friends become so. The
	// place is where they met, or the zero Place if a friend introduced them.
	Friendship func(a, b Person, at Place) bool
}

// An Event is something that may happen to a person in a year.
type Event string

// The events whose chance [Steps] can replace. Those of a couple are asked of one
// partner: the woman, if they differ in sex.
const (
	Death       Event = "death"
	Birth       Event = "birth"
	Seeking     Event = "seeking" // a single person looks for a partner
	BreakUp     Event = "break-up"
	MovingIn    Event = "moving in"
	Marriage    Event = "marriage"
	Divorce     Event = "divorce"
	Hiring      Event = "hiring"
	JobLoss     Event = "job loss"
	Migration   Event = "migration" // someone out of work tries another town
	LeavingHome Event = "leaving home"
	SharingHome Event = "sharing a home" // someone who lives alone moves in with others
	MovingHouse Event = "moving house"
	JoiningClub Event = "joining a club"
	LeavingClub Event = "leaving a club"
)

// SetSteps sets the steps for later changes. A saved society holds none.
func (s *Society) SetSteps(steps Steps) { s.steps = steps }

func (s *Society) happens(event Event, p *record, chance float64) bool {
	if s.steps.Chance != nil {
		chance = unit(s.steps.Chance(event, s.describe(p), chance))
	}
	return s.r.Float64() < chance
}

// Traits says some things about a person, with the keys of a character in a
// configuration: "name", "age", "career" and so on. Values are text or numbers.
type Traits map[string]any

func (s *Society) sketch(traits Traits) (sketch spec.Sketch, err error) {
	for _, name := range slices.Sorted(maps.Keys(traits)) {
		if sketch, err = s.spec.Give(sketch, name, fmt.Sprint(traits[name])); err != nil {
			return nil, err
		}
	}
	return sketch, nil
}

func (s *Society) applyTraitsStep(p *record, o origin) {
	r := chance.New(s.r.Uint64())
	sketch, err := s.sketch(s.steps.Traits(s.describe(p), &r))
	for _, g := range sketch {
		if slices.Contains([]int{spec.Age, spec.Town, spec.CareerName}, g.Trait) {
			err = fmt.Errorf("it cannot set %s", s.spec.Traits[g.Trait].Name)
		} else if g.Trait != spec.Sex || o.partner == nil {
			s.setTrait(p, g.Trait, g.Value)
		}
	}
	if err != nil {
		s.fail("the Traits step: %w", err)
	}
	s.applySketch(p, o.sketch)
}
