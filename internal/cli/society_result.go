package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/society"
)

// A societyResult is what folk society did and found.
type societyResult struct {
	*society.Summary
	Digest string `json:"digest"`

	Added  []society.ID     `json:"added,omitzero"`
	Killed []society.ID     `json:"killed,omitzero"`
	Person *life            `json:"person,omitzero"`
	Found  []society.Person `json:"found,omitzero"`
	Shares object           `json:"shares,omitzero"`
	Groups []group          `json:"groups,omitzero"`
	Files  []string         `json:"files,omitzero"`
}

type life struct {
	society.Person
	Story   society.Story    `json:"story"`
	Ties    []society.Tie    `json:"ties"`
	Couples []society.Couple `json:"couples"`
	History []society.Spell  `json:"history"`
}

type group struct {
	society.Place
	Members int `json:"members"`
}

func (r *societyResult) change(who *chooser, f *societyFlags) error {
	for _, text := range f.add {
		traits, err := parseTraits(text)
		if err != nil {
			return err
		}
		id, err := who.Add(traits)
		if err != nil {
			return fmt.Errorf("--add: %w", err)
		}
		r.Added = append(r.Added, id)
	}
	for _, text := range f.addCouple {
		one, other, _ := strings.Cut(text, "+")
		first, firstErr := parseTraits(one)
		second, secondErr := parseTraits(other)
		if err := cmp.Or(firstErr, secondErr); err != nil {
			return err
		}
		a, b, err := who.AddCouple(first, second)
		if err != nil {
			return fmt.Errorf("--add-couple: %w", err)
		}
		r.Added = append(r.Added, a, b)
	}
	if _, err := who.forEach("--expand", f.expand, who.Expand); err != nil {
		return err
	}
	var err error
	r.Killed, err = who.forEach("--kill", f.kill, who.Kill)
	return err
}

// forEach does something to each of the people whom a flag names.
func (c *chooser) forEach(flag string, names []string, do func(society.ID) error) (ids []society.ID, err error) {
	for _, name := range names {
		id, err := c.choose(name)
		if err == nil {
			err = do(id)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func (r *societyResult) ask(who *chooser, f *societyFlags, find bool) error {
	if f.person != "" {
		id, err := who.choose(f.person)
		if err != nil {
			return fmt.Errorf("--person: %w", err)
		}
		p, _ := who.Person(id)
		r.Person = &life{p, who.Story(id), append([]society.Tie{}, who.Ties(id)...), who.Couples(id), who.History(id)}
	}
	if find || f.relation != "" {
		search := who.Find
		if r.Person != nil {
			search = func(query string) ([]society.ID, error) {
				return who.Among(r.Person.ID, cmp.Or(f.relation, "anyone"), query)
			}
		}
		ids, err := search(f.find)
		if err != nil {
			return fmt.Errorf("--find: %w", err)
		}
		r.Found = make([]society.Person, len(ids))
		for i, id := range ids {
			r.Found[i], _ = who.Person(id)
		}
	}
	for _, trait := range f.shares {
		shares, err := who.Shares(trait)
		if err != nil {
			return fmt.Errorf("--shares: %w", err)
		}
		r.Shares = append(r.Shares, member{trait, shares})
	}
	if f.groups {
		r.Groups = []group{}
		members := who.Members(who.Year())
		for _, place := range who.Places() {
			r.Groups = append(r.Groups, group{place, len(members[place.ID])})
		}
		slices.SortStableFunc(r.Groups, func(a, b group) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Type, b.Type)) })
	}
	return nil
}

func (r *societyResult) asked() bool {
	return r.Person != nil || r.Found != nil || r.Shares != nil || r.Groups != nil
}

// print writes each part of the result, with empty lines between them.
func (r *societyResult) print(w io.Writer, s *society.Society) {
	var parts []string
	part := func(wanted bool, write func(w io.Writer)) {
		if wanted {
			var b strings.Builder
			write(&b)
			parts = append(parts, b.String())
		}
	}
	part(r.Summary != nil, r.printSummary)
	part(r.Summary != nil && r.People > 0, r.printPyramid)
	part(r.Added != nil, func(w io.Writer) { printPeople(w, s, "Added:", r.Added) })
	part(r.Killed != nil, func(w io.Writer) { printPeople(w, s, "Killed:", r.Killed) })
	part(r.Person != nil && r.Found == nil, func(w io.Writer) { r.Person.print(w, s) })
	part(r.Found != nil, func(w io.Writer) { r.printFound(w, s) })
	for _, m := range r.Shares {
		part(true, func(w io.Writer) { printShares(w, m.key, m.value.([]society.Share)) })
	}
	part(r.Groups != nil, r.printGroups)
	part(r.Files != nil, func(w io.Writer) { fmt.Fprintf(w, "Wrote %s\n", strings.Join(r.Files, ", ")) })
	for line := range strings.Lines(strings.Join(parts, "\n")) {
		fmt.Fprintln(w, store.Plain(strings.TrimSuffix(line, "\n")))
	}
}

func headcount(n int) string {
	return strings.Replace(count(n, "person"), "persons", "people", 1)
}

