package society

import (
	"slices"
	"strings"
	"testing"
)

func TestStoriesTellWhatHappened(t *testing.T) {
	s := generate(t, 1, "modern", "people=300")
	for id := range s.All() {
		p, story := person(s, id), s.Story(id)
		told := func(year int, words string) bool {
			return slices.ContainsFunc(story.Moments, func(m Moment) bool { return m.Year == year && strings.Contains(m.Text, words) })
		}
		right := strings.HasPrefix(story.Portrait, p.Name) && strings.HasPrefix(story.Moments[0].Text, "Born") &&
			slices.IsSortedFunc(story.Moments, func(a, b Moment) int { return a.Year - b.Year }) &&
			story.Moments[len(story.Moments)-1].Age <= p.Age && told(p.Born+p.Age, "Died in") == (p.LifeStage == "dead")
		for _, child := range p.Children {
			right = right && told(person(s, child).Born, person(s, child).GivenName)
		}
		for _, c := range s.Couples(id) {
			name := person(s, c.Partner).GivenName
			right = right && (!c.Married || told(c.Wedding, "Married "+name)) && (c.End != "divorce" || told(c.Until, "Divorced "+name))
		}
		if text := story.String(); !right || strings.Contains(text, "%!") || strings.Contains(text, " .") {
			t.Fatalf("%+v\n%s", p, story)
		}
	}
}

func TestMomentsInTheFirstPerson(t *testing.T) {
	for text, want := range map[string]string{
		"Born.":                                  "I was born.",
		"Born in Ely to Ann Lee.":                "I was born in Ely to Ann Lee.",
		"Retired.":                               "I retired.",
		"Could find no work for a year.":         "I could find no work for a year.",
		"Her twin sister Joan died, aged 3.":     "my twin sister Joan died, aged 3.",
		"A son, Hugh, was born and died.":        "my son Hugh was born and died.",
		"Began courting Al through their faith.": "I began courting Al through our faith.",
	} {
		if got := (Moment{Text: text}).Said(); got != want {
			t.Errorf("%q is said as %q, want %q", text, got, want)
		}
	}
}
