package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/report"
)

type fitFlags struct {
	studyFlags
	experiment.Fitting
	vary []string
}

func (a *app) fitCommand() *cobra.Command {
	var f fitFlags
	cmd := &cobra.Command{
		Use: "fit SCENARIO --vary P=LO:HI --minimize MEASURE", Short: "Calibrate several params, to make a measure least", Args: cobra.ExactArgs(1),
		Example: "  folk fit clinic --vary service=0.01:0.03 --vary patience=60:900 --minimize '(mean_wait/30 - 1)^2 + (gave_up/0.1 - 1)^2'",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(f.vary) == 0 || f.Minimize == "" {
				return usagef("fit needs --vary and --minimize")
			} else if f.Runs < 1 || f.MaxPoints < 0 || !(f.Margin >= 0) {
				return usagef("--runs must be 1 or more, and --max-points and --margin cannot be negative")
			}
			return a.study(args[0], &f.studyFlags, f.fit)
		},
	}
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "a param and its range, as `P=LO:HI[:STEP]` (repeatable)")
	cmd.Flags().StringVar(&f.Minimize, "minimize", "", "a `MEASURE` whose mean is to be least, or an expression over the measures' means")
	cmd.Flags().IntVar(&f.Runs, "runs", 30, "make `N` runs of each setting")
	cmd.Flags().IntVar(&f.MaxPoints, "max-points", 0, "try at most `N` settings (default 200 for each param)")
	cmd.Flags().Float64Var(&f.Margin, "margin", 0, "how much worse than the best still fits about as well (default the sd at the best)")
	f.studyFlags.add(cmd)
	f.observe.addReport(cmd)
	return cmd
}

func (f *fitFlags) fit(s *study) (err error) {
	if f.Vary, err = s.axes(f.vary, false); err != nil {
		return err
	} else if err := s.derive("--minimize", f.Minimize); err != nil {
		return err
	}
	if s.group = 1; s.formula != nil {
		s.group, f.Runs = f.Runs, 2
	}
	fitted, err := s.Fit(s.ctx, f.Fitting)
	if err = s.finish(err); err != nil {
		return err
	}
	fitted.Runs *= s.group
	header, open, near := []string{""}, object{}, []object{}
	var charts []report.Chart
	verdict := "Settings that fit about as well, within " + figure(fitted.Margin, 3) + " of the best, leave at least this much open:"
	for _, axis := range fitted.Open {
		header, open = append(header, axis.Name), append(open, member{axis.Name, object{{"low", axis.Lo}, {"high", axis.Hi}}})
		verdict += fmt.Sprintf(" %s from %s to %s;", axis.Name, figure(axis.Lo, 4), figure(axis.Hi, 4))
		charts = append(charts, report.Chart{Title: f.Minimize, Across: axis.Name, Style: report.Dots})
	}
	if verdict = verdict[:len(verdict)-1] + "."; !fitted.Converged {
		verdict += " The search had not settled; raise --max-points."
	}
	table := [][]string{append(header, "mean", s.intervalName())}
	for i, c := range slices.Concat([]experiment.Candidate{fitted.Best}, fitted.Near) {
		row := []string{[]string{"best", "near"}[min(i, 1)]}
		for j, axis := range fitted.Open {
			row = append(row, figure(c.Params.Number(axis.Name), 5))
			charts[j].Points = append(charts[j].Points, report.Point{X: c.Params.Number(axis.Name), Y: c.Mean, Low: c.Low, High: c.High})
		}
		table = append(table, append(row, figure(c.Mean, 4), interval(c.Summary)))
		near = append(near, object{{"params", c.Params}, {"mean", c.Mean}, {"low", c.Low}, {"high", c.High}})
	}
	result := append(slices.Clone(near[0]), object{{"near", near[1:]}, {"open", open}, {"margin", fitted.Margin}, {"converged", fitted.Converged}, {"runs", fitted.Runs}}...)
	page := s.page(report.Section{Title: "The best fit, checked on fresh seeds", Text: verdict, Table: table, Charts: charts})
	return s.conclude(page, result, func(w io.Writer) {
		fmt.Fprintf(w, "%s, %s of %s from seed %d\n", title(s.Scenario), count(fitted.Runs, "run"), count(fitted.Points, "setting"), s.Seed)
		printTable(w, table)
		fmt.Fprintln(w, verdict)
	})
}
