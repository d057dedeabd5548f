// Package scenario reads a world.yaml and the files that it names, checks them,
// and builds a model.
package scenario

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
)

// format is the newest version of world.yaml that this package reads.
const format = 1

// Settings are a user's changes to a scenario.
type Settings struct {
	// Params holds numbers, bools and text. Text is read as the param's type
	// requires; for a path it is a name among the scenario's [Files].
	Params map[string]any
	// Data replaces the files of data tables and networks.
	Data map[string]string
	// Limits override the scenario's own limits on a run.
	Limits limit.Set
}

// A Scenario is immutable, and ready for any number of runs at once.
type Scenario struct {
	Name, About string
	Params      []Param
	// Data names the files that [Settings.Data] can replace.
	Data     []string
	Model    *sim.Model
	Script   *words.Script
	Until    sim.Time
	Measures []Column
	Records  []Record
	View     View
	// Level and Areas are the map as its file has it, if it has one, and what lies over it.
	Level *mapfile.Level
	Areas []nav.Area
	// Warnings are lines about the files that it names.
	Warnings []string

	kinds []kindNode // by index
}

// A Column is a named Lua expression.
type Column struct {
	Name string
	Expr *words.Expr
}

type builder struct {
	*Scenario
	files    *Files
	settings Settings
	root     yamlfile.Node
	spec     words.Spec
	names    []string // of the kinds
	warmup   sim.Time
	problems problem.List
}

// Build reads a scenario. The error has every fault that can be found without
// running it.
func Build(files *Files, settings Settings) (*Scenario, error) {
	s, err := build(files, settings)
	if err != nil {
		return nil, files.Locate(err)
	}
	return s, nil
}

func parseMain(files *Files) (yamlfile.Node, error) {
	text, err := textfile.ReadFile(files, files.Main)
	if err != nil {
		return yamlfile.Node{}, err
	}
	root, err := yamlfile.ParseWithin(files.Main, text, files.limits)
	if err != nil {
		return root, err
	} else if !root.IsMap() {
		return root, root.Place().Errorf("a scenario is a YAML mapping that starts with \"format: %d\"", format)
	} else if n := root.Get("format"); n.Int(format) != format {
		return root, n.Place().Errorf("the scenario has format %s, and this version reads format %d", n.Text(), format)
	}
	return root, nil
}

func build(files *Files, settings Settings) (*Scenario, error) {
	root, err := parseMain(files)
	if err != nil {
		return nil, err
	}
	schema.World.CheckKeys(root)
	b := &builder{files: files, settings: settings, root: root, Scenario: &Scenario{
		Name: root.Get("name").Text(), About: strings.TrimSpace(root.Get("about").Text()), Model: new(sim.Model),
	}}
	b.spec.Model, b.spec.Require = b.Model, b.module
	b.readParams()
	b.Until, b.warmup = b.time(root.Get("until"), sim.Forever), b.time(root.Get("warmup"), 0)
	b.readLimits(root.Get("limits"))
	bodies := b.readKinds()
	b.readSociety(root.Get("society"))
	b.readMap(root.Get("map"), bodies)
	b.readResources(root.Get("resources"), nil)
	b.readStatistics()
	b.readBeliefs(root.Get("beliefs"))
	b.readTactics(root.Get("tactics"))
	b.readData()
	b.readLockstep(root.Get("lockstep"))
	b.readMeasures()
	b.readView(root.Get("view"))
	b.readScript(root.Get("script"))

	var all problem.List
	all.Add(root.Err())
	all = append(all, b.problems...)
	b.spec.Faulty = len(all) > 0
	b.Script, err = words.Compile(b.spec)
	if all.Add(err); len(all) == 0 {
		schema.World.CheckValues(root)
		b.checkControls()
		all.Add(root.Err())
	}
	return b.Scenario, all.Err()
}

func (b *builder) readScript(n yamlfile.Node) {
	if n.Absent() {
		return
	}
	before := b.faults()
	b.spec.Unread = true
	if name, ok := b.file(n); ok {
		var err error
		b.spec.Script, err = b.chunk(name)
		b.spec.Unread = err != nil
		b.problems.Add(err)
	} else if b.faults() == before { // the name is empty
		b.spec.Unread = false
	}
}

func (b *builder) chunk(name string) (*syntax.Chunk, error) {
	return once(b.files, "lua "+name, func() (*syntax.Chunk, error) {
		text, err := textfile.ReadFile(b.files, name)
		if err != nil {
			return nil, err
		}
		return syntax.ParseWithin(name, text, b.files.limits)
	})
}

// module finds what require names, beside the YAML file or the script.
func (b *builder) module(name string) (*syntax.Chunk, error) {
	if strings.EqualFold(path.Ext(name), ".lua") {
		name = name[:len(name)-len(".lua")]
	}
	base := strings.NewReplacer(".", "/", `\`, "/").Replace(name)
	var firstErr error
	for _, dir := range []string{".", path.Dir(b.spec.Script.File)} {
		for _, suffix := range []string{".lua", "/init.lua"} {
			found, err := textfile.Find(b.files, path.Join(dir, base+suffix))
			if err == nil {
				return b.chunk(found)
			}
			firstErr = cmp.Or(firstErr, err)
		}
	}
	return nil, firstErr
}

// file finds the file that n names, itself or as params.NAME. An empty name is no
// file and no fault.
func (b *builder) file(n yamlfile.Node) (string, bool) {
	name := n.Text()
	if param, ok := strings.CutPrefix(name, "params."); ok {
		if i := slices.IndexFunc(b.Params, func(p Param) bool { return p.Name == param }); i >= 0 && b.Params[i].Type == Path {
			name, _ = b.Params[i].Value.(string)
		} else if i >= 0 {
			n.Fail("%s names a file, so the param needs \"type: path\"", name)
			return "", false
		}
	}
	if name == "" {
		return "", false
	}
	found, err := textfile.Find(b.files, name)
	if err != nil {
		n.Fail("%s", cause(err))
	}
	return found, err == nil
}

// cause gives an error's message without its place.
func cause(err error) string {
	var list problem.List
	if list.Add(err); list[0].Line == 0 && list[0].File != "" {
		return list[0].File + ": " + list[0].Message
	}
	return list[0].Message
}

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// named returns the entries of a mapping whose keys Lua must be able to spell.
func named(n yamlfile.Node) []yamlfile.Entry {
	return slices.DeleteFunc(n.Entries(), func(e yamlfile.Entry) bool {
		ok := identifier.MatchString(e.Name)
		if !ok {
			e.Key.Fail("%q cannot be a name: use letters, digits and _, and do not start with a digit", e.Name)
		}
		return !ok
	})
}

// oneOf returns the place of n's text among the choices, or 0 if n is absent or wrong.
func oneOf(n yamlfile.Node, choices ...string) int {
	i := slices.Index(choices, n.Text())
	if i < 0 && !n.Absent() {
		n.Fail("%q is not a choice here%s", n.Text(), problem.Hint(n.Text(), choices))
	}
	return max(i, 0)
}

// choice returns n's text if it is one of the choices, and otherwise the first of them.
func choice(n yamlfile.Node, choices []string) string { return choices[oneOf(n, choices...)] }
