package mapfile_test

import (
	"image"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/terrain"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// shared opens a folder of outside data, or skips the test.
func shared(t testing.TB, folder string) fs.FS {
	dir := "../../shared/data/" + folder
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("the outside data is not here: %v", err)
	}
	return os.DirFS(dir)
}

// folder holds files given as name, contents, name, contents...
func folder(files ...string) fs.FS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return fsys
}

// build makes terrain from the first level of the first of the files.
func build(rules mapfile.Rules, files ...string) (*terrain.Map, error) {
	f, err := mapfile.Load(folder(files...), files[0])
	if err != nil {
		return nil, err
	}
	return f.Levels[0].Terrain(rules)
}

// sketch shows each tile by the first two letters of its type.
func sketch(m *terrain.Map) string {
	var rows []string
	for y := range m.Height() {
		var row []string
		for x := range m.Width() {
			row = append(row, m.Types()[m.At(image.Pt(x, y))].Name[:2])
		}
		rows = append(rows, strings.Join(row, " "))
	}
	return strings.Join(rows, " / ")
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v\nwant %q", err, want)
	}
}
