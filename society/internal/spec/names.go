package spec

import (
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

// Names are the sources of one heritage's names.
type Names struct{ Female, Male, Family Namer }

// A Namer makes a name by joining one choice from each of its parts. A plain
// list of names is a Namer of one part.
type Namer []part

type part struct {
	choices []string
	totals  []float64 // the running sum of their weights
}

func (p *part) add(choice string, weight float64) {
	if weight == 0 {
		return
	}
	if len(p.totals) > 0 {
		weight += p.totals[len(p.totals)-1]
	}
	p.choices, p.totals = append(p.choices, choice), append(p.totals, weight)
}

// Draw returns a name.
func (n Namer) Draw(r *chance.Stream) string {
	name := ""
	for _, p := range n {
		i, _ := slices.BinarySearch(p.totals, r.Float64()*p.totals[len(p.totals)-1])
		name += p.choices[i]
	}
	return name
}

func (c *compiler) readNames() {
	var usual Names
	for _, e := range c.tables["names"] {
		if e.Name == "streets" {
			c.Streets = c.readNamer(e.Value)
		} else {
			c.setNamer(&usual, e)
		}
	}
	if usual.Female == nil || usual.Male == nil || usual.Family == nil || c.Streets == nil {
		c.fail([]string{"names"}, "names needs female, male, family and streets")
	}
	for _, heritage := range c.tables["heritages"] {
		own := usual
		for _, e := range heritage.Value.Get("names").Entries() {
			c.setNamer(&own, e)
		}
		c.Names = append(c.Names, own)
	}
}

func (c *compiler) setNamer(names *Names, e yamlfile.Entry) {
	switch e.Name {
	case "female":
		names.Female = c.readNamer(e.Value)
	case "male":
		names.Male = c.readNamer(e.Value)
	case "family":
		names.Family = c.readNamer(e.Value)
	}
}

func (c *compiler) readNamer(n yamlfile.Node) Namer {
	var namer Namer
	switch {
	case !n.IsMap():
		namer = Namer{readPart(n)}
	case n.Get("file").Absent():
		for _, item := range n.Get("syllables").Items() {
			namer = append(namer, readPart(item))
		}
	case !n.Get("syllables").Absent():
		n.Fail("give either file or syllables, but not both")
	default:
		f, ok := c.file(n.Get("file"))
		if !ok {
			return Namer{}
		}
		namer = Namer{c.readNameFile(f)}
	}
	if len(namer) == 0 || len(namer) > 16 || slices.ContainsFunc(namer, func(p part) bool { return p.choices == nil }) {
		n.Fail("expected a list of names, a file of them, or syllables: 1 to 16 lists, none of them empty")
	}
	return namer
}

func readPart(n yamlfile.Node) (p part) {
	for _, item := range n.Items() {
		if !isLine(item.Text()) {
			item.Fail("a name must be one line of text, at most %d bytes long", maxText)
		}
		p.add(item.Text(), 1)
	}
	return p
}

// readNameFile reads a name on each line, or a table with a heading such as
// "surname,count". If any line has a weight then the first must, so that a stray
// title is not taken for a name.
func (c *compiler) readNameFile(f File) (p part) {
	if f.Text = plainSpaces(f.Text); isNameTable(f) {
		p, err := readNameTable(f)
		c.problems.Add(err)
		return p
	}
	first, width := true, 0
	for i, line := range strings.Split(f.Text, "\n") {
		cells, ok := splitLine(line)
		if ok && len(cells) == 0 {
			continue
		}
		w := 1.0
		if len(cells) > 1 {
			w, ok = parseNumber(cells[1])
		}
		heading := first && len(cells) == 1 && nameHeading.MatchString(cells[0])
		if first = false; heading {
			continue
		}
		at := problem.Place{File: f.Name, Line: i + 1, Text: line}
		if !ok || w < 0 || len(cells) > 2 || cells[0] == "" || !isLine(cells[0]) {
			c.problems.Add(at.Errorf("expected a name, or a name, a comma and a weight that is not negative"))
			return p
		} else if width = cmp.Or(width, len(cells)); len(cells) > width {
			c.problems.Add(at.Errorf("this line has a weight and the first has none; give that one too, or start it with # if it is a title"))
			return p
		}
		p.add(cells[0], w)
	}
	return p
}

var (
	nameHeading   = regexp.MustCompile(`(?i)^(given|first|family|last|sur|fore|street)?[ _]?names?$`)
	weightHeading = regexp.MustCompile(`(?i)^(weight|count|number|n|freq(uency)?|share|percent(age)?|total)s?$`)
)

// plainSpaces replaces the no-break spaces that come with names copied from a page.
func plainSpaces(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }

func isNameTable(f File) bool {
	rows, err := textfile.NewRows(f.Name, strings.NewReader(f.Text), textfile.Options{})
	return err == nil && len(rows.Names) > 1 && strings.ContainsAny(f.Text, ",;|\t") &&
		slices.ContainsFunc(rows.Names, nameHeading.MatchString)
}

func readNameTable(f File) (p part, err error) {
	table, err := textfile.ReadTable(f.Name, strings.NewReader(f.Text), textfile.Options{})
	if err != nil {
		return p, err
	}
	find := func(heading *regexp.Regexp) int {
		return slices.IndexFunc(table.Columns, func(c textfile.Column) bool { return heading.MatchString(c.Name) })
	}
	names, weights := find(nameHeading), find(weightHeading)
	if weights < 0 && len(table.Columns) == 2 {
		weights = 1 - names
	}
	if weights < 0 || table.Columns[weights].Kind != textfile.Number {
		return p, headerPlace(f, table.Columns[names].Name).Errorf(`a table of names needs a column of numbers, headed "weight" or "count"`)
	}
	for row, name := range table.Columns[names].Text {
		w := table.Columns[weights].Numbers[row]
		if table.Columns[weights].Text[row] == "" {
			w = 1
		}
		if name == "" || !isLine(name) || !(w >= 0 && w <= maxNumber) {
			return p, table.Place(row).Errorf("expected a name, and a weight that is not negative")
		}
		p.add(name, w)
	}
	return p, nil
}

// splitLine returns the cells of a line, up to the last that has anything in it.
func splitLine(line string) (cells []string, ok bool) {
	if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
		return nil, true
	}
	r := csv.NewReader(strings.NewReader(line))
	if r.LazyQuotes = true; strings.Contains(line, "\t") {
		r.Comma = '\t'
	} else if strings.Contains(line, ";") {
		r.Comma = ';'
	}
	cells, err := r.Read()
	used := 0
	for i := range cells {
		if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" {
			used = i + 1
		}
	}
	return cells[:used], err == nil
}
