package belief

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/folkwork/folkwork/chance"
)

// A Claim is what one person tells another of a tie. Nothing in it shows a lie.
type Claim struct {
	Tie
	// Strength is how strong the tie is said to be. Zero denies it.
	Strength float64
	// Teller says it, and Origin is said to have seen it.
	Teller, Origin Person
	// Hops counts the mouths that it has passed through, the teller's included.
	Hops int
}

// maxTellers is how many people's word is kept about one tie.
const maxTellers = 3

// A rumour is all that has been heard of a tie, in the order of the tellers' ids.
type rumour struct {
	all [maxTellers]report
	n   uint8
}

type report struct {
	strength       float64
	at             int64
	teller, origin Person
	hops           uint8
	judged         bool // whether it has been set against what was seen
}

func (r *rumour) reports() []report { return r.all[:r.n] }

func (r *rumour) drop(unwanted func(report) bool) {
	r.n = uint8(len(slices.DeleteFunc(r.reports(), unwanted)))
}

func (r *rumour) forget(gone func(Person) bool) {
	r.drop(func(old report) bool { return gone(old.teller) })
	for i, old := range r.reports() {
		if gone(old.origin) {
			r.all[i].origin = old.teller
		}
	}
}

// Trust returns the weight that a person's word has with this mind, from 0 to 1.
func (m *Mind) Trust(now int64, teller Person) float64 {
	h := &m.rules.hearsay
	if h.Layer == "" {
		return h.Trust
	}
	_, strength := m.firstHand(m.asked(now), Tie{m.self, teller, m.rules.trustLayer})
	share := min(max(strength/h.Full, -1), 1)
	if share < 0 {
		return h.Trust * (1 + share)
	}
	return h.Trust + float64((1-h.Trust)*share)
}

// freshness is the share of a report that is left, or 0 if it is forgotten. A denial
// lasts as long as a claim of strength 1.
func (m *Mind) freshness(now int64, t Tie, r report) float64 {
	return m.rules.layers[t.Layer].fade(max(math.Abs(r.strength), 1), now-r.at)
}

// weight uses the trust of the moment, so a liar who is found out loses past claims too.
func (m *Mind) weight(now int64, t Tie, r report) float64 {
	return float64(m.Trust(now, r.teller) * m.freshness(now, t, r))
}

// recalled returns a rumour without the reports that are forgotten.
func (m *Mind) recalled(now int64, t Tie) (r rumour) {
	if found := m.heard.find(t); found != nil {
		r = *found
		r.drop(func(old report) bool { return m.freshness(now, t, old) == 0 })
	}
	return r
}

// Hear takes in a claim, and reports whether it was kept. It is not if the teller has
// no trust, it has come too far, it began with the hearer, it is about the hearer's
// own tie to someone, or weightier word holds its place.
//
// A teller's word replaces their earlier word on the tie, and a claim that arrives
// from one origin by two ways counts once, so repeating a thing does not make it so.
func (m *Mind) Hear(now int64, c Claim) (kept bool, err error) {
	if err := m.rules.valid(c.Tie, c.Strength); err != nil {
		return false, err
	} else if c.Hops < 1 {
		return false, fmt.Errorf("a claim has 1 hop or more, not %d", c.Hops)
	} else if err := m.advance(now); err != nil {
		return false, err
	}
	if c.Hops > m.rules.hearsay.MaxHops || m.self == c.Teller || m.self == c.Origin || m.self == c.From || m.Trust(now, c.Teller) == 0 {
		return false, nil
	}
	r := m.recalled(now, c.Tie)
	news := report{strength: m.rules.layers[c.Layer].bound(c.Strength), at: now, teller: c.Teller, origin: c.Origin, hops: uint8(c.Hops)}
	if !m.admit(&r, c.Tie, news) {
		return false, nil
	}
	place := m.heard.find(c.Tie)
	if place == nil {
		if len(m.heard.entries) == m.rules.memory.Rumours {
			m.displaced(m.heard.makeRoom(m.rumourWorth))
		}
		place = m.heard.add(c.Tie, m.rules.memory.Rumours)
	}
	*place = r
	return true, m.judge(c.Tie)
}

