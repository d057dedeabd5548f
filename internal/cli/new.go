package cli

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/internal/problem"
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
			written, err := copyNew(source, args[0])
			if err != nil {
				return err
			}
			return a.printWritten(args[0], written, fmt.Sprintf("Try it: folk run %s --story\n", shellWord(args[0])))
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "copy this `EXAMPLE`")
	return cmd
}

// copyNew writes a scenario and the help for editors into dir, unless any of their files is there already.
func copyNew(source fs.FS, dir string) (paths []string, err error) {
	files := editorHelp()
	names, err := fs.Glob(source, "*")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if files[name], err = fs.ReadFile(source, name); err != nil {
			return nil, err
		} else if isYAML(name) {
			files[name] = withSchemaLine(name, files[name])
		}
	}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(files))) { // the scenario's own files are the ones to name
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return nil, fmt.Errorf("%s exists already; nothing was written", path)
		}
	}
	return writeFiles(dir, files)
}
