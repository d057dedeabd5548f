package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/inquiry"
	"github.com/folkwork/folkwork/internal/report"
)

type estimateFlags struct {
	studyFlags
	experiment.Until
	versus pairsFlag
}

func (a *app) estimateCommand() *cobra.Command {
	var f estimateFlags
	cmd := &cobra.Command{
		Use: "estimate SCENARIO", Short: "Average the measures over many runs, with intervals", Args: cobra.ExactArgs(1),
		Example: "  folk estimate duel --runs 200000 --set cheat=0.6\n  folk estimate duel --measure hero_wins --width 0.01 --versus cheat=0.1",
		RunE: func(cmd *cobra.Command, args []string) error {
			switch given := cmd.Flags().Changed; {
			case given("runs") && f.Runs < 1:
				return usagef("--runs must be 1 or more")
			case given("width") && !(f.Width > 0):
				return usagef("--width must be above zero")
			case !given("runs") && !given("width"):
				f.Runs = 1000
			}
			return a.study(args[0], &f.studyFlags, f.estimate)
		},
	}
	cmd.Flags().IntVar(&f.Runs, "runs", 0, "make `N` runs (default 1000); with --width, at most N")
	cmd.Flags().StringVar(&f.Measure, "measure", "", "the `MEASURE` that --width and the histogram are for")
	cmd.Flags().Float64Var(&f.Width, "width", 0, "run until the interval, from low to high, is no wider than `W`")
	cmd.Flags().Var(&f.versus, "versus", "compare with this setting, on the same seeds (repeatable)")
	f.studyFlags.add(cmd)
	f.observe.add(cmd)
	return cmd
}

func (f *estimateFlags) estimate(s *study) error {
	if f.Measure == "" && f.Width > 0 && len(s.Measures) > 1 {
		return usagef("--width needs --measure: one of %s", strings.Join(s.Measures, ", "))
	} else if f.Measure == "" && f.Width > 0 {
		f.Measure = s.Measures[0]
	} else if _, err := s.measure(f.Measure); f.Measure != "" && err != nil {
		return err
	}
	until := f.Until
	if until.Width == 0 {
		until.Measure = ""
	}
	if len(f.versus) > 0 {
		return f.compare(s, until)
	}
	if err := s.share(&inquiry.Question{Until: &until}); err != nil {
		return err
	}
	e, err := s.Estimate(s.ctx, until)
	if err == nil {
		err = s.replay(e.Runs, func(i int) (uint64, experiment.Params) { return chance.ReplicationSeed(s.Seed, i), nil })
	}
	if err = s.finish(err); err != nil {
		return err
	}
	heading, table := fmt.Sprintf("%s, %s from seed %d", title(s.Scenario), count(e.Runs, "run"), s.Seed), s.summaryTable(e.Measures)
	page := s.page(report.Section{Title: count(e.Runs, "run"), Text: f.shortfall(e), Table: table, Charts: histograms(e.Measures)})
	return s.conclude(page, f.result(e, object{{"measures", summariesJSON(e.Measures)}}), func(w io.Writer) {
		fmt.Fprintln(w, heading)
		printTable(w, table)
		f.printSpread(w, e)
	})
}

func (f *estimateFlags) compare(s *study, until experiment.Until) error {
	versus := experiment.Params{}
	for _, pair := range f.versus {
		versus[pair.name] = pair.value
	}
	if _, err := s.Variant(versus); err != nil {
		return err
	} else if err := s.share(&inquiry.Question{Until: &until, Versus: versus}); err != nil {
		return err
	}
	c, err := s.Compare(s.ctx, versus, until)
	if err == nil {
		err = s.replay(2*c.Runs, func(i int) (uint64, experiment.Params) {
			return chance.ReplicationSeed(s.Seed, i/2), []experiment.Params{nil, versus}[i%2]
		})
	}
	if err = s.finish(err); err != nil {
		return err
	}
	table := [][]string{{"", "as set", "with " + versus.String(), "difference", s.intervalName()}}
	for i, d := range c.Measures {
		verdict := "could be none"
		if d.Low > 0 || d.High < 0 {
			verdict = "clear"
		}
		table = append(table, []string{d.Name, figure(c.Base[i].Mean, 4), figure(c.Versus[i].Mean, 4), figure(d.Mean, 4), interval(d), verdict})
	}
	page := s.page(report.Section{Title: count(c.Runs, "pair") + " of runs", Text: f.shortfall(&c.Estimate), Table: table}, report.Section{Title: "The differences", Charts: histograms(c.Measures)})
	result := object{{"measures", summariesJSON(c.Base)}, {"versus", summariesJSON(c.Versus)}, {"difference", summariesJSON(c.Measures)}}
	return s.conclude(page, f.result(&c.Estimate, result), func(w io.Writer) {
		fmt.Fprintf(w, "%s, %s of runs from seed %d\n", title(s.Scenario), count(c.Runs, "pair"), s.Seed)
		printTable(w, table)
		fmt.Fprint(w, f.shortfall(&c.Estimate))
	})
}

