package words

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/plan"
	"github.com/folkwork/folkwork/sim"
)

// depth bounds the calls that are running at once.
const depth = 20_000

// A Script is a compiled scenario's Lua. It is immutable, and shared by its runs.
type Script struct {
	// Doubts are likely mistakes that do not stop the script from running.
	Doubts problem.List
	// Printed has the lines that the top level printed.
	Printed []string

	spec          Spec
	program       *lua.Program
	chunks        []*syntax.Chunk
	small, large  lua.Budget
	agent, view   *lua.Class
	objects       []any // what the other classes stand for, by tag
	namespaces    []*namespace
	properties    map[string][]string // of each sort of thing
	owned         map[string][]*lua.Class
	kinds         []*kind // by index
	kindsByName   map[string]*kind
	messages      map[string]sim.Message
	messageNames  []string
	actions       map[*lua.Table]*actionDef
	plans         *plan.Plans
	persons       persons
	declared      bool // whether the kinds' tables are final
	migrate       lua.Value
	roots         []lua.Value
	problems      problem.List
	outcomeValues [sim.TimedOut + 1]lua.Value
}

// A kind is a kind with its Lua table.
type kind struct {
	*sim.Kind
	parent      *kind
	name        lua.Value
	table       *lua.Table
	fields      map[string]*sim.Field
	actions     map[string]*sim.Action
	actionNames []string
	guards      map[string][]guard // by action
}

func newScript(spec Spec) *Script {
	sc := &Script{
		spec: spec, objects: []any{nil}, owned: map[string][]*lua.Class{}, kindsByName: map[string]*kind{},
		properties: map[string][]string{}, messages: map[string]sim.Message{}, actions: map[*lua.Table]*actionDef{},
	}
	// The top level, setup and expressions have the large budget, and other callbacks the small.
	limits := spec.Limits.Filled()
	sc.small = lua.Budget{Steps: limits.Steps, Depth: depth, Memory: limits.Memory * limit.MB}
	sc.large = lua.Budget{Steps: 5 * sc.small.Steps, Depth: depth, Memory: 3 * sc.small.Memory}
	sc.agent, sc.view = agentClass(), viewClass()
	for outcome := range sc.outcomeValues {
		sc.outcomeValues[outcome] = lua.String(sim.Outcome(outcome).String())
	}
	sc.program = lua.NewProgram(lua.Options{
		Field:   sc.fieldAccess,
		Column:  sc.column,
		Require: sc.require,
		Print:   func(t *lua.Thread, line string) { sessionOf(t).print(line) },
		Random:  func(t *lua.Thread) float64 { return sessionOf(t).stream("math.random").Float64() },
	})
	sc.defineWords()
	sc.defineThings()
	sc.defineSociety()
	sc.defineLayers()
	sc.defineKinds()
	return sc
}

func (sc *Script) require(name string) (*syntax.Chunk, error) {
	chunk, err := sc.spec.Require(name)
	if err == nil && !slices.Contains(sc.chunks, chunk) {
		sc.chunks = append(sc.chunks, chunk)
	}
	return chunk, err
}

func (sc *Script) defineWords() {
	globals, random := sc.program.Globals(), lua.NewTable(0, 0)
	globals.SetField("random", random.Value())
	for _, topic := range topics() {
		for _, w := range topic.words {
			if name, ok := strings.CutPrefix(w.name(), "random."); ok {
				random.SetField(name, sc.bind(w))
			} else if !strings.Contains(name, ":") {
				globals.SetField(name, sc.bind(w))
			}
		}
	}
}

func (sc *Script) defineKinds() {
	for _, declared := range sc.spec.Model.Kinds() {
		k := &kind{
			Kind: declared, name: lua.String(declared.Name()), table: lua.NewTable(0, 0),
			fields: map[string]*sim.Field{}, actions: map[string]*sim.Action{}, guards: map[string][]guard{},
		}
		if parent := declared.Parent(); parent != nil {
			k.parent = sc.kinds[parent.Index()]
		}
		for _, f := range declared.Fields() {
			k.fields[f.Name()] = f
		}
		k.table.SetField("on", lua.NewTable(0, 0).Value())
		sc.kinds, sc.roots = append(sc.kinds, k), append(sc.roots, k.table.Value())
		if k.Index() > 0 {
			sc.kindsByName[k.Name()] = k
			sc.program.Globals().SetField(k.Name(), k.table.Value())
		}
	}
	sc.program.Globals().SetField("world", lua.Handle(sc.agent, sim.SelfHandle))
}

// member finds a value in a kind's table, or in that of a kind that it extends.
func (k *kind) member(key lua.Value) lua.Value {
	for ; k != nil; k = k.parent {
		if v := k.table.Get(key); !v.IsNil() {
			return v
		}
	}
	return lua.Value{}
}

// Compile runs the script's top level, checks it, and gives the model its
// callbacks. The error has every fault that was found.
func Compile(spec Spec) (*Script, error) {
	if spec.Unread {
		return nil, nil
	}
	sc := newScript(spec)
	var failure error
	if spec.Script != nil {
		sc.chunks = append(sc.chunks, spec.Script)
	}
	if s := sc.topLevel(); !spec.Faulty {
		failure = s.protect(func() {
			if spec.Script != nil {
				s.t.Call(sc.program.Load(spec.Script))
			}
			sc.declare()
		})
	}
	faults := sc.check(spec.Faulty || failure != nil)
	if len(faults) == 0 {
		faults = sc.problems // the static check finds most of these too, and points better
	}
	var failed problem.List
	if failed.Add(failure); len(failed) > 0 && !slices.ContainsFunc(faults, func(e *problem.Error) bool {
		return e.File == failed[0].File && e.Line == failed[0].Line
	}) {
		faults = append(faults, failed...)
	}
	if len(faults) > 0 || spec.Faulty {
		return nil, append(faults, sc.Doubts...).Err()
	}
	sc.declared = true
	sc.addPinnedActions()
	sc.program.Freeze(sc.roots...)
	for _, e := range spec.Exprs {
		e.fn = sc.program.Load(e.chunk)
	}
	return sc, nil
}

// Message returns the message with a name, or says that nothing handles it.
func (sc *Script) Message(name string) (sim.Message, error) {
	if msg, ok := sc.messages[name]; ok {
		return msg, nil
	}
	return 0, problem.Place{}.Errorf("nothing handles or waits for the message %q%s", name, problem.Hint(name, sc.messageNames))
}

func (sc *Script) declareMessage(name string) sim.Message {
	if _, known := sc.messages[name]; !known {
		sc.messages[name], sc.messageNames = sc.spec.Model.Message(name), append(sc.messageNames, name)
	}
	return sc.messages[name]
}
