package sim

import (
	"fmt"
	"math"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/grow"
	"github.com/folkwork/folkwork/internal/row"
	"github.com/folkwork/folkwork/limit"
)

// An Agent is a handle on one agent of one world. It stays safe to hold after
// the agent is removed, and never comes to mean another. The zero Agent is
// nobody. Handles are comparable.
type Agent struct {
	rec    *agent
	handle uint64 // the slot, then the id
}

func (a Agent) id() uint32 { return uint32(a.handle) }

// selfID is the id inside the world's own record, which is in slot 0. An agent
// that was removed before a snapshot points there too, and so reads as removed.
const selfID = math.MaxUint32

// SelfHandle is the [Agent.Handle] of every world's [World.Self].
const SelfHandle uint64 = selfID

// An agent is the record behind a handle. It stays at one address, and once
// free is reused only for its own kind, so it keeps its cells.
//
// It fills three cache lines: one that is seldom needed, which ends with the activity's
// arguments; one for stages; and one for any callback.
type agent struct {
	timers *event // its delayed messages and part events
	born   Time
	boxes  int32 // where its boxed fields start
	_      [20]byte

	activity
	began, ends Time   // of the running stage
	cause       uint64 // of the stage event
	nested      *nesting
	slot        int32
	turn        uint32 // changes whenever its course does; not saved

	row.Row
	world  *World
	kind   *Kind
	stream chance.Stream
}

// Spawn adds an agent. Its first stage is an event of its own at the present
// moment, so the caller can fill in its fields first.
func (w *World) Spawn(k *Kind) Agent {
	switch {
	case k.model != w.model || k.index == 0:
		failf("cannot spawn a %s in this world", k.name)
	case w.Count(nil) >= w.limits.Agents:
		panic(limit.Errorf("agents", "the world has passed its limit of %d agents", w.limits.Agents))
	case w.spawned == selfID-1:
		failf("the world has used up its agent ids")
	}
	w.spawned++
	a := w.admit(k, w.spawned)
	a.rec.born, a.rec.stream = w.now, w.root.Split(uint64(a.id()))
	if w.observer != nil {
		w.report(Record{What: Spawned, Agent: a})
	}
	if k.Start != nil {
		a.Start(k.Start)
	}
	return a
}

// admit gives an id a record with fresh fields.
func (w *World) admit(k *Kind, id uint32) Agent {
	if id != selfID {
		w.Grow(k.sizeAtBirth())
	}
	slot := len(w.agents)
	if free := &w.rosters[k.index].free; len(*free) > 0 {
		slot, *free = int((*free)[len(*free)-1]), (*free)[:len(*free)-1]
		copy(w.agents[slot].Cells, k.cells)
	} else {
		w.newRecord(k)
	}
	rec := w.agents[slot]
	for i, f := range k.boxes {
		w.boxes[int(rec.boxes)+i] = must(f.typ.Conform(f.initial))
	}
	rec.ID, w.ids[slot] = id, id
	a := Agent{rec, uint64(slot)<<32 | uint64(id)}
	if id != selfID {
		w.rosters[0].add(a)
		for ; k != nil; k = k.parent {
			w.rosters[k.index].add(a)
		}
	}
	return a
}

// newRecord readies the record of the next slot.
func (w *World) newRecord(k *Kind) {
	slot := len(w.agents)
	if len(w.boxes)+len(k.boxes) > math.MaxInt32 {
		failf("the world has no room for more fields")
	}
	if slot < cap(w.agents) && w.agents[:slot+1][slot] != nil { // one is left from before a reset
		w.agents, w.rows.Rows = w.agents[:slot+1], w.rows.Rows[:slot+1]
		old := w.agents[slot]
		cells, args := old.Cells[:0], old.args[:0]
		*old = agent{}
		old.Cells, old.args = cells, args
	} else {
		if len(w.slab) == 0 {
			w.slab = make([]agent, min(4+slot, 1024))
		}
		w.agents, w.rows.Rows, w.slab = grow.Append(w.agents, &w.slab[0]), grow.Append(w.rows.Rows, &w.slab[0].Row), w.slab[1:]
	}
	w.ids = grow.Append(w.ids, 0)
	rec := w.agents[slot]
	cells := rec.Cells
	if n := len(k.cells); cap(cells) < n {
		if len(w.cellSlab) < n {
			w.cellSlab = make([]float64, n*min(4+slot, 256))
		}
		cells, w.cellSlab = w.cellSlab[:0:n], w.cellSlab[n:]
	}
	rec.world, rec.kind, rec.slot, rec.boxes = w, k, int32(slot), int32(len(w.boxes))
	rec.Rank, rec.Kind = k.rank, uint16(k.index)
	rec.Cells = append(cells, k.cells...)
	for range k.boxes {
		w.boxes = grow.Append(w.boxes, Value{})
	}
}

