package mapfile

import (
	"encoding/json"
	"errors"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// parseJSON checks the whole document, but leaves its values to be found as
// they are asked for, since most of an LDtk project never is.
func (d *document) parseJSON() *node {
	if data := []byte(d.text); !json.Valid(data) {
		offset := len(data)
		err := json.Unmarshal(data, new(struct{}))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = int(syntax.Offset) - 1
		}
		d.failAt(offset, "this is not valid JSON: %v", err)
		return nil
	}
	start := skipFiller(d.text, 0)
	return &node{doc: d, offset: start, text: d.text[start:d.skipValue(start)]}
}

func (n *node) jsonChildren(yield func(*node) bool) {
	d := n.doc
	if n.text[0] != '{' && n.text[0] != '[' {
		n.fail("%s should be a list or an object", n.label())
		return
	}
	for i := skipFiller(d.text, n.offset+1); i < n.offset+len(n.text)-1; {
		name, end := "", d.skipValue(i)
		if n.text[0] == '{' {
			name, i = unquote(d.text[i:end]), skipFiller(d.text, end)
			end = d.skipValue(i)
		}
		if child := (&node{doc: d, name: name, offset: i, text: d.text[i:end]}); !child.count() || !yield(child) {
			return
		}
		i = skipFiller(d.text, end)
	}
}

// skipFiller returns the start of the next key, value or closing bracket.
func skipFiller(text string, i int) int {
	for strings.IndexByte(" \t\r\n,:", text[i]) >= 0 {
		i++
	}
	return i
}

// skipValue returns the end of the value that starts at i.
func (d *document) skipValue(i int) int {
	text := d.text
	if c := text[i]; c != '"' && c != '{' && c != '[' {
		for i < len(text) && strings.IndexByte(" \t\r\n,]}", text[i]) < 0 {
			i++
		}
		return i
	}
	for depth := 0; ; {
		switch text[i] {
		case '"':
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			depth++
			if err := d.checkDepth(depth); err != nil && d.err == nil {
				d.failAt(i, "%v", err)
			}
		case '}', ']':
			depth--
		}
		if i++; depth == 0 {
			return i
		}
	}
}

func unquote(quoted string) string {
	text := quoted[1 : len(quoted)-1]
	if strings.Contains(text, `\`) {
		_ = json.Unmarshal([]byte(quoted), &text) // The document is known to be valid.
		text = norm.NFC.String(text)              // as if it had no escapes
	}
	return text
}

// value returns JSON as the plain values that [Properties] hold.
func (n *node) value() any {
	if n == nil || !n.doc.json {
		return nil
	}
	switch n.text[0] {
	case 'n':
		return nil
	case '"':
		return n.string()
	case 't', 'f':
		return n.bool(false)
	case '[':
		return listOf(n, (*node).value)
	case '{':
		record := map[string]any{}
		for member := range n.children() {
			record[member.name] = member.value()
		}
		return record
	}
	return n.float()
}

func listOf(n *node, read func(*node) any) []any {
	list := []any{}
	for item := range n.children() {
		list = append(list, read(item))
	}
	return list
}
