package why

import (
	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/sim"
)

// Rerun returns a new run with another's scenario, seed and input. Unless that one has been
// through a patch, the two have the same course.
func Rerun(run *folkwork.Run) (*folkwork.Run, error) {
	again := run.Scenario().Start(run.Seed())
	for _, in := range run.Inputs() {
		if err := again.Send(in); err != nil {
			return nil, err
		}
	}
	return again, nil
}

// StepWhile takes a run on by single events and inputs while a condition holds, as far as
// a time, even one past the scenario's own end.
func StepWhile(run *folkwork.Run, until sim.Time, more func() bool) error {
	inside := peek.Open(run)
	_, _, world, _ := inside.Parts()
	_, err := run.Query("nil") // which has setup run
	for err == nil && !world.Stopped() && more() {
		switch next := inside.Next(); {
		case next > until || next == sim.Forever:
			return nil
		case next > run.Scenario().Until():
			err = run.RunUntil(next)
		default:
			err = inside.Step()
		}
	}
	return err
}

// Arrive takes a run to the point that another with the same course has reached, which may
// be within an instant, or the error that has ended it. It asks before each event whether
// there is time for more, and reports whether there was.
func Arrive(run, at *folkwork.Run, busy func() bool) (arrived bool, err error) {
	arrived = true
	err = StepWhile(run, at.Now(), func() bool {
		arrived = run.Events() >= at.Events() || busy()
		return arrived && run.Events() < at.Events()
	})
	if err == nil && arrived && peek.Open(at).Next() > at.Now() {
		if err = run.RunUntil(at.Now()); err == nil && run.Now() < at.Now() { // the other has waited for input
			_, _, world, _ := peek.Open(run).Parts()
			err = world.Advance(at.Now() - run.Now())
		}
	}
	if at.Err() != nil && run.Events() == at.Events() {
		return true, nil
	}
	return arrived, err
}
