package words

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/world"
)

// A Session is a script at work on one world. It holds no state of the run.
type Session struct {
	*Script
	// Print, if set, takes the lines that callbacks print.
	Print func(line string)
	// Decided, if set, is told what has chosen an agent's next action.
	Decided func(me sim.Agent, d Decision)

	world   *sim.World // nil at the top level
	agent   *lua.Class // the script's, kept near
	inWorld *lua.Class // of agents; at the top level, one that no handle has
	land    *world.Land
	t       *lua.Thread

	// routine says that the last callback had the small budget, and borrowed no view or spare.
	routine       bool
	allowed, used effect
	// spent is the length that a word such as walk has given the running stage.
	spent sim.Time
	// planning is the planner at work, for errors that arise outside its functions.
	planning *plannerDef

	spares     []*sim.Table
	sparesUsed int
	views      []*sim.Table // by the bits of their handles, for this callback
	viewIndex  map[*sim.Table]int
	names      map[string]lua.Value
	empiricals map[*lua.Table]*chance.Empirical
	streams    map[string]lua.Value
	scratch    []lua.Value
	agents     []sim.Agent
	query      world.Query
	named      fieldName            // by the last neighbour query
	tested     *sim.Field           // by a neighbour query
	passesTest func(sim.Agent) bool // hasTruth, bound once
	values     []sim.Value
}

// A fieldName is what a kind has under a name, kept so as not to look it up again.
type fieldName struct {
	kind  *kind
	name  string
	field *sim.Field
}

// Attach makes w, which must be a world of the script's model, ready to run.
func (sc *Script) Attach(w *sim.World) *Session {
	s := &Session{
		Script: sc, world: w, agent: sc.agent, inWorld: sc.agent,
		names: map[string]lua.Value{}, empiricals: map[*lua.Table]*chance.Empirical{},
	}
	if sc.spec.Place != nil {
		s.land, s.passesTest = sc.spec.Place.In(w), s.hasTruth
	}
	s.t, w.Host = sc.program.NewThread(s), s
	s.t.Rows = peek.Open(w)
	return s
}

func (sc *Script) topLevel() *Session {
	s := &Session{Script: sc, agent: sc.agent, inWorld: &lua.Class{}}
	s.t = sc.program.NewThread(s)
	s.Print = func(line string) { sc.Printed = append(sc.Printed, line) }
	s.begin(declares, &sc.large)
	return s
}

func sessionOf(t *lua.Thread) *Session { return t.Host.(*Session) }

func (s *Session) begin(allowed effect, budget *lua.Budget) {
	s.giveBack()
	s.allow(allowed)
	s.routine = budget == &s.small
	s.t.Begin(*budget)
	if allowed == inCallback { // the world may hold whatever earlier callbacks have made
		s.world.Grow(s.t.Growth())
	}
}

// again is begin for the usual case, of one small callback after another. It reports
// false if it cannot.
func (s *Session) again(allowed effect) bool {
	s.allow(allowed)
	return s.routine && s.t.Refill()
}

func (s *Session) allow(e effect) { s.allowed, s.t.MayWrite = e, e == inCallback }

// use refuses an effect where it is not allowed.
func (s *Session) use(e effect, what string) {
	if s.used |= e; e&^s.allowed != 0 {
		s.refuse(e, what)
	}
}

func (s *Session) refuse(e effect, what string) {
	switch {
	case e == declares:
		s.t.Errorf("%s belongs at the top level of the script", what)
	case s.world == nil:
		s.t.Errorf("%s cannot be used at the top level, which runs before there is a world; move it into setup", what)
	}
	s.t.Errorf("%s cannot be used here: stop conditions, measures and queries may only read", what)
}

// stream returns the running agent's stream.
func (s *Session) stream(word string) *chance.Stream {
	s.use(draws, word)
	return s.world.Random()
}

func (s *Session) print(line string) {
	if s.t.Keep(len(line)); s.Print != nil {
		s.Print(line)
	}
}

// check raises an error of the engine's as the script's.
func (s *Session) check(err error) {
	if err != nil {
		s.t.Errorf("%v", err)
	}
}

// protect returns as an error what f raises.
func (s *Session) protect(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			cause, ok := r.(error)
			if _, bug := r.(runtime.Error); bug || !ok {
				panic(r)
			}
			err = s.Explain(cause)
		}
	}()
	f()
	return nil
}

// Explain gives an error that has just ended a callback its place in the script,
// and says when it happened.
func (s *Session) Explain(err error) error {
	failure, inRun := errors.AsType[*sim.Error](err)
	if inRun {
		err = failure.Err
	}
	var e problem.Error
	if placed, ok := errors.AsType[*problem.Error](err); ok {
		e = *placed
	} else if s.t.Active() {
		e = *s.t.Explain(err.Error())
	} else if e.Message = err.Error(); inRun {
		e.Place = s.culprit(failure)
	}
	if e.Line == 0 && s.planning != nil {
		e.Place = s.planning.place
	}
	s.planning, s.routine = nil, false
	if inRun {
		when := fmt.Sprintf("at time %v, seed %d", failure.Time, s.world.Seed())
		if failure.Doing != "" {
			when += " (" + failure.Doing + ")"
		}
		e.Notes = append(slices.Clip(e.Notes), when)
	}
	return &e
}

// culprit points at the handler or action of an agent that the kernel has stopped.
func (s *Session) culprit(failure *sim.Error) problem.Place {
	if !failure.Agent.Alive() {
		return problem.Place{}
	}
	k := s.kinds[failure.Agent.Kind().Index()]
	for owner := k; owner != nil; owner = owner.parent {
		if on, ok := owner.table.Field("on").AsTable(); ok && isFunction(on.Field(failure.Message)) {
			return placeOf(on.Field(failure.Message), problem.Place{})
		}
	}
	if table, _ := k.member(lua.String(actionName(failure.Agent))).AsTable(); s.actions[table] != nil {
		return s.actions[table].place
	}
	return problem.Place{}
}

func actionName(a sim.Agent) string {
	if action := a.Action(); action != nil {
		return action.Name
	}
	return ""
}

// Evaluate reads an expression of the scenario's, with me as its agent. It
// changes nothing, even when it fails. A table that it returns is a copy.
func (s *Session) Evaluate(e *Expr, me sim.Agent) (result sim.Value, err error) {
	err = s.protect(func() {
		s.begin(reads, &s.large)
		fn := e.fn
		if fn.IsNil() {
			fn = s.program.Load(e.chunk)
		}
		v := s.t.Call1(fn, s.agentValue(me))
		if isFunction(v) {
			panic(s.t.ReturnPlace(fn).Errorf("the expression gives a function; call it, with ()"))
		}
		if result = s.store(v); result.Table() != nil {
			result = sim.NewList(result).Remove(1)
		}
	})
	return result, err
}

// Place returns where an expression is written.
func (e *Expr) Place() problem.Place {
	return e.chunk.Place(e.chunk.Main.Returns[0].Values[0].Position())
}
