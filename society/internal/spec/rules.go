package spec

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/internal/problem"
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

// A knob is one of [schema.SocietySettings], and its place in some Rules.
type knob struct {
	key   string
	field any
}

func knobs(r *Rules) []knob {
	f, n, d, b, c := &r.Founders, &r.Nature, &r.Deaths, &r.Births, &r.Couples
	return []knob{
		{"model", &r.Model},
		{"people", &r.People},
		{"year", &r.Year},
		{"history", &r.History},
		{"growth", &r.Growth},
		{"district", &r.District},
		{"keep_dead", &r.KeepDead},
		{"hold_size", &r.HoldSize},
		{"founders.couples", &f.Couples},
		{"founders.singles", &f.Singles},
		{"founders.single_share", &f.SingleShare},
		{"founders.married", &f.Married},
		{"founders.local", &f.Local},
		{"founders.age", &f.Age},
		{"founders.grown_children", &f.GrownChildren},
		{"ages.friends", &r.Ages.Friends},
		{"ages.adult", &r.Ages.Adult},
		{"ages.retire", &r.Ages.Retire},
		{"nature.intelligence", &n.Intelligence},
		{"nature.athleticism", &n.Athleticism},
		{"nature.interest", &n.Interest},
		{"nature.interest_weight", &n.InterestWeight},
		{"nature.heredity", &n.Heredity},
		{"deaths.by", &d.By},
		{"deaths.women", &d.Women},
		{"deaths.men", &d.Men},
		{"deaths.scale", &d.Scale},
		{"deaths.lifespan", &d.Lifespan},
		{"births.by", &b.By},
		{"births.rates", &b.Rates},
		{"births.scale", &b.Scale},
		{"births.chance", &b.Chance},
		{"births.children", &b.Children},
		{"births.timing", &b.Timing},
		{"births.twins", &b.Twins},
		{"births.girls", &b.Girls},
		{"births.outside_marriage", &b.OutsideMarriage},
		{"births.youngest", &b.Youngest},
		{"births.oldest", &b.Oldest},
		{"births.oldest_father", &b.OldestFather},
		{"couples.youngest", &c.Youngest},
		{"couples.kin_years", &c.KinYears},
		{"couples.seek", &c.Seek},
		{"couples.age_gap", &c.AgeGap},
		{"couples.accept", &c.Accept},
		{"couples.break_up", &c.BreakUp},
		{"couples.cohabit", &c.Cohabit},
		{"couples.marry", &c.Marry},
		{"couples.divorce", &c.Divorce},
		{"couples.remarry", &c.Remarry},
		{"couples.same_sex", &c.SameSex},
		{"couples.outsiders", &c.Outsiders},
		{"couples.take_name", &c.TakeName},
		{"couples.income_band", &c.IncomeBand},
		{"work.hire", &r.Work.Hire},
		{"work.job_loss", &r.Work.JobLoss},
		{"work.search_away", &r.Work.SearchAway},
		{"work.search_home", &r.Work.SearchHome},
		{"work.follow_parent", &r.Work.FollowParent},
		{"homes.households", &r.Homes.Households},
		{"homes.neighbourhood", &r.Homes.Neighbourhood},
		{"homes.leave", &r.Homes.Leave},
		{"homes.move", &r.Homes.Move},
		{"homes.share", &r.Homes.Share},
		{"leisure.join", &r.Leisure.Join},
		{"leisure.leave", &r.Leisure.Leave},
		{"friends.rho", &r.Friends.Rho},
		{"friends.faith", &r.Friends.Faith},
		{"friends.fade", &r.Friends.Fade},
		{"friends.introductions", &r.Friends.Introductions},
		{"friends.school_years", &r.Friends.SchoolYears},
	}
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
func readSettings(e yamlfile.Entry) (settings []setting) {
	for i, k := range knobs(new(Rules)) {
		section, name, nested := strings.Cut(k.key, ".")
		if section != e.Name {
			continue
		}
		n := e.Value
		if nested {
			n = n.Get(name)
		}
		if !n.Absent() {
			settings = append(settings, setting{k, i, k.read(n), n})
		}
	}
	return settings
}

func (k knob) read(n yamlfile.Node) any {
	low, high, choices := schema.SocietySetting(k.key)
	switch k.field.(type) {
	case *string:
		return choose(n, k.key, choices)
	case *bool:
		return n.Bool(false)
	case *int:
		return whole(n, k.key, int(low), low, high)
	case *Distribution:
		return readDistribution(n, low, high)
	case *ByAge:
		return k.readByAge(n, low, high)
	}
	return number(n, k.key, low, low, high)
}

func choose(n yamlfile.Node, what string, known []string) string {
	if !slices.Contains(known, n.Text()) {
		n.Fail("unknown %s %q%s", what, n.Text(), problem.Hint(n.Text(), known))
	}
	return n.Text()
}

// readByAge reads a mapping from ages to numbers. Each number holds until the
// next age, except in a life table, where risk grows geometrically between them.
func (k knob) readByAge(n yamlfile.Node, low, high float64) (table ByAge) {
	before := -1
	for _, e := range n.Entries() {
		age, err := strconv.Atoi(e.Name)
		if err != nil || age <= before || age > MaxAge {
			e.Key.Fail("expected a whole age from %d to %d, not %q: ages go in rising order", before+1, MaxAge, e.Name)
			continue
		}
		x := number(e.Value, k.key, 0, low, high)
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
