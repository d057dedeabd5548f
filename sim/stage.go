package sim

// A phase is where an agent stands towards its stage.
type phase uint8

const (
	due     phase = iota // the stage starts at the agent's next event
	running              // the stage ends at that event, or waits for a called action
	over                 // the stage has ended; what follows starts at that event
	ending               // the action ends at that event
	phases
)

// An activity is an agent's place in an action.
type activity struct {
	args    []Value
	action  *Action
	awaits  Message // ends the stage early
	stage   int16
	holder  PartID // is told when the stage ends
	phase   phase
	outcome Outcome // that the stage or action will end with
	last    Outcome // of the stage before
	paused  bool    // it has no event, and its stage's times are lengths: gone and left
}

// wake moves an agent on to its next stage.
func (w *World) wake(rec *agent) {
	w.count(rec.handle(), rec.cause)
	stage := &rec.action.stages[rec.stage]
	switch {
	case rec.phase == running && stage.then >= 0 && rec.undisturbed() && w.observer == nil:
		rec.stage, rec.last, stage = stage.then, stage.leaves, stage.next
	case rec.phase != due:
		if !w.moveOn(rec) {
			return
		}
		stage = &rec.action.stages[rec.stage]
	}
	rec.phase, rec.outcome, rec.began, rec.ends = running, Done, w.now, w.now
	w.stages++
	if w.observer != nil {
		w.reportStage(rec)
	}
	turn := rec.turn
	w.staging = true
	length := stage.run(w.actor)
	w.staging = false
	switch q, ends := &w.queue, w.now+length; {
	case rec.turn != turn:
	case ends < w.now || ends == Forever:
		rec.lastFor(length)
	case q.count < q.room: // the rest is lastFor, for an agent that is known to have no event
		rec.ends, rec.cause = ends, w.events
		q.insert(entry{ends, rec.ticket(), stageNext})
	default:
		rec.ends, rec.cause = ends, w.events
		q.add(w.now, entry{ends, rec.ticket(), stageNext})
	}
}

//go:noinline
func (w *World) reportStage(rec *agent) {
	w.report(Record{What: Began, Agent: w.actor, Name: rec.action.Name, Stage: rec.action.stages[rec.stage].name, Args: rec.args})
}

// undisturbed reports whether nothing but the action itself has a say in what
// follows the running stage, so that wake can take a short cut past moveOn.
func (rec *agent) undisturbed() bool {
	return rec.holder == 0 && rec.outcome == Done && rec.nested == nil && rec.kind.Planner == nil
}

// moveOn leaves a stage, and reports whether the next one is to start in this event.
func (w *World) moveOn(rec *agent) bool {
	if rec.phase == running {
		rec.leaveStage(true)
	}
	if rec.phase == over {
		rec.follow()
	}
	if rec.phase == ending && !w.conclude(rec) {
		return false
	}
	if rec.phase != due { // an action with no stages, or a caller whose stage is over
		rec.proceed()
	}
	return rec.phase == due
}

// lastFor schedules the end of the running stage.
func (rec *agent) lastFor(length Time) {
	w := rec.world
	if rec.ends, rec.cause = w.now.plus(length), w.events; rec.ends != Forever {
		rec.wakeAt(rec.ends)
	}
}

// proceed schedules the agent's next move for this instant.
func (rec *agent) proceed() {
	if w := rec.world; !rec.paused {
		rec.cause = w.events
		rec.wakeAt(w.now)
	}
}

// wakeAt gives the agent its one event, in place of any that it has.
func (rec *agent) wakeAt(at Time) {
	q, e := &rec.world.queue, entry{at, rec.ticket(), stageNext}
	if q.remove(e.ticket); q.count < q.room {
		q.insert(e)
	} else {
		q.add(rec.world.now, e)
	}
}

// leaveStage ends the running stage where it stands.
func (rec *agent) leaveStage(expired bool) {
	rec.phase, rec.awaits = over, 0
	if rec.holder != 0 {
		holder := rec.world.parts[rec.holder-1].(StageHolder)
		rec.holder = 0
		holder.Release(rec.handle(), expired)
	}
}

// halt ends whatever the agent was about to do.
func (rec *agent) halt() {
	rec.world.queue.remove(rec.ticket())
	rec.divert()
}

// divert is halt for a caller that will proceed, which replaces the pending event.
func (rec *agent) divert() {
	if rec.turn++; rec.phase == running {
		rec.leaveStage(false)
	}
}

// follow picks what comes after a stage that is over.
func (rec *agent) follow() {
	rec.last = rec.outcome
	switch recover := rec.action.recoverStage(); {
	case rec.stage == recover:
		rec.phase, rec.outcome = ending, Interrupted
	case rec.action.stages[rec.stage].branch[rec.outcome] != 0:
		rec.phase, rec.stage = due, rec.action.stages[rec.stage].branch[rec.outcome]-1
	case rec.outcome == Failed || rec.outcome == Interrupted:
		rec.phase = ending
	case rec.stage+1 == recover:
		rec.phase, rec.outcome = ending, Done
	default:
		rec.phase, rec.stage = due, rec.stage+1
	}
}

// conclude ends the action and finds the next. It reports false if the agent's
// course is already set, or it has nothing more to do.
func (w *World) conclude(rec *agent) bool {
	me, outcome, turn := rec.handle(), rec.outcome, rec.turn
	if w.observer != nil {
		w.report(Record{What: Ended, Agent: me, Name: rec.action.Name, Outcome: outcome})
	}
	if rec.called() {
		rec.returnToCaller(outcome)
		return true
	}
	var choice Choice
	if next := rec.action.Next; next != nil && !rec.inInterlude() {
		choice = next(me, outcome)
	}
	if rec.nested != nil && choice.Action == nil && !choice.Rest && rec.turn == turn && me.Resume() {
		return false
	}
	if planner := rec.kind.Planner; planner != nil && choice.Action == nil && !choice.Rest && rec.turn == turn {
		choice = planner(me, outcome)
	}
	switch {
	case rec.turn != turn:
		return false
	case choice.Rest:
		rec.activity = activity{args: rec.args[:0]}
		return false
	case choice.Action != nil:
		rec.enter(choice.Action, choice.Args)
	default:
		rec.rewind()
	}
	rec.last = outcome
	return true
}

// enter puts the agent before the first stage of an action.
func (rec *agent) enter(action *Action, args []Value) {
	if action == nil || action.stages == nil {
		failf("%s was given an action that no kind has declared", rec.handle())
	}
	rec.stir()
	rec.activity = activity{action: action, args: appendCopies(rec.args[:0], args)}
	rec.rewind()
}

func (rec *agent) rewind() {
	rec.stage, rec.phase, rec.outcome = 0, due, Done
	if rec.action.recoverStage() == 0 {
		rec.phase = ending
	}
}
