package words

import (
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/plan"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/society"
)

// Spec returns what the script was compiled with, for reading only.
func (sc *Script) Spec() *Spec { return &sc.spec }

// Plan returns an agent's plan, starting with the action in hand.
func (sc *Script) Plan(a sim.Agent) []plan.Task {
	if sc.plans == nil {
		return nil
	}
	return sc.plans.Of(a)
}

// People are a world's society, and the agents that stand for its members.
type People struct{ folk *folk }

// In returns the people of one world.
func (s *Society) In(w *sim.World) People { return People{w.Part(s.part).(*folk)} }

// Society returns the society as it stands, for reading only.
func (p People) Society() *society.Society { return p.folk.now() }

// Person returns whom a living agent stands for, or 0.
func (p People) Person(a sim.Agent) society.ID { return p.folk.personOf(a) }

// Agent returns who stands for a person, or nobody.
func (p People) Agent(id society.ID) sim.Agent { return p.folk.agents[id] }

// ParseExprOver is [ParseExpr] for an expression that is given values of any type,
// under some names.
func ParseExprOver(text string, at problem.Place, names ...string) (*Expr, error) {
	e, err := ParseExpr(text, at, nil)
	if err == nil {
		padding := strings.Repeat("\n", max(at.Line-1, 0)) + strings.Repeat(" ", max(at.Column-1, 0))
		e.chunk, err = syntax.Parse(at.File, "local "+strings.Join(names, ", ")+" = ... return "+padding+strings.TrimSpace(text))
	}
	return e, err
}

// EvaluateOver is [Session.Evaluate] for one of the scenario's own expressions, given
// the values of its names.
func (s *Session) EvaluateOver(e *Expr, values ...sim.Value) (result sim.Value, err error) {
	err = s.protect(func() {
		s.begin(reads, &s.small)
		var room [2]lua.Value
		args := room[:0]
		for _, v := range values {
			args = append(args, s.copyOf(v))
		}
		v := s.t.Call(e.fn, args...)
		if isFunction(v) {
			panic(e.Place().Errorf("the expression gives a function; call it, with ()"))
		}
		if result = s.store(v); result.Table() != nil {
			result = sim.NewList(result).Remove(1)
		}
	})
	return result, err
}
