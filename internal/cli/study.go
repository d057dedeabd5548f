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
	"sync"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/experiment"
)

// studyFlags are those of every command that runs a scenario many times.
type studyFlags struct {
	scenarioFlags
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
	name     string // as the user gave it
	flags    *studyFlags
	scenario *folkwork.Scenario
	endBar   func()

	mu       sync.Mutex
	variants map[string]func() (*folkwork.Scenario, error)
}

// newStudy loads a scenario. The caller passes what its experiment returns through
// [study.finish].
func (a *app) newStudy(name string, f *studyFlags) (*study, error) {
	if f.confidence > 50 && f.confidence < 100 {
		f.confidence /= 100
	}
	if f.workers < 0 || f.workers > 4096 {
		return nil, usagef("--workers must be from 1 to 4096")
	} else if !(f.confidence > 0 && f.confidence < 1) {
		return nil, usagef("--confidence must be between 0 and 1, such as 0.95")
	}
	sc, err := a.load(name, &f.scenarioFlags)
	if err != nil {
		return nil, err
	}
	s := &study{name: name, flags: f, scenario: sc, endBar: func() {}}
	s.Study = experiment.Study{
		Executor: experiment.Local(s.runner, f.workers), Measures: sc.Measures(), Seed: uint64(f.seed), Confidence: f.confidence,
	}
	if file, ok := a.stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		s.showProgress(file)
	}
	return s, nil
}

// variant compiles the scenario for some params, once for all workers.
func (s *study) variant(params experiment.Params) (*folkwork.Scenario, error) {
	if len(params) == 0 {
		return s.scenario, nil
	}
	key := params.String()
	s.mu.Lock()
	build := s.variants[key]
	if build == nil {
		if s.variants == nil || len(s.variants) >= 16 {
			s.variants = map[string]func() (*folkwork.Scenario, error){}
		}
		build = sync.OnceValues(func() (*folkwork.Scenario, error) { return s.scenario.With(folkwork.Settings{Params: params}) })
		s.variants[key] = build
	}
	s.mu.Unlock()
	return build()
}

func (s *study) runner(params experiment.Params) (experiment.Runner, error) {
	sc, err := s.variant(params)
	if err != nil {
		return nil, err
	}
	run, until := sc.Start(0), s.flags.until.or(sc.Until())
	return func(_ context.Context, seed uint64, measures []float64) error {
		run.Reset(seed)
		err := run.RunUntil(until)
		for i := 0; err == nil && i < len(measures); i++ {
			var x float64
			var present bool
			if x, present, err = run.Number(i); present {
				measures[i] = x
			}
		}
		return err
	}, nil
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
	s.endBar()
	if failure, ok := errors.AsType[*experiment.Failure](err); ok {
		return fmt.Errorf("%w\nRun %d failed. To replay it: %s", failure.Err, failure.Replication+1, s.replay(failure.Seed, failure.Params))
	}
	return err
}

// replay returns the command that repeats one run.
func (s *study) replay(seed uint64, params experiment.Params) string {
	words := []string{"folk", "run", s.name, "--seed", fmt.Sprint(seed)}
	for _, pair := range s.flags.set {
		if _, varied := params[pair.name]; !varied {
			words = append(words, "--set", pair.name+"="+pair.value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		words = append(words, "--set", fmt.Sprintf("%s=%v", name, params[name]))
	}
	for _, pair := range s.flags.data {
		words = append(words, "--data", pair.name+"="+pair.value)
	}
	if s.flags.until.set {
		words = append(words, "--until", s.flags.until.String())
	}
	return commandLine(words)
}

func commandLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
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
