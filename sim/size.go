package sim

import (
	"errors"
	"reflect"

	"github.com/folkwork/folkwork/limit"
)

// The price of things in bytes, which is about the memory that they take, and is the same on
// every platform.
const (
	agentBytes = 240
	cellBytes  = 8
	valueBytes = 40
	indexBytes = 64
	tableBytes = 96
	textBytes  = 16
	eventBytes = 160
)

// A Sizer is a part that tells about how many bytes it holds, for the limit on a world's size.
type Sizer interface{ Size() int64 }

var errTooLarge = errors.New("the world has grown past its limit")

// Grow tells the world that it may have grown by so many bytes, and fails the run if it has
// passed [Limits.Size]. Too high a guess costs only time, since the world then measures itself.
func (w *World) Grow(bytes int64) {
	if w.room -= bytes; w.room < 0 {
		w.checkSize()
	}
}

// checkSize allows an eighth more near the limit before it looks again, so that measuring stays
// in proportion to growing.
func (w *World) checkSize() {
	most := w.limits.Size
	if !w.tooLarge {
		size := w.size()
		w.room, w.tooLarge = max(most-size, most/8), size > most
	}
	if w.tooLarge {
		w.room, w.checkAt = -1, 0 // so that catching the error does not help
		panic(limit.Errorf("world", "%w of %d MB; are there agents, lists or messages that never stop piling up?", errTooLarge, most/limit.MB))
	}
}

func (w *World) size() int64 {
	s := scales{}
	size := s.weigh(w.boxes)
	for _, rec := range w.agents {
		size += agentBytes + cellBytes*int64(len(rec.Cells)) + s.weigh(rec.args)
		for _, f := range rec.frames() {
			size += eventBytes + s.weigh(f.args)
		}
	}
	for _, e := range w.pool.all {
		size += eventBytes + s.weigh(e.args)
	}
	for _, e := range w.pool.free {
		size -= eventBytes + s.weigh(e.args)
	}
	for _, p := range w.parts {
		if p, ok := p.(Sizer); ok {
			size += p.Size()
		}
	}
	return size
}

// sizeAtBirth is the price of a new agent, with the defaults of its fields.
func (k *Kind) sizeAtBirth() int64 {
	size := agentBytes + cellBytes*int64(len(k.cells)) + valueBytes*int64(len(k.boxes))
	for _, f := range k.boxes {
		if t, ok := f.initial.ref.(*Table); ok {
			size += scales(nil).weighTable(t)
		}
	}
	return size
}

// scales know the long texts that they have weighed, by address, since each counts only once
// however many hold it. Nil scales leave those out.
type scales map[[2]uintptr]bool

func (s scales) weigh(values []Value) int64 {
	size := valueBytes * int64(len(values))
	for _, v := range values {
		switch ref := v.ref.(type) {
		case *Table:
			size += s.weighTable(ref)
		case string:
			if len(ref) < 256 || s.isNew(ref) {
				size += textBytes + int64(len(ref))
			}
		}
	}
	return size
}

func (s scales) weighTable(t *Table) int64 {
	size := tableBytes + s.weigh(t.items) + s.weigh(t.keys) + indexBytes*int64(len(t.index))
	if len(t.items) > 1<<16 { // a long table grows by moving, and nothing else fits the room that it leaves
		size += 2 * (valueBytes*int64(len(t.items)+len(t.keys)) + indexBytes*int64(len(t.index)))
	}
	return size
}

func (s scales) isNew(text string) bool {
	id := [2]uintptr{reflect.ValueOf(text).Pointer(), uintptr(len(text))}
	if s == nil || s[id] {
		return false
	}
	s[id] = true
	return true
}
