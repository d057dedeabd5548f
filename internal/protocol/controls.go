package protocol

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

type spelledInput struct {
	Label string `json:"label"`
	Key   string `json:"key"`
	// About is "tile", "agent", "row", or "" for a plain button.
	About string         `json:"about"`
	Table string         `json:"table"`
	Form  []spelledParam `json:"form"`
}

func spellInput(c scenario.Control) spelledInput {
	form := each(c.Form, func(p scenario.Param) spelledParam { return spellParam(folkwork.Param(p)) })
	return spelledInput{c.Label, c.Key, about(c), c.Table, form}
}

func about(c scenario.Control) string {
	switch {
	case c.Tile:
		return "tile"
	case c.Kind != nil:
		return "agent"
	case c.Table != "":
		return "row"
	}
	return ""
}

// A pointing is what the user means: a tile, an agent, and a row of each table by its key.
type pointing struct {
	Tile   []int             `json:"tile"`
	Agent  int64             `json:"agent"`
	Chosen map[string]string `json:"chosen"`
}

// subject returns the values that a control is about, and whether the user has pointed at any.
func (g *glance) subject(c scenario.Control, p pointing) ([]sim.Value, bool) {
	switch about(c) {
	case "tile":
		if len(p.Tile) != 2 || p.Tile[0] < 0 || p.Tile[1] < 0 || p.Tile[0] >= g.land.Map().Width() || p.Tile[1] >= g.land.Map().Height() {
			return nil, false
		}
		return []sim.Value{sim.ValueOf(p.Tile[0]), sim.ValueOf(p.Tile[1])}, true
	case "agent":
		a := g.world.Find(p.Agent)
		return []sim.Value{a.Value()}, a.Is(c.Kind)
	case "row":
		row, found := g.chosenRow(c.Table, p.Chosen)
		return []sim.Value{row}, found
	}
	return nil, true
}

// read evaluates one of a control's expressions about its subject.
func (g *glance) read(c scenario.Control, e *words.Expr, subject []sim.Value) sim.Value {
	switch about(c) {
	case "agent":
		return g.of(e, subject[0].Agent())
	case "":
		return g.of(e, sim.Agent{})
	}
	return g.note(g.lua.EvaluateOver(e, subject...))
}

// usable lists the inputs that can be used now, of those that a test picks.
func (g *glance) usable(p pointing, pick func(scenario.Control) bool) []int {
	usable := []int{}
	for i, c := range g.built.View.Inputs {
		if !pick(c) || g.ended() {
			continue
		} else if subject, ok := g.subject(c, p); ok && (c.When == nil || truthy(g.read(c, c.When, subject))) {
			usable = append(usable, i)
		}
	}
	return usable
}

func listOffers(c *Client, args pointing) (any, error) {
	g := glance{Session: c.Session}
	inputs := g.usable(args, func(c scenario.Control) bool { return c.Tile || c.Kind != nil })
	return object{"inputs": inputs}, g.fault
}

func act(c *Client, args struct {
	pointing
	Input int            `json:"input"`
	Form  map[string]any `json:"form"`
}) (any, error) {
	inputs := c.built.View.Inputs
	if args.Input < 0 || args.Input >= len(inputs) {
		return nil, Errorf(Invalid, "there is no input %d; the scenario has %d, counting from 0", args.Input, len(inputs))
	}
	c.keepPace()
	g, control := glance{Session: c.Session}, inputs[args.Input]
	subject, _ := g.subject(control, args.pointing)
	if !slices.Contains(g.usable(args.pointing, func(scenario.Control) bool { return true }), args.Input) {
		return nil, Errorf(Invalid, "%q cannot be done now", control.Label)
	}
	g.fault = nil // those of other inputs
	in, values := folkwork.Input{To: control.To, Message: control.Message}, subject
	if control.To == scenario.Clicked {
		in.To = strconv.FormatInt(args.Agent, 10)
	}
	if control.Args != nil {
		values = each(control.Args, func(e *words.Expr) sim.Value { return g.read(control, e, subject) })
	}
	text, _ := json.Marshal(values) // values can always be written
	answers, err := filledIn(control.Form, args.Form)
	if err = cmp.Or(g.fault, err, json.Unmarshal(text, &in.Args)); err != nil {
		return nil, err
	}
	in.Args = append(in.Args, answers...)
	_, err = c.run.Apply(in)
	return c.state(), err
}

// filledIn returns the answers to a form, in its order.
func filledIn(form []scenario.Param, given map[string]any) ([]any, error) {
	names := each(form, func(p scenario.Param) string { return p.Name })
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("the form has no %.40q%s", name, problem.Hint(name, names))
		}
	}
	answers := each(form, func(p scenario.Param) any { return p.Default })
	for i, p := range form {
		if value, ok := given[p.Name]; ok {
			var err error
			if answers[i], err = p.Accept(value); err != nil {
				return nil, fmt.Errorf("%s: %w", strings.ReplaceAll(p.Name, "_", " "), err)
			}
		}
	}
	return answers, nil
}
