package belief

import (
	"math"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/chance"
)

const village = `
scan: 1h
layers: {liking: {half_life: 1d}, trust: }
interactions: [{type: chat, attitude: {min: 0}}, {type: row, attitude: {max: -0.5}}]
updates:
  chat: {liking: 1}
  row: {liking: {forward: -2, back: -1}}
  confirmed: {trust: {observer: 1}}
  contradicted: {trust: {observer: -2}}
hearsay: {trust: 0.5, layer: trust, full: 4, max_hops: 3}
`

func says(teller Person, t Tie, strength float64) Claim { return Claim{t, strength, teller, teller, 1} }

func TestHearsayIsWeighedByTrust(t *testing.T) {
	m, about := rulesOf(village).NewMind(0), tie(8, 9)
	check(t, m.Believe(0, Tie{0, 1, 1}, 2))  // trust 0.75
	check(t, m.Believe(0, Tie{0, 2, 1}, -2)) // 0.25
	check(t, m.Believe(0, Tie{0, 3, 1}, -9)) // 0
	for range 5 {
		must(m.Hear(0, says(2, about, 8)))
	}
	near(t, "a doubted claim, however often repeated,", m.Strength(0, about), 2)
	near(t, "a day later it", m.Strength(Day, about), 1)
	must(m.Hear(0, says(1, about, 4)))
	near(t, "with a second teller it", m.Strength(0, about), 0.25*8+0.75*4)
	must(m.Hear(0, says(4, about, 0)))
	near(t, "with a stranger's denial it", m.Strength(0, about), 5/1.5)

	for why, c := range map[string]Claim{
		"no trust":                   says(3, tie(5, 6), 1),
		"too many hops":              {tie(5, 6), 1, 1, 7, 4},
		"an echo":                    {tie(5, 6), 1, 1, 0, 2},
		"the hearer's own tie":       says(1, tie(0, 6), 1),
		"one origin, by a worse way": {about, 100, 5, 1, 2},
	} {
		if must(m.Hear(0, c)) {
			t.Errorf("kept a claim despite %s", why)
		}
	}
	must(m.Hear(0, says(5, about, 0)))
	var tellers []Person
	for _, h := range m.Evidence(0, about).Heard {
		tellers = append(tellers, h.Teller)
	}
	if !slices.Equal(tellers, []Person{1, 4, 5}) {
		t.Errorf("the least trusted should make way, but the tellers are %v", tellers)
	}
	if got := m.Beliefs(30*Day, 0); got != nil {
		t.Errorf("after a month: %v", got)
	}
}

func TestALiarIsFoundOut(t *testing.T) {
	rules := rulesOf(village)
	m, liar := rules.NewMind(0), rules.NewMind(1)
	must(m.Hear(0, liar.Lie(tie(2, 3), -4)))
	must(m.Hear(0, liar.Lie(tie(4, 5), 8)))
	must(m.Hear(0, says(6, tie(2, 3), 1)))
	near(t, "the other lie", m.Strength(0, tie(4, 5)), 4)
	for now := range int64(3) {
		check(t, m.Observe(now, []Contact{{A: 2, B: 3}}))
		must(m.Hear(now, liar.Lie(tie(2, 3), -5)))
	}
	near(t, "trust in the liar, who is judged once for one lie,", m.Trust(2, 1), 0.25)
	near(t, "trust in the honest teller", m.Trust(2, 6), 0.625)
	if got := m.Strength(2, tie(4, 5)); math.Abs(got-2) > 1e-9 || m.Evidence(2, Tie{0, 1, 1}).Seen.Type != Contradicted {
		t.Errorf("the other lie still has strength %v", got)
	}
}

func TestARumourIsTracedAndDiesOut(t *testing.T) {
	rules, about := rulesOf(village), tie(8, 9)
	minds := []*Mind{rules.NewMind(0)}
	check(t, minds[0].Believe(0, about, 16))
	for i := range Person(4) {
		claim, _ := minds[i].Tell(0, about)
		minds = append(minds, rules.NewMind(i+1))
		must(minds[i+1].Hear(0, claim))
	}
	for i, want := range []float64{16, 8, 4, 2, 0} {
		near(t, "the strength along the chain", minds[i].Strength(0, about), want)
	}
	if got, want := minds[3].Evidence(0, about).Heard, []Testimony{{Claim{about, 4, 2, 0, 3}, 0, 0.5}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	minds[3].Forget(0)
	if got := minds[3].Evidence(0, about).Heard[0].Origin; got != 2 {
		t.Errorf("the origin is %d", got)
	}
	if minds[3].Forget(2); minds[3].Strength(0, about) != 0 {
		t.Error("a forgotten teller is still believed")
	}
}

func TestTalkNeverOutgrowsItsSource(t *testing.T) {
	rules, s := rulesOf("scan: 1\nlayers: [a]\nhearsay: {trust: 1}"), chance.New(2)
	var minds []*Mind
	for i := range Person(12) {
		minds = append(minds, rules.NewMind(i))
	}
	check(t, minds[0].Believe(0, tie(20, 21), 3))
	check(t, minds[1].Believe(0, tie(20, 21), 3))
	for range 3000 {
		teller, listener := minds[s.IntN(12)], minds[s.IntN(12)]
		if c, ok := teller.Gossip(0, listener.Self(), &s); ok {
			must(listener.Hear(0, c))
		}
	}
	for _, m := range minds {
		near(t, "the belief", m.Strength(0, tie(20, 21)), 3)
	}
}

func TestGossipFollowsStrength(t *testing.T) {
	m, s := rulesOf(village).NewMind(0), chance.New(3)
	check(t, m.Believe(0, tie(1, 2), 1))
	check(t, m.Believe(0, tie(3, 4), -3))
	check(t, m.Believe(0, tie(3, 5), 100))
	told := map[Tie]float64{}
	for range 4000 {
		c, _ := m.Gossip(0, 5, &s)
		told[c.Tie]++
	}
	if len(told) != 2 || math.Abs(told[tie(1, 2)]-1000) > 4*math.Sqrt(4000*0.25*0.75) {
		t.Errorf("told %v", told)
	}
}
