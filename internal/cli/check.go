package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/problem"
)

func (a *app) checkCommand() *cobra.Command {
	var flags scenarioFlags
	cmd := &cobra.Command{
		Use: "check SCENARIO", Short: "Find a scenario's mistakes without running it", Args: cobra.ExactArgs(1),
		Example: "  folk check mytown",
		RunE: func(_ *cobra.Command, args []string) error {
			sc, err := a.load(args[0], &flags)
			if err == nil {
				err = sc.Doubts()
			}
			problems := problem.List{}
			problems.Add(err)
			printErr := a.print(object{{"ok", err == nil}, {"problems", problems}}, func(w io.Writer) {
				if err == nil {
					describe(w, sc)
				}
			})
			if len(problems) > 1 {
				return fmt.Errorf("%w\n%s", err, count(len(problems), "problem"))
			} else if err != nil {
				return err
			}
			return printErr
		},
	}
	flags.add(cmd)
	return cmd
}

func describe(w io.Writer, sc *folkwork.Scenario) {
	fmt.Fprintf(w, "%s: no problems found. It has %s and %s.\n", title(sc), count(len(sc.Measures()), "measure"), count(len(sc.Params()), "param"))
	var rows [][]string
	for _, p := range sc.Params() {
		rows = append(rows, []string{p.Name, fmt.Sprint(p.Value), p.About})
	}
	printTable(w, rows)
}
