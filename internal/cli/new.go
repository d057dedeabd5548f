package cli

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/internal/atomicfile"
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

// copyNew copies the files of source into dir, unless any of them is there already.
func copyNew(source fs.FS, dir string) (paths []string, err error) {
	names, err := fs.Glob(source, "*")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
		if _, err := os.Lstat(paths[len(paths)-1]); err == nil {
			return nil, fmt.Errorf("%s exists already; nothing was written", paths[len(paths)-1])
		}
	}
	err = os.MkdirAll(dir, 0o777)
	for i := 0; err == nil && i < len(names); i++ {
		err = atomicfile.Write(paths[i], func(w io.Writer) error {
			data, err := fs.ReadFile(source, names[i])
			if err == nil {
				_, err = w.Write(data)
			}
			return err
		})
	}
	return paths, err
}
