package scenario

import (
	"slices"
	"strings"
	"unicode"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/sim"
)

// maxKinds keeps the tables that have a row per kind small.
const maxKinds = 1000

// A kindNode is a kind with the YAML that declares it.
type kindNode struct {
	*sim.Kind
	node yamlfile.Node
	// A site is an object too.
	object, site bool
}

// readKinds declares the world and the kinds, parents first, and returns those
// that describe a body.
func (b *builder) readKinds() (bodies []kindNode) {
	objects, sites := b.root.Get("objects"), b.root.Get("sites")
	entries := slices.DeleteFunc(slices.Concat(named(b.root.Get("kinds")), named(objects), named(sites)), func(e yamlfile.Entry) bool {
		taken := words.Reserved(e.Name) || slices.Contains(schema.FieldTypes, e.Name)
		if slices.Contains(b.kindNames()[slices.Index(b.kindNames(), e.Name)+1:], e.Name) {
			e.Key.Fail("%s is declared under more than one of kinds, objects and sites", e.Name)
			return true
		}
		if taken {
			e.Key.Fail("%q cannot name a kind, because the engine or Lua uses it", e.Name)
		}
		return taken
	})
	if len(entries) > maxKinds {
		b.root.Get("kinds").Fail("there are more than %d kinds", maxKinds)
		entries = nil
	}
	kinds := []kindNode{{Kind: b.Model.World(), node: b.root.Get("world")}}
	for len(entries) > 0 {
		i := max(0, slices.IndexFunc(entries, func(e yamlfile.Entry) bool {
			parent := e.Value.Get("extend").Text()
			return !slices.ContainsFunc(entries, func(other yamlfile.Entry) bool { return other.Name == parent })
		}))
		named := func(e yamlfile.Entry) bool { return e.Name == entries[i].Name }
		site := slices.ContainsFunc(sites.Entries(), named)
		k := b.declareKind(entries[i], entries)
		k.object, k.site = site || slices.ContainsFunc(objects.Entries(), named), site
		kinds = append(kinds, k)
		entries = slices.Delete(entries, i, i+1)
	}
	b.kinds = kinds
	for _, k := range kinds {
		b.readFields(k)
		if start := k.node.Get("start"); !start.Absent() {
			b.spec.Starts = append(b.spec.Starts, words.Member{Kind: k.Kind, Name: start.Text(), Place: start.Place()})
		}
		b.readNeeds(k)
		b.readResources(k.node.Get("resources"), k.Kind)
		if !k.node.Get("body").Absent() || !k.node.Get("reactive").Absent() || k.object {
			bodies = append(bodies, k)
		}
	}
	return bodies
}

func (b *builder) declareKind(e yamlfile.Entry, undeclared []yamlfile.Entry) kindNode {
	n, extend := e.Value, e.Value.Get("extend")
	if slices.ContainsFunc(undeclared, func(other yamlfile.Entry) bool { return other.Name == extend.Text() }) {
		extend.Fail("%s ends up extending itself", e.Name)
	} else if parent := b.kind(extend, extend.Text()); parent != nil {
		return kindNode{Kind: parent.Extend(e.Name), node: n}
	}
	return kindNode{Kind: b.Model.Kind(e.Name), node: n}
}

// kind finds a kind other than the world's. If n is absent, so is the kind.
func (b *builder) kind(n yamlfile.Node, name string) *sim.Kind {
	k := b.Model.KindNamed(name)
	if k == b.Model.World() || k == nil && !n.Absent() {
		n.Fail("there is no kind %q%s", name, problem.Hint(name, b.kindNames()))
		return nil
	}
	return k
}

func (b *builder) kindNames() []string {
	if b.names == nil {
		for _, e := range slices.Concat(b.root.Get("kinds").Entries(), b.root.Get("objects").Entries(), b.root.Get("sites").Entries()) {
			b.names = append(b.names, e.Name)
		}
	}
	return b.names
}

// field finds the field of k that an entry's key names, or nil.
func (b *builder) field(k *sim.Kind, e yamlfile.Entry) *sim.Field {
	f := k.FieldNamed(e.Name)
	if f == nil {
		var names []string
		for _, f := range k.Fields() {
			names = append(names, f.Name())
		}
		e.Key.Fail("%s has no field %q%s", k.Name(), e.Name, problem.Hint(e.Name, names))
	}
	return f
}

func (b *builder) readFields(k kindNode) {
	for _, e := range named(k.node.Get("fields")) {
		m, inherited := b.member(e), k.FieldNamed(e.Name)
		switch {
		case e.Name == "on":
			e.Key.Fail("\"on\" cannot name a field, because it holds the handlers")
		case inherited == nil:
			k.Field(e.Name, *m.Type, m.Default)
		default:
			initial, err := inherited.Type().Conform(m.Default)
			if err != nil || m.Default.Form() == sim.NoForm && m.Type.String() != inherited.Type().String() {
				e.Value.Fail("%s inherits %s as %s; it may change the default, but not the type", k.Name(), e.Name, inherited.Type())
			} else {
				k.Default(inherited, initial)
			}
		}
	}
}

