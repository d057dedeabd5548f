package scenario

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/sim"
)

// A Control is a way for the user to send a message. It is a plain button unless it is
// about a Tile that is clicked, an agent of a Kind, or a row of a Table.
type Control struct {
	Label, Key, To, Message string
	Tile                    bool
	Kind                    *sim.Kind
	Table                   string
	// When says whether it can be used. Args, unless nil, replace what it is about as the
	// message's first arguments. Both are given that: x and y, me, or row.
	When *words.Expr
	Args []*words.Expr
	// Form asks for the rest of the arguments.
	Form []Param

	node yamlfile.Node
}

// Clicked is the [Control.To] for the agent that a control is about.
const Clicked = "clicked"

// A Table lists values. Its columns are given each as "row". If it is Of another table,
// its Rows are given the row that is chosen there.
type Table struct {
	Name, Of string
	Rows     *words.Expr
	Columns  []Column
	Search   bool
}

func (b *builder) tableNames() (names []string) {
	for _, t := range b.View.Tables {
		names = append(names, t.Name)
	}
	return names
}

func (b *builder) readTables(n yamlfile.Node) {
	for _, e := range n.Entries() {
		own := e.Value
		t := Table{Name: e.Name, Of: own.Get("of").Text(), Search: own.Get("search").Bool(false)}
		if earlier := b.tableNames(); t.Of != "" && !slices.Contains(earlier, t.Of) {
			own.Get("of").Fail("there is no table %q above this one%s", t.Of, problem.Hint(t.Of, earlier))
		}
		if own.Get("rows").Absent() || own.Get("columns").Absent() {
			e.Key.Fail("a table needs rows, an expression that gives a list, and columns")
		} else if t.Of == "" {
			t.Rows = b.shown(own.Get("rows"), nil)
		} else {
			t.Rows = b.over(own.Get("rows"), "row")
		}
		for _, c := range own.Get("columns").Entries() {
			t.Columns = append(t.Columns, Column{c.Name, b.over(c.Value, "row")})
		}
		b.View.Tables = append(b.View.Tables, t)
	}
}

func (b *builder) readControl(n yamlfile.Node) Control {
	c := Control{Key: n.Get("key").Text(), To: n.Get("to").Text(), Message: n.Get("message").Text(), Table: n.Get("table").Text(), node: n}
	c.Label = cmp.Or(n.Get("label").Text(), strings.ReplaceAll(c.Message, "_", " "))
	if c.Message == "" {
		n.Fail("an input needs a message to send")
	}
	if utf8.RuneCountInString(c.Key) > 1 {
		oneOf(n.Get("key"), schema.NamedKeys...)
	}
	read := func(n yamlfile.Node) *words.Expr { return b.shown(n, nil) }
	switch click := n.Get("click"); {
	case !click.Absent() && c.Table != "":
		click.Fail("an input is for a click or for a table, not both")
	case click.Text() == "tile":
		c.Tile, read = true, func(n yamlfile.Node) *words.Expr { return b.over(n, "x", "y") }
		if b.root.Get("map").Absent() {
			click.Fail("there are no tiles to click without a map")
		}
	case !click.Absent():
		c.Kind = b.kind(click, click.Text())
		read = func(n yamlfile.Node) *words.Expr { return b.shown(n, cmp.Or(c.Kind, b.Model.World())) }
	case c.Table != "":
		read = func(n yamlfile.Node) *words.Expr { return b.over(n, "row") }
		if !slices.Contains(b.tableNames(), c.Table) {
			n.Get("table").Fail("there is no table %q%s", c.Table, problem.Hint(c.Table, b.tableNames()))
		}
	}
	if !n.Get("when").Absent() {
		c.When = read(n.Get("when"))
	}
	if args := n.Get("args"); !args.Absent() || c.To == Clicked {
		c.Args = []*words.Expr{}
		for _, item := range args.Items() {
			if item.Absent() {
				item.Fail("expected a Lua expression")
			}
			c.Args = append(c.Args, read(item))
		}
	}
	for _, e := range n.Get("form").Entries() {
		p := readParam(e)
		if c.Form = append(c.Form, p); p.Type == Path {
			e.Key.Fail("a form cannot ask for a path")
		}
	}
	b.checkRecipient(c)
	return c
}

func (b *builder) checkRecipient(c Control) {
	known := []string{"world"}
	if c.Kind != nil {
		known = append(known, Clicked)
	}
	for _, f := range b.Model.World().Fields() {
		if f.Type().Form == sim.AgentForm {
			known = append(known, f.Name())
		}
	}
	for _, k := range b.Model.Kinds()[1:] {
		known = append(known, k.Name())
	}
	if to := strings.TrimPrefix(c.To, "world."); to != "" && !slices.Contains(known, to) {
		c.node.Get("to").Fail("%q is not a kind, or a field of the world that holds an agent%s", c.To, problem.Hint(to, known))
	}
}

// checkControls blames the inputs whose messages the compiled script ignores.
func (b *builder) checkControls() {
	for _, c := range b.View.Inputs {
		_, err := b.Script.Message(c.Message)
		blame(c.node.Get("message"), err)
	}
}
