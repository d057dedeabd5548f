package words

import (
	"image"
	"math"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// onMap has words refuse a scenario that has no map.
func onMap(words []word) []word {
	for i := range words {
		words[i].needsMap = true
	}
	return words
}

func placeWords() []word {
	return onMap([]word{{
		usage: "place(agent, x, y)", effect: acts, shortcut: always(quickPlace),
		doc: "Puts an agent or an object on the map. Two whole numbers mean that tile's centre, and another agent may stand for x, y, here and below.",
		run: func(s *Session, args arguments) lua.Value {
			at, _ := s.pointArg(args, 1)
			s.land.Place(s.agentArg(args, 0), at)
			return lua.Value{}
		},
	}, {
		usage: "move(agent, dx, dy)", effect: acts,
		doc: "Shifts an agent at once. Returns false, and leaves it, if it cannot stand there.",
		run: func(s *Session, args arguments) lua.Value {
			return lua.Bool(s.land.Move(s.agentArg(args, 0), terrain.Vec{X: s.finiteArg(args, 1), Y: s.finiteArg(args, 2)}))
		},
	}, {
		usage: "face(agent, x, y)", effect: acts,
		doc: "Turns a standing agent towards a point.",
		run: func(s *Session, args arguments) lua.Value {
			at, _ := s.pointArg(args, 1)
			s.land.Face(s.agentArg(args, 0), at)
			return lua.Value{}
		},
	}, {
		usage: "position(agent)", effect: reads,
		doc: "Where an agent is now, as x, y. A tile's centre is half a tile in: 3.5, 0.5.",
		run: func(s *Session, args arguments) lua.Value { return s.vector(s.land.Position(s.agentArg(args, 0))) },
	}, {
		usage: "tile(agent)", effect: reads,
		doc: "The tile that an agent is in, as x, y.",
		run: func(s *Session, args arguments) lua.Value { return s.point(s.land.Tile(s.agentArg(args, 0)), true) },
	}, {
		usage: "offset(agent, x, y)", effect: reads, shortcut: always(quickOffset),
		doc: "The shortest dx, dy from an agent to a point, which may cross a wrapping border.",
		run: func(s *Session, args arguments) lua.Value { return s.vector(s.land.Offset(s.twoPoints(args))) },
	}, {
		usage: "distance(agent, x, y)", effect: reads,
		doc: "The length of that offset.",
		run: func(s *Session, args arguments) lua.Value { return lua.Number(s.land.Distance(s.twoPoints(args))) },
	}, {
		usage: "reachable(agent, x, y)", effect: reads,
		doc: "Whether an agent could walk to a tile. It needs no search.",
		run: func(s *Session, args arguments) lua.Value {
			tile, _ := s.tileArg(args, 1)
			return lua.Bool(s.land.Reachable(s.agentArg(args, 0), tile))
		},
	}, {
		usage: "terrain(x, y, attribute?)", effect: reads,
		doc: "The name of a tile's type, or one of the type's attributes. It is nil off the map.",
		run: func(s *Session, args arguments) lua.Value {
			m := s.land.Map()
			tile, rest := s.tileArg(args, 0)
			tile, ok := m.Wrap(tile)
			if !ok {
				return lua.Value{}
			}
			t := &m.Types()[m.At(tile)]
			if lua.Arg(args, rest).IsNil() {
				return s.intern(t.Name)
			}
			return s.copyOf(sim.ValueOf(t.Attributes[s.t.CheckString(args, rest)]))
		},
	}, {
		usage: "set_terrain(x, y, type)", effect: acts,
		doc: "Changes a tile's type. Walkers whose way it cuts find another.",
		run: func(s *Session, args arguments) lua.Value {
			tile, rest := s.tileArg(args, 0)
			s.t.Charge(10 * eventSteps)
			s.land.SetTile(tile, s.typeArg(args, rest))
			return lua.Value{}
		},
	}, {
		usage: "map_size()",
		doc:   "The map's width and height.",
		run: func(s *Session, _ arguments) lua.Value {
			return s.point(image.Pt(s.spec.Place.Map().Width(), s.spec.Place.Map().Height()), true)
		},
	}, {
		usage: "landmarks(class_or_name?)",
		doc:   "A list of the map file's objects, each with its `id`, `name`, `class`, `x`, `y`, `points` and `properties`.",
		run: func(s *Session, args arguments) lua.Value {
			list, add := s.list(0)
			wanted := s.t.OptString(args, 0, "")
			for _, mark := range s.spec.Landmarks {
				if get := mark.Table().Get; wanted == "" || get(sim.ValueOf("class")).Text() == wanted || get(sim.ValueOf("name")).Text() == wanted {
					add(s.copyOf(mark))
				}
			}
			return list
		},
	}, {
		usage: "random.tile(kind, type?)", effect: draws,
		doc: "A tile that the kind can stand on, as x, y; given a type, one of that type.",
		run: func(s *Session, args arguments) lua.Value {
			k := s.kindArg(args, 0)
			var test func(image.Point) bool
			if !lua.Arg(args, 1).IsNil() {
				wanted := s.typeArg(args, 1)
				test = func(tile image.Point) bool { return s.land.Map().At(tile) == wanted }
			}
			tile, ok := s.land.RandomTile(k.Kind, s.world.Random(), test)
			if !ok {
				s.t.Errorf("the map has no such tile that a %s can stand on", k.Name())
			}
			return s.point(tile, true)
		},
	}, {
		usage: "random.free_tile(kind)", effect: draws,
		doc: "The same for a tile with nobody on it, or nil if there is none.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.Charge(4 * eventSteps)
			return s.point(s.land.RandomFreeTile(s.kindArg(args, 0).Kind, s.world.Random()))
		},
	}, {
		usage: "random.step(agent)", effect: draws, shortcut: always(quickStep),
		doc: "A neighbouring tile that the agent could step to, or its own if there is none.",
		run: func(s *Session, args arguments) lua.Value {
			return s.point(s.land.RandomStep(s.agentArg(args, 0), s.world.Random()), true)
		},
	}, {
		usage: "random.reachable(agent)", effect: draws,
		doc: "Another tile that the agent could walk to, or nil if it is shut in.",
		run: func(s *Session, args arguments) lua.Value {
			return s.point(s.land.RandomReachable(s.agentArg(args, 0), s.world.Random()))
		},
	}})
}

