package belief

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/folkwork/folkwork/chance"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func rulesOf(text string) *Rules {
	return must(Compile(must(ReadConfig("rules.yaml", strings.NewReader(text)))))
}

func tie(from, to Person) Tie { return Tie{From: from, To: to} }

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-12*max(1, math.Abs(want))) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

const everyContact = "scan: 1\ninteractions: [{type: met}]\nupdates: {met: {knows: 1}}\n"

// The twin keeps every scan, finds runs by looking back, and adds up each update's own decay.
func TestAgainstANaiveTwin(t *testing.T) {
	const people, scan, halfLife = 7, 20 * Minute, 2 * Day
	m := rulesOf(`
scan: 20m
calendar: {start: 2024-03-01 13:00}
layers: {liking: {half_life: 2d, faint: 1e-300}, work: }
interactions:
  - {type: late, min_scans: 3, days: fri-sun, hours: 22:00-02:00, attitude: {min: 0}}
  - {type: shift, min_duration: 1h, max_duration: 100m, days: [mon, wed], hours: [8-12, 13-17]}
  - {type: snub, attitude: {max: -0.5}, response: {min: 0.5}}
updates:
  late: {liking: 2}
  shift: {work: 1, liking: 0.25}
  snub: {liking: {forward: -1, back: -3}}
`).NewMind(99)
	s := chance.New(1)
	const scans = 1500
	var met [scans][people][people]bool
	want := map[Tie]float64{}
	for n := range scans {
		var contacts []Contact
		for a := range Person(people) {
			for b := range a {
				if s.Chance(0.7) {
					contacts = append(contacts, Contact{A: a, B: b, Attitude: 2*s.Float64() - 1, Response: 2*s.Float64() - 1})
				}
			}
		}
		contacts = contacts[:min(len(contacts), 16)]
		check(t, m.Observe(int64(n)*scan, contacts))
		when := time.Date(2024, 3, 1, 13, 20*n, 0, 0, time.UTC)
		day, hour := when.Weekday(), when.Hour()
		left := math.Pow(0.5, float64(int64(scans-n)*scan)/halfLife)
		for _, seen := range contacts {
			for _, c := range []Contact{seen, {A: seen.B, B: seen.A, Attitude: seen.Response, Response: seen.Attitude}} {
				met[n][c.A][c.B] = true
				run := 0
				for run <= n && met[n-run][c.A][c.B] {
					run++
				}
				if run >= 3 && (day >= time.Friday || day == time.Sunday) && (hour >= 22 || hour < 2) && c.Attitude >= 0 {
					want[tie(c.A, c.B)] += 2 * left
				}
				if run >= 3 && run <= 5 && (day == time.Monday || day == time.Wednesday) && hour >= 8 && hour < 17 && hour != 12 {
					want[Tie{c.A, c.B, 1}]++
					want[tie(c.A, c.B)] += 0.25 * left
				}
				if c.Attitude <= -0.5 && c.Response >= 0.5 {
					want[tie(c.A, c.B)] -= left
					want[tie(c.B, c.A)] -= 3 * left
				}
			}
		}
	}
	got := append(m.Beliefs(scans*scan, 0), m.Beliefs(scans*scan, 1)...)
	if len(got) != len(want) || len(want) != 2*people*(people-1) {
		t.Fatalf("%d beliefs, want %d", len(got), len(want))
	}
	for _, b := range got {
		near(t, fmt.Sprint(b.Tie), b.Strength, want[b.Tie])
	}
}

func TestARuleWaitsForSoManyMeetings(t *testing.T) {
	m := rulesOf(`
scan: 10
layers: [regulars]
interactions: [{type: again, min_meetings: 3, once: true}]
updates: {again: {regulars: 1}}
`).NewMind(0)
	for i, want := range []float64{0, 0, 1, 2} {
		check(t, m.Observe(int64(i+1)*1000*Second, []Contact{{A: 1, B: 2}}))
		near(t, "the tie", m.Strength(0, Tie{1, 2, 0}), want)
	}
}

