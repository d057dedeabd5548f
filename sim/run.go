package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/folkwork/folkwork/limit"
)

// An Error is a failed run. The world stays failed until it is reset.
type Error struct {
	Time Time
	// Doing names the callback, such as "warrior 2, act of fight". It may be empty.
	Doing string
	// Agent is whose callback it was, and Message what it was handling, if anything.
	Agent   Agent
	Message string
	Err     error
}

// Error tells what failed, when, and in whose callback.
func (e *Error) Error() string {
	if e.Doing == "" {
		return fmt.Sprintf("at %v: %v", e.Time, e.Err)
	}
	return fmt.Sprintf("at %v (%s): %v", e.Time, e.Doing, e.Err)
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

func failf(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

func must(v Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return v
}

// Run fires every event due by until, and leaves the clock there. It ends sooner,
// at the last event, if the model's Stop holds or nothing is pending.
func (w *World) Run(until Time) error {
	return w.guard(func() {
		if w.fire(until, math.MaxUint64); !w.Done() {
			w.moveTo(until)
		}
	})
}

// Advance lets a slice of time pass, as a game does for each frame. Unlike Run,
// it moves the clock when nothing is pending, since input may yet come.
func (w *World) Advance(slice Time) error {
	return w.guard(func() {
		until := w.now.plus(slice)
		if w.fire(until, math.MaxUint64); !w.stopped && until != Forever {
			w.moveTo(until)
		}
	})
}

// Step fires the next event, if the run has not ended.
func (w *World) Step() error {
	return w.guard(func() { w.fire(Forever, 1) })
}

// Do runs f between events, for outside input or to look at the world, and
// returns the error if f breaks a rule. What f sends is handled when the world is
// next advanced.
func (w *World) Do(f func()) error { return w.guard(f) }

// LimitEvents replaces the model's bound on the events of a run.
func (w *World) LimitEvents(n uint64) {
	w.limits.Events, w.checkAt, w.turns = cmp.Or(n, 1<<63), 0, 0
}

// Stop ends the run once the event in hand is over.
func (w *World) Stop() { w.stopped, w.halted = true, true }

// Recheck asks the model's stop condition again, for a world that has been restored
// under another model. One that was ended by a call of Stop stays ended.
func (w *World) Recheck() error {
	return w.guard(func() {
		w.stopped = w.halted
		w.settle()
	})
}

// Stopped reports whether the run was ended by Stop, the model's or the world's.
func (w *World) Stopped() bool { return w.stopped }

// Done reports whether the run has stopped, failed, or has nothing pending.
func (w *World) Done() bool {
	return w.err != nil || w.stopped || w.begun && w.Next() == Forever
}

// Next returns the time of the next event, or Forever.
func (w *World) Next() Time {
	if w.nextMail() != nil {
		return w.now
	}
	return w.queue.next()
}

// guard runs f after setup, and turns a callback's panic into the world's error.
func (w *World) guard(f func()) (err error) {
	if w.err != nil {
		return w.err
	} else if w.busy {
		return errors.New("sim: a world cannot be advanced from its own callback")
	}
	defer func() {
		if r := recover(); r != nil {
			cause, ok := r.(error)
			if _, bug := r.(runtime.Error); bug || !ok {
				panic(r)
			}
			w.err = &Error{w.now, w.doing(), w.actor, w.handled(), cause}
			err = w.err
		}
		w.idle()
	}()
	w.busy = true
	if !w.begun {
		w.begin()
	}
	w.catchUp()
	f()
	w.catchUp()
	return nil
}

func (w *World) idle() {
	w.busy, w.actor, w.cause, w.staging, w.handling, w.phase = false, Agent{}, 0, false, nil, nil
}

func (w *World) begin() {
	w.begun, w.actor = true, w.Self()
	if start := w.model.kinds[0].Start; start != nil {
		w.actor.Start(start)
	}
	if w.model.Setup != nil {
		w.model.Setup(w)
	}
	w.settle()
}

// settle follows every event.
func (w *World) settle() {
	if len(w.later) > 0 {
		w.catchUp()
	}
	if w.actor = (Agent{}); w.stop == nil {
		w.rows.Unsettled = false
	} else if w.stop(w) {
		w.stopped = true
	}
}

func (w *World) doing() string {
	switch rec := w.actor.rec; {
	case w.actor.id() == 0:
		return ""
	case w.events == 0:
		return "setup"
	case w.phase != nil:
		return fmt.Sprintf("%s, phase %s", w.actor, w.phase.Name)
	case w.handled() != "":
		return fmt.Sprintf("%s, on %s", w.actor, w.handled())
	case !w.actor.Alive() || rec.action == nil:
		return w.actor.String()
	case rec.phase == ending:
		return fmt.Sprintf("%s, after %s", w.actor, rec.action.Name)
	default:
		return fmt.Sprintf("%s, %s of %s", w.actor, w.actor.Stage(), rec.action.Name)
	}
}

func (w *World) handled() string {
	if w.handling == nil || w.handling.part != 0 {
		return ""
	}
	return w.model.messageName(Message(w.handling.code))
}

func (w *World) moveTo(t Time) {
	if t > w.now {
		w.now, w.instantBegan = t, w.events
	}
}

// fire fires up to n events that are due by until.
func (w *World) fire(until Time, n uint64) {
	if w.supervisor != nil && !w.attempting {
		w.fireSupervised(until, n)
		return
	}
	for last := w.events + n; w.events != last && !w.stopped; {
		if q := &w.queue; len(w.mail) > 0 && w.now <= until {
			if !w.readMail() {
				continue
			}
		} else {
			if q.count == 0 {
				q.draw(until)
			}
			if q.count == 0 || q.first().at > until {
				break
			}
			first := q.pop()
			if w.moveTo(first.at); first.ticket&1 == 0 {
				w.wake(w.agents[first.ticket>>1])
			} else {
				e := w.pool.all[first.ticket>>1]
				w.unlink(e)
				w.deliver(e)
			}
		}
		if w.rows.Unsettled || len(w.later) > 0 {
			w.settle()
		}
	}
}

// readMail takes the first unread message, and reports whether its agent was there for it.
func (w *World) readMail() bool {
	e := w.mail[w.mailRead]
	if w.mailRead++; w.mailRead == len(w.mail) {
		w.mail, w.mailRead = w.mail[:0], 0
	} else if w.mailRead > 1024 && w.mailRead > len(w.mail)/2 {
		w.mail, w.mailRead = w.mail[:copy(w.mail, w.mail[w.mailRead:])], 0
	}
	if !w.Agent(e.to).Alive() {
		w.pool.recycle(e)
		return false
	}
	w.deliver(e)
	return true
}

// nextMail returns the first unread message whose agent is alive, or nil.
func (w *World) nextMail() *event {
	for ; w.mailRead < len(w.mail); w.mailRead++ {
		e := w.mail[w.mailRead]
		if w.Agent(e.to).Alive() {
			return e
		}
		w.pool.recycle(e)
	}
	w.mail, w.mailRead = w.mail[:0], 0
	return nil
}

// count numbers the event that is about to fire.
func (w *World) count(actor Agent, cause uint64) {
	w.actor, w.cause = actor, cause
	if w.events++; w.events >= w.checkAt {
		w.checkLimits()
	}
}

// Errors that a run's error wraps when it passes a limit on events.
var (
	ErrEventLimit = errors.New("the run has passed its limit")
	ErrNoProgress = errors.New("time has stopped")
)

func (w *World) checkLimits() {
	if w.events+w.turns > w.limits.Events {
		panic(limit.Errorf("events", "%w of %d events", ErrEventLimit, w.limits.Events))
	}
	if n := w.events - w.instantBegan; n > uint64(w.limits.Instant+100*w.Count(nil)) {
		const cause = "stages of no length, or messages that answer each other, are going round in a loop (an action with no next starts again)"
		panic(limit.Errorf("instant", "%w: %d events at one instant; %s", ErrNoProgress, n, cause))
	}
	w.Grow(64 << 10) // parts grow without a word
	w.checkAt = min(w.events|1023+1, w.limits.Events+1)
}
