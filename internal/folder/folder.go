// Package folder opens the operating system's files for input that may be a stranger's, and so
// must not choose what else is read.
package folder

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

var (
	errOutside = errors.New("it is outside the folder of the file that was named")
	errSpecial = errors.New("it is a pipe or a device, not a plain file")
)

// A Dir is a file system that not even a link can lead out of. It has no pipes or devices,
// which could keep a reader waiting for ever.
type Dir string

// Open implements [fs.FS].
func (dir Dir) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	root, err := os.OpenRoot(string(dir))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Stat(name); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errSpecial}
	}
	return root.Open(name)
}

// Beside returns the tree at top, in which only two things can be read: the file of that
// name, which the user has chosen and may be a link or a pipe, and the [Dir] that it is in.
func Beside(top, name string) fs.FS { return neighbours{top: top, name: name} }

// AroundMap is [Beside] for a map, whose editor often keeps tilesets, templates, levels and
// pictures in other folders. Files with their extensions can be read too.
func AroundMap(top, name string) fs.FS { return neighbours{top: top, name: name, isMap: true} }

type neighbours struct {
	top, name string
	isMap     bool
}

func (n neighbours) Open(name string) (fs.File, error) {
	tree, dir := os.DirFS(n.top), path.Dir(n.name)
	if name == n.name || n.isMap && isMapPart(filepath.Join(n.top, name)) {
		return tree.Open(name)
	} else if rest, ok := strings.CutPrefix(name, dir+"/"); ok || dir == "." {
		return Dir(filepath.Join(n.top, dir)).Open(rest)
	}
	// Folders can be listed, so that a name is found whatever its letter case.
	if info, err := fs.Stat(tree, name); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errOutside}
	}
	return tree.Open(name)
}

// Stat does not open the named file, since a pipe can be read only once.
func (n neighbours) Stat(name string) (fs.FileInfo, error) {
	if name == n.name {
		return fs.Stat(os.DirFS(n.top), name)
	}
	return fs.Stat(struct{ fs.FS }{n}, name)
}

// isMapPart goes by the name at the end of any links.
func isMapPart(name string) bool {
	const extensions = ".tsx .tsj .tx .tj .json .xml .tiled-project .ldtkl .png .jpg .jpeg .gif .bmp .webp"
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return false
	}
	info, err := os.Stat(target)
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(target), ".gz"))
	return err == nil && info.Mode().IsRegular() && slices.Contains(strings.Fields(extensions), extension)
}
