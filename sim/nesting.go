package sim

import "slices"

// maxNested bounds the actions that one agent has called or suspended.
const maxNested = 1000

// nesting is the state that few agents need.
type nesting struct {
	frames   []frame
	received []Value
	pauses   int
}

// A frame is an action set aside: suspended, or waiting for one that it called. One with
// no action is the rest that an interlude has broken into.
type frame struct {
	activity
	suspended  bool
	interlude  bool // it resumes as soon as the action above it ends
	gone, left Time // of a suspended stage
	received   []Value
}

func (rec *agent) nesting() *nesting {
	if rec.nested == nil {
		rec.stir()
		rec.nested = &nesting{}
	}
	return rec.nested
}

func (rec *agent) setAside(f frame) {
	n := rec.nesting()
	if len(n.frames) >= maxNested {
		failf("%s has more than %d actions within one another", rec.handle(), maxNested)
	}
	n.frames = append(n.frames, f)
	rec.activity = activity{}
}

func (rec *agent) takeUp() frame {
	n := rec.nested
	f := n.frames[len(n.frames)-1]
	n.frames = n.frames[:len(n.frames)-1]
	rec.activity = f.activity
	return f
}

func (rec *agent) frames() []frame {
	if rec.nested == nil {
		return nil
	}
	return rec.nested.frames
}

// called reports whether the agent's action was called by another.
func (rec *agent) called() bool {
	frames := rec.frames()
	return len(frames) > 0 && !frames[len(frames)-1].suspended
}

func (rec *agent) returnToCaller(outcome Outcome) {
	rec.takeUp()
	rec.outcome = outcome
}

// dropCallers also ends an interlude, and reports whether that had broken into a rest.
func (rec *agent) dropCallers() (rested bool) {
	for rec.called() {
		rec.takeUp()
	}
	if !rec.inInterlude() {
		return false
	}
	n, last := rec.nested, len(rec.nested.frames)-1
	n.frames[last].interlude = false
	if rested = n.frames[last].action == nil; rested {
		n.frames = n.frames[:last]
	}
	return rested
}

func (rec *agent) inInterlude() bool {
	frames := rec.frames()
	return len(frames) > 0 && frames[len(frames)-1].interlude
}

// handlerOf returns the handler of the agent's action, or of the nearest one that
// called it, or of its kind.
func (rec *agent) handlerOf(msg Message) Handler {
	if rec.action != nil && rec.action.On != nil && (rec.action.On[msg] != nil || rec.action.Deaf) {
		return rec.action.On[msg]
	}
	frames := rec.frames()
	for i := len(frames) - 1; i >= 0 && !frames[i].suspended; i-- {
		if own := frames[i].action.On[msg]; own != nil {
			return own
		}
	}
	return rec.kind.handlers[msg]
}

// endSuspendedWait lets a message end the latest suspended stage that waits for it.
func (rec *agent) endSuspendedWait(msg Message, args []Value) {
	for i := len(rec.nested.frames) - 1; i >= 0; i-- {
		if f := &rec.nested.frames[i]; f.awaits == msg {
			f.phase, f.awaits, f.outcome, f.gone, f.left, f.received = over, 0, Done, 0, 0, Copies(args)
			return
		}
	}
}

// recoverable returns how many calls up the nearest action with a recover is, or -1.
func (rec *agent) recoverable() int {
	if rec.action.Recover != nil {
		return 0
	}
	frames := rec.frames()
	for i := len(frames) - 1; i >= 0 && !frames[i].suspended; i-- {
		if frames[i].action.Recover != nil {
			return len(frames) - i
		}
	}
	return -1
}

// Call spends the stage that a is starting on another action, once through. The
// stage takes that action's outcome, and the length it returns is ignored.
func (a Agent) Call(action *Action, args ...Value) {
	rec := a.staged("run another action")
	rec.halt()
	rec.setAside(frame{activity: rec.activity})
	rec.enter(action, args)
	rec.proceed()
}

