package schema

var tactics = Table{
	{"kinds", each(temper), "The kinds that have tactics, and how they use them."},
	{"fuzzy", each(fuzzy), "Fuzzy systems, for fuzzy() and for a kind's pace."},
}

var temper = Table{
	{"prey", texts, "The kinds that it hunts."},
	{"strength", trait, "A number, or the name of a number field. 1 by default."},
	{"allies", text, "The layer of its beliefs that says who helps whom."},
	{"hostility", text, "The layer of its beliefs that says who is out to harm whom."},
	{"weights", Table{
		{"prey", amount, "Those whom it hunts. 1 by default."},
		{"aggressor", amount, "Those who hunt it. 1 by default."},
		{"ally", amount, "Those who help it. 0.1 by default."},
		{"protector", amount, "Those who hunt its aggressors. 1 by default."},
		{"unseen", amount, "Ground that it has not seen lately. 0.25 by default."},
	}, "What each counts for on its influence map."},
	{"reach", amount, "The tiles over which somebody's influence falls to nothing. 10 by default."},
	{"caution", amount, "How much dearer a unit of danger makes a path. 8 by default."},
	{"memory", period, "How long a sighting takes to fade. 10s by default."},
	{"stale", period, "How long ground takes to count as unseen again. 1m by default."},
	{"horizon", amount, "How many tiles of a flight it foresees, from 3 to 64. 12 by default."},
	{"berth", amount, "How wide of a prey it keeps on the way to a post. 6 by default."},
	{"call", amount, "How far its voice carries to allies. By default, any distance."},
	{"patience", period, "How long it waits for answers to a proposal. 1s by default."},
	{"sprint", period, "How long full energy lasts at top speed. 10s by default."},
	{"rest", period, "How long energy takes to come back at a standstill. 30s by default."},
	{"rouse", period, "How long aggression takes to go half of the way up. 250ms by default."},
	{"calm", period, "How long aggression takes to go half of the way down. 2s by default."},
	{"pace", text, "The fuzzy system that gives its share of top speed, from energy and aggression."},
}

var fuzzy = Table{
	{"inputs", each(either{list(text), each(either{amount, list(amount)})}), "The terms of each input: names, or names with peaks or corners."},
	{"outputs", each(amount), "Names for the numbers that rules conclude."},
	{"rules", list(Table{
		{"if", each(text), "The term that each input must have."},
		{"then", text, "A number, or one of the outputs."},
	}), "The rules. The answer is the mean of their numbers, weighted by how well each holds."},
}
