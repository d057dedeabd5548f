package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/report"
	"github.com/folkwork/folkwork/internal/words"
)

type findFlags struct {
	studyFlags
	experiment.Search
	where string
}

func (a *app) findCommand() *cobra.Command {
	var f findFlags
	cmd := &cobra.Command{
		Use: "find SCENARIO --where EXPR", Short: "Find seeds whose run ends a certain way", Args: cobra.ExactArgs(1),
		Example: "  folk find duel --where 'hero_wins and hero_hp < 1' --count 3",
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.where == "" || f.Count < 1 || f.MaxRuns < 1 {
				return usagef("find needs --where, and --count and --max-runs must be 1 or more")
			}
			return a.study(args[0], &f.studyFlags, f.find)
		},
	}
	cmd.Flags().StringVar(&f.where, "where", "", "a Lua `EXPR` over the measures")
	cmd.Flags().IntVar(&f.Count, "count", 5, "find `N` seeds")
	cmd.Flags().IntVar(&f.MaxRuns, "max-runs", 100_000, "give up after `N` runs")
	f.studyFlags.add(cmd)
	f.observe.addReport(cmd)
	return cmd
}

func (f *findFlags) find(s *study) error {
	formula, err := words.NewFormula("--where", f.where, s.Measures, true)
	if err != nil {
		return err
	}
	f.Where = func(measures []float64) (bool, error) {
		x, err := formula.Value(measures)
		return x != 0, err
	}
	s.readOnly(formula.Uses...)
	found, runs, err := s.Find(s.ctx, f.Search)
	if err = s.finish(err); err != nil {
		return err
	}
	seeds, table := []uint64{}, [][]string{{"seed"}}
	for _, i := range formula.Uses {
		table[0] = append(table[0], s.Measures[i])
	}
	for _, row := range found {
		cells := []string{fmt.Sprint(row.Seed)}
		for _, i := range formula.Uses {
			cells = append(cells, figure(row.Measures[i], 6))
		}
		seeds, table = append(seeds, row.Seed), append(table, cells)
	}
	summary := fmt.Sprintf("%s in %s", count(len(found), "seed"), count(runs, "run"))
	return s.conclude(s.page(report.Section{Title: f.where, Text: summary, Table: table}), object{{"seeds", seeds}, {"runs", runs}}, func(w io.Writer) {
		if fmt.Fprintf(w, "%s: %s\n", title(s.Scenario), summary); len(found) > 0 {
			printTable(w, table)
			fmt.Fprintf(w, "To watch the first: %s --story\n", s.command(seeds[0], nil))
		}
	})
}
