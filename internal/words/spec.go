package words

import (
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/network"
	"github.com/folkwork/folkwork/resource"
	"github.com/folkwork/folkwork/routine"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/stats"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// A Spec is what a scenario has declared, for its script to work with.
type Spec struct {
	// Model has its kinds, fields and parts. Compile adds what it does.
	Model *sim.Model
	// Script may be nil. Require finds the modules that it asks for.
	Script  *syntax.Chunk
	Require func(name string) (*syntax.Chunk, error)

	Params    []Named
	Data      []Data
	Place     *world.Place
	Spawns    []Spawn
	Landmarks []sim.Value
	Uses      []Use // of the place's sites, in order
	Needs     []*routine.Need
	Resources []*resource.Resource
	Tallies   []stats.Handle[stats.Tally]
	Levels    []stats.Handle[stats.Level]
	Networks  []Network
	Society   *Society
	Beliefs   Beliefs
	Tactics   Tactics

	Starts []Member // actions
	Tick   sim.Time
	Phases []Phase // functions
	Stop   *Expr
	Exprs  []*Expr // all of them, Stop included

	// Limits give a callback its budget.
	Limits limit.Set
	// Faulty says that the declarations have errors, so the script is only to be
	// checked. Unread says that it could not be parsed.
	Faulty, Unread bool
}

// Named is a value with a name.
type Named struct {
	Name    string
	Value   sim.Value
	Choices []string // that it may have, if they are few
}

// Data is a file's contents, as scripts see them. The zero Contents is nil.
type Data struct {
	Name     string
	Contents Contents
}

// A Network is a network with the edge list that the scenario gives it, if any.
type Network struct {
	network.Network
	Name  string
	Graph *network.Graph
}

// A Spawn is an agent that the map marks, which is there before setup runs.
type Spawn struct {
	Kind   *sim.Kind
	At     terrain.Vec
	Place  problem.Place
	Fields []Given
}

// Given is a field's value, or if Refers is set the agents of those spawns.
type Given struct {
	Field  *sim.Field
	Value  sim.Value
	Refers []int
}

// A Member is the scenario's mention of something in a kind's Lua table.
type Member struct {
	Kind  *sim.Kind
	Name  string
	Place problem.Place
}

// A Phase is one of lockstep, whose Run is the kind's function of its name.
type Phase struct {
	sim.Phase
	Place problem.Place
}

// An Expr is a Lua expression from outside the script.
type Expr struct {
	chunk *syntax.Chunk
	me    *sim.Kind
	fn    lua.Value
}

// ParseExpr reads an expression that starts at a place. Given a kind, the
// expression may call an agent of that kind "me".
func ParseExpr(text string, at problem.Place, me *sim.Kind) (*Expr, error) {
	const head = "return "
	text = strings.TrimSpace(text)
	padding := strings.Repeat("\n", max(at.Line-1, 0)) + strings.Repeat(" ", max(at.Column-1, 0))
	if at.Line <= 1 {
		padding = padding[min(len(head), len(padding)):]
	}
	chunk, err := syntax.Parse(at.File, head+padding+text)
	if err == nil && me != nil {
		chunk, err = syntax.Parse(at.File, "local me = ... "+head+padding+text)
	}
	if err == nil && (text == "" || len(chunk.Main.Returns[0].Values) != 1) {
		err = at.Errorf("expected one Lua expression")
	}
	if err == nil && me == nil && !strings.Contains(text, "...") {
		chunk.Main.IsVararg = false // which makes it quicker to call
	}
	return &Expr{chunk: chunk, me: me}, err
}

// Evaluate works out an expression that needs nothing but params.
func Evaluate(text string, at problem.Place, params []Named) (result sim.Value, err error) {
	e, err := ParseExpr(text, at, nil)
	if err != nil {
		return sim.Value{}, err
	}
	sc := newScript(Spec{Model: new(sim.Model), Params: params})
	s := sc.topLevel()
	err = s.protect(func() { result = s.store(s.t.Call(sc.program.Load(e.chunk))) })
	return result, err
}
