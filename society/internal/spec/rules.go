package spec

import (
	"math"

	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

// The five ways to found a society.
const (
	Monadic = "monadic"
	Dyadic  = "dyadic"
	Mixed   = "mixed"
	Genesis = "genesis"
	Ego     = "ego"
)

// ByAge holds a number for each age.
type ByAge [MaxAge + 1]float64

// Rules are the settings that are not tables. The manual describes each one
// under the key that [knobs] gives it.
type Rules struct {
	Model                           string
	People, Year, History, District int
	Growth                          float64
	KeepDead, HoldSize              bool

	Founders struct {
		Couples, Singles            int
		SingleShare, Married, Local float64
		Age                         Distribution
		GrownChildren               bool
	}
	Ages   struct{ Friends, Adult, Retire int }
	Nature struct {
		Intelligence, Athleticism, Interest, InterestWeight Distribution
		Heredity                                            float64
	}
	Deaths struct {
		By         string
		Women, Men ByAge
		Scale      float64
		Lifespan   Distribution
	}
	Births struct {
		By                                           string
		Rates                                        ByAge
		Scale, Chance, Twins, Girls, OutsideMarriage float64
		Children, Timing                             Distribution
		Youngest, Oldest, OldestFather               int
	}
	Couples struct {
		Youngest, KinYears                       int
		Seek                                     ByAge
		AgeGap                                   Distribution
		Accept, BreakUp, Cohabit, Marry, Divorce float64
		SameSex, Outsiders, TakeName, IncomeBand float64
		Remarry                                  bool
	}
	Work  struct{ Hire, JobLoss, SearchAway, SearchHome, FollowParent float64 }
	Homes struct {
		Households         bool
		Neighbourhood      int
		Leave, Move, Share float64
	}
	Leisure struct{ Join, Leave float64 }
	Friends struct {
		Rho, Faith, Fade, Introductions float64
		SchoolYears                     int
	}
}

func (c *compiler) checkRules() {
	r := &c.Rules
	for _, k := range knobs(r) {
		if _, given := c.last[k.key]; !given {
			c.fail([]string{k.key}, "the configuration lacks %s", k.key)
			return
		}
	}
	if b := r.Births; max(b.Youngest, r.Couples.Youngest) > min(b.Oldest, b.OldestFather) {
		c.fail([]string{"births.youngest", "births.oldest", "births.oldest_father", "couples.youngest"},
			"births.oldest (%d) and births.oldest_father (%d) cannot be below births.youngest (%d) or couples.youngest (%d)",
			b.Oldest, b.OldestFather, b.Youngest, r.Couples.Youngest)
	}
	if r.Couples.Youngest < r.Ages.Adult {
		c.fail([]string{"couples.youngest", "ages.adult"}, "couples.youngest (%d) is below ages.adult (%d)", r.Couples.Youngest, r.Ages.Adult)
	}
	if n := r.Homes.Neighbourhood; n > 0 && n < 5 {
		c.fail([]string{"homes.neighbourhood"}, "homes.neighbourhood must be 0 (none) or at least 5 people")
	}
	if f := r.Founders; r.People+f.Couples+f.Singles == 0 && r.Model != Genesis && r.Model != Ego {
		c.fail([]string{"people"}, "a society needs people: give people, or founders.couples or founders.singles")
	}
}

// A change overrides some settings for some years or sizes.
type change struct {
	model        string
	from, until  int // years, both included
	above, below int // living people, neither included
	belowWanted  bool
	settings     []setting
}

func (c *compiler) readChanges(n yamlfile.Node) {
	for _, item := range n.Items() {
		when := item.Get("when")
		ch := change{
			from:        when.Get("from").Int(math.MinInt32),
			until:       when.Get("until").Int(math.MaxInt32),
			above:       when.Get("people_above").Int(-1),
			below:       math.MaxInt32,
			belowWanted: when.Get("people_below").Scalar() == "wanted",
		}
		if !ch.belowWanted {
			ch.below = when.Get("people_below").Int(ch.below)
		}
		if model := when.Get("model"); !model.Absent() {
			ch.model = choose(model, "model", schema.SocietyModels)
		}
		if ch.from > ch.until || ch.above >= ch.below-1 {
			when.Fail("this change can never apply")
		}
		for _, e := range item.Get("set").Entries() {
			for _, s := range readSettings(e) {
				if s.knob.fixed() {
					s.node.Fail("%s cannot change with year or size", s.knob.key)
				}
				ch.settings = append(ch.settings, s)
			}
		}
		if c.changes = append(c.changes, ch); len(c.changes) > maxEntries {
			item.Fail("there may be at most %d changes", maxEntries)
			return
		}
	}
}

// RulesAt returns the rules in force in a year, for a number of living people.
func (s *Spec) RulesAt(year, people int) *Rules {
	r := s.Rules
	for _, ch := range s.changes {
		if ch.model != "" && ch.model != r.Model || year < ch.from || year > ch.until ||
			people <= ch.above || people >= ch.below || ch.belowWanted && people >= r.People {
			continue
		}
		for _, setting := range ch.settings {
			setting.apply(&r)
		}
	}
	return &r
}
