package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/folkwork/folkwork/internal/folder"
	"github.com/folkwork/folkwork/limit"
)

// This file lets in the files that the user names. A scenario can spell any name, so
// their neighbours are open only to the reader of the named file itself.

// Outside reports whether name is one that [Files.Attach] made.
func Outside(name string) bool { return strings.HasPrefix(name, "@") }

// Attach lets the scenario read a file that the user has named, and returns its
// name among f. Since a map may refer to a tileset in a neighbouring folder, the
// name includes the two folders above it.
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
		if _, err := f.kept.Stat(prefix); f.shown[prefix] == "" && err != nil || f.shown[prefix] == top {
			name := path.Join(prefix, filepath.ToSlash(within))
			f.shown[prefix], f.attached[userPath], f.named[name] = top, name, nil
			return name, nil
		}
	}
}

// split returns the first element of a name that is outside, or "", and the rest of it.
func split(name string) (prefix, rest string) {
	if !Outside(name) {
		return "", name
	}
	prefix, rest, _ = strings.Cut(name, "/")
	return prefix, path.Clean(rest)
}

// beside returns the files as the reader of one of them may see them.
func (f *Files) beside(name string) fs.FS {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, ok := f.named[name]; !ok {
		return f
	}
	prefix, rest := split(name)
	return neighbourhood{f, prefix, folder.Beside(f.shown[prefix], rest)}
}

// aroundMap is beside for a map. From then on its pictures can be glanced at.
func (f *Files) aroundMap(name string) fs.FS {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, ok := f.named[name]; !ok {
		return f
	}
	prefix, rest := split(name)
	f.named[name] = folder.AroundMap(f.shown[prefix], rest)
	return neighbourhood{f, prefix, f.named[name]}
}

// A neighbourhood is a scenario's files, with those near one that the user has named.
type neighbourhood struct {
	files  *Files
	prefix string
	near   fs.FS
}

func (n neighbourhood) Limits() limit.Set { return n.files.limits }

func (n neighbourhood) Open(name string) (fs.File, error) {
	if prefix, _ := split(name); prefix != n.prefix {
		return n.files.Open(name)
	}
	n.files.mu.Lock()
	defer n.files.mu.Unlock()
	return n.files.open(n.near, name)
}
