// Package spec reads a society's configuration: a preset, the user's YAML over
// it, and single settings over that. It checks all of it, so the generator can
// trust what it is given.
package spec

import (
	"embed"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/limit"
)

// Limits that keep a society within memory, and its years within 16 bits.
const (
	MaxPeople  = schema.MaxPeople
	MaxAge     = schema.MaxAge
	MaxYear    = schema.MaxYear
	maxEntries = 250 // in one table, so that an index fits a byte
)

// Presets names the built-in configurations. The others are laid over the first.
func Presets() []string { return slices.Clone(schema.SocietyPresets) }

// The names of layers that are not files start with these.
const presetPrefix, settingPrefix = "the preset ", "the setting "

// IsBuiltLayer reports whether a layer's name is that of a preset or a setting.
func IsBuiltLayer(name string) bool {
	return strings.HasPrefix(name, presetPrefix) || strings.HasPrefix(name, settingPrefix)
}

//go:embed presets
var presetFiles embed.FS

// A File is a named text.
type File struct{ Name, Text string }

// A Source is all the text that a [Spec] is made from. A saved society carries
// its own, so it continues alike whatever becomes of the files or the presets.
type Source struct {
	Layers []File    // YAML; each overrides those before it
	Files  []File    // name lists and tables of people that the layers mention
	Limits limit.Set // on reading them; not saved
}

// PresetLayers returns the layers that make up a preset.
func PresetLayers(name string) (layers []File, ok bool) {
	if !slices.Contains(Presets(), name) {
		return nil, false
	}
	for _, part := range slices.Compact([]string{Presets()[0], name}) {
		text, err := presetFiles.ReadFile("presets/" + part + ".yaml")
		if err != nil {
			return nil, false
		}
		layers = append(layers, File{presetPrefix + part, string(text)})
	}
	return layers, true
}

// A Spec is a checked configuration. It is not changed once compiled.
type Spec struct {
	Source        Source
	Preset        string
	Rules         Rules
	Towns         []string // the society's own town, then the others
	Heritages     Labels
	Faiths        Labels
	Interests     [Interests]float64 // how much each counts, before personal taste
	InterestNames [Interests]string
	Traits        []Trait // the built-in ones, then the user's attributes
	Venues        []Venue
	Schools       []int // venues, in the order that a child attends them
	Clubs         []int
	Careers       []Career
	Names         []Names // by heritage
	Streets       Namer
	Pins          []Pin
	SchoolEnds    int // the age at which a career is chosen

	changes []change
}

type compiler struct {
	*Spec
	open     func(name string) (string, error)
	tables   map[string][]yamlfile.Entry
	last     map[string]yamlfile.Node // where each key was last given
	problems problem.List
}

// Compile checks a source. It asks open, which may be nil, for any file that
// the source mentions and does not yet hold. Accents are composed, here and in
// queries, so that names which look alike are alike.
func Compile(src Source, open func(name string) (string, error)) (*Spec, error) {
	c := &compiler{
		Spec:   &Spec{Source: Source{slices.Clone(src.Layers), slices.Clone(src.Files), src.Limits}},
		open:   open,
		tables: map[string][]yamlfile.Entry{},
		last:   map[string]yamlfile.Node{},
	}
	var roots []yamlfile.Node
	for _, layer := range src.Layers {
		root, err := yamlfile.ParseWithin(layer.Name, norm.NFC.String(layer.Text), src.Limits)
		if err != nil {
			return nil, err
		}
		if name, isPreset := strings.CutPrefix(layer.Name, presetPrefix); isPreset {
			c.Preset = name
		}
		schema.Society.CheckKeys(root)
		c.layer(root)
		roots = append(roots, root)
	}
	checkValues := func() {
		for _, root := range roots {
			schema.Society.CheckValues(root)
		}
	}
	// Each stage relies on the one before it being sound.
	for _, stage := range []func(){c.checkRules, c.readTraits, c.readPlaces, c.readPins, checkValues} {
		stage()
		for _, root := range roots {
			c.problems.Add(root.Err())
		}
		if err := c.problems.Err(); err != nil {
			return nil, err
		}
	}
	return c.Spec, nil
}