// freeze takes the agent's event away, and returns the time that its stage has had
// and has left. A stage that a part holds is to be begun again, and one whose own
// function is running is over.
func (rec *agent) freeze() (gone, left Time) {
	w, then := rec.world, rec.activity
	switch {
	case rec.phase != running:
	case rec.paused:
		gone, left = rec.began, rec.ends
	case rec.inStage():
		then.phase, then.awaits, then.holder, then.outcome = over, 0, 0, Done
	case rec.holder != 0:
		then.phase, then.awaits, then.holder, then.outcome = due, 0, 0, Done
	case rec.ends == Forever:
		left = Forever
	default:
		gone, left = w.now-rec.began, rec.ends-w.now
	}
	rec.halt()
	if rec.activity = then; w.observer != nil && !rec.paused {
		w.report(Record{What: Suspended, Agent: rec.handle(), Name: rec.action.Name, Stage: rec.handle().Stage()})
	}
	return gone, left
}

// thaw is the reverse of freeze.
func (rec *agent) thaw(gone, left Time) {
	w := rec.world
	if rec.paused {
		rec.began, rec.ends = gone, left
		return
	} else if w.observer != nil {
		w.report(Record{What: Resumed, Agent: rec.handle(), Name: rec.action.Name, Stage: rec.handle().Stage()})
	}
	if rec.phase == running {
		rec.began = w.now - gone
		rec.lastFor(left)
	} else {
		rec.proceed()
	}
}

// Suspend sets a's action aside, with the time that its stage has left, and
// reports whether it had one. The agent rests until it is started or resumed.
// A stage that a part holds, such as a walk, is begun again on resuming; one
// that suspends itself is over; and one that awaits a message can still get it.
func (a Agent) Suspend() bool {
	rec := a.live()
	if rec.action == nil || rec.pin() != nil {
		return false
	}
	gone, left := rec.freeze()
	rec.setAside(frame{activity: rec.activity, suspended: true, gone: gone, left: left, received: Copies(a.Received())})
	return true
}

// SuspendFor suspends a's action, runs another once through, and then resumes.
// It reports whether a had an action; if not, it goes back to rest afterwards.
func (a Agent) SuspendFor(action *Action, args ...Value) bool {
	rec := a.live()
	if rec.pin() != nil {
		return false
	}
	had := a.Suspend()
	if !had {
		rec.setAside(frame{suspended: true})
	}
	a.Start(action, args...)
	rec.nested.frames[len(rec.nested.frames)-1].interlude = true
	return had
}

// Resume drops what a is doing and takes up the action it last suspended. It
// reports whether there was one.
func (a Agent) Resume() bool {
	rec := a.live()
	if !slices.ContainsFunc(rec.frames(), func(f frame) bool { return f.suspended }) {
		return false
	}
	if rec.halt(); rec.dropCallers() {
		rec.activity = activity{}
		return true
	}
	f := rec.takeUp()
	rec.nested.received = f.received
	rec.thaw(f.gone, f.left)
	return true
}

// Pause stops the clock for all that a is doing or has set aside, until each Pause
// has had its Unpause. It is for parts, between events. Unlike a suspended agent, a
// paused one keeps its action, and can be interrupted; an action that it is started
// on afterwards is not paused.
func (a Agent) Pause() {
	rec := a.live()
	rec.nesting().pauses++
	for i := range rec.nested.frames {
		rec.nested.frames[i].paused = true
	}
	if rec.action != nil {
		rec.began, rec.ends = rec.freeze()
		rec.paused = true
	}
}

// Unpause undoes a Pause.
func (a Agent) Unpause() {
	rec := a.live()
	if rec.nesting().pauses = max(0, rec.nesting().pauses-1); rec.nested.pauses > 0 {
		return
	}
	for i := range rec.nested.frames {
		rec.nested.frames[i].paused = false
	}
	if rec.paused {
		rec.paused = false
		rec.thaw(rec.began, rec.ends)
	}
}

// Callers yields the actions that are waiting for a's to end, outermost first.
func (a Agent) Callers(yield func(*Action) bool) {
	frames := a.live().frames()
	first := len(frames)
	for first > 0 && !frames[first-1].suspended {
		first--
	}
	for _, f := range frames[first:] {
		if !yield(f.action) {
			return
		}
	}
}

// Suspensions counts the actions that a has suspended and not resumed.
func (a Agent) Suspensions() (n int) {
	for _, f := range a.live().frames() {
		if f.suspended && f.action != nil {
			n++
		}
	}
	return n
}
