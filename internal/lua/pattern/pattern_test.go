package pattern_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/lua/pattern"
)

func TestAgreesWithRegexp(t *testing.T) {
	classes := [][2]string{{"a", "a"}, {"b", "b"}, {".", "."}, {"%d", `\d`}, {"%A", "[^a-z]"}, {"[^a1]", "[^a1]"}, {"[%-b-c]", `[\-b-c]`}}
	repeats := [][2]string{{"", ""}, {"*", "*"}, {"+", "+"}, {"?", "?"}, {"-", "*?"}}
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		m, twin := pattern.Matcher{Steps: 1e6}, ""
		for range random.IntN(5) {
			class, repeat := classes[random.IntN(len(classes))], repeats[random.IntN(len(repeats))]
			m.Pattern += "(" + class[0] + repeat[0] + ")"
			twin += "(" + class[1] + repeat[1] + ")"
		}
		for range random.IntN(10) {
			m.Subject += string("aabc1-"[random.IntN(6)])
		}
		var got []int
		start, end, err := m.Find(0, false)
		if start >= 0 {
			got = []int{start, end}
			for _, c := range m.Captures() {
				got = append(got, c.Start, c.End)
			}
		}
		if want := regexp.MustCompile(twin).FindStringSubmatchIndex(m.Subject); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q in %q: got %v, %v, want %v", m.Pattern, m.Subject, got, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	m := pattern.Matcher{Pattern: strings.Repeat("a*", 30) + "b", Subject: strings.Repeat("a", 30), Steps: 1e5}
	if _, _, err := m.Find(0, false); !errors.Is(err, pattern.ErrSteps) {
		t.Errorf("endless backtracking gave %v", err)
	}
	m = pattern.Matcher{Pattern: strings.Repeat("a?", 1e5), Steps: 1e9}
	if _, _, err := m.Find(0, false); err == nil || !strings.Contains(err.Error(), "too complex") {
		t.Errorf("deep recursion gave %v", err)
	}
}
