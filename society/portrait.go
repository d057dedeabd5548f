package society

import (
	"fmt"
	"slices"
)

func (t *teller) portrait() string {
	p, is := t.p, "is"
	text := fmt.Sprintf("%s, %d,", p.name(), t.age(p))
	if !p.living() {
		is, text = "was", fmt.Sprintf("%s (%d to %d)", p.name(), p.born, p.ended)
	}
	role := bySex(p, "a woman", "a man")
	switch career := t.careerOf(p); {
	case p.state == student:
		role = "a pupil"
		if t.age(p) >= t.spec.SchoolEnds {
			role = "a student"
		}
	case p.state == retired && career != nil:
		role = "a retired " + career.Name
	case p.state == unemployed && career != nil:
		role = "an unemployed " + career.Name
	case career != nil && t.age(p) >= t.spec.SchoolEnds+career.Years:
		role = t.career()
	case !t.adult(p):
		role = bySex(p, "a girl", "a boy")
	}
	text += fmt.Sprintf(" %s %s of %s (heritage: %s; faith: %s).", is, role, t.townName(p.at[townSlot]),
		t.spec.Heritages.Names[p.heritage], t.spec.Faiths.Names[p.faith])
	if t.age(p) < t.spec.Rules.Ages.Friends {
		return text
	}
	if nature := natureOf(p); nature != nil {
		text += fmt.Sprintf(" %s %s %s.", bySex(p, "She", "He"), is, inWords(nature))
	}
	// The first two interests are in heritage and faith, which are told above.
	if keenest := 2 + slices.Index(p.interests[2:], slices.Max(p.interests[2:])); p.interests[keenest] >= 60 {
		text += fmt.Sprintf(" %s great love %s %s.", bySex(p, "Her", "His"), is, t.spec.InterestNames[keenest])
	}
	return text
}

// natureOf names what stands out in someone's personality.
func natureOf(p *record) []string {
	var words []string
	for axis, ends := range [...][3]string{
		{"reserved", "", "outgoing"}, {"practical", "", "imaginative"}, {"hard-headed", "", "warm"}, {"easy-going", "", "orderly"},
	} {
		words = append(words, ends[p.axes[axis]])
	}
	for i, x := range [...]float64{p.intelligence, p.athleticism} {
		words = append(words, [...][3]string{{"slow", "", "clever"}, {"frail", "", "strong"}}[i][count(x >= 0.2)+count(x >= 0.72)])
	}
	if words = slices.DeleteFunc(words, func(w string) bool { return w == "" }); len(words) == 0 {
		return nil
	}
	return words
}
