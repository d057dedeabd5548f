package words

import (
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// A Decider is a part of a script that chooses actions.
type Decider uint8

// The deciders. The first two are functions or names.
const (
	ByNext Decider = iota
	ByPlanner
	ByTransitions
	ByHTN
	ByRoutine
	BySensor
)

// A Decision says what has chosen an action, and where that is written.
type Decision struct {
	By Decider
	// Sensor is the one that holds, as its "when" has it.
	Sensor string
	Place  problem.Place
}

// decided passes on a planner's choice, and tells whoever has asked.
func (s *Session) decided(me sim.Agent, choice sim.Choice, by Decider, place func() problem.Place) sim.Choice {
	if s.Decided != nil && choice.Action != nil {
		s.Decided(me, Decision{By: by, Place: place()})
	}
	return choice
}
