package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// An actionDef is a table that the script has made an action of.
type actionDef struct {
	table    *lua.Table
	place    problem.Place
	sequence bool
	name     string // the first that it was given
}

var (
	cycleKeys    = []string{"prepare", "act", "finish", "recover", "next", "on", "when", "was"}
	sequenceKeys = []string{"recover", "next", "on", "when", "was"}
	branchKeys   = []string{"done", "failed", "interrupted", "timeout"} // by outcome
)

func (sc *Script) fail(at problem.Place, format string, args ...any) {
	sc.problems.Add(at.Errorf(format, args...))
}

// declare gives the model what the top level has left in the kinds' tables.
func (sc *Script) declare() {
	m, file := sc.spec.Model, problem.Place{}
	if sc.spec.Script != nil {
		file.File = sc.spec.Script.File
	}
	sc.declareAwaited()
	for _, k := range sc.kinds {
		if global := sc.program.Globals().Field(k.Name()); k.Index() > 0 && !global.Equal(k.table.Value()) {
			sc.fail(file, "the script replaces %s, which is the kind's own table; add to it instead, as in %[1]s.live = action {…}", k.Name())
		}
		sc.declareKind(k, file)
	}
	for _, k := range sc.kinds {
		for _, value := range k.table.All() {
			if table, _ := value.AsTable(); sc.actions[table] != nil {
				value = table.Field("next")
			}
			sc.checkPlanner(k, value)
		}
	}
	for _, start := range sc.spec.Starts {
		k := sc.kinds[start.Kind.Index()]
		if k.Start = k.actions[start.Name]; k.Start == nil {
			sc.fail(start.Place, "%s", k.noAction(start.Name))
		}
	}
	var phases []sim.Phase
	for _, p := range sc.spec.Phases {
		if fn := sc.kinds[p.Kind.Index()].member(lua.String(p.Name)); !isFunction(fn) {
			sc.fail(p.Place, "the script has no function %s.%s", p.Kind.Name(), p.Name)
		}
		p.Run = sc.phase(p.Name)
		phases = append(phases, p.Phase)
	}
	if phases != nil {
		m.Lockstep(sc.spec.Tick, phases...)
	}
	sc.declareBeliefs()
	sc.migrate = sc.global("migrate", file)
	m.Setup = setup(sc.global("setup", file))
	if stop := sc.spec.Stop; stop != nil {
		m.Stop = func(w *sim.World) bool { return w.Host.(*Session).shouldStop(stop) }
	}
}

func isFunction(v lua.Value) bool { _, ok := v.AsFunction(); return ok }

func (sc *Script) global(name string, file problem.Place) lua.Value {
	v := sc.program.Globals().Field(name)
	if !v.IsNil() && !isFunction(v) {
		sc.fail(file, "%s must be a function, not a %s", name, v.TypeName())
	}
	return v
}

// declareAwaited declares the messages that are waited for, which need no handler.
func (sc *Script) declareAwaited() {
	for _, chunk := range sc.chunks {
		syntax.Walk(chunk.Main, func(n syntax.Node) bool {
			if call, ok := n.(*syntax.Call); ok && syntax.Path(call.Func) == "wait" && len(call.Args) > 1 {
				if name, ok := call.Args[1].(*syntax.String); ok {
					for _, k := range sc.kinds {
						k.Expect(sc.declareMessage(name.Value))
					}
				}
			}
			return true
		})
	}
}

func (sc *Script) declareKind(k *kind, file problem.Place) {
	if k.parent != nil {
		for _, name := range k.parent.actionNames {
			k.addAction(name, k.parent.actions[name])
		}
	}
	for key, value := range k.table.All() {
		name, _ := key.AsString()
		table, _ := value.AsTable()
		switch def := sc.actions[table]; {
		case name == "on":
			for msg, handler := range sc.handlers(value, file) {
				k.On(msg, handler)
			}
		case name == "planner":
			k.Planner = sc.planner(ByPlanner, value, placeOf(value, file))
		case def != nil && name != "":
			if action, ok := sc.action(k, name, def); ok {
				k.addAction(name, k.Action(action))
			}
		case table != nil && slices.ContainsFunc(cycleKeys[:3], func(key string) bool { return isFunction(table.Field(key)) }):
			sc.fail(file, "%s.%s looks like an action; write the word action before its {", k.Name(), name)
		}
	}
}

