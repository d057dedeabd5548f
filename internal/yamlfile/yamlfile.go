// Package yamlfile reads YAML for people who make mistakes in it. A [Node]
// knows its place, and its accessors note what is wrong and carry on, so that
// one pass over a file finds every fault. [Node.Err] returns them.
package yamlfile

import (
	"cmp"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/limit"
)

type document struct {
	name     string
	lines    []string
	problems problem.List
	limits   limit.Set
	aliased  int64 // the values that aliases stand for
}

// A Node is a value in a document, or the absence of one.
type Node struct {
	doc  *document
	node *yaml.Node // nil when absent
	near *yaml.Node // where to point
}

// An Entry is a key of a mapping, with its value.
type Entry struct {
	Name       string
	Key, Value Node
}

// Parse reads the one document in text. An empty text gives an absent node.
func Parse(name, text string) (Node, error) { return ParseWithin(name, text, limit.Set{}) }

// version matches a directive that the parser would refuse, though scalars are read here as it says.
var version = regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?\r?\n)*%YAML[ \t]+)1\.2`)

// ParseWithin is Parse with other limits than the default ones.
func ParseWithin(name, text string, limits limit.Set) (Node, error) {
	if limits = limits.Filled(); int64(len(text)) > limits.YAML*limit.MB {
		return Node{}, problem.Place{File: name}.Errorf("%v", limit.Errorf("yaml", "the file is larger than the limit of %d MB of YAML", limits.YAML))
	}
	doc := &document{name: name, lines: strings.Split(text, "\n"), limits: limits}
	shallow := loaderlimits.New(loaderlimits.DepthFunc(func(depth int, _ *yaml.DepthContext) error { return doc.checkDepth(depth) }))
	text = version.ReplaceAllString(text, "${1}1.1")
	loader, err := yaml.NewLoader(strings.NewReader(text), yaml.WithV3Defaults(), yaml.WithPlugin(shallow))
	if err != nil {
		return Node{}, err
	}
	var root, second yaml.Node
	if err := loader.Load(&root); errors.Is(err, io.EOF) {
		return Node{doc: doc, near: &yaml.Node{Line: 1}}, nil
	} else if err != nil {
		return Node{}, doc.syntaxError(err)
	}
	if err := loader.Load(&second); err != nil && !errors.Is(err, io.EOF) {
		return Node{}, doc.syntaxError(err)
	} else if err == nil && !doc.wrap(second.Content[0]).Absent() {
		return Node{}, doc.place(second.Line, 0).Errorf("a second YAML document starts here; the file must hold one")
	}
	if err := doc.writeOut(root.Content[0], nil, 0); err != nil {
		return Node{}, err
	}
	return doc.wrap(root.Content[0]), nil
}

func (d *document) checkDepth(depth int) error {
	if int64(depth) > d.limits.Nesting {
		return limit.Errorf("nesting", "this is nested more than %d deep", d.limits.Nesting)
	}
	return nil
}

// writeOut checks n against the limits, as if its aliases were written out. It has been
// reached through an alias, unless that is nil.
func (d *document) writeOut(n, alias *yaml.Node, depth int) error {
	if n.Alias != nil {
		return d.writeOut(n.Alias, cmp.Or(alias, n), depth)
	}
	err := d.checkDepth(depth)
	if alias != nil {
		// Long text counts as many values, since each use of it may be copied or parsed.
		if d.aliased += 1 + int64(len(n.Value)/64); d.aliased > d.limits.Aliases {
			err = limit.Errorf("aliases", "the file's aliases stand for more than the limit of %d values", d.limits.Aliases)
		}
	}
	if at := cmp.Or(alias, n); err != nil {
		return d.place(at.Line, at.Column).Errorf("%v", err)
	}
	for i := 0; i < len(n.Content) && err == nil; i++ {
		err = d.writeOut(n.Content[i], alias, depth+1)
	}
	return err
}

func (d *document) syntaxError(err error) error {
	load, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return d.place(0, 0).Errorf("%v", err)
	}
	e := d.place(load.Mark.Line, load.Mark.Column).Errorf("bad YAML: %s", load.Message)
	if load.ContextMark.Line > 0 && load.ContextMark.Line != load.Mark.Line {
		e.Message += ", " + load.ContextMsg + " that starts on line " + strconv.Itoa(load.ContextMark.Line)
	}
	if strings.HasPrefix(strings.TrimLeft(e.Text, " "), "\t") {
		e.Notes = []string{"YAML is indented with spaces, not tabs"}
	} else if near := d.lines[min(max(e.Line-2, 0), len(d.lines)-1)] + e.Text; strings.Contains(near, "\u00a0") {
		e.Notes = []string{"this line or the one above has a no-break space, as text copied from a page may; type a plain one"}
	}
	return e
}

func (d *document) place(line, column int) problem.Place {
	p := problem.Place{File: d.name, Line: line, Column: column}
	if line >= 1 && line <= len(d.lines) {
		p.Text = d.lines[line-1]
	}
	return p
}

func (d *document) wrap(n *yaml.Node) Node {
	near := n
	for n.Alias != nil {
		n = n.Alias
	}
	if n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" {
		n = nil
	}
	return Node{d, n, near}
}

// Err returns every fault noted so far in n's document, or nil.
func (n Node) Err() error { return n.doc.problems.Err() }

// Place returns where n starts, or where its mapping does if it is absent.
func (n Node) Place() problem.Place { return n.doc.place(n.near.Line, n.near.Column) }

// TextPlace returns where the text of a scalar starts: past a quote, or on the
// line after a block's | or >.
func (n Node) TextPlace() problem.Place {
	switch {
	case n.near.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		p := n.doc.place(n.near.Line+1, 0)
		p.Column = 1 + len(p.Text) - len(strings.TrimLeft(p.Text, " "))
		return p
	case n.near.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return n.doc.place(n.near.Line, n.near.Column+1)
	}
	return n.Place()
}

// Fail notes a fault at n.
func (n Node) Fail(format string, args ...any) { n.doc.problems.Add(n.Place().Errorf(format, args...)) }

// Absent reports whether n is missing, empty or null.
func (n Node) Absent() bool { return n.node == nil }

// IsMap reports whether n is a mapping.
func (n Node) IsMap() bool { return n.node != nil && n.node.Kind == yaml.MappingNode }

// IsList reports whether n is a sequence.
func (n Node) IsList() bool { return n.node != nil && n.node.Kind == yaml.SequenceNode }

// Scalar returns n as a float64, bool or string, or nil if it is none of them.
// Digits with leading zeros are decimal, as in YAML 1.2.
func (n Node) Scalar() any {
	if n.node == nil || n.node.Kind != yaml.ScalarNode {
		return nil
	}
	var x float64
	switch n.node.ShortTag() {
	case "!!bool":
		return strings.EqualFold(n.node.Value, "true")
	case "!!int", "!!float":
		if x, err := strconv.ParseFloat(strings.ReplaceAll(n.node.Value, "_", ""), 64); err == nil {
			return x
		} else if n.node.Decode(&x) == nil {
			return x
		}
	}
	if n.node.Style == 0 && strings.Trim(n.node.Value, "+-.0123456789eE") == "" {
		var err error
		if x, err = strconv.ParseFloat(n.node.Value, 64); err == nil {
			return x
		}
	}
	return n.node.Value
}

func (n Node) want(what string) {
	switch {
	case n.Absent():
	case n.IsMap():
		n.Fail("expected %s, not a mapping", what)
	case n.IsList():
		n.Fail("expected %s, not a list", what)
	case n.node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && strings.HasSuffix(what, "number") && isNumber(n.node.Value):
		n.Fail("expected %s, not %.80q; remove the quotes", what, n.node.Value)
	default:
		n.Fail("expected %s, not %.80q", what, n.node.Value)
	}
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// Text returns a scalar as it is written, or "" if n is absent.
func (n Node) Text() string {
	if n.Scalar() == nil {
		n.want("text")
		return ""
	}
	return n.node.Value
}

// Number returns n's number, or otherwise if n is absent or wrong.
func (n Node) Number(otherwise float64) float64 {
	if x, ok := n.Scalar().(float64); ok && !math.IsNaN(x) {
		return x
	}
	n.want("a number")
	return otherwise
}

// Int returns n's whole number, or otherwise if n is absent or wrong.
func (n Node) Int(otherwise int) int {
	if x, ok := n.Scalar().(float64); ok && x == math.Trunc(x) && math.Abs(x) <= 1<<53 {
		return int(x)
	}
	n.want("a whole number")
	return otherwise
}

// Bool returns n's truth, or otherwise if n is absent or wrong.
func (n Node) Bool(otherwise bool) bool {
	if b, ok := n.Scalar().(bool); ok {
		return b
	}
	n.want("true or false")
	return otherwise
}

// Items returns the items of a list.
func (n Node) Items() []Node {
	if !n.IsList() {
		n.want("a list")
		return nil
	}
	items := make([]Node, len(n.node.Content))
	for i, item := range n.node.Content {
		items[i] = n.doc.wrap(item)
	}
	return items
}

// Entries returns a mapping's entries in file order, followed by those that it
// merges with "<<". A repeated key is a fault.
func (n Node) Entries() []Entry {
	if !n.IsMap() {
		n.want("a mapping (name: value)")
		return nil
	}
	var entries []Entry
	var merged []Node
	lines := map[string]int{}
	for pair := range slices.Chunk(n.node.Content, 2) {
		key, value := n.doc.wrap(pair[0]), n.doc.wrap(pair[1])
		name := pair[0].Value
		switch {
		case pair[0].ShortTag() == "!!merge" && value.IsList():
			merged = value.Items()
		case pair[0].ShortTag() == "!!merge":
			merged = []Node{value}
		case pair[0].Kind != yaml.ScalarNode:
			key.Fail("expected a name as the key")
		case lines[name] != 0:
			key.Fail("%q is already given on line %d", name, lines[name])
		default:
			lines[name] = pair[0].Line
			entries = append(entries, Entry{name, key, value})
		}
	}
	for _, other := range merged {
		for _, e := range other.Entries() {
			if lines[e.Name] == 0 {
				lines[e.Name] = e.Key.near.Line
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// Only notes a fault for each key of a mapping that is not a known one, and
// returns n.
func (n Node) Only(known ...string) Node {
	for _, e := range n.Entries() {
		if !slices.Contains(known, e.Name) {
			e.Key.Fail("unknown key %q%s", e.Name, problem.Hint(e.Name, known))
		}
	}
	return n
}

// Get returns the value of a mapping's key, which may be absent.
func (n Node) Get(name string) Node {
	if n.IsMap() {
		for _, e := range n.Entries() {
			if e.Name == name {
				return e.Value
			}
		}
	}
	return Node{doc: n.doc, near: n.near}
}
