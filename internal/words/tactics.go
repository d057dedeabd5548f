package words

import (
	"strings"

	"github.com/folkwork/folkwork/internal/lint"
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/wits"
)

// Tactics are a scenario's wits, if it has any, and its fuzzy rules by name.
type Tactics struct {
	*wits.Faculty
	Fuzzy map[string]Fuzzy
}

// Fuzzy is a fuzzy system, with the names of its inputs.
type Fuzzy struct {
	Inputs []string
	Rules  tactics.Rules
}

// What a use of an agent's wit, and a search of the ground round it, are charged.
const (
	witSteps  = 1000
	treeSteps = 50_000
)

const stanceNames = "prey aggressor ally protector"

// describeTactics tells the static check of the messages and the keys that tactics bring.
func (sc *Script) describeTactics(v *lint.Vocabulary) {
	if sc.spec.Tactics.Faculty != nil {
		v.Events = append(v.Events, strings.Fields("proposal accepted refused rallied role left disbanded")...)
		v.Others = append(v.Others, strings.Fields("who stance x y age weight speed lead width")...)
	}
}

// Wits returns the tactics of the session's world, or nil if the scenario has none.
func (s *Session) Wits() *wits.Wits {
	if s.spec.Tactics.Faculty == nil {
		return nil
	}
	return s.spec.Tactics.In(s.world)
}

// witted makes a word's run of one that takes the agent in its first argument.
func witted(steps int, run func(s *Session, w *wits.Wits, a sim.Agent, args arguments) lua.Value) func(*Session, arguments) lua.Value {
	return func(s *Session, args arguments) lua.Value {
		w := s.Wits()
		if s.t.Charge(steps); w == nil {
			s.t.Errorf("nobody has tactics, since the scenario has no kinds under a tactics key")
		}
		return run(s, w, s.agentArg(args, 0), args)
	}
}

func (s *Session) pointTable(at terrain.Vec, more ...item) lua.Value {
	return s.tableOf(append(more, item{"x", lua.Number(at.X)}, item{"y", lua.Number(at.Y)})...)
}

// mapPointArg is pointArg for a point that must be on the map.
func (s *Session) mapPointArg(args arguments, i int) terrain.Vec {
	at, _ := s.pointArg(args, i)
	at, m := s.land.Wrap(at), s.land.Map()
	if at.X < 0 || at.Y < 0 || at.X >= float64(m.Width()) || at.Y >= float64(m.Height()) {
		s.t.ArgErrorf(i, "%v, %v is off the map", at.X, at.Y)
	}
	return at
}

// dashArgs reads a speed, or 0 for the agent's pace, and how long to keep it up.
func (s *Session) dashArgs(args arguments, i int) (speed float64, length sim.Time) {
	speed, length = s.speedArg(args, i), sim.Second/2
	if !lua.Arg(args, i+1).IsNil() {
		length = s.timeArg(args, i+1)
	}
	return speed, length
}

// radiusArg reads how far to search the ground.
func (s *Session) radiusArg(args arguments, i int) float64 {
	radius := s.distanceArg(args, i, 12)
	if radius > wits.MaxRadius {
		s.t.ArgErrorf(i, "the radius can be at most %d tiles", wits.MaxRadius)
	}
	s.t.Charge(int(200 * radius * radius))
	return radius
}

// shareArg reads a number from 0 to 1, for which false and true may stand.
func (s *Session) shareArg(args arguments, i int) float64 {
	if v := lua.Arg(args, i); v.TypeName() == "boolean" {
		return s.quantity(v, "")
	}
	x := s.t.CheckNumber(args, i)
	if !(x >= 0 && x <= 1) {
		s.t.ArgErrorf(i, "expected a number from 0 to 1, not %s", describe(args[i]))
	}
	return x
}

// labelArg reads a name that an agent is to keep.
func (s *Session) labelArg(args arguments, i int) string {
	const longest = 100
	name := s.t.CheckString(args, i)
	if name == "" || len(name) > longest {
		s.t.ArgErrorf(i, "a name must have from 1 to %d bytes", longest)
	}
	return strings.Clone(name)
}
