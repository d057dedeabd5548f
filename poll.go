package folkwork

import (
	"fmt"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// An EventType is a sort of [Event], or a set of them joined by |.
type EventType uint32

// The first nine are the sorts of [sim.Record].
const (
	Spawned EventType = 1 << iota
	Removed
	Began     // the Stage of the action Name starts
	Ended     // the action Name ends, with the outcome Text
	Cut       // the Stage of the action Name is interrupted
	Suspended // the script sets the action Name aside
	Resumed
	Received // the message Name arrives From an agent
	Emitted  // the script emits Name
	Printed  // the script prints Text
	Fault    // an isolated run goes on past the error Text
	Lost     // events have been dropped, since too many were waiting

	AllEvents = Lost<<1 - 1
)

func eventNames() []string {
	return []string{"spawn", "remove", "stage", "end", "interrupt", "suspend", "resume", "message", "emit", "print", "fault", "lost"}
}

// String gives the name of one type, as traces have it.
func (t EventType) String() string {
	for i, name := range eventNames() {
		if t == 1<<i {
			return name
		}
	}
	return fmt.Sprintf("events %#x", uint32(t))
}

// ParseEventType is the reverse of String.
func ParseEventType(name string) (EventType, error) {
	for i, known := range eventNames() {
		if name == known {
			return 1 << i, nil
		}
	}
	return 0, fmt.Errorf("there is no type of event %q%s", name, problem.Hint(name, eventNames()))
}

// An Event is something that has happened.
type Event struct {
	Time              sim.Time
	Type              EventType
	Agent, From       int64
	Name, Stage, Text string
	// Args are valid until the run is next advanced or edited.
	Args []sim.Value
}

// maxEvents bounds the events that wait to be polled.
const maxEvents = 1 << 18

// A mailbox holds the events that wait to be polled.
type mailbox struct {
	wanted EventType
	events []Event
	read   int
	args   []sim.Value
}

// Listen chooses the events that are kept for [Run.Poll]. At first there are none but
// [Fault] and [Lost], which always are. Listening never changes the run.
func (r *Run) Listen(types EventType) {
	r.box.wanted = types
	r.connect()
}

// Poll fills dst with the oldest events that have not been polled, and returns how many.
// It allocates nothing.
func (r *Run) Poll(dst []Event) int {
	n := copy(dst, r.box.events[r.box.read:])
	r.box.read += n
	return n
}

// Watch has f told of everything that happens, which never changes the run.
func (r *Run) Watch(f func(sim.Record)) {
	r.watcher = f
	r.connect()
}

// OnPrint has f given each line that the script prints. Otherwise they are dropped.
func (r *Run) OnPrint(f func(line string)) {
	r.printer = f
	r.connect()
}

// connect has the world and the script report to those who ask, and cost nothing otherwise.
func (r *Run) connect() {
	switch records := r.box.wanted & (Printed - 1); {
	case records == 0:
		r.world.Observe(r.watcher)
	case records == Emitted && r.watcher == nil:
		r.world.ObserveEmitted(r.observe)
	default:
		r.world.Observe(r.observe)
	}
	if r.session.Print = r.printer; r.box.wanted&Printed != 0 {
		r.session.Print = r.print
	}
}

func (r *Run) observe(record sim.Record) {
	if r.watcher != nil {
		r.watcher(record)
	}
	e := Event{Type: 1 << record.What, Agent: record.Agent.ID(), From: record.From.ID(), Name: record.Name, Stage: record.Stage, Args: record.Args}
	if e.Type == Ended {
		e.Text = record.Outcome.String()
	}
	if r.box.wanted&e.Type != 0 {
		r.report(e)
	}
}

func (r *Run) print(line string) {
	if r.printer != nil {
		r.printer(line)
	}
	r.report(Event{Type: Printed, Text: line})
}

func (r *Run) report(e Event) {
	box := &r.box
	if box.read == len(box.events) {
		box.events, box.read, box.args = box.events[:0], 0, box.args[:0]
	} else if box.read > max(len(box.events)/2, 1024) { // the host polls, but never catches up
		box.events, box.read, box.args = box.events[:copy(box.events, box.events[box.read:])], 0, nil
	}
	if len(box.events)-box.read >= maxEvents {
		if box.events[len(box.events)-1].Type == Lost {
			return
		}
		e = Event{Type: Lost}
	}
	first := len(box.args)
	for _, arg := range e.Args {
		if arg.Table() != nil {
			arg = sim.Copies([]sim.Value{arg})[0]
		}
		box.args = append(box.args, arg)
	}
	e.Time, e.Args = r.Now(), box.args[first:len(box.args):len(box.args)]
	box.events = append(box.events, e)
}
