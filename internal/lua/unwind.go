package lua

import "runtime"

// hostDepth is how much deeper a recursion goes between two yields in WebAssembly.
const hostDepth = 32

// unwind lets a script go as deep in WebAssembly as anywhere. There each Go call also takes
// room on the host's stack, which is small, until the goroutine next yields. On any other
// CPU it compiles to nothing.
func (t *Thread) unwind() {
	if runtime.GOARCH != "wasm" {
		return
	}
	if t.unwound = max(t.unwound, t.depth); t.unwound-t.depth >= hostDepth {
		t.unwound = t.depth
		runtime.Gosched()
	}
}

// unwind is [Thread.unwind] for the compiler's own recursion.
func (c *compiler) unwind() {
	if runtime.GOARCH == "wasm" && c.nesting%hostDepth == 0 {
		runtime.Gosched()
	}
}
