package words

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/plan"
	"github.com/folkwork/folkwork/sim"
)

// A plannerDef is a planner that the script has made, and the actions that it names.
type plannerDef struct {
	sort    Decider
	planner sim.Planner
	actions []string
	place   problem.Place
}

func planWords() []word {
	return []word{{
		usage: "transitions{from = {to = weight, …}, …}", effect: declares,
		doc: "Makes a planner that draws the next action by weight.",
		run: defineTransitions,
	}, {
		usage: "htn{goal, state, tasks, actions, otherwise}", effect: declares,
		doc: "Makes a planner that looks ahead through a hierarchy of tasks.",
		run: defineHTN,
	}, {
		usage: "plan_of(agent)", effect: reads,
		doc: "The names of the actions in the agent's plan, starting with the one in hand.",
		run: func(s *Session, args arguments) lua.Value {
			list, add := s.list(0)
			if a := s.agentArg(args, 0); s.plans != nil {
				for _, task := range s.plans.Of(a) {
					add(s.intern(task.Name))
				}
			}
			return list
		},
	}}
}

func (s *Session) plannerValue(def *plannerDef, source lua.Value) lua.Value {
	def.place = s.t.Place()
	s.objects, s.roots = append(s.objects, def), append(s.roots, source)
	return lua.Handle(&lua.Class{Name: "planner", Tag: len(s.objects) - 1}, 0)
}

// entries reads a table whose keys are names. Nil has none.
func (s *Session) entries(v lua.Value, what string, each func(name string, value lua.Value)) {
	table, ok := v.AsTable()
	if v.IsNil() {
		return
	} else if !ok {
		s.t.Errorf("%s must be a table, not %s", what, describe(v))
	}
	for key, value := range table.All() {
		name, ok := key.AsString()
		if !ok {
			s.t.Errorf("the keys of %s must be names, not %s", what, describe(key))
		}
		each(name, value)
	}
}

// ponder readies a session for a planner's function, which may read and draw.
func ponder(me sim.Agent) *Session {
	s := me.World().Host.(*Session)
	s.allow(reads | draws)
	return s
}

func defineTransitions(s *Session, args arguments) lua.Value {
	var all []plan.Transition
	def := &plannerDef{sort: ByTransitions}
	s.entries(s.t.CheckAny(args, 0), "transitions", func(key string, ways lua.Value) {
		var t plan.Transition
		from, after, only := strings.Cut(key, " ")
		if outcome := slices.Index(branchKeys[:3], after); outcome >= 0 {
			t.After = new(sim.Outcome(outcome))
		} else if only {
			s.t.Errorf("%q is not an outcome%s", after, problem.Hint(after, branchKeys[:3]))
		}
		if from != "*" {
			t.From, def.actions = from, append(def.actions, from)
		}
		s.entries(ways, "the transitions from "+key, func(to string, weight lua.Value) {
			t := t
			if t.To, def.actions = to, append(def.actions, to); isFunction(weight) {
				t.WeightOf = func(me sim.Agent) float64 {
					s := ponder(me)
					return s.quantity(s.t.Call1(weight, s.agentValue(me)), "the weight of "+to)
				}
			} else if t.Weight = s.numberIn(weight, "the weight of "+to); !(t.Weight >= 0) {
				s.t.Errorf("the weight of %s must be zero or more", to)
			}
			all = append(all, t)
		})
	})
	def.planner = plan.Transitions(all...)
	return s.plannerValue(def, args[0])
}

type (
	luaMethod = func(sim.Agent, lua.Value, []sim.Value) ([]plan.Task, bool)
	luaEffect = func(sim.Agent, lua.Value, []sim.Value) (lua.Value, bool)
)

