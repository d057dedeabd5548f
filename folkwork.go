// Package folkwork runs scenarios: worlds that are described in YAML and Lua.
//
// [Load] reads and compiles a scenario once. [Scenario.Start] gives a [Run] of it,
// which can be advanced, sent input, queried and saved; [Resume] continues a save.
// The same scenario, seed and input give the same run on every CPU.
//
// A game calls [Run.Advance], [Run.Poses] and [Run.Poll] in each frame. It changes the
// world through [Run.Apply] and the methods beside it, all of which are logged for
// replay, and asks about it through [Run.Get], [Run.Call] and [Run.Path].
//
// To write a model in Go instead, see package sim.
package folkwork

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/sim"
)

// Settings change a scenario without editing it.
type Settings struct {
	// Params are numbers, bools or text. Text is read as the param's type requires.
	// A path is a file of the operating system's, which joins the scenario.
	Params map[string]any
	// Data replaces the files of data tables and networks, by name.
	Data map[string]string
	// Limits replace the default ones, and the scenario's own. Those on reading files are
	// fixed when the scenario is loaded. A save does not keep them.
	Limits limit.Set
}

// A Scenario is compiled and immutable. Any number of goroutines may run it at once.
type Scenario struct {
	files    *scenario.Files
	settings scenario.Settings
	built    *scenario.Scenario
}

// Load reads the scenario at a path: a folder with a world.yaml, or a YAML file.
// Its error lists every fault that can be found without running it.
func Load(name string, s Settings) (*Scenario, error) { return LoadFS(nil, name, s) }

// LoadFS is Load for a scenario within a file system, such as an embedded one.
// A nil one is the operating system's. Links in an [os.DirFS] can lead out of it, so for a
// stranger's scenario use Load, or [os.Root.FS].
func LoadFS(fsys fs.FS, name string, s Settings) (*Scenario, error) {
	files, err := open(fsys, name, s.Limits)
	if err != nil {
		return nil, err
	}
	return (&Scenario{files: files}).With(s)
}

// LoadFiles is Load for a scenario in memory: the contents of a world.yaml and of the
// files that it names, by their paths from it.
func LoadFiles(contents map[string][]byte, s Settings) (*Scenario, error) {
	files := scenario.NewFiles(nil, "world.yaml", "", s.Limits)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		files.Keep(map[string][]byte{path.Clean(strings.ReplaceAll(name, `\`, "/")): contents[name]})
	}
	return (&Scenario{files: files}).With(s)
}

func open(fsys fs.FS, name string, limits limit.Set) (*scenario.Files, error) {
	if fsys == nil {
		return scenario.OpenFiles(name, limits)
	}
	dir, main := name, "world.yaml"
	if info, err := fs.Stat(fsys, name); err != nil {
		return nil, err
	} else if !info.IsDir() {
		dir, main = path.Dir(name), path.Base(name)
	}
	sub, err := fs.Sub(fsys, dir)
	return scenario.NewFiles(sub, main, dir, limits), err
}

// With returns the scenario with further settings. Its files are not read again.
func (sc *Scenario) With(s Settings) (*Scenario, error) {
	next := &Scenario{files: sc.files, settings: scenario.Settings{Params: map[string]any{}, Data: map[string]string{}}}
	next.settings.Limits = s.Limits.Or(sc.settings.Limits)
	maps.Copy(next.settings.Params, sc.settings.Params)
	maps.Copy(next.settings.Data, sc.settings.Data)
	declared := scenario.ReadOutline(sc.files)
	set := func(name string, value any, asData bool) (err error) {
		i := slices.IndexFunc(declared.Params, func(p scenario.Param) bool { return p.Name == name })
		isPath, isData := i >= 0 && declared.Params[i].Type == scenario.Path, slices.Contains(declared.Data, name)
		asData = asData && (isData || !isPath) || i < 0 && isData // either flag may name either sort of file
		if text := fmt.Sprint(value); (asData || isPath) && text != "" {
			if value, err = sc.files.Attach(text); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		if asData {
			next.settings.Data[name] = fmt.Sprint(value)
		} else {
			next.settings.Params[name] = value
		}
		return nil
	}
	var err error
	for _, name := range slices.Sorted(maps.Keys(s.Params)) {
		err = errors.Join(err, set(name, s.Params[name], false))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Data)) {
		err = errors.Join(err, set(name, s.Data[name], true))
	}
	if err == nil {
		next.built, err = scenario.Build(sc.files, next.settings)
	}
	if err != nil {
		return nil, err
	}
	return next, nil
}

// Name returns the scenario's title, or "".
func (sc *Scenario) Name() string { return sc.built.Name }

// About returns the scenario's description, or "".
func (sc *Scenario) About() string { return sc.built.About }

// Until returns the time at which runs end at the latest, or [sim.Forever].
func (sc *Scenario) Until() sim.Time { return sc.built.Until }

// A Param is a value that users may set. Its Type is number, integer, bool, string,
// choice or path.
type Param struct {
	Name, Type, About string
	// Default and Value are a float64, a bool or a string.
	Default, Value any
	// Min and Max are infinite where there is no bound.
	Min, Max float64
	Choices  []string
}

// Accept returns a value as the param's type, or says why the param cannot have it.
func (p Param) Accept(value any) (any, error) { return scenario.Param(p).Accept(value) }

// Params returns the params, in the order of the YAML.
func (sc *Scenario) Params() []Param {
	params := make([]Param, len(sc.built.Params))
	for i, p := range sc.built.Params {
		if params[i] = Param(p); p.Type == scenario.Path && scenario.Outside(p.Value.(string)) {
			params[i].Value = sc.files.Show(p.Value.(string))
		}
	}
	return params
}

// Measures returns the names of the measures, in the order of the YAML.
func (sc *Scenario) Measures() []string { return columnNames(sc.built.Measures) }

// Records reports whether the scenario samples anything as it runs.
func (sc *Scenario) Records() bool { return len(sc.built.Records) > 0 }

func columnNames(columns []scenario.Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}

// Digest hashes the scenario's files and settings, wherever they are kept.
func (sc *Scenario) Digest() string {
	contents, h := sc.files.Contents(), sha256.New()
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		fmt.Fprintf(h, "%q %x\n", path.Base(name), sha256.Sum256(contents[name]))
	}
	for _, p := range sc.built.Params {
		if p.Type == scenario.Path {
			p.Value = path.Base(p.Value.(string))
		}
		fmt.Fprintf(h, "%q %#v\n", p.Name, p.Value)
	}
	for _, name := range slices.Sorted(maps.Keys(sc.settings.Data)) {
		fmt.Fprintf(h, "%q %q\n", name, path.Base(sc.settings.Data[name]))
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// Doubts returns the likely slips that do not stop the scenario from running, or nil.
func (sc *Scenario) Doubts() error { return sc.locate(sc.built.Script.Doubts.Err()) }

// Printed returns the lines that the script printed as it loaded, after any warnings
// about its cell models.
func (sc *Scenario) Printed() []string {
	return slices.Concat(sc.built.Warnings, sc.built.Script.Printed)
}

func (sc *Scenario) locate(err error) error {
	if err == nil {
		return nil
	}
	return sc.files.Locate(err)
}
