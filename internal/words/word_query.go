package words

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/stats"
)

func queryWords() []word {
	return []word{{
		usage: "count(kind, field?, value?)", effect: reads,
		doc: "How many agents of a kind (all, for nil) there are. A field keeps those where it is true, or has the value. A function may stand for the field, and a list of agents for the kind, here and below.",
		run: func(s *Session, args arguments) lua.Value {
			if k := s.findKind(lua.Arg(args, 0)); len(args) <= 1 && k != nil {
				return integer(s.world.Count(k.Kind))
			} else if k, f, wanted := s.byCell(args); f != nil {
				return integer(s.world.CountMatching(k, f, wanted))
			}
			n := 0
			s.filter(args, func(lua.Value) { n++ })
			return integer(n)
		},
	}, {
		usage: "all(kind, field?, value?)", effect: reads,
		doc: "A list of the agents that `count` would count, in id order.",
		run: func(s *Session, args arguments) lua.Value {
			list, add := s.list(0)
			s.filter(args, add)
			return list
		},
	}, {
		usage: "sum(kind, field)", effect: reads,
		doc: "The total of a field over a kind. True counts as 1, and nil is left out.",
		run: func(s *Session, args arguments) lua.Value {
			total := 0.0
			s.numbers(args, func(_ lua.Value, x float64) { total += x })
			return lua.Number(total)
		},
	}, {
		usage: "mean(kind, field)", effect: reads,
		doc: "The mean of a field over a kind, or nil if there is nothing to average.",
		run: func(s *Session, args arguments) lua.Value {
			var total, n float64
			if s.numbers(args, func(_ lua.Value, x float64) { total, n = total+x, n+1 }); n == 0 {
				return lua.Value{}
			}
			return lua.Number(total / n)
		},
	}, {
		usage: "gini(kind, field)", effect: reads,
		doc: "How unequally a field is shared out over a kind, from 0 to 1. It is nil if the total is not above zero.",
		run: func(s *Session, args arguments) lua.Value {
			var values []float64
			s.numbers(args, func(_ lua.Value, x float64) { values = append(values, x) })
			slices.Sort(values)
			var total, gaps float64
			for i, x := range values {
				total, gaps = total+x, gaps+float64(x*float64(2*i+1-len(values)))
			}
			if !(total > 0) {
				return lua.Value{}
			}
			return lua.Number(gaps / total / float64(len(values)))
		},
	}, extreme("least", -1), extreme("most", 1)}
}

func extreme(name string, sign float64) word {
	return word{
		usage: name + "(kind, field)", effect: reads,
		doc: "The " + name + " that a field is over a kind, and the first agent that has it.",
		run: func(s *Session, args arguments) lua.Value {
			var holder lua.Value
			best := math.NaN()
			s.numbers(args, func(a lua.Value, x float64) {
				if holder.IsNil() || sign*x > sign*best {
					holder, best = a, x
				}
			})
			return s.t.Return(figure(best), holder)
		},
	}
}

// members calls f with each agent of a kind, or item of a list, and what the
// second argument picks out of it: a field, a function's result, or else itself.
func (s *Session) members(args arguments, f func(member, picked lua.Value)) {
	of, by := lua.Arg(args, 0), lua.Arg(args, 1)
	name, named := by.AsString()
	if !named && !by.IsNil() && !isFunction(by) {
		s.t.TypeError(args, 1, "field name or function")
	}
	visit := func(_ int, member lua.Value) {
		switch {
		case named:
			f(member, s.t.Index(member, by))
		case by.IsNil():
			f(member, member)
		default:
			f(member, s.t.Call1(by, member))
		}
	}
	var kind *sim.Kind
	var field *sim.Field
	if k := s.findKind(of); k != nil {
		kind, field = k.Kind, k.fields[name]
	} else if !of.IsNil() {
		s.each(s.t.CheckContainer(args, 0), visit)
		return
	}
	s.t.Charge(10 * s.world.Count(kind))
	for a := range s.world.Agents(kind) {
		if field != nil {
			f(s.agentValue(a), s.live(field.Get(a)))
		} else {
			visit(0, s.agentValue(a))
		}
	}
}

