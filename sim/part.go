package sim

import (
	"fmt"
	"math"
	"slices"
)

// A Part is state that lives in a world beside its agents, such as bodies or
// queues. It may also be an [EventHandler], a [Forgetter], a [StageHolder], an
// [InterruptWatcher], a [Sizer] or a [Fetcher].
type Part interface {
	// Reset returns the part to how a new world has it. Setup has not run yet.
	Reset()
	// Save writes the part's logical state: equal states give equal bytes, whatever
	// their history. A part that is not in use writes nothing, and is not loaded.
	Save(*Encoder)
	// Load reads what Save wrote, in a format version up to its own, after a Reset.
	Load(d *Decoder, version int)
}

// An EventHandler is a part that is called back by [World.Schedule].
type EventHandler interface {
	Handle(a Agent, code int, args []Value)
}

// A Forgetter is a part that is told just before an agent is removed.
type Forgetter interface{ Forget(Agent) }

// A StageHolder is a part that is told when a stage given to it by [Agent.Hold]
// ends, and whether that is because it ran its length. The kernel is then in the
// middle of a move, so Release must not change any agent's course.
type StageHolder interface{ Release(a Agent, expired bool) }

// An InterruptWatcher is a part that is told of every interrupt.
type InterruptWatcher interface{ Interrupted(Agent) }

// A PartID names a part in every world of a model.
type PartID uint16

type partDef struct {
	name    string
	version int
	make    func(*World, PartID) Part
}

// AddPart gives every world of m a part. Saves know it by name and format version.
func (m *Model) AddPart(name string, version int, make func(*World, PartID) Part) PartID {
	m.mustBeOpen()
	if m.partNamed(name) != 0 || len(m.parts) == math.MaxUint16 {
		panic(fmt.Sprintf("sim: part %q is added twice, or is one too many", name))
	}
	m.parts = append(m.parts, partDef{name, version, make})
	return PartID(len(m.parts))
}

func (m *Model) partNamed(name string) PartID {
	return PartID(slices.IndexFunc(m.parts, func(p partDef) bool { return p.name == name }) + 1)
}

func (m *Model) partName(id PartID) string {
	if id == 0 {
		return ""
	}
	return m.parts[id-1].name
}

// Part returns w's own copy of a part.
func (w *World) Part(id PartID) Part { return w.parts[id-1] }

// Schedule calls a part's Handle after a delay, unless a is removed first. Within
// an instant it comes after messages and before stages.
func (w *World) Schedule(id PartID, delay Time, a Agent, code int, args ...Value) Timer {
	a.live()
	return w.schedule(delay, partNext, a, id, int32(code), args)
}

// Hold gives a part the stage that a is starting. If the stage runs its length
// it ends with the given outcome; the part may end it sooner with [Agent.EndStage].
func (a Agent) Hold(id PartID, atLength Outcome, to string) {
	rec := a.staged(to)
	rec.holder, rec.outcome = id, atLength
}

// Retime gives the stage that a part holds another end, a length from now, with the
// outcome that it then has.
func (a Agent) Retime(length Time, atLength Outcome) {
	if rec := a.live(); rec.holder != 0 {
		rec.turn++ // in case the stage's function has yet to return its length
		rec.world.queue.remove(rec.ticket())
		rec.outcome = atLength
		rec.lastFor(length)
	}
}

// Later has f called once the event in hand is over, before the stop condition is
// asked. That is when a part may safely pause or interrupt any agent.
func (w *World) Later(f func()) { w.later = append(w.later, f) }

func (w *World) catchUp() {
	for i := 0; i < len(w.later); i++ {
		w.later[i]()
	}
	w.later = w.later[:0]
}
