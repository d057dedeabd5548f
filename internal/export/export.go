// Package export writes a world as a static site: the viewer's page, with the WebAssembly
// build of the engine in place of a server.
package export

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/notices"
	"github.com/folkwork/folkwork/internal/server"
	"github.com/folkwork/folkwork/internal/wasmfile"
)

// own has, in its folder "site", what adds to the viewer's files or replaces them.
//
//go:embed site
var own embed.FS

const (
	saveName   = "world.folk"
	moduleName = "engine/" + wasmfile.ModuleName
	loaderName = "engine/" + wasmfile.LoaderName
)

// The page shows this in place of the scenario's description until it has its world.
const (
	aboutTag = `<p id="about">`
	waiting  = "Loading the engine… It runs from a web host, and not from a file on disk."
)

// Write makes a folder into a site that starts from a save, and returns the bytes written.
// It replaces the files of an earlier site, and no others.
func Write(dir string, save []byte, build wasmfile.Build) (size int, err error) {
	files := map[string][]byte{saveName: save, moduleName: build.Module, loaderName: build.Loader}
	if build.Notices != nil {
		files["engine/"+notices.Name] = build.Notices
	}
	site, _ := fs.Sub(own, "site") // the name is valid
	if err := errors.Join(collect(files, server.Page()), collect(files, site)); err != nil {
		return 0, err
	}
	files["index.html"] = bytes.Replace(files["index.html"], []byte(aboutTag), []byte(aboutTag+waiting), 1)
	names := slices.Sorted(maps.Keys(files))
	if !exists(dir, moduleName) {
		if i := slices.IndexFunc(names, func(name string) bool { return exists(dir, name) }); i >= 0 {
			return 0, fmt.Errorf("%s exists already, and is not from an export; nothing was written", filepath.Join(dir, names[i]))
		}
	}
	// The module comes first, so that a site that is cut short is still known as one.
	names = slices.Insert(slices.DeleteFunc(names, func(name string) bool { return name == moduleName }), 0, moduleName)
	for _, data := range files {
		size += len(data)
	}
	return size, atomicfile.WriteTree(dir, names, files)
}

func collect(files map[string][]byte, from fs.FS) error {
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(from, name)
		}
		return err
	})
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}