// pointArg reads x, y or an agent's position, and returns the next argument's place.
func (s *Session) pointArg(args arguments, i int) (at terrain.Vec, rest int) {
	if i < len(args) {
		if a := s.holder(args[i]); a.Alive() {
			return s.land.Position(a), i + 1
		}
	}
	return s.coordinates(args, i), i + 2
}

func (s *Session) coordinates(args arguments, i int) terrain.Vec {
	at, ok := pointOf(lua.Arg(args, i), lua.Arg(args, i+1))
	if !ok {
		if _, isAgent := lua.Arg(args, i).HandleOf(s.agent); isAgent {
			s.agentArg(args, i) // which says that it has been removed
		}
		at, _ = pointOf(lua.Number(s.finiteArg(args, i)), lua.Number(s.finiteArg(args, i+1)))
	}
	return at
}

// pointOf reads two finite numbers. Whole ones mean their tile's centre.
func pointOf(x, y lua.Value) (terrain.Vec, bool) {
	a, aOK := x.AsNumber()
	b, bOK := y.AsNumber()
	if a == math.Floor(a) && b == math.Floor(b) {
		a, b = a+0.5, b+0.5
	}
	return terrain.Vec{X: a, Y: b}, aOK && bOK && a-a == b-b
}

func (s *Session) twoPoints(args arguments) (from, to terrain.Vec) {
	if len(args) == 2 {
		if a, b := s.holder(args[0]), s.holder(args[1]); a.Alive() && b.Alive() {
			return s.land.Position(a), s.land.Position(b)
		}
	}
	from, rest := s.pointArg(args, 0)
	to, _ = s.pointArg(args, rest)
	return s.land.Wrap(from), s.land.Wrap(to)
}

func (s *Session) tileArg(args arguments, i int) (tile image.Point, rest int) {
	const far = 1 << 29
	at, rest := s.pointArg(args, i)
	if math.Abs(at.X) > far || math.Abs(at.Y) > far {
		at = terrain.Vec{X: min(max(at.X, -far), far), Y: min(max(at.Y, -far), far)}
	}
	return image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y))), rest
}

func (s *Session) typeArg(args arguments, i int) terrain.TypeID {
	name := s.t.CheckString(args, i)
	id, ok := s.spec.Place.Map().TypeNamed(name)
	if !ok {
		s.t.Errorf("there is no type of tile %q%s", name, problem.Hint(name, s.typeNames()))
	}
	return id
}

func (sc *Script) typeNames() (names []string) {
	if sc.spec.Place != nil {
		for _, t := range sc.spec.Place.Map().Types() {
			names = append(names, t.Name)
		}
	}
	return names
}

func (s *Session) point(p image.Point, ok bool) lua.Value {
	if !ok {
		return lua.Value{}
	}
	return s.t.Return2(integer(p.X), integer(p.Y))
}

func (s *Session) vector(v terrain.Vec) lua.Value {
	return s.t.Return2(lua.Number(v.X), lua.Number(v.Y))
}

// populate adds the agents and objects that the map marks.
func (s *Session) populate() {
	agents := make([]sim.Agent, len(s.spec.Spawns))
	for i, spawn := range s.spec.Spawns {
		agents[i] = s.world.Spawn(spawn.Kind)
		s.land.Place(agents[i], spawn.At)
	}
	for i, spawn := range s.spec.Spawns {
		for _, given := range spawn.Fields {
			if given.Refers != nil {
				list := sim.NewList()
				for _, other := range given.Refers {
					s.check(list.Insert(list.Len()+1, agents[other].Value()))
				}
				if given.Value = sim.ValueOf(list); given.Field.Type().Form == sim.AgentForm {
					given.Value = list.Get(sim.Number(1))
				}
			}
			if err := given.Field.Set(agents[i], given.Value); err != nil {
				panic(spawn.Place.Errorf("%v", err))
			}
		}
	}
}
