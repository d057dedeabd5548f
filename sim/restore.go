package sim

import (
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/folkwork/folkwork/limit"
)

// Changes tells how a snapshot was fitted to a model other than its own. It is
// empty when the two match.
type Changes struct {
	// Notes are adaptations that lose nothing, such as a new field.
	Notes []string
	// Lost are data that the model has no place for, other than Orphans.
	Lost []string
	// Orphans are saved field values that the model has no place for, by agent.
	Orphans []Orphan
}

// An Orphan is the saved value of a field that is gone or has changed its type.
type Orphan struct {
	Agent Agent
	Field string
	Value Value
	// Misfit says why the field, if it is still there, cannot hold the value.
	Misfit error
}

// Restore makes a world from a snapshot. Kinds, fields, actions, steps, messages
// and parts are matched by name. New fields take their defaults, and an agent
// whose action or step is gone starts afresh. The caller decides whether what
// the changes lose is acceptable.
func Restore(m *Model, snapshot []byte) (w *World, changes Changes, err error) {
	defer func() {
		if r := recover(); r != nil {
			cause, ok := r.(error)
			if _, bug := r.(runtime.Error); bug || !ok {
				panic(r)
			}
			w, changes, err = nil, Changes{}, cause
		}
	}()
	l := loader{Decoder: Decoder{buf: snapshot, changes: &changes}, model: m}
	if version := l.Int(); version != snapshotVersion {
		failf("the saved state has format %d, and this version reads format %d", version, snapshotVersion)
	}
	w = New(m, uint64(l.Int()))
	l.world = w
	l.load()
	return w, changes, nil
}

type loader struct {
	Decoder
	model *Model
	// afresh holds the action that each displaced agent starts again with, or nil.
	afresh    map[*agent]*Action
	displaced []*agent
}

// A savedKind is a kind as the snapshot has it, with what the model makes of it.
type savedKind struct {
	name   string
	kind   *Kind
	names  []string
	fields []*Field
}

func (l *loader) load() {
	w := l.world
	w.dropEvents()
	w.agents[0].timers = nil
	w.events = uint64(l.between(0, math.MaxInt64, "event count"))
	w.instantBegan = uint64(l.between(0, int64(w.events), "event count"))
	w.now = Time(l.between(0, int64(Forever-1), "time"))
	w.stages = uint64(l.Int())
	w.spawned = uint32(l.between(0, selfID-1, "agent count"))
	w.lastTimer = Timer(l.between(0, 1<<62, "timer"))
	w.begun, w.stopped, w.halted = l.Bool(), l.Bool(), l.Bool()

	l.afresh = map[*agent]*Action{}
	l.agents(l.kinds())
	for range l.Len() {
		*w.Stream(l.Name()) = l.stream()
	}
	l.pending()
	l.parts()
	l.Require(len(l.buf) == 0, "ending")

	for _, rec := range l.displaced {
		if action := l.afresh[rec]; action != nil {
			rec.handle().Start(action, rec.args...)
		} else {
			rec.handle().Rest()
		}
		for _, watcher := range w.watchers {
			watcher.Interrupted(rec.handle())
		}
	}
	l.matchTicks()
	w.catchUp()
}

func (l *loader) kinds() (kinds []savedKind) {
	for range l.Len() {
		saved := savedKind{name: l.Name()}
		saved.kind = l.model.KindNamed(saved.name)
		l.Require((saved.kind == l.model.kinds[0]) == (len(kinds) == 0), "kind")
		for range l.Len() {
			saved.names = append(saved.names, l.Name())
		}
		if saved.kind != nil {
			for _, name := range saved.names {
				saved.fields = append(saved.fields, saved.kind.FieldNamed(name))
			}
			for _, f := range saved.kind.fields {
				if !slices.Contains(saved.names, f.name) {
					l.Note("%s.%s is new, and takes its default", saved.name, f.name)
				}
			}
		}
		kinds = append(kinds, saved)
	}
	l.Require(len(kinds) > 0, "kind")
	return kinds
}

