package words

import "github.com/folkwork/folkwork/internal/lua"

func reactiveWords() []word {
	return onMap([]word{{
		usage: "discomfort(agent, x?, y?)", effect: reads,
		doc: "The weighted sum of layers that a reactive agent feels where it is, or would feel at x, y.",
		run: func(s *Session, args arguments) lua.Value {
			k := s.agentArg(args, 0).Kind()
			at, _ := s.pointArg(args, min(len(args)-1, 1))
			return lua.Number(s.land.Discomfort(k, at))
		},
	}})
}
