package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/inquiry"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/report"
	"github.com/folkwork/folkwork/internal/tally"
	"github.com/folkwork/folkwork/internal/words"
)

// studyFlags are those of every command that runs a scenario many times.
type studyFlags struct {
	scenarioFlags
	observe    observeFlags
	seed       seedFlag
	workers    int
	confidence float64
}

func (f *studyFlags) add(cmd *cobra.Command) {
	addSeed(cmd, &f.seed)
	f.scenarioFlags.add(cmd)
	cmd.Flags().IntVar(&f.workers, "workers", 0, "run on `N` cores (default all); the results are the same")
	cmd.Flags().Float64Var(&f.confidence, "confidence", 0.95, "how often an interval should hold the truth")
}

// A study is a scenario made ready for experiments.
type study struct {
	experiment.Study
	*observer
	*inquiry.Model
	name  string // as the user gave it
	flags *studyFlags
	// formula, unless nil, makes the function that gives one more measure from the means
	// of those. A replication is then a group of so many runs.
	formula func() (*words.Formula, error)
	group   int
	first   int // how many runs come before this command's
	endBar  func()
	remote  Remote // nil unless the runs are made on a cluster
}

// study loads a scenario, and has an experiment use it.
func (a *app) study(name string, f *studyFlags, do func(*study) error) error {
	if f.confidence > 50 && f.confidence < 100 {
		f.confidence /= 100
	}
	if f.workers < 0 || f.workers > 4096 {
		return usagef("--workers must be from 1 to 4096")
	} else if !(f.confidence > 0 && f.confidence < 1) {
		return usagef("--confidence must be between 0 and 1, such as 0.95")
	}
	sc, err := a.load(name, &f.scenarioFlags)
	if err != nil {
		return err
	} else if len(sc.Measures()) == 0 {
		return fmt.Errorf("%s has no measures to study; add some to its YAML", name)
	}
	s := &study{name: name, flags: f, Model: &inquiry.Model{Scenario: sc}, endBar: func() {}}
	if f.until.set {
		s.Until = &f.until.time
	}
	s.observer, err = a.newObserver(f.observe)
	defer s.discard()
	if err != nil {
		return err
	}
	s.Study = experiment.Study{
		Executor: experiment.Local(s.runner, f.workers), Measures: sc.Measures(), Seed: uint64(f.seed), Confidence: f.confidence,
	}
	for i := range s.Measures {
		s.Read = append(s.Read, i)
	}
	if file, ok := a.stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		s.showProgress(file)
	}
	return do(s)
}

func (s *study) measure(name string) (int, error) {
	i := slices.Index(s.Measures, name)
	if i < 0 {
		return i, fmt.Errorf("there is no measure %q%s", name, problem.Hint(name, s.Measures))
	}
	return i, nil
}

// readOnly spares runs the measures that the experiment does not look at.
func (s *study) readOnly(measures ...int) { s.Read = measures }

// derive makes a measure of an expression over the means of the others, named by its text.
func (s *study) derive(flag, text string) error {
	own := s.Scenario.Measures()
	if i := slices.Index(own, text); i >= 0 {
		s.readOnly(i)
		return nil
	}
	s.formula = func() (*words.Formula, error) { return words.NewFormula(flag, text, own, false) }
	formula, err := s.formula()
	if err == nil {
		s.Measures = append(s.Measures, text)
		s.readOnly(formula.Uses...)
	}
	return err
}

func (s *study) page(sections ...report.Section) report.Page {
	return report.Page{Title: title(s.Scenario), Seed: s.Seed, Sections: sections}
}

func (s *study) runner(params experiment.Params) (experiment.Runner, error) {
	once, err := s.Runner(params)
	if err == nil && s.formula != nil {
		return s.grouped(once, params), nil
	}
	return once, err
}

