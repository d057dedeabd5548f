package words

import (
	"maps"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/wits"
)

func influenceWords() []word {
	return onMap([]word{{
		usage: "survey(agent)", effect: acts,
		doc: "Puts those whom the agent sees on its influence map, and brings its energy and aggression up to date. Returns the threat and the opportunity that it perceives.",
		run: witted(5*witSteps, func(s *Session, w *wits.Wits, a sim.Agent, _ arguments) lua.Value {
			threat, opportunity := w.Survey(a)
			return s.t.Return(lua.Number(threat), lua.Number(opportunity))
		}),
	}, {
		usage: "notice(agent, other, x?, y?)", effect: acts,
		doc: "Puts another on the agent's map, where it is or at a point, as after a noise. Returns whether the other matters to it.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			return lua.Bool(w.Notice(a, s.agentArg(args, 1), s.mapPointArg(args, min(len(args)-1, 2))))
		}),
	}, {
		usage: "report(agent, listener)", effect: acts,
		doc: "Tells a listener whom the agent has on its map, and what ground it has seen. Returns whether the listener is in earshot.",
		run: witted(10*witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			return lua.Bool(w.Report(a, s.agentArg(args, 1)))
		}),
	}, {
		usage: "sightings(agent, stance?)", effect: reads,
		doc: "A list of those on the agent's map, or of its `prey`, `aggressor`, `ally` or `protector` ones, the weightiest for its distance first. Each has `who`, `stance`, `x`, `y`, `age`, `weight` and `speed`.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			names, wanted := strings.Fields(stanceNames), s.t.OptString(args, 1, "")
			if wanted != "" && !slices.Contains(names, wanted) {
				s.t.ArgErrorf(1, "there is no stance %q%s", wanted, problem.Hint(wanted, names))
			}
			list, add := s.list(0)
			for _, seen := range w.Sightings(a) {
				if name := seen.Stance.String(); wanted == "" || wanted == name {
					add(s.pointTable(seen.At, item{"who", s.agentValue(seen.Who)}, item{"stance", s.intern(name)}, item{"speed", lua.Number(seen.Speed)},
						item{"age", lua.Number((s.world.Now() - seen.Time).Seconds())}, item{"weight", lua.Number(seen.Weight)}))
				}
			}
			return list
		}),
	}, {
		usage: "influence(agent, x, y)", effect: reads,
		doc: "What a point is worth on the agent's map, and the danger there.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			worth, danger := w.Influence(a, s.mapPointArg(args, 1))
			return s.t.Return(lua.Number(worth), lua.Number(danger))
		}),
	}, {
		usage: "best_place(agent, radius?)", effect: draws,
		doc: "The x, y worth most on the agent's map, within a walking distance (12 tiles).",
		run: witted(treeSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			return s.vector(w.BestPlace(a, s.radiusArg(args, 1), s.world.Random()))
		}),
	}, {
		usage: "walk_safely(agent, x, y, speed?, seconds?)", effect: acts,
		doc: "As `walk`, by a way that weighs length against the danger on the agent's map, and for at most some seconds.",
		run: witted(treeSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			to, rest := s.pointArg(args, 1)
			return s.spend(min(s.optTime(args, rest+1), w.WalkSafely(a, to, s.speedArg(args, rest))))
		}),
	}})
}

