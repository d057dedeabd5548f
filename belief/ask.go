package belief

import "slices"

// A Belief is a tie, with the strength that a mind takes it to have.
type Belief struct {
	Tie
	Strength float64
}

// Evidence is what lies behind a belief.
type Evidence struct {
	// Seen is the part known at first hand, or nil.
	Seen *Sighting
	// Heard is in the order of the tellers' ids.
	Heard []Testimony
	// Channel is the two people's latest, or nil if it is not remembered.
	Channel *Channel
}

// A Sighting sums up the updates to a tie.
type Sighting struct {
	// Strength is what is left of them now.
	Strength    float64
	Updates     int
	First, Last int64
	// Type is that of the interaction behind the last.
	Type string
}

// A Testimony is a claim that was heard.
type Testimony struct {
	Claim
	Time int64
	// Weight is the present trust in the teller, faded with the claim's age.
	Weight float64
}

// Strength returns how strong a tie is believed to be, or 0 if nothing is known.
//
// It is the weighted mean of what was seen, at weight 1, and each claim, at its
// [Testimony.Weight]. If the weights come to less than 1, the rest goes to there being
// no tie. So no amount of talk makes a belief stronger than its strongest source.
func (m *Mind) Strength(now int64, t Tie) float64 {
	strength, _ := m.belief(m.asked(now), t)
	return strength
}

func (m *Mind) belief(now int64, t Tie) (strength float64, held bool) {
	s, sum := m.firstHand(now, t)
	weights := 0.0
	if s != nil {
		weights = 1
	}
	if r := m.heard.find(t); r != nil {
		for _, old := range r.reports() {
			w := m.weight(now, t, old)
			sum, weights = sum+float64(w*old.strength), weights+w
		}
	}
	if weights == 0 {
		return 0, false
	}
	return m.rules.layers[t.Layer].bound(sum / max(weights, 1)), true
}

// Beliefs returns a layer of the network, ordered by From and then To.
func (m *Mind) Beliefs(now int64, layer Layer) []Belief {
	return m.beliefs(now, func(t Tie) bool { return t.Layer == layer })
}

// BeliefsAbout returns the ties from and to a person, ordered by Layer, From and To.
func (m *Mind) BeliefsAbout(now int64, p Person) []Belief {
	return m.beliefs(now, func(t Tie) bool { return t.involves(p) })
}

func (m *Mind) beliefs(now int64, wanted func(Tie) bool) []Belief {
	now = m.asked(now)
	var beliefs []Belief
	consider := func(t Tie) {
		if strength, held := m.belief(now, t); held {
			beliefs = append(beliefs, Belief{t, strength})
		}
	}
	for i := range m.seen.entries {
		if t := m.seen.entries[i].tie; wanted(t) {
			consider(t)
		}
	}
	for i := range m.heard.entries {
		if t := m.heard.entries[i].tie; wanted(t) && m.seen.find(t) == nil {
			consider(t)
		}
	}
	slices.SortFunc(beliefs, func(a, b Belief) int { return a.compare(b.Tie) })
	return beliefs
}

// Evidence returns what lies behind a belief. Asking each teller's mind in turn traces a
// rumour back to where it began.
func (m *Mind) Evidence(now int64, t Tie) (e Evidence) {
	now = m.asked(now)
	if s, strength := m.firstHand(now, t); s != nil {
		e.Seen = &Sighting{strength, int(s.updates), s.first, s.last, m.rules.types[s.cause]}
	}
	heard := m.recalled(now, t)
	for _, r := range heard.reports() {
		e.Heard = append(e.Heard, Testimony{Claim{t, r.strength, r.teller, r.origin, int(r.hops)}, r.at, m.weight(now, t, r)})
	}
	pair := pairOf(t.From, t.To)
	if ch := m.channels.find(pair); ch != nil {
		e.Channel = new(m.describe(Contact{A: pair.From, B: pair.To}, ch))
	}
	return e
}
