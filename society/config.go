package society

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/society/internal/spec"
)

// A Config is a checked description of a society. It never changes, so it may be
// shared. The manual, docs/society.md, lists every setting.
type Config struct {
	spec *spec.Spec
}

// Presets returns the names of the built-in configurations, the default first.
func Presets() []string { return spec.Presets() }

// Preset returns a built-in configuration, with settings as for [ReadConfig].
func Preset(name string, settings ...string) (*Config, error) {
	layers, ok := spec.PresetLayers(name)
	if !ok {
		return nil, fmt.Errorf("unknown preset %q%s", name, problem.Hint(name, Presets()))
	}
	return compile(spec.Source{Layers: layers}, settings, nil, "")
}

// ReadConfig reads a YAML file, and the files that it names. Each setting, such
// as "people=5000" or "friends.rho=0.3", overrides the file. Errors give the
// file, line and cause of every fault found.
func ReadConfig(fsys fs.FS, name string, settings ...string) (*Config, error) {
	text, err := textfile.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	root, err := yamlfile.ParseWithin(name, text, limit.Of(fsys))
	if err != nil {
		return nil, err
	}
	preset := cmp.Or(root.Get("preset").Text(), Presets()[0])
	layers, ok := spec.PresetLayers(preset)
	if !ok {
		root.Get("preset").Fail("unknown preset %q%s", preset, problem.Hint(preset, Presets()))
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	// A saved society holds these names, so they say nothing of the folder.
	layers = append(layers, spec.File{Name: path.Base(name), Text: text})
	return compile(spec.Source{Layers: layers}, settings, fsys, path.Dir(name))
}

// With returns c with more YAML laid over it, as a file is laid over its preset.
// Errors call the text name. It may name files in fsys, unless that is nil.
func (c *Config) With(name, yaml string, fsys fs.FS) (*Config, error) {
	source := c.spec.Source
	source.Layers = append(slices.Clip(source.Layers), spec.File{Name: name, Text: yaml})
	return compile(source, nil, fsys, ".")
}

// Config returns the configuration that s was made from.
func (s *Society) Config() *Config { return &Config{s.spec} }

// compile adds settings to a source, which may name files in a folder of fsys.
func compile(source spec.Source, settings []string, fsys fs.FS, dir string) (*Config, error) {
	for _, setting := range settings {
		key, value, ok := strings.Cut(setting, "=")
		keys := strings.Split(strings.TrimSpace(key), ".")
		if !ok || slices.Contains(keys, "") || key == "preset" || strings.Contains(value, "\n") {
			return nil, fmt.Errorf("bad setting %q: write it like friends.rho=0.3, and choose a preset by its name", setting)
		}
		source.Layers = append(source.Layers, spec.SettingLayer(keys, value))
	}
	var open func(name string) (string, error)
	if fsys != nil {
		source.Limits = limit.Of(fsys)
		open = func(name string) (string, error) { return textfile.ReadFile(fsys, path.Join(dir, name)) }
	}
	sp, err := spec.Compile(source, open)
	if err == nil {
		return &Config{sp}, nil
	}
	var faults problem.List
	faults.Add(err)
	for _, fault := range faults {
		if spec.IsBuiltLayer(fault.File) {
			fault.Message, fault.Place = fault.File+": "+fault.Message, problem.Place{}
		} else if fault.File != "" {
			fault.File = path.Join(dir, fault.File)
		}
	}
	return nil, faults
}