// checkPlanner looks for the actions that a planner names, in k or the kinds that extend it.
func (sc *Script) checkPlanner(k *kind, planner lua.Value) {
	def := sc.plannerIn(planner)
	for i := 0; def != nil && i < len(def.actions); i++ {
		if !slices.ContainsFunc(sc.kinds, func(other *kind) bool { return other.Is(k.Kind) && other.actions[def.actions[i]] != nil }) {
			sc.fail(def.place, "%s", k.noAction(def.actions[i]))
		}
	}
}

func (k *kind) addAction(name string, action *sim.Action) {
	if k.actions[name] == nil {
		k.actionNames = append(k.actionNames, name)
	}
	k.actions[name] = action
}

func (k *kind) noAction(name string) string {
	return fmt.Sprintf("%s has no action %q%s", k.Name(), name, problem.Hint(name, k.actionNames))
}

func placeOf(v lua.Value, otherwise problem.Place) problem.Place {
	if f, ok := v.AsFunction(); ok && f.Place().Line > 0 {
		return f.Place()
	}
	return otherwise
}

func (sc *Script) handlers(on lua.Value, at problem.Place) map[sim.Message]sim.Handler {
	table, ok := on.AsTable()
	if !ok {
		if !on.IsNil() {
			sc.fail(at, "\"on\" must be a table of handlers, not a %s", on.TypeName())
		}
		return nil
	}
	handlers := map[sim.Message]sim.Handler{}
	for key, fn := range table.All() {
		if name, ok := key.AsString(); ok && name != "" && isFunction(fn) {
			handlers[sc.declareMessage(name)] = handler(fn)
		} else {
			sc.fail(at, "the handler on.%v must be a function with a name, not a %s", key, fn.TypeName())
		}
	}
	return handlers
}

func (sc *Script) action(k *kind, name string, def *actionDef) (a sim.Action, ok bool) {
	before, t := len(sc.problems), def.table
	if def.name == "" {
		def.name = name
	}
	a = sim.Action{Name: name, Recover: sc.stage(t.Field("recover"), def.place), On: sc.handlers(t.Field("on"), def.place)}
	a.Next = sc.planner(ByNext, t.Field("next"), def.place)
	if was, isText := t.Field("was").AsString(); isText {
		a.Was = strings.FieldsFunc(was, func(r rune) bool { return r == ',' || r == ' ' })
	} else if !t.Field("was").IsNil() {
		sc.fail(def.place, `was gives an action's earlier names, as in was = "dig, mine"; not %s`, describe(t.Field("was")))
	}
	if def.sequence {
		a.Steps = sc.steps(def)
	} else {
		sc.only(t, cycleKeys, 0, def.place)
		a.Prepare, a.Act, a.Finish = sc.stage(t.Field("prepare"), def.place), sc.stage(t.Field("act"), def.place), sc.stage(t.Field("finish"), def.place)
	}
	sc.guard(k, &a, def)
	if err := a.Check(); err != nil && len(sc.problems) == before {
		sc.fail(def.place, "%s: %v", name, err)
	}
	return a, len(sc.problems) == before
}

// only allows a table some named keys, and list items up to a count.
func (sc *Script) only(t *lua.Table, keys []string, items int, at problem.Place) {
	for key := range t.All() {
		name, _ := key.AsString()
		if n, _ := key.AsNumber(); !slices.Contains(keys, name) && (n < 1 || n > float64(items)) {
			sc.fail(at, "unknown key %q%s", key.String(), problem.Hint(name, keys))
		}
	}
}

// steps reads a sequence, in which a string that is not a time names the step after it.
func (sc *Script) steps(def *actionDef) (steps []sim.Step) {
	sc.only(def.table, sequenceKeys, def.table.Len(), def.place)
	var step sim.Step
	for i := range def.table.Len() {
		item := def.table.Get(lua.Number(float64(i + 1)))
		_, isTime := writtenTime(item)
		if label, ok := item.AsString(); ok && !isTime && step.Name == "" {
			step.Name = label
			continue
		}
		if options, ok := item.AsTable(); ok {
			item, step.Branch = options.Get(lua.Number(1)), map[sim.Outcome]string{}
			sc.only(options, branchKeys, 1, def.place)
			for outcome, key := range branchKeys {
				if to := options.Field(key); !to.IsNil() {
					step.Branch[sim.Outcome(outcome)] = to.String()
				}
			}
		}
		step.Run = sc.stage(item, def.place)
		steps, step = append(steps, step), sim.Step{}
	}
	if step.Name != "" { // a last label is a way out
		step.Run = func(sim.Agent) sim.Time { return 0 }
		steps = append(steps, step)
	}
	return steps
}
