package spec

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/internal/problem"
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

func models() []string { return []string{Monadic, Dyadic, Mixed, Genesis, Ego} }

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

// A knob is one setting: its key, its place in some Rules, and its range.
type knob struct {
	key       string
	field     any
	low, high float64
}

func knobs(r *Rules) []knob {
	f, n, d, b, c := &r.Founders, &r.Nature, &r.Deaths, &r.Births, &r.Couples
	return []knob{
		{"model", &r.Model, 0, 0},
		{"people", &r.People, 0, MaxPeople},
		{"year", &r.Year, -MaxYear / 2, MaxYear / 2},
		{"history", &r.History, 0, 1000},
		{"growth", &r.Growth, 0, 0.03},
		{"district", &r.District, 250, MaxPeople},
		{"keep_dead", &r.KeepDead, 0, 0},
		{"hold_size", &r.HoldSize, 0, 0},
		{"founders.couples", &f.Couples, 0, MaxPeople / 10},
		{"founders.singles", &f.Singles, 0, MaxPeople / 10},
		{"founders.single_share", &f.SingleShare, 0, 1},
		{"founders.married", &f.Married, 0, 1},
		{"founders.local", &f.Local, 0, 1},
		{"founders.age", &f.Age, 0, MaxAge},
		{"founders.grown_children", &f.GrownChildren, 0, 0},
		{"ages.friends", &r.Ages.Friends, 0, 60},
		{"ages.adult", &r.Ages.Adult, 10, 60},
		{"ages.retire", &r.Ages.Retire, 20, MaxAge},
		{"nature.intelligence", &n.Intelligence, 0, 1},
		{"nature.athleticism", &n.Athleticism, 0, 1},
		{"nature.interest", &n.Interest, 0, 100},
		{"nature.interest_weight", &n.InterestWeight, 0, 10},
		{"nature.heredity", &n.Heredity, 0, 1},
		{"deaths.by", &d.By, 0, 0},
		{"deaths.women", &d.Women, 0, 1},
		{"deaths.men", &d.Men, 0, 1},
		{"deaths.scale", &d.Scale, 0, 1000},
		{"deaths.lifespan", &d.Lifespan, 1, MaxAge},
		{"births.by", &b.By, 0, 0},
		{"births.rates", &b.Rates, 0, 1000},
		{"births.scale", &b.Scale, 0, 100},
		{"births.chance", &b.Chance, 0, 1},
		{"births.children", &b.Children, 0, 30},
		{"births.timing", &b.Timing, 0, 50},
		{"births.twins", &b.Twins, 0, 1},
		{"births.girls", &b.Girls, 0, 1},
		{"births.outside_marriage", &b.OutsideMarriage, 0, 1},
		{"births.youngest", &b.Youngest, 15, 60},
		{"births.oldest", &b.Oldest, 15, 100},
		{"births.oldest_father", &b.OldestFather, 15, 100},
		{"couples.youngest", &c.Youngest, 15, 60},
		{"couples.kin_years", &c.KinYears, 0, 1000},
		{"couples.seek", &c.Seek, 0, 1},
		{"couples.age_gap", &c.AgeGap, -40, 40},
		{"couples.accept", &c.Accept, 0, 1},
		{"couples.break_up", &c.BreakUp, 0, 1},
		{"couples.cohabit", &c.Cohabit, 0, 1},
		{"couples.marry", &c.Marry, 0, 1},
		{"couples.divorce", &c.Divorce, 0, 1},
		{"couples.remarry", &c.Remarry, 0, 0},
		{"couples.same_sex", &c.SameSex, 0, 1},
		{"couples.outsiders", &c.Outsiders, 0, 1},
		{"couples.take_name", &c.TakeName, 0, 1},
		{"couples.income_band", &c.IncomeBand, 0, maxIncome},
		{"work.hire", &r.Work.Hire, 0, 1},
		{"work.job_loss", &r.Work.JobLoss, 0, 1},
		{"work.search_away", &r.Work.SearchAway, 0, 1},
		{"work.search_home", &r.Work.SearchHome, 0, 1},
		{"work.follow_parent", &r.Work.FollowParent, 0, 1000},
		{"homes.households", &r.Homes.Households, 0, 0},
		{"homes.neighbourhood", &r.Homes.Neighbourhood, 0, MaxPeople},
		{"homes.leave", &r.Homes.Leave, 0, 1},
		{"homes.move", &r.Homes.Move, 0, 1},
		{"homes.share", &r.Homes.Share, 0, 1},
		{"leisure.join", &r.Leisure.Join, 0, 1},
		{"leisure.leave", &r.Leisure.Leave, 0, 1},
		{"friends.rho", &r.Friends.Rho, 0, 10},
		{"friends.faith", &r.Friends.Faith, 0, 1},
		{"friends.fade", &r.Friends.Fade, 0, 0.9},
		{"friends.introductions", &r.Friends.Introductions, 0, 10},
		{"friends.school_years", &r.Friends.SchoolYears, 0, 20},
	}
}

