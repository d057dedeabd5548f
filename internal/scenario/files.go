package scenario

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
)

// Files is everything that a scenario can read: its own folder, and files that
// the user has named. It keeps each file as first read, so that a save holds what
// the run really used. It is safe for concurrent use.
type Files struct {
	// Main is the name of the YAML file.
	Main string

	mu     sync.Mutex
	mounts map[string]mount // by first path element; "" is the scenario's folder
	kept   fstest.MapFS
	parsed map[string]func() (any, error)
	// attached has the name that Attach gave to each of the user's paths. Sealed files
	// know of no others.
	attached map[string]string
	sealed   bool
}

// A mount is a source of files, and the path that the user knows it by.
type mount struct {
	fs.FS
	shown string
}

// NewFiles returns the files of a scenario whose folder is fsys. Errors call the
// folder shown.
func NewFiles(fsys fs.FS, main, shown string) *Files {
	return &Files{
		Main: main, mounts: map[string]mount{"": {fsys, shown}},
		kept: fstest.MapFS{}, parsed: map[string]func() (any, error){}, attached: map[string]string{},
	}
}

// OpenFiles returns the files of the scenario at a path: a folder or a YAML file.
func OpenFiles(name string) (*Files, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("cannot open the scenario %s: %w", name, errors.Unwrap(err))
	}
	if !info.IsDir() {
		return NewFiles(folder(filepath.Dir(name)), filepath.Base(name), filepath.Dir(name)), nil
	}
	for _, main := range []string{"world.yaml", "world.yml"} {
		if found, err := textfile.Find(folder(name), main); err == nil {
			return NewFiles(folder(name), found, name), nil
		}
	}
	return nil, fmt.Errorf("the folder %s has no world.yaml", name)
}

// A folder is a file system that not even a link can lead out of.
type folder string

func (dir folder) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return os.OpenInRoot(string(dir), filepath.FromSlash(name))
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

// Outside reports whether name is one that [Files.Attach] made.
func Outside(name string) bool { return strings.HasPrefix(name, "@") }

// Attach lets the scenario read a file that the user has named, and returns its
// name among f. Since a map may refer to a tileset in a neighbouring folder, the
// two folders above it come too.
func (f *Files) Attach(userPath string) (string, error) {
	if f.sealed {
		return f.attachedBefore(userPath)
	} else if info, err := os.Stat(userPath); err != nil {
		return "", fmt.Errorf("cannot open %s: %w", userPath, errors.Unwrap(err))
	} else if info.IsDir() {
		return "", fmt.Errorf("%s is a folder, not a file", userPath)
	}
	full, err := filepath.Abs(userPath)
	if err != nil {
		return "", err
	}
	top := filepath.Dir(filepath.Dir(filepath.Dir(full)))
	within, err := filepath.Rel(top, full)
	if err != nil {
		return "", err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for n := 1; ; n++ {
		prefix := fmt.Sprint("@", n)
		if _, err := f.kept.Stat(prefix); f.mounts[prefix].FS == nil && err != nil || f.mounts[prefix].shown == top {
			f.mounts[prefix] = mount{os.DirFS(top), top}
			f.attached[userPath] = path.Join(prefix, filepath.ToSlash(within))
			return f.attached[userPath], nil
		}
	}
}

func (f *Files) mountOf(name string) (m mount, rest string) {
	if !Outside(name) {
		return f.mounts[""], name
	}
	prefix, rest, _ := strings.Cut(name, "/")
	return f.mounts[prefix], path.Clean(rest)
}

// Open implements [fs.FS].
func (f *Files) Open(name string) (fs.File, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	m, rest := f.mountOf(name)
	if f.kept[name] != nil || m.FS == nil {
		return f.kept.Open(name)
	}
	file, err := m.Open(rest)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return file, nil
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxFile {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", name, maxFile>>20)
	}
	f.kept[name] = &fstest.MapFile{Data: data}
	return f.kept.Open(name)
}

const maxFile = 1 << 30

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
	m, rest := f.mountOf(name)
	shown := filepath.Join(m.shown, filepath.FromSlash(rest))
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
