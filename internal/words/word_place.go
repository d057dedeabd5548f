package words

import (
	"image"
	"math"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/terrain"
)

// searchSteps is what a path search is charged, whatever it really takes.
const searchSteps = 2000

func placeWords() []word {
	words := []word{{
		usage: "place(agent, x, y)", effect: acts,
		doc: "Puts an agent on the centre of a tile. Tiles count from 0, 0 at the top left. Another agent may stand for x, y, here and below.",
		run: func(s *Session, args arguments) lua.Value {
			tile, _ := s.tileArg(args, 1)
			s.land.Put(s.agentArg(args, 0), terrain.Centre(tile))
			return lua.Value{}
		},
	}, {
		usage: "walk(agent, x, y, speed?)", effect: acts,
		doc: "Spends the agent's stage on walking a shortest way to a tile. The stage fails if there is none.",
		run: func(s *Session, args arguments) lua.Value {
			tile, rest := s.tileArg(args, 1)
			speed := s.t.OptNumber(args, rest, 0)
			if !lua.Arg(args, rest).IsNil() && !(speed > 0) {
				s.t.ArgErrorf(rest, "a speed must be above zero")
			}
			s.t.Charge(searchSteps)
			return s.spend(s.land.Walk(s.agentArg(args, 0), tile, speed))
		},
	}, {
		usage: "position(agent)", effect: reads,
		doc: "Where an agent is now, as x, y. A tile's centre is half a tile in: 3.5, 0.5.",
		run: func(s *Session, args arguments) lua.Value {
			at := s.land.Position(s.agentArg(args, 0))
			return s.t.Return(lua.Number(at.X), lua.Number(at.Y))
		},
	}, {
		usage: "tile(agent)", effect: reads,
		doc: "The tile that an agent is in, as x, y.",
		run: func(s *Session, args arguments) lua.Value { return s.point(s.land.Tile(s.agentArg(args, 0)), true) },
	}, {
		usage: "walking(agent)", effect: reads,
		doc: "Whether an agent is on its way somewhere.",
		run: func(s *Session, args arguments) lua.Value { return lua.Bool(s.land.Walking(s.agentArg(args, 0))) },
	}, {
		usage: "reachable(agent, x, y)", effect: reads,
		doc: "Whether an agent could walk to a tile. It needs no search.",
		run: func(s *Session, args arguments) lua.Value {
			tile, _ := s.tileArg(args, 1)
			return lua.Bool(s.land.Reaches(s.agentArg(args, 0), tile))
		},
	}, {
		usage: "terrain(x, y)", effect: reads,
		doc: "The name of a tile's type, or nil off the map.",
		run: func(s *Session, args arguments) lua.Value {
			m := s.spec.Place.Map()
			tile, _ := s.tileArg(args, 0)
			if tile, ok := m.Wrap(tile); ok {
				return s.intern(m.Types()[m.At(tile)].Name)
			}
			return lua.Value{}
		},
	}, {
		usage: "map_size()",
		doc:   "The map's width and height.",
		run: func(s *Session, _ arguments) lua.Value {
			return s.point(image.Pt(s.spec.Place.Map().Width(), s.spec.Place.Map().Height()), true)
		},
	}, {
		usage: "random.tile(kind)", effect: draws,
		doc: "A tile that the kind can stand on, as x, y.",
		run: func(s *Session, args arguments) lua.Value {
			k := s.kindArg(args, 0)
			tile, ok := s.land.RandomTile(k.Kind, s.world.Random())
			if !ok {
				s.t.Errorf("the map has no tile that a %s can stand on", k.Name())
			}
			return s.point(tile, true)
		},
	}, {
		usage: "random.reachable(agent)", effect: draws,
		doc: "Another tile that the agent could walk to, as x, y, or nil if it is shut in.",
		run: func(s *Session, args arguments) lua.Value {
			return s.point(s.land.RandomReachable(s.agentArg(args, 0), s.world.Random()))
		},
	}}
	for i, w := range words {
		words[i].run = func(s *Session, args arguments) lua.Value {
			if s.spec.Place == nil {
				s.t.Errorf("%s needs a map, and the scenario has none", w.name())
			}
			return w.run(s, args)
		}
	}
	return words
}

// pointArg reads x, y or an agent's position, and returns the next argument's place.
func (s *Session) pointArg(args arguments, i int) (at terrain.Vec, rest int) {
	if class, _ := lua.Arg(args, i).AsHandle(); class == s.agent {
		return s.land.Position(s.agentArg(args, i)), i + 1
	}
	return terrain.Vec{X: s.finiteArg(args, i), Y: s.finiteArg(args, i+1)}, i + 2
}

func (s *Session) tileArg(args arguments, i int) (tile image.Point, rest int) {
	const far = 1 << 29
	at, rest := s.pointArg(args, i)
	return image.Pt(int(math.Floor(min(max(at.X, -far), far))), int(math.Floor(min(max(at.Y, -far), far)))), rest
}

func (s *Session) point(p image.Point, ok bool) lua.Value {
	if !ok {
		return lua.Value{}
	}
	return s.t.Return(integer(p.X), integer(p.Y))
}