func (r *societyResult) printSummary(w io.Writer) {
	fmt.Fprintf(w, "%s in %d: %s (%s, %s, seed %d)\n", r.Town, r.Year, headcount(r.People), r.Preset, r.Model, r.Seed)
	labels := func(shares []society.Share) string {
		var words []string
		for _, share := range shares[:min(len(shares), 7)] {
			words = append(words, fmt.Sprintf("%s %.0f%%", share.Value, 100*share.Share))
		}
		return strings.Join(words, ", ") + strings.Repeat(", ...", min(len(shares)/8, 1))
	}
	rows := [][]string{{"living in town", headcount(r.Local)}, {"heritage", labels(r.Heritages)}, {"faith", labels(r.Faiths)}}
	row := func(measured bool, name, format string, args ...any) {
		if measured {
			rows = append(rows, []string{name, fmt.Sprintf(format, args...)})
		}
	}
	row(r.Households > 0, "homes", "%s, of %.2f people on average", count(r.Households, "household"), r.HouseholdSize)
	row(r.Marriages > 0, "couples", "%s; husbands are older by %.1f years", count(r.Marriages, "marriage"), r.SpouseAgeGap)
	row(r.LifeExpectancyWomen*r.LifeExpectancyMen > 0, "life expectancy", "%.1f for women, %.1f for men", r.LifeExpectancyWomen, r.LifeExpectancyMen)
	row(r.Fertility > 0, "fertility", "%.2f children for each woman", r.Fertility)
	row(true, "network", "%s (%s), %.1f for each person", count(r.Summary.Ties, "tie"), count(r.Friendships, "friendship"), r.MeanDegree)
	row(r.Summary.Ties > 0, "", "clustering %.3f, assortativity %+.3f, mean path %.1f", r.Clustering, r.Assortativity, r.MeanPath)
	row(true, "digest", "%s", r.Digest)
	printTable(w, rows)
}

func (r *societyResult) printPyramid(w io.Writer) {
	const band, width = 10, 26
	bands := make([][2]int, (max(len(r.Women), len(r.Men))+band-1)/band)
	most := 1
	for sex, ages := range [][]int{r.Women, r.Men} {
		for age, n := range ages {
			bands[age/band][sex] += n
			most = max(most, bands[age/band][sex])
		}
	}
	side := width + len(fmt.Sprint(most)) + 3
	fmt.Fprintf(w, "%*s   age   men\n", side, "women")
	for i, n := range slices.Backward(bands) {
		bar := func(n int) string { return strings.Repeat("#", (n*width+most/2)/most) }
		fmt.Fprintf(w, "%*s %3d-%-3d %s\n", side, strings.TrimSpace(fmt.Sprint(n[0], " ", bar(n[0]))), i*band, i*band+band-1,
			strings.TrimSpace(fmt.Sprint(bar(n[1]), " ", n[1])))
	}
}

func personRow(s *society.Society, id society.ID) []string {
	p, known := s.Person(id)
	if !known {
		return []string{fmt.Sprint(id)}
	}
	doing := p.Career
	if p.LifeStage != "working" {
		doing = strings.TrimSpace(p.LifeStage + " " + p.Career)
	}
	return []string{fmt.Sprint(id), p.Name, fmt.Sprint(p.Age), doing, p.MaritalStatus, p.Town}
}

func printPeople(w io.Writer, s *society.Society, heading string, ids []society.ID) {
	fmt.Fprintln(w, heading)
	var rows [][]string
	for _, id := range ids {
		rows = append(rows, personRow(s, id))
	}
	printTable(w, rows)
}

func (l *life) print(w io.Writer, s *society.Society) {
	const closest = 15
	fmt.Fprint(w, l.Story)
	if len(l.Ties) == 0 {
		return
	}
	var rows [][]string
	for _, tie := range l.Ties[:min(len(l.Ties), closest)] {
		rows = append(rows, append([]string{tie.Kind}, personRow(s, tie.Other)[:4]...))
	}
	fmt.Fprintf(w, "\n%s (id %d) has %s:\n", l.GivenName, l.ID, count(len(l.Ties), "tie"))
	printTable(w, rows)
	printRest(w, len(l.Ties)-closest)
}

func printRest(w io.Writer, n int) {
	if n > 0 {
		fmt.Fprintf(w, "  and %d more, which --json lists\n", n)
	}
}

func (r *societyResult) printFound(w io.Writer, s *society.Society) {
	const shown = 40
	heading := "Found " + headcount(len(r.Found))
	if r.Person != nil {
		heading += " among the ties of " + r.Person.Name
	}
	var ids []society.ID
	for _, p := range r.Found[:min(len(r.Found), shown)] {
		ids = append(ids, p.ID)
	}
	printPeople(w, s, heading, ids)
	printRest(w, len(r.Found)-shown)
}

func printShares(w io.Writer, trait string, shares []society.Share) {
	const shown = 40
	fmt.Fprintf(w, "By %s:\n", trait)
	var rows [][]string
	for _, share := range shares[:min(len(shares), shown)] {
		rows = append(rows, []string{cmp.Or(share.Value, "(none)"), fmt.Sprint(share.People), fmt.Sprintf("%.1f%%", 100*share.Share)})
	}
	printTable(w, rows)
	printRest(w, len(shares)-shown)
}

func (r *societyResult) printGroups(w io.Writer) {
	var last group
	for _, g := range r.Groups {
		if g.Kind != last.Kind {
			fmt.Fprintf(w, "%ss\n", g.Kind)
		}
		if g.Type != g.Kind && (g.Kind != last.Kind || g.Type != last.Type) {
			fmt.Fprintf(w, "  %s\n", g.Type)
		}
		fmt.Fprintf(w, "    %s: %s\n", g.Name, count(g.Members, "member"))
		last = g
	}
}
