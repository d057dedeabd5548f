package sim

// maxNested bounds the actions that one agent has called or suspended.
const maxNested = 1000

// nesting is the state that few agents need.
type nesting struct {
	frames   []frame
	received []Value
}

// A frame is an action set aside: suspended, or waiting for one that it called.
type frame struct {
	activity
	suspended  bool
	gone, left Time // of a suspended stage
}

func (rec *agent) nesting() *nesting {
	if rec.nested == nil {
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

func (rec *agent) dropCallers() {
	for rec.called() {
		rec.takeUp()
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

// Suspend sets a's action aside, with the time that its stage has left, and
// reports whether it had one. The agent rests until it is started or resumed.
// A stage that a part holds, such as a walk, is begun again on resuming; one
// that suspends itself is over.
func (a Agent) Suspend() bool {
	rec, w := a.live(), a.rec.world
	if rec.action == nil {
		return false
	}
	f := frame{activity: rec.activity, suspended: true}
	switch {
	case rec.phase != running:
	case rec.inStage():
		f.phase, f.awaits, f.holder = over, 0, 0
	case rec.holder != 0:
		f.phase, f.awaits, f.holder, f.outcome = due, 0, 0, Done
	case rec.ends == Forever:
		f.left = Forever
	default:
		f.gone, f.left = w.now-rec.began, rec.ends-w.now
	}
	rec.halt()
	if w.observer != nil {
		w.report(Record{What: Suspended, Agent: a, Name: rec.action.Name, Stage: a.Stage()})
	}
	rec.setAside(f)
	return true
}

// Resume drops what a is doing and takes up the action it last suspended. It
// reports whether there was one.
func (a Agent) Resume() bool {
	rec, w := a.live(), a.rec.world
	if a.Suspensions() == 0 {
		return false
	}
	rec.halt()
	rec.dropCallers()
	f := rec.takeUp()
	if w.observer != nil {
		w.report(Record{What: Resumed, Agent: a, Name: rec.action.Name, Stage: a.Stage()})
	}
	if f.phase == running {
		rec.began = w.now - f.gone
		rec.lastFor(f.left)
	} else {
		rec.proceed()
	}
	return true
}

// Suspensions counts the actions that a has suspended and not resumed.
func (a Agent) Suspensions() (n int) {
	for _, f := range a.live().frames() {
		if f.suspended {
			n++
		}
	}
	return n
}
