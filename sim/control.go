package sim

import "github.com/folkwork/folkwork/internal/problem"

// Start switches a to an action, without going through recover. The first stage
// is an event of its own, at this instant.
func (a Agent) Start(action *Action, args ...Value) {
	rec := a.live()
	if rec.pin() != nil {
		return
	}
	rec.divert()
	rec.dropCallers()
	rec.enter(action, args)
	rec.proceed()
}

// Rest leaves a with no action. It still answers messages.
func (a Agent) Rest() {
	rec := a.live()
	if rec.pin() != nil {
		return
	}
	rec.halt()
	if a.rec.world.observer != nil && rec.action != nil {
		a.rec.world.report(Record{What: Ended, Agent: a, Name: rec.action.Name, Outcome: Interrupted})
	}
	rec.dropCallers()
	rec.activity = activity{args: rec.args[:0]}
}

// Interrupt cuts a's stage short and sends it through recover, after which its
// action ends as Interrupted. If the action has no recover, the nearest one that
// called it and has is interrupted. Interrupt reports whether there was any.
func (a Agent) Interrupt() bool {
	if !a.Alive() || a.rec.action == nil {
		return false
	}
	rec, w := a.rec, a.rec.world
	depth := rec.recoverable()
	if depth < 0 {
		return false
	}
	rec.divert()
	for range depth {
		rec.returnToCaller(Interrupted)
	}
	if w.observer != nil {
		w.report(Record{What: Cut, Agent: a, Name: rec.action.Name, Stage: rec.action.stages[rec.stage].name})
	}
	rec.stage, rec.phase, rec.last, rec.paused = rec.action.recoverStage(), due, Interrupted, false
	rec.proceed()
	for _, watcher := range w.watchers {
		watcher.Interrupted(a)
	}
	return true
}

// End ends a's action now, as Done or Failed.
func (a Agent) End(outcome Outcome) {
	if rec := a.live(); rec.action != nil {
		rec.divert()
		rec.phase, rec.outcome = ending, outcome
		rec.proceed()
	}
}

// EndStage ends a's running stage now, as if its time were up. Any values given
// are what a has then received.
func (a Agent) EndStage(outcome Outcome, received ...Value) {
	if rec := a.live(); rec.phase == running {
		if len(received) > 0 {
			rec.nesting().received = appendCopies(rec.nesting().received[:0], received)
		}
		rec.divert()
		rec.outcome = outcome
		rec.proceed()
	}
}

// Jump ends a's stage now, and goes on from the named stage of the same action.
func (a Agent) Jump(stage string) {
	rec := a.live()
	if rec.action == nil {
		failf("%s has no action to jump within", a)
	}
	to := rec.action.stageNamed(stage)
	if to < 0 || to == rec.action.recoverStage() {
		var names []string
		for _, s := range rec.action.stages[:rec.action.recoverStage()] {
			if s.named {
				names = append(names, s.name)
			}
		}
		failf("%s has no step %q%s", rec.action.Name, stage, problem.Hint(stage, names))
	}
	rec.divert()
	rec.stage, rec.phase = to, due
	rec.proceed()
}

// Await lets msg end the stage that a is starting. If the stage runs its length
// first, its outcome is TimedOut.
func (a Agent) Await(msg Message) {
	rec := a.staged("wait for a message")
	rec.awaits, rec.outcome = msg, TimedOut
}

// staged returns a's record, ready for a wait, if a's own stage function is running.
func (a Agent) staged(to string) *agent {
	rec := a.live()
	if !rec.inStage() || rec.phase != running {
		failf("%s can only %s from a stage of its own", a, to)
	} else if rec.holder != 0 {
		failf("%s cannot %s: its stage is already spent on something else", a, to)
	}
	if rec.nested != nil {
		rec.nested.received = rec.nested.received[:0]
	}
	return rec
}

// Received returns the arguments of the message that ended a's last wait.
func (a Agent) Received() []Value {
	if rec := a.live(); rec.nested != nil {
		return rec.nested.received
	}
	return nil
}

// Outcome returns how a's previous stage ended.
func (a Agent) Outcome() Outcome { return a.live().last }

// Args returns the arguments of a's action. Tables among them are live.
func (a Agent) Args() []Value { return a.live().args }

// Action returns a's action, or nil.
func (a Agent) Action() *Action { return a.live().action }

// Stage returns the name of the stage that a is in or about to start, or "".
func (a Agent) Stage() string {
	rec := a.live()
	if rec.action == nil || rec.phase == ending {
		return ""
	}
	return rec.action.stages[rec.stage].name
}

// Progress returns the share of a's running stage that has gone by, or 0 if the
// stage has no set end.
func (a Agent) Progress() float64 {
	rec := a.live()
	gone, length := rec.world.now-rec.began, rec.ends-rec.began
	if rec.paused {
		gone, length = rec.began, rec.began+rec.ends
	}
	if rec.phase != running || rec.ends == Forever || length == 0 {
		return 0
	}
	return float64(gone) / float64(length)
}

func (rec *agent) inStage() bool { return rec.world.staging && rec.world.actor == rec.handle() }
