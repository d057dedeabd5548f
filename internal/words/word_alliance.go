package words

import (
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/wits"
)

// regardSteps is what weighing up all whom an agent knows is charged.
const regardSteps = 10_000

func allianceWords() []word {
	answer := func(how func(*wits.Wits, sim.Agent, sim.Agent) bool) func(*Session, arguments) lua.Value {
		return witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			return lua.Bool(how(w, a, s.anyAgent(args, 1)))
		})
	}
	return []word{{
		usage: "goodwill(agent, other)", effect: reads,
		doc: "How likely the agent takes another to be to help it, from its own beliefs and their past cooperation. Above 0 is likely.",
		run: witted(regardSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			return lua.Number(w.Goodwill(a, s.anyAgent(args, 1)))
		}),
	}, {
		usage: "likely_allies(agent, most?, among?)", effect: reads,
		doc: "A list of those with goodwill above 0, the likeliest first: at most 8, and if a list is given, only from that.",
		run: witted(regardSteps, likelyAllies),
	}, {
		usage: "propose(agent, others, goal, target?)", effect: acts,
		doc: "Asks another, or a list, to join the agent for a goal, which is any name. Each gets `proposal`, and in the end the agent gets `rallied`.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			others := s.agentsArg(args, 1)
			s.payForMessages(len(others))
			w.Propose(a, others, s.labelArg(args, 2), s.optAgent(args, 3))
			return lua.Value{}
		}),
	}, {
		usage: "willing(agent, leader)", effect: reads,
		doc: "Whether the agent is in no alliance and has goodwill towards the leader. A kind with no `proposal` handler answers by this.",
		run: witted(regardSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			return lua.Bool(w.Willing(a, s.anyAgent(args, 1)))
		}),
	}, {
		usage: "accept(agent, leader)", effect: acts, run: answer((*wits.Wits).Accept),
		doc: "Joins a leader who has asked, leaving any other alliance. Returns false if the proposal has lapsed.",
	}, {
		usage: "refuse(agent, leader)", effect: acts, run: answer((*wits.Wits).Refuse),
		doc: "Turns a proposal down, which the leader remembers.",
	}, {
		usage: "alliance(agent)", effect: reads,
		doc: "The leader, the goal and the target of the agent's alliance, or nil.",
		run: witted(eventSteps, func(s *Session, w *wits.Wits, a sim.Agent, _ arguments) lua.Value {
			if own, ok := w.Alliance(a); ok {
				return s.t.Return(s.agentValue(own.Leader), s.t.NewString(own.Goal), s.agentValue(own.Target))
			}
			return lua.Value{}
		}),
	}, {
		usage: "allies(agent, in_earshot?)", effect: reads,
		doc: "A list of the other members, in order of joining: all, or given true, those whom the agent's call reaches.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			if lua.Arg(args, 1).Truthy() {
				return s.agentList(w.AlliesInEarshot(a))
			}
			return s.agentList(w.Allies(a))
		}),
	}, {
		usage: "assign(agent, member, name, target?, x?, y?)", effect: acts,
		doc: "Gives a role to the agent itself or an ally, who gets `role`. Returns false if that is no ally in earshot.",
		run: witted(witSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			r := wits.Role{Name: s.labelArg(args, 2), Target: s.optAgent(args, 3), Posted: !lua.Arg(args, 4).IsNil()}
			if r.Posted && s.land == nil {
				s.t.ArgErrorf(4, "a post needs a map, and the scenario has none")
			} else if r.Posted {
				r.At = s.mapPointArg(args, 4)
			}
			return lua.Bool(w.Assign(a, s.anyAgent(args, 1), r))
		}),
	}, {
		usage: "role(agent)", effect: reads,
		doc: "The name of the agent's role, its target, and the x, y of its post; or nil.",
		run: witted(eventSteps, func(s *Session, w *wits.Wits, a sim.Agent, _ arguments) lua.Value {
			if r := w.Role(a); r.Posted {
				return s.t.Return(s.t.NewString(r.Name), s.agentValue(r.Target), lua.Number(r.At.X), lua.Number(r.At.Y))
			} else if r.Name != "" {
				return s.t.Return(s.t.NewString(r.Name), s.agentValue(r.Target))
			}
			return lua.Value{}
		}),
	}, {
		usage: "leave(agent)", effect: acts,
		doc: "Takes the agent out of its alliance and its role, and returns whether it had an alliance.",
		run: witted(witSteps, func(_ *Session, w *wits.Wits, a sim.Agent, _ arguments) lua.Value { return lua.Bool(w.Leave(a)) }),
	}, {
		usage: "disband(agent, success?)", effect: acts,
		doc: "Dissolves the agent's alliance, whose members get `disbanded`. Given true, false or a number from 0 to 1, they remember it of each other.",
		run: witted(regardSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			if lua.Arg(args, 1).IsNil() {
				return lua.Bool(w.Disband(a))
			}
			return lua.Bool(w.DisbandWith(a, s.shareArg(args, 1)))
		}),
	}}
}

