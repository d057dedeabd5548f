package main

// #include "glue.h"
import "C"

import (
	"errors"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/protocol"
)

// A world is what a handle stands for.
type world struct {
	sync.Mutex
	client *protocol.Client // nil once it has been freed

	failed                   bool
	failure, answer, details loan
	names                    []text
}

var (
	worlds     sync.Map // by handle
	lastHandle atomic.Uint64

	noText    = newText("")
	badHandle = newText("the world's handle is 0, has been freed, or was never made")
)

// lock returns a handle's world, which the caller must unlock, or nil.
func lock(handle C.folk_world) *world {
	found, ok := worlds.Load(handle)
	if !ok {
		return nil
	}
	w := found.(*world)
	if w.Lock(); w.client == nil {
		w.Unlock()
		return nil
	}
	return w
}

// with calls f on a handle's world, and turns an error or a panic into a status.
func with(handle C.folk_world, f func(*world) error) (status C.folk_status) {
	w := lock(handle)
	if w == nil {
		return C.FOLK_BAD_HANDLE
	}
	defer w.Unlock()
	defer func() {
		if r := recover(); r != nil {
			status = w.report(protocol.Errorf(protocol.Internal, "this is a bug in Folkwork: %v", r))
		}
	}()
	return w.report(f(w))
}

// withRun is with for a call that needs a run. If changes is true, it gives the run input.
func withRun(handle C.folk_world, changes bool, f func(*world, *folkwork.Run) error) C.folk_status {
	return with(handle, func(w *world) error {
		if failure := w.client.Do(changes, func(run *folkwork.Run) error { return f(w, run) }); failure != nil {
			return failure
		}
		return nil
	})
}

func (w *world) report(err error) C.folk_status {
	if w.failed = err != nil; err == nil {
		return C.FOLK_OK
	}
	w.failure.fill([]byte(err.Error()))
	if e, ok := errors.AsType[*protocol.Error](err); ok {
		return C.folk_status(e.Code.Number())
	}
	return C.FOLK_INTERNAL
}

//export folk_create
func folk_create() C.folk_world {
	onDisk := func(path string) (protocol.Source, error) { return protocol.Source{Path: path}, nil }
	handle := C.folk_world(lastHandle.Add(1))
	worlds.Store(handle, &world{client: protocol.NewSession(protocol.Options{Find: onDisk}).Client()})
	return handle
}

//export folk_free
func folk_free(handle C.folk_world) C.folk_status {
	return with(handle, func(w *world) error {
		worlds.Delete(handle)
		w.client = nil
		w.failure.free()
		w.answer.free()
		w.details.free()
		for _, name := range w.names {
			C.free(unsafe.Pointer(name))
		}
		return nil
	})
}

//export folk_error
func folk_error(handle C.folk_world) *C.const_char {
	w := lock(handle)
	if w == nil {
		return badHandle
	}
	defer w.Unlock()
	if !w.failed {
		return noText
	}
	return text(w.failure.data)
}
