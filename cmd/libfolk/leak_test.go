//go:build cgo && hosts

package main

import (
	"runtime"
	"testing"
)

// A test in bindings/hosttest weighs C's heap and the whole process. This one finds smaller leaks in Go's.
func TestFreedWorldsLeaveNothingOnTheHeap(t *testing.T) {
	const loads = 1000
	yard, hen := newText("../../bindings/hosttest/testdata/yard"), newText("hen")
	liveAfter := func(loads int) int {
		for range loads {
			w := folk_create()
			failures := folk_listen(w, 1<<12-1) | folk_open(w, yard, 1, nil) | folk_advance(w, 2)
			if failures|folk_poses(w, hen, nil, 0, nil)|folk_free(w) != 0 {
				t.Fatal("a call has failed")
			}
		}
		runtime.GC()
		runtime.GC() // which empties the pools
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	before, goroutines := liveAfter(100), runtime.NumGoroutine()
	grown := liveAfter(loads) - before
	if t.Logf("the heap has grown by %d bytes", grown); grown > 16*loads || runtime.NumGoroutine() > goroutines {
		t.Errorf("something leaks, with %d goroutines in place of %d", runtime.NumGoroutine(), goroutines)
	}
}
