package lua

import "runtime"

// unwind lets a script go as deep in WebAssembly as anywhere. There each Go call also takes
// room on the host's stack, which is small, until the goroutine next yields. On any other
// CPU it compiles to nothing.
func (t *Thread) unwind() {
	if runtime.GOARCH == "wasm" && len(t.frames)%16 == 15 {
		runtime.Gosched()
	}
}
