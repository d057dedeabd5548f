package spec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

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
