//go:build js && wasm

// Folk-wasm is the engine for browsers and Node, behind the npm package in bindings/js and
// the sites that "folk export" writes. To build it:
//
//	go run ./internal/wasmfile/build DIR
//
// As it starts it sets the global "folkwork" to an object of functions, for its host to take.
package main

import (
	"fmt"
	"slices"
	"syscall/js"
	"time"

	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/protocol"
)

func main() {
	h := &host{clients: map[int]*protocol.Client{}}
	functions := map[string]any{}
	for name, f := range map[string]func([]js.Value) any{
		"create": h.create, "free": h.free, "tick": h.tick,
		"request": h.request, "exchange": h.exchange, "copy": h.copy,
	} {
		functions[name] = js.FuncOf(func(_ js.Value, args []js.Value) any { return f(args) })
	}
	js.Global().Set("folkwork", functions)
	select {}
}

// A host has a session for each handle. No handle is used twice.
type host struct {
	clients        map[int]*protocol.Client
	handles        int
	packet, answer []byte
	yielded        time.Time
}

// create(paced) returns the handle of a new session, which has no world. A paced one can play by
// the clock, and needs ticks.
func (h *host) create(args []js.Value) any {
	options := protocol.Options{Find: findExample, Workers: 1, Yield: h.yield}
	if began := time.Now(); args[0].Truthy() {
		options.Clock = func() time.Duration { return time.Since(began) }
	}
	h.handles++
	h.clients[h.handles] = protocol.NewSession(options).Client()
	return h.handles
}

func findExample(name string) (protocol.Source, error) {
	if names := examples.Names(); !slices.Contains(names, name) {
		return protocol.Source{}, fmt.Errorf("there is no example %.40q%s", name, problem.Hint(name, names))
	}
	return protocol.Source{FS: examples.FS, Path: name}, nil
}

// yield lets JavaScript have the thread now and then, which it gets only while every goroutine waits.
func (h *host) yield() {
	if time.Since(h.yielded) > 20*time.Millisecond {
		time.Sleep(time.Millisecond)
		h.yielded = time.Now()
	}
}

// client returns the client for a handle. A stale one gets a session with no world, which refuses
// what it is asked.
func (h *host) client(handle js.Value) *protocol.Client {
	if handle.Type() == js.TypeNumber && h.clients[handle.Int()] != nil {
		return h.clients[handle.Int()]
	}
	return protocol.NewSession(protocol.Options{}).Client()
}

// free(handle) ends a session.
func (h *host) free(args []js.Value) any {
	h.client(args[0]).Close()
	delete(h.clients, args[0].Int())
	return nil
}

// tick(handle) has a paced session do the work that is due, and returns the milliseconds until there is more.
func (h *host) tick(args []js.Value) any {
	return h.client(args[0]).Tick().Seconds() * 1000
}

// request(handle, text) returns the answer to a request in JSON.
func (h *host) request(args []js.Value) any {
	return string(h.client(args[0]).Handle([]byte(args[1].String())))
}

// exchange(handle, buffer, length) answers the packet that starts the buffer, and returns the
// answer's length. Go holds each object that it is passed until its next collection, so the
// caller keeps one buffer.
func (h *host) exchange(args []js.Value) any {
	h.packet = slices.Grow(h.packet[:0], args[2].Int())[:args[2].Int()]
	js.CopyBytesToGo(h.packet, args[1])
	h.answer = h.client(args[0]).Exchange(h.answer[:0], h.packet)
	return h.copy(args[1:])
}

// copy(buffer) gives as much of the last packet's answer as fits, and returns its whole length.
func (h *host) copy(args []js.Value) any {
	js.CopyBytesToJS(args[0], h.answer)
	return len(h.answer)
}
