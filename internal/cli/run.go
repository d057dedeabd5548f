package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/sim"
)

// runFlags are shared by run and resume.
type runFlags struct {
	scenarioFlags
	input, trace, save, tables string
	story                      bool
}

func (f *runFlags) add(cmd *cobra.Command) {
	f.scenarioFlags.add(cmd)
	cmd.Flags().StringVar(&f.input, "input", "", "feed timestamped messages from a `FILE` of JSON Lines or CSV")
	cmd.Flags().StringVar(&f.trace, "trace", "", "write everything that happens to a `FILE`, as JSON Lines")
	cmd.Flags().StringVar(&f.save, "save", "", "save the run to a `FILE` when it ends")
	cmd.Flags().StringVar(&f.tables, "tables", "", "write recorded and emitted rows into a `DIR`, as CSV")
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
	var save, trace *atomicfile.File
	var tables *store.Tables
	var watchers []func(sim.Record)
	err := feed(run, f.input)
	if err == nil && f.save != "" {
		if save, err = atomicfile.Create(f.save); err == nil {
			defer save.Discard()
		}
	}
	if err == nil && f.trace != "" {
		if trace, err = atomicfile.Create(f.trace); err == nil {
			defer trace.Discard()
			watchers = append(watchers, store.Trace(trace))
		}
	}
	if err == nil && f.tables != "" {
		tables, err = store.NewTables(f.tables)
		defer tables.Discard()
		watchers = append(watchers, tables.Follow(run, 1))
	}
	if err != nil {
		return err
	}
	if f.story {
		watchers = append(watchers, store.Story(a.aside()))
	}
	watch(run, watchers)
	run.OnPrint(func(line string) { fmt.Fprintln(a.aside(), store.Plain(line)) })

	if err := run.RunUntil(f.until.or(run.Scenario().Until())); err != nil {
		return keepFailedTrace(err, trace, f.trace)
	}
	if save != nil {
		if err = run.Save(save); err == nil {
			err = save.Commit()
		}
	}
	if err == nil && trace != nil {
		err = trace.Commit()
	}
	if err == nil && tables != nil {
		err = a.commitTables(tables)
	}
	if err != nil {
		return err
	}
	return a.printRun(run)
}

// keepFailedTrace keeps the trace of a failed run, when it is most wanted, beside
// any earlier trace.
func keepFailedTrace(failure error, trace *atomicfile.File, path string) error {
	if trace == nil || trace.CommitAs(path+".failed") != nil {
		return failure
	}
	return fmt.Errorf("%w\n  the trace up to here is in %s.failed", failure, path)
}

func (a *app) commitTables(tables *store.Tables) error {
	paths, err := tables.Commit()
	if err == nil && len(paths) == 0 {
		fmt.Fprintln(a.stderr, "There are no tables to write: the scenario has no record:, and nothing was emitted.")
	}
	return err
}

func feed(run *folkwork.Run, path string) error {
	if path == "" {
		return nil
	}
	file, err := openFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return store.Feed(run, path, file)
}

func watch(run *folkwork.Run, watchers []func(sim.Record)) {
	if len(watchers) > 0 {
		run.Watch(func(r sim.Record) {
			for _, watcher := range watchers {
				watcher(r)
			}
		})
	}
}

func (a *app) printRun(run *folkwork.Run) error {
	measures, rows := object{}, [][]string{}
	for i, name := range run.Scenario().Measures() {
		v, err := run.Measure(i)
		if err != nil {
			return err
		}
		text := cmp.Or(v.Text(), v.String())
		if x := v.Number(); math.IsNaN(x) || math.IsInf(x, 0) {
			_, _, err := run.Number(i)
			fmt.Fprintln(a.stderr, "warning:", err)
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
	return a.print(result, func(w io.Writer) {
		fmt.Fprintf(w, "%s, seed %d: %s in %v\n", title(run.Scenario()), run.Seed(), count(run.Events(), "event"), run.Now())
		printTable(w, rows)
		fmt.Fprintln(w, "digest", digest)
	})
}

func title(sc *folkwork.Scenario) string { return store.Plain(cmp.Or(sc.Name(), "Scenario")) }
