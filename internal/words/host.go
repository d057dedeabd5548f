package words

import (
	"errors"
	"fmt"
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/society"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// This file is what the program that runs a world may ask of its script.

// Every kind has these pinned actions. A driven agent takes its course from outside,
// and a suspended one runs no code at all.
const (
	Driven    = "(driven)"
	Suspended = "(suspended)"
)

func (sc *Script) addPinnedActions() {
	stand := func(sim.Agent) sim.Time { return sim.Forever }
	for _, k := range sc.kinds[1:] {
		if k.parent != nil {
			continue
		}
		k.Action(sim.Action{Name: Suspended, Pinned: true, Deaf: true, On: map[sim.Message]sim.Handler{}})
		k.Action(sim.Action{Name: Driven, Pinned: true, Steps: []sim.Step{
			{Name: "obey", Run: obey, Branch: map[sim.Outcome]string{sim.Failed: "stand", sim.Interrupted: "stand"}},
			{Name: "stand", Run: stand, Branch: map[sim.Outcome]string{sim.Done: "stand", sim.Failed: "stand"}},
		}, Next: func(me sim.Agent, _ sim.Outcome) sim.Choice { return sim.Choice{Action: me.Action()} }})
	}
}

// obey carries out a driven agent's order: none, a walk to x and y at a speed, or an
// action with its arguments.
func obey(me sim.Agent) sim.Time {
	s, order := me.World().Host.(*Session), me.Args()
	if len(order) == 3 && order[0].Form() == sim.NumberForm && s.land != nil {
		return s.land.Walk(me, terrain.Vec{X: order[0].Number(), Y: order[1].Number()}, order[2].Number())
	} else if len(order) > 0 {
		if action := me.Kind().ActionNamed(order[0].Text()); action != nil {
			me.Call(action, order[1:]...)
		}
	}
	return 0
}

// Land returns the world's map and bodies, or nil if it has none.
func (s *Session) Land() *world.Land { return s.land }

// Place returns the scenario's map, or nil.
func (sc *Script) Place() *world.Place { return sc.spec.Place }

// Action returns one of the script's actions for a kind, or says that there is none.
func (sc *Script) Action(of *sim.Kind, name string) (*sim.Action, error) {
	k := sc.kinds[of.Index()]
	if k.actions[name] == nil {
		return nil, errors.New(k.noAction(name))
	}
	return k.actions[name], nil
}

// ask returns a copy of what f gives, with the script able only to read.
func (s *Session) ask(name string, f func() lua.Value) (result sim.Value, err error) {
	err = s.protect(func() {
		s.begin(reads, &s.large)
		result = s.store(s.t.Call(lua.NewFunction(name, func(*lua.Thread, []lua.Value) lua.Value { return f() })))
		if result.Table() != nil {
			result = sim.NewList(result).Remove(1)
		}
	})
	return result, err
}

// Call reads the answer of a function: a global, or one within tables, such as
// "smith.price". Several answers come as a list.
func (s *Session) Call(name string, args []sim.Value) (sim.Value, error) {
	fn := s.program.Globals().Value()
	for i, key := range strings.Split(name, ".") {
		table, ok := fn.AsTable()
		if i == 1 && strings.HasPrefix(name, "world.") {
			table, ok = s.kinds[0].table, true
		}
		if !ok {
			return sim.Value{}, fmt.Errorf("the script has no function %q", name)
		}
		fn = table.Field(key)
		for _, k := range s.kinds {
			if k.table == table {
				fn = k.member(lua.String(key))
			}
		}
		if fn.IsNil() {
			return sim.Value{}, fmt.Errorf("the script has no function %q%s", name, problem.Hint(key, keysOf(table)))
		}
	}
	if !isFunction(fn) {
		return sim.Value{}, fmt.Errorf("%s is %s, not a function", name, describe(fn))
	}
	return s.ask(name, func() lua.Value {
		answers := s.t.CallAll(fn, s.copiesOf(args)...)
		if len(answers) < 2 {
			return lua.Arg(answers, 0)
		}
		list := s.t.NewTable(len(answers), 0)
		for i, answer := range answers {
			list.Set(integer(i+1), answer)
		}
		return list.Value()
	})
}

func (s *Session) copiesOf(args []sim.Value) (copies arguments) {
	for _, arg := range args {
		copies = append(copies, s.copyOf(arg))
	}
	return copies
}

// Beliefs lists the ties of a layer that an agent believes in.
func (s *Session) Beliefs(a sim.Agent, layer string) (sim.Value, error) {
	return s.ask("beliefs", func() lua.Value { return listBeliefs(s, arguments{s.agentValue(a), lua.String(layer)}) })
}

// Property reads a field of a living agent, or what the engine knows of it, such as
// its action. A person is their id.
func (s *Session) Property(a sim.Agent, name string) (sim.Value, error) {
	return s.ask(name, func() lua.Value { return s.withoutPersons(s.get(s.agentValue(a), lua.String(name))) })
}

func (s *Session) withoutPersons(v lua.Value) lua.Value {
	if class, id := v.AsHandle(); class != nil && class == s.persons.class {
		return integer(id)
	}
	return v
}

// Person returns a record of somebody's attributes, agent, ties and story. Other
// persons are their ids.
func (s *Session) Person(id int64) (sim.Value, error) {
	return s.ask("person", func() lua.Value {
		town, who := s.folk().now(), society.ID(id)
		if int64(who) != id || !town.Known(who) {
			s.t.Errorf("the society has no person %d", id)
		}
		var items []item
		for _, name := range s.persons.names {
			items = append(items, item{name, s.withoutPersons(s.persons.attributes[name](s, town, who))})
		}
		ties, add := s.list(0)
		for _, t := range s.tiesOf(who) {
			add(s.tableOf(item{"person", integer(int(t.Other))}, item{"relation", s.intern(t.Kind)},
				item{"strength", lua.Number(t.Strength)}, item{"since", integer(t.Since)}))
		}
		return s.tableOf(append(items, item{"agent", s.agentValue(s.folk().agents[who])},
			item{"ties", ties}, item{"story", lua.String(town.Story(who).String())})...)
	})
}
