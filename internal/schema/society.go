package schema

import (
	"math"
	"slices"
	"strings"
)

// Bounds that keep a society within memory, and its years within 16 bits.
const (
	MaxPeople = 5_000_000
	MaxAge    = 120
	MaxYear   = 30_000
	MaxIncome = 1e9
)

var (
	// SocietyPresets are the built-in configurations. The others are laid over the first.
	SocietyPresets = Choices{"modern", "medieval", "thesis"}
	// SocietyModels are the ways to found a society.
	SocietyModels = Choices{"monadic", "dyadic", "mixed", "genesis", "ego"}
	// Relations are what a query may ask of a tie.
	Relations = Choices{"anyone", "family", "friend", "spouse", "partner", "parent", "child", "sibling"}
)

// Society is a society's configuration.
var Society = slices.Concat(Table{
	{"preset", SocietyPresets, "The built-in configuration that this one is laid over."},
	{"town", text, "The name of the society's own town."},
	{"towns", texts, "The towns that people move to and from."},
	{"characters", list(mapOf{text, character}), "People of your own. What is not given is drawn."},
	{"import", either{file, list(file)}, "Tables with a character on each row."},
	{"changes", list(change), "Settings that hold only for some years or sizes."},
}, SocietySettings, SocietyTables, extending(SocietyTables))

