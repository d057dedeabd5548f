package schema

// BeliefPresets are the built-in rules.
var BeliefPresets = Choices{"paper1", "paper2"}

// Beliefs is a file of the rules by which minds read contacts.
var Beliefs = Table{
	{"scan", length, "The time between scans."},
	{"gap", length, "How much later a pair's next contact may come, and still be of the same channel."},
	{"calendar", Table{
		{"start", text, "What the calendar shows at time 0: a weekday or a date, perhaps with a time of day; or unix."},
		{"day", length, "How long the clock takes over its 24 hours."},
	}, "The days and hours that rules go by."},
	{"layers", either{list(text), each(beliefLayer)}, "The kinds of relation that minds keep."},
	{"interactions", list(interaction), "F1: rules that read a type of interaction in a channel."},
	{"updates", each(each(either{number, update})), "F2: what each type of interaction adds in each layer."},
	{"memory", Table{
		{"attention", whole, "The contacts that a mind notices in one scan."},
		{"channels", whole, "The pairs whose latest channel it remembers."},
		{"ties", whole, "The ties that it knows at first hand."},
		{"rumours", whole, "The claims that it keeps."},
	}, "How much a mind holds."},
	{"hearsay", Table{
		{"trust", chance, "The trust in a stranger. The default of 0 believes nobody."},
		{"layer", text, "The layer in which the hearer's tie to the teller moves that trust."},
		{"full", number, "The strength of that tie at which trust is 1."},
		{"max_hops", whole, "The most mouths that a claim may have passed through."},
	}, "How far a mind believes what it is told."},
}

var length = numberOr("a time such as 90, 250ms, 5m, 2h or 3d", `^[\d.]|^$`)

var beliefLayer = Table{
	{"half_life", length, "How long its beliefs take to fade by half. By default they never fade."},
	{"faint", number, "The strength below which a faded belief is forgotten. 0.01 by default."},
	{"limit", number, "Strengths stay within plus and minus this."},
}

var interaction = Table{
	{"type", text, "What the rule finds: one of the names under updates."},
	{"min_scans", whole, "Holds once the channel has had so many scans."},
	{"min_meetings", whole, "Holds once the observer remembers so many channels of the pair."},
	{"min_duration", length, "Holds once the channel has lasted so long."},
	{"max_duration", length, "Holds until the channel has lasted so long."},
	{"days", texts, "Holds on these days: names, ranges such as fri-sun, weekdays or weekend."},
	{"hours", texts, "Holds within these ranges, such as 08:00-12:00."},
	{"attitude", bounds, "Holds while the actor's attitude to the other is within these bounds."},
	{"response", bounds, "Holds while the other's attitude to the actor is within these bounds."},
	{"once", truth, "Holds only until the actor has shown this type in this channel."},
}

var bounds = Table{
	{"min", number, "The least that it may be."},
	{"max", number, "The most that it may be."},
}

var update = Table{
	{"forward", number, "Added to the tie from the actor to the other."},
	{"back", number, "Added to the tie from the other to the actor."},
	{"observer", number, "Added to the observer's own tie to the actor."},
}