func TestChannelsGapsRepeatsAndOnce(t *testing.T) {
	m := rulesOf(`
scan: 10
gap: 10
layers: [scans, meetings]
interactions: [{type: scan}, {type: scan, min_scans: 2}, {type: meeting, min_scans: 2, once: true}]
updates: {scan: {scans: 1}, meeting: {meetings: 1}}
`).NewMind(0)
	m.Tally = &Tally{}
	for _, now := range []int64{10, 30, 40, 61, 100, 110} {
		check(t, m.Observe(now*Second, []Contact{{A: 2, B: 1}, {A: 1, B: 2}}))
	}
	near(t, "scans", m.Strength(0, Tie{2, 1, 0}), 6)
	near(t, "meetings", m.Strength(0, Tie{1, 2, 1}), 2)
	e := m.Evidence(0, tie(2, 1))
	if want := (Sighting{6, 6, 10 * Second, 110 * Second, "scan"}); *e.Seen != want {
		t.Errorf("seen %+v", e.Seen)
	}
	want := Channel{Contact{A: 1, B: 2}, 90 * Second, 110 * Second, 2, 3, time.Monday, 110 * Second}
	if *e.Channel != want || !slices.Equal(m.Channels(), []Channel{want}) {
		t.Errorf("channel %+v", e.Channel)
	}
	if m.Tally.Repeated != 6 || m.Tally.Counted[0] != 6 || m.Tally.Counted[1] != 2 {
		t.Errorf("tally %+v", m.Tally)
	}
}

