package words

import (
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// This file wraps Lua functions as the kernel's callbacks. Makers of hot closures are
// marked noinline, because Go inlines nothing within an inlined function's closures.

// enter readies an agent's session for a callback.
func enter(me sim.Agent) *Session {
	s := me.World().Host.(*Session)
	if !s.again(inCallback) {
		s.begin(inCallback, &s.small)
	}
	return s
}

func setup(fn lua.Value) func(*sim.World) {
	return func(w *sim.World) {
		s := w.Host.(*Session)
		s.populate()
		if !fn.IsNil() {
			s.begin(inCallback, &s.large)
			s.t.Call(fn)
		}
	}
}

// stage takes a function or a fixed length.
func (sc *Script) stage(fn lua.Value, at problem.Place) sim.Stage {
	length, fixed := writtenTime(fn)
	if seconds, ok := fn.AsNumber(); ok && seconds >= 0 {
		length, fixed = sim.Seconds(seconds), true
	}
	switch {
	case fn.IsNil():
		return nil
	case fixed:
		return func(sim.Agent) sim.Time { return length }
	case !isFunction(fn):
		sc.fail(at, "a stage must be a function, or a length of zero or more, not %s", describe(fn))
	}
	f, _ := fn.AsFunction()
	return func(me sim.Agent) sim.Time {
		s := me.World().Host.(*Session)
		s.allowed = inCallback // which is all that a formula needs of enter
		seconds, ok := s.t.Reckon(f, s.t.Rows.Rows[me.Handle()>>32])
		if !ok {
			return s.runStage(f.Value(), me)
		} else if seconds >= 0 {
			return sim.Seconds(seconds)
		}
		s.spent = unspent
		return s.otherLength(f.Value(), lua.Number(seconds))
	}
}

func (s *Session) runStage(fn lua.Value, me sim.Agent) sim.Time {
	if s.spent = unspent; !s.again(inCallback) {
		s.begin(inCallback, &s.small)
	}
	var result lua.Value
	if args := me.Args(); len(args) == 0 {
		result = s.t.Call1(fn, lua.Handle(s.agent, me.Handle()))
	} else {
		result = s.call(fn, me, args, (*Session).live)
	}
	if seconds, ok := result.AsNumber(); ok && s.spent == unspent && seconds >= 0 {
		return sim.Seconds(seconds)
	}
	return s.otherLength(fn, result)
}

// unspent says that no word has given the running stage its length.
const unspent sim.Time = -1

// otherLength reads what a stage returned, when that is not simply its length.
func (s *Session) otherLength(fn, result lua.Value) sim.Time {
	seconds, number := result.AsNumber()
	if length, ok := writtenTime(result); ok && s.spent == unspent {
		return length
	} else if ok {
		seconds, number = length.Seconds(), true
	}
	switch _, truth := result.AsBool(); {
	case truth || result.IsNil() || number && s.spent != unspent && seconds == s.spent.Seconds():
		return max(s.spent, 0)
	case number && seconds >= 0:
		panic(s.t.ReturnPlace(fn).Errorf("this stage is spent on a walk, a wait, a queue or another action, so it cannot also last %v seconds; make that a step of its own", seconds))
	}
	panic(s.t.ReturnPlace(fn).Errorf("a stage must return its length, zero or more seconds, not %s", describe(result)))
}

//go:noinline
func handler(fn lua.Value) sim.Handler {
	return func(me sim.Agent, args []sim.Value) {
		if s := enter(me); len(args) == 1 && args[0].Form() == sim.NumberForm {
			s.t.Call2(fn, lua.Handle(s.agent, me.Handle()), lua.Number(args[0].Number()))
		} else {
			s.call(fn, me, args, (*Session).copyOf)
		}
	}
}

func (s *Session) call(fn lua.Value, me sim.Agent, args []sim.Value, convert func(*Session, sim.Value) lua.Value) lua.Value {
	switch len(args) {
	case 0:
		return s.t.Call1(fn, s.agentValue(me))
	case 1:
		return s.t.Call2(fn, s.agentValue(me), convert(s, args[0]))
	}
	s.scratch = append(s.scratch[:0], s.agentValue(me))
	for _, arg := range args {
		s.scratch = append(s.scratch, convert(s, arg))
	}
	return s.t.Call(fn, s.scratch...)
}

// phase runs the function of that name that each agent's own kind has.
//
//go:noinline
func (sc *Script) phase(name string) func(sim.Agent) {
	fns := sc.membersNamed(lua.String(name))
	return func(me sim.Agent) {
		s := me.World().Host.(*Session) // enter, by hand
		if !s.again(inCallback) {
			s.begin(inCallback, &s.small)
		}
		s.t.Call1(fns[me.Kind().Index()], lua.Handle(s.agent, me.Handle()))
	}
}

// planner takes a function, a planner that a word has made, or a fixed answer.
func (sc *Script) planner(role Decider, fn lua.Value, at problem.Place) sim.Planner {
	if fn.IsNil() {
		return nil
	} else if def := sc.plannerIn(fn); def != nil {
		return func(me sim.Agent, outcome sim.Outcome) sim.Choice {
			s := enter(me)
			s.planning = def
			choice := def.planner(me, outcome)
			s.planning = nil
			return s.decided(me, choice, def.sort, func() problem.Place { return def.place })
		}
	} else if !isFunction(fn) {
		return func(me sim.Agent, _ sim.Outcome) sim.Choice {
			s, place := enter(me), func() problem.Place { return at }
			return s.decided(me, s.choice(me, []lua.Value{fn}, place), role, place)
		}
	}
	return func(me sim.Agent, outcome sim.Outcome) sim.Choice {
		s := enter(me)
		results := s.t.CallAll(fn, s.agentValue(me), sc.outcomeValues[outcome])
		place := func() problem.Place { return s.t.ReturnPlace(fn) }
		return s.decided(me, s.choice(me, results, place), role, place)
	}
}

func (sc *Script) plannerIn(v lua.Value) (def *plannerDef) {
	if class, _ := v.AsHandle(); class != nil {
		def, _ = sc.objects[class.Tag].(*plannerDef)
	}
	return def
}

// choice reads a planner's answer: nil, false, or an action and its arguments.
func (s *Session) choice(me sim.Agent, answer []lua.Value, place func() problem.Place) sim.Choice {
	first := lua.Arg(answer, 0)
	if !first.Truthy() || !me.Alive() {
		return sim.Choice{Rest: !first.IsNil()}
	}
	action, fault := s.findAction(me, first)
	if action == nil {
		panic(place().Errorf("%s", fault))
	}
	return sim.Choice{Action: action, Args: s.storeAll(answer[1:])}
}

// shouldStop evaluates the stop condition. If that reads only fields, it is not
// asked again until one is written.
func (s *Session) shouldStop(stop *Expr) bool {
	if !s.again(reads) {
		s.begin(reads, &s.small)
	}
	s.used = pure
	holds := s.t.Call1(stop.fn, lua.Value{}).Truthy()
	s.t.Rows.Unsettled = s.used != pure
	return holds
}
