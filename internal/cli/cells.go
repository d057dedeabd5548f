package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/sim"
)

// Many cell models never come to rest. With no stop time, a run gives up after so
// many instants, or so many evaluations and 100 more for each cell.
const (
	restlessInstants    = 1_000_000
	restlessEvaluations = 20_000_000
)

// A stopFlag is a time, which may also be written as CD++ writes it.
type stopFlag struct{ timeFlag }

func (f *stopFlag) Set(text string) error {
	if !strings.Contains(text, ":") {
		return f.timeFlag.Set(text)
	}
	time, err := cdpp.ParseTime(text)
	f.time, f.set = sim.Time(time), true
	return err
}

type cellsFlags struct {
	cellsOutputFlags
	model   string
	options cdpp.Options
	until   stopFlag
	seed    seedFlag
	workers int
}

func (a *app) cellsCommand() *cobra.Command {
	var f cellsFlags
	cmd := &cobra.Command{
		Use: "cells MODEL.ma", Short: "Run a Cell-DEVS model written for CD++", Args: cobra.MaximumNArgs(1),
		Example: "  folk cells life.ma --until 10s --gif life.gif\n  folk cells -mfire.ma -efire.ev -t00:05:00:000 -lfire.log --as-cdpp",
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case (len(args) == 0) == (f.model == ""):
				return usagef("name one model, either alone or after -m")
			case f.workers < 1:
				return usagef("--workers must be 1 or more")
			case !(f.options.Tolerance > 0 && f.options.Tolerance <= 1e6):
				return usagef("--tolerance must be above 0, and at most 1e6")
			case len(args) == 1:
				f.model = args[0]
			}
			return a.runCells(&f)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.model, "model", "m", "", "the model's `FILE`, as CD++ takes it")
	flags.StringVarP(&f.options.Events, "events", "e", "", "feed the model's inputs from a .ev `FILE`")
	flags.VarP(&f.until, "until", "t", "end after this time, such as 90, 250ms or 00:01:30:000")
	flags.BoolVar(&f.options.AsCDPP, "as-cdpp", false, "misread files wherever CD++ does, with a warning for each slip")
	flags.BoolVarP(&f.options.Strict, "strict", "r", false, "report two rules that are true at once, and fail if the run warns")
	flags.Float64VarP(&f.options.Tolerance, "tolerance", "d", 1e-8, "how far apart equal numbers may be")
	flags.IntVar(&f.workers, "workers", runtime.GOMAXPROCS(0), "how many cores share a large round")
	addSeed(cmd, &f.seed)
	f.cellsOutputFlags.add(cmd)
	return cmd
}

func (a *app) runCells(f *cellsFlags) error {
	model, err := a.loadCells(f)
	if err != nil {
		return err
	}
	run := model.Start(uint64(f.seed))
	run.SetWorkers(f.workers)
	outputs, err := f.open(run, f.model)
	defer outputs.discard()
	if err != nil {
		return err
	}
	err = a.advanceCells(run, f.until.timeFlag, outputs)
	a.warnOfCells(f, run.Warnings())
	if err != nil && a.ctx.Err() == nil {
		return outputs.keepFailed(f.relocate(err))
	}
	if err == nil {
		err = outputs.commit()
	}
	if err != nil {
		return err
	}
	if n := len(run.Warnings()); n > 0 && f.options.Strict {
		return fmt.Errorf("--strict: the run gave %s", count(n, "warning"))
	}
	return a.printCells(run, f)
}

func (a *app) loadCells(f *cellsFlags) (*cells.Model, error) {
	if f.options.Events != "" {
		// Events that are not where the user says may be beside the model.
		if file, err := openFile(f.options.Events); err == nil {
			defer file.Close()
			f.options.EventsFrom = a.limits.Reader(file)
		} else if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(f.options.Events) != "." {
			return nil, err
		}
	}
	dir, name := filepath.Dir(f.model), filepath.Base(f.model)
	model, warnings, err := cdpp.Load(a.beside(dir, name), name, f.options)
	a.warnOfCells(f, warnings)
	return model, f.relocate(err)
}

// relocate puts the model's folder before the names of its files in an error.
func (f *cellsFlags) relocate(err error) error {
	if f.options.EventsFrom != nil {
		return within(filepath.Dir(f.model), err, f.options.Events)
	}
	return within(filepath.Dir(f.model), err, "")
}

// within returns err with dir before the name of each file but one.
func within(dir string, err error, except string) error {
	var found, moved problem.List
	found.Add(err)
	for _, e := range found {
		copied := *e
		if e.File != "" && e.File != except {
			copied.File = filepath.Join(dir, e.File)
		}
		moved = append(moved, &copied)
	}
	return moved.Err()
}

func (a *app) warnOfCells(f *cellsFlags, warnings []error) {
	for _, w := range warnings {
		fmt.Fprintln(a.stderr, "warning:", store.Plain(f.relocate(w).Error()))
	}
}

// advanceCells runs instant by instant, until the stop time or until nothing is pending.
func (a *app) advanceCells(run *cells.Run, until timeFlag, outputs *cellsOutputs) error {
	stop := min(int64(until.or(cells.MaxTime)), cells.MaxTime)
	patience := restlessEvaluations + 100*int64(cellCount(run))
	for instants := 0; a.ctx.Err() == nil; instants++ {
		next, pending := run.Next()
		switch {
		case !pending:
			return nil
		case next > stop:
			return run.Advance(stop)
		case !until.set && (instants == restlessInstants || run.Evaluations() > patience):
			fmt.Fprintf(a.stderr, "warning: the model is still busy at %s, so the run ends there; --until sets another end\n",
				cells.FormatTime(run.Now()))
			return nil
		}
		if err := run.Advance(next); err != nil {
			return err
		}
		outputs.settled()
	}
	return a.ctx.Err()
}

func cellCount(run *cells.Run) (n int) {
	for _, space := range run.Model().Spaces() {
		n += space.Cells()
	}
	return n
}

func (a *app) printCells(run *cells.Run, f *cellsFlags) error {
	digest := fmt.Sprintf("%.8x", run.Digest())
	_, pending := run.Next()
	result := object{
		{"seed", uint64(f.seed)}, {"time", sim.Time(run.Now()).Seconds()}, {"evaluations", run.Evaluations()},
		{"digest", digest}, {"cells", cellCount(run)}, {"at_rest", !pending},
	}
	return a.print(result, func(w io.Writer) {
		end := "at rest after"
		if pending {
			end = "stopped at"
		}
		fmt.Fprintf(w, "%s: %s of %s, %s %s\n", store.Plain(filepath.Base(f.model)),
			count(uint64(run.Evaluations()), "evaluation"), count(cellCount(run), "cell"), end, cells.FormatTime(run.Now()))
		fmt.Fprintln(w, "digest", digest)
	})
}
