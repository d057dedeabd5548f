package protocol

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/sim"
)

// A table shows at most maxRows, and looks through at most maxSearched.
const (
	maxRows     = 100
	maxSearched = 20_000
)

type spelledTable struct {
	Name    string   `json:"name"`
	Of      string   `json:"of"`
	Columns []string `json:"columns"`
	Search  bool     `json:"search"`
}

func spellTable(t scenario.Table) spelledTable {
	return spelledTable{t.Name, t.Of, each(t.Columns, func(c scenario.Column) string { return c.Name }), t.Search}
}

// A panel is the scenario's own words and figures, as they stand.
type panel struct {
	Clock  string      `json:"clock"`
	Status [][2]string `json:"status"`
	// Usable lists the buttons that can be used now, and the inputs for the chosen rows.
	Usable  []int         `json:"usable"`
	Tables  []filledTable `json:"tables"`
	Warning *Error        `json:"warning,omitempty"`
}

type filledTable struct {
	Rows  []filledRow `json:"rows"`
	Total int         `json:"total"`
}

type filledRow struct {
	Key   string   `json:"key"`
	Cells []string `json:"cells"`
}

func fillPanel(c *Client, args struct {
	Chosen map[string]string `json:"chosen"`
	Search map[string]string `json:"search"`
}) (any, error) {
	g, view := &glance{Session: c.Session}, &c.built.View
	p := panel{
		Clock:  g.inWords(g.of(view.Clock, sim.Agent{})),
		Status: each(view.Status, func(c scenario.Column) [2]string { return [2]string{c.Name, g.inWords(g.of(c.Expr, sim.Agent{}))} }),
		Usable: g.usable(pointing{Chosen: args.Chosen}, func(c scenario.Control) bool { return !c.Tile && c.Kind == nil }),
		Tables: each(view.Tables, func(t scenario.Table) filledTable { return g.fill(t, args.Chosen, args.Search[t.Name]) }),
	}
	p.Warning = g.warning()
	return p, nil
}

// rows returns a table's values. One that is of another has none until a row is chosen there.
func (g *glance) rows(t scenario.Table, chosen map[string]string) (rows []sim.Value) {
	var list sim.Value
	if t.Of == "" {
		list = g.of(t.Rows, sim.Agent{})
	} else if parent, ok := g.chosenRow(t.Of, chosen); ok {
		list = g.note(g.lua.EvaluateOver(t.Rows, parent))
	}
	if list.Table() == nil && list.Form() != sim.NoForm {
		g.note(list, t.Rows.Place().Errorf("the rows of %s must be a list, not %v", t.Name, list))
	} else if list.Table() != nil {
		for _, row := range list.Table().All() {
			rows = append(rows, row)
		}
	}
	return rows
}

// keyOf names a row: by its agent, which lasts while rows come and go, or else by its place.
func keyOf(row sim.Value, place int) string {
	if row.Form() == sim.AgentForm {
		return fmt.Sprint("#", row.Agent().ID())
	}
	return strconv.Itoa(place + 1)
}

func (g *glance) chosenRow(table string, chosen map[string]string) (sim.Value, bool) {
	tables := g.built.View.Tables
	if key := chosen[table]; key != "" {
		for i, row := range g.rows(tables[slices.IndexFunc(tables, func(t scenario.Table) bool { return t.Name == table })], chosen) {
			if keyOf(row, i) == key {
				return row, true
			}
		}
	}
	return sim.Value{}, false
}

// fill writes out the rows that have a text in one of their cells.
func (g *glance) fill(t scenario.Table, chosen map[string]string, search string) filledTable {
	rows, sought := g.rows(t, chosen), strings.ToLower(strings.TrimSpace(search))
	filled := filledTable{Rows: []filledRow{}, Total: len(rows)}
	for i := 0; i < min(len(rows), maxSearched) && len(filled.Rows) < maxRows; i++ {
		cells := each(t.Columns, func(c scenario.Column) string { return g.inWords(g.note(g.lua.EvaluateOver(c.Expr, rows[i]))) })
		if strings.Contains(strings.ToLower(strings.Join(cells, "\n")), sought) {
			filled.Rows = append(filled.Rows, filledRow{keyOf(rows[i], i), cells})
		}
	}
	return filled
}
