package scenario

import (
	"io/fs"
	"strings"

	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// Running is behind the door of a folkwork.Run, for the viewer.
type Running interface {
	Parts() (*Scenario, *Files, *sim.World, *words.Session)
	// Next returns the time of the next event or input.
	Next() sim.Time
	// Step fires the next event, or else applies the next input.
	Step() error
	Mark() (Mark, error)
	// Fork returns another *folkwork.Run, as this one was at a mark, with all of its input.
	Fork(Mark) (any, error)
	// OnInput has f told just before each input applies: of its edit, or of "" for a message.
	OnInput(f func(edit string))
	// Forget drops the input that has yet to apply, up to a time.
	Forget(until sim.Time)
}

// A Mark is a moment of a run. Unlike a save, it needs the run to be of any use.
type Mark struct {
	Time    sim.Time
	Events  uint64
	Applied int // inputs
	State   []byte
}

// Glance reads a file without keeping it, as befits a picture, which no run depends on.
func (f *Files) Glance(name string) ([]byte, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	prefix, rest := split(name)
	sources := []fs.FS{f.own}
	if prefix != "" {
		sources = nil
		for named, around := range f.named {
			if strings.HasPrefix(named, prefix+"/") {
				sources = append(sources, around)
			}
		}
	}
	for _, source := range sources {
		if source == nil {
			continue
		} else if found, err := textfile.Find(source, rest); err != nil {
			continue
		} else if file, err := source.Open(found); err == nil {
			defer file.Close()
			return f.readAll(file)
		}
	}
	if found, err := textfile.Find(f.kept, name); err == nil && f.kept[name] == nil {
		name = found
	}
	return f.kept.ReadFile(name)
}
