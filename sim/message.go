package sim

import (
	"slices"

	"github.com/folkwork/folkwork/limit"
)

// A Message is the name of something that agents tell each other.
type Message int32

// A Handler answers a message. args is valid until it returns.
type Handler func(me Agent, args []Value)

// A Timer names a delayed message or a part's event. It counts up from 1, so a
// number field can keep it.
type Timer int64

// Message returns the message with that name, declaring it if it is new.
func (m *Model) Message(name string) Message {
	if i := slices.Index(m.messages, name); i >= 0 {
		return Message(i + 1)
	}
	m.mustBeOpen()
	m.messages = append(m.messages, name)
	return Message(len(m.messages))
}

func (m *Model) messageName(msg Message) string {
	if msg == 0 {
		return ""
	}
	return m.messages[msg-1]
}

// On sets how k's agents answer msg. Without a handler they ignore it.
func (k *Kind) On(msg Message, h Handler) {
	k.model.mustBeOpen()
	for int(msg) >= len(k.handlers) {
		k.handlers = append(k.handlers, nil)
	}
	k.handlers[msg] = h
}

// Handles reports whether k, or any of its actions, has a handler for msg or may wait
// for it. It is known once the model has made a world.
func (k *Kind) Handles(msg Message) bool { return k.heeds[msg] }

// Expect says that k's agents may [Agent.Await] a message, for [Kind.Handles].
func (k *Kind) Expect(msg Message) {
	k.model.mustBeOpen()
	k.expected = append(k.expected, msg)
}

func (k *Kind) listHeeded() {
	for _, h := range k.handlers {
		k.heeds = append(k.heeds, h != nil)
	}
	for from := k; from != nil; from = from.parent {
		for _, msg := range from.expected {
			k.heeds[msg] = true
		}
		for _, action := range from.actions {
			for msg := range action.On {
				k.heeds[msg] = true
			}
		}
	}
}

// An event is a message or a part's event, on its way.
type event struct {
	to, from   uint64 // handles
	code       int32  // the Message, or what the part gave
	ticket     ticket
	part       PartID // 0 for a message
	args       []Value
	cause      uint64
	timer      Timer  // 0 for a message that is not delayed
	prev, next *event // in its agent's timers
}

// An eventPool hands out events, which keep their addresses and room for arguments.
type eventPool struct {
	all, free []*event
}

func (w *World) newEvent(to Agent, part PartID, code int32, args []Value) *event {
	pool := &w.pool
	var e *event
	if n := len(pool.free); n > 0 {
		e, pool.free = pool.free[n-1], pool.free[:n-1]
	} else if len(pool.all) < w.limits.Pending {
		e = &event{ticket: ticket(len(pool.all))<<1 | 1}
		pool.all = append(pool.all, e)
	} else {
		panic(limit.Errorf("pending", "the world has passed its limit of %d waiting messages and timers", w.limits.Pending))
	}
	e.to, e.from, e.part, e.code, e.cause, e.timer = to.Handle(), w.actor.Handle(), part, code, w.events, 0
	e.args = appendCopies(e.args[:0], args)
	return e
}

func (pool *eventPool) recycle(e *event) { pool.free = append(pool.free, e) }

// Send tells a something. It is handled at this instant, once the running
// callback has returned and before any other stage starts. A message to a
// removed agent is dropped.
func (a Agent) Send(msg Message, args ...Value) {
	if a.Alive() {
		w := a.rec.world
		w.mail = append(w.mail, w.newEvent(a, 0, int32(msg), args))
	}
}

// Notify is Send for a part that tells an agent what has befallen it. The agent is its
// own sender.
func (a Agent) Notify(msg Message, args ...Value) {
	if a.Send(msg, args...); a.Alive() {
		w := a.rec.world
		w.mail[len(w.mail)-1].from = a.Handle()
	}
}

