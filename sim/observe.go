package sim

// What is the sort of thing that a [Record] tells of.
type What uint8

// The sorts of record.
const (
	Spawned   What = iota
	Removed        // Agent is still alive while the observer runs
	Began          // a Stage of the action Name starts, with the action's Args
	Ended          // the action Name ends, with an Outcome
	Cut            // a Stage of the action Name is interrupted
	Suspended      // the action Name is set aside
	Resumed        // the action Name is taken up again
	Received       // the message Name arrives From an agent, with Args
	Emitted        // the model raises an event of its own, Name, with Args
)

// String gives the name that traces have for it.
func (w What) String() string {
	return [...]string{"spawn", "remove", "stage", "end", "interrupt", "suspend", "resume", "message", "emit"}[w]
}

// A Record tells an observer of something as it happens.
type Record struct {
	Time Time
	// Event is the id of the event in hand, and Cause the id of the one that
	// scheduled it. Setup is 0.
	Event, Cause uint64
	What         What
	Agent, From  Agent
	Name, Stage  string
	Outcome      Outcome
	// Args is valid until the observer returns.
	Args []Value
}

// Observe has f told of everything that happens, in place of any earlier
// observer. f may read the world, and must not change it.
func (w *World) Observe(f func(Record)) { w.observer, w.audience = f, f }

// ObserveEmitted is Observe for only the model's own events, which leaves all others as
// cheap as they are with no observer.
func (w *World) ObserveEmitted(f func(Record)) { w.observer, w.audience = nil, f }

// Emit tells the observer of an event of the model's own.
func (w *World) Emit(name string, args ...Value) {
	if w.audience != nil {
		r := Record{Time: w.now, Event: w.events, Cause: w.cause, What: Emitted, Agent: w.actor, Name: name}
		r.Args = appendCopies(nil, args)
		w.audience(r)
	}
}

// Causes yields, in no order and perhaps more than once, the id of every event that a later
// [Record] may still give as its Cause. An observer can forget all other events.
func (w *World) Causes(yield func(event uint64) bool) {
	for _, rec := range w.agents {
		if !yield(rec.cause) {
			return
		}
		for e := rec.timers; e != nil; e = e.next {
			if !yield(e.cause) {
				return
			}
		}
	}
	for _, e := range w.mail[w.mailRead:] {
		if !yield(e.cause) {
			return
		}
	}
}

func (w *World) report(r Record) {
	r.Time, r.Event, r.Cause = w.now, w.events, w.cause
	w.observer(r)
}

// A Span is one stage in an agent's life.
type Span struct {
	Action, Stage string
	// End is Forever while the stage runs.
	Start, End Time
	// Event started the stage, and Cause scheduled that event.
	Event, Cause uint64
	Interrupted  bool
}

// A Timeline keeps each agent's stages, by agent id. Make one, and give its
// Record method to [World.Observe].
type Timeline map[int64][]Span

// Record adds r to the timeline.
func (t Timeline) Record(r Record) {
	if r.What == Spawned || r.What == Received || r.What == Emitted {
		return
	}
	id := r.Agent.ID()
	if spans := t[id]; len(spans) > 0 && spans[len(spans)-1].End == Forever {
		last := &spans[len(spans)-1]
		last.End, last.Interrupted = r.Time, r.What == Cut
	}
	if r.What == Began || r.What == Resumed && r.Agent.rec.phase == running {
		t[id] = append(t[id], Span{Action: r.Name, Stage: r.Stage, Start: r.Time, End: Forever, Event: r.Event, Cause: r.Cause})
	}
}