// Remove takes a away, with its timers and the messages on their way to it.
// Removing it again does nothing.
func (a Agent) Remove() {
	if !a.Alive() {
		return
	} else if a.id() == selfID {
		failf("the world cannot be removed")
	}
	rec, w, slot := a.rec, a.rec.world, int32(a.Slot())
	own := &w.rosters[rec.Kind]
	if own.stirred {
		rec.halt()
	}
	for _, f := range w.forgetters {
		f.Forget(a)
	}
	if own.stirred {
		rec.halt() // a part may have set it going
		for rec.timers != nil {
			w.cancel(rec.timers)
		}
	}
	if w.observer != nil {
		w.report(Record{What: Removed, Agent: a})
	}
	if rec.ID, w.ids[slot] = 0, 0; own.stirred {
		rec.activity, rec.nested = activity{args: rec.args[:0]}, nil
	}
	if n := len(rec.kind.boxes); n > 0 {
		clear(w.boxes[rec.boxes:][:n])
	}
	w.rosters[0].drop(w, a.id())
	for k := rec.kind; k != nil; k = k.parent {
		w.rosters[k.index].drop(w, a.id())
	}
	own.free = append(own.free, slot)
}

// stir comes before an agent is given an action, a timer or a pause.
func (rec *agent) stir() { rec.world.rosters[rec.Kind].stirred = true }

// Alive reports whether a is somebody, and has not been removed.
func (a Agent) Alive() bool { return a.rec != nil && a.rec.ID == a.id() }

func (a Agent) live() *agent {
	if !a.Alive() {
		panic(absentError(a)) // cheap enough to be inlined
	}
	return a.rec
}

type absentError Agent

func (e absentError) Error() string { return "cannot use " + Agent(e).absence() }

func (a Agent) absence() string {
	if a.rec == nil {
		return "nobody"
	}
	return fmt.Sprintf("agent %d, which has been removed", a.id())
}

// ID returns n for the nth agent spawned, and 0 for the world and for nobody.
func (a Agent) ID() int64 {
	if a.id() == selfID {
		return 0
	}
	return int64(a.id())
}

// World returns the world that a is or was in.
func (a Agent) World() *World { return a.rec.world }

// Kind returns the kind that a was spawned as.
func (a Agent) Kind() *Kind { return a.live().kind }

// Is reports whether a is alive and of kind k, or of one that extends k.
func (a Agent) Is(k *Kind) bool { return a.Alive() && a.rec.kind.Is(k) }

// Born returns when a was spawned.
func (a Agent) Born() Time { return a.live().born }

// Random returns a's own stream, which depends only on the seed and a's id.
func (a Agent) Random() *chance.Stream { return &a.live().stream }

// Value makes a Value of a. Nobody is nothing.
func (a Agent) Value() Value {
	if a.rec == nil {
		return Value{}
	}
	return Value{math.Float64frombits(a.handle), a.rec}
}

// Slot is a small index that no other living agent has, for parts that keep a
// slice by agent. Slots are reused and not saved, so no result may depend on one.
func (a Agent) Slot() int {
	if a.rec == nil || a.rec.ID != uint32(a.handle) { // live, spelt out so that callers are inlined too
		panic(absentError(a))
	}
	return int(a.handle >> 32)
}

// Handle packs a into 61 bits, for [World.Agent]. Nobody is 0. Like a slot, it
// does not outlast a snapshot.
func (a Agent) Handle() uint64 { return a.handle }

// Agent is the reverse of [Agent.Handle].
func (w *World) Agent(handle uint64) Agent {
	if handle == 0 {
		return Agent{}
	}
	return Agent{w.agents[handle>>32], handle}
}

// String names a for a person, as in "warrior 2".
func (a Agent) String() string {
	switch {
	case a.rec == nil:
		return "nobody"
	case a.id() == selfID:
		return "world"
	case !a.Alive():
		return fmt.Sprintf("removed agent %d", a.id())
	}
	return fmt.Sprintf("%s %d", a.rec.kind.name, a.id())
}

func (rec *agent) handle() Agent { return Agent{rec, uint64(rec.slot)<<32 | uint64(rec.ID)} }
