package sim

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
)

const snapshotVersion = 1

// Snapshot returns all of w's state, for [Restore]. It names kinds, fields,
// actions and messages, so that it can be restored under an edited model.
func (w *World) Snapshot() ([]byte, error) {
	if w.err != nil || w.busy {
		return nil, errors.New("a world cannot be saved after it has failed, or in mid-event")
	}
	s := saver{world: w, history: true}
	s.Int(snapshotVersion)
	s.Int(int64(w.seed))
	s.Int(int64(w.events))
	s.Int(int64(w.instantBegan))
	s.state()
	return s.buf, nil
}

// Digest hashes w's logical state. Two worlds of a model with the same digest
// have the same future. It does not depend on slots, sequence numbers, causes
// or parts that are not in use.
func (w *World) Digest() string {
	s := saver{world: w, Encoder: Encoder{hash: sha256.New()}}
	s.state()
	return hex.EncodeToString(s.result()[:16])
}

type saver struct {
	Encoder
	world   *World
	history bool // whether to write causes
}

func (s *saver) state() {
	w := s.world
	s.Int(int64(w.now))
	s.Int(int64(w.stages))
	s.Int(int64(w.spawned))
	s.Int(int64(w.lastTimer))
	s.Bool(w.begun)
	s.Bool(w.stopped)
	s.Bool(w.halted)

	s.Len(len(w.model.kinds))
	for _, k := range w.model.kinds {
		s.Name(k.name)
		s.Len(len(k.fields))
		for _, f := range k.fields {
			s.Name(f.name)
		}
	}
	s.Len(w.Count(nil))
	for a := range w.Agents(nil) {
		s.Agent(a)
		s.Int(int64(a.rec.kind.index))
	}
	s.agent(w.Self())
	for a := range w.Agents(nil) {
		s.agent(a)
	}
	s.streams()
	s.pending()
	s.parts()
}

func (s *saver) agent(a Agent) {
	rec := a.rec
	s.Int(int64(rec.born))
	s.stream(rec.stream)
	for _, f := range rec.kind.fields {
		s.Value(f.Get(a))
	}
	if s.activity(rec.activity); rec.phase == running {
		s.Int(int64(rec.began))
		s.Int(int64(rec.ends))
	}
	s.values(a.Received())
	s.Int(int64(cmp.Or(rec.nested, &nesting{}).pauses))
	s.Len(len(rec.frames()))
	for _, f := range rec.frames() {
		s.activity(f.activity)
		s.Bool(f.suspended)
		s.Int(int64(f.gone))
		s.Int(int64(f.left))
		s.Bool(f.interlude)
		s.values(f.received)
	}
}

func (s *saver) activity(a activity) {
	if s.Bool(a.action != nil); a.action == nil {
		return
	}
	s.Name(a.action.Name)
	s.Name(a.action.stages[a.stage].name)
	s.Int(int64(len(a.action.stages)))
	s.Int(int64(a.phase))
	s.Int(int64(a.outcome))
	s.Int(int64(a.last))
	s.Bool(a.paused)
	s.Name(s.world.model.messageName(a.awaits))
	s.Name(s.world.model.partName(a.holder))
	s.values(a.args)
}

// streams writes the named streams that have been drawn from.
func (s *saver) streams() {
	w := s.world
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(w.named)), func(name string) bool {
		return *w.named[name] == w.root.Named(name)
	})
	s.Len(len(names))
	for _, name := range names {
		s.Name(name)
		s.stream(*w.named[name])
	}
}

// pending writes the mail and then the queue, in firing order.
func (s *saver) pending() {
	w := s.world
	mail := slices.DeleteFunc(slices.Clone(w.mail[w.mailRead:]), func(e *event) bool { return !w.Agent(e.to).Alive() })
	s.Len(len(mail))
	for _, e := range mail {
		s.event(e)
	}
	queued := w.queue.entries()
	s.Len(len(queued))
	for _, q := range queued {
		s.Int(int64(q.at))
		s.Int(int64(q.priority))
		if q.ticket&1 == 1 {
			s.event(w.pool.all[q.ticket>>1])
		} else {
			s.Agent(w.agents[q.ticket>>1].handle())
			s.cause(w.agents[q.ticket>>1].cause)
		}
	}
}

func (s *saver) event(e *event) {
	w := s.world
	s.Agent(w.Agent(e.to))
	s.Agent(w.Agent(e.from))
	if s.Name(w.model.partName(e.part)); e.part == 0 {
		s.Name(w.model.messageName(Message(e.code)))
	} else {
		s.Int(int64(e.code))
	}
	s.Int(int64(e.timer))
	s.values(e.args)
	s.cause(e.cause)
}

func (s *saver) cause(id uint64) {
	if s.history {
		s.Int(int64(id))
	}
}

// parts writes the parts that are in use, by name.
func (s *saver) parts() {
	m := s.world.model
	var names []string
	for _, def := range m.parts {
		names = append(names, def.name)
	}
	slices.Sort(names)
	for _, name := range names {
		id := m.partNamed(name)
		var own Encoder
		if s.hash != nil {
			own.hash = sha256.New()
		}
		if s.world.Part(id).Save(&own); len(own.buf) > 0 {
			s.Name(name)
			s.Int(int64(m.parts[id-1].version))
			s.Bytes(own.result())
		}
	}
	s.Name("")
}