func (c *compiler) layer(root yamlfile.Node) {
	for _, e := range root.Entries() {
		table, extends := strings.CutSuffix(e.Name, "+")
		switch {
		case schema.SocietyTables.Get(table) != nil:
			c.last[table] = e.Key
			c.table(table, e.Value.Entries(), extends || table == "names")
		case e.Name == "changes":
			c.readChanges(e.Value)
		case schema.SocietySettings.Get(e.Name) == nil:
			c.last[e.Name] = e.Value
		default:
			for _, s := range readSettings(e) {
				c.last[s.knob.key] = s.node
				s.apply(&c.Rules)
			}
		}
	}
	// A size and a number of founders are two ways to say one thing: the later wins.
	founders := root.Get("founders")
	counted := founders.Get("couples").Int(0)+founders.Get("singles").Int(0) > 0
	switch people := root.Get("people"); {
	case counted && people.Absent():
		c.Rules.People = 0
	case counted && c.Rules.People > 0:
		people.Fail("give either people, or founders.couples and founders.singles, but not both")
	}
}

func (c *compiler) table(name string, entries []yamlfile.Entry, extend bool) {
	var table []yamlfile.Entry
	if extend {
		table = c.tables[name]
	}
	for _, e := range entries {
		switch i := slices.IndexFunc(table, func(old yamlfile.Entry) bool { return old.Name == e.Name }); {
		case strings.TrimSpace(e.Name) == "":
			e.Key.Fail("an entry of %s needs a name", name)
		case i >= 0:
			table[i] = e
		case len(table) == maxEntries:
			e.Key.Fail("%s may have at most %d entries", name, maxEntries)
			return
		default:
			table = append(table, e)
		}
	}
	c.tables[name] = table
}

// fail notes a fault that involves some keys, at the one given in the latest
// layer: that is the user's, if any is.
func (c *compiler) fail(keys []string, format string, args ...any) {
	layerOf := func(key string) int {
		n, given := c.last[key]
		return slices.IndexFunc(c.Source.Layers, func(f File) bool { return given && f.Name == n.Place().File })
	}
	if key := slices.MaxFunc(keys, func(a, b string) int { return layerOf(a) - layerOf(b) }); layerOf(key) >= 0 {
		c.last[key].Fail(format, args...)
	} else {
		c.problems.Add(problem.Place{}.Errorf(format, args...))
	}
}

// file returns the text of the file that n names.
func (c *compiler) file(n yamlfile.Node) (File, bool) {
	name := n.Text()
	if i := slices.IndexFunc(c.Source.Files, func(f File) bool { return f.Name == name }); i >= 0 {
		return c.Source.Files[i], true
	}
	if c.open == nil {
		n.Fail("cannot read %q: only a configuration file may name other files", name)
		return File{}, false
	}
	text, err := c.open(name)
	if fault, ok := errors.AsType[*problem.Error](err); ok && fault.Line == 0 {
		err = errors.New(fault.Message) // the place is n's
	}
	if err != nil {
		n.Fail("cannot read %q: %v", name, err)
		return File{}, false
	}
	f := File{name, norm.NFC.String(text)}
	c.Source.Files = append(c.Source.Files, f)
	return f, true
}

// number reads a number that must lie between low and high.
func number(n yamlfile.Node, what string, otherwise, low, high float64) float64 {
	switch x := n.Number(otherwise); {
	case x < 0 && low == 0:
		n.Fail("%s cannot be negative", what)
	case x < low || x > high:
		n.Fail("%s must be from %s to %s, not %s", what, plain(low), plain(high), plain(x))
	default:
		return x
	}
	return otherwise
}

func whole(n yamlfile.Node, what string, otherwise int, low, high float64) int {
	n.Int(0)
	return int(number(n, what, float64(otherwise), low, high))
}

func weight(n yamlfile.Node, otherwise float64) float64 {
	return number(n, "a weight", otherwise, 0, 1e12)
}

// items reads a list, or a lone value as a list of one.
func items(n yamlfile.Node) []yamlfile.Node {
	if n.Scalar() != nil {
		return []yamlfile.Node{n}
	}
	return n.Items()
}

func texts(n yamlfile.Node) []string {
	var list []string
	for _, item := range items(n) {
		list = append(list, item.Text())
	}
	return list
}

// SettingLayer returns a layer that gives one value to a nested key. Within a
// table, it adds or replaces one entry and leaves the others.
func SettingLayer(keys []string, value string) File {
	var text strings.Builder
	for depth, key := range keys {
		if depth == 0 && len(keys) > 1 && schema.SocietyTables.Get(key) != nil {
			key += "+"
		}
		text.WriteString("\n" + strings.Repeat("  ", depth) + key + ":")
	}
	return File{settingPrefix + strings.Join(keys, "."), text.String()[1:] + " " + value}
}