func (f *estimateFlags) result(e *experiment.Estimate, rest object) object {
	if f.Width > 0 {
		rest = append(rest, member{"narrow", e.Narrow})
	}
	return append(object{{"runs", e.Runs}}, rest...)
}

func (f *estimateFlags) shortfall(e *experiment.Estimate) string {
	if f.Width == 0 || e.Narrow {
		return ""
	}
	return fmt.Sprintf("The runs ran out before the interval of %s was as narrow as %v.\n", f.Measure, f.Width)
}

// printSpread draws the histogram of the measure that was asked for, or else of the
// first that is more than a yes or no.
func (f *estimateFlags) printSpread(w io.Writer, e *experiment.Estimate) {
	fmt.Fprint(w, f.shortfall(e))
	i := slices.IndexFunc(e.Measures, func(m experiment.Summary) bool {
		return m.Min < m.Max && !m.YesNo && (f.Measure == "" || m.Name == f.Measure)
	})
	if i < 0 {
		return
	}
	bins, most := e.Measures[i].Histogram(12), 1
	for _, bin := range bins {
		most = max(most, bin.Count)
	}
	var rows [][]string
	for _, bin := range bins {
		bar := strings.Repeat("█", (40*bin.Count+most/2)/most)
		rows = append(rows, []string{figure(bin.Low, 6) + " to " + figure(bin.High, 6), strings.TrimSpace(fmt.Sprint(bar, " ", bin.Count))})
	}
	fmt.Fprintf(w, "\n%s\n", e.Measures[i].Name)
	printTable(w, rows)
}

var quantiles = []float64{0.05, 0.25, 0.5, 0.75, 0.95}

func summariesJSON(summaries []experiment.Summary) object {
	all := object{}
	for _, m := range summaries {
		spread := object{}
		for _, q := range quantiles {
			spread = append(spread, member{fmt.Sprint(q), m.Quantile(q)})
		}
		all = append(all, member{m.Name, object{
			{"mean", m.Mean}, {"sd", m.SD}, {"low", m.Low}, {"high", m.High}, {"count", m.Count}, {"missing", m.Missing},
			{"min", m.Quantile(0)}, {"max", m.Quantile(1)}, {"quantiles", spread},
		}})
	}
	return all
}

func (s *study) intervalName() string { return figure(100*s.Confidence, 4) + "% interval" }

// interval has enough digits to tell its ends apart.
func interval(m experiment.Summary) string {
	digits := 4
	for digits < 10 && m.Low != m.High && figure(m.Low, digits-1) == figure(m.High, digits-1) {
		digits++
	}
	return figure(m.Low, digits) + " to " + figure(m.High, digits)
}

func (s *study) summaryTable(summaries []experiment.Summary) [][]string {
	rows := [][]string{{"", "mean", s.intervalName(), "sd", "5%", "median", "95%"}}
	for _, m := range summaries {
		row := []string{m.Name, figure(m.Mean, 4), interval(m), figure(m.SD, 3), "", "", ""}
		for i, q := range []float64{0.05, 0.5, 0.95} {
			if !m.YesNo {
				row[4+i] = figure(m.Quantile(q), 4)
			}
		}
		if m.Count == 0 {
			clear(row[1:])
		}
		if m.Missing > 0 {
			row = append(row, "missing in "+count(m.Missing, "run"))
		}
		rows = append(rows, row)
	}
	return rows
}

func histograms(summaries []experiment.Summary) (charts []report.Chart) {
	for _, m := range summaries {
		chart := report.Chart{Title: m.Name + ": share of runs", Across: m.Name, Style: report.Bars}
		for _, bin := range m.Histogram(30) {
			if m.YesNo {
				bin.Low, bin.High = bin.Low-0.3, bin.Low+0.3
			}
			chart.Points = append(chart.Points, report.Point{X: bin.Low, Y: float64(bin.Count) / float64(m.Count), Low: bin.Low, High: bin.High})
		}
		if m.Count > 0 {
			charts = append(charts, chart)
		}
	}
	return charts
}