func (l *loader) agents(kinds []savedKind) {
	w := l.world
	agents, of := []Agent{w.Self()}, []*savedKind{&kinds[0]}
	count, id := l.Len(), int64(0)
	if count > w.limits.Agents {
		panic(limit.Errorf("agents", "the save has %d agents, past the limit of %d", count, w.limits.Agents))
	}
	for range count {
		id = l.between(id+1, int64(w.spawned), "agent")
		saved := &kinds[l.between(1, int64(len(kinds)-1), "kind")]
		var a Agent
		if saved.kind != nil {
			a = w.admit(saved.kind, uint32(id))
		} else {
			l.Lose("the agents of kind %s, which is gone", saved.name)
		}
		agents, of = append(agents, a), append(of, saved)
	}
	for i, a := range agents {
		l.agent(a, of[i])
	}
}

// agent reads one agent's state. If a is nobody, the state is dropped.
func (l *loader) agent(a Agent, saved *savedKind) {
	rec := a.rec
	if rec == nil {
		rec = &agent{world: l.world}
	}
	rec.born, rec.stream = Time(l.between(0, int64(l.world.now), "birth")), l.stream()
	for i, name := range saved.names {
		orphan := Orphan{Agent: a, Field: name, Value: l.Value()}
		if a.rec == nil {
			continue
		} else if f := saved.fields[i]; f != nil {
			if orphan.Misfit = f.Set(a, orphan.Value); orphan.Misfit == nil {
				continue
			}
		}
		l.changes.Orphans = append(l.changes.Orphans, orphan)
	}
	rec.stir()
	var phase phase
	if rec.activity, phase = l.activity(rec); phase == running {
		rec.began = Time(l.between(0, int64(l.world.now), "stage"))
		rec.ends = Time(l.between(0, int64(Forever), "stage"))
		l.Require(rec.ends >= l.world.now || rec.paused || rec.action == nil, "stage")
	}
	if received := l.values(0); received != nil {
		rec.nesting().received = received
	}
	if pauses := l.between(0, 1<<16, "pause"); pauses > 0 {
		rec.nesting().pauses = int(pauses)
	}
	var frames []frame
	for range l.Len() {
		var f frame
		f.activity, _ = l.activity(rec)
		f.suspended = l.Bool()
		f.gone, f.left = Time(l.between(0, int64(l.world.now), "stage")), Time(l.between(0, int64(Forever), "stage"))
		f.interlude, f.received = l.Bool(), l.values(0)
		frames = append(frames, f)
	}
	if _, displaced := l.afresh[rec]; displaced || a.rec == nil {
		return
	}
	for _, f := range frames {
		resting := f.action == nil && f.suspended && f.interlude
		l.Require(resting || f.action != nil && f.holder == 0 && (f.suspended || f.phase == over), "nested action")
		rec.nesting().frames = append(rec.nesting().frames, f)
	}
	l.Require(rec.action != nil || !rec.called(), "nested action")
}

// activity reads a place in an action, and also returns the phase as saved.
func (l *loader) activity(rec *agent) (a activity, saved phase) {
	if !l.Bool() {
		return activity{}, due
	}
	action, stage, stages := l.Name(), l.Name(), l.Int()
	a.phase = phase(l.between(0, int64(phases-1), "phase"))
	a.outcome, a.last = Outcome(l.between(0, int64(outcomes-1), "outcome")), Outcome(l.between(0, int64(outcomes-1), "outcome"))
	a.paused = l.Bool()
	awaits, holder := l.Name(), l.Name()
	a.awaits, a.holder, a.args = Message(slices.Index(l.model.messages, awaits)+1), l.model.partNamed(holder), l.values(0)
	if rec.kind == nil {
		return activity{}, a.phase
	}
	if a.holder != 0 {
		_, holds := l.world.Part(a.holder).(StageHolder)
		l.Require(holds && a.phase == running, "stage")
	}
	if a.action = rec.kind.actionOnceNamed(action); a.action != nil {
		if a.action.Name != action {
			l.Note("the action %s.%s is now %s", rec.kind.name, action, a.action.Name)
		}
		a.stage = a.action.stageNamed(stage)
	}
	switch {
	case a.action == nil:
		l.Note("the action %s.%s is gone; agents in it start afresh", rec.kind.name, action)
		l.displace(rec, rec.kind.Start)
		a.args, a.stage = nil, 0
	case a.stage < 0, a.phase == due && a.action.stages[a.stage].run == nil,
		!a.action.stages[a.stage].named && stages != int64(len(a.action.stages)),
		a.awaits == 0 && awaits != "", a.holder == 0 && holder != "":
		l.Note("%s of %s.%s has changed; agents in it start afresh", stage, rec.kind.name, action)
		l.displace(rec, a.action)
		a.stage = 0
	}
	return a, a.phase
}

