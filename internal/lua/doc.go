// Package lua runs Lua 5.1 by compiling it to Go closures. It is the language
// alone: a host adds its own words as natives and its own objects as handles.
//
// A [Program] starts out as ordinary Lua. Once its scripts have run, [Program.Freeze]
// makes all that they built read-only and recompiles their functions with it
// as constants. From then on any number of goroutines may call those
// functions, each on its own [Thread].
//
// An error is a panic with an [*Error], so that a call costs no defer. The
// host recovers it wherever it likes, and [Thread.Begin] makes the thread
// usable again.
//
// To find your way:
//   - values: value.go, table.go, hash.go, traverse.go, class.go, function.go
//   - running: thread.go, call.go, operate.go, index.go, budget.go
//   - errors: error.go, blame.go
//   - compiling: compile*.go, freeze.go
//   - the standard library: lib_*.go
package lua
