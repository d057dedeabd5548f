package folkwork_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

// layers lists the packages from the top down. One may import only from the rows
// below its own. A package within another's folder is in that one's row, unless it
// is listed, and those two may import each other.
var layers = []string{
	"cmd bindings",
	"internal/cluster internal/compatibility",
	"internal/cli",
	"internal/export",
	"internal/census internal/contacts internal/server",
	"internal/protocol internal/wasmfile",
	"internal/inquiry internal/report internal/store internal/why",
	".",
	"internal/scenario",
	"internal/words",
	"wits",
	"minds",
	"world internal/lint",
	"internal/pedigree mapfile cells/cdpp tactics resource town routine internal/sense",
	"nav belief society cells plan experiment network stats internal/lua",
	"internal/watch",
	"sim terrain internal/tally",
	"chance internal/grow internal/peek internal/row",
	"internal/schema",
	"internal/fmath internal/textfile internal/yamlfile",
	"limit",
	"internal/problem internal/bounded internal/folder internal/atomicfile internal/notices internal/garble examples",
}

func layerOf(dir string) (row int, family string) {
	for family = dir; ; family = path.Dir(family) {
		for row, names := range layers {
			if strings.Contains(" "+names+" ", " "+family+" ") && (family != "." || dir == ".") {
				return row, family
			}
		}
		if family == "." {
			return -1, ""
		}
	}
}

func TestImportsPointDown(t *testing.T) {
	const module = "github.com/folkwork/folkwork"
	simulation, _ := layerOf("world")
	check(t, fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "node_modules" && entry.IsDir() {
			return fs.SkipDir
		} else if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "bench/") {
			return err
		}
		row, family := layerOf(path.Dir(name))
		if row < 0 {
			t.Errorf("%s is in no layer", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if dir, ours := strings.CutPrefix(imported, module); ours {
				if other, otherFamily := layerOf(path.Clean("." + dir)); other <= row && otherFamily != family {
					t.Errorf("%s imports %s, which is not below it", name, imported)
				}
			} else if (imported == "unsafe" || imported == "C") && path.Dir(name) != "cmd/libfolk" || row >= simulation && strings.HasPrefix(imported, "math/rand") {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		return nil
	}))
}
