package words

import (
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// arguments are what a word was called with. The methods here read one, counting
// from 0, or raise an error.
type arguments = []lua.Value

// anyAgent reads an agent that may have been removed.
func (s *Session) anyAgent(args arguments, i int) sim.Agent {
	if i < len(args) {
		if bits, ok := args[i].HandleOf(s.inWorld); ok {
			return s.world.Agent(bits)
		}
	}
	s.t.TypeError(args, i, "agent")
	return sim.Agent{}
}

func (s *Session) agentArg(args arguments, i int) sim.Agent {
	if i < len(args) {
		if a := s.holder(args[i]); a.Alive() {
			return a
		}
	}
	s.t.ArgErrorf(i, "agent %d has been removed; test it with alive() first", s.anyAgent(args, i).ID())
	return sim.Agent{}
}

// findKind takes a kind's name or its table, and otherwise returns nil.
func (s *Session) findKind(v lua.Value) *kind {
	if name, ok := v.AsString(); ok {
		for _, k := range s.kinds[1:min(len(s.kinds), 8)] { // quicker than hashing
			if k.Name() == name {
				return k
			}
		}
		k := s.kindsByName[name]
		if k == nil {
			s.t.Errorf("there is no kind %q%s", name, problem.Hint(name, s.kindNames()))
		}
		return k
	}
	table, _ := v.AsTable()
	for _, k := range s.kinds[1:] {
		if table == k.table {
			return k
		}
	}
	return nil
}

func (sc *Script) kindNames() (names []string) {
	for _, k := range sc.kinds[1:] {
		names = append(names, k.Name())
	}
	return names
}

func (s *Session) kindArg(args arguments, i int) *kind {
	k := s.findKind(lua.Arg(args, i))
	if k == nil {
		s.t.TypeError(args, i, "kind")
	}
	return k
}

// optKind reads a kind, or nil for all agents.
func (s *Session) optKind(args arguments, i int) *sim.Kind {
	if lua.Arg(args, i).IsNil() {
		return nil
	}
	return s.kindArg(args, i).Kind
}

// findAction takes an action's name or its table, and otherwise says what is wrong.
func (s *Session) findAction(a sim.Agent, v lua.Value) (action *sim.Action, fault string) {
	name, ok := v.AsString()
	if table, _ := v.AsTable(); !ok && s.actions[table] != nil {
		name = s.actions[table].name
	} else if !ok {
		return nil, "expected the name of an action, not " + describe(v)
	}
	k := s.kinds[a.Kind().Index()]
	if action = k.actions[name]; action == nil {
		return nil, k.noAction(name)
	}
	return action, ""
}

func (s *Session) actionArg(a sim.Agent, args arguments, i int) *sim.Action {
	action, fault := s.findAction(a, lua.Arg(args, i))
	if action == nil {
		s.t.Errorf("%s", fault)
	}
	return action
}

func (s *Session) messageArg(args arguments, i int) sim.Message {
	name, ok := lua.Arg(args, i).AsString()
	if !ok {
		s.t.TypeError(args, i, "message name")
	}
	msg, err := s.Message(name)
	s.check(err)
	return msg
}

// writtenTime reads a length of time that is text, such as "1h30m".
func writtenTime(v lua.Value) (sim.Time, bool) {
	text, ok := v.AsString()
	if !ok {
		return 0, false
	}
	length, err := sim.ParseTime(text)
	return length, err == nil
}

func (s *Session) timeArg(args arguments, i int) sim.Time {
	if text, ok := lua.Arg(args, i).AsString(); ok {
		length, err := sim.ParseTime(text)
		if err != nil {
			s.t.ArgErrorf(i, "%v", err)
		}
		return length
	}
	seconds := s.t.CheckNumber(args, i)
	if !(seconds >= 0) {
		s.t.ArgErrorf(i, "a length of time must be zero or more, not %s", describe(args[i]))
	}
	return sim.Seconds(seconds)
}

// optTime reads a limit on a wait. Nil or false is none.
func (s *Session) optTime(args arguments, i int) sim.Time {
	if !lua.Arg(args, i).Truthy() {
		return sim.Forever
	}
	return s.timeArg(args, i)
}

// spend gives the running stage a length, which it has even if it returns nothing.
func (s *Session) spend(length sim.Time) lua.Value {
	s.spent = length
	return lua.Number(length.Seconds())
}

// each calls f with the items of a Lua list or a list field.
func (s *Session) each(list lua.Value, f func(i int, item lua.Value)) {
	if list.TypeName() != "table" {
		s.t.Errorf("expected a list, not %s", describe(list))
	}
	n := s.t.Len(list)
	s.t.Charge(entrySteps * n)
	for i := range n {
		f(i, s.t.Index(list, integer(i+1)))
	}
}

func (s *Session) numberIn(v lua.Value, what string) float64 {
	n, ok := v.AsNumber()
	if !ok {
		s.t.Errorf("%s must be a number, not %s", what, describe(v))
	}
	return n
}

// thingArg reads a handle that stands for a T, and also returns its bits.
func thingArg[T any](s *Session, args arguments, i int, what string) (T, uint64) {
	class, bits := lua.Arg(args, i).AsHandle()
	var thing T
	ok := class != nil
	if ok {
		thing, ok = s.objects[class.Tag].(T)
	}
	if !ok {
		s.t.TypeError(args, i, what)
	}
	return thing, bits
}
