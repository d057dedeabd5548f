package belief

import (
	"math"
	"os"
	"strings"
	"testing"
)

func TestFaultsInRulesHaveTheirLines(t *testing.T) {
	const start = "layers: [friendship]\nupdates:\n  met: {friendship: 1}\n"
	rule := func(text string) string { return start + "interactions:\n  - {type: met, " + text + "}" }
	for text, want := range map[string]string{
		"":                                            "r.yaml:1: there must be from 1 to 32 layers",
		"layers: [a, a]":                              `1:13: the name "a" is taken`,
		"layers: {a: {halflife: 1d}}":                 `1:14: unknown key "halflife"; did you mean "half_life"?`,
		"layers: {a: {half_life: 1 month}}":           `1:25: "1 month" is not a length of time`,
		start + "  row: {frendship: -1}":              `4:9: unknown layer "frendship"; did you mean "friendship"?`,
		start + "  row: {friendship: }":               "4:9: give the amount",
		start + "  row: {friendship: .inf}":           "4:9: +Inf is not from",
		start + "  given:":                            `4:3: the name "given" is taken`,
		start + "scan: 0":                             "4:7: this must be longer than 0",
		start + "gap: -5":                             `4:6: "-5" is not a length`,
		start + "calendar: {start: 1 May}":            `4:19: "1 may" is not a start`,
		start + "memory: {ties: 0}":                   "4:16: this must be above 0",
		start + "memory: {ties: 1e12}":                "4:16: this is too large",
		start + "hearsay: {trust: 2}":                 "4:18: 2 is not from 0 to 1",
		start + "hearsay: {layer: trust}":             `4:18: unknown layer "trust"`,
		start + "interactions: [{type: mett}]":        `4:23: the type "mett" is not under updates; did you mean "met"?`,
		start + "interactions: [{once: true}]":        "4:16: a rule needs a type",
		rule("days: [sat, sundy]"):                    `5:29: unknown day "sundy"; did you mean "sunday"?`,
		rule("days: []"):                              "5:23: an empty list",
		rule("hours: [8, 16]"):                        `5:25: "8" is not a range of hours`,
		rule("hours: 9-9"):                            "5:24: hours must run from one time of day to another",
		rule("min_scans: 1.5"):                        "5:28: expected a whole number",
		rule("attitude: {min: 1, max: 0}"):            "5:27: max is below min",
		rule("attitude: 1"):                           "5:27: expected a mapping",
		rule("min_duration: 2h, max_duration: 1h30m"): "5:49: max_duration is below",
	} {
		if _, err := ReadConfig("r.yaml", strings.NewReader(text)); err == nil || !strings.Contains(strings.ToLower(err.Error()), strings.ToLower(want)) {
			t.Errorf("%s\ngot %v\nwant %s", text, err, want)
		}
	}
}

func TestCompileChecksAndCopies(t *testing.T) {
	_, err := Compile(Config{Layers: []LayerConfig{{Name: "a", Limit: math.NaN()}}, Updates: []Type{{"x", []Effect{{Layer: "b"}}}}})
	for _, want := range []string{"scan: the time", "layers.0.limit: NaN", `updates.0.0: unknown layer "b"`} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	config := must(ReadConfig("", strings.NewReader(village)))
	m := must(Compile(config)).NewMind(0)
	config.Interactions[0].Attitude.Min, config.Updates[0].Effects[0].Forward = 9, 9
	check(t, m.Observe(0, []Contact{{A: 1, B: 2}}))
	near(t, "the strength", m.Strength(0, tie(1, 2)), 1)
}

func TestTheManualsRulesCompile(t *testing.T) {
	blocks := strings.Split(string(must(os.ReadFile("../docs/beliefs.md"))), "```yaml\n")[1:]
	if len(blocks) == 0 {
		t.Fatal("the manual has no rules")
	}
	for _, block := range blocks {
		if text, _, _ := strings.Cut(block, "```"); !strings.HasPrefix(text, "beliefs:") { // that is a scenario's key
			rulesOf(text)
		}
	}
}
