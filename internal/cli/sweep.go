package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/inquiry"
	"github.com/folkwork/folkwork/internal/report"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/internal/tally"
	"github.com/folkwork/folkwork/internal/textfile"
)

type sweepFlags struct {
	studyFlags
	experiment.Sweep
	vary               []string
	points, out, shard string
	samples            int
}

func (a *app) sweepCommand() *cobra.Command {
	var f sweepFlags
	cmd := &cobra.Command{
		Use: "sweep SCENARIO --vary P=LO:HI:STEP --runs N --out FILE", Short: "Run many settings, and write a row for each run", Args: cobra.ExactArgs(1),
		Long: "Run many settings, and write a row for each run. If it is stopped, the same command goes on from where it was.",
		Example: "  folk sweep duel --vary cheat=0:1:0.1 --vary hp=3,5,9 --runs 1000 --out duels.csv\n" +
			"  folk sweep duel --vary cheat=0:1 --vary speed=5:20 --samples 200 --runs 10 --out duels.db",
		RunE: func(_ *cobra.Command, args []string) error {
			switch _, err := fmt.Sscanf(f.shard+"\n", "%d/%d\n", &f.Shard, &f.Shards); {
			case f.shard != "" && (err != nil || f.Shard < 1 || f.Shard > f.Shards):
				return usagef("--shard is I/N, with I from 1 to N")
			case f.out == "" || (f.points == "") == (len(f.vary) == 0):
				return usagef("sweep needs --out, and either --vary or --points")
			case f.Runs < 1 || f.samples < 0 || f.samples > 0 && f.points != "":
				return usagef("--runs and --samples must be 1 or more, and --samples goes with --vary")
			}
			if err := different(f.out, f.points, f.observe.report); err != nil {
				return err
			}
			return a.study(args[0], &f.studyFlags, f.sweep)
		},
	}
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "a param's values, as `P=LO:HI:STEP` or P=A,B,C (repeatable)")
	cmd.Flags().IntVar(&f.samples, "samples", 0, "take a Latin hypercube of `N` settings, in place of the grid")
	cmd.Flags().StringVar(&f.points, "points", "", "take the settings from a CSV `FILE`, with a column for each param")
	cmd.Flags().IntVar(&f.Runs, "runs", 1, "make `N` runs of each setting")
	cmd.Flags().StringVar(&f.out, "out", "", "write to this .csv or .db `FILE`")
	cmd.Flags().StringVar(&f.shard, "shard", "", "do only part `I/N` of the sweep, counting from 1")
	cmd.Flags().BoolVar(&f.Independent, "independent", false, "give every row its own seed; otherwise all settings share theirs")
	f.studyFlags.add(cmd)
	f.observe.add(cmd)
	return cmd
}

func (f *sweepFlags) sweep(s *study) error {
	design, err := f.design(s)
	if err != nil {
		return err
	} else if f.Sweep, err = design.Sweep(s.Seed); err != nil {
		return err
	}
	first, rows, err := f.Rows()
	if err != nil {
		return err
	}
	params := s.Scenario.Params()
	layout := store.Sweep{Measures: s.Measures, Fingerprint: f.fingerprint(s), First: first + 1, Count: rows}
	for _, p := range params {
		layout.Params = append(layout.Params, p.Name)
	}
	results, err := store.OpenResults(f.out, layout)
	if err != nil {
		return err
	}
	had, question := results.Done, inquiry.Question{Design: &design, Skip: results.Done}
	if err := s.share(&question); err != nil {
		_ = results.Close()
		return err
	}
	f.Skip = question.Skip
	values := make([]any, len(params))
	err = s.Sweep(s.ctx, f.Sweep, func(row experiment.Row) error {
		if row.Index < first+had {
			return nil
		}
		for i, p := range params {
			if values[i] = row.Params[p.Name]; values[i] == nil {
				values[i] = p.Value
			}
		}
		return results.Add(store.Result{Run: row.Index + 1, Point: row.Point + 1, Seed: row.Seed, Params: values, Measures: row.Measures})
	})
	var charts []report.Chart
	if err == nil && s.series != nil {
		charts, err = f.charts(s, results)
	}
	if closeErr := results.Close(); closeErr != nil && (err == nil || errors.Is(err, context.Canceled)) {
		err = fmt.Errorf("cannot write %s: %w", f.out, closeErr)
	}
	if s.first = first; err == nil {
		err = s.replay(rows, func(i int) (uint64, experiment.Params) {
			return f.seedOf(s, first+i), f.Points.At((first + i) / f.Runs)
		})
	}
	if err = s.finish(err); errors.Is(err, context.Canceled) {
		fmt.Fprintf(s.stderr, "%s has %d of its %s; the same command goes on from there.\n", f.out, results.Done, count(rows, "row"))
	}
	if err != nil {
		return err
	}
	summary := fmt.Sprintf("%s has %s: %s of %s", f.out, count(rows, "row"), count(f.Runs, "run"), count(f.Points.Len(), "setting"))
	if f.Shards > 0 {
		summary += ", shard " + f.shard
	}
	if had > 0 {
		summary += fmt.Sprintf("; it had %d already", had)
	}
	page := s.page(report.Section{Title: "The sweep", Text: summary + ". Each dot is a setting's mean, give or take two standard errors.", Charts: charts})
	return s.conclude(page, object{{"runs", rows}, {"points", f.Points.Len()}, {"resumed", had}, {"out", f.out}}, func(w io.Writer) {
		fmt.Fprintf(w, "%s: %s.\n", title(s.Scenario), summary)
	})
}

