package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

const (
	maxText  = 200  // bytes in a name or any other given text
	maxLinks = 1000 // to or from one character
	nobody   = -1
)

// A Pin is one of the user's own characters.
type Pin struct {
	Key string // its id, or else its name
	Sketch
	Mother, Father, Spouse int // indices of other pins, or -1
	Friends                []int

	ages  span
	gaps  []gap
	place problem.Place
	links []cell
}

// A cell is one value of a character, from YAML or from a table.
type cell struct {
	key, text string
	place     problem.Place
}

func linkKeys() []string { return []string{"id", "mother", "father", "spouse", "friends"} }

func (c *compiler) readPins() {
	for _, item := range c.last["characters"].Items() {
		c.addPin(item.Place(), characterCells(item))
	}
	for _, name := range items(c.last["import"]) {
		if f, ok := c.file(name); ok {
			c.problems.Add(c.importPins(f))
		}
	}
	if r := c.Rules; r.People > 0 && len(c.Pins) > r.People {
		c.fail([]string{"people", "characters", "import"}, "%d characters do not fit in a society of %d", len(c.Pins), r.People)
	}
	if len(c.problems) == 0 {
		c.linkPins()
	}
}

func characterCells(n yamlfile.Node) []cell {
	var cells []cell
	for _, e := range n.Entries() {
		values := []yamlfile.Node{e.Value}
		if e.Name == "friends" {
			values = items(e.Value)
		}
		for _, v := range values {
			cells = append(cells, cell{e.Name, v.Text(), v.Place()})
		}
	}
	return cells
}

// tooManyProblems keeps a large table with a bad column from filling the screen.
func (c *compiler) tooManyProblems() bool { return len(c.problems) >= 20 }

func (c *compiler) addPin(place problem.Place, cells []cell) {
	pin := Pin{Mother: nobody, Father: nobody, Spouse: nobody, place: place}
	for _, cell := range cells {
		var err error
		switch cell.text = strings.TrimSpace(cell.text); {
		case !c.isKey(cell.key):
			err = c.unknownKey(cell.key)
		case cell.text == "":
		case cell.key == "id":
			pin.Key = cell.text
		case slices.Contains(linkKeys(), cell.key):
			pin.links = append(pin.links, cell)
		default:
			pin.Sketch, err = c.Give(pin.Sketch, cell.key, cell.text)
		}
		if err != nil {
			c.problems.Add(cell.place.Errorf("%v", err))
		}
	}
	if pin.Key == "" {
		pin.Key = pin.name()
	}
	c.Pins = append(c.Pins, pin)
}

func (c *compiler) isKey(name string) bool {
	return slices.Contains(linkKeys(), name) || slices.ContainsFunc(c.Traits, func(t Trait) bool { return t.Name == name })
}

func (c *compiler) unknownKey(name string) error {
	hint := problem.Hint(name, append(c.traitNames(), linkKeys()...))
	if hint == "" {
		hint = "; to add one of your own, list it under attributes"
	}
	return fmt.Errorf("unknown trait %q%s", name, hint)
}

func (p *Pin) name() string {
	given, _ := p.Get(GivenName)
	family, _ := p.Get(FamilyName)
	return strings.TrimSpace(given.Text + " " + family.Text)
}

// title is how errors speak of a pin.
func (p *Pin) title() string {
	if p.name() != "" {
		return p.name()
	} else if p.Key != "" {
		return p.Key
	}
	return "this character"
}