func foresightWords() []word {
	return onMap([]word{{
		usage: "escapes(agent, prey?)", effect: reads,
		doc: "A list of the agent's ways out from its aggressors, or of a prey's from the agent and its allies, the best first. Each has `x`, `y` and the `lead` in seconds, which is below 0 if it can be cut off.",
		run: witted(treeSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			prey := a
			if !lua.Arg(args, 1).IsNil() {
				prey = s.anyAgent(args, 1)
			}
			list, add := s.list(0)
			for _, e := range w.Escapes(a, prey) {
				add(s.pointTable(e.At, item{"lead", lua.Number(e.Lead)}))
			}
			return list
		}),
	}, {
		usage: "exits(agent, prey)", effect: reads,
		doc: "A list of the gaps that must be shut to trap a prey, each with its middle `x`, `y`, its `width` and the prey's `lead`.",
		run: witted(2*treeSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			list, add := s.list(0)
			for _, e := range w.Exits(a, s.anyAgent(args, 1)) {
				add(s.pointTable(s.land.Wrap(e.Tiles[len(e.Tiles)/2]), item{"width", integer(len(e.Tiles))}, item{"lead", lua.Number(e.Lead)}))
			}
			return list
		}),
	}, {
		usage: "intercept(agent, prey, speed?, seconds?)", effect: acts,
		doc: "Spends the agent's stage, for half a second, on heading at its pace for where it would meet a prey, or else last saw it. The stage fails if it does not know where the prey is.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			speed, length := s.dashArgs(args, 2)
			w.Intercept(a, s.anyAgent(args, 1), speed)
			return s.spend(length)
		}),
	}, {
		usage: "evade(agent, speed?, seconds?)", effect: acts,
		doc: "The same, on heading for the best of its escapes. The stage fails if it has none.",
		run: witted(treeSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			speed, length := s.dashArgs(args, 1)
			w.Evade(a, speed)
			return s.spend(length)
		}),
	}, {
		usage: "pace(agent, aggression?)", effect: reads,
		doc: "The speed that the fuzzy rules give for the agent's energy and its own aggression, or another from 0 to 1.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			if lua.Arg(args, 1).IsNil() {
				return lua.Number(w.Pace(a, w.Vigour(a).Aggression))
			}
			return lua.Number(w.Pace(a, s.shareArg(args, 1)))
		}),
	}})
}

func judgementWords() []word {
	return []word{{
		usage: "vigour(agent)", effect: reads,
		doc: "The agent's energy and its aggression, each from 0 to 1, as of its last survey.",
		run: witted(eventSteps, func(s *Session, w *wits.Wits, a sim.Agent, _ arguments) lua.Value {
			return s.t.Return(lua.Number(w.Vigour(a).Energy), lua.Number(w.Vigour(a).Aggression))
		}),
	}, {
		usage: "tire(agent, amount)", effect: acts,
		doc: "Takes from the agent's energy, or for a negative amount adds to it.",
		run: witted(eventSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			w.Tire(a, s.finiteArg(args, 1))
			return lua.Value{}
		}),
	}, {
		usage: "fuzzy(name, …)", effect: pure,
		doc: "What a fuzzy system gives for a number for each of its inputs, or nil if none of its rules holds.",
		run: fuzzy,
	}, {
		usage: "technique(agent, situation, names)", effect: draws,
		doc: "One of a list of names, drawn by the chance that it is the best in the situation, given what the agent has learnt.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			var names []string
			situation := s.labelArg(args, 1)
			s.each(lua.Arg(args, 2), func(_ int, v lua.Value) {
				name, ok := v.AsString()
				if s.t.Charge(witSteps); !ok {
					s.t.ArgErrorf(2, "a technique's name must be a string, not %s", describe(v))
				}
				names = append(names, name)
			})
			if name, ok := w.Technique(a, situation, names, s.world.Random()); ok {
				return s.t.NewString(name)
			}
			return lua.Value{}
		}),
	}, {
		usage: "learn(agent, situation, name, success)", effect: acts,
		doc: "Has the agent remember how a technique turned out: true, false, or a number from 0 to 1.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			w.Learn(a, s.labelArg(args, 1), s.labelArg(args, 2), s.shareArg(args, 3))
			return lua.Value{}
		}),
	}, {
		usage: "prospect(agent, situation, name)", effect: reads,
		doc: "The chance of success that the agent gives a technique. It is 0.5 for one that it has not tried.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			return lua.Number(w.Prospect(a, s.labelArg(args, 1), s.labelArg(args, 2)))
		}),
	}}
}

func fuzzy(s *Session, args arguments) lua.Value {
	name := s.t.CheckString(args, 0)
	system, ok := s.spec.Tactics.Fuzzy[name]
	if !ok {
		s.t.Errorf("there is no fuzzy system %q under tactics%s", name, problem.Hint(name, slices.Sorted(maps.Keys(s.spec.Tactics.Fuzzy))))
	} else if len(args)-1 != len(system.Inputs) {
		s.t.Errorf("%s takes a number for each of %s, and got %d", name, strings.Join(system.Inputs, ", "), len(args)-1)
	}
	inputs := make([]float64, len(system.Inputs))
	for i := range inputs {
		inputs[i] = s.finiteArg(args, i+1)
	}
	s.t.Charge(4 * len(inputs) * len(system.Rules))
	if x, holds := system.Rules.Infer(inputs...); holds {
		return lua.Number(x)
	}
	return lua.Value{}
}