func (f *sweepFlags) seedOf(s *study, index int) uint64 {
	if !f.Independent {
		index %= f.Runs
	}
	return chance.ReplicationSeed(s.Seed, index)
}

func (f *sweepFlags) design(s *study) (d inquiry.Design, err error) {
	d = inquiry.Design{Samples: f.samples, Runs: f.Runs, Independent: f.Independent, Shard: f.Shard, Shards: f.Shards}
	if f.points != "" {
		d.List, err = s.readPoints(f.points)
		return d, err
	}
	d.Axes, err = s.axes(f.vary, true)
	for _, axis := range d.Axes {
		if f.samples == 0 && axis.Values == nil && axis.Step == 0 && axis.Lo < axis.Hi {
			return d, usagef("a grid needs a step for %s, as in %[1]s=LO:HI:STEP; or give --samples N", axis.Name)
		}
	}
	return d, err
}

func (s *study) readPoints(path string) ([]experiment.Params, error) {
	file, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := textfile.NewRows(path, file, textfile.Options{})
	if err != nil {
		return nil, err
	}
	var settings []experiment.Params
	for rows.Next() {
		setting := experiment.Params{}
		for column, name := range rows.Names {
			p, err := s.param(name)
			for _, other := range s.Scenario.Params() {
				if err != nil && strings.EqualFold(other.Name, name) {
					p, name, err = other, other.Name, nil
				}
			}
			if err != nil && name == "column 1" {
				continue // the index that pandas and R write
			}
			var value any = rows.Text(column)
			if _, numeric := p.Value.(float64); numeric && rows.Numeric(column) {
				if value, err = rows.Number(column); err != nil {
					return nil, err
				}
			}
			if err == nil {
				setting[name], err = p.Accept(value)
			}
			if err != nil {
				return nil, rows.Place().Errorf("%s: %v", name, err)
			}
		}
		settings = append(settings, setting)
	}
	if rows.Err() != nil {
		return nil, rows.Err()
	} else if len(settings) == 0 {
		return nil, fmt.Errorf("%s has no settings", path)
	}
	return settings, nil
}

// fingerprint covers all that decides a row, and not the shard, so that shards join up.
func (f *sweepFlags) fingerprint(s *study) string {
	h := sha256.New()
	fmt.Fprintln(h, s.Scenario.Digest(), s.Seed, f.until.String(), f.Runs, f.Independent, f.Points.Len())
	for i := 0; i < f.Points.Len(); i += 1 + f.Points.Len()/1_000_000 {
		fmt.Fprintln(h, f.Points.At(i))
	}
	for _, p := range s.Scenario.Params() {
		hashed := map[any]bool{nil: true}
		for i := 0; p.Type == "path" && i < f.Points.Len(); i++ {
			if path := f.Points.At(i)[p.Name]; !hashed[path] {
				data, _ := os.ReadFile(fmt.Sprint(path)) // the first run that needs it says what is wrong
				hashed[path] = true
				h.Write(data)
			}
		}
	}
	return fmt.Sprintf("s%x", h.Sum(nil)[:6]) // the letter keeps it from being read as a number
}

// charts plots each measure against each varied number, from the whole file.
func (f *sweepFlags) charts(s *study, results *store.Results) (charts []report.Chart, err error) {
	stride := 1 + f.Points.Len()/1000
	means := map[int][]tally.Moments{}
	err = results.Each(func(row store.Result) {
		if point := row.Point - 1; point%stride == 0 {
			if means[point] == nil {
				means[point] = make([]tally.Moments, len(row.Measures))
			}
			for i, x := range row.Measures {
				if !math.IsNaN(x) {
					means[point][i].Add(x)
				}
			}
		}
	})
	for i, measure := range s.Measures {
		for _, p := range s.Scenario.Params() {
			chart := report.Chart{Title: measure, Across: p.Name, Style: report.Dots}
			for point := 0; point < f.Points.Len(); point += stride {
				if x, varied := f.Points.At(point)[p.Name].(float64); varied && means[point] != nil {
					m := means[point][i]
					reach := 2 * m.SD() / math.Sqrt(float64(m.Count()))
					chart.Points = append(chart.Points, report.Point{X: x, Y: m.Mean(), Low: m.Mean() - reach, High: m.Mean() + reach})
				}
			}
			if slices.ContainsFunc(chart.Points, func(other report.Point) bool { return other.X != chart.Points[0].X }) {
				charts = append(charts, chart)
			}
		}
	}
	return charts, err
}