func roleWords() []word {
	share := func(usage, doc string, how func(*Session, *wits.Wits, sim.Agent, arguments) int) word {
		return word{usage: usage, doc: doc, effect: acts, run: witted(2*treeSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
			n := how(s, w, a, args)
			s.t.Charge(regardSteps * n)
			s.payForMessages(n)
			return integer(n)
		})}
	}
	return onMap([]word{
		share("surround(agent, prey)", "Gives the agent and each ally in earshot a post round a prey, as `chase`, `block` or `flank`. Returns how many got a role, as the next four do: 0 if the agent does not know where the prey is.",
			func(s *Session, w *wits.Wits, a sim.Agent, args arguments) int {
				return w.Surround(a, s.anyAgent(args, 1))
			}),
		share("split_up(agent, prey)", "Gives each the role `chase`, with its own target from a list.",
			func(s *Session, w *wits.Wits, a sim.Agent, args arguments) int {
				return w.SplitUp(a, s.agentsArg(args, 1))
			}),
		share("divide_ground(agent, radius?)", "Gives each the role `search`, with a post in its own sector of the ground within a walking distance (12 tiles).",
			func(s *Session, w *wits.Wits, a sim.Agent, args arguments) int {
				return w.DivideGround(a, s.radiusArg(args, 1))
			}),
		share("flee_together(agent)", "Gives each the role `flee`, with the agent's best escape as its post.",
			func(_ *Session, w *wits.Wits, a sim.Agent, _ arguments) int { return w.FleeTogether(a) }),
		share("scatter(agent)", "Gives each the role `scatter`, with an escape of its own as its post.",
			func(_ *Session, w *wits.Wits, a sim.Agent, _ arguments) int { return w.Scatter(a) }),
		{
			usage: "take_post(agent, speed?, seconds?)", effect: acts,
			doc: "As `walk_safely`, to the post of the agent's role, keeping a berth from its target. The stage fails if it has no post.",
			run: witted(treeSteps, func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
				return s.spend(min(s.optTime(args, 2), w.TakePost(a, s.speedArg(args, 1))))
			}),
		},
	})
}

func likelyAllies(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value {
	most, narrowed := s.t.OptInt(args, 1, 8), !lua.Arg(args, 2).IsNil()
	var among, likely []sim.Agent
	if narrowed {
		among = s.agentsArg(args, 2)
	}
	for _, other := range w.LikelyAllies(a) {
		s.t.Charge(len(among))
		if len(likely) < most && (!narrowed || slices.Contains(among, other)) {
			likely = append(likely, other)
		}
	}
	return s.agentList(likely)
}

// optAgent reads an agent, or nil for nobody.
func (s *Session) optAgent(args arguments, i int) sim.Agent {
	if lua.Arg(args, i).IsNil() {
		return sim.Agent{}
	}
	return s.anyAgent(args, i)
}

// agentsArg reads one agent, or a list of them.
func (s *Session) agentsArg(args arguments, i int) (agents []sim.Agent) {
	if one := s.holder(lua.Arg(args, i)); one != (sim.Agent{}) {
		return []sim.Agent{one}
	}
	s.each(lua.Arg(args, i), func(_ int, v lua.Value) {
		if agents = append(agents, s.holder(v)); s.holder(v) == (sim.Agent{}) {
			s.t.ArgErrorf(i, "expected a list of agents, but it has %s", describe(v))
		}
	})
	return agents
}