// grouped works out the formula from the means of a group of runs.
func (s *study) grouped(once experiment.Runner, params experiment.Params) experiment.Runner {
	formula, _ := s.formula() // derive has checked it
	return func(ctx context.Context, seed uint64, measures []float64) (err error) {
		means := make([]tally.Moments, len(measures))
		for i := range s.group {
			own, values := chance.ReplicationSeed(seed, i), slices.Repeat([]float64{experiment.Missing()}, len(measures))
			if err := once(ctx, own, values); err != nil {
				return &experiment.Failure{Seed: own, Params: params, Err: err}
			}
			for _, m := range s.Read {
				if !experiment.IsMissing(values[m]) {
					means[m].Add(values[m])
				}
			}
		}
		for _, m := range s.Read {
			if means[m].Count() == 0 {
				return nil
			}
			measures[m] = means[m].Mean()
		}
		measures[len(measures)-1], err = formula.Value(measures)
		return err
	}
}

// sampled is how many runs a profile or a report's series are taken from.
const sampled = 1000

// replay makes an experiment's runs again, in order and under watch, if anything is
// to be gathered from them. Keeping that apart leaves the experiment its speed.
func (s *study) replay(runs int, setting func(i int) (seed uint64, params experiment.Params)) error {
	if s.tables == nil && s.profile == nil && (s.series == nil || !s.Scenario.Records()) {
		return nil
	}
	var run *folkwork.Run
	stride := 1
	if s.tables == nil {
		stride += (runs - 1) / sampled
	}
	for i := 0; i < runs && s.ctx.Err() == nil; i += stride {
		seed, params := setting(i)
		sc, err := s.Variant(params)
		if err == nil {
			if run == nil || run.Scenario() != sc {
				run = sc.Start(seed)
			}
			run.Reset(seed)
			err = s.follow(run, s.first+i+1, s.flags.until.or(sc.Until()))
		}
		if err != nil {
			return &experiment.Failure{Replication: s.first + i, Seed: seed, Params: params, Err: err}
		} else if s.Progress != nil {
			s.Progress(i+1, runs)
		}
	}
	return s.ctx.Err()
}

func (s *study) showProgress(terminal *os.File) {
	var progress *mpb.Progress
	var bar *mpb.Bar
	s.Progress = func(done, expected int) {
		if bar == nil {
			progress = mpb.New(mpb.WithOutput(terminal), mpb.WithWidth(40))
			bar = progress.AddBar(0, mpb.PrependDecorators(decor.CurrentNoUnit("%d runs")), mpb.AppendDecorators(decor.Elapsed(decor.ET_STYLE_GO)))
			s.endBar = func() { bar.Abort(true); progress.Wait() }
		}
		if expected == 0 { // a bar that fills more and more slowly
			expected = done + done/3 + 1000
		}
		bar.SetTotal(int64(expected), false)
		bar.SetCurrent(int64(done))
	}
}

// finish clears the progress bar, and tells how to replay a run that failed.
func (s *study) finish(err error) error {
	if s.endBar(); s.remote != nil {
		s.remote.Leave(err)
	}
	if failure, ok := errors.AsType[*experiment.Failure](err); ok {
		if within, ok := errors.AsType[*experiment.Failure](failure.Err); ok {
			failure = within
		}
		return fmt.Errorf("%w\nA run failed. To replay it: %s", failure.Err, s.command(failure.Seed, failure.Params))
	}
	return err
}

// command returns the command line that repeats one run.
func (s *study) command(seed uint64, params experiment.Params) string {
	line := []string{"folk", "run", s.name, "--seed", fmt.Sprint(seed)}
	for _, pair := range s.flags.set {
		if _, varied := params[pair.name]; !varied {
			line = append(line, "--set", pair.name+"="+pair.value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		line = append(line, "--set", fmt.Sprintf("%s=%v", name, params[name]))
	}
	for _, pair := range s.flags.data {
		line = append(line, "--data", pair.name+"="+pair.value)
	}
	if s.flags.until.set {
		line = append(line, "--until", s.flags.until.String())
	}
	return commandLine(line)
}

func commandLine(line []string) string {
	quoted := make([]string, len(line))
	for i, word := range line {
		quoted[i] = shellWord(word)
	}
	return strings.Join(quoted, " ")
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// shellWord quotes a word, if a shell would otherwise make something of it.
func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
