// Package plan has planners, which choose what an agent does when its action ends.
//
// The simplest is a policy: any function that is a [sim.Planner]. [Transitions]
// chooses at random by weight, and an [HTN] looks ahead through a hierarchy of
// tasks. Give one to [sim.Kind.Planner] or [sim.Action.Next].
//
// Planners name actions, so a kind that extends another can replace them. Like the
// kernel, they fail the run when a rule is broken.
package plan

import (
	"fmt"

	"github.com/folkwork/folkwork/sim"
)

// A Transition is one way on from an action.
type Transition struct {
	// From is the action that has ended, or "" for any that has no transitions of its own.
	From string
	// After, unless nil, is the only outcome that the transition follows. Those for
	// an outcome replace those for any.
	After *sim.Outcome
	To    string
	// Weight is its chance, relative to the others. WeightOf, if set, is used instead.
	Weight   float64
	WeightOf func(me sim.Agent) float64
}

// Transitions returns a planner that draws the next action from the agent's stream.
// Where no transition applies, or none has weight, it makes no choice.
func Transitions(all ...Transition) sim.Planner {
	const anyOutcome = sim.TimedOut // no action ends with it
	type key struct {
		from  string
		after sim.Outcome
	}
	ways := map[key][]Transition{}
	for _, t := range all {
		k := key{t.From, anyOutcome}
		if t.After != nil {
			k.after = *t.After
		}
		ways[k] = append(ways[k], t)
	}
	return func(me sim.Agent, outcome sim.Outcome) sim.Choice {
		from := me.Action().Name
		for _, k := range [...]key{{from, outcome}, {from, anyOutcome}, {"", outcome}, {"", anyOutcome}} {
			if options := ways[k]; options != nil {
				return draw(me, options)
			}
		}
		return sim.Choice{}
	}
}

func draw(me sim.Agent, options []Transition) sim.Choice {
	weights, some := make([]float64, 0, 16), false
	for _, t := range options {
		if t.WeightOf != nil {
			t.Weight = t.WeightOf(me)
		}
		weights, some = append(weights, t.Weight), some || t.Weight != 0
	}
	if !some {
		return sim.Choice{}
	}
	return sim.Choice{Action: actionOf(me, options[me.Random().Weighted(weights)].To)}
}

func actionOf(me sim.Agent, name string) *sim.Action {
	action := me.Kind().ActionNamed(name)
	if action == nil {
		panic(fmt.Errorf("the planner chose %q, and %s has no such action", name, me.Kind().Name()))
	}
	return action
}