// SocietySettings are the keys of a society that hold a setting, or a section of them.
// Chances are for one year.
var SocietySettings = Table{
	{"model", SocietyModels, "How the society is founded."},
	{"people", wholeIn(0, MaxPeople), "The living population, with those who have moved to other towns."},
	{"year", wholeIn(-MaxYear/2, MaxYear/2), "The present year."},
	{"history", wholeIn(0, 1000), "The years that are simulated before the present."},
	{"growth", numberIn(0, 0.03), "The yearly growth over those years."},
	{"district", wholeIn(250, MaxPeople), "The people in one district."},
	{"keep_dead", truth, "Whether the dead stay in family trees and exports."},
	{"hold_size", truth, "Whether newcomers arrive and households leave, to keep the size."},
	{"founders", Table{
		{"couples", wholeIn(0, MaxPeople/10), "The couples to begin with, in place of people."},
		{"singles", wholeIn(0, MaxPeople/10), "The singles to begin with, in place of people."},
		{"single_share", chance, "The share of households that are one single."},
		{"married", chance, "The share of couples that are married."},
		{"local", chance, "The share of people who were born in town."},
		{"age", distribution(0, MaxAge), "Their ages."},
		{"grown_children", truth, "Whether couples come with adult children."},
	}, "Who the society begins with, and who arrives later."},
	{"ages", Table{
		{"friends", wholeIn(0, 60), "The age from which people make friends."},
		{"adult", wholeIn(10, 60), "The age at which they are adults."},
		{"retire", wholeIn(20, MaxAge), "The age at which they retire."},
	}, "When each stage of life begins."},
	{"nature", Table{
		{"intelligence", distribution(0, 1), "How intelligence is drawn."},
		{"athleticism", distribution(0, 1), "How athleticism is drawn."},
		{"interest", distribution(0, 100), "How each interest is drawn."},
		{"interest_weight", distribution(0, 10), "How much an interest counts with one person."},
		{"heredity", chance, "The chance that a child takes each trait from a parent."},
	}, "Inborn traits."},
	{"deaths", Table{
		{"by", Choices{"table", "lifespan"}, "Whether people die by a life table, or at a lifespan that is drawn."},
		{"women", each(chance), "The life table for women: the chance of dying, by age."},
		{"men", each(chance), "The life table for men: the chance of dying, by age."},
		{"scale", numberIn(0, 1000), "Multiplies both life tables."},
		{"lifespan", distribution(1, MaxAge), "How a lifespan is drawn."},
	}, "When people die."},
	{"births", Table{
		{"by", Choices{"rates", "plans"}, "Whether children come by rates, or by each couple's plans."},
		{"rates", each(numberIn(0, 1000)), "Births for 1,000 women, by age."},
		{"scale", numberIn(0, 100), "Multiplies the rates."},
		{"chance", chance, "The chance that a couple plans to have children."},
		{"children", distribution(0, 30), "How many they plan."},
		{"timing", distribution(0, 50), "The years after the wedding at which each comes."},
		{"twins", chance, "The chance of twins at a birth."},
		{"girls", chance, "The chance that a child is a girl."},
		{"outside_marriage", chance, "How readily unmarried couples have children."},
		{"youngest", wholeIn(15, 60), "The least age of a parent."},
		{"oldest", wholeIn(15, 100), "The greatest age of a mother."},
		{"oldest_father", wholeIn(15, 100), "The greatest age of a father."},
	}, "When children are born."},
	{"couples", Table{
		{"youngest", wholeIn(15, 60), "The age at which courting starts."},
		{"kin_years", wholeIn(0, 1000), "In genesis, the years in which siblings and cousins may pair."},
		{"seek", each(chance), "The chance that a single looks for a partner, by age."},
		{"age_gap", distribution(-40, 40), "The man's age less the woman's, as sought."},
		{"accept", chance, "The chance of a yes."},
		{"break_up", chance, "The chance that a couple of usual strength breaks up."},
		{"cohabit", chance, "The chance that they move in together."},
		{"marry", chance, "The chance that they marry."},
		{"divorce", chance, "The chance that they divorce."},
		{"remarry", truth, "Whether people may marry again."},
		{"same_sex", chance, "The share of people who seek their own sex."},
		{"outsiders", chance, "The chance of finding a stranger when nobody suits."},
		{"take_name", chance, "The chance that a bride changes her name."},
		{"income_band", numberIn(0, MaxIncome), "How far apart incomes may be, and count as alike."},
	}, "How people pair and part."},
	{"work", Table{
		{"hire", chance, "The chance of being hired."},
		{"job_loss", chance, "The chance of losing a job."},
		{"search_away", chance, "The chance of trying another town after a refusal."},
		{"search_home", chance, "The chance of trying the society's own town after a refusal."},
		{"follow_parent", numberIn(0, 1000), "The extra weight for a parent's career."},
	}, "How people find and lose jobs."},
	{"homes", Table{
		{"households", truth, "Whether people form households."},
		{"neighbourhood", wholeIn(0, MaxPeople), "The people in a neighbourhood, or 0 for none."},
		{"leave", chance, "The chance of leaving home."},
		{"move", chance, "The chance of moving house."},
		{"share", chance, "The chance of moving in with others when alone."},
	}, "Where people live."},
	{"leisure", Table{
		{"join", chance, "The chance of trying a club."},
		{"leave", chance, "The chance of leaving each club."},
	}, "How people join and leave clubs."},
	{"friends", Table{
		{"rho", numberIn(0, 10), "How readily the members of a group befriend each other."},
		{"faith", chance, "A factor on rho for a whole faith."},
		{"fade", numberIn(0, 0.9), "The chance that a friendship ends."},
		{"introductions", numberIn(0, 10), "The friends of friends who are met in a year."},
		{"school_years", wholeIn(0, 20), "How many school years either side mix."},
	}, "How friendships form and fade."},
}

// SocietyTables are the keys of a society that hold tables. A file replaces the whole of
// its preset's table, or adds to it if the key ends in "+".
var SocietyTables = Table{
	{"heritages", each(either{weight, slices.Concat(label, heritage)}), "The heritages, each with a weight."},
	{"faiths", each(either{weight, slices.Concat(label, faith, venue)}), "The faiths, each with a weight."},
	{"interests", each(numberIn(0, 10)), "Seven interests, with weights. The first three stand for heritage, faith and sport."},
	{"attributes", each(either{loose("text or a distribution", "text"), attribute}), "Traits of your own."},
	{"schools", each(slices.Concat(school, venue)), "The schools, in order of age."},
	{"colleges", each(venue), "The colleges that careers may need."},
	{"workplaces", each(venue), "The places where careers are held."},
	{"careers", each(slices.Concat(career, fit)), "The lines of work."},
	{"clubs", each(slices.Concat(venue, fit)), "The clubs."},
	{"names", append(Table{{"streets", namer, "The names of streets."}}, personNames...), "Where names come from. Each is replaced on its own."},
}