// member reads the type and default of a field, or of a record's member.
func (b *builder) member(e yamlfile.Entry) sim.Member {
	m, initial := sim.Member{Name: e.Name}, e.Value.Get("default")
	switch text, isText := e.Value.Scalar().(string); {
	case e.Value.Absent():
		e.Key.Fail("%s needs a type, such as number", e.Name)
	case e.Value.Scalar() != nil && !isText, strings.HasPrefix(text, "params."):
		initial = e.Value
	case isTime(text):
		m.Type, m.Default = &sim.Type{Form: sim.NumberForm}, sim.Number(b.time(e.Value, 0).Seconds())
		return m
	}
	if m.Default = b.value(initial); initial == e.Value || e.Value.IsMap() && len(e.Value.Entries()) == 1 && !initial.Absent() {
		m.Type = &sim.Type{Form: m.Default.Form()}
	} else {
		m.Type = b.typeOf(e.Value)
	}
	if _, err := m.Type.Conform(m.Default); err != nil {
		initial.Fail("the default of %s is wrong: %v", e.Name, err)
		m.Default = sim.Value{}
	}
	return m
}

// isTime reports whether a default is a number with units, such as 90m.
func isTime(text string) bool {
	_, err := sim.ParseTime(text)
	return err == nil && unicode.IsDigit(rune(text[0])) && unicode.IsLower(rune(text[len(text)-1]))
}

func (b *builder) typeOf(n yamlfile.Node) *sim.Type {
	if n.IsList() {
		choices := texts(n)
		if len(choices) == 1 && (slices.Contains(schema.FieldTypes, choices[0]) || b.Model.KindNamed(choices[0]) != nil) {
			return &sim.Type{Form: sim.ListForm, Elem: b.typeOf(n.Items()[0])}
		}
		return choiceOf(n)
	} else if !n.IsMap() {
		return b.typeNamed(n, n.Text())
	}
	switch {
	case !n.Get("choices").Absent():
		return choiceOf(n.Get("choices"))
	case !n.Get("type").Absent():
		return b.typeOf(n.Get("type"))
	case !n.Get("list").Absent():
		return &sim.Type{Form: sim.ListForm, Elem: b.typeOf(n.Get("list"))}
	case !n.Get("map").Absent():
		return &sim.Type{Form: sim.MapForm, Elem: b.typeOf(n.Get("map"))}
	case !n.Get("record").Absent():
		t := &sim.Type{Form: sim.RecordForm}
		for _, e := range named(n.Get("record")) {
			t.Members = append(t.Members, b.member(e))
		}
		return t
	}
	return &sim.Type{Form: b.value(n.Get("default")).Form()}
}

func choiceOf(n yamlfile.Node) *sim.Type {
	t := &sim.Type{Form: sim.StringForm, Choices: texts(n)}
	for _, item := range n.Items() {
		if _, number := item.Scalar().(float64); number {
			item.Fail("choices are strings; for a number write number, and for a list write {type: list, default: […]}")
			break
		}
	}
	if t.Choices == nil {
		n.Fail("a choice needs something to choose from")
	}
	return t
}

func (b *builder) typeNamed(n yamlfile.Node, name string) *sim.Type {
	forms := []sim.Form{sim.NumberForm, sim.BoolForm, sim.StringForm, sim.AgentForm, sim.ListForm, sim.MapForm, sim.NoForm}
	outer, inner, nested := strings.Cut(name, " of ")
	if i := slices.Index(schema.FieldTypes, outer); i >= 0 && !nested {
		return &sim.Type{Form: forms[i]}
	} else if outer == "list" || outer == "map" {
		return &sim.Type{Form: forms[i], Elem: b.typeNamed(n, inner)}
	} else if k := b.Model.KindNamed(name); k != nil {
		return &sim.Type{Form: sim.AgentForm, Kind: k}
	}
	switch hint := problem.Hint(name, slices.Concat(schema.FieldTypes, b.kindNames())); {
	case n.Absent():
	case slices.Contains([]string{"integer", "int", "float", "time"}, name):
		n.Fail("there is no type or kind %q; every number in a field has the type number", name)
	case strings.Contains(hint, "did you mean"):
		n.Fail("there is no type or kind %q%s", name, hint)
	default:
		n.Fail("there is no type or kind %q%s; for a text that starts as that, write {default: %[1]q}", name, hint)
	}
	return &sim.Type{}
}

// value reads a default.
func (b *builder) value(n yamlfile.Node) sim.Value {
	table := sim.NewList()
	put := func(key any, item yamlfile.Node) {
		if err := table.Set(sim.ValueOf(key), b.value(item)); err != nil {
			item.Fail("%v", err)
		}
	}
	switch text, _ := n.Scalar().(string); {
	case n.IsList():
		for i, item := range n.Items() {
			put(i+1, item)
		}
	case n.IsMap():
		table = sim.NewMap()
		for _, e := range n.Entries() {
			put(e.Key.Scalar(), e.Value)
		}
	case strings.HasPrefix(text, "params."):
		return sim.ValueOf(b.setting(n))
	default:
		return sim.ValueOf(n.Scalar())
	}
	return sim.ValueOf(table)
}

// PlaceOf returns where a kind's field is declared, or else where the kind is.
func (s *Scenario) PlaceOf(k *sim.Kind, field string) problem.Place {
	for owner := k; owner != nil; owner = owner.Parent() {
		if n := s.kinds[owner.Index()].node.Get("fields").Get(field); !n.Absent() {
			return n.Place()
		}
	}
	return s.kinds[k.Index()].node.Place()
}
