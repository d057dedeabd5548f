package words

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// A guard is a way out of an action: when a sensor, which is one of the kind's
// functions, gives true, or with "not" false.
type guard struct {
	sensor, action lua.Value
	negated        bool
}

// guard has an action ask its sensors when it ends, and on a map at each look.
func (sc *Script) guard(k *kind, a *sim.Action, def *actionDef) {
	guards := sc.guards(k, def)
	if k.guards[a.Name] = guards; guards == nil {
		return
	}
	next := a.Next
	a.Next = func(me sim.Agent, outcome sim.Outcome) sim.Choice {
		if choice := sense(me, guards, def.place); choice.Action != nil || next == nil {
			return choice
		}
		return next(me, outcome)
	}
	if a.Prepare == nil && a.Act == nil && a.Finish == nil && a.Steps == nil && next == nil {
		a.Act = func(sim.Agent) sim.Time { return sim.Forever } // it is still a state that waits
	}
	if sc.spec.Place == nil {
		return
	}
	if a.On == nil {
		a.On = map[sim.Message]sim.Handler{}
	}
	own := a.On[sc.spec.Place.Look]
	for owner := k; own == nil && owner != nil; owner = owner.parent {
		if on, ok := owner.table.Field("on").AsTable(); ok && isFunction(on.Field("look")) {
			own = handler(on.Field("look"))
		}
	}
	a.On[sc.spec.Place.Look] = func(me sim.Agent, args []sim.Value) {
		for _, action := range append(slices.Collect(me.Callers), me.Action()) {
			if choice := sense(me, sc.kinds[me.Kind().Index()].guardsOf(action.Name), def.place); choice.Action != nil && choice.Action != action {
				me.Start(choice.Action, choice.Args...)
				break
			}
		}
		if own != nil {
			own(me, args)
		}
	}
}

func (k *kind) guardsOf(action string) []guard {
	for ; k != nil; k = k.parent {
		if guards, own := k.guards[action]; own {
			return guards
		}
	}
	return nil
}

func (sc *Script) guards(k *kind, def *actionDef) (guards []guard) {
	when := def.table.Field("when")
	table, ok := when.AsTable()
	if !ok {
		if !when.IsNil() {
			sc.fail(def.place, "\"when\" must be a table such as {hungry = \"eat\"}")
		}
		return nil
	}
	for key, action := range table.All() {
		name, negated := strings.CutPrefix(key.String(), "not ")
		guards = append(guards, guard{lua.String(name), action, negated})
		if !isFunction(k.member(lua.String(name))) {
			sc.fail(def.place, "%s has no function %q to use as a sensor%s", k.Name(), name, problem.Hint(name, keysOf(k.table)))
		} else if !slices.ContainsFunc(sc.kinds, func(other *kind) bool {
			target, _ := other.member(action).AsTable()
			return other.Is(k.Kind) && sc.actions[target] != nil
		}) {
			sc.fail(def.place, "%s has no action %q%s", k.Name(), action.String(), problem.Hint(action.String(), keysOf(k.table)))
		}
	}
	return guards
}

// sense finds the first guard that holds. What its sensor gave, if it is more than
// true, is the action's argument.
func sense(me sim.Agent, guards []guard, at problem.Place) sim.Choice {
	s := enter(me)
	s.allow(reads | draws)
	for _, g := range guards {
		sensed := s.t.Call1(s.kinds[me.Kind().Index()].member(g.sensor), s.agentValue(me))
		if sensed.Truthy() == g.negated {
			continue
		}
		if s.Decided != nil {
			s.Decided(me, Decision{BySensor, map[bool]string{true: "not "}[g.negated] + g.sensor.String(), at})
		}
		answer := []lua.Value{g.action, sensed}
		if _, truth := sensed.AsBool(); truth || g.negated {
			answer = answer[:1]
		}
		return s.choice(me, answer, func() problem.Place { return at })
	}
	return sim.Choice{}
}
