package words

import (
	"image"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// This file has shortcuts for the usual calls of the words that models use at every turn.
// Each leaves whatever is unusual or wrong to the word itself.

func always(shortcut lua.Shortcut) func(*Script, arguments) lua.Shortcut {
	return func(*Script, arguments) lua.Shortcut { return shortcut }
}

// may is use for a shortcut.
func (s *Session) may(e effect) bool {
	s.used |= e
	return s.allowed&e != 0
}

func quickAlive(t *lua.Thread, x, _, _ lua.Value) (lua.Value, bool) {
	s := sessionOf(t)
	return lua.Bool(s.holder(x).Alive()), s.may(reads)
}

func quickRemove(t *lua.Thread, agent, _, _ lua.Value) (lua.Value, bool) {
	s := sessionOf(t)
	a := s.holder(agent)
	if !a.Alive() || !s.may(acts) {
		return lua.Value{}, false
	}
	t.Rows.Unsettled = true
	a.Remove()
	return lua.Value{}, true
}

func quickInterrupt(t *lua.Thread, agent, _, _ lua.Value) (lua.Value, bool) {
	s := sessionOf(t)
	if a := s.holder(agent); a.Alive() && s.may(acts) {
		return lua.Bool(a.Interrupt()), true
	}
	return lua.Value{}, false
}

// quickSend is for a message that is named in the call, with a number or nothing.
func quickSend(sc *Script, constants arguments) lua.Shortcut {
	name, _ := lua.Arg(constants, 1).AsString()
	msg, bare := sc.messages[name], len(constants) == 2
	if msg == 0 {
		return nil
	}
	return func(t *lua.Thread, agent, _, payload lua.Value) (lua.Value, bool) {
		s := sessionOf(t)
		a := s.holder(agent)
		n, isNumber := payload.AsNumber()
		if !a.Alive() || !bare && !isNumber || !s.may(acts) {
			return lua.Value{}, false
		}
		if s.payForMessages(1); bare {
			a.Send(msg)
		} else {
			a.Send(msg, sim.Number(n))
		}
		return lua.Value{}, true
	}
}

// quickChoice is for a list that the callback has made, which cannot be a kind's table.
func quickChoice(t *lua.Thread, list, _, _ lua.Value) (lua.Value, bool) {
	s := sessionOf(t)
	table, ok := list.AsTable()
	if !ok || table.Frozen() || !s.may(draws) {
		return lua.Value{}, false
	} else if n := table.Len(); n > 0 {
		return t.Index(list, integer(1+s.world.Random().IntN(n))), true
	}
	return lua.Value{}, true
}

func quickPlace(t *lua.Thread, agent, x, y lua.Value) (lua.Value, bool) {
	s := sessionOf(t)
	a := s.holder(agent)
	if !a.Alive() || !s.may(acts) {
		return lua.Value{}, false
	}
	at, ok := terrain.Vec{}, true
	if other := s.holder(x); other.Alive() {
		at = s.land.Position(other)
	} else {
		at, ok = pointOf(x, y)
	}
	if ok {
		s.land.Place(a, at)
	}
	return lua.Value{}, ok
}

func quickStep(t *lua.Thread, agent, _, _ lua.Value) (lua.Value, bool) {
	s := sessionOf(t)
	if a := s.holder(agent); a.Alive() && s.may(draws) {
		tile := s.land.RandomStep(a, s.world.Random())
		return t.Return2(integer(tile.X), integer(tile.Y)), true
	}
	return lua.Value{}, false
}

func quickOffset(t *lua.Thread, from, to, _ lua.Value) (lua.Value, bool) {
	s := sessionOf(t)
	if a, b := s.holder(from), s.holder(to); a.Alive() && b.Alive() && s.may(reads) {
		return s.vector(s.land.Offset(s.land.Position(a), s.land.Position(b))), true
	}
	return lua.Value{}, false
}

// tileUnder returns the tile of a living agent.
func (s *Session) tileUnder(a sim.Agent) image.Point {
	at := s.land.Position(a)
	return image.Pt(int(at.X), int(at.Y))
}

// quickOnTile is for a kind that is named in the call.
func quickOnTile(sc *Script, constants arguments) lua.Shortcut {
	name, _ := lua.Arg(constants, 1).AsString()
	k := sc.kindsByName[name]
	if k == nil || len(constants) != 2 {
		return nil
	}
	return func(t *lua.Thread, agent, _, _ lua.Value) (lua.Value, bool) {
		s := sessionOf(t)
		me := s.holder(agent)
		if !me.Alive() || me.Is(k.Kind) || !s.may(reads) {
			return lua.Value{}, false
		}
		t.Charge(4 * eventSteps)
		s.agents = s.land.OnTile(s.agents[:0], s.tileUnder(me), k.Kind)
		return s.agentList(s.agents), true
	}
}

// quickCountAround is for a kind and a number field that are named in the call. That has too
// many arguments for a shortcut.
//
//go:noinline
func (sc *Script) quickCountAround(shape lua.Shape, general func(*Session, arguments) lua.Value) lua.Native {
	if len(shape.Literals) != 5 || sc.spec.Place == nil || sc.kindsByName[shape.Literals[2]] == nil {
		return nil
	}
	k := sc.kindsByName[shape.Literals[2]]
	f := k.fields[shape.Literals[3]]
	if f == nil || f.Type().Form != sim.NumberForm {
		return nil
	}
	return func(t *lua.Thread, args []lua.Value) lua.Value {
		s := sessionOf(t)
		s.use(reads, "count_around")
		me := s.holder(args[0])
		tiles, isRadius := args[1].AsNumber()
		value, isValue := lua.Arg(args, 4).AsNumber()
		if !me.Alive() || !isRadius || !isValue || !(tiles >= 0 && tiles < terrain.MaxSide) {
			return general(s, args)
		}
		t.Charge(4 * eventSteps)
		return integer(s.land.CountAround(me, int(tiles), k.Kind, f, sim.Number(value)))
	}
}

// constantLayer returns the name of the layer that a value stands for, or "".
func (sc *Script) constantLayer(v lua.Value) string {
	var name layerName
	if class, _ := v.AsHandle(); class != nil {
		name, _ = sc.objects[class.Tag].(layerName)
	}
	return string(name)
}

// quickGet and quickSet are for a known layer, under an agent.
func quickGet(sc *Script, constants arguments) lua.Shortcut {
	name := sc.constantLayer(constants[0])
	if name == "" {
		return nil
	}
	return func(t *lua.Thread, _, agent, _ lua.Value) (lua.Value, bool) {
		s := sessionOf(t)
		if a := s.holder(agent); a.Alive() && s.may(reads) {
			return lua.Number(s.land.Map().Layer(name).At(s.tileUnder(a))), true
		}
		return lua.Value{}, false
	}
}

func quickSet(sc *Script, constants arguments) lua.Shortcut {
	name := sc.constantLayer(constants[0])
	if name == "" {
		return nil
	}
	return func(t *lua.Thread, _, agent, value lua.Value) (lua.Value, bool) {
		s := sessionOf(t)
		a := s.holder(agent)
		x, ok := value.AsNumber()
		if !ok || x-x != 0 || !a.Alive() || !s.may(acts) {
			return lua.Value{}, false
		}
		s.land.SetNumber(name, s.tileUnder(a), x)
		return lua.Value{}, true
	}
}
