package scenario

import (
	"slices"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/sim"
)

// A Record is a table that a run fills in on a schedule.
type Record struct {
	Name  string
	Every sim.Time
	// Kind, unless nil, gives each of its agents a row.
	Kind    *sim.Kind
	Columns []Column
}

func (b *builder) readMeasures() {
	if stop := b.root.Get("stop"); !stop.Absent() {
		b.spec.Stop = b.expr(stop, stop.Text(), nil)
	}
	for _, e := range named(b.root.Get("measures")) {
		b.Measures = append(b.Measures, b.column(e, nil))
	}
	for _, e := range named(b.root.Get("record")) {
		b.Records = append(b.Records, b.readRecord(e))
	}
}

func (b *builder) column(e yamlfile.Entry, me *sim.Kind) Column {
	if e.Value.Absent() {
		e.Key.Fail("%s needs a Lua expression; one that starts with # or a quote must be put in quotes", e.Name)
		return Column{Name: e.Name}
	}
	return Column{e.Name, b.expr(e.Value, e.Value.Text(), me)}
}

func (b *builder) readRecord(e yamlfile.Entry) Record {
	n := e.Value
	r := Record{Name: e.Name, Every: b.period(n.Get("every")), Kind: b.kind(n.Get("kind"), n.Get("kind").Text())}
	measures, fields := n.Get("measures"), n.Get("fields")
	if n.Get("kind").Absent() != fields.Absent() {
		e.Key.Fail("%s needs both a kind and its fields, or neither", e.Name)
		return r
	} else if measures.Absent() && fields.Absent() {
		r.Columns = b.Measures
	}
	for _, m := range listed(measures) {
		i := slices.IndexFunc(b.Measures, func(c Column) bool { return c.Name == m.Name })
		switch {
		case !measures.IsList():
			r.Columns = append(r.Columns, b.column(m, nil))
		case i >= 0:
			r.Columns = append(r.Columns, b.Measures[i])
		default:
			var names []string
			for _, c := range b.Measures {
				names = append(names, c.Name)
			}
			m.Key.Fail("there is no measure %q%s", m.Name, problem.Hint(m.Name, names))
		}
	}
	for _, f := range listed(fields) {
		if fields.IsList() {
			r.Columns = append(r.Columns, Column{f.Name, b.expr(f.Key, "me."+f.Name, r.Kind)})
		} else {
			r.Columns = append(r.Columns, b.column(f, r.Kind))
		}
	}
	return r
}
