package folkwork

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// unboundedEvents ends a run that has no time limit and seems to have no end.
const unboundedEvents = 50_000_000

// A Run is one world of a scenario. One goroutine at a time may use it. After an
// error in advancing it stays failed, until it is reset.
type Run struct {
	runDoor
	scenario *Scenario
	world    *sim.World
	session  *words.Session
	err      error

	inputs  []Input // in order of time
	applied int
	sampled sim.Time // the last settled moment, or -1
	sampler func(Sample) error
	changes []string

	isolated sim.Time // from when a script error suspends only its agent
	spawned  int64    // by the last edit
	watcher  func(sim.Record)
	applying func(Input)
	printer  func(string)
	box      mailbox
	names    names
}

// Start returns a run at time 0. Setup runs when it is first advanced or queried.
func (sc *Scenario) Start(seed uint64) *Run { return sc.attach(sim.New(sc.built.Model, seed)) }

func (sc *Scenario) attach(w *sim.World) *Run {
	r := &Run{scenario: sc, world: w, session: sc.built.Script.Attach(w), sampled: -1, isolated: sim.Forever}
	r.runDoor = peek.To[scenario.Running](backstage{r})
	return r
}

// Reset starts the run again with another seed and no input, reusing its memory.
func (r *Run) Reset(seed uint64) {
	r.world.Reset(seed)
	r.err, r.inputs, r.applied, r.sampled, r.changes = nil, nil, 0, -1, nil
	r.isolated, r.box.read = sim.Forever, len(r.box.events)
	r.world.Supervise(nil)
}

// Scenario returns what r is a run of.
func (r *Run) Scenario() *Scenario { return r.scenario }

// Seed returns the seed that the run began with.
func (r *Run) Seed() uint64 { return r.world.Seed() }

// Now returns the run's time.
func (r *Run) Now() sim.Time { return r.world.Now() }

// Events counts the events so far.
func (r *Run) Events() uint64 { return r.world.Events() }

// Digest hashes the run's state. Runs with the same digest and input have the
// same future.
func (r *Run) Digest() string { return r.world.Digest() }

// Err returns what has failed the run, or nil.
func (r *Run) Err() error { return r.err }

// Done reports whether the run has reached its end, has failed, or has neither
// events nor input pending.
func (r *Run) Done() bool {
	waiting := r.applied < len(r.inputs)
	next := r.world.Next()
	if waiting {
		next = min(next, r.inputs[r.applied].Time)
	}
	until := r.scenario.Until()
	return r.err != nil || r.world.Stopped() || r.world.Done() && !waiting || r.sampled >= until && next > until
}

// Finish runs to the scenario's own end.
func (r *Run) Finish() error { return r.RunUntil(r.scenario.Until()) }

// RunUntil runs to a time, even one past the scenario's own limit. It ends sooner
// if the stop condition holds or nothing is pending.
func (r *Run) RunUntil(t sim.Time) error {
	limit := r.scenario.built.Model.Limits.Events
	if t == sim.Forever {
		limit = cmp.Or(limit, r.Events()+unboundedEvents)
	}
	r.world.LimitEvents(limit)
	return r.drive(t, false)
}

// Advance lets a slice of time pass, as a game does for each frame, up to the
// scenario's limit. Time passes even when nothing is pending, since input may come.
func (r *Run) Advance(slice sim.Time) error {
	if slice < 0 {
		return fmt.Errorf("cannot advance by %v", slice)
	}
	r.world.LimitEvents(r.scenario.built.Model.Limits.Events)
	return r.drive(r.Now()+min(slice, r.scenario.Until()-r.Now()), true)
}

// drive advances to each input and sample in turn, and then to until.
func (r *Run) drive(until sim.Time, played bool) error {
	for until = max(until, r.Now()); r.err == nil; {
		next, waiting := min(until, r.nextSample()), r.applied < len(r.inputs)
		if waiting {
			next = min(next, r.inputs[r.applied].Time)
		}
		if played || waiting {
			r.fail(r.world.Advance(next - r.Now()))
		} else {
			r.fail(r.world.Run(next))
		}
		if r.err != nil {
			break
		} else if waiting && r.inputs[r.applied].Time == r.Now() && !r.world.Stopped() {
			r.applied++
			r.apply(r.inputs[r.applied-1])
			continue
		}
		if r.err = r.sample(); r.Now() < next || next == until || r.world.Stopped() {
			break
		}
	}
	return r.err
}

func (r *Run) fail(err error) {
	if err == nil {
		return
	}
	endless := errors.Is(err, sim.ErrEventLimit)
	explained := r.session.Explain(err)
	if e, ok := errors.AsType[*problem.Error](explained); ok && endless {
		e.Notes = append(e.Notes, "give the scenario an until: or a stop:, or pass --until")
	}
	r.err = r.scenario.locate(explained)
}
