package source

import (
	"maps"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
)

// Sections are those of a model, by name.
type Sections map[string]*Section

// A Section is a name in square brackets and the keys that follow it.
type Section struct {
	Name   Word
	keys   []*Key
	byName map[string]*Key
	loose  []Word // before any key: harmless in a section that is never used
}

// A Key has the words of all its mentions in a section.
type Key struct {
	Name  Word
	Words []Word
}

// Key returns the named key, or nil.
func (s *Section) Key(name string) *Key { return s.byName[name] }

// Words returns the words of a key, if there is one.
func (s *Section) Words(key string) []Word {
	if k := s.Key(key); k != nil {
		return k.Words
	}
	return nil
}

// Find returns the section that a word names.
func (all Sections) Find(name Word) (*Section, error) {
	if s := all[name.Text]; s != nil {
		return s, nil
	}
	return nil, name.Errorf("there is no section [%s]%s", name, problem.Hint(name.Text, slices.Sorted(maps.Keys(all))))
}

// Sections reads the text of a model, with the macro files that it includes.
func (r *Reader) Sections(text Word) (Sections, error) {
	words, err := r.preprocess(text)
	if err != nil {
		return nil, err
	}
	all := Sections{}
	var section *Section
	var key *Key
	latest, inBraces := &Key{}, false
	for i := 0; i < len(words); i++ {
		w := words[i]
		switch {
		case isHeader(w, inBraces):
			section, key, inBraces = all.open(w.Slice(1, len(w.Text)-1)), nil, false
		case section != nil && i+1 < len(words) && words[i+1].Text == ":":
			key, inBraces = section.open(w), false
			i++
			if key != latest {
				// A new key's words are packed in place, over ones that have been read. An
				// earlier key must not grow into them.
				latest.Words = slices.Clip(latest.Words)
				if latest = key; key.Words == nil {
					key.Words = words[i:i]
				}
			}
		case key != nil:
			key.Words = push(key.Words, w)
			for _, c := range []byte(w.Text) {
				inBraces = c == '{' || inBraces && c != '}'
			}
		case section != nil:
			section.loose = append(section.loose, w)
		case i == 0:
			r.Warn(w, "the text before the first section is ignored")
		}
	}
	return all, nil
}

// isHeader tells "[name]" from a tuple.
func isHeader(w Word, inBraces bool) bool {
	text := w.Text
	if len(text) < 3 || text[0] != '[' || text[len(text)-1] != ']' || strings.ContainsAny(text, ",$?") {
		return false
	}
	if _, length := Number(text[1:], 64); length == len(text)-2 {
		return false
	}
	return !inBraces || strings.TrimSpace(w.file.text[w.lineStart():w.offset]) == ""
}

func (all Sections) open(name Word) *Section {
	if all[name.Text] == nil {
		all[name.Text] = &Section{Name: name, byName: map[string]*Key{}}
	}
	return all[name.Text]
}

func (s *Section) open(name Word) *Key {
	if s.byName[name.Text] == nil {
		k := &Key{Name: name}
		s.keys, s.byName[name.Text] = append(s.keys, k), k
	}
	return s.byName[name.Text]
}

// CheckKeys reports the keys of a section that are not among the known ones. One
// that looks like a misspelling, or is followed by braces as a rule would be, is
// a slip, since its words were meant to count.
func (r *Reader) CheckKeys(s *Section, known ...string) {
	if len(s.loose) > 0 {
		r.Slip(s.loose[0], "ignores it", "%q follows no key; is a colon missing?", s.loose[0])
	}
	for _, k := range s.keys {
		// Classic CD++ ordered simultaneous components by "select". Later versions have no need of it.
		if slices.Contains(known, k.Name.Text) || k.Name.Text == "select" {
			continue
		}
		if meant, ok := problem.Nearest(k.Name.Text, known); ok {
			r.Slip(k.Name, "ignores the key and its words", "unknown key %q; did you mean %q?", k.Name, meant)
		} else if slices.ContainsFunc(k.Words, func(w Word) bool { return strings.Contains(w.Text, "{") }) {
			r.Slip(k.Name, "ignores the key and its words", "unknown key %q", k.Name)
		} else {
			r.Warn(k.Name, "the unknown key %q and its words are ignored", k.Name)
		}
	}
}
