package words

import (
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/world"
)

func senseWords() []word {
	return onMap([]word{{
		usage: "smell(agent, scent)", effect: reads,
		doc: "How strong a scent is where the agent stands, its own odour aside.",
		run: func(s *Session, args arguments) lua.Value {
			scent, known := s.t.CheckString(args, 1), s.spec.Place.Scents()
			if !slices.Contains(known, scent) {
				s.t.ArgErrorf(1, "no body has the scent %q%s", scent, problem.Hint(scent, known))
			}
			for _, smell := range s.smellsOf(args) {
				if smell.Scent == scent {
					return lua.Number(smell.Strength)
				}
			}
			return lua.Number(0)
		},
	}, {
		usage: "smells(agent)", effect: reads,
		doc: "A table from each scent that reaches the agent to its strength.",
		run: func(s *Session, args arguments) lua.Value {
			table := s.t.NewTable(0, 0)
			for _, smell := range s.smellsOf(args) {
				s.t.RawSet(table, s.intern(smell.Scent), lua.Number(smell.Strength))
			}
			return table.Value()
		},
	}, {
		usage: "audible(agent, kind?)", effect: reads,
		doc: "A list of all whom the agent hears walking now, in id order.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.Charge(searchSteps)
			s.agents = s.land.Audible(s.agents[:0], s.agentArg(args, 0), s.optKind(args, 1))
			return s.agentList(s.agents)
		},
	}, {
		usage: "loudness(agent)", effect: reads,
		doc: "How loud the agent's walking is now: its `noise` times its speed.",
		run: func(s *Session, args arguments) lua.Value { return lua.Number(s.land.Loudness(s.agentArg(args, 0))) },
	}, {
		usage: "hears(agent, x, y, loudness)", effect: reads,
		doc: "Whether the agent would hear a sound made at a point.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.Charge(searchSteps)
			from, rest := s.pointArg(args, 1)
			return lua.Bool(s.land.Hears(s.agentArg(args, 0), from, s.finiteArg(args, rest)))
		},
	}})
}

func (s *Session) smellsOf(args arguments) []world.Smell {
	s.t.Charge(searchSteps)
	return s.land.Smells(nil, s.agentArg(args, 0))
}