// Broadcast sends a message to every agent of kind k (all, if k is nil) except
// the sender, in id order.
func (w *World) Broadcast(k *Kind, msg Message, args ...Value) {
	for a := range w.Agents(k) {
		if a != w.actor {
			a.Send(msg, args...)
		}
	}
}

// After sends a message after a delay. It returns 0 if the message will never
// arrive, because a is removed or the delay is Forever.
func (a Agent) After(delay Time, msg Message, args ...Value) Timer {
	if !a.Alive() {
		return 0
	}
	return a.rec.world.schedule(delay, messageFirst, a, 0, int32(msg), args)
}

func (w *World) schedule(delay Time, p priority, to Agent, part PartID, code int32, args []Value) Timer {
	at := w.now.plus(delay)
	if at == Forever {
		return 0
	}
	e := w.newEvent(to, part, code, args)
	w.lastTimer++
	e.timer = w.lastTimer
	w.enqueue(at, p, e)
	return e.timer
}

func (w *World) enqueue(at Time, p priority, e *event) {
	rec := w.Agent(e.to).rec
	if e.prev, e.next = nil, rec.timers; e.next != nil {
		e.next.prev = e
	}
	rec.timers = e
	rec.stir()
	if w.timers != nil {
		w.timers[e.timer] = e
	}
	w.queue.add(w.now, entry{at, e.ticket, p})
}

// unlink forgets an event that has left the queue.
func (w *World) unlink(e *event) {
	if e.prev != nil {
		e.prev.next = e.next
	} else {
		w.Agent(e.to).rec.timers = e.next
	}
	if e.next != nil {
		e.next.prev = e.prev
	}
	if w.timers != nil {
		delete(w.timers, e.timer)
	}
}

func (w *World) cancel(e *event) {
	w.queue.remove(e.ticket)
	w.unlink(e)
	w.pool.recycle(e)
}

// Cancel takes a timer out of the queue, and reports whether it was still there.
func (w *World) Cancel(t Timer) bool {
	if w.timers == nil { // a model that never cancels does not pay for the index
		w.timers = map[Timer]*event{}
		for _, queued := range w.queue.entries() {
			if queued.ticket&1 == 1 {
				e := w.pool.all[queued.ticket>>1]
				w.timers[e.timer] = e
			}
		}
	}
	e := w.timers[t]
	if e != nil {
		w.cancel(e)
	}
	return e != nil
}

// Cancel takes all of a's delayed messages of one name out of the queue, and
// reports whether there were any.
func (a Agent) Cancel(msg Message) (any bool) {
	if !a.Alive() {
		return false
	}
	for e := a.rec.timers; e != nil; e = e.next {
		if e.part == 0 && Message(e.code) == msg {
			a.rec.world.cancel(e)
			any = true
		}
	}
	return any
}

// Sender returns who sent the message being handled. It is the zero Agent for
// outside input, and outside a handler.
func (w *World) Sender() Agent {
	if w.handling == nil || w.handling.part != 0 {
		return Agent{}
	}
	return w.Agent(w.handling.from)
}

// deliver handles an event, whose agent is alive.
func (w *World) deliver(e *event) {
	me := w.Agent(e.to)
	w.handling = e
	w.count(me, e.cause)
	if e.part != 0 {
		w.parts[e.part-1].(EventHandler).Handle(me, int(e.code), e.args)
		w.handling = nil
		w.pool.recycle(e)
		return
	}
	rec, msg := me.rec, Message(e.code)
	if w.observer != nil {
		w.report(Record{What: Received, Agent: me, From: w.Agent(e.from), Name: w.model.messageName(msg), Args: e.args})
	}
	handler := rec.kind.handlers[msg]
	if rec.nested != nil || rec.action != nil && rec.action.On != nil {
		handler = rec.handlerOf(msg)
	}
	if rec.awaits == msg {
		me.EndStage(Done, e.args...)
	} else if rec.nested != nil {
		rec.endSuspendedWait(msg, e.args)
	}
	if handler != nil {
		handler(me, e.args)
	}
	w.handling = nil
	w.pool.recycle(e)
}
