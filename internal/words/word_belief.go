package words

import (
	"math"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
)

// mindSteps is what a use of a mind is charged.
const mindSteps = 500

func beliefWords() []word {
	return []word{{
		usage: "belief(agent, layer, from, to)", effect: reads,
		doc: "How strong the agent believes the tie from one to another to be, or 0.",
		run: func(s *Session, args arguments) lua.Value {
			return lua.Number(s.mindArg(args, 0).Strength(s.instant(), s.tieArg(args, 1, s.anyAgent)))
		},
	}, {
		usage: "beliefs(agent, layer, from?)", effect: reads,
		doc: "A list of the ties that the agent believes in, or of those from one agent, each with its `from`, `to` and `strength`, in id order.",
		run: listBeliefs,
	}, {
		usage: "evidence(agent, layer, from, to)", effect: reads,
		doc: "What lies behind a belief: `seen` (nil, or `strength`, `updates`, `first`, `last` and `interaction`), `heard` (a list of `teller`, `origin`, `strength`, `hops`, `time` and `weight`) and the pair's latest `channel`, or nil.",
		run: evidence,
	}, {
		usage: "believe(agent, layer, from, to, strength)", effect: acts,
		doc: "Makes a tie known to the agent at first hand, in place of all that it has seen of it.",
		run: func(s *Session, args arguments) lua.Value {
			s.check(s.mindArg(args, 0).Believe(s.instant(), s.tieArg(args, 1, s.agentArg), s.finiteArg(args, 4)))
			return lua.Value{}
		},
	}, {
		usage: "witness(agent, actor, other, interaction)", effect: acts,
		doc: "Has the agent apply its updates for something that the actor did to the other, such as `\"insult\"`.",
		run: func(s *Session, args arguments) lua.Value {
			i := belief.Interaction{Actor: minds.Person(s.agentArg(args, 1)), Other: minds.Person(s.agentArg(args, 2)), Type: s.t.CheckString(args, 3)}
			s.check(s.mindArg(args, 0).Witness(s.instant(), i))
			return lua.Value{}
		},
	}, {
		usage: "score_beliefs(agent, layer, network, kind?)", effect: reads,
		doc: "Compares a layer of the agent's with a true network, among a kind or all who have minds: `quality`, `quality_all`, `coverage`, `recall`, `chance`, `edges` and `hits`. Given a list of agents, it gives the mean of each. A share of nothing is nil.",
		run: scoreBeliefs,
	}, {
		usage: "calendar()", effect: reads,
		doc: "The weekday, such as `\"monday\"`, and the hour, such as 13.5. Time 0 is 00:00 on a Monday, unless the rules of `beliefs` say otherwise.",
		run: func(s *Session, _ arguments) lua.Value {
			return s.t.Return(s.moment(s.calendar().At(s.instant())))
		},
	}}
}

func hearsayWords() []word {
	return []word{{
		usage: "tell(agent, listener, layer, from, to)", effect: acts,
		doc: "Tells a listener what the agent believes of a tie, if anything. Returns whether the listener kept it.",
		run: func(s *Session, args arguments) lua.Value {
			claim, ok := s.mindArg(args, 0).Tell(s.instant(), s.tieArg(args, 2, s.anyAgent))
			listener := s.mindArg(args, 1)
			return lua.Bool(ok && s.hear(listener, claim))
		},
	}, {
		usage: "gossip(agent, listener)", effect: acts,
		doc: "The same for a belief drawn by its strength. It also returns the layer, from, to and strength, if there was anything to tell.",
		run: func(s *Session, args arguments) lua.Value {
			listener := s.mindArg(args, 1)
			c, ok := s.mindArg(args, 0).Gossip(s.instant(), listener.Self(), s.world.Random())
			if !ok {
				return lua.Bool(false)
			}
			kept := s.hear(listener, c)
			return s.t.Return(lua.Bool(kept), s.intern(s.faculty().Rules.Layers()[c.Layer]), s.known(c.From), s.known(c.To), lua.Number(c.Strength))
		},
	}, {
		usage: "lie(agent, listener, layer, from, to, strength)", effect: acts,
		doc: "As `tell`, but claims to have seen the tie at a strength, whatever the agent believes.",
		run: func(s *Session, args arguments) lua.Value {
			claim := s.mindArg(args, 0).Lie(s.tieArg(args, 2, s.agentArg), s.finiteArg(args, 5))
			return lua.Bool(s.hear(s.mindArg(args, 1), claim))
		},
	}, {
		usage: "trust(agent, teller)", effect: reads,
		doc: "The weight that a teller's word has with the agent, from 0 to 1.",
		run: func(s *Session, args arguments) lua.Value {
			return lua.Number(s.mindArg(args, 0).Trust(s.instant(), minds.Person(s.anyAgent(args, 1))))
		},
	}}
}