func choices(key string) []string {
	switch key {
	case "deaths.by":
		return []string{"table", "lifespan"}
	case "births.by":
		return []string{"rates", "plans"}
	}
	return models()
}

// fixed reports whether a setting must stay the same for a society's whole life,
// because people's records are read in its light.
func (k knob) fixed() bool {
	section, _, nested := strings.Cut(k.key, ".")
	return !nested && k.key != "hold_size" || section == "ages" || slices.Contains([]string{
		"births.youngest", "births.oldest", "births.oldest_father", "couples.youngest", "couples.kin_years",
		"homes.households", "homes.neighbourhood",
	}, k.key)
}

// A setting is a checked value for a knob.
type setting struct {
	knob  knob
	index int
	value any
	node  yamlfile.Node
}

func (s setting) apply(r *Rules) {
	switch field := knobs(r)[s.index].field.(type) {
	case *string:
		*field = s.value.(string)
	case *bool:
		*field = s.value.(bool)
	case *int:
		*field = s.value.(int)
	case *float64:
		*field = s.value.(float64)
	case *Distribution:
		*field = s.value.(Distribution)
	case *ByAge:
		*field = s.value.(ByAge)
	}
}

// readSettings reads a top-level entry, which is a setting or a section of them.
// The other keys are those that its name may be a misspelling of.
func readSettings(e yamlfile.Entry, otherKeys []string) []setting {
	var settings []setting
	var inSection []string
	for i, k := range knobs(new(Rules)) {
		section, name, nested := strings.Cut(k.key, ".")
		otherKeys = append(otherKeys, section)
		if section != e.Name {
			continue
		}
		n := e.Value
		if nested {
			n = n.Get(name)
		}
		if inSection = append(inSection, name); !n.Absent() {
			settings = append(settings, setting{k, i, k.read(n), n})
		}
	}
	if inSection == nil {
		e.Key.Fail("unknown key %q%s", e.Name, problem.Hint(e.Name, otherKeys))
	} else if inSection[0] != "" {
		e.Value.Only(inSection...)
	}
	return settings
}

func (k knob) read(n yamlfile.Node) any {
	switch k.field.(type) {
	case *string:
		return choose(n, k.key, choices(k.key))
	case *bool:
		return n.Bool(false)
	case *int:
		return whole(n, k.key, int(k.low), k.low, k.high)
	case *Distribution:
		return readDistribution(n, k.low, k.high)
	case *ByAge:
		return k.readByAge(n)
	}
	return number(n, k.key, k.low, k.low, k.high)
}

func choose(n yamlfile.Node, what string, known []string) string {
	if !slices.Contains(known, n.Text()) {
		n.Fail("unknown %s %q%s", what, n.Text(), problem.Hint(n.Text(), known))
	}
	return n.Text()
}

// readByAge reads a mapping from ages to numbers. Each number holds until the
// next age, except in a life table, where risk grows geometrically between them.
func (k knob) readByAge(n yamlfile.Node) (table ByAge) {
	before := -1
	for _, e := range n.Entries() {
		age, err := strconv.Atoi(e.Name)
		if err != nil || age <= before || age > MaxAge {
			e.Key.Fail("expected a whole age from %d to %d, not %q: ages go in rising order", before+1, MaxAge, e.Name)
			continue
		}
		x := number(e.Value, k.key, 0, k.low, k.high)
		if strings.HasPrefix(k.key, "deaths.") && before >= 0 && table[before] > 0 && x > 0 {
			for a := before + 1; a < age; a++ {
				table[a] = table[before] * fmath.Pow(x/table[before], float64(a-before)/float64(age-before))
			}
		}
		for a := age; a <= MaxAge; a++ {
			table[a] = x
		}
		before = age
	}
	return table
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
		when := item.Only("when", "set").Get("when").Only("model", "from", "until", "people_above", "people_below")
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
			ch.model = choose(model, "model", models())
		}
		if ch.from > ch.until || ch.above >= ch.below-1 {
			when.Fail("this change can never apply")
		}
		for _, e := range item.Get("set").Entries() {
			for _, s := range readSettings(e, nil) {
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
