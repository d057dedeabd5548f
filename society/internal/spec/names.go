package spec

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/problem"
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
			c.setNamer(&usual, e, "streets")
		}
	}
	if usual.Female == nil || usual.Male == nil || usual.Family == nil || c.Streets == nil {
		c.fail([]string{"names"}, "names needs female, male, family and streets")
	}
	for _, heritage := range c.tables["heritage"] {
		own := usual
		for _, e := range heritage.Value.Get("names").Entries() {
			c.setNamer(&own, e)
		}
		c.Names = append(c.Names, own)
	}
}

func (c *compiler) setNamer(names *Names, e yamlfile.Entry, otherKeys ...string) {
	switch e.Name {
	case "female":
		names.Female = c.readNamer(e.Value)
	case "male":
		names.Male = c.readNamer(e.Value)
	case "family":
		names.Family = c.readNamer(e.Value)
	default:
		e.Key.Fail("unknown key %q%s", e.Name, problem.Hint(e.Name, append(otherKeys, "female", "male", "family")))
	}
}

func (c *compiler) readNamer(n yamlfile.Node) Namer {
	var namer Namer
	switch {
	case !n.IsMap():
		namer = Namer{readPart(n)}
	case n.Only("file", "syllables").Get("file").Absent():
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
		if len(item.Text()) > maxText {
			item.Fail("a name may be at most %d bytes long", maxText)
		}
		p.add(item.Text(), 1)
	}
	return p
}

// readNameFile reads a name on each line, with a weight after a comma if wished.
func (c *compiler) readNameFile(f File) (p part) {
	for i, line := range strings.Split(f.Text, "\n") {
		name, count, weighted := strings.Cut(line, ",")
		w, ok := parseNumber(count)
		if !weighted {
			w, ok = 1, true
		}
		switch name = strings.TrimSpace(name); {
		case name == "" || name[0] == '#':
		case !ok || w < 0 || len(name) > maxText:
			c.problems.Add(problem.Place{File: f.Name, Line: i + 1, Text: line}.Errorf("expected a name, or a name, a comma and a weight that is not negative"))
			return p
		default:
			p.add(name, w)
		}
	}
	return p
}
