package cli

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/words"
)

//go:embed starter
var starter embed.FS

func (a *app) newCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use: "new DIR", Short: "Start a scenario of your own", Args: cobra.ExactArgs(1),
		Example: "  folk new mytown\n  folk new myduel --from duel",
		RunE: func(_ *cobra.Command, args []string) error {
			source, err := fs.Sub(starter, "starter")
			if slices.Contains(examples.Names(), from) {
				source, err = fs.Sub(examples.FS, from)
			} else if from != "" {
				err = fmt.Errorf("there is no example %q%s", from, problem.Hint(from, examples.Names()))
			}
			if err != nil {
				return err
			}
			files, err := copyNew(source, args[0])
			if err != nil {
				return err
			}
			return a.print(object{{"folder", args[0]}, {"files", files}}, func(w io.Writer) {
				for _, file := range files {
					fmt.Fprintln(w, "wrote", file)
				}
				fmt.Fprintf(w, "Try it: folk run %s --story\n", shellWord(args[0]))
			})
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "copy this `EXAMPLE`")
	return cmd
}

// editorSettings point the Lua language server at the words. It cannot know a scenario's kinds,
// or that an agent may stand for x and y, so those checks are left to folk check.
const editorSettings = `{
  "runtime.version": "Lua 5.1",
  "runtime.builtin": {"coroutine": "disable", "debug": "disable", "io": "disable", "os": "disable"},
  "workspace.library": [".folk"],
  "diagnostics.disable": ["undefined-global", "lowercase-global", "missing-parameter", "redundant-parameter"]
}
`

// newFiles returns what a new scenario has, by path: the files of source, and help for editors.
func newFiles(source fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{".luarc.json": []byte(editorSettings), ".folk/words.lua": []byte(words.Annotations())}
	names, err := fs.Glob(source, "*")
	for i := 0; err == nil && i < len(names); i++ {
		files[names[i]], err = fs.ReadFile(source, names[i])
	}
	return files, err
}

// copyNew writes a new scenario into dir, unless any of its files is there already.
func copyNew(source fs.FS, dir string) (paths []string, err error) {
	files, err := newFiles(source)
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	for _, path := range slices.Backward(paths) { // the scenario's own files are the ones to name
		if _, err := os.Lstat(path); err == nil {
			return nil, fmt.Errorf("%s exists already; nothing was written", path)
		}
	}
	err = os.MkdirAll(filepath.Join(dir, ".folk"), 0o777)
	for i := 0; err == nil && i < len(names); i++ {
		err = atomicfile.Write(paths[i], func(w io.Writer) error {
			_, err := w.Write(files[names[i]])
			return err
		})
	}
	return paths, err
}
