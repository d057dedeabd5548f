package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/wasmfile"
)

func TestOnlyAnEarlierSiteIsReplaced(t *testing.T) {
	dir, build := t.TempDir(), wasmfile.Build{Module: []byte("module"), Loader: []byte("loader"), Notices: []byte("MIT")}
	index := filepath.Join(dir, "index.html")
	if err := os.WriteFile(index, []byte("the user's own"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Write(dir, nil, build); err == nil || !strings.Contains(err.Error(), index) {
		t.Errorf("writing over a user's page gives %v", err)
	} else if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("a refused export leaves %v", entries)
	}

	if err := os.Rename(index, filepath.Join(dir, "about.html")); err != nil {
		t.Fatal(err)
	}
	for _, save := range []string{"first", "second"} {
		if _, err := Write(dir, []byte(save), build); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{
		saveName: "second", "about.html": "the user's own", "transport.js": "new Worker", "index.html": waiting,
		"engine/NOTICES": "MIT",
	} {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); !strings.Contains(string(got), want) {
			t.Errorf("%s has %.40q, want %q", name, got, want)
		}
	}
}
