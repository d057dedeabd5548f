package words

import (
	"maps"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lint"
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// check looks for misspelt names, with whatever the top level got as far as
// declaring. It keeps the doubts and returns the faults.
func (sc *Script) check(unfinished bool) problem.List {
	sc.findModules()
	var sources []lint.Source
	for _, chunk := range sc.chunks {
		sources = append(sources, lint.Source{Chunk: chunk})
	}
	for _, e := range sc.spec.Exprs {
		sources = append(sources, lint.Source{Chunk: e.chunk, Me: e.me})
	}
	v := sc.vocabulary()
	if v.Unfinished = unfinished; sc.spec.Faulty && sc.spec.Place == nil { // the map may be what failed
		delete(v.Tables, "layers")
		delete(v.Types, "layers")
	}
	c := lint.Check(v, sources)
	for _, start := range sc.spec.Starts {
		c.Action(start.Kind, start.Name, start.Place)
	}
	for _, phase := range sc.spec.Phases {
		c.Function(phase.Kind, phase.Name, phase.Place)
	}
	sc.Doubts = c.Doubts
	return c.Faults
}

// findModules adds the modules that a top level which failed did not reach.
func (sc *Script) findModules() {
	for i := 0; i < len(sc.chunks); i++ {
		syntax.Walk(sc.chunks[i].Main, func(n syntax.Node) bool {
			if call, ok := n.(*syntax.Call); ok && syntax.Path(call.Func) == "require" && len(call.Args) == 1 {
				if name, ok := call.Args[0].(*syntax.String); ok {
					_, _ = sc.require(name.Value) // running the script reports one that is missing
				}
			}
			return true
		})
	}
}

func keysOf(table *lua.Table) (names []string) {
	for key := range table.All() {
		if name, ok := key.AsString(); ok {
			names = append(names, name)
		}
	}
	return names
}

func (sc *Script) vocabulary() lint.Vocabulary {
	globals := sc.program.Globals()
	v := lint.Vocabulary{
		Model: sc.spec.Model, Globals: keysOf(globals), Messages: slices.Clone(sc.messageNames),
		Tables: map[string][]string{}, Words: map[string][]string{},
		Keys:    map[string][]string{"action": cycleKeys, "sequence": sequenceKeys},
		Members: map[*sim.Kind][]string{nil: agentProperties}, Actions: map[*sim.Kind][]string{},
	}
	for _, name := range []string{"math", "string", "table", "random"} {
		if table, ok := globals.Field(name).AsTable(); ok {
			v.Tables[name] = keysOf(table)
		}
	}
	for _, ns := range sc.namespaces {
		v.Tables[ns.name] = ns.names
	}
	for _, topic := range topics() {
		for _, w := range topic.words {
			v.Words[w.name()] = w.parameters()
		}
	}
	for _, k := range sc.kinds {
		v.Members[k.Kind], v.Actions[k.Kind] = keysOf(k.table), slices.Clone(k.actionNames)
		if on, ok := k.table.Field("on").AsTable(); ok {
			v.Messages = append(v.Messages, keysOf(on)...)
		}
	}
	for _, r := range sc.spec.Resources {
		if r.Owner.Index() > 0 {
			v.Members[r.Owner] = append(v.Members[r.Owner], r.Name)
		}
	}
	if v.TileTypes = sc.typeNames(); sc.spec.Place != nil {
		v.Events = strings.Fields("appear disappear step_on stepped_on arrive no_way affected picked_up dropped step look smell noise hear cell_changed overcome")
	}
	v.Types = sc.namespaceTypes()
	v.Others = slices.Concat(slices.Collect(maps.Values(sc.properties))...)
	for _, d := range sc.spec.Data {
		v.Others = append(v.Others, d.Contents.keys...)
	}
	if sc.spec.Beliefs.Faculty != nil {
		v.Others = append(v.Others, strings.Fields(beliefKeys)...)
	}
	v.Literals = map[string]func(string) error{"need": sc.checkNeed}
	sc.describeSociety(&v)
	sc.describeTactics(&v)
	return v
}

// namespaceTypes describes the params' choices, the data's columns, and the
// properties of things, as records.
func (sc *Script) namespaceTypes() map[string]*sim.Type {
	record := func(names []string) *sim.Type {
		t := &sim.Type{Form: sim.RecordForm}
		for _, name := range names {
			t.Members = append(t.Members, sim.Member{Name: name})
		}
		return t
	}
	types := map[string]*sim.Type{}
	for _, ns := range sc.namespaces {
		types[ns.name] = record(ns.names)
		for i, name := range ns.names {
			if class, _ := ns.values.Field(name).AsHandle(); class != nil && sc.properties[class.Name] != nil {
				types[ns.name].Members[i].Type = record(sc.properties[class.Name])
			}
		}
	}
	for i, p := range sc.spec.Params {
		types["params"].Members[i].Type = &sim.Type{Choices: p.Choices}
	}
	for i, d := range sc.spec.Data {
		if d.Contents.table {
			types["data"].Members[i].Type = &sim.Type{Form: sim.MapForm, Elem: record(d.Contents.keys)}
		}
	}
	return types
}
