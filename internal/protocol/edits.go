package protocol

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/scenario"
)

const (
	// lookEvery is how often a session looks at its files.
	lookEvery = 150 * time.Millisecond
	// maxLooked bounds the search of a folder for the mending of a fault.
	maxLooked = 500
)

// edits is what a session knows of changes to its scenario's files.
type edits struct {
	looked time.Duration
	// taken describes the files as they were last tried, and seen as they last were.
	taken, seen string
	// problem is why the files as they stand cannot be used.
	problem *Error
	// notes tell how the run was last carried over to them.
	notes []string
}

// folder returns the folder that a source's files are in.
func (src *Source) folder() fs.FS {
	if src.FS == nil {
		if info, err := os.Stat(src.Path); err == nil && info.IsDir() {
			return os.DirFS(src.Path)
		}
		return os.DirFS(filepath.Dir(src.Path))
	}
	dir := src.Path
	if info, err := fs.Stat(src.FS, dir); err != nil || !info.IsDir() {
		dir = path.Dir(dir)
	}
	folder, err := fs.Sub(src.FS, dir)
	if err != nil {
		return src.FS
	}
	return folder
}

// watchedFiles lists the scenario's files. While they have a fault, any file in their folder
// may be the one that mends it.
func (s *Session) watchedFiles() []string {
	folder, names := s.source.folder(), slices.Sorted(maps.Keys(s.files.Contents()))
	if s.edits.problem != nil {
		_ = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be listed is left out
			if names = append(names, name); len(names) > maxLooked {
				return fs.SkipAll
			} else if err == nil && entry.IsDir() && name != "." && strings.HasPrefix(name, ".") {
				return fs.SkipDir
			}
			return nil
		})
	}
	return names
}

// stamp returns a text that changes when one of some files does.
func (src *Source) stamp(names []string) string {
	var b strings.Builder
	folder := src.folder()
	for _, name := range names {
		if info, err := fs.Stat(folder, name); err == nil && !scenario.Outside(name) {
			fmt.Fprintln(&b, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return b.String()
}

// noteFiles takes the files as they stand to have been tried.
func (s *Session) noteFiles() {
	if s.options.Watch && s.source != nil {
		s.edits.taken = s.source.stamp(s.watchedFiles())
	}
}

// followEdits carries the run over to files that have changed. It waits until they look the
// same twice, since an editor may be half-way through writing them.
func (s *Session) followEdits() {
	e, now := &s.edits, s.clock()
	if !s.options.Watch || s.source == nil || now-e.looked < lookEvery {
		return
	}
	names := s.watchedFiles()
	stamp := s.source.stamp(names)
	settled := stamp == e.seen
	if e.looked, e.seen = now, stamp; !settled || stamp == e.taken {
		return
	}
	if err := s.carry(nil, false); err != nil {
		e.problem = coded(BadScenario, err)
	}
	if e.taken = stamp; s.source.stamp(names) == stamp { // or else they have changed again meanwhile
		s.noteFiles()
	}
}

func reload(c *Client, args struct {
	Params    map[string]any `json:"params"`
	AllowLoss bool           `json:"allow_loss"`
	Restart   bool           `json:"restart"`
}) (any, error) {
	if args.Restart && c.source != nil {
		sc, err := folkwork.LoadFS(c.source.FS, c.source.Path, c.source.Settings)
		if err != nil {
			return nil, coded(BadScenario, err)
		}
		return c.start(sc, c.source, c.run.Seed(), args.Params)
	} else if args.Restart {
		return c.start(c.run.Scenario(), nil, c.run.Seed(), args.Params)
	} else if err := c.carry(args.Params, args.AllowLoss); err != nil {
		return nil, coded(BadScenario, err)
	}
	c.noteFiles()
	answer := c.state()
	answer.Changes = c.edits.notes
	return answer, nil
}

// carry takes the run over to the files as they stand, with some params changed. A failed
// run is first wound back to the moment before it failed.
func (s *Session) carry(params map[string]any, allowLoss bool) error {
	if s.run.Err() != nil {
		if err := s.beforeFailure(); err != nil {
			return err
		}
	}
	s.branch()
	var save bytes.Buffer
	if err := s.run.Save(&save); err != nil {
		return err
	}
	patch := folkwork.Patch{AllowLoss: allowLoss}
	if patch.Limits = s.options.Limits; s.source != nil {
		patch.FS, patch.Scenario = s.source.FS, s.source.Path
	}
	run, err := resumeWith(save.Bytes(), patch, params)
	if err != nil {
		return err
	} else if run.Scenario().Digest() == s.run.Scenario().Digest() { // as when a slip is undone
		s.edits.problem = nil
		return nil
	}
	course, names := s.series, s.chartNames()
	if err := s.adopt(run); err != nil {
		return err
	} else if slices.Equal(names, s.chartNames()) {
		s.series = course
	}
	s.edits.notes = append([]string{"carried over at " + run.Now().String()}, run.Changes()...)
	s.source.set(params)
	return nil
}

func (s *Session) beforeFailure() error {
	if origin := s.past.marks[0]; s.run.Now() == origin.Time {
		return s.forkAt(origin)
	}
	return s.goTo(s.run.Now() - 1)
}

// set notes some params in a source, which may be nil.
func (src *Source) set(params map[string]any) {
	if src != nil {
		all := map[string]any{}
		maps.Copy(all, src.Params)
		maps.Copy(all, params)
		src.Params = all
	}
}
