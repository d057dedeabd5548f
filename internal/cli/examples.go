package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
)

func (a *app) examplesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "examples", Short: "List the built-in examples", Args: cobra.NoArgs,
		Example: "  folk examples",
		RunE: func(*cobra.Command, []string) error {
			var list []object
			var rows [][]string
			for _, name := range examples.Names() {
				sc, err := folkwork.LoadFS(examples.FS, name, folkwork.Settings{})
				if err != nil {
					return err
				}
				params := object{}
				for _, p := range sc.Params() {
					params = append(params, member{p.Name, p.Value})
				}
				list = append(list, object{{"name", name}, {"about", sc.About()}, {"params", params}, {"measures", sc.Measures()}})
				rows = append(rows, []string{name, sc.About()})
			}
			return a.print(object{{"examples", list}}, func(w io.Writer) {
				printTable(w, rows)
				fmt.Fprintln(w, "\nRun one with 'folk run NAME', or copy one with 'folk new DIR --from NAME'.")
			})
		},
	}
}
