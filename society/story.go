package society

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// A Story is one person's life in words.
type Story struct {
	Portrait string   `json:"portrait"` // who they are now
	Moments  []Moment `json:"moments"`  // in order
}

// A Moment is something that happened in a life.
type Moment struct {
	Year int    `json:"year"`
	Age  int    `json:"age"`
	Text string `json:"text"`

	rank int // orders the moments of one year
}

// Said is the moment's text in the first person, to follow a lead such as "In 1320 ".
func (m Moment) Said() string {
	first, rest, _ := strings.Cut(strings.Replace(m.Text, " through their faith", " through our faith", 1), " ")
	switch strings.TrimSuffix(first, ".") {
	case "His", "Her":
		first = "my"
	case "A":
		first = "my"
		rest = strings.Replace(strings.Replace(rest, ", ", " ", 1), ", was born", " was born", 1)
	case "Born":
		first = "I was " + strings.ToLower(first)
	default:
		first = "I " + strings.ToLower(first)
	}
	return strings.TrimSpace(first + " " + rest)
}

// String lays a story out as plain text, with a line for each moment.
func (st Story) String() string {
	var b strings.Builder
	b.WriteString(st.Portrait + "\n\n")
	for i, m := range st.Moments {
		if i > 0 && m.Year == st.Moments[i-1].Year {
			fmt.Fprintf(&b, "%12s%s\n", "", m.Text)
		} else {
			fmt.Fprintf(&b, "%5d %4s  %s\n", m.Year, fmt.Sprintf("(%d)", m.Age), m.Text)
		}
	}
	return b.String()
}

// Story tells someone's life. For an unknown ID it is empty.
func (s *Society) Story(id ID) Story {
	p := s.known(id)
	if p == nil {
		return Story{}
	}
	t := &teller{Society: s, p: p}
	t.tellBirth()
	t.tellPlaces()
	t.tellLove()
	t.tellKin()
	t.tellFriends()
	if p.state == dead {
		t.say(p.ended, rankEnd, "Died in %s.", s.townName(p.at[townSlot]))
	} else if p.state == departed {
		t.say(p.ended, rankEnd, "Went away for good.")
	}
	slices.SortStableFunc(t.moments, func(a, b Moment) int { return cmp.Or(a.Year-b.Year, a.rank-b.rank) })
	return Story{t.portrait(), t.moments}
}

const (
	rankBirth = iota
	rankLove
	rankHome
	rankWork
	rankLeisure
	rankKin
	rankEnd
)

type teller struct {
	*Society
	p       *record
	moments []Moment
}

// say adds a moment, if it fell within the person's life.
func (t *teller) say(year int16, rank int, format string, args ...any) {
	if year >= t.p.born && year <= t.p.ended && int(year) <= t.year {
		t.moments = append(t.moments, Moment{int(year), int(year - t.p.born), fmt.Sprintf(format, args...), rank})
	}
}

func bySex(p *record, hers, his string) string { return [...]string{female: hers, male: his}[p.sex] }

func maidenName(p *record) string { return strings.TrimSpace(p.given + " " + p.birthName) }

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiouAEIOU") {
		return "an " + noun
	}
	return "a " + noun
}

// inWords joins items as "a, b and c".
func inWords(items []string) string {
	if n := len(items) - 1; n > 0 {
		return strings.Join(items[:n], ", ") + " and " + items[n]
	}
	return strings.Join(items, "")
}

// at says where something happened, with a space before it, or nothing.
func (t *teller) at(id PlaceID) string {
	switch pl := t.Place(id); pl.Kind {
	case "":
		return ""
	case spec.NeighbourhoodKind:
		return ", a neighbour in " + pl.Name
	case "faith":
		return " through their faith"
	case spec.ClubKind:
		return " through " + pl.Name
	default:
		return " at " + pl.Name
	}
}

func (t *teller) tellBirth() {
	var parents []string
	for _, q := range t.parentsOf(t.p) {
		if t.remembered(q) {
			parents = append(parents, maidenName(q))
		}
	}
	text := "Born"
	if t.p.birthName != t.p.family {
		text += " " + maidenName(t.p)
	}
	if i := slices.IndexFunc(t.p.spans, func(sp span) bool { return t.Place(sp.place).Kind == "town" }); i >= 0 {
		text += " in " + t.Place(t.p.spans[i].place).Name
	}
	if parents != nil {
		text += " to " + inWords(parents)
	}
	t.say(t.p.born, rankBirth, "%s.", text)
}

