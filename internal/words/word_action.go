package words

import (
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
)

func actionWords() []word {
	return []word{{
		usage: "action{prepare, act, finish, recover, next, on, when, was}", effect: declares,
		doc: "Makes an action that cycles through its stages. Assign it to a kind: `warrior.fight = action {…}`.",
		run: func(s *Session, args arguments) lua.Value { return s.defineAction(args, false) },
	}, {
		usage: "sequence{step, step, …, recover, next, on, when, was}", effect: declares,
		doc: "Makes an action of steps.",
		run: func(s *Session, args arguments) lua.Value { return s.defineAction(args, true) },
	}, {
		usage: "start(agent, action, …)", effect: acts,
		doc: "Switches the agent to an action, without going through recover. The stages get the further arguments.",
		run: func(s *Session, args arguments) lua.Value {
			a := s.agentArg(args, 0)
			a.Start(s.actionArg(a, args, 1), s.storeAll(args[2:])...)
			return lua.Value{}
		},
	}, {
		usage: "interrupt(agent)", effect: acts, shortcut: always(quickInterrupt),
		doc: "Cuts the agent's stage short and sends it through recover. Returns false if its action has no recover.",
		run: func(s *Session, args arguments) lua.Value { return lua.Bool(s.anyAgent(args, 0).Interrupt()) },
	},
		command("done(agent)", "Ends the agent's action now, as `done`.", func(a sim.Agent) { a.End(sim.Done) }),
		command("fail(agent)", "Ends the agent's action now, as `failed`.", func(a sim.Agent) { a.End(sim.Failed) }),
		command("rest(agent)", "Leaves the agent with no action. It still answers messages.", sim.Agent.Rest),
		{
			usage: "run(agent, action, …)", effect: acts,
			doc: "Spends the agent's stage on another action, once through. The stage takes its outcome.",
			run: func(s *Session, args arguments) lua.Value {
				a := s.agentArg(args, 0)
				a.Call(s.actionArg(a, args, 1), s.storeAll(args[2:])...)
				return s.spend(0)
			},
		}, {
			usage: "wait(agent, message, timeout?)", effect: acts,
			doc: "Spends the agent's stage on waiting for a message. The outcome is `done` or `timeout`.",
			run: func(s *Session, args arguments) lua.Value {
				a, msg, timeout := s.agentArg(args, 0), s.messageArg(args, 1), s.optTime(args, 2)
				a.Await(msg)
				return s.spend(timeout)
			},
		}, {
			usage: "received(agent)", effect: reads,
			doc: "The arguments of the message that ended the agent's last wait, or what it last took.",
			run: func(s *Session, args arguments) lua.Value {
				s.scratch = s.scratch[:0]
				for _, v := range s.agentArg(args, 0).Received() {
					s.scratch = append(s.scratch, s.copyOf(v))
				}
				return s.t.Return(s.scratch...)
			},
		}, {
			usage: "outcome(agent)", effect: reads,
			doc: "How the agent's previous stage ended: `done`, `timeout`, `failed` or `interrupted`.",
			run: func(s *Session, args arguments) lua.Value { return s.outcomeValues[s.agentArg(args, 0).Outcome()] },
		}, {
			usage: "jump(agent, step)", effect: acts,
			doc: "Ends the agent's stage now, and goes on from the named step.",
			run: func(s *Session, args arguments) lua.Value {
				s.agentArg(args, 0).Jump(s.t.CheckString(args, 1))
				return lua.Value{}
			},
		}, {
			usage: "suspend(agent, action?, …)", effect: acts,
			doc: "Sets the agent's action aside, with the time that its stage has left. Given another action, the agent does that and then resumes.",
			run: func(s *Session, args arguments) lua.Value {
				a := s.agentArg(args, 0)
				if lua.Arg(args, 1).IsNil() {
					return lua.Bool(a.Suspend())
				}
				return lua.Bool(a.SuspendFor(s.actionArg(a, args, 1), s.storeAll(args[2:])...))
			},
		}, {
			usage: "resume(agent)", effect: acts,
			doc: "Takes up the action that the agent last suspended. Returns false if there is none.",
			run: func(s *Session, args arguments) lua.Value { return lua.Bool(s.agentArg(args, 0).Resume()) },
		}, {
			usage: "progress(agent)", effect: reads,
			doc: "The share of the agent's stage that has gone by, from 0 to 1.",
			run: func(s *Session, args arguments) lua.Value { return lua.Number(s.agentArg(args, 0).Progress()) },
		},
	}
}

// command makes a word that does something to one agent.
func command(usage, doc string, do func(sim.Agent)) word {
	return word{usage: usage, doc: doc, effect: acts, run: func(s *Session, args arguments) lua.Value {
		do(s.agentArg(args, 0))
		return lua.Value{}
	}}
}

func (s *Session) defineAction(args arguments, sequence bool) lua.Value {
	table := s.t.CheckTable(args, 0)
	s.actions[table] = &actionDef{table: table, place: s.t.Place(), sequence: sequence}
	return args[0]
}

func messageWords() []word {
	return []word{{
		usage: "send(agent, message, …)", effect: acts, shortcut: quickSend,
		doc: "Tells an agent, or `world`, something. Its handler runs at this instant, once the caller has returned.",
		run: func(s *Session, args arguments) lua.Value {
			return s.send(s.anyAgent(args, 0), s.messageArg(args, 1), args[2:])
		},
	}, {
		usage: "broadcast(kind, message, …)", effect: acts,
		doc: "Sends to every agent of a kind (all agents, for nil) except the sender, in id order.",
		run: func(s *Session, args arguments) lua.Value {
			k, msg := s.optKind(args, 0), s.messageArg(args, 1)
			given := s.storeAll(args[2:])
			s.payForMessages(s.world.Count(k))
			for _, v := range given {
				for i := 1; v.Table() != nil && i < s.world.Count(k); i++ {
					s.payFor(v.Table())
				}
			}
			s.world.Broadcast(k, msg, given...)
			return lua.Value{}
		},
	}, {
		usage: "after(delay, agent, message, …)", effect: acts,
		doc: "Sends after a delay. Returns the timer, a number that a field can keep.",
		run: func(s *Session, args arguments) lua.Value {
			delay, to, msg := s.timeArg(args, 0), s.anyAgent(args, 1), s.messageArg(args, 2)
			s.payForMessages(1)
			return integer(int64(to.After(delay, msg, s.storeAll(args[3:])...)))
		},
	}, {
		usage: "cancel(timer_or_agent, message?)", effect: acts,
		doc: "Cancels a timer, or all of an agent's timers for one message. Returns whether any was pending.",
		run: func(s *Session, args arguments) lua.Value {
			if timer, ok := lua.Arg(args, 0).AsNumber(); ok {
				return lua.Bool(timer >= 1 && timer <= 1<<53 && s.world.Cancel(sim.Timer(timer)))
			}
			return lua.Bool(s.anyAgent(args, 0).Cancel(s.messageArg(args, 1)))
		},
	}, {
		usage: "sender()", effect: reads,
		doc: "In a handler, who sent the message. It is nil for outside input.",
		run: func(s *Session, _ arguments) lua.Value { return s.agentValue(s.world.Sender()) },
	}}
}

func (s *Session) send(to sim.Agent, msg sim.Message, args arguments) lua.Value {
	s.payForMessages(1)
	to.Send(msg, s.storeAll(args)...)
	return lua.Value{}
}

func (s *Session) payForMessages(n int) {
	s.t.Keep(messageBytes * n)
	s.t.Charge(eventSteps * n)
}