// extending returns the keys that add to tables.
func extending(tables Table) (keys Table) {
	for _, t := range tables {
		keys = append(keys, Key{t.Name + "+", t.Type, "Adds to the preset's " + t.Name + "."})
	}
	return keys
}

// SocietySetting returns the bounds or the choices of a setting, such as "births.twins".
func SocietySetting(path string) (low, high float64, choices Choices) {
	var t Type = SocietySettings
	for name := range strings.SplitSeq(path, ".") {
		t = t.(Table).Get(name)
	}
	if byAge, ok := t.(mapOf); ok {
		t = byAge.value
	}
	s, _ := t.(scalar)
	choices, _ = t.(Choices)
	return s.low, s.high, choices
}

// distribution is one whose draws are clipped to lie from low to high.
func distribution(low, high float64) scalar {
	d := numberOr("a number, or a distribution such as normal(2, 1.4)", `^\s*([-+.\d]|(uniform|normal|lognormal|exponential|poisson)\s*\()`)
	d.low, d.high = low, high
	return d
}

var weight = numberIn(0, math.Inf(1))

var label = Table{
	{"weight", weight, "How common it is, beside the others."},
	{"ardency", numberIn(0, 100), "The usual interest in it. 50 by default."},
	{"same", chance, "The chance of seeking a partner of one's own. 0.75 by default."},
	{"partners", each(weight), "Weights for those that it pairs with, in place of same."},
}

var (
	heritage = Table{{"names", personNames, "Names of its own."}}
	faith    = Table{{"temple", text, "The type of place where it meets."}}
	school   = Table{{"ages", list(whole), "[first, last]: the ages of its pupils."}}
)

var venue = Table{
	{"names", texts, "Names for the first few that open. The rest are named after streets."},
	{"serves", whole, "One opens for each so many people."},
}

var fit = Table{
	{"suits", texts, "Tests such as extravert or age >= 30. The more that someone passes, the likelier they are in it."},
	{"requires", texts, "Tests that everyone in it passes."},
}

var career = Table{
	{"openings", chance, "Its jobs for each head of the population. 0.01 by default."},
	{"at", texts, "Its workplaces."},
	{"college", text, "The college that it needs."},
	{"years", whole, "The years at that college. 3 by default."},
	{"income", distribution(0, MaxIncome), "How its income is drawn."},
}

var attribute = Table{
	{"number", text, "How it is drawn, if it is a number."},
	{"choices", each(weight), "Its values with their weights, if it is one of a few."},
	{"inherit", truth, "Whether a child takes it from a parent."},
}

var personNames = Table{
	{"female", namer, "Given names for girls."},
	{"male", namer, "Given names for boys."},
	{"family", namer, "Family names."},
}

var namer = either{list(text), Table{
	{"file", file, "A file with a name on each line, perhaps with a weight."},
	{"syllables", list(list(text)), "Lists to join one choice from each of."},
}}

// A character may also have any other trait, or attribute.
var character = Table{
	{"id", text, "What other characters call this one. By default, the name."},
	{"name", text, "The full name. One word is a given name."},
	{"age", text, "The age in the present year."},
	{"sex", loose("text", "female", "male"), "female or male."},
	{"career", text, "One of the careers."},
	{"mother", text, "Another character, by id or full name."},
	{"father", text, "Another character, by id or full name."},
	{"spouse", text, "Another character, by id or full name."},
	{"friends", texts, "Other characters, by id or full name."},
}

var change = Table{
	{"when", Table{
		{"model", SocietyModels, "Only under this model."},
		{"from", whole, "The first year."},
		{"until", whole, "The last year."},
		{"people_above", whole, "Only while more people than this are living."},
		{"people_below", either{Choices{"wanted"}, whole}, "Only while fewer are. wanted stands for people."},
	}, "The conditions, all of which must hold."},
	{"set", SocietySettings, "The settings that then apply."},
}
