package lua

import "fmt"

// The methods in this file check a native's arguments. Each takes an index
// into args, counting from 0, and raises "bad argument #1 to 'f'" on failure.

// Arg returns args[i], or nil if there are too few.
func Arg(args []Value, i int) Value {
	if i < len(args) {
		return args[i]
	}
	return Value{}
}

// ArgErrorf raises an error about argument i of the running native.
func (t *Thread) ArgErrorf(i int, format string, args ...any) {
	reason := fmt.Sprintf(format, args...)
	if t.site.isMethodCall() {
		if i == 0 {
			t.Errorf("calling '%s' on bad self (%s)", t.native.name, reason)
		}
		i--
	}
	t.Errorf("bad argument #%d to '%s' (%s)", i+1, t.native.name, reason)
}

// TypeError raises an error that argument i is not what was expected.
func (t *Thread) TypeError(args []Value, i int, expected string) {
	got := "no value"
	if i < len(args) {
		got = args[i].noun()
	}
	t.ArgErrorf(i, "%s expected, got %s", expected, got)
}

// CheckAny returns an argument that may be nil but not missing.
func (t *Thread) CheckAny(args []Value, i int) Value {
	if i >= len(args) {
		t.ArgErrorf(i, "value expected")
	}
	return args[i]
}

// CheckNumber returns an argument that is a number, or a string that spells one.
func (t *Thread) CheckNumber(args []Value, i int) float64 {
	if i < len(args) && args[i].isNumber() {
		return args[i].n
	}
	x, ok := t.toNumber(Arg(args, i))
	if !ok {
		t.TypeError(args, i, "number")
	}
	return x
}

// OptNumber is CheckNumber with a fallback for nil.
func (t *Thread) OptNumber(args []Value, i int, fallback float64) float64 {
	if Arg(args, i).IsNil() {
		return fallback
	}
	return t.CheckNumber(args, i)
}

// CheckInt is CheckNumber, rounded towards zero and clamped to 32 bits.
func (t *Thread) CheckInt(args []Value, i int) int { return truncate(t.CheckNumber(args, i)) }

// OptInt is CheckInt with a fallback for nil.
func (t *Thread) OptInt(args []Value, i, fallback int) int {
	return truncate(t.OptNumber(args, i, float64(fallback)))
}

// CheckString returns an argument that is a string, or a number as a string.
func (t *Thread) CheckString(args []Value, i int) string {
	s, ok := t.toText(Arg(args, i))
	if !ok {
		t.TypeError(args, i, "string")
	}
	return s
}

// OptString is CheckString with a fallback for nil.
func (t *Thread) OptString(args []Value, i int, fallback string) string {
	if Arg(args, i).IsNil() {
		return fallback
	}
	return t.CheckString(args, i)
}

// CheckTable returns an argument that is a real table, not a handle.
func (t *Thread) CheckTable(args []Value, i int) *Table {
	tb, ok := Arg(args, i).AsTable()
	if !ok {
		t.TypeError(args, i, "table")
	}
	return tb
}

// CheckContainer returns an argument that is a table or a handle.
func (t *Thread) CheckContainer(args []Value, i int) Value {
	if class, _ := Arg(args, i).AsHandle(); class == nil {
		t.CheckTable(args, i)
	}
	return args[i]
}

// CheckFunction returns an argument that is a function.
func (t *Thread) CheckFunction(args []Value, i int) Value {
	if _, ok := Arg(args, i).AsFunction(); !ok {
		t.TypeError(args, i, "function")
	}
	return args[i]
}