func defineHTN(s *Session, args arguments) lua.Value {
	table, def := s.t.CheckTable(args, 0), &plannerDef{sort: ByHTN}
	s.only(table, []string{"goal", "state", "tasks", "actions", "otherwise"}, 0, s.t.Place())
	h := &plan.HTN[lua.Value]{Methods: map[string][]luaMethod{}, Effects: map[string]luaEffect{}}
	goal, state := table.Field("goal"), table.Field("state")
	if !isFunction(goal) {
		def.actions = append(def.actions, s.task(goal).Name)
	}
	h.Goal = func(me sim.Agent) plan.Task { return ponder(me).task(ponder(me).answer(goal, me)) }
	h.State = func(me sim.Agent) lua.Value {
		if s := ponder(me); !state.IsNil() {
			return s.copyOf(s.store(s.answer(state, me)))
		}
		return ponder(me).fieldsOf(me)
	}
	s.entries(table.Field("tasks"), "tasks", func(name string, methods lua.Value) {
		h.Methods[name] = nil
		s.each(methods, func(_ int, method lua.Value) { h.Methods[name] = append(h.Methods[name], s.method(method, def)) })
	})
	s.entries(table.Field("actions"), "actions", func(name string, model lua.Value) {
		rules, ok := model.AsTable()
		if !ok {
			s.t.Errorf("actions.%s must be a table with when or effect", name)
		}
		s.only(rules, []string{"when", "effect"}, 0, s.t.Place())
		h.Effects[name], def.actions = effectOf(rules.Field("when"), rules.Field("effect")), append(def.actions, name)
	})
	if otherwise := table.Field("otherwise"); !otherwise.IsNil() {
		h.Otherwise, def.actions = otherwise.String(), append(def.actions, otherwise.String())
	}
	def.actions = slices.DeleteFunc(def.actions, func(name string) bool { _, compound := h.Methods[name]; return compound })
	if s.plans == nil {
		s.plans = new(plan.AddPlans(s.spec.Model))
	}
	def.planner = h.Planner(*s.plans)
	return s.plannerValue(def, args[0])
}

// answer returns v, or what it gives for an agent if it is a function.
func (s *Session) answer(v lua.Value, me sim.Agent) lua.Value {
	if isFunction(v) {
		return s.t.Call1(v, s.agentValue(me))
	}
	return v
}

// fieldsOf copies an agent's fields into a table.
func (s *Session) fieldsOf(me sim.Agent) lua.Value {
	table := s.t.NewTable(0, 0)
	for _, f := range me.Kind().Fields() {
		s.t.RawSet(table, s.intern(f.Name()), s.copyOf(f.Get(me)))
	}
	return table.Value()
}

// task reads a name, or a list of a name and its arguments.
func (s *Session) task(v lua.Value) (task plan.Task) {
	if v.TypeName() == "table" {
		for i := 2; i <= s.t.Len(v); i++ {
			task.Args = append(task.Args, s.store(s.t.Index(v, integer(i))))
		}
		v = s.t.Index(v, integer(1))
	}
	name, ok := v.AsString()
	if task.Name = name; !ok {
		s.t.Errorf("a task is a name, or a list of a name and its arguments, not %s", describe(v))
	}
	return task
}

func (s *Session) tasks(list lua.Value) (tasks []plan.Task) {
	if list.TypeName() != "table" {
		s.t.Errorf("a method is a list of tasks, or a function that gives one, not %s", describe(list))
	}
	s.each(list, func(_ int, item lua.Value) { tasks = append(tasks, s.task(item)) })
	return tasks
}

// imagine calls one of a network's functions with a state and a task's arguments.
func (s *Session) imagine(fn, state lua.Value, args []sim.Value) lua.Value {
	all := []lua.Value{state}
	for _, arg := range args {
		all = append(all, s.copyOf(arg))
	}
	return s.t.Call(fn, all...)
}

func (s *Session) method(method lua.Value, def *plannerDef) luaMethod {
	if isFunction(method) {
		return func(me sim.Agent, state lua.Value, args []sim.Value) ([]plan.Task, bool) {
			s := ponder(me)
			if list := s.imagine(method, state, args); list.Truthy() {
				return s.tasks(list), true
			}
			return nil, false
		}
	}
	tasks, when := s.tasks(method), s.t.Index(method, lua.String("when"))
	if table, ok := method.AsTable(); ok {
		s.only(table, []string{"when"}, table.Len(), s.t.Place())
	}
	for _, task := range tasks {
		def.actions = append(def.actions, task.Name)
	}
	return func(me sim.Agent, state lua.Value, args []sim.Value) ([]plan.Task, bool) {
		return tasks, when.IsNil() || ponder(me).imagine(when, state, args).Truthy()
	}
}

func effectOf(when, effect lua.Value) luaEffect {
	return func(me sim.Agent, state lua.Value, args []sim.Value) (lua.Value, bool) {
		s := ponder(me)
		if !when.IsNil() && !s.imagine(when, state, args).Truthy() {
			return state, false
		} else if !effect.IsNil() {
			state = s.copyOf(s.store(state))
			s.imagine(effect, state, args)
		}
		return state, true
	}
}