func (c *compiler) linkPins() {
	const shared = -2
	index := map[string]int{}
	var keys []string
	for i, pin := range c.Pins {
		for _, key := range slices.Compact([]string{pin.Key, pin.name()}) {
			if _, taken := index[key]; taken {
				index[key] = shared
			} else {
				index[key], keys = i, append(keys, key)
			}
		}
	}
	links := make([]int, len(c.Pins))
	for i := range c.Pins {
		for _, link := range c.Pins[i].links {
			var err error
			switch other, known := index[link.text]; {
			case c.tooManyProblems():
				return
			case !known:
				err = fmt.Errorf("no character is called %q%s", link.text, problem.Hint(link.text, keys))
			case other == shared:
				err = fmt.Errorf("several characters are called %q; give each an id of its own", link.text)
			case other == i:
				err = fmt.Errorf("%s cannot be their own %s", c.Pins[i].title(), strings.TrimSuffix(link.key, "s"))
			case max(links[i], links[other]) == maxLinks:
				err = fmt.Errorf("a character may have at most %d links to others", maxLinks)
			default:
				links[i], links[other] = links[i]+1, links[other]+1
				err = c.link(i, other, link)
			}
			if err != nil {
				c.problems.Add(link.place.Errorf("%v", err))
			}
		}
	}
	if len(c.problems) == 0 {
		c.checkPins()
	}
}

func (c *compiler) link(i, j int, link cell) error {
	pin, other, births := &c.Pins[i], &c.Pins[j], c.Rules.Births
	switch link.key {
	case "friends":
		pin.Friends = append(pin.Friends, j)
		return nil
	case "spouse":
		if pin.Spouse != nobody && pin.Spouse != j || other.Spouse != nobody && other.Spouse != i {
			return fmt.Errorf("%s or %s is already married to someone else", pin.title(), other.title())
		}
		pin.Spouse, other.Spouse = j, i
		return nil
	}
	sex, oldest, parent := "female", births.Oldest, &pin.Mother
	if link.key == "father" {
		sex, oldest, parent = "male", births.OldestFather, &pin.Father
	}
	*parent = j
	g := gap{parent: j, child: i, years: span{births.Youngest, oldest}, place: link.place}
	pin.gaps, other.gaps = append(pin.gaps, g), append(other.gaps, g)
	if v, given := other.Get(Sex); !given {
		other.Sketch = append(other.Sketch, Given{Sex, Value{Text: sex}})
	} else if v.Text != sex {
		return fmt.Errorf("%s is %s, so cannot be a %s", other.title(), v.Text, link.key)
	}
	return nil
}

func (c *compiler) checkPins() {
	ages := make([]span, len(c.Pins))
	for i, pin := range c.Pins {
		ages[i] = span{0, MaxAge - 20}
		if age, given := pin.Get(Age); given {
			ages[i] = span{int(age.Number), int(age.Number)}
		} else if pin.Spouse != nobody {
			ages[i].low = c.Rules.Couples.Youngest
		}
		if err := errors.Join(c.CheckSketch(pin.Sketch, pin.Spouse != nobody), c.checkFamily(i)); err != nil && !c.tooManyProblems() {
			c.problems.Add(pin.place.Errorf("%v", err))
		}
	}
	for i := range c.Pins {
		if g, ok := c.narrow(ages, i); !ok {
			c.problems.Add(c.gapError(g))
			return
		}
	}
	for i := range c.Pins {
		c.Pins[i].ages = ages[i]
	}
}

func (c *compiler) checkFamily(i int) error {
	pin := &c.Pins[i]
	parents := func(i int) (int, int) { return c.Pins[i].Mother, c.Pins[i].Father }
	for _, pair := range [][2]int{{i, pin.Spouse}, {pin.Mother, pin.Father}} {
		if pair[0] != nobody && pair[1] != nobody && Kinship(pair[0], pair[1], nobody, parents) != Unrelated {
			return fmt.Errorf("%s and %s are close kin, so cannot be a couple", c.Pins[pair[0]].title(), c.Pins[pair[1]].title())
		}
	}
	sharers := []int{pin.Spouse}
	if age, given := pin.Get(Age); given && int(age.Number) < c.Rules.Ages.Adult {
		sharers = []int{pin.Mother, pin.Father}
	}
	for _, j := range sharers {
		if j != nobody {
			if err := CheckSameTown(pin.Sketch, c.Pins[j].Sketch); err != nil {
				return fmt.Errorf("%s and %s: %w", pin.title(), c.Pins[j].title(), err)
			}
		}
	}
	return nil
}
