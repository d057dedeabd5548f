package words

import (
	"fmt"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
)

// This file carries values between Lua and the world.

// What the world's tables cost, for a callback's budget.
const (
	tableBytes = 160
	entryBytes = 56
	entrySteps = 30
	maxNesting = 64
)

func (s *Session) agentValue(a sim.Agent) lua.Value {
	if a == (sim.Agent{}) {
		return lua.Value{}
	}
	return lua.Handle(s.agent, a.Handle())
}

// live gives a value to Lua, with a table as a view of the world's own.
func (s *Session) live(v sim.Value) lua.Value {
	switch v.Form() {
	case sim.NumberForm:
		return lua.Number(v.Number())
	case sim.AgentForm:
		return lua.Handle(s.agent, v.Agent().Handle())
	case sim.NoForm:
		return lua.Value{}
	case sim.BoolForm:
		return lua.Bool(v.Bool())
	case sim.StringForm:
		return lua.BoxedString(v.Any())
	}
	return s.viewOf(v.Table())
}

// copyOf gives a value to Lua, with a table as an ordinary one.
func (s *Session) copyOf(v sim.Value) lua.Value {
	table := v.Table()
	if table == nil {
		return s.live(v)
	}
	copied := s.t.NewTable(0, 0)
	for key, item := range table.All() {
		s.t.RawSet(copied, s.live(key), s.copyOf(item))
	}
	return copied.Value()
}

// store readies a Lua value for the world, which copies the tables that it keeps.
func (s *Session) store(v lua.Value) sim.Value {
	if n, ok := v.AsNumber(); ok {
		return sim.Number(n)
	}
	return s.storeWithin(v, 0)
}

func (s *Session) storeWithin(v lua.Value, depth int) sim.Value {
	if n, ok := v.AsNumber(); ok {
		return sim.Number(n)
	} else if text, ok := v.AsBoxedString(); ok {
		return sim.ValueOf(text)
	} else if b, ok := v.AsBool(); ok {
		return sim.ValueOf(b)
	} else if table, ok := v.AsTable(); ok {
		return s.storeTable(table, depth)
	}
	switch class, bits := v.AsHandle(); {
	case class == s.agent && s.world != nil:
		return s.world.Agent(bits).Value()
	case class == s.view:
		s.payFor(s.views[bits])
		return sim.ValueOf(s.views[bits])
	case !v.IsNil():
		s.t.Errorf("%s cannot be stored or sent; only nil, bools, numbers, strings, agents and tables of those can", describe(v))
	}
	return sim.Value{}
}

func (s *Session) storeTable(table *lua.Table, depth int) sim.Value {
	if depth > maxNesting {
		s.t.Errorf("a table that contains itself, or is nested more than %d deep, cannot be stored or sent", maxNesting)
	}
	s.t.Keep(tableBytes)
	stored, length := s.spareTable(), table.Len()
	put := func(key, item lua.Value) {
		s.t.Keep(entryBytes)
		s.t.Charge(entrySteps * (depth + 1))
		s.check(stored.Set(s.storeWithin(key, depth+1), s.storeWithin(item, depth+1)))
	}
	entries := 0
	for range table.All() {
		entries++
	}
	if entries == length { // a list, whatever order it was filled in
		for i := range length {
			key := lua.Number(float64(i + 1))
			put(key, table.Get(key))
		}
	}
	if stored.Len() < entries {
		for key, item := range table.All() {
			put(key, item)
		}
	}
	return sim.ValueOf(stored)
}

// spareTable returns an empty table that lasts for the callback. A few are used again.
func (s *Session) spareTable() *sim.Table {
	const few = 8
	if s.sparesUsed == few {
		return sim.NewList()
	} else if s.sparesUsed == len(s.spares) {
		s.spares = append(s.spares, sim.NewList())
	}
	s.sparesUsed++
	s.routine = false
	return s.spares[s.sparesUsed-1]
}

// payFor charges for a copy of one of the world's tables.
func (s *Session) payFor(table *sim.Table) {
	s.t.Keep(tableBytes + entryBytes*table.Len())
	s.t.Charge(entrySteps * table.Len())
	for _, item := range table.All() {
		if inner := item.Table(); inner != nil {
			s.payFor(inner)
		}
	}
}

// storeAll is store for a list of arguments. The result lasts until its next call.
func (s *Session) storeAll(args []lua.Value) []sim.Value {
	s.values = s.values[:0]
	for _, arg := range args {
		s.values = append(s.values, s.store(arg))
	}
	return s.values
}

// describe names a value in an error.
func describe(v lua.Value) string {
	if text, ok := v.AsString(); ok {
		return fmt.Sprintf("the string %.40q", text)
	} else if n, ok := v.AsNumber(); ok && n != n {
		return "NaN"
	} else if class, _ := v.AsHandle(); class != nil {
		return "this " + class.Name
	} else if name := v.TypeName(); name == "table" || name == "function" {
		return "a " + name
	}
	return v.String()
}

// list makes an empty Lua list, and returns it with a function that appends to it.
func (s *Session) list(room int) (list lua.Value, add func(lua.Value)) {
	table := s.t.NewTable(room, 0)
	return table.Value(), func(v lua.Value) { s.t.RawSet(table, lua.Number(float64(table.Len()+1)), v) }
}

func integer[N int | int64 | uint64](n N) lua.Value { return lua.Number(float64(n)) }

// figure is a statistic, which is nil where there is none.
func figure(x float64) lua.Value {
	if x != x {
		return lua.Value{}
	}
	return lua.Number(x)
}
