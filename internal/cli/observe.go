package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/report"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/sim"
)

// observeFlags ask for more than a run's measures.
type observeFlags struct {
	tables, report string
	profile        bool
}

func (f *observeFlags) addReport(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.report, "report", "", "write a page with charts to an HTML `FILE`")
}

func (f *observeFlags) add(cmd *cobra.Command) {
	f.addReport(cmd)
	cmd.Flags().StringVar(&f.tables, "tables", "", "write recorded and emitted rows into a `DIR`, as CSV")
	cmd.Flags().BoolVar(&f.profile, "profile", false, "show the time spent in each stage, and the chances of going from action to action")
}

// An observer gathers what those flags ask for, over any number of runs. Each of its
// parts is nil unless it is wanted.
type observer struct {
	*app
	tables  *store.Tables
	profile *report.Profile
	series  *report.Series
	page    *atomicfile.File
	runs    int
}

// newObserver opens the outputs, so that a wrong path does not cost the work. The
// caller defers [observer.discard].
func (a *app) newObserver(f observeFlags) (o *observer, err error) {
	o = &observer{app: a}
	if f.profile {
		o.profile = new(report.Profile)
	}
	if f.tables != "" {
		o.tables, err = store.NewTables(f.tables)
	}
	if f.report != "" && err == nil {
		o.series = new(report.Series)
		o.page, err = atomicfile.Create(f.report)
	}
	return o, err
}

func (o *observer) discard() {
	if o.tables != nil {
		o.tables.Discard()
	}
	if o.page != nil {
		o.page.Discard()
	}
}

// follow takes a run to a time, with any further watchers.
func (o *observer) follow(run *folkwork.Run, number int, until sim.Time, watchers ...func(sim.Record)) error {
	if o.runs++; o.tables != nil {
		o.tables.Begin(run, number)
		watchers = append(watchers, o.tables.Record)
	}
	if o.profile != nil {
		watchers = append(watchers, o.profile.Record)
		defer func() { o.profile.End(run.Now()) }()
	}
	if len(watchers) > 0 {
		run.Watch(func(r sim.Record) {
			for _, watcher := range watchers {
				watcher(r)
			}
		})
	}
	if o.tables != nil || o.series != nil {
		run.Record(o.sample)
	}
	return run.RunUntil(until)
}

func (o *observer) sample(s folkwork.Sample) error {
	if o.series != nil {
		o.series.Add(s)
	}
	if o.tables != nil {
		return o.tables.Sample(s)
	}
	return nil
}

// conclude puts the files in place, and prints a command's result with the profile.
func (o *observer) conclude(page report.Page, result object, forPerson func(io.Writer)) error {
	if o.tables != nil {
		if paths, err := o.tables.Commit(); err != nil {
			return err
		} else if len(paths) == 0 {
			fmt.Fprintln(o.stderr, "There are no tables to write: nothing was recorded or emitted.")
		}
	}
	profile := o.profileSections()
	if o.page != nil {
		page.Command = commandLine(append([]string{"folk"}, o.args...))
		page.Sections = append(append(page.Sections, o.seriesSections()...), profile...)
		if err := page.Write(o.page); err != nil {
			return err
		} else if err := o.page.Commit(); err != nil {
			return err
		}
	}
	if o.profile != nil {
		result = append(result, member{"profile", object{{"runs", o.runs}, {"stages", o.profile.Stages()}, {"transitions", o.profile.Transitions()}}})
	}
	return o.print(result, func(w io.Writer) {
		forPerson(w)
		for _, section := range profile {
			fmt.Fprintf(w, "\n%s\n", section.Title)
			printTable(w, section.Table)
		}
	})
}

func (o *observer) seriesSections() []report.Section {
	section := report.Section{Title: "Over time", Charts: o.series.Charts()}
	if o.runs > 1 {
		section.Text = fmt.Sprintf("From %s. The line is the mean of those still going, and the band holds the middle 80%% of them.", count(o.runs, "run"))
	}
	if section.Charts == nil {
		return nil
	}
	return []report.Section{section}
}

func (o *observer) profileSections() []report.Section {
	if o.profile == nil {
		return nil
	}
	percent := func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
	stages := [][]string{{"kind", "action", "share", "stage", "share", "times", "mean seconds"}}
	var previous report.StageTime
	for _, s := range o.profile.Stages() {
		row := []string{s.Kind, s.Action, percent(s.ActionShare), s.Stage, percent(s.Share), fmt.Sprint(s.Count), figure(s.Seconds/float64(s.Count), 4)}
		if s.Kind == previous.Kind && s.Action == previous.Action {
			clear(row[:3])
		}
		stages, previous = append(stages, row), s
	}
	moves := [][]string{{"kind", "from", "to", "chance", "times"}}
	for _, t := range o.profile.Transitions() {
		moves = append(moves, []string{t.Kind, t.From, t.To, fmt.Sprintf("%.3f", t.Chance), fmt.Sprint(t.Count)})
	}
	return []report.Section{{Title: "Where the time goes, over " + count(o.runs, "run"), Table: stages}, {Title: "What follows what", Table: moves}}
}
