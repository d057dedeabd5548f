package words

import (
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/resource"
	"github.com/folkwork/folkwork/stats"
)

// A pooled is a resource, whose handles have their owner's bits.
type pooled struct{ *resource.Resource }

func (r pooled) pool(s *Session, bits uint64) *resource.Pool {
	owner := s.world.Agent(bits)
	if !owner.Alive() {
		s.t.Errorf("the %s of agent %d has been removed with it", r.Name, owner.ID())
	}
	return r.Of(owner)
}

func (sc *Script) resourceClass(r *resource.Resource) *lua.Class {
	type T = *resource.Pool
	own := pooled{r}
	findWaits := finder[*stats.Tally](func(s *Session, bits uint64) *stats.Tally { return &own.pool(s, bits).History().Waits })
	waits := thingClass(sc, "tally", keptTally{findWaits}, findWaits, tallyProperties())
	capacity := figureOf("capacity", T.Capacity)
	capacity.set = T.Resize
	return thingClass(sc, "resource", own, own.pool, []property[T]{
		capacity,
		figureOf("level", T.Level),
		figureOf("free", func(p T) float64 { return max(0, p.Capacity()-p.Level()) }),
		figureOf("waiting", func(p T) float64 { return float64(p.Waiting()) }),
		figureOf("served", func(p T) float64 { return float64(p.History().Waits.Count()) }),
		figureOf("gave_up", func(p T) float64 { return float64(p.History().GaveUp) }),
		figureOf("preempted", func(p T) float64 { return float64(p.History().Preempted) }),
		figureOf("mean_wait", func(p T) float64 { return p.History().Waits.Mean() }),
		figureOf("mean_waiting", func(p T) float64 { return p.History().Waiting.Mean() }),
		figureOf("max_waiting", func(p T) float64 { return p.History().Waiting.Max() }),
		figureOf("mean_level", func(p T) float64 { return p.History().Level.Mean() }),
		figureOf("utilisation", func(p T) float64 { return p.History().Utilisation() }),
		{name: "waits", get: func(_ *Session, p T) lua.Value { return lua.Handle(waits, p.Owner().Handle()) }},
	})
}

func (s *Session) poolArg(args arguments, i int) *resource.Pool {
	r, bits := thingArg[pooled](s, args, i, "resource")
	return r.pool(s, bits)
}

func (s *Session) termsArg(args arguments, i int) resource.Terms {
	return resource.Terms{Patience: s.optTime(args, i), Priority: s.t.OptNumber(args, i+1, 0)}
}

func resourceWords() []word {
	return []word{{
		usage: "request(agent, servers, patience?, priority?)", effect: acts,
		doc: "Spends the agent's stage on waiting for a server. The outcome is `done` or `timeout`. Lower priorities go first.",
		run: func(s *Session, args arguments) lua.Value {
			return s.spend(s.poolArg(args, 1).Request(s.agentArg(args, 0), s.termsArg(args, 2)))
		},
	}, {
		usage: "release(agent, servers)", effect: acts,
		doc: "Gives back a server.",
		run: func(s *Session, args arguments) lua.Value {
			s.poolArg(args, 1).Release(s.agentArg(args, 0))
			return lua.Value{}
		},
	}, {
		usage: "holds(agent, servers)", effect: reads,
		doc: "Whether the agent holds one of the servers.",
		run: func(s *Session, args arguments) lua.Value {
			return lua.Bool(s.poolArg(args, 1).Holds(s.anyAgent(args, 0)) > 0)
		},
	}, {
		usage: "put(agent, resource, what, patience?, priority?)", effect: acts,
		doc: "Spends the agent's stage on waiting for room for an amount in a container, or an item in a store.",
		run: func(s *Session, args arguments) lua.Value {
			return s.spend(s.poolArg(args, 1).Put(s.agentArg(args, 0), s.store(lua.Arg(args, 2)), s.termsArg(args, 3)))
		},
	}, {
		usage: "take(agent, resource, amount?, patience?, priority?)", effect: acts,
		doc: "Spends the agent's stage on waiting for an amount (1 by default), or a store's oldest item. `received(agent)` then gives it.",
		run: func(s *Session, args arguments) lua.Value {
			return s.spend(s.poolArg(args, 1).Take(s.agentArg(args, 0), s.t.OptNumber(args, 2, 1), s.termsArg(args, 3)))
		},
	}, {
		usage: "try_request(agent, servers, priority?)", effect: acts,
		doc: "Takes a server if one is free, without waiting, and returns whether it did. The `try_` words work in any callback.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.Keep(messageBytes)
			return lua.Bool(s.poolArg(args, 1).TryRequest(s.agentArg(args, 0), s.t.OptNumber(args, 2, 0)))
		},
	}, {
		usage: "try_put(resource, what)", effect: acts,
		doc: "Puts an amount or an item in if it fits and nobody is waiting to, and returns whether it did.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.Keep(entryBytes)
			return lua.Bool(s.poolArg(args, 0).TryPut(s.store(lua.Arg(args, 1))))
		},
	}, {
		usage: "try_take(resource, amount?)", effect: acts,
		doc: "Takes and returns an amount or an item if it is there and nobody is waiting for it. Otherwise it returns nil.",
		run: func(s *Session, args arguments) lua.Value {
			return s.copyOf(s.poolArg(args, 0).TryTake(s.t.OptNumber(args, 1, 1)))
		},
	}}
}
