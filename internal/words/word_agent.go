package words

import (
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
)

// What an agent and a message cost, for a callback's budget.
const (
	agentBytes   = 256
	messageBytes = 128
	eventSteps   = 50
)

func agentWords() []word {
	words := []word{{
		usage: "spawn(kind, fields?)", effect: acts,
		doc: "Adds an agent with the given field values, and returns it. Its first stage starts once the caller has returned.",
		run: func(s *Session, args arguments) lua.Value {
			k := s.kindArg(args, 0)
			a := s.spawn(k)
			if !lua.Arg(args, 1).IsNil() {
				fields := s.t.CheckContainer(args, 1)
				for key, value := s.t.Next(fields, lua.Value{}); !key.IsNil(); key, value = s.t.Next(fields, key) {
					s.setField(a, k, key, value)
				}
			}
			return s.agentValue(a)
		},
		special: spawnKnown, fast: lua.Fast{TakesFields: true},
	}, {
		usage: "remove(agent)", effect: acts, shortcut: always(quickRemove),
		doc: "Takes an agent away, with its timers, links and places in queues. Its fields can no longer be used.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.Rows.Unsettled = true
			s.anyAgent(args, 0).Remove()
			return lua.Value{}
		},
	}, {
		usage: "alive(x)", effect: reads, shortcut: always(quickAlive),
		doc: "Whether x is an agent that has not been removed.",
		run: func(s *Session, args arguments) lua.Value { return lua.Bool(s.holder(lua.Arg(args, 0)).Alive()) },
	}, {
		usage: "is(x, kind)", effect: reads,
		doc: "Whether x is a living agent of the kind, or of one that extends it.",
		run: func(s *Session, args arguments) lua.Value {
			return lua.Bool(s.holder(lua.Arg(args, 0)).Is(s.kindArg(args, 1).Kind))
		},
	}, {
		usage: "by_id(id)", effect: reads,
		doc: "The living agent with that id, or nil. Ids count spawns from 1.",
		run: func(s *Session, args arguments) lua.Value {
			if id := s.t.CheckNumber(args, 0); id >= 1 && id < 1<<32 {
				return s.agentValue(s.world.Find(int64(id)))
			}
			return lua.Value{}
		},
	}, {
		usage: "stop()", effect: acts,
		doc: "Ends the run once the present event is over.",
		run: func(s *Session, _ arguments) lua.Value { s.world.Stop(); return lua.Value{} },
	}, {
		usage: "emit(name, record?)", effect: acts,
		doc: "Raises an event of your own. Traces show it, and `--tables` writes a row to the table of that name.",
		run: func(s *Session, args arguments) lua.Value {
			s.world.Emit(s.t.CheckString(args, 0), s.storeAll(args[1:])...)
			return lua.Value{}
		},
	},
		reading("now()", "The time.", func(w *sim.World) float64 { return w.Now().Seconds() }),
		reading("stages()", "How many stages have started.", func(w *sim.World) float64 { return float64(w.Stages()) }),
	}
	for _, unit := range []struct {
		name string
		size sim.Time
	}{{"minutes", sim.Minute}, {"hours", sim.Hour}, {"days", sim.Day}} {
		words = append(words, word{
			usage: unit.name + "(n)", doc: "The seconds in n " + unit.name + ".",
			run: func(s *Session, args arguments) lua.Value {
				return lua.Number(s.t.CheckNumber(args, 0) * unit.size.Seconds())
			},
		})
	}
	return words
}

// spawnKnown looks up fields once, for a call that spells them out.
func spawnKnown(sc *Script, shape lua.Shape) lua.Native {
	if len(shape.Literals) != 1+min(len(shape.Keys), 1) || len(shape.Keys) == 0 && shape.Literals[0] == "" {
		return nil
	}
	var setters []setter
	for _, key := range shape.Keys {
		_, set := sc.fieldAccess(key)
		setters = append(setters, set)
	}
	known := sc.kindsByName[shape.Literals[0]]
	return func(t *lua.Thread, args []lua.Value) lua.Value {
		s, k := sessionOf(t), known
		if s.use(acts, "spawn"); k == nil {
			k = s.kindArg(args, 0)
		}
		a := s.agentValue(s.spawn(k))
		for i, set := range setters {
			if !args[1+i].IsNil() {
				set(t, a, args[1+i])
			}
		}
		return a
	}
}

func (s *Session) spawn(k *kind) sim.Agent {
	s.t.Keep(agentBytes + 24*len(k.fields))
	s.t.Charge(2 * eventSteps)
	return s.world.Spawn(k.Kind)
}

// reading makes a word that gives a number about the world.
func reading(usage, doc string, read func(*sim.World) float64) word {
	return word{
		usage: usage, doc: doc, effect: reads,
		run: func(s *Session, _ arguments) lua.Value { return lua.Number(read(s.world)) },
		fast: lua.Fast{Number0: func(t *lua.Thread) float64 {
			s := sessionOf(t)
			s.use(reads, usage)
			return read(s.world)
		}},
	}
}