func (s *Session) instant() int64 { return int64(s.world.Now()) }

func (s *Session) faculty() *minds.Faculty {
	if s.spec.Beliefs.Faculty == nil {
		s.t.Errorf("nobody has a mind, since the scenario has no beliefs key")
	}
	return s.spec.Beliefs.Faculty
}

func (s *Session) mindArg(args arguments, i int) *belief.Mind {
	s.t.Charge(mindSteps)
	return s.faculty().Mind(s.agentArg(args, i))
}

func (s *Session) beliefLayerArg(args arguments, i int) belief.Layer {
	layer, err := s.faculty().Rules.Layer(s.t.CheckString(args, i))
	s.check(err)
	return layer
}

// tieArg reads a layer and two agents.
func (s *Session) tieArg(args arguments, i int, agent func(arguments, int) sim.Agent) belief.Tie {
	return belief.Tie{Layer: s.beliefLayerArg(args, i), From: minds.Person(agent(args, i+1)), To: minds.Person(agent(args, i+2))}
}

func (s *Session) hear(listener *belief.Mind, c belief.Claim) bool {
	kept, err := listener.Hear(s.instant(), c)
	s.check(err)
	return kept
}

func listBeliefs(s *Session, args arguments) lua.Value {
	list, add := s.list(0)
	for _, b := range s.mindArg(args, 0).Beliefs(s.instant(), s.beliefLayerArg(args, 1)) {
		if s.t.Charge(entrySteps); lua.Arg(args, 2).IsNil() || b.From == minds.Person(s.anyAgent(args, 2)) {
			add(s.tableOf(item{"from", s.known(b.From)}, item{"to", s.known(b.To)}, item{"strength", lua.Number(b.Strength)}))
		}
	}
	return list
}

func evidence(s *Session, args arguments) lua.Value {
	e := s.mindArg(args, 0).Evidence(s.instant(), s.tieArg(args, 1, s.anyAgent))
	var seen, channel lua.Value
	if e.Seen != nil {
		seen = s.tableOf(item{"strength", lua.Number(e.Seen.Strength)}, item{"updates", integer(e.Seen.Updates)},
			item{"first", inSeconds(e.Seen.First)}, item{"last", inSeconds(e.Seen.Last)}, item{"interaction", s.intern(e.Seen.Type)})
	}
	if e.Channel != nil {
		channel = s.channelValue(*e.Channel)
	}
	heard, add := s.list(len(e.Heard))
	for _, t := range e.Heard {
		add(s.tableOf(item{"teller", s.known(t.Teller)}, item{"origin", s.known(t.Origin)}, item{"strength", lua.Number(t.Strength)},
			item{"hops", integer(t.Hops)}, item{"time", inSeconds(t.Time)}, item{"weight", lua.Number(t.Weight)}))
	}
	return s.tableOf(item{"seen", seen}, item{"heard", heard}, item{"channel", channel})
}

func scoreBeliefs(s *Session, args arguments) lua.Value {
	var observers []*belief.Mind
	if lua.Arg(args, 0).TypeName() == "table" {
		s.each(args[0], func(_ int, a lua.Value) { observers = append(observers, s.mindArg(arguments{a}, 0)) })
	} else {
		observers = append(observers, s.mindArg(args, 0))
	}
	layer, truth := s.beliefLayerArg(args, 1), s.truthArg(args, 2)
	names := []string{"quality", "quality_all", "coverage", "recall", "chance", "edges", "hits"}
	sums, counts := make([]float64, len(names)), make([]float64, len(names))
	for _, mind := range observers {
		score := mind.Score(s.instant(), layer, truth)
		for i, x := range []float64{score.Quality, score.QualityAll, score.Coverage, score.Recall, score.Chance, float64(score.Edges), float64(score.Hits)} {
			if !math.IsNaN(x) {
				sums[i], counts[i] = sums[i]+x, counts[i]+1
			}
		}
	}
	items := make([]item, len(names))
	for i, name := range names {
		items[i] = item{name, figure(sums[i] / counts[i])}
	}
	return s.tableOf(items...)
}

// truthArg reads a network, and the kind to score it among.
func (s *Session) truthArg(args arguments, i int) *belief.Truth {
	net, _ := thingArg[Network](s, args, i, "network")
	links, kind := net.In(s.world), s.optKind(args, i+1)
	s.t.Charge(entrySteps * (s.world.Count(kind) + links.Count()))
	var people []belief.Person
	var pairs [][2]belief.Person
	for a := range s.world.Agents(kind) {
		if kind != nil || s.faculty().Has(a) {
			people = append(people, minds.Person(a))
			for other := range links.Neighbours(a) {
				pairs = append(pairs, [2]belief.Person{minds.Person(a), minds.Person(other)})
			}
		}
	}
	return belief.TruthOfPairs(people, pairs)
}
