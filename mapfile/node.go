package mapfile

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/folkwork/folkwork/internal/problem"
)

// A document is an XML or JSON file. Both are read as trees of nodes, so that
// one reader serves both of Tiled's formats, and every error has a place.
type document struct {
	*loader
	name, text string
	json       bool
	// The last offset looked up, and the line breaks before it.
	offset, breaks int
}

func (d *document) line(offset int) int {
	if offset >= d.offset {
		d.breaks += strings.Count(d.text[d.offset:offset], "\n")
	} else {
		d.breaks -= strings.Count(d.text[offset:d.offset], "\n")
	}
	d.offset = offset
	return d.breaks + 1
}

// failAt records an error, unless there is one already. Reading carries on with
// harmless values, so that callers need check only before costly work.
func (d *document) failAt(offset int, format string, args ...any) {
	if d.err != nil {
		return
	}
	offset = min(max(offset, 0), len(d.text))
	start := strings.LastIndexByte(d.text[:offset], '\n') + 1
	text, _, _ := strings.Cut(d.text[start:], "\n")
	at := problem.Place{File: d.name, Line: d.line(offset), Column: utf8.RuneCountInString(d.text[start:offset]) + 1, Text: text}
	d.err = at.Errorf(format, args...)
}

// A node is an XML element or attribute, or a JSON value. Methods that only
// read accept nil, which stands for something absent.
type node struct {
	doc     *document
	name    string
	offset  int
	text    string  // of XML, the content; of JSON, the source
	members []*node // of XML, attributes and then elements; of a JSON object, filled when first needed
}

func (n *node) fail(format string, args ...any) { n.doc.failAt(n.offset, format, args...) }

// children yields the members of an element or object, or the items of an
// array. It stops once an error is recorded.
func (n *node) children() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if n == nil {
			return
		}
		all := slices.Values(n.members)
		if n.doc.json {
			all = n.jsonChildren
		}
		for child := range all {
			if n.doc.err != nil || !yield(child) {
				return
			}
		}
	}
}

// get returns the first member with one of the names. JSON's null is absent.
func (n *node) get(names ...string) *node {
	if n == nil {
		return nil
	}
	if n.doc.json && n.members == nil && n.text[0] == '{' {
		for m := range n.children() {
			if n.members = append(n.members, m); len(n.members) > maxMembers {
				n.fail("this has too many members: the limit is %d", maxMembers)
			}
		}
	}
	for _, m := range n.members {
		if slices.Contains(names, m.name) && !(n.doc.json && m.text == "null") {
			return m
		}
	}
	return nil
}

// each yields the XML elements of one name, or the items of a JSON array.
func (n *node) each(element, array string) iter.Seq[*node] {
	if n == nil || n.doc.json {
		return n.get(array).children()
	}
	return func(yield func(*node) bool) {
		for child := range n.children() {
			if child.name == element && !yield(child) {
				return
			}
		}
	}
}

func (n *node) string() string {
	if n == nil {
		return ""
	}
	if n.doc.json && n.text[0] == '"' {
		return unquote(n.text)
	}
	return n.text
}

// maxNumber keeps sums and products of a file's measurements in range.
const maxNumber = 1 << 28

func (n *node) float() float64 {
	if n == nil {
		return 0
	}
	v, err := strconv.ParseFloat(strings.TrimSpace(n.string()), 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		n.fail("%s should be a number, not %.40q", n.label(), n.string())
		return 0
	}
	return v
}

// measure reads a length, position or count.
func (n *node) measure() float64 {
	v := n.float()
	if math.Abs(v) > maxNumber {
		n.fail("%s is too large: the limit is %d", n.label(), maxNumber)
		return 0
	}
	return v
}

func (n *node) int() int {
	v := n.measure()
	if v != math.Floor(v) {
		n.fail("%s should be a whole number, not %v", n.label(), v)
	}
	return int(v)
}

// positive reads a member that must be there, and above 0.
func (n *node) positive(name string) int {
	v := n.get(name).int()
	if v < 1 {
		n.fail("%q must be given, and be at least 1", name)
	}
	return max(v, 1)
}

func (n *node) bool(absent bool) bool {
	if n == nil {
		return absent
	}
	v, err := strconv.ParseBool(n.string())
	if err != nil {
		n.fail("%s should be true or false, not %.40q", n.label(), n.string())
	}
	return v
}

func (n *node) label() string {
	if n.name == "" {
		return "this"
	}
	return strconv.Quote(n.name)
}