// displace has rec start again, once its parts are loaded and can let go of it.
// If it was within several actions, it starts as a new agent of its kind would.
func (l *loader) displace(rec *agent, action *Action) {
	if _, again := l.afresh[rec]; !again {
		l.displaced = append(l.displaced, rec)
	}
	if rec.action != nil { // it is a caller that is gone
		action, rec.args = rec.kind.Start, nil
	}
	l.afresh[rec] = action
}

func (l *loader) pending() {
	w := l.world
	for range l.Len() {
		if e := l.event(); e != nil {
			w.mail = append(w.mail, e)
		}
	}
	for range l.Len() {
		at := Time(l.between(int64(w.now), int64(Forever-1), "event time"))
		if p := priority(l.between(0, int64(tickLast), "priority")); p != stageNext {
			if e := l.event(); e != nil {
				w.enqueue(at, p, e)
			}
		} else if a, cause := l.Agent(), uint64(l.Int()); a.Alive() {
			_, displaced := l.afresh[a.rec]
			l.Require(displaced || a.rec.action != nil && !a.rec.paused, "stage")
			a.rec.cause = cause
			a.rec.wakeAt(at)
		}
	}
}

// event reads a pending event, and returns nil if it has nowhere to go.
func (l *loader) event() *event {
	to, from, partName := l.Agent(), l.Agent(), l.Name()
	part, code, gone := l.model.partNamed(partName), int32(0), ""
	if partName == "" {
		name := l.Name()
		if code = int32(slices.Index(l.model.messages, name) + 1); code == 0 {
			gone = fmt.Sprintf("the waiting %q messages, which nothing handles now", name)
		}
	} else if code = int32(l.Int()); part != 0 {
		_, handles := l.world.Part(part).(EventHandler)
		l.Require(handles, "event")
	}
	timer, args, cause := Timer(l.between(0, int64(l.world.lastTimer), "timer")), l.values(0), uint64(l.Int())
	switch {
	case !to.Alive(), part == 0 && partName != "":
		return nil
	case gone != "":
		l.Lose("%s", gone)
		return nil
	}
	e := l.world.newEvent(to, part, code, args)
	e.from, e.timer, e.cause = from.Handle(), timer, cause
	return e
}

func (l *loader) parts() {
	for name := l.Name(); name != ""; name = l.Name() {
		version, own := int(l.Int()), Decoder{world: l.world, buf: l.Bytes(), changes: l.changes}
		switch id := l.model.partNamed(name); {
		case id == 0:
			l.Lose("the saved %s, which the model no longer has", name)
		case version > l.model.parts[id-1].version:
			failf("the saved %s has format %d, which is newer than this version reads", name, version)
		default:
			l.world.Part(id).Load(&own, version)
			own.Require(len(own.buf) == 0, name)
		}
	}
}

// matchTicks starts the ticks of a model that has gained lockstep since the save.
func (l *loader) matchTicks() {
	id := l.model.partNamed("lockstep")
	for e := l.world.agents[0].timers; e != nil; e = e.next {
		if e.part == id {
			return
		}
	}
	if id != 0 {
		l.world.Part(id).Reset()
	}
}
