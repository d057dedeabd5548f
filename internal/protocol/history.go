package protocol

import (
	"slices"

	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/sim"
)

// A history is what it takes to go back to any moment of a run: marks to replay from.
type history struct {
	marks []scenario.Mark // in order; the first is where the session took the run over
	// horizon is the latest time that the run has reached.
	horizon sim.Time
}

// branch forgets what followed the present, if the run has been wound back to it.
func (s *Session) branch() {
	h, now := &s.past, s.run.Now()
	if now < h.horizon {
		s.inside.Forget(h.horizon)
	}
	h.marks = h.marks[:1+len(slices.DeleteFunc(h.marks[1:], func(m scenario.Mark) bool { return m.Time > now }))]
	h.horizon = now
}
