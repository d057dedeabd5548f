package words

import (
	"math"
	"strconv"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/network"
	"github.com/folkwork/folkwork/sim"
)

// linkBytes is what a link costs, for a callback's budget.
const linkBytes = 24

func (sc *Script) networkClass(n Network) *lua.Class {
	type T = *network.Links
	return thingClass(sc, "network", n, func(s *Session, _ uint64) T { return n.In(s.world) }, []property[T]{
		figureOf("links", func(l T) float64 { return float64(l.Count()) }),
		{name: "has_file", get: func(*Session, T) lua.Value { return lua.Bool(n.Graph != nil) }},
	})
}

func (s *Session) linksArg(args arguments) *network.Links {
	n, _ := thingArg[Network](s, args, 0, "network")
	return n.In(s.world)
}

func networkWords() []word {
	return []word{{
		usage: "link(network, a, b, weight?)", effect: acts,
		doc: "Links a to b, or changes their link's weight, which is 1 by default.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.Keep(linkBytes)
			s.t.Charge(eventSteps)
			s.linksArg(args).Link(s.agentArg(args, 1), s.agentArg(args, 2), s.t.OptNumber(args, 3, 1))
			return lua.Value{}
		},
	}, {
		usage: "unlink(network, a, b)", effect: acts,
		doc: "Takes away the link from a to b, and returns whether there was one.",
		run: func(s *Session, args arguments) lua.Value {
			return lua.Bool(s.linksArg(args).Unlink(s.anyAgent(args, 1), s.anyAgent(args, 2)))
		},
	}, {
		usage: "unlink_all(network)", effect: acts,
		doc: "Takes away every link.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.Charge(s.world.Count(nil))
			s.linksArg(args).Clear()
			return lua.Value{}
		},
	}, {
		usage: "linked(network, a, b)", effect: reads,
		doc: "The weight of the link from a to b, or nil.",
		run: func(s *Session, args arguments) lua.Value {
			if weight, ok := s.linksArg(args).Weight(s.agentArg(args, 1), s.anyAgent(args, 2)); ok {
				return lua.Number(weight)
			}
			return lua.Value{}
		},
	}, {
		usage: "degree(network, agent)", effect: reads,
		doc: "How many agents the agent links to.",
		run: func(s *Session, args arguments) lua.Value {
			return integer(s.linksArg(args).Degree(s.agentArg(args, 1)))
		},
	}, {
		usage: "neighbours(network, agent)", effect: reads,
		doc: "A list of those that the agent links to, in id order.",
		run: func(s *Session, args arguments) lua.Value {
			links, a := s.linksArg(args), s.agentArg(args, 1)
			s.t.Charge(4 * links.Degree(a))
			list, items := s.t.BorrowList(links.Degree(a))
			for other := range links.Neighbours(a) {
				items[0], items = lua.Handle(s.agent, other.Handle()), items[1:]
			}
			return list
		},
	}, {
		usage: "followers(network, agent)", effect: reads,
		doc: "A list of those that link to the agent, in id order.",
		run: func(s *Session, args arguments) lua.Value {
			s.agents = s.agents[:0]
			for other := range s.linksArg(args).Followers(s.agentArg(args, 1)) {
				s.agents = append(s.agents, other)
			}
			return s.agentList(s.agents)
		},
	}, {
		usage: "generate(network, kind, shape, …)", effect: acts,
		doc: "Links a kind's agents, or a list of agents: `\"random\", mean_degree`; `\"small_world\", degree, rewire_chance`; `\"scale_free\", links_each`; `\"complete\"`; or `\"groups\", field, mean_degree?`, which links those who have the same value.",
		run: generate,
	}, {
		usage: "load_links(network, kind, field?)", effect: acts,
		doc: "Lays the network's edge list over a kind. Each id goes to the agent whose field has it, or else to a new one. Returns the number of ids.",
		run: loadLinks,
	}}
}

