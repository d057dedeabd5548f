package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/inquiry"
	"github.com/folkwork/folkwork/internal/report"
)

type tuneFlags struct {
	studyFlags
	experiment.Tuning
	vary []string
	goal string
}

func (a *app) tuneCommand() *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use: "tune SCENARIO --vary P=LO:HI[:STEP] --goal 'M >= X'", Short: "Find the least or greatest value of a param that meets a goal", Args: cobra.ExactArgs(1),
		Example: "  folk tune duel --vary cheat=0:1:0.05 --goal 'hero_wins >= 0.75'",
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if len(f.vary) != 1 || f.goal == "" {
				return usagef("tune needs one --vary and a --goal; 'folk fit' varies several params")
			} else if !(f.Tolerance > 0) || f.MaxRuns < 1 {
				return usagef("--tolerance and --max-runs must be above zero")
			} else if f.Goal, err = experiment.ParseGoal(f.goal); err != nil {
				return usageError{err}
			}
			return a.study(args[0], &f.studyFlags, f.tune)
		},
	}
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "the param and its range, as `P=LO:HI[:STEP]`")
	cmd.Flags().StringVar(&f.goal, "goal", "", "a `BOUND` on a measure's mean, with >= or <=")
	cmd.Flags().BoolVar(&f.Greatest, "greatest", false, "find the greatest value that meets the goal, in place of the least")
	cmd.Flags().Float64Var(&f.Tolerance, "tolerance", 0.005, "how near the goal is too close to call")
	cmd.Flags().IntVar(&f.MaxRuns, "max-runs", 10_000_000, "give up after `N` runs")
	cmd.Flags().BoolVar(&f.Scan, "scan", false, "try each step in turn, in place of bisecting")
	f.studyFlags.add(cmd)
	f.observe.addReport(cmd)
	return cmd
}

func (f *tuneFlags) tune(s *study) error {
	axes, err := s.axes(f.vary, false)
	if err != nil {
		return err
	}
	index, err := s.measure(f.Goal.Measure)
	if err != nil {
		return err
	}
	f.Vary = axes[0]
	s.readOnly(index)
	if err := s.share(&inquiry.Question{Tuning: &f.Tuning}); err != nil {
		return err
	}
	t, err := s.Tune(s.ctx, f.Tuning)
	if err = s.finish(err); err != nil {
		return err
	}
	table, trials := [][]string{{f.Vary.Name, f.Goal.Measure, "range", "runs", "goal"}}, []object{}
	chart := report.Chart{Title: f.Goal.Measure, Across: f.Vary.Name, Style: report.Dots, Goal: &f.Goal.Target}
	for _, trial := range t.Trials {
		verdict := trial.Verdict.String()
		if trial.Rough && trial.Verdict != experiment.Unsure {
			verdict = "likely " + verdict
		}
		table = append(table, []string{figure(trial.Value, 6), figure(trial.Mean, 4), interval(trial.Summary), fmt.Sprint(trial.Count), verdict})
		chart.Points = append(chart.Points, report.Point{X: trial.Value, Y: trial.Mean, Low: trial.Low, High: trial.High})
		trials = append(trials, object{
			{"value", trial.Value}, {"mean", trial.Mean}, {"low", trial.Low}, {"high", trial.High},
			{"runs", trial.Count}, {"verdict", trial.Verdict.String()}, {"rough", trial.Rough},
		})
	}
	answer := f.answer(s, t)
	result := object{
		{"found", t.Found}, {"decided", t.Decided}, {"value", t.Value}, {"mean", t.Mean}, {"low", t.Low}, {"high", t.High}, {"runs", t.Runs},
		{"monotonic", !t.NonMonotonic}, {"trials", trials},
	}
	if t.NonMonotonic {
		fmt.Fprintf(s.stderr, "warning: %s is not monotonic in %s, so a value that was not tried may do better; --scan tries every step\n", f.Goal.Measure, f.Vary.Name)
	}
	page := s.page(report.Section{Title: "The " + f.extreme() + " " + f.Vary.Name + " for " + f.Goal.String(), Text: answer, Table: table, Charts: []report.Chart{chart}})
	return s.conclude(page, result, func(w io.Writer) {
		fmt.Fprintf(w, "%s, %s from seed %d\n", title(s.Scenario), count(t.Runs, "run"), s.Seed)
		printTable(w, table)
		fmt.Fprintln(w, answer)
	})
}

func (f *tuneFlags) answer(s *study, t *experiment.Tuned) string {
	setting := fmt.Sprintf("%s=%s, where %s is %s (%s %s)", f.Vary.Name, figure(t.Value, 6), f.Goal.Measure, figure(t.Mean, 4), s.intervalName(), interval(t.Summary))
	switch {
	case !t.Decided:
		return fmt.Sprintf("Undecided: the runs ran out, or a step is too close to call. The best guess is %s.", setting)
	case !t.Found:
		return fmt.Sprintf("The goal %v is out of reach. The best seen is %s.", f.Goal, setting)
	case !f.Greatest && t.Value == f.Vary.Lo:
		return fmt.Sprintf("The least that meets the goal is %s. That is where the range starts; --greatest searches from its other end.", setting)
	}
	return fmt.Sprintf("The %s that meets the goal is %s.", f.extreme(), setting)
}

func (f *tuneFlags) extreme() string {
	if f.Greatest {
		return "greatest"
	}
	return "least"
}