func TestRulesInGo(t *testing.T) {
	plain := rulesOf("scan: 1\nlayers: [fear, liking]\nupdates: {attack: {liking: {back: -1, observer: -2}}, parry: }")
	f1 := func(_ Person, c Channel) (string, string) {
		if c.Response < 0 && c.Scans > 1 {
			return "parry", "attack"
		}
		return "", ""
	}
	m := plain.With(f1, func(_ Person, _ int64, i Interaction) []Update {
		if i.Type == "parry" {
			return []Update{{tie(i.Actor, i.Other), 5}}
		}
		return nil
	}).NewMind(9)
	other := plain.NewMind(9)
	for now := range int64(2) {
		check(t, m.Observe(now*Second, []Contact{{A: 4, B: 3, Attitude: -1}}))
		check(t, other.Observe(now*Second, []Contact{{A: 4, B: 3, Attitude: -1}}))
	}
	check(t, m.Witness(Second, Interaction{4, 3, "attack"}))
	if got, want := m.BeliefsAbout(0, 4), []Belief{{Tie{3, 4, 0}, 5}, {Tie{3, 4, 1}, -2}, {Tie{9, 4, 1}, -4}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if got := other.BeliefsAbout(0, 4); got != nil {
		t.Errorf("With changed the shared rules: %v", got)
	}
	typo := plain.With(func(Person, Channel) (string, string) { return "atack", "" }, nil).NewMind(0)
	if err := typo.Observe(0, []Contact{{A: 1, B: 2}}); err == nil || !strings.Contains(err.Error(), `did you mean "attack"`) {
		t.Errorf("got %v", err)
	}
	stray := plain.With(nil, func(Person, int64, Interaction) []Update { return []Update{{Tie{1, 2, 7}, 1}} }).NewMind(0)
	if err := stray.Witness(0, Interaction{1, 2, "parry"}); err == nil || !strings.Contains(err.Error(), "no layer 7") {
		t.Errorf("got %v", err)
	}
}

func TestMisuseChangesNothing(t *testing.T) {
	m := rulesOf(everyContact + "layers: [knows]\nhearsay: {trust: 1}").NewMind(0)
	check(t, m.Observe(5, []Contact{{A: 1, B: 2}}))
	before := string(must(m.MarshalBinary()))
	_, noHops := m.Hear(6, Claim{Tie: tie(1, 2), Teller: 3, Origin: 3})
	for says, err := range map[string]error{
		"cannot go back": m.Observe(4, nil),
		"out of range":   m.Observe(math.MaxInt64, nil),
		"both are 3":     m.Observe(6, []Contact{{A: 1, B: 2}, {A: 3, B: 3}}),
		"a NaN":          m.Observe(6, []Contact{{A: 1, B: 2, Salience: math.NaN()}}),
		"not +Inf":       m.Believe(6, tie(1, 2), math.Inf(1)),
		"no layer 1":     m.Believe(6, Tie{1, 2, 1}, 1),
		"unknown type":   m.Witness(6, Interaction{1, 2, Confirmed}),
		"1 hop or more":  noHops,
	} {
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	if string(must(m.MarshalBinary())) != before || m.Strength(9, Tie{1, 2, 200}) != 0 {
		t.Error("the mind has changed")
	}
}

func TestBeliefsFadeAndAreForgotten(t *testing.T) {
	m := rulesOf(everyContact + "layers: {knows: {half_life: 1d, faint: 0.9, limit: 8}}").NewMind(0)
	check(t, m.Believe(0, tie(1, 2), 100))
	near(t, "after 3 days", m.Strength(3*Day, tie(1, 2)), 1)
	if got := m.Beliefs(4*Day, 0); got != nil {
		t.Errorf("after 4 days: %v", got)
	}
	near(t, "asking later changed the past, which", m.Strength(Day, tie(1, 2)), 4)
	check(t, m.Observe(4*Day, []Contact{{A: 1, B: 2}}))
	if got := *m.Evidence(4*Day, tie(1, 2)).Seen; got != (Sighting{1, 1, 4 * Day, 4 * Day, "met"}) {
		t.Errorf("a forgotten tie starts afresh, but got %+v", got)
	}
}

func TestAttentionInACrowd(t *testing.T) {
	rules := rulesOf(everyContact + "layers: [knows]\nmemory: {attention: 3}")
	m := rules.NewMind(0)
	m.Tally = &Tally{}
	check(t, m.Observe(0, []Contact{{A: 5, B: 6}}))
	check(t, m.Observe(Second, []Contact{
		{A: 1, B: 2, Salience: 8}, {A: 3, B: 4, Salience: 9}, {A: 6, B: 5}, {A: 7, B: 0, Salience: -1}, {A: 0, B: 7, Salience: -1},
	}))
	var noticed []Person
	for _, c := range m.Channels() {
		noticed = append(noticed, c.A)
	}
	if !slices.Equal(noticed, []Person{0, 3, 5}) || m.Tally.Unnoticed != 1 {
		t.Errorf("noticed %v, with %+v", noticed, m.Tally)
	}

	// Among equals, each of 10 pairs is noticed by 3 observers in 10: 600 ± 20.5 of 2,000.
	var crowd []Contact
	for i := range Person(10) {
		crowd = append(crowd, Contact{A: i, B: i + 10})
	}
	var times [10]float64
	for self := range Person(2000) {
		m.Reset(100 + self)
		check(t, m.Observe(0, crowd))
		for _, c := range m.Channels() {
			times[c.A]++
		}
	}
	if slices.Min(times[:]) < 520 || slices.Max(times[:]) > 680 {
		t.Errorf("attention is uneven: %v", times)
	}
}

func TestAFullMindKeepsWhatIsStrong(t *testing.T) {
	m := rulesOf(everyContact + "layers: [knows]\nmemory: {ties: 16, channels: 8}").NewMind(0)
	m.Tally = &Tally{}
	check(t, m.Believe(0, tie(7, 8), -5))
	for n := range Person(1000) {
		check(t, m.Observe(int64(n)*Second, []Contact{{A: 1, B: 2}, {A: 10 + n, B: 11 + n}}))
	}
	beliefs := m.Beliefs(0, 0)
	if len(beliefs) > 16 || len(beliefs)+m.Tally.Displaced != 2003 || len(m.Channels()) > 8 {
		t.Errorf("%d beliefs, %d channels, %+v", len(beliefs), len(m.Channels()), m.Tally)
	}
	if m.Strength(0, tie(2, 1)) != 1000 || m.Strength(0, tie(7, 8)) != -5 || m.Evidence(0, tie(1, 2)).Channel.Scans != 1000 {
		t.Errorf("lost a strong belief: %v", beliefs)
	}
}

func TestAFullMindTakesUnder24KB(t *testing.T) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	rules := rulesOf(everyContact + "layers: [knows]\nhearsay: {trust: 1}")
	minds := make([]*Mind, 200)
	before := heap()
	for i := range minds {
		minds[i] = rules.NewMind(0)
		for n := range Person(500) {
			check(t, minds[i].Observe(0, []Contact{{A: 1, B: 2 + n}}))
			must(minds[i].Hear(0, Claim{tie(2, 3+n), 1, 1, 1, 1}))
		}
	}
	each := (heap() - before) / float64(len(minds))
	if t.Logf("%.0f bytes each", each); each > 24_000 || len(minds[0].Beliefs(0, 0)) < 200 {
		t.Fail()
	}
}