func (t *teller) tellPlaces() {
	var moved int16
	var worked bool
	var clubs []PlaceID
	for _, sp := range t.p.spans {
		switch pl := t.Place(sp.place); pl.Kind {
		case "town":
			if moved = sp.from; sp.from > t.p.born {
				t.say(sp.from, rankHome, "Moved to %s.", pl.Name)
			}
		case spec.NeighbourhoodKind:
			if sp.from != moved {
				t.say(sp.from, rankHome, "Moved house to %s.", pl.Name)
			}
		case spec.SchoolKind:
			t.say(sp.from, rankWork, "Started at %s.", pl.Name)
		case spec.CollegeKind:
			t.say(sp.from, rankWork, "Went to %s, to become %s.", pl.Name, t.career())
		case spec.WorkplaceKind:
			if worked {
				t.say(sp.from, rankWork, "Took a job at %s.", pl.Name)
			} else {
				t.say(sp.from, rankWork, "Began work as %s at %s.", t.career(), pl.Name)
			}
			worked = true
		case "unemployment":
			t.say(sp.from, rankWork, "Could find no work%s.", t.lasted(sp))
		case spec.ClubKind:
			// A club that was soon dropped, or joined again, is not worth the telling.
			if (sp.to == ongoing || sp.to-sp.from >= 8) && !slices.Contains(clubs, sp.place) {
				clubs = append(clubs, sp.place)
				t.say(sp.from, rankLeisure, "Joined %s.", pl.Name)
			}
		}
	}
	if worked {
		t.say(t.p.born+int16(t.spec.Rules.Ages.Retire), rankWork, "Retired.")
	}
}

func (t *teller) lasted(sp span) string {
	if sp.to == ongoing || sp.to == sp.from {
		return ""
	} else if sp.to-sp.from == 1 {
		return " for a year"
	}
	return fmt.Sprintf(" for %d years", sp.to-sp.from)
}

func (t *teller) career() string {
	if career := t.careerOf(t.p); career != nil {
		return withArticle(career.Name)
	}
	return "a worker"
}

func (t *teller) tellLove() {
	for i, c := range t.Couples(t.p.id) {
		u := &t.unions[t.p.unions[i]]
		q := t.people[u.other(t.p.id)]
		t.say(u.began, rankLove, "Began courting %s%s.", maidenName(q), strings.Replace(t.at(u.met), " at ", ", met at ", 1))
		t.say(u.wed, rankLove, "Married %s.", q.given)
		switch {
		case c.End == string(Divorce):
			t.say(u.ended, rankLove, "Divorced %s.", q.given)
		case c.End == string(BreakUp):
			t.say(u.ended, rankLove, "Parted from %s.", q.given)
		case q.ended == u.ended && c.Married:
			t.tellLoss(q, bySex(q, "wife", "husband"))
		case q.ended == u.ended:
			t.tellLoss(q, "sweetheart")
		}
	}
}

func (t *teller) tellKin() {
	for _, q := range t.parentsOf(t.p) {
		t.tellLoss(q, bySex(q, "mother", "father"))
	}
	for _, id := range t.siblingsOf(t.p) {
		q := t.people[id]
		sibling := bySex(q, "sister", "brother")
		if q.mother != t.p.mother || q.father != t.p.father {
			sibling = "half-" + sibling
		} else if q.born == t.p.born {
			sibling = "twin " + sibling
		}
		t.tellChild(q, sibling)
	}
	grandchildren := []ID{}
	for _, id := range t.p.children {
		q := t.people[id]
		t.tellChild(q, bySex(q, "daughter", "son"))
		grandchildren = append(grandchildren, q.children...)
	}
	if eldest := t.byAge(grandchildren); len(eldest) > 0 {
		q := t.people[eldest[0]]
		t.say(q.born, rankKin, "Became a %s to %s.", bySex(t.p, "grandmother", "grandfather"), q.given)
	}
}

func (t *teller) tellChild(q *record, relation string) {
	if q.state == dead && q.ended == q.born {
		t.say(q.born, rankKin, "A %s, %s, was born and died.", relation, q.given)
		return
	}
	t.say(q.born, rankKin, "A %s, %s, was born.", relation, q.given)
	t.tellLoss(q, relation)
}

func (t *teller) tellLoss(q *record, relation string) {
	if whose := bySex(t.p, "Her", "His"); q.state == dead {
		t.say(q.ended, rankKin, "%s %s %s died, aged %d.", whose, relation, q.given, t.age(q))
	} else if q.state == departed && !(t.p.state == departed && t.p.ended == q.ended) {
		t.say(q.ended, rankKin, "%s %s %s went away for good.", whose, relation, q.given)
	}
}

// tellFriends tells how the three closest friendships began. It takes some years
// to become close.
func (t *teller) tellFriends() {
	friends := slices.DeleteFunc(t.Ties(t.p.id), func(tie Tie) bool { return tie.Kind != "friend" })
	closeness := func(tie Tie) float64 { return tie.Strength * float64(min(1+t.year-tie.Since, 10)) }
	slices.SortStableFunc(friends, func(a, b Tie) int { return cmp.Compare(closeness(b), closeness(a)) })
	for _, tie := range friends[:min(len(friends), 3)] {
		how := t.at(tie.Origin)
		if tie.Through != 0 {
			how = " through " + t.people[tie.Through].name()
		}
		t.say(int16(tie.Since), rankLeisure, "Became close friends with %s%s.", t.people[tie.Other].name(), how)
	}
}
