package words

import (
	"math"
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/world"
)

// searchSteps is what a path search is charged, whatever it really takes.
const searchSteps = 2000

func bodyWords() []word {
	return onMap([]word{{
		usage: "walk(agent, x, y, speed?)", effect: acts,
		doc: "Spends the agent's stage on walking a cheapest way there. The stage fails if there is none.",
		run: func(s *Session, args arguments) lua.Value {
			to, rest := s.pointArg(args, 1)
			return s.spend(s.land.Walk(s.agentArg(args, 0), to, s.speedArg(args, rest)))
		},
	}, {
		usage: "seek(agent, type, speed?)", effect: acts,
		doc: "The same, to the nearest tile of a type. All who seek one type share one search.",
		run: func(s *Session, args arguments) lua.Value {
			return s.spend(s.land.Seek(s.agentArg(args, 0), s.typeArg(args, 1), s.speedArg(args, 2)))
		},
	}, {
		usage: "pursue(agent, target, reach?, timeout?, speed?)", effect: acts,
		doc: "The same, after a moving target, until it is within reach (1 tile). The stage fails if the target is removed.",
		run: func(s *Session, args arguments) lua.Value {
			timeout := s.optTime(args, 3)
			s.land.Pursue(s.agentArg(args, 0), s.anyAgent(args, 1), s.distanceArg(args, 2, 1), s.speedArg(args, 4))
			return s.spend(timeout)
		},
	}, {
		usage: "flee(agent, x, y, distance?, speed?)", effect: acts,
		doc: "The same, away from a point, by up to a distance (5 tiles). The stage fails if the agent is cornered.",
		run: func(s *Session, args arguments) lua.Value {
			from, rest := s.pointArg(args, 1)
			return s.spend(s.land.Flee(s.agentArg(args, 0), s.land.Wrap(from), s.distanceArg(args, rest, 5), s.speedArg(args, rest+1)))
		},
	}, {
		usage: "halt(agent)", effect: acts,
		doc: "Ends an agent's walk at the next tile's centre, as `done`.",
		run: func(s *Session, args arguments) lua.Value { s.land.Halt(s.agentArg(args, 0)); return lua.Value{} },
	}, {
		usage: "walking(agent)", effect: reads,
		doc: "Whether an agent is on its way somewhere.",
		run: func(s *Session, args arguments) lua.Value { return lua.Bool(s.land.Walking(s.agentArg(args, 0))) },
	}, {
		usage: "think(agent, seconds)", effect: acts,
		doc: "Spends the agent's stage on its thoughts. It sees nothing new until the stage ends.",
		run: func(s *Session, args arguments) lua.Value {
			length := s.timeArg(args, 1)
			s.land.Think(s.agentArg(args, 0))
			return s.spend(length)
		},
	}, {
		usage: "say(agent, text, range?, seconds?)", effect: acts,
		doc: "Has all within range (8 tiles) `hear` a text; where speech travels as sound, the range is its loudness. Returns the speaking time, by default 0.5 s and 0.06 s a letter, for a stage to return.",
		run: func(s *Session, args arguments) lua.Value {
			text := s.t.CheckString(args, 1)
			length := sim.Second/2 + sim.Time(len([]rune(text)))*60*sim.Millisecond
			if !lua.Arg(args, 3).IsNil() {
				length = s.timeArg(args, 3)
			}
			s.payForMessages(8)
			s.land.Say(s.agentArg(args, 0), text, length, s.distanceArg(args, 2, 8))
			return lua.Number(length.Seconds())
		},
	}, {
		usage: "affect(agent, target, effect, …)", effect: acts,
		doc: "Does something to an agent, an object or each of a list, whose `affected` handler gets the doer, the effect and the rest.",
		run: func(s *Session, args arguments) lua.Value {
			s.agentArg(args, 0)
			s.t.CheckString(args, 2)
			msg, err := s.Message("affected")
			s.check(err)
			given := append(append(make(arguments, 0, 8), args[0]), args[2:]...)
			if args[1].TypeName() != "table" {
				return s.send(s.anyAgent(args, 1), msg, given)
			}
			s.each(args[1], func(_ int, target lua.Value) { s.send(s.holder(target), msg, given) })
			return lua.Value{}
		},
	}, {
		usage: "pick_up(agent, object)", effect: acts,
		doc: "Takes along an object that is within 1.5 tiles, or not yet on the map. Returns false if it is too far, or in other hands.",
		run: func(s *Session, args arguments) lua.Value {
			return lua.Bool(s.land.PickUp(s.agentArg(args, 0), s.agentArg(args, 1)))
		},
	}, {
		usage: "drop(object)", effect: acts,
		doc: "Leaves an object where its carrier is. `remove` destroys one.",
		run: func(s *Session, args arguments) lua.Value { return lua.Bool(s.land.Drop(s.agentArg(args, 0))) },
	}, {
		usage: "carried(agent)", effect: reads,
		doc: "A list of what an agent carries.",
		run: func(s *Session, args arguments) lua.Value { return s.agentList(s.land.Carried(s.agentArg(args, 0))) },
	}, {
		usage: "carrier(object)", effect: reads,
		doc: "Who carries an object, or nil.",
		run: func(s *Session, args arguments) lua.Value { return s.agentValue(s.land.Carrier(s.anyAgent(args, 0))) },
	}})
}

