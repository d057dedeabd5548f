package source

import (
	"maps"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
)

// Limits on preprocessing, so that macros cannot multiply without end.
const (
	maxWords      = 1 << 23
	maxBytes      = 1 << 28
	maxExpansions = 1 << 20
	maxNesting    = 100
)

// A directive is "#verb(argument)" within a line.
type directive struct {
	verb           string
	at, name, rest Word
}

// nextDirective splits a line at its first directive.
func nextDirective(line Word) (before Word, d directive, err error) {
	before, after, found := line.Cut("#")
	if !found {
		return line, directive{}, nil
	}
	verbs := []string{"include", "macro", "beginmacro", "endmacro"}
	i := slices.IndexFunc(verbs, func(verb string) bool { return strings.HasPrefix(after.Text, verb) })
	if i < 0 {
		return line.Slice(0, len(before.Text)+1), directive{verb: "#", rest: after}, nil
	}
	d = directive{verb: verbs[i], at: line.From(len(before.Text)), rest: after.From(len(verbs[i]))}
	if d.verb == "endmacro" {
		return before, d, nil
	}
	gap, inside, opened := d.rest.Cut("(")
	name, rest, closed := inside.Cut(")")
	if !opened || !closed || gap.Trim().Text != "" {
		return before, d, d.at.Errorf("#%s needs a name in brackets", d.verb)
	}
	d.name, d.rest = name.Trim(), rest
	return before, d, nil
}

// A piece is a run of plain text, or the use of a macro.
type piece struct {
	Word
	use bool
}

type preprocessor struct {
	*Reader
	macros   map[string][]piece
	included map[string]bool
	active   []string

	words             []Word
	bytes, expansions int
}

// preprocess returns the words of a model, without comments and with macros expanded.
func (r *Reader) preprocess(text Word) ([]Word, error) {
	p := preprocessor{Reader: r, macros: map[string][]piece{}, included: map[string]bool{text.file.name: true}}
	pieces, err := p.scan(text)
	if err != nil {
		return nil, err
	}
	err = p.expand(pieces)
	return p.words, err
}

// scan notes the macros that a file defines or includes, and returns the rest of it.
func (p *preprocessor) scan(text Word) ([]piece, error) {
	var outside, body []piece
	var open *directive
	into := &outside
	for line := range text.Lines {
		for line = line.Uncommented(); line.Text != ""; {
			before, d, err := nextDirective(line)
			if err != nil {
				return nil, err
			}
			if before.Text != "" {
				*into = append(*into, piece{Word: before})
			}
			switch line = d.rest; d.verb {
			case "macro":
				*into = append(*into, piece{d.name, true})
			case "include":
				err = p.include(d.name)
			case "beginmacro":
				if open != nil {
					return nil, unclosed(open)
				}
				open, into = &d, &body
				if line.Text != "" && !strings.Contains(line.Text, "#endmacro") {
					p.Warn(line, "a macro's body starts on the next line, so %q is ignored", line.Trim())
					line.Text = ""
				}
			case "endmacro":
				if open != nil {
					p.define(open.name, body)
				}
				open, body, into = nil, nil, &outside
			}
			if err != nil {
				return nil, err
			}
		}
	}
	if open != nil {
		return nil, unclosed(open)
	}
	return outside, nil
}

func unclosed(d *directive) error { return d.at.Errorf("the macro %q has no #EndMacro", d.name) }

func (p *preprocessor) include(name Word) error {
	text, err := p.Beside(name, name.Spelling())
	if err != nil || p.included[text.file.name] {
		return err
	}
	p.included[text.file.name] = true
	_, err = p.scan(text)
	return err
}

func (p *preprocessor) define(name Word, body []piece) {
	first, defined := p.macros[name.Text]
	if !defined {
		p.macros[name.Text] = body
	} else if !slices.EqualFunc(first, body, func(a, b piece) bool { return a.Text == b.Text }) {
		p.Warn(name, "the macro %q is defined again, differently; the first definition stands", name)
	}
}

func (p *preprocessor) expand(pieces []piece) error {
	for _, next := range pieces {
		if next.use {
			if err := p.use(next.Word); err != nil {
				return err
			}
			continue
		}
		if p.bytes += len(next.Text); p.bytes > maxBytes || !p.split(next.Word) {
			return next.Errorf("the model is longer than %d words or %d MB, with its macros expanded", maxWords, maxBytes>>20)
		}
	}
	return nil
}

func (p *preprocessor) use(name Word) error {
	body, defined := p.macros[name.Text]
	p.expansions++
	switch {
	case !defined:
		return name.Errorf("there is no macro %q%s", name, problem.Hint(name.Text, slices.Sorted(maps.Keys(p.macros))))
	case slices.Contains(p.active, name.Text):
		return name.Errorf("the macro %q includes itself: %s → %s", name, strings.Join(p.active, " → "), name.Text)
	case len(p.active) == maxNesting || p.expansions > maxExpansions:
		return name.Errorf("macros are nested more than %d deep, or used more than %d times", maxNesting, maxExpansions)
	}
	p.active = append(p.active, name.Text)
	err := p.expand(body)
	p.active = p.active[:len(p.active)-1]
	return err
}

// split adds the words of a text, if there is room. A colon is a word of its
// own, except in ":=" and between the digits of a time.
func (p *preprocessor) split(w Word) bool {
	text, start := w.Text, 0
	for i := 0; i <= len(text); i++ {
		colon := i < len(text) && text[i] == ':' && !strings.HasPrefix(text[i:], ":=") &&
			!(i > start && isDigit(text[start]) && isDigit(text[i-1]))
		if i < len(text) && !colon && !isSpace(text[i]) {
			continue
		}
		if i > start {
			p.words = push(p.words, w.Slice(start, i))
		}
		if colon {
			p.words = push(p.words, w.Slice(i, i+1))
		}
		if start = i + 1; len(p.words) > maxWords {
			return false
		}
	}
	return true
}
