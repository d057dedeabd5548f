package main

// #include "glue.h"
import "C"

import (
	"unsafe"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/protocol"
	"github.com/folkwork/folkwork/sim"
)

// The engine writes straight into the caller's buffers. These compile only if the sizes agree.
var (
	_ [C.sizeof_folk_pose]byte  = [unsafe.Sizeof(folkwork.Pose{})]byte{}
	_ [C.sizeof_folk_event]byte = [unsafe.Sizeof(protocol.Event{})]byte{}
)

//export folk_advance
func folk_advance(handle C.folk_world, seconds C.double) C.folk_status {
	return withRun(handle, false, func(_ *world, run *folkwork.Run) error {
		return run.Advance(sim.Seconds(float64(seconds)))
	})
}

//export folk_now
func folk_now(handle C.folk_world, seconds *C.double, done *C.int32_t) C.folk_status {
	give(seconds, 0)
	give(done, 0)
	return withRun(handle, false, func(_ *world, run *folkwork.Run) error {
		if give(seconds, C.double(run.Now().Seconds())); run.Done() {
			give(done, 1)
		}
		return nil
	})
}

//export folk_name_of
func folk_name_of(handle C.folk_world, spelling text, name *C.folk_name) C.folk_status {
	give(name, 0)
	return withRun(handle, false, func(_ *world, run *folkwork.Run) error {
		give(name, C.folk_name(run.Name(C.GoString(spelling))))
		return nil
	})
}

//export folk_text_of
func folk_text_of(handle C.folk_world, name C.folk_name) text {
	w := lock(handle)
	if w == nil {
		return noText
	}
	defer w.Unlock()
	if run := w.client.Run(); run != nil && int(name) >= len(w.names) {
		for _, spelling := range run.Names()[len(w.names):] {
			w.names = append(w.names, newText(spelling))
		}
	}
	if name < 0 || int(name) >= len(w.names) {
		return noText
	}
	return w.names[name]
}

// fill has read fill the caller's buffer, and gives the count that it returns.
func fill[Go, Theirs any](first *Theirs, capacity C.size_t, count *C.size_t, read func([]Go) (int, error)) error {
	dst, err := buffer[Go](first, capacity)
	if err != nil {
		return err
	}
	n, err := read(dst)
	give(count, C.size_t(n))
	return err
}

//export folk_poses
func folk_poses(handle C.folk_world, kind text, poses *C.folk_pose, capacity C.size_t, count *C.size_t) C.folk_status {
	give(count, 0)
	return withRun(handle, false, func(_ *world, run *folkwork.Run) error {
		return fill(poses, capacity, count, func(dst []folkwork.Pose) (int, error) {
			return run.Poses(dst, C.GoString(kind))
		})
	})
}

//export folk_numbers
func folk_numbers(handle C.folk_world, kind, field text, numbers *C.double, capacity C.size_t, count *C.size_t) C.folk_status {
	give(count, 0)
	return withRun(handle, false, func(_ *world, run *folkwork.Run) error {
		return fill(numbers, capacity, count, func(dst []float64) (int, error) {
			return run.Numbers(dst, C.GoString(kind), C.GoString(field))
		})
	})
}

//export folk_listen
func folk_listen(handle C.folk_world, types C.uint32_t) C.folk_status {
	return with(handle, func(w *world) error {
		w.client.Listen(folkwork.EventType(types) & folkwork.AllEvents)
		return nil
	})
}

//export folk_poll
func folk_poll(handle C.folk_world, events *C.folk_event, capacity C.size_t, count *C.size_t, details *text) C.folk_status {
	give(count, 0)
	give(details, nil)
	return withRun(handle, false, func(w *world, _ *folkwork.Run) error {
		return fill(events, capacity, count, func(dst []protocol.Event) (int, error) {
			n, texts := w.client.Poll(dst)
			give(details, w.details.fill(texts))
			return n, nil
		})
	})
}
