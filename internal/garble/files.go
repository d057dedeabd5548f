package garble

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
)

// Some is an edit that most texts survive, for seeds: it puts a 2 in place of a number.
func Some() []byte { return []byte{5, 0, 3 * 8, 0} }

// Files unpacks a txtar archive, which is how one fuzzed text stands for a folder.
func Files(archive string) fstest.MapFS {
	files := fstest.MapFS{}
	archive = strings.ReplaceAll(archive, "-- --", "-- . --") // on which txtar panics
	for _, f := range txtar.Parse([]byte(archive)).Files {
		if fs.ValidPath(f.Name) && f.Name != "." {
			files[f.Name] = &fstest.MapFile{Data: f.Data}
		}
	}
	return files
}

// Scenario is [Files] for a scenario, with limits that keep its runs short.
func Scenario(archive string) fstest.MapFS {
	files := Files(archive)
	if main := files["world.yaml"]; main != nil {
		main.Data = append(bytes.Clone(main.Data),
			"limits: {events: 1500, instant: 1500, agents: 500, pending: 2000, steps: 2e6, memory: 8}\n"...)
	}
	return files
}

// Scenarios returns small scenarios that between them use every part of the engine, as
// archives. Root is the path of the repository.
func Scenarios(t testing.TB, root string) (archives []string) {
	read := func(pattern string) (files []txtar.File) {
		names, err := filepath.Glob(filepath.Join(root, pattern))
		if err != nil || len(names) == 0 {
			t.Fatalf("nothing matches %s: %v", pattern, err)
		}
		for _, name := range names {
			data, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			} else if ext := path.Ext(name); ext != ".md" && ext != ".png" {
				files = append(files, txtar.File{Name: filepath.Base(name), Data: data})
			}
		}
		return files
	}
	for _, f := range append(read("testdata/play.txtar"), read("testdata/scenarios/*.txtar")...) {
		archives = append(archives, string(f.Data))
	}
	for _, example := range []string{"duel", "clinic", "auction", "hole", "walkers", "wildfire", "town", "comfort"} {
		archives = append(archives, string(txtar.Format(&txtar.Archive{Files: read("examples/" + example + "/*")})))
	}
	return archives
}