func generate(s *Session, args arguments) lua.Value {
	net, _ := thingArg[Network](s, args, 0, "network")
	members := s.populationArg(args, 1)
	n, r := members.size, s.world.Stream("network "+net.Name)
	pay := func(degree float64) { s.t.Keep(int(min(max(0, degree), float64(n)) * float64(n) / 2 * linkBytes)) }
	var g *network.Graph
	var err error
	switch shape := s.t.CheckString(args, 2); shape {
	case "random":
		pay(s.finiteArg(args, 3))
		g, err = network.Random(n, s.finiteArg(args, 3), r)
	case "small_world":
		pay(s.finiteArg(args, 3))
		g, err = network.SmallWorld(n, int(s.wholeArg(args, 3)), s.t.CheckNumber(args, 4), r)
	case "scale_free":
		pay(2 * s.finiteArg(args, 3))
		g, err = network.ScaleFree(n, int(s.wholeArg(args, 3)), r)
	case "complete":
		pay(float64(n))
		g, err = network.Complete(n)
	case "groups":
		group, sizes := s.groups(args[1], s.t.CheckAny(args, 3))
		degree, links := s.t.OptNumber(args, 4, math.Inf(1)), 0.0
		for _, size := range sizes {
			links += float64(size * min(degree, size) / 2)
		}
		pay(2 * links / float64(max(n, 1)))
		g, err = network.Groups(group, degree, r)
	default:
		s.t.Errorf("there is no shape %q%s", shape, problem.Hint(shape, []string{"random", "small_world", "scale_free", "complete", "groups"}))
	}
	if s.check(err); g.Nodes != n {
		s.t.Errorf("the agents changed while they were being put in groups")
	}
	agents := make([]sim.Agent, n)
	for i := range agents {
		if agents[i] = s.holder(members.item(s, i)); !agents[i].Alive() {
			s.t.ArgErrorf(1, "item %d is not a living agent", i+1)
		}
	}
	s.lay(net, g, agents)
	return lua.Value{}
}

// groups numbers the values that a field or a function has over a kind or a list. Those
// whose value is nil, false or empty text get -1.
func (s *Session) groups(of, by lua.Value) (group []int, sizes []float64) {
	ids := map[sim.Value]int{}
	s.members(arguments{of, by}, func(_, picked lua.Value) {
		if text, isText := picked.AsString(); !picked.Truthy() || isText && text == "" {
			group = append(group, -1)
			return
		} else if picked.TypeName() == "table" && !s.holder(picked).Alive() {
			s.t.ArgErrorf(3, "a group is known by a number, a string or a living agent, not %s", describe(picked))
		}
		key := s.store(picked)
		if _, known := ids[key]; !known {
			ids[key], sizes = len(sizes), append(sizes, 0)
		}
		group = append(group, ids[key])
		sizes[ids[key]]++
	})
	return group, sizes
}

func (s *Session) finiteArg(args arguments, i int) float64 {
	x := s.t.CheckNumber(args, i)
	if x-x != 0 {
		s.t.ArgErrorf(i, "finite number expected, got %s", describe(args[i]))
	}
	return x
}

func (s *Session) lay(net Network, g *network.Graph, agents []sim.Agent) {
	s.t.Charge(entrySteps * len(g.Edges))
	net.In(s.world).Lay(g, agents)
}

func loadLinks(s *Session, args arguments) lua.Value {
	net, _ := thingArg[Network](s, args, 0, "network")
	k, g := s.kindArg(args, 1), net.Graph
	if g == nil {
		s.t.Errorf("the network %s has no file; give it one in the YAML, or with --data %[1]s=FILE", net.Name)
	}
	var field *sim.Field
	known := map[sim.Value]sim.Agent{}
	if name := lua.Arg(args, 2); !name.IsNil() {
		if field = k.fields[name.String()]; field == nil {
			s.noField(k, name)
		}
		for a := range s.world.Agents(k.Kind) {
			known[field.Get(a)] = a
		}
	}
	s.write()
	agents := make([]sim.Agent, g.Nodes)
	for i, name := range g.Names {
		id := sim.ValueOf(name)
		if n, err := strconv.ParseFloat(name, 64); err == nil && field != nil && field.Type().Form == sim.NumberForm {
			id = sim.Number(n)
		}
		if agents[i] = known[id]; !agents[i].Alive() {
			if agents[i] = s.spawn(k); field != nil {
				s.check(field.Set(agents[i], id))
			}
			if id.Form() == sim.NumberForm { // 3 and 3.0 are one agent
				known[id] = agents[i]
			}
		}
	}
	s.lay(net, g, agents)
	return integer(g.Nodes)
}
