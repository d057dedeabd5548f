package scenario

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/folkwork/folkwork/limit"
)

// A Bundle is a scenario's files as plain data, for another machine.
type Bundle struct {
	Main     string
	Contents map[string][]byte
	// Shown has the path that the user knows each mount by, and Attached the name of each
	// file that the user gave.
	Shown, Attached map[string]string
}

// Bundle returns the files that have been read. Other params may lead a script to
// require other modules, so if it requires any, all the Lua in its folder comes too.
func (f *Files) Bundle() Bundle {
	for _, data := range f.Contents() {
		if bytes.Contains(data, []byte("require")) {
			f.readModules()
			break
		}
	}
	b := Bundle{Main: f.Main, Contents: f.Contents()}
	f.mu.Lock()
	defer f.mu.Unlock()
	b.Shown, b.Attached = maps.Clone(f.shown), maps.Clone(f.attached)
	return b
}

// readModules passes over what it cannot read, which is a fault only once it is required.
func (f *Files) readModules() {
	_ = fs.WalkDir(f, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		} else if strings.EqualFold(path.Ext(name), ".lua") {
			_, _ = fs.Stat(f, name)
		}
		return nil
	})
}

// Files returns the bundle's files, which reach nothing on this machine.
func (b Bundle) Files(limits limit.Set) *Files {
	f := NewFiles(nil, b.Main, "", limits)
	f.Keep(b.Contents)
	f.shown, f.attached, f.sealed = b.Shown, b.Attached, true
	return f
}

func (f *Files) attachedBefore(userPath string) (string, error) {
	if name, ok := f.attached[userPath]; ok {
		return name, nil
	}
	return "", fmt.Errorf("cannot open %s: %w", userPath, fs.ErrNotExist)
}