func (s *Session) speedArg(args arguments, i int) float64 {
	s.t.Charge(searchSteps)
	speed := s.t.OptNumber(args, i, 0)
	if !lua.Arg(args, i).IsNil() && !(speed > 0) {
		s.t.ArgErrorf(i, "a speed must be above zero")
	}
	return speed
}

func (s *Session) distanceArg(args arguments, i int, otherwise float64) float64 {
	distance := s.t.OptNumber(args, i, otherwise)
	if !(distance >= 0) {
		s.t.ArgErrorf(i, "a distance must be zero or more, not %s", describe(lua.Arg(args, i)))
	}
	return distance
}

func (s *Session) agentList(agents []sim.Agent) lua.Value {
	s.t.Charge(entrySteps * len(agents))
	list, items := s.t.BorrowList(len(agents))
	for i, a := range agents {
		items[i] = lua.Handle(s.agent, a.Handle())
	}
	return list
}

func neighbourWords() []word {
	list := func(s *Session) lua.Value {
		s.agents = s.land.Near(s.agents[:0], s.query)
		return s.agentList(s.agents)
	}
	count := func(s *Session) lua.Value { return integer(s.land.Count(s.query)) }
	onTile := ask("on_tile(agent, kind?, field?, value?)", "As `near`, for one tile.", true, false, list)
	countAround := ask("count_around(agent, tiles, kind?, field?, value?)", "How many those are.", true, true, count)
	onTile.shortcut, countAround.special = quickOnTile, func(sc *Script, shape lua.Shape) lua.Native {
		return sc.quickCountAround(shape, countAround.run)
	}
	return onMap([]word{
		ask("near(agent, radius, kind?, field?, value?)", "A list of the others within a radius of an agent, or of x, y, in id order. A kind narrows it, and so does a field that is true or has the value.", false, true, list),
		ask("count_near(agent, radius, kind?, field?, value?)", "How many those are.", false, true, count),
		ask("nearest(agent, radius?, kind?, field?, value?)", "The nearest of those, or nil.", false, true, func(s *Session) lua.Value {
			return s.agentValue(s.land.Nearest(s.query))
		}),
		ask("around(agent, tiles, kind?, field?, value?)", "As `near`, for a square of tiles: 1 is the agent's own and the eight round it.", true, true, list),
		countAround,
		onTile,
		{
			usage: "sees(agent, other)", effect: reads,
			doc: "Whether the other is within the agent's sight and cone now, with no wall or roadblock between.",
			run: func(s *Session, args arguments) lua.Value {
				return lua.Bool(s.land.Sees(s.agentArg(args, 0), s.holder(lua.Arg(args, 1))))
			},
		}, {
			usage: "visible(agent, kind?)", effect: reads,
			doc: "A list of all that the agent sees now, in id order.",
			run: func(s *Session, args arguments) lua.Value {
				s.agents = s.land.Visible(s.agents[:0], s.agentArg(args, 0), s.optKind(args, 1))
				return s.agentList(s.agents)
			},
		},
	})
}

// ask makes a word that reads its arguments into the session's query, and answers that.
//
//go:noinline
func ask(usage, doc string, square, radius bool, answer func(*Session) lua.Value) word {
	optional := strings.Contains(usage, "radius?")
	return word{usage: usage, doc: doc, effect: reads, run: func(s *Session, args arguments) lua.Value {
		q, rest := &s.query, 0
		*q = world.Query{Square: square, Except: s.holder(lua.Arg(args, 0))}
		if q.At, rest = s.pointArg(args, 0); optional && lua.Arg(args, rest).TypeName() == "string" {
			q.Radius = math.Inf(1)
		} else if radius {
			q.Radius, rest = s.distanceArg(args, rest, math.Inf(1)), rest+1
		}
		if s.t.Charge(4 * eventSteps); rest < len(args) {
			s.narrow(q, args[rest:])
		}
		return answer(s)
	}}
}

// narrow reads a query's kind, field and value.
func (s *Session) narrow(q *world.Query, args arguments) {
	if lua.Arg(args, 0).IsNil() {
		if len(args) > 1 {
			s.t.Errorf("a field needs a kind before it")
		}
		return
	}
	k := s.findKind(args[0])
	if k == nil {
		s.t.Errorf("expected a kind, not %s", describe(args[0]))
	} else if q.Kind = k.Kind; len(args) < 2 {
		return
	}
	name, ok := args[1].AsString()
	if !ok {
		s.t.Errorf("expected the name of a field, not %s; to test more, pass the list to all() or count()", describe(args[1]))
	}
	if k != s.named.kind || name != s.named.name {
		s.named.kind, s.named.name, s.named.field = k, name, k.fields[name]
	}
	f, value := s.named.field, s.store(lua.Arg(args, 2))
	if f == nil {
		s.noField(k, args[1])
	} else if f.Type().Choices != nil {
		_, err := f.Type().Conform(value)
		s.check(err)
	}
	switch {
	case len(args) > 2:
		q.Field, q.Equals = f, value
	case f.Type().Form == sim.BoolForm:
		q.Field, q.Equals = f, sim.ValueOf(true)
	default:
		s.tested, q.Where = f, s.passesTest
	}
}

// hasTruth reports whether Lua would take an agent's tested field for true.
func (s *Session) hasTruth(a sim.Agent) bool {
	v := s.tested.Get(a)
	return v.Bool() || v.Form() > sim.BoolForm
}
