package main

// #include "glue.h"
import "C"

import (
	"encoding/json"
	"math"
	"unsafe"

	"github.com/folkwork/folkwork/internal/protocol"
)

// text is a C string.
type text = *C.const_char

// newText copies a string to C's heap.
func newText(s string) text { return C.CString(s) }

// A loan is memory on C's heap, which the caller may read until it is next filled.
type loan struct {
	data unsafe.Pointer
	room int
}

// fill returns a copy of some bytes, with a zero after them.
func (l *loan) fill(data []byte) text {
	if need := len(data) + 1; need > l.room || l.room > 1<<16+4*need { // so that a save is not kept for ever
		l.free()
		l.room = need + need/4
		l.data = C.malloc(C.size_t(l.room))
	}
	room := unsafe.Slice((*byte)(l.data), l.room)
	room[copy(room, data)] = 0
	return text(l.data)
}

func (l *loan) free() {
	C.free(l.data)
	*l = loan{}
}

// give sets one of the caller's results, unless it is not wanted.
func give[T any](result *T, value T) {
	if result != nil {
		*result = value
	}
}

// buffer views the caller's array as a slice of a Go type with the same layout.
func buffer[Go, Theirs any](first *Theirs, count C.size_t) ([]Go, error) {
	if first == nil && count > 0 || uintptr(count) > math.MaxInt/unsafe.Sizeof(*first) {
		return nil, protocol.Errorf(protocol.BadRequest, "a buffer of %d items is NULL, or cannot be so large", count)
	}
	return unsafe.Slice((*Go)(unsafe.Pointer(first)), count), nil
}

// readJSON reads the caller's JSON, if there is any. What says what it should be.
func readJSON(given text, into any, what string) error {
	if s := C.GoString(given); s != "" && json.Unmarshal([]byte(s), into) != nil {
		return protocol.Errorf(protocol.BadRequest, "%s, not %.80s", what, s)
	}
	return nil
}

func readArgs(given text) (args []any, err error) {
	err = readJSON(given, &args, "args must be a JSON list")
	return args, err
}
