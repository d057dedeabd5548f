// Package cdpp reads the models of CD++, the Cell-DEVS toolkit, and writes
// results in its formats.
//
// It reads the classic, Lopez and tuple dialects, and computes what CD++ 4.1
// does. Where CD++ misreads a file in silence, [Load] reads it properly or
// reports an error, unless [Options.AsCDPP] is set.
package cdpp

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/limit"
)

// Options adjust how a model is read.
type Options struct {
	// Events is the path of a .ev file, if there is one. If EventsFrom is set, the
	// events are read from that, and Events only names it in messages.
	Events     string
	EventsFrom io.Reader
	// AsCDPP misreads files wherever CD++ does, with a warning for each slip.
	AsCDPP bool
	// Strict makes runs warn of two rules that are true at once.
	Strict bool
	// Tolerance is how far apart equal numbers may be. Zero means CD++'s 1e-8.
	Tolerance float64
	// Size is the rows and columns of any space that gives no size of its own.
	Size []int
}

// Load reads a .ma file, and the files that it names from its folder. Names of
// spaces, ports and variables come out in lower case, and port 0 of each space
// is "out". There may be warnings whether or not there is an error. It heeds
// [limit.Of] fsys.
func Load(fsys fs.FS, name string, options Options) (model *cells.Model, warnings []error, err error) {
	l := &loader{
		Reader:     &source.Reader{FS: fsys, Dir: path.Dir(name), AsCDPP: options.AsCDPP},
		options:    options,
		design:     cells.Design{Tolerance: cmp.Or(options.Tolerance, 1e-8)},
		components: map[string]*component{},
		room:       int(limit.Of(fsys).Cells),
		wiring:     wiring{targets: map[terminal][]terminal{}},
	}
	model, err = l.load(name)
	if len(l.Errors) > 0 {
		l.Errors.Add(err)
		model, err = nil, l.Errors.Err()
	}
	// A file or section that is used twice is remarked on twice, until the list is tidied.
	tidied, _ := l.Warnings.Err().(problem.List)
	for _, w := range tidied {
		warnings = append(warnings, w)
	}
	return model, warnings, err
}

type loader struct {
	*source.Reader
	options    Options
	sections   source.Sections
	design     cells.Design
	components map[string]*component
	spaces     []*space
	wiring     wiring
	room       int // how many more values the spaces may hold
}

func (l *loader) load(name string) (*cells.Model, error) {
	text, err := l.Open(name)
	if err != nil {
		return nil, err
	}
	if l.sections, err = l.Sections(text); err != nil {
		return nil, err
	}
	if l.sections["top"] == nil {
		return nil, text.Errorf("there is no section [top], where a model starts")
	}
	top, err := l.component(l.sections["top"].Name)
	if err != nil {
		return nil, err
	}
	if err := l.connect(top); err != nil {
		return nil, err
	}
	if err := l.readEvents(top); err != nil {
		return nil, err
	}
	for _, s := range l.spaces {
		l.design.Spaces = append(l.design.Spaces, s.Space)
	}
	model, err := cells.Compile(l.design)
	if bad, ok := errors.AsType[*cells.SpaceError](err); ok {
		err = l.sections[bad.Space].Name.Errorf("%v", bad)
	}
	return model, err
}

// single returns the word of a key that takes one, if the key is there.
func (l *loader) single(s *source.Section, key string) (word source.Word, ok bool) {
	words := source.Groups(s.Words(key))
	if len(words) == 0 {
		if k := s.Key(key); k != nil {
			l.Slip(k.Name, "goes on without it", "%q has no value", k.Name)
		}
		return source.Word{}, false
	}
	for _, extra := range words[1:] {
		if extra.Text != words[0].Text {
			l.Slip(extra, "uses only the first", "%q takes one value, but has %q after %q", s.Key(key).Name, extra, words[0])
			break
		}
	}
	return words[0], true
}

// pairs returns the words of a key that takes them two at a time.
func pairs(s *source.Section, key, form string) ([][2]source.Word, error) {
	var list [][2]source.Word
	words := source.Groups(s.Words(key))
	for ; len(words) > 1; words = words[2:] {
		list = append(list, [2]source.Word(words))
	}
	if len(words) > 0 {
		return nil, words[0].Errorf("%q has a word too many or too few; write %s : %s", s.Key(key).Name, key, form)
	}
	return list, nil
}
