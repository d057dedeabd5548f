package cdpp

import (
	"maps"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
	"github.com/folkwork/folkwork/internal/problem"
)

// Limits on a coupled model.
const (
	maxComponents = 4096
	maxHops       = 1 << 20
)

// A component is a coupled model or a cell space.
type component struct {
	*source.Section
	ports    map[string]direction
	children map[string]*component
	space    *space
}

// A direction says whether a port is an input, an output or both.
type direction uint8

const (
	input direction = 1 << iota
	output
)

// A terminal is one end of a link: a port of a component, or of one of its cells.
type terminal struct {
	component *component
	cell      int
	port      string
	direction direction
}

const noCell = -1

// wiring has the links as written, before they are followed through the components.
type wiring struct {
	sources []terminal // in order of first mention
	targets map[terminal][]terminal
}

func (l *loader) component(name source.Word) (*component, error) {
	if instance, class, isAtomic := name.Cut("@"); isAtomic {
		return nil, name.Errorf("the component %q needs the C++ class %q, and only cell spaces can be run; "+
			"an events file can stand in for a generator", instance, class)
	}
	section, err := l.sections.Find(name)
	switch {
	case err != nil:
		return nil, err
	case l.components[name.Text] != nil:
		return nil, name.Errorf("[%s] is used twice, or is a component of itself", name)
	case len(l.components) == maxComponents:
		return nil, name.Errorf("there are more than %d components", maxComponents)
	}
	c := &component{Section: section, ports: map[string]direction{}, children: map[string]*component{}}
	l.components[name.Text] = c
	for _, port := range c.Words("in") {
		c.ports[port.Text] |= input
	}
	for _, port := range c.Words("out") {
		c.ports[port.Text] |= output
	}
	if c.Key("type") != nil {
		c.space, err = l.readSpace(section)
	} else {
		err = l.readChildren(c)
	}
	if err != nil {
		return nil, err
	}
	return c, l.readLinks(c)
}

func (l *loader) readChildren(c *component) error {
	if len(c.Words("components")) == 0 {
		return c.Name.Errorf("[%s] needs either \"components\" or \"type : cell\"", c.Name)
	}
	l.CheckKeys(c.Section, "components", "in", "out", "link")
	for _, name := range c.Words("components") {
		child, err := l.component(name)
		if err != nil {
			return err
		}
		c.children[name.Text] = child
	}
	return nil
}

func (l *loader) readLinks(c *component) error {
	links, err := pairs(c.Section, "link", "FROM TO")
	if err != nil {
		return err
	}
	for _, ends := range links {
		from, err := c.terminal(ends[0], output)
		if err != nil {
			return err
		}
		to, err := c.terminal(ends[1], input)
		if err != nil {
			return err
		}
		if l.wiring.targets[from] == nil {
			l.wiring.sources = append(l.wiring.sources, from)
		}
		l.wiring.targets[from] = append(l.wiring.targets[from], to)
	}
	return nil
}

// terminal reads an end of one of c's links. A port inside c faces the given
// way, and one of c's own faces the other.
func (c *component) terminal(w source.Word, inner direction) (terminal, error) {
	port, owner, _ := w.Cut("@")
	name, _, isCell := owner.Cut("(")
	t := terminal{c, noCell, port.Text, inner}
	switch child := c.children[name.Text]; {
	case child != nil:
		t.component = child
	case isCell && c.space != nil:
	case owner.Text == "" || owner.Text == c.Name.Text:
		t.direction = (input | output) &^ inner
	default:
		return t, name.Errorf("[%s] has no component %q%s", c.Name, name, problem.Hint(name.Text, slices.Sorted(maps.Keys(c.children))))
	}
	if isCell {
		return t.component.cellTerminal(port, owner, inner)
	}
	declared := t.component.ports[port.Text]
	if declared == 0 {
		return t, t.component.noPort(port)
	}
	if declared&t.direction == 0 {
		t.direction = declared
	}
	return t, nil
}

func (c *component) noPort(port source.Word) error {
	return port.Errorf("[%s] declares no port %q%s", c.Name, port, problem.Hint(port.Text, slices.Sorted(maps.Keys(c.ports))))
}

func (c *component) cellTerminal(port, cell source.Word, d direction) (terminal, error) {
	if c.space == nil {
		return terminal{}, cell.Errorf("[%s] is not a cell space", c.Name)
	}
	index, err := c.space.cell(cell)
	name := port.Text
	// CD++ knows the neighbour port p as out_p when it leaves a cell.
	if short, ok := strings.CutPrefix(name, "out_"); ok && d == output && c.space.Port(short) >= 0 {
		name = short
	}
	return terminal{c, index, name, d}, err
}

// end returns the terminal as an end of a link, if values start or stop there.
func (t terminal) end(top *component, outer direction) (cells.End, bool) {
	if t.cell != noCell {
		return cells.End{Space: t.component.Name.Text, Cell: t.cell, Port: t.port}, true
	}
	return cells.End{Port: t.port}, t.component == top && t.direction == outer
}

// connect follows each chain of links to its ends.
func (l *loader) connect(top *component) error {
	hops := 0
	for _, start := range l.wiring.sources {
		from, ok := start.end(top, input)
		if !ok {
			continue
		}
		seen := map[terminal]bool{}
		for ahead := slices.Clone(l.wiring.targets[start]); len(ahead) > 0; ahead = ahead[1:] {
			t := ahead[0]
			if hops++; hops > maxHops {
				return top.Name.Errorf("the links branch into more than %d paths", maxHops)
			}
			if seen[t] {
				continue
			}
			seen[t] = true
			if to, ok := t.end(top, output); !ok {
				ahead = append(ahead, l.wiring.targets[t]...)
			} else if t.cell == noCell {
				l.design.Links = append(l.design.Links, cells.Link{From: from, To: to})
			} else {
				l.design.Links = append(l.design.Links, cells.Link{From: from, To: to, Rule: l.inputRule(t.component.space, to)})
			}
		}
	}
	return nil
}
