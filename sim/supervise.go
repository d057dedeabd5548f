package sim

import (
	"errors"
	"runtime"
)

// A Supervisor is told of a failure in one agent's callback, and reports whether the
// run is to go on. What the callback did before it failed stays done. If adrift is
// true, the agent's action has no next event, and the supervisor must set it a course.
type Supervisor func(failure *Error, adrift bool) bool

// Supervise gives w a supervisor, or takes it away. Failures of setup, the stop
// condition or the world's parts, and the limits on events and size, still end the run.
func (w *World) Supervise(s Supervisor) { w.supervisor = s }

// fireSupervised is fire, begun again after each failure that is excused.
func (w *World) fireSupervised(until Time, n uint64) {
	w.attempting = true
	defer func() { w.attempting = false }()
	for last := w.events + n; !w.attempt(Agent{}, func() { w.fire(until, last-w.events) }); {
		if e := w.handling; e != nil {
			w.handling = nil
			w.pool.recycle(e)
		}
		w.settle()
	}
}

// Attempt is for a part whose one event runs callbacks for many agents. Under a
// supervisor, a failure of f is a's alone, and f is left out if a is deaf.
func (w *World) Attempt(a Agent, f func()) {
	if w.supervisor == nil {
		f()
	} else if pin := a.Pin(); pin == nil || !pin.Deaf {
		actor := w.actor
		w.attempt(a, f)
		w.actor = actor
	}
}

// attempt reports false if f fails and is excused. The failure is a's, or if a is
// nobody, it is that of the event in hand.
func (w *World) attempt(a Agent, f func()) (ok bool) {
	defer func() {
		if r := recover(); r != nil {
			cause, isError := r.(error)
			if _, bug := r.(runtime.Error); bug || !isError || !w.excuse(a, cause) {
				panic(r)
			}
		}
	}()
	f()
	return true
}

func (w *World) excuse(a Agent, cause error) bool {
	ofPart := a.rec == nil && w.handling != nil && w.handling.part != 0
	if a.rec != nil {
		w.actor = a
	}
	if w.actor.rec == nil || w.actor == w.Self() && ofPart || errors.Is(cause, ErrEventLimit) || w.tooLarge {
		return false
	} else if errors.Is(cause, ErrNoProgress) {
		w.instantBegan = w.events
	}
	failure := &Error{w.now, w.doing(), w.actor, w.handled(), cause}
	w.staging = false
	return w.supervisor(failure, w.handling == nil || ofPart)
}

// Force puts a in an action, or at rest if that is nil, even if it is pinned. It drops
// all that it had set aside, and gives up what an interrupt would.
func (a Agent) Force(action *Action, args ...Value) {
	rec := a.live()
	rec.halt()
	if rec.nested != nil {
		rec.nested.frames = rec.nested.frames[:0]
	}
	if w := rec.world; w.observer != nil && rec.action != nil {
		w.report(Record{What: Ended, Agent: a, Name: rec.action.Name, Outcome: Interrupted})
	}
	if rec.activity = (activity{args: rec.args[:0]}); action != nil {
		a.Start(action, args...)
	}
	for _, watcher := range rec.world.watchers {
		watcher.Interrupted(a)
	}
}

// Pin returns the pinned action that a is in or has been called from, or nil.
func (a Agent) Pin() *Action { return a.live().pin() }

func (rec *agent) pin() *Action {
	action := rec.action
	if frames := rec.frames(); len(frames) > 0 {
		action = frames[0].action
	}
	if action == nil || !action.Pinned {
		return nil
	}
	return action
}

// takeTurn gives a its turn of a lockstep phase, under a supervisor.
func (w *World) takeTurn(a Agent, phase *Phase) {
	if a.Pin() == nil {
		w.Attempt(a, func() { phase.Run(a) })
	}
}
