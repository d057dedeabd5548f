package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/report"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/sim"
)

// runFlags are shared by run and resume.
type runFlags struct {
	scenarioFlags
	observe            observeFlags
	input, trace, save string
	story              bool
}

func (f *runFlags) add(cmd *cobra.Command) {
	f.scenarioFlags.add(cmd)
	cmd.Flags().StringVar(&f.input, "input", "", "feed timestamped messages from a `FILE` of JSON Lines or CSV")
	cmd.Flags().StringVar(&f.trace, "trace", "", "write everything that happens to a `FILE`: JSON Lines, or SQLite if it ends in .db")
	cmd.Flags().StringVar(&f.save, "save", "", "save the run to a `FILE` when it ends")
	f.observe.add(cmd)
	cmd.Flags().BoolVar(&f.story, "story", false, "tell the run in sentences")
}

func (a *app) runCommand() *cobra.Command {
	var flags runFlags
	var seed seedFlag
	cmd := &cobra.Command{
		Use: "run SCENARIO", Short: "Simulate a world once", Args: cobra.ExactArgs(1),
		Example: "  folk run duel --story\n  folk run mytown --seed 7 --set people=50 --until 2h --save town.folk",
		RunE: func(_ *cobra.Command, args []string) error {
			sc, err := a.load(args[0], &flags.scenarioFlags)
			if err != nil {
				return err
			}
			return a.play(sc.Start(uint64(seed)), &flags)
		},
	}
	addSeed(cmd, &seed)
	flags.add(cmd)
	return cmd
}

// play takes a run to its end, and writes what the flags ask for. Every output is
// opened first, so that a wrong path does not cost the run.
func (a *app) play(run *folkwork.Run, f *runFlags) error {
	if err := different(f.input, f.trace, f.save, f.observe.report); err != nil {
		return err
	}
	var save *atomicfile.File
	var trace *traceFile
	var watchers []func(sim.Record)
	o, err := a.newObserver(f.observe)
	defer o.discard()
	if err == nil {
		err = a.feed(run, f.input)
	}
	if err == nil && f.save != "" {
		if save, err = atomicfile.Create(f.save); err == nil {
			defer save.Discard()
		}
	}
	if err == nil && f.trace != "" {
		if trace, err = newTraceFile(f.trace); err == nil {
			defer trace.discard()
			watchers = append(watchers, trace.record)
		}
	}
	if err != nil {
		return err
	}
	if f.story {
		watchers = append(watchers, store.Story(a.aside()))
	}
	run.OnPrint(func(line string) { fmt.Fprintln(a.aside(), store.Plain(line)) })

	if err := o.follow(run, 1, f.until.or(run.Scenario().Until()), watchers...); err != nil {
		return trace.keepFailed(err)
	}
	if save != nil {
		if err = run.Save(save); err == nil {
			err = save.Commit()
		}
	}
	if err == nil && trace != nil {
		err = trace.commitAs(f.trace)
	}
	if err != nil {
		return err
	}
	return o.printRun(run)
}

func (a *app) feed(run *folkwork.Run, path string) error {
	if path == "" {
		return nil
	}
	file, err := openFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return store.Feed(run, path, a.limits.Reader(file))
}

func (o *observer) printRun(run *folkwork.Run) error {
	measures, rows := object{}, [][]string{}
	for i, name := range run.Scenario().Measures() {
		v, err := run.Measure(i)
		if err != nil {
			return err
		}
		text := cmp.Or(v.Text(), v.String())
		if x := v.Number(); math.IsNaN(x) || math.IsInf(x, 0) {
			_, _, err := run.MeasureNumber(i)
			fmt.Fprintln(o.stderr, "warning:", err)
		} else if v.Form() == sim.NumberForm {
			text = figure(x, 6)
		} else if v.Form() == sim.NoForm {
			text = "missing"
		}
		measures, rows = append(measures, member{name, v}), append(rows, []string{name, text})
	}
	digest := run.Digest()
	result := object{{"seed", run.Seed()}, {"time", run.Now().Seconds()}, {"events", run.Events()}, {"digest", digest}, {"measures", measures}}
	if changes := run.Changes(); len(changes) > 0 {
		result = append(result, member{"changes", changes})
	}
	summary := fmt.Sprintf("%s in %v", count(run.Events(), "event"), run.Now())
	page := report.Page{Title: title(run.Scenario()), Seed: run.Seed(), Sections: []report.Section{
		{Title: summary, Text: "Digest " + digest, Table: append([][]string{{"measure", "value"}}, rows...)},
	}}
	return o.conclude(page, result, func(w io.Writer) {
		fmt.Fprintf(w, "%s, seed %d: %s\n", page.Title, run.Seed(), summary)
		printTable(w, rows)
		fmt.Fprintln(w, "digest", digest)
	})
}

func title(sc *folkwork.Scenario) string { return store.Plain(cmp.Or(sc.Name(), "Scenario")) }
