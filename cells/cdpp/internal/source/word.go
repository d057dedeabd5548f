// Package source reads CD++'s files down to sections, keys and words, each of
// which knows where it was written.
package source

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/folkwork/folkwork/internal/problem"
)

// A File is the text of one file.
type File struct {
	name, text string
}

// A Word is a piece of a file, in lower case.
type Word struct {
	Text   string
	file   *File
	offset int
}

// NewText returns all of a text as one word.
// Spaces of other kinds, which come with text pasted from documents, become plain ones.
func NewText(name, text string) Word {
	text = strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)) {
			return ' '
		}
		return r
	}, text)
	return Word{Text: lower(text), file: &File{name, text}}
}

// lower is like strings.ToLower, but keeps every offset by changing only ASCII.
func lower(text string) string {
	first := strings.IndexFunc(text, func(r rune) bool { return 'A' <= r && r <= 'Z' })
	if first < 0 {
		return text
	}
	b := []byte(text)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] += 'a' - 'A'
		}
	}
	return string(b)
}

// Slice returns a part of w.
func (w Word) Slice(from, to int) Word { return Word{w.Text[from:to], w.file, w.offset + from} }

// From returns the part of w from an index on.
func (w Word) From(i int) Word { return w.Slice(i, len(w.Text)) }

// Cut is like strings.Cut.
func (w Word) Cut(separator string) (before, after Word, found bool) {
	i := strings.Index(w.Text, separator)
	if i < 0 {
		return w, w.From(len(w.Text)), false
	}
	return w.Slice(0, i), w.From(i + len(separator)), true
}

// Trim removes white space from both ends.
func (w Word) Trim() Word {
	from, to := 0, len(w.Text)
	for from < to && isSpace(w.Text[from]) {
		from++
	}
	for to > from && isSpace(w.Text[to-1]) {
		to--
	}
	return w.Slice(from, to)
}

// Uncommented returns a line without its comment, and trimmed.
func (w Word) Uncommented() Word {
	code, _, _ := w.Cut("%")
	return code.Trim()
}

// Lines yields each line, and whether a newline ends it.
func (w Word) Lines(yield func(line Word, ended bool) bool) {
	for w.Text != "" {
		line, rest, ended := w.Cut("\n")
		if !yield(line, ended) {
			return
		}
		w = rest
	}
}

// AppendFields appends the parts of w between white space.
func (w Word) AppendFields(dst []Word) []Word {
	for i := 0; i < len(w.Text); i++ {
		start := i
		for i < len(w.Text) && !isSpace(w.Text[i]) {
			i++
		}
		if i > start {
			dst = append(dst, w.Slice(start, i))
		}
	}
	return dst
}

// push is like append, but grows a long list faster, and so with less garbage.
func push(words []Word, w Word) []Word {
	if len(words) == cap(words) {
		words = slices.Grow(words, len(words))
	}
	return append(words, w)
}

// isSpace counts control characters too, such as the ^Z that ends old DOS files.
func isSpace(c byte) bool { return c <= ' ' }

// Spelling returns w in the case it was written in.
func (w Word) Spelling() string {
	if end := w.offset + len(w.Text); end <= len(w.file.text) && strings.EqualFold(w.file.text[w.offset:end], w.Text) {
		return w.file.text[w.offset:end]
	}
	return w.Text
}

func (w Word) lineStart() int {
	return strings.LastIndexByte(w.file.text[:min(w.offset, len(w.file.text))], '\n') + 1
}

// Place returns where w starts. It takes time in proportion to the file.
func (w Word) Place() problem.Place {
	text, start := w.file.text, w.lineStart()
	line, _, _ := strings.Cut(text[start:], "\n")
	return problem.Place{
		File:   w.file.name,
		Line:   strings.Count(text[:start], "\n") + 1,
		Column: utf8.RuneCountInString(text[start:min(w.offset, len(text))]) + 1,
		Text:   line,
	}
}

// Errorf returns an error at w.
func (w Word) Errorf(format string, args ...any) *problem.Error {
	return w.Place().Errorf(format, args...)
}

// String gives the word as written, cut short if it is too long for a message.
func (w Word) String() string {
	const most = 60
	if len(w.Text) > most {
		return strings.ToValidUTF8(w.Slice(0, most).Spelling(), "") + "…"
	}
	return w.Spelling()
}

// Groups joins words that white space has split inside brackets or before an
// opening one, as in "life (0, 1)".
func Groups(words []Word) []Word {
	var groups []Word
	for len(words) > 0 {
		var text strings.Builder
		depth, n := 0, 0
		for n < len(words) {
			part := words[n].Text
			named := n == 1 && !strings.ContainsAny(words[0].Text, "(){}") && words[0].Text != ".." && part[0] == '('
			if n > 0 && depth <= 0 && !named {
				break
			}
			depth += strings.Count(part, "(") + strings.Count(part, "[") - strings.Count(part, ")") - strings.Count(part, "]")
			text.WriteString(part)
			n++
		}
		group := words[0]
		group.Text = text.String()
		groups, words = append(groups, group), words[n:]
	}
	return groups
}
