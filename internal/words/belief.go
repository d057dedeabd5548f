package words

import (
	"slices"
	"strings"
	"time"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
)

// Beliefs are a scenario's minds, if it has any, and the global functions that it names
// to add to their rules.
type Beliefs struct {
	*minds.Faculty
	Attitude, F1, F2 Member
}

// declareBeliefs makes hooks of those functions.
func (sc *Script) declareBeliefs() {
	b := sc.spec.Beliefs
	function := func(m Member) (lua.Value, bool) {
		fn := sc.program.Globals().Field(m.Name)
		if m.Name != "" && !isFunction(fn) {
			sc.fail(m.Place, "the script has no function %q%s", m.Name, problem.Hint(m.Name, keysOf(sc.program.Globals())))
		}
		return fn, m.Name != ""
	}
	if fn, ok := function(b.Attitude); ok {
		b.Hooks.Attitude = func(observer, actor, other sim.Agent) float64 {
			return hostOf(observer).attitude(fn, observer, actor, other)
		}
	}
	if fn, ok := function(b.F1); ok {
		b.Hooks.F1 = func(observer sim.Agent, c belief.Channel) (string, string) {
			return hostOf(observer).readChannel(fn, observer, c)
		}
	}
	if fn, ok := function(b.F2); ok {
		b.Hooks.F2 = func(observer sim.Agent, i belief.Interaction) []belief.Update {
			return hostOf(observer).updates(fn, observer, i)
		}
	}
	if b.Faculty != nil {
		b.Scanning = func(observer sim.Agent) { enter(observer) }
	}
}

func hostOf(a sim.Agent) *Session { return a.World().Host.(*Session) }

// consult calls a rule, which may only read, within the callback or the scan in hand.
func (s *Session) consult(fn lua.Value, args ...lua.Value) []lua.Value {
	defer s.allow(s.allowed)
	s.allow(reads)
	return s.t.CallAll(fn, args...)
}

func (s *Session) attitude(fn lua.Value, observer, actor, other sim.Agent) float64 {
	answer := lua.Arg(s.consult(fn, s.agentValue(observer), s.agentValue(actor), s.agentValue(other)), 0)
	x, ok := answer.AsNumber()
	if !ok || x-x != 0 {
		panic(s.t.ReturnPlace(fn).Errorf("an attitude must be a finite number, not %s", describe(answer)))
	}
	return x
}

func (s *Session) readChannel(fn lua.Value, observer sim.Agent, c belief.Channel) (byA, byB string) {
	weekday, hour := s.moment(c.Weekday, c.Clock)
	answer := s.consult(fn, s.agentValue(observer), s.channelValue(c,
		item{"attitude", lua.Number(c.Attitude)}, item{"response", lua.Number(c.Response)}, item{"weekday", weekday}, item{"hour", hour}))
	read := func(v lua.Value) string {
		name, _ := v.AsString()
		if known := s.spec.Beliefs.Interactions; v.Truthy() && !slices.Contains(known, name) {
			panic(s.t.ReturnPlace(fn).Errorf("%s is not a type of interaction under updates%s", describe(v), problem.Hint(name, known)))
		}
		return name
	}
	return read(lua.Arg(answer, 0)), read(lua.Arg(answer, 1))
}

func (s *Session) updates(fn lua.Value, observer sim.Agent, i belief.Interaction) (updates []belief.Update) {
	answer := lua.Arg(s.consult(fn, s.agentValue(observer), s.known(i.Actor), s.known(i.Other), s.intern(i.Type)), 0)
	if !answer.Truthy() {
		return nil
	}
	const shape = "f2 must return nil, or a list of {layer = name, from = agent, to = another agent, amount = number}"
	list, ok := answer.AsTable()
	if !ok {
		panic(s.t.ReturnPlace(fn).Errorf(shape))
	}
	for _, entry := range list.All() {
		u, ok := entry.AsTable()
		if !ok {
			panic(s.t.ReturnPlace(fn).Errorf(shape))
		}
		from, to := s.holder(u.Field("from")), s.holder(u.Field("to"))
		amount, ok := u.Field("amount").AsNumber()
		if !ok || amount-amount != 0 || !from.Alive() || !to.Alive() || from == to {
			panic(s.t.ReturnPlace(fn).Errorf(shape))
		}
		layer, err := s.faculty().Rules.Layer(u.Field("layer").String())
		if err != nil {
			panic(s.t.ReturnPlace(fn).Errorf("%v", err))
		}
		updates = append(updates, belief.Update{Tie: belief.Tie{From: minds.Person(from), To: minds.Person(to), Layer: layer}, Amount: amount})
	}
	return updates
}

// An item is one entry of a table that a word returns.
type item struct {
	name  string
	value lua.Value
}

func (s *Session) tableOf(items ...item) lua.Value {
	table := s.t.NewTable(0, len(items))
	s.t.Charge(entrySteps * len(items))
	for _, it := range items {
		s.t.RawSet(table, s.intern(it.name), it.value)
	}
	return table.Value()
}

// known returns the agent that a mind knows as p.
func (s *Session) known(p belief.Person) lua.Value { return s.agentValue(s.world.Find(int64(p))) }

func inSeconds(t int64) lua.Value { return lua.Number(sim.Time(t).Seconds()) }

func (s *Session) moment(day time.Weekday, clock int64) (weekday, hour lua.Value) {
	return s.intern(strings.ToLower(day.String())), lua.Number(float64(clock) / belief.Hour)
}

func (s *Session) channelValue(c belief.Channel, more ...item) lua.Value {
	return s.tableOf(append([]item{
		{"a", s.known(c.A)}, {"b", s.known(c.B)}, {"start", inSeconds(c.Start)}, {"duration", inSeconds(c.End - c.Start)},
		{"scans", integer(c.Scans)}, {"meetings", integer(c.Meetings)},
	}, more...)...)
}

// beliefKeys are those of the tables that beliefs give to scripts, for the static check.
const beliefKeys = "a b start duration scans meetings attitude response weekday hour from to strength seen heard channel " +
	"updates first last interaction teller origin hops time weight quality quality_all coverage recall chance edges hits"
