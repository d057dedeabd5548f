package atomicfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CommitAll commits files that belong together. It replaces none until all are on the disk, so
// a full disk leaves the earlier set as it was.
func CommitAll(files ...*File) error {
	for _, f := range files {
		if err := f.finish(); err != nil {
			return err
		}
	}
	for _, f := range files {
		if err := f.replace(); err != nil {
			return err
		}
	}
	return nil
}

// CreateIn is [Create] for a name within a folder, where the user has chosen only the folder.
// It makes the folders on the way. No link leads it elsewhere: one of that name is replaced.
func CreateIn(dir, name string) (*File, error) {
	f := &File{path: filepath.Join(dir, name), dest: filepath.Join(dir, name)}
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("cannot write %q: it is no name for a file within %s", name, dir)
	}
	for parent := filepath.Dir(name); parent != "."; parent = filepath.Dir(parent) {
		if info, err := os.Lstat(filepath.Join(dir, parent)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return nil, fmt.Errorf("cannot write %s: %s is a link", f.path, filepath.Join(dir, parent))
		}
	}
	err := os.MkdirAll(filepath.Dir(f.dest), 0o777)
	if err == nil {
		err = f.open()
	}
	if err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

// WriteTree writes files by their names within a folder, as [CreateIn] and [CommitAll] do.
// They are put in place in the order of names.
func WriteTree(dir string, names []string, contents map[string][]byte) error {
	var files []*File
	for _, name := range names {
		f, err := CreateIn(dir, filepath.FromSlash(name))
		if err != nil {
			return err
		}
		defer f.Discard()
		_, _ = f.Write(contents[name]) // committing gives the same error
		files = append(files, f)
	}
	return CommitAll(files...)
}
