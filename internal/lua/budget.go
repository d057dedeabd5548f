package lua

import (
	"fmt"
	"reflect"

	"github.com/folkwork/folkwork/limit"
)

// A Budget bounds the work between one Begin and the next. Going over it is an
// error that pcall cannot catch.
type Budget struct {
	// Steps are each worth a nanosecond or two.
	Steps int64
	// Depth counts the calls running at once, up to 50,000.
	Depth int
	// Memory counts the bytes that are reachable at once.
	Memory int64
}

// maxDepth keeps the Go stack within its limit on every platform.
const maxDepth = 50_000

// The price of things, in bytes. They are the same on every platform, so that
// a script fails or succeeds everywhere alike.
const (
	valueBytes    = 24
	stringBytes   = 16
	cellBytes     = 32
	functionBytes = 48
	tableBytes    = 128
	itemBytes     = 32
	entryBytes    = 96
)

// The price of things, in steps.
const (
	bytesPerStep  = 8
	callSteps     = 8
	lookUpSteps   = 20
	allocateSteps = 40
	formatSteps   = 80
	errorSteps    = 1000
)

// A table with more than hugeTable keys outgrows the caches and keeps the collector busy, so
// each byte that it gains costs steps too.
const hugeTable, hugeByteSteps = 1 << 16, 4

// Charge takes steps from the budget.
func (t *Thread) Charge(steps int) {
	if t.steps -= int64(steps); t.steps < 0 {
		t.overrun()
	}
}

// chargeText pays for hashing or comparing v, if it is a string.
func (t *Thread) chargeText(v Value) {
	if s, ok := v.ref.(string); ok {
		t.Charge(len(s) / bytesPerStep)
	}
}

func (t *Thread) overrun() {
	if t.depth < 0 {
		t.Fatalf("stack overflow: calls are nested too deeply (the limit is %d); is there a recursion that never ends?",
			min(t.budget.Depth, maxDepth))
	}
	t.Fatalf("%v", limit.Errorf("steps", "the script ran too long (the limit is %d steps); is there a loop that never ends?", t.budget.Steps))
}

// Allocate accounts for memory that is about to become a script's value.
func (t *Thread) Allocate(bytes int) { t.allocate(int64(bytes)) }

func (t *Thread) allocate(bytes int64) {
	t.dirty, t.grown = true, t.grown+bytes
	if t.headroom -= bytes; t.headroom < 0 {
		t.measure(bytes)
	}
	if t.steps -= allocateSteps + bytes/bytesPerStep; t.steps < 0 {
		t.overrun()
	}
}

// Keep accounts for memory that the host holds on to, which counts until the
// next Begin.
func (t *Thread) Keep(bytes int) {
	t.kept += int64(bytes)
	if t.grown += int64(bytes); t.grown > 1<<20 {
		t.dirty = true // so that the host, refused a Refill, asks about it
	}
	if t.headroom -= int64(bytes); t.headroom < 0 {
		t.measure(0)
	}
}

// Growth returns the bytes that have been allocated or kept since it was last called.
func (t *Thread) Growth() (bytes int64) {
	bytes, t.grown = t.grown, 0
	return bytes
}

// measure fails unless what is reachable leaves room for the bytes wanted.
// Near the limit it allows a quarter more before it looks again, so that
// measuring stays in proportion to allocating.
func (t *Thread) measure(wanted int64) {
	t.censuses++
	c := census{number: t.censuses, texts: map[[2]uintptr]bool{}, bytes: t.kept + wanted + int64(len(t.stack))*valueBytes}
	c.add(t.program.roots()...)
	c.add(t.stack[:t.top]...)
	for len(c.pending) > 0 && c.bytes <= t.budget.Memory {
		c.visitNext()
	}
	if c.bytes > t.budget.Memory {
		t.Fatalf("%v", limit.Errorf("memory", "the script needs too much memory (the limit is %s); is there a table or string that never stops growing?",
			formatBytes(t.budget.Memory)))
	}
	t.headroom = max(t.budget.Memory-c.bytes, t.budget.Memory/4)
	t.steps -= c.steps
}

func formatBytes(n int64) string {
	if n < 1<<20 {
		return fmt.Sprintf("%d bytes", n)
	}
	return fmt.Sprintf("%d MB", n>>20)
}

// A census adds up the memory that some values reach, leaving out what is frozen.
type census struct {
	bytes, steps int64
	number       uint32 // marks what it has counted
	texts        map[[2]uintptr]bool
	pending      []any
}

// visit marks a thing for visiting. What is frozen is shared by all threads, so it is never marked.
func (c *census) visit(thing any, frozen bool, counted *uint32) {
	if c.steps += 20; !frozen && *counted != c.number {
		*counted, c.pending = c.number, append(c.pending, thing)
	}
}

// identity tells one copy of a string from another without reading it.
func identity(s string) [2]uintptr { return [2]uintptr{reflect.ValueOf(s).Pointer(), uintptr(len(s))} }

func (c *census) isNew(s string) bool {
	before := len(c.texts)
	c.texts[identity(s)] = true
	c.steps += 60
	return len(c.texts) > before
}

func (c *census) add(values ...Value) {
	c.steps += 2 * int64(len(values))
	for _, v := range values {
		switch ref := v.ref.(type) {
		case string:
			// A long string counts once, however many places hold it.
			if len(ref) < 64 || c.isNew(ref) {
				c.bytes += int64(stringBytes + len(ref))
			}
		case *Table:
			c.visit(ref, ref.frozen != nil, &ref.counted)
		case *Function:
			if ref.upvalues == nil && !ref.frozen { // a native, say, which may be shared too
				c.bytes += functionBytes
			} else {
				c.visit(ref, ref.frozen, &ref.counted)
			}
		case *cell:
			c.visit(ref, ref.frozen, &ref.counted)
		}
	}
}

func (c *census) visitNext() {
	next := c.pending[len(c.pending)-1]
	c.pending = c.pending[:len(c.pending)-1]
	switch ref := next.(type) {
	case *Table:
		c.bytes += tableBytes + int64(cap(ref.list))*valueBytes + int64(len(ref.entries))*entryBytes
		c.add(ref.list...)
		for _, e := range ref.entries {
			c.add(e.key, e.value)
		}
		if ref.meta != nil {
			c.add(ref.meta.Value())
		}
	case *Function:
		c.bytes += functionBytes + int64(len(ref.upvalues))*valueBytes
		c.add(ref.upvalues...)
	case *cell:
		c.bytes += cellBytes
		c.add(ref.value)
	}
}

// NewTable is the function NewTable, paid for from the budget.
func (t *Thread) NewTable(items, fields int) *Table {
	t.allocate(tableBytes + int64(items)*itemBytes + int64(fields)*entryBytes)
	return NewTable(items, fields)
}

// NewString is the function String, paid for from the budget.
func (t *Thread) NewString(s string) Value {
	t.Allocate(stringBytes + len(s))
	return String(s)
}