// admit puts news among a rumour's reports, unless a rival for its place outweighs it.
func (m *Mind) admit(r *rumour, t Tie, news report) bool {
	if i := slices.IndexFunc(r.reports(), func(old report) bool { return old.teller == news.teller }); i >= 0 {
		news.judged = r.all[i].judged && agree(r.all[i].strength, news.strength)
		r.drop(func(old report) bool { return old.teller == news.teller })
	}
	// Of two that weigh the same, the one from nearer the source is better.
	better := func(a, b report) int {
		return cmp.Or(cmp.Compare(m.weight(m.now, t, a), m.weight(m.now, t, b)), cmp.Compare(b.hops, a.hops))
	}
	i := slices.IndexFunc(r.reports(), func(old report) bool { return old.origin == news.origin })
	if i < 0 && r.n == maxTellers {
		i = slices.Index(r.reports(), slices.MinFunc(r.reports(), better))
	}
	switch {
	case i < 0:
		r.all[r.n] = news
		r.n++
	case better(news, r.all[i]) > 0:
		r.all[i] = news
	default:
		return false
	}
	slices.SortFunc(r.reports(), func(a, b report) int { return cmp.Compare(a.teller, b.teller) })
	return true
}

func agree(a, b float64) bool { return a > 0 == (b > 0) }

func (m *Mind) rumourWorth(e *entry[rumour]) float64 {
	worth := float64(gone)
	for _, r := range e.value.reports() {
		if m.freshness(m.now, e.tie, r) > 0 {
			worth = max(worth, m.weight(m.now, e.tie, r)*max(math.Abs(r.strength), 1))
		}
	}
	return worth
}

// judge sets each report of a tie against what has been seen of it, once.
func (m *Mind) judge(t Tie) error {
	r := m.heard.find(t)
	if r == nil {
		return nil
	}
	s, seen := m.firstHand(m.now, t)
	for i, old := range r.reports() {
		if s == nil || r.all[i].judged || m.freshness(m.now, t, old) == 0 {
			continue
		}
		r.all[i].judged = true
		verdict := cause(contradicted)
		if agree(old.strength, seen) {
			verdict = confirmed
		}
		if _, err := m.interact(old.teller, m.self, verdict); err != nil {
			return err
		}
	}
	return nil
}

// Tell returns what the mind would honestly say of a tie, if it has a belief about it.
func (m *Mind) Tell(now int64, t Tie) (Claim, bool) {
	now = m.asked(now)
	strength, held := m.belief(now, t)
	if !held {
		return Claim{}, false
	}
	c := m.Lie(t, strength)
	if s, _ := m.firstHand(now, t); s == nil {
		r := m.recalled(now, t)
		best := slices.MaxFunc(r.reports(), func(a, b report) int { return cmp.Compare(m.weight(now, t, a), m.weight(now, t, b)) })
		c.Origin, c.Hops = best.origin, int(best.hops)+1
	}
	return c, true
}

// Lie returns a claim to have seen a tie at some strength, whatever the mind believes.
func (m *Mind) Lie(t Tie, strength float64) Claim {
	return Claim{Tie: t, Strength: strength, Teller: m.self, Origin: m.self, Hops: 1}
}

// Gossip picks something to tell a listener, with a chance that follows the size of
// each belief's strength. It leaves out what is about the listener or began with them,
// and what has come too far to be believed. It draws one number, whatever it finds.
func (m *Mind) Gossip(now int64, listener Person, s *chance.Stream) (Claim, bool) {
	var claims []Claim
	total := 0.0
	for _, b := range m.beliefs(now, func(t Tie) bool { return !t.involves(listener) }) {
		if c, _ := m.Tell(now, b.Tie); c.Strength != 0 && c.Origin != listener && c.Hops <= m.rules.hearsay.MaxHops {
			claims, total = append(claims, c), total+math.Abs(c.Strength)
		}
	}
	left := float64(s.Float64() * total)
	for i, c := range claims {
		if left -= math.Abs(c.Strength); left < 0 || i == len(claims)-1 {
			return c, true
		}
	}
	return Claim{}, false
}
