package belief

import (
	"math"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/chance"
)

func TestScoreByHand(t *testing.T) {
	m := rulesOf("scan: 1\nlayers: [a, empty]").NewMind(0)
	for _, b := range []Belief{{tie(1, 2), 3}, {tie(1, 3), 1}, {tie(1, 9), 50}, {tie(2, 1), 2}, {tie(3, 4), -1}, {tie(9, 1), 1}} {
		check(t, m.Believe(0, b.Tie, b.Strength))
	}
	named := TruthOfPairs([]Person{1, 2, 3, 4, 4}, [][2]Person{{1, 2}, {1, 2}, {3, 4}, {1, 9}, {4, 4}})
	if got, want := m.Score(0, 0, named), (Score{4, 2, 3, 1, 0.375, 0.1875, 0.5, 0.5, 2.0 / 12}); got != want {
		t.Errorf("got %+v", got)
	}
	groups := TruthOfGroups(map[Person]string{1: "x", 2: "x", 3: "", 4: ""})
	if got, want := m.Score(0, 0, groups), (Score{4, 2, 3, 2, 0.875, 0.4375, 0.5, 1, 2.0 / 12}); got != want {
		t.Errorf("got %+v", got)
	}
	if got := m.Score(0, 1, groups); !math.IsNaN(got.Quality) || got.Coverage != 0 {
		t.Errorf("got %+v", got)
	}
}

// A town has 8 offices, 24 circles of 4 friends, and public places where anyone may be.
const (
	townsfolk, offices, circles, publicPlaces = 96, 8, 24, 12
	townScan                                  = 5 * Minute
	atHome                                    = -1
)

type town struct {
	office, circle map[Person]int // from 1
	// plans has where each person is in each hour of the day.
	plans [townsfolk][24]int
}

func newTown(s *chance.Stream) *town {
	w := &town{office: map[Person]int{}, circle: map[Person]int{}}
	order := make([]Person, townsfolk)
	for i := range order {
		order[i] = Person(i)
	}
	s.Shuffle(townsfolk, func(i, j int) { order[i], order[j] = order[j], order[i] })
	for i, p := range order {
		w.office[Person(i)], w.circle[p] = 1+i%offices, 1+i%circles
	}
	return w
}

// plan gives everyone a day. Some visit another office, or another circle's evening.
func (w *town) plan(day int, s *chance.Stream) {
	for p := range Person(townsfolk) {
		plan := &w.plans[p]
		for hour := range plan {
			if plan[hour] = atHome; hour >= 7 && hour < 23 && s.Chance(0.2) {
				plan[hour] = 200 + s.IntN(publicPlaces)
			}
		}
		stay := func(from, to, place, otherPlace int) {
			if s.Chance(0.05) {
				place = otherPlace
			}
			for hour := from; hour < to; hour++ {
				plan[hour] = place
			}
		}
		if day%7 < 5 {
			stay(8+s.IntN(2), 16+s.IntN(2), w.office[p], 1+s.IntN(offices))
			if s.Chance(0.3) {
				plan[12] = 200 + s.IntN(publicPlaces)
			}
		} else if s.Chance(0.7) {
			stay(19+s.IntN(3), 24, 100+w.circle[p], 101+s.IntN(circles))
		}
	}
}

// live calls see with the contacts at each place, at each scan of two weeks.
func (w *town) live(s *chance.Stream, see func(now int64, place int, contacts []Contact)) {
	for hour := range 14 * 24 {
		if hour%24 == 0 {
			w.plan(hour/24, s)
		}
		var contacts [200 + publicPlaces][]Contact
		for a := range Person(townsfolk) {
			for b := range a {
				if place := w.plans[a][hour%24]; place != atHome && place == w.plans[b][hour%24] {
					contacts[place] = append(contacts[place], Contact{A: a, B: b})
				}
			}
		}
		for now := int64(hour) * Hour; now < int64(hour+1)*Hour; now += townScan {
			for place, here := range contacts {
				if here != nil {
					see(now, place, here)
				}
			}
		}
	}
}

func townRules(preset string, memory Memory) *Rules {
	config := must(Preset(preset))
	config.Scan, config.Memory = townScan, memory
	return must(Compile(config))
}

func TestTheSecondRuleSetBeatsTheFirst(t *testing.T) {
	all := Memory{MaxMemory, MaxMemory, MaxMemory, 0}
	for seed := range uint64(3) {
		s := chance.New(seed)
		w := newTown(&s)
		first, second := townRules("paper1", all).NewMind(townsfolk), townRules("paper2", all).NewMind(townsfolk)
		w.live(&s, func(now int64, _ int, contacts []Contact) {
			check(t, first.Observe(now, contacts))
			check(t, second.Observe(now, contacts))
		})
		for layer, truth := range []*Truth{TruthOfGroups(w.circle), TruthOfGroups(w.office)} {
			a, b := first.Score(0, Layer(layer), truth), second.Score(0, Layer(layer), truth)
			t.Logf("seed %d, layer %d: quality %.3f to %.3f, coverage %.3f to %.3f, recall %.3f to %.3f",
				seed, layer, a.Quality, b.Quality, a.Coverage, b.Coverage, a.Recall, b.Recall)
			if !(b.Quality > a.Quality+0.05 && b.Coverage > 0.9 && b.Recall > 0.8) {
				t.Fail()
			}
		}
	}
}

func TestObserversInDifferentPlacesBelieveDifferentThings(t *testing.T) {
	s := chance.New(1)
	w, rules := newTown(&s), townRules("paper2", Memory{})
	minds := map[int]*Mind{1: rules.NewMind(townsfolk), 2: rules.NewMind(townsfolk + 1), 101: rules.NewMind(townsfolk + 2)}
	w.live(&s, func(now int64, place int, contacts []Contact) {
		if m := minds[place]; m != nil {
			check(t, m.Observe(now, contacts))
		}
	})
	for office := 1; office <= 2; office++ {
		beliefs := minds[office].Beliefs(0, 1)
		elsewhere := slices.DeleteFunc(slices.Clone(beliefs), func(b Belief) bool { return w.office[b.From] == office })
		if len(beliefs) < 30 || len(elsewhere) > len(beliefs)/4 || minds[office].Beliefs(0, 0) != nil {
			t.Errorf("at office %d: %d beliefs, %d of them about outsiders", office, len(beliefs), len(elsewhere))
		}
	}
	if minds[101].Beliefs(0, 0) == nil || minds[101].Beliefs(0, 1) != nil {
		t.Error("the watcher of an evening should know of friends, and not of coworkers")
	}
}
