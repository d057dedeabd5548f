package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/society"
)

// A recipe is all that a society's configuration is made from.
type recipe struct {
	preset   string
	file     string // used in place of the preset
	settings string // YAML to lay over either
}

// readSociety reads the society, and makes it unless each run is to have its own.
func (b *builder) readSociety(n yamlfile.Node) {
	if n.Absent() {
		return
	}
	if !b.root.Get("data").Get("society").Absent() || !b.root.Get("networks").Get("society").Absent() {
		n.Fail("society is also the name of data or a network; give that another")
	} else {
		b.Data = append(b.Data, "society")
	}
	source := words.AddSociety(b.Model)
	b.spec.Society = source

	before := b.faults()
	settings := b.societySettings(n)
	r := recipe{b.societyPreset(n), b.societyFile(n), strings.Join(settings.lines, "\n")}
	seed, eachRun := b.societySeed(n.Get("seed"))
	misspelt := func(e yamlfile.Entry) bool { return schema.WorldSociety.Get(e.Name) == nil } // which has been reported
	if b.faults() > before || n.IsMap() && slices.ContainsFunc(n.Entries(), misspelt) {
		return
	}
	town, err := b.savedTown(r.file)
	if err == nil {
		source.Config, source.Shared = town.Config(), town
	} else if errors.Is(err, society.ErrNotSaved) {
		source.Config, err = once(b.files, fmt.Sprintf("society %q", r), func() (*society.Config, error) { return r.config(b.files) })
	}
	if err == nil && source.Shared == nil && !eachRun {
		source.Shared, err = once(b.files, fmt.Sprintf("town %q %d", r, seed), func() (*words.Town, error) {
			s, err := society.Generate(context.Background(), source.Config, society.Options{Seed: seed})
			return words.NewTown(s), err
		})
	}
	b.problems = append(b.problems, settings.locate(err, n.Place())...)
}

// faults counts those found so far.
func (b *builder) faults() int {
	var inYAML problem.List
	inYAML.Add(b.root.Err())
	return len(inYAML) + len(b.problems)
}

func (b *builder) societyPreset(n yamlfile.Node) string {
	if n.IsMap() {
		n = n.Get("preset")
	}
	presets := society.Presets()
	name := fmt.Sprint(cmp.Or[any](b.setting(n), presets[0]))
	if !slices.Contains(presets, name) {
		n.Fail("there is no preset %q%s", name, problem.Hint(name, presets))
	}
	return name
}

// societyFile returns the name of a saved society or a configuration, or "".
func (b *builder) societyFile(n yamlfile.Node) string {
	file, config := n.Get("file"), n.Get("config")
	if !config.Absent() && !n.Get("preset").Absent() {
		config.Fail("give either preset or config; a configuration names its own preset")
	}
	if !file.Absent() && !strings.HasPrefix(file.Text(), "params.") {
		for _, e := range n.Entries() {
			if e.Name != "file" && e.Name != "about" {
				e.Key.Fail("the file has a society that is already made, so %s does not apply; a configuration goes under config", e.Name)
			}
		}
	}
	if given := b.settings.Data["society"]; given != "" {
		return given
	} else if name, ok := b.file(file); ok {
		return name
	}
	name, _ := b.file(config)
	return name
}

func (b *builder) societySeed(n yamlfile.Node) (seed uint64, eachRun bool) {
	switch value := b.setting(n); value {
	case nil:
		return 1, false
	case "run":
		return 0, true
	default:
		if x, ok := value.(float64); ok && x >= 0 && x < 1<<53 && x == math.Trunc(x) {
			return uint64(x), false
		}
	}
	n.Fail("the seed is a whole number from 0, or run for a new society in each run")
	return 0, false
}

func (b *builder) savedTown(name string) (*words.Town, error) {
	if name == "" {
		return nil, society.ErrNotSaved
	}
	return once(b.files, "saved town "+name, func() (*words.Town, error) {
		file, err := b.files.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		s, err := society.Load(b.files.limits.Reader(file))
		if err != nil && !errors.Is(err, society.ErrNotSaved) {
			err = problem.Place{File: name}.Errorf("%v", err)
		}
		return words.NewTown(s), err
	})
}

func (r recipe) config(files *Files) (config *society.Config, err error) {
	if r.file != "" {
		config, err = society.ReadConfig(files.beside(r.file), r.file)
	} else {
		config, err = society.Preset(r.preset)
	}
	if err != nil {
		return nil, err
	}
	return config.With(overlayName, r.settings, files)
}

// An overlay is a society's settings written out again as YAML, with the params
// worked in. Each node starts a line, so that a fault leads back to it.
type overlay struct {
	lines  []string
	places []problem.Place // by line
}

const overlayName = "the scenario's society"

func (b *builder) societySettings(n yamlfile.Node) *overlay {
	o := new(overlay)
	var entries []yamlfile.Entry
	if n.IsMap() {
		entries = slices.DeleteFunc(n.Entries(), func(e yamlfile.Entry) bool {
			return e.Name == "preset" || schema.Society.Get(e.Name) == nil
		})
	}
	b.overlayMap(o, n, entries)
	return o
}

func (o *overlay) add(n yamlfile.Node, text string) {
	o.lines, o.places = append(o.lines, text), append(o.places, n.Place())
}

func (b *builder) overlayMap(o *overlay, n yamlfile.Node, entries []yamlfile.Entry) {
	o.add(n, "{")
	for _, e := range entries {
		o.add(e.Key, scalarYAML(e.Key.Scalar(), e.Name)+": ")
		b.overlayNode(o, e.Value)
		o.add(e.Value, ",")
	}
	o.add(n, "}")
}

func (b *builder) overlayNode(o *overlay, n yamlfile.Node) {
	switch {
	case n.Absent():
		o.add(n, "null")
	case n.IsMap():
		b.overlayMap(o, n, n.Entries())
	case n.IsList():
		o.add(n, "[")
		for _, item := range n.Items() {
			b.overlayNode(o, item)
			o.add(item, ",")
		}
		o.add(n, "]")
	case strings.Contains(n.Text(), "params."): // brackets alone are no sign of Lua: normal(2, 1) has them
		value := b.setting(n)
		o.add(n, scalarYAML(value, fmt.Sprint(value)))
	default:
		o.add(n, scalarYAML(n.Scalar(), n.Text()))
	}
}

// scalarYAML writes a value that has the given spelling.
func scalarYAML(value any, text string) string {
	if _, isText := value.(string); isText {
		return strconv.Quote(text)
	}
	return text
}

// locate returns the faults in err at their places in the scenario, and those that
// have none at another.
func (o *overlay) locate(err error, otherwise problem.Place) (located problem.List) {
	var found problem.List
	found.Add(err)
	for _, e := range found {
		own := *e
		if e.File == overlayName && e.Line >= 1 && e.Line <= len(o.places) {
			own.Place = o.places[e.Line-1]
		} else if e.File == overlayName || e.File == "" {
			own.Place = otherwise
		}
		located = append(located, &own)
	}
	return located
}
