package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/experiment"
)

func (a *app) estimateCommand() *cobra.Command {
	var flags studyFlags
	var until experiment.Until
	cmd := &cobra.Command{
		Use: "estimate SCENARIO", Short: "Average the measures over many runs, with intervals", Args: cobra.ExactArgs(1),
		Example: "  folk estimate duel --runs 200000 --set cheat=0.6",
		RunE: func(_ *cobra.Command, args []string) error {
			if until.Runs < 1 {
				return usagef("--runs must be 1 or more")
			}
			s, err := a.newStudy(args[0], &flags)
			if err != nil {
				return err
			}
			e, err := s.Estimate(a.ctx, until)
			if err := s.finish(err); err != nil {
				return err
			}
			return a.print(object{{"runs", e.Runs}, {"measures", summariesJSON(e.Measures)}}, func(w io.Writer) {
				fmt.Fprintf(w, "%s, %s from seed %d\n", title(s.scenario), count(e.Runs, "run"), s.Seed)
				s.printSummaries(w, e.Measures)
			})
		},
	}
	cmd.Flags().IntVar(&until.Runs, "runs", 1000, "the number of runs")
	flags.add(cmd)
	return cmd
}

func summariesJSON(summaries []experiment.Summary) object {
	all := object{}
	for _, m := range summaries {
		all = append(all, member{m.Name, object{{"mean", m.Mean}, {"sd", m.SD}, {"low", m.Low}, {"high", m.High}, {"count", m.Count}, {"missing", m.Missing}}})
	}
	return all
}

func (s *study) printSummaries(w io.Writer, summaries []experiment.Summary) {
	rows := [][]string{{"", "mean", fmt.Sprintf("%s%% interval", figure(100*s.Confidence, 4)), "sd"}}
	for _, m := range summaries {
		row := []string{m.Name, figure(m.Mean, 4), figure(m.Low, 4) + " to " + figure(m.High, 4), figure(m.SD, 3)}
		if m.Missing > 0 {
			row = append(row, "missing in "+count(m.Missing, "run"))
		}
		rows = append(rows, row)
	}
	printTable(w, rows)
}
