package words

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/routine"
	"github.com/folkwork/folkwork/sim"
)

func routineWords() []word {
	return []word{{
		usage: "routine{{action, days, hours, when, weight}, …, late}", effect: declares,
		doc: "Makes a planner that follows the calendar: duties in order, and pastimes by weight. The action gets the time at which it should end, and all that `when` gave.",
		run: defineRoutine,
	}, {
		usage: "clock()", effect: reads,
		doc: "The calendar's time of day as text, such as `\"13:30\"`.",
		run: func(s *Session, _ arguments) lua.Value {
			_, clock := s.calendar().At(s.instant())
			return s.intern(fmt.Sprintf("%02d:%02d", clock/belief.Hour, clock%belief.Hour/belief.Minute))
		},
	}, {
		usage: "time_until(hour)", effect: reads,
		doc: "The time until the calendar next shows an hour, such as 13.5. It is 0 if it does now.",
		run: func(s *Session, args arguments) lua.Value {
			hour := s.t.CheckNumber(args, 0)
			if !(hour >= 0 && hour <= 24) {
				s.t.ArgErrorf(0, "an hour is from 0 to 24, not %v", hour)
			}
			_, clock := s.calendar().At(s.instant())
			return inSeconds(s.calendar().Length((int64(math.Round(hour*belief.Hour)) - clock + belief.Day) % belief.Day))
		},
	}, {
		usage: "need(agent, need)", effect: reads,
		doc: "How pressing one of the agent's needs is, from 0 to 1, and the time left until it is 1.",
		run: func(s *Session, args arguments) lua.Value {
			level, left := s.needArg(args).Level(s.agentArg(args, 0))
			return s.t.Return(lua.Number(level), lua.Number(left.Seconds()))
		},
	}, {
		usage: "relieve(agent, need, amount?)", effect: acts,
		doc: "Lowers a need by an amount, or to 0. A negative amount raises it.",
		run: func(s *Session, args arguments) lua.Value {
			amount := 1.0
			if !lua.Arg(args, 2).IsNil() {
				amount = s.finiteArg(args, 2)
			}
			s.needArg(args).Relieve(s.agentArg(args, 0), amount)
			return lua.Value{}
		},
	}}
}

// needArg reads an agent and a name. A kind's own need comes after those that it inherits.
func (s *Session) needArg(args arguments) *routine.Need {
	a, name := s.agentArg(args, 0), s.t.CheckString(args, 1)
	for _, n := range slices.Backward(s.spec.Needs) {
		if n.Name == name && a.Is(n.Kind) {
			return n
		}
	}
	s.t.Errorf("%s has no need %q%s", a.Kind().Name(), name, problem.Hint(name, s.needNames(a.Kind())))
	return nil
}

// needNames returns the needs of a kind, or of any.
func (sc *Script) needNames(k *sim.Kind) (names []string) {
	for _, n := range sc.spec.Needs {
		if k == nil || k.Is(n.Kind) {
			names = append(names, n.Name)
		}
	}
	return names
}

func (sc *Script) checkNeed(name string) error {
	if names := sc.needNames(nil); !slices.Contains(names, name) {
		return problem.Place{}.Errorf("no kind has the need %q%s", name, problem.Hint(name, names))
	}
	return nil
}

func (sc *Script) calendar() (c belief.Calendar) {
	if f := sc.spec.Beliefs.Faculty; f != nil {
		return f.Rules.Calendar()
	}
	return c
}

func defineRoutine(s *Session, args arguments) lua.Value {
	table, def, r := s.t.CheckTable(args, 0), &plannerDef{sort: ByRoutine}, routine.Routine{Calendar: s.calendar()}
	s.only(table, []string{"late"}, table.Len(), s.t.Place())
	s.each(args[0], func(_ int, entry lua.Value) {
		r.Habits = append(r.Habits, s.habit(entry))
		def.actions = append(def.actions, r.Habits[len(r.Habits)-1].Action)
	})
	if late := table.Field("late"); !late.IsNil() {
		r.Late = func(me sim.Agent) sim.Time {
			s := ponder(me)
			answer := s.answer(late, me)
			if length, ok := writtenTime(answer); ok {
				return length
			}
			return sim.Seconds(s.quantity(answer, "late"))
		}
	}
	def.planner = r.Planner()
	return s.plannerValue(def, args[0])
}

func (s *Session) habit(entry lua.Value) (h routine.Habit) {
	table, ok := entry.AsTable()
	if ok {
		h.Action, ok = table.Get(integer(1)).AsString()
	}
	if !ok {
		s.t.Errorf(`each entry of a routine is a table that starts with an action's name, such as {"sleep", hours = "22:00-06:00"}`)
	}
	s.only(table, []string{"days", "hours", "when", "weight"}, 1, s.t.Place())
	s.eachPart(table.Field("days"), func(text string) {
		days, err := belief.ParseDays(text)
		s.check(err)
		h.Days = append(h.Days, days...)
	})
	s.eachPart(table.Field("hours"), func(text string) {
		hours, err := belief.ParseHours(text)
		if s.check(err); hours.From == hours.To || hours.From == belief.Day {
			s.t.Errorf("the hours %q of %s hold no time; leave them out for the whole day", text, h.Action)
		}
		h.Hours = append(h.Hours, hours)
	})
	if when := table.Field("when"); !when.IsNil() {
		if !isFunction(when) {
			s.t.Errorf("the when of %s must be a function, not %s", h.Action, describe(when))
		}
		h.When = func(me sim.Agent) ([]sim.Value, bool) {
			s := ponder(me)
			answers := s.t.CallAll(when, s.agentValue(me))
			if !lua.Arg(answers, 0).Truthy() {
				return nil, false
			}
			return slices.Clone(s.storeAll(answers)), true
		}
	}
	if weight, what := table.Field("weight"), "the weight of "+h.Action; !weight.IsNil() {
		if !isFunction(weight) {
			s.numberIn(weight, what)
		}
		h.Weight = func(me sim.Agent) float64 { s := ponder(me); return s.numberIn(s.answer(weight, me), what) }
	}
	return h
}

// eachPart calls f with each piece of a text that has commas, or of a list of such texts.
func (s *Session) eachPart(v lua.Value, f func(string)) {
	if text, ok := v.AsString(); ok {
		for part := range strings.SplitSeq(text, ",") {
			f(strings.TrimSpace(part))
		}
	} else if !v.IsNil() {
		s.each(v, func(_ int, item lua.Value) { s.eachPart(lua.String(item.String()), f) })
	}
}
