package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/folkwork/folkwork/internal/bounded"
	"github.com/folkwork/folkwork/internal/folder"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/limit"
)

// Files is everything that a scenario can read: its own folder, and files that
// the user has named. It keeps each file as first read, so that a save holds what
// the run really used. It is safe for concurrent use.
type Files struct {
	// Main is the name of the YAML file.
	Main string

	limits limit.Set
	own    fs.FS // the scenario's folder, or nil

	mu     sync.Mutex
	kept   fstest.MapFS
	parsed map[string]func() (any, error)
	// shown has the path that the user knows a folder by, for each first element of a name
	// that is outside; "" is the scenario's folder.
	shown map[string]string
	// attached has the name that Attach gave to each of the user's paths. Sealed files
	// know of no others.
	attached map[string]string
	sealed   bool
	// named has those names that are on this machine, and for a map, what is around it.
	named map[string]fs.FS
}

// NewFiles returns the files of a scenario whose folder is fsys. Errors call the
// folder shown.
func NewFiles(fsys fs.FS, main, shown string, limits limit.Set) *Files {
	return &Files{
		Main: main, limits: limits, own: fsys, kept: fstest.MapFS{}, parsed: map[string]func() (any, error){},
		shown: map[string]string{"": shown}, attached: map[string]string{}, named: map[string]fs.FS{},
	}
}

// Limits are those on reading the files.
func (f *Files) Limits() limit.Set { return f.limits }

// OpenFiles returns the files of the scenario at a path: a folder or a YAML file.
func OpenFiles(name string, limits limit.Set) (*Files, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("cannot open the scenario %s: %w", name, errors.Unwrap(err))
	}
	if !info.IsDir() {
		dir, main := filepath.Dir(name), filepath.Base(name)
		return NewFiles(folder.Beside(dir, main), main, dir, limits), nil
	}
	for _, main := range []string{"world.yaml", "world.yml"} {
		if found, err := textfile.Find(folder.Dir(name), main); err == nil {
			return NewFiles(folder.Dir(name), found, name, limits), nil
		}
	}
	return nil, fmt.Errorf("the folder %s has no world.yaml", name)
}

// Keep adds files from a save, under their own names.
func (f *Files) Keep(contents map[string][]byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for name, data := range contents {
		if fs.ValidPath(name) {
			f.kept[name] = &fstest.MapFile{Data: data}
		}
	}
}

// Contents returns the files that have been read, by name.
func (f *Files) Contents() map[string][]byte {
	f.mu.Lock()
	defer f.mu.Unlock()
	contents := make(map[string][]byte, len(f.kept))
	for name, file := range maps.All(f.kept) {
		contents[name] = file.Data
	}
	return contents
}

// Open implements [fs.FS].
func (f *Files) Open(name string) (fs.File, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	prefix, rest := split(name)
	if _, named := f.named[name]; named {
		return f.open(folder.Beside(f.shown[prefix], rest), name)
	} else if prefix != "" {
		return f.kept.Open(name)
	}
	return f.open(f.own, name)
}

// open keeps a file from a source, which may be nil, unless it has been kept before.
func (f *Files) open(source fs.FS, name string) (fs.File, error) {
	if f.kept[name] != nil || source == nil {
		return f.kept.Open(name)
	}
	_, rest := split(name)
	file, err := source.Open(rest)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return file, nil
	}
	defer file.Close()
	data, err := f.readAll(file)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	f.kept[name] = &fstest.MapFile{Data: data}
	return f.kept.Open(name)
}

func (f *Files) readAll(file fs.File) ([]byte, error) {
	most := limit.Of(f).File
	data, fits, err := bounded.Read(file, most*limit.MB)
	if !fits {
		err = limit.Errorf("file", "it is larger than the limit of %d MB", most)
	}
	return data, err
}

// once returns what parse made the first time that it was asked for under key.
func once[T any](f *Files, key string, parse func() (T, error)) (T, error) {
	f.mu.Lock()
	get := f.parsed[key]
	if get == nil {
		get = sync.OnceValues(func() (any, error) { return parse() })
		f.parsed[key] = get
	}
	f.mu.Unlock()
	result, err := get()
	return result.(T), err
}

// Show returns the path by which the user knows a file.
func (f *Files) Show(name string) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	prefix, rest := split(name)
	shown := filepath.Join(f.shown[prefix], filepath.FromSlash(rest))
	if here, err := os.Getwd(); err == nil && filepath.IsAbs(shown) && Outside(name) && !f.sealed {
		if near, err := filepath.Rel(here, shown); err == nil && len(near) < len(shown) {
			return near
		}
	}
	return shown
}

// Locate returns err with its places as the user knows them.
func (f *Files) Locate(err error) error {
	var found, located problem.List
	found.Add(err)
	for _, e := range found {
		own := *e
		if e.File == f.Main && e.Line > 0 { // Lua within the YAML knows only its own part of the line
			text, _ := textfile.ReadFile(f, f.Main)
			if lines := strings.Split(text, "\n"); e.Line <= len(lines) {
				own.Text = lines[e.Line-1]
			}
		}
		if e.File != "" {
			own.File = f.Show(e.File)
		}
		located = append(located, &own)
	}
	if len(located) == 1 {
		return located[0]
	}
	return located.Err()
}
