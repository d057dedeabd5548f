package sim

import (
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/row"
)

// A World is one run of a model.
type World struct {
	// Host is for the program that runs the world. The world never touches it.
	Host any

	model  *Model
	limits Limits
	stop   func(*World) bool
	seed   uint64
	root   chance.Stream
	named  map[string]*chance.Stream

	now            Time
	events, stages uint64
	spawned        uint32
	lastTimer      Timer
	begun, stopped bool
	halted         bool // by a call of Stop, not by the model's condition
	err            error

	agents     []*agent // by slot
	slab       []agent  // records not yet handed out
	ids        []uint32 // by slot, as in the records: a short way to tell who is alive
	fetched    uint64   // keeps the compiler from dropping fetch
	asked      question
	matched    []uint64 // its answer
	cellSlab   []float64
	boxes      []Value
	rosters    []roster // by kind; the first lists all agents
	forgetters []Forgetter
	fetchers   []Fetcher
	watchers   []InterruptWatcher
	parts      []Part

	queue    queue
	mail     []*event // messages for this instant
	mailRead int
	pool     eventPool
	timers   map[Timer]*event

	// The event in hand.
	busy     bool
	actor    Agent
	cause    uint64
	staging  bool // whether the actor's stage function is running
	later    []func()
	handling *event
	phase    *Phase
	// The count of events at which to look at the limits, and at the instant's start.
	checkAt, instantBegan uint64
	turns                 uint64 // of lockstep, which count towards the limit on events
	room                  int64  // the bytes that it may grow by before it is measured
	tooLarge              bool

	observer   func(Record)
	audience   func(Record) // the observer of what is emitted
	supervisor Supervisor
	attempting bool // whether fire is running under the supervisor

	rows row.Table
	rowsDoor
}

// New returns a world at time 0. Its setup runs when it is first advanced.
func New(m *Model, seed uint64) *World {
	m.sealing.Do(m.seal)
	w := &World{model: m, stop: m.Stop, limits: m.Limits.withDefaults(), rosters: make([]roster, len(m.kinds))}
	w.queue.wheel.soon = w.fetchDue
	w.rowsDoor = peek.To(&w.rows)
	for i, def := range m.parts {
		w.parts = append(w.parts, def.make(w, PartID(i+1)))
		if f, ok := w.parts[i].(Forgetter); ok {
			w.forgetters = append(w.forgetters, f)
		}
		if f, ok := w.parts[i].(Fetcher); ok {
			w.fetchers = append(w.fetchers, f)
		}
		if watcher, ok := w.parts[i].(InterruptWatcher); ok {
			w.watchers = append(w.watchers, watcher)
		}
	}
	w.Reset(seed)
	return w
}

// Reset makes w equal to a new world with that seed, and keeps its memory and
// its observer. Handles from before must not be used again.
func (w *World) Reset(seed uint64) {
	w.seed, w.root = seed, chance.New(seed)
	for name, stream := range w.named {
		*stream = w.root.Named(name)
	}
	w.now, w.events, w.stages, w.spawned, w.lastTimer = 0, 0, 0, 0, 0
	w.begun, w.stopped, w.err = false, false, nil
	w.checkAt, w.instantBegan, w.turns, w.halted, w.later = 0, 0, 0, false, w.later[:0]
	w.room, w.tooLarge = w.limits.Size, false
	w.idle()
	w.rows.Unsettled, w.asked.field = true, nil

	clear(w.boxes)
	w.agents, w.rows.Rows, w.ids, w.boxes = w.agents[:0], w.rows.Rows[:0], w.ids[:0], w.boxes[:0]
	for i := range w.rosters {
		r := &w.rosters[i]
		r.handles, r.gaps, r.free, r.removed = r.handles[:0], r.gaps[:0], r.free[:0], 0
	}
	w.dropEvents()
	w.admit(w.model.kinds[0], selfID).rec.stream = w.root.Split(0) // ids start at 1
	for _, p := range w.parts {
		p.Reset()
	}
}

func (w *World) dropEvents() {
	w.queue.reset()
	w.mail, w.mailRead = w.mail[:0], 0
	w.pool.free = append(w.pool.free[:0], w.pool.all...)
	clear(w.timers)
}

// Model returns the model that w was made from.
func (w *World) Model() *Model { return w.model }

// Seed returns the seed that w began with.
func (w *World) Seed() uint64 { return w.seed }

// Now returns the present moment.
func (w *World) Now() Time { return w.now }

// Events counts the events so far. The one in hand has this count as its id.
func (w *World) Events() uint64 { return w.events }

// Stages counts the stages started so far.
func (w *World) Stages() uint64 { return w.stages }

// Self returns the agent that stands for the world. It is not counted or listed
// among the others.
func (w *World) Self() Agent { return Agent{w.agents[0], selfID} }

// Random returns the stream of the agent whose callback is running, or the
// world's own if there is none or it has been removed.
func (w *World) Random() *chance.Stream {
	if w.actor.Alive() {
		return &w.actor.rec.stream
	}
	return &w.agents[0].stream
}

// Stream returns a stream that depends only on the seed and its name, so that
// runs with different settings can share one source of chance.
func (w *World) Stream(name string) *chance.Stream {
	stream := w.named[name]
	if stream == nil {
		if w.named == nil {
			w.named = map[string]*chance.Stream{}
		}
		stream = new(w.root.Named(name))
		w.named[name] = stream
	}
	return stream
}