// byCell reads a filter that compares a kind's number, bool or choice. For any other, f is nil.
func (s *Session) byCell(args arguments) (_ *sim.Kind, f *sim.Field, wanted sim.Value) {
	k := s.findKind(lua.Arg(args, 0))
	if name, _ := lua.Arg(args, 1).AsString(); k != nil {
		f = k.fields[name]
	}
	_, isBool := lua.Arg(args, 2).AsBool()
	switch {
	case f == nil:
		return nil, nil, wanted
	case len(args) == 2 && f.Type().Form == sim.BoolForm:
		wanted = sim.ValueOf(true)
	case len(args) > 2 && f.Type().Choices != nil:
		wanted = s.store(args[2])
		_, err := f.Type().Conform(wanted) // a misspelt choice would match nobody
		s.check(err)
	case isBool || isNumber(lua.Arg(args, 2)):
		wanted = s.store(args[2])
	default:
		return nil, nil, wanted
	}
	s.t.Charge(4 * s.world.Count(k.Kind))
	return k.Kind, f, wanted
}

func (s *Session) filter(args arguments, keep func(lua.Value)) {
	if k, f, wanted := s.byCell(args); f != nil {
		s.agents = s.world.Matching(s.agents[:0], k, f, wanted)
		for _, a := range s.agents {
			keep(s.agentValue(a))
		}
		return
	}
	wanted, compare := lua.Arg(args, 2), len(args) > 2
	s.members(args, func(member, picked lua.Value) {
		if compare && picked.Equal(wanted) || !compare && picked.Truthy() {
			keep(member)
		}
	})
}

func (s *Session) numbers(args arguments, f func(member lua.Value, x float64)) {
	if len(args) > 2 {
		s.t.ArgErrorf(2, "there is no filter here; pass the list that all() gives")
	}
	s.members(args, func(member, picked lua.Value) {
		if !picked.IsNil() {
			f(member, s.quantity(picked, "what is added up or compared"))
		}
	})
}

// quantity reads a number, or a truth as 1 or 0.
func (s *Session) quantity(v lua.Value, what string) float64 {
	if truth, ok := v.AsBool(); !ok {
		return s.numberIn(v, what)
	} else if truth {
		return 1
	}
	return 0
}

// A tallied is a handle on a tally. An ownTally is one that scripts add to.
type (
	tallied interface {
		tally(*Session, uint64) *stats.Tally
	}
	ownTally  struct{ find finder[*stats.Tally] }
	keptTally ownTally
)

func (t ownTally) tally(s *Session, bits uint64) *stats.Tally  { return t.find(s, bits) }
func (t keptTally) tally(s *Session, bits uint64) *stats.Tally { return t.find(s, bits) }

func statisticWords() []word {
	return []word{{
		usage: "observe(tally, x)", effect: acts,
		doc: "Adds a number to a tally, unless the run is still warming up. True counts as 1.",
		run: func(s *Session, args arguments) lua.Value {
			t, bits := thingArg[ownTally](s, args, 0, "one of the scenario's tallies")
			t.tally(s, bits).Add(s.quantity(lua.Arg(args, 1), "an observation"))
			return lua.Value{}
		},
	}, {
		usage: "quantile(tally, share)", effect: reads,
		doc: "The value below which that share of a tally lies.",
		run: func(s *Session, args arguments) lua.Value {
			t, bits := thingArg[tallied](s, args, 0, "tally")
			share := s.t.CheckNumber(args, 1)
			if !(share >= 0 && share <= 1) {
				s.t.ArgErrorf(1, "a share is from 0 to 1")
			}
			return figure(t.tally(s, bits).Quantile(share))
		},
	}}
}

// figureOf makes a property of a statistic.
func figureOf[T any](name string, get func(T) float64) property[T] {
	return property[T]{name: name, get: func(_ *Session, thing T) lua.Value { return figure(get(thing)) }}
}

func tallyProperties() []property[*stats.Tally] {
	type T = *stats.Tally
	return []property[T]{
		figureOf("count", func(t T) float64 { return float64(t.Count()) }),
		figureOf("sum", T.Sum), figureOf("mean", T.Mean), figureOf("sd", T.SD), figureOf("min", T.Min), figureOf("max", T.Max),
		figureOf("median", func(t T) float64 { return t.Quantile(0.5) }),
	}
}

func levelProperties() []property[*stats.Level] {
	type T = *stats.Level
	value := figureOf("value", T.Value)
	value.set = T.Set
	return []property[T]{value, figureOf("mean", T.Mean), figureOf("sd", T.SD), figureOf("min", T.Min), figureOf("max", T.Max)}
}
