package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/sim"
)

// A timeFlag is a time such as 90, 250ms or 2h.
type timeFlag struct {
	time sim.Time
	set  bool
}

func (f *timeFlag) Type() string { return "time" }

func (f *timeFlag) String() string {
	if !f.set {
		return ""
	}
	return f.time.String()
}

func (f *timeFlag) Set(text string) (err error) {
	f.time, err = sim.ParseTime(text)
	f.set = true
	return err
}

// or returns the flag's time, if it was given.
func (f timeFlag) or(otherwise sim.Time) sim.Time {
	if f.set {
		return f.time
	}
	return otherwise
}

// A seedFlag is a seed that JavaScript can hold.
type seedFlag uint64

func (f *seedFlag) Type() string   { return "N" }
func (f *seedFlag) String() string { return strconv.FormatUint(uint64(*f), 10) }

func (f *seedFlag) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 53)
	if *f = seedFlag(n); err != nil {
		return errors.New("a seed is a whole number from 0 to 2^53 - 1")
	}
	return nil
}

func addSeed(cmd *cobra.Command, seed *seedFlag) {
	*seed = 1
	cmd.Flags().Var(seed, "seed", "the seed")
}

// A pairsFlag is a repeatable name=value.
type pairsFlag []struct{ name, value string }

func (f *pairsFlag) Type() string   { return "name=value" }
func (f *pairsFlag) String() string { return "" }

func (f *pairsFlag) Set(text string) error {
	name, value, ok := strings.Cut(text, "=")
	if name = strings.TrimSpace(name); !ok || name == "" {
		return errors.New("write it as name=value")
	}
	*f = append(*f, struct{ name, value string }{name, value})
	return nil
}

// A limitsFlag is a repeatable name=number.
type limitsFlag limit.Set

func (f *limitsFlag) Type() string   { return "name=N" }
func (f *limitsFlag) String() string { return "" }

func (f *limitsFlag) Set(text string) error {
	name, number, _ := strings.Cut(text, "=")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil {
		return errors.New("write it as a name and a plain number, such as agents=1e7; sizes are in MB")
	}
	return (*limit.Set)(f).Put(strings.TrimSpace(name), value)
}

// scenarioFlags are those of every command that runs a scenario.
type scenarioFlags struct {
	set, data pairsFlag
	until     timeFlag
}

func (f *scenarioFlags) addSettings(cmd *cobra.Command) {
	cmd.Flags().Var(&f.set, "set", "set a param (repeatable)")
	cmd.Flags().Var(&f.data, "data", "replace a data file, as `name=FILE` (repeatable)")
}

func (f *scenarioFlags) add(cmd *cobra.Command) {
	f.addSettings(cmd)
	cmd.Flags().Var(&f.until, "until", "end at this time, such as 90, 250ms, 2h or 3d, in place of the scenario's")
}

func (a *app) settings(f *scenarioFlags) folkwork.Settings {
	s := folkwork.Settings{Params: map[string]any{}, Data: map[string]string{}, Limits: a.limits}
	for _, pair := range f.set {
		s.Params[pair.name] = pair.value
	}
	for _, pair := range f.data {
		s.Data[pair.name] = pair.value
	}
	return s
}

// findScenario returns the built-in examples if name is one, and nil if it is a path.
// A scenario on disk comes first.
func findScenario(name string) (fs.FS, error) {
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		_, err = os.Stat(name + "/world.yaml")
	} else if err == nil && !strings.Contains(name, ".") {
		err = fs.ErrInvalid // a program with an example's name, say
	}
	if err != nil && slices.Contains(examples.Names(), name) {
		return examples.FS, nil
	} else if info == nil && !strings.ContainsAny(name, `/\.`) {
		return nil, fmt.Errorf("there is no scenario or example %q%s", name, problem.Hint(name, examples.Names()))
	}
	return nil, nil
}

func (a *app) load(name string, f *scenarioFlags) (*folkwork.Scenario, error) {
	fsys, err := findScenario(name)
	if err != nil {
		return nil, err
	}
	sc, err := folkwork.LoadFS(fsys, name, a.settings(f))
	if err != nil {
		return nil, err
	}
	for _, line := range sc.Printed() {
		fmt.Fprintln(a.aside(), store.Plain(line))
	}
	return sc, nil
}

// different refuses a file that is named twice, since one use would undo the other.
func different(paths ...string) error {
	for i, path := range paths {
		if path != "" && slices.ContainsFunc(paths[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }) {
			return usagef("%s is given for two purposes", path)
		}
	}
	return nil
}
