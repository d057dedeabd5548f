package lua

import (
	"slices"
	"strings"
)

func (p *Program) openString() {
	lib := p.library("string")
	p.stringMeta.SetField("__index", lib.Value())
	lib.define("byte", stringByte)
	lib.define("char", stringChar)
	lib.define("find", stringFind)
	lib.define("format", stringFormat)
	lib.define("gfind", stringGmatch)
	lib.define("gmatch", stringGmatch)
	lib.define("gsub", stringGsub)
	lib.define("len", func(t *Thread, args []Value) Value { return integer(len(t.CheckString(args, 0))) })
	lib.define("lower", rewriter(func(b []byte) { shiftLetters(b, 'A', 'a') }))
	lib.define("match", stringMatch)
	lib.define("rep", stringRep)
	lib.define("reverse", rewriter(slices.Reverse[[]byte]))
	lib.define("sub", func(t *Thread, args []Value) Value {
		s := t.CheckString(args, 0)
		start, end := span(s, t.CheckInt(args, 1), t.OptInt(args, 2, -1))
		return t.substring(s, start, end)
	})
	lib.define("upper", rewriter(func(b []byte) { shiftLetters(b, 'a', 'A') }))
}

// fromEnd resolves a position that counts back from the end if it is negative.
func fromEnd(s string, position int) int {
	if position < 0 {
		return max(len(s)+position+1, 0)
	}
	return position
}

// span turns Lua's first and last positions into the bounds of a slice of s.
func span(s string, first, last int) (start, end int) {
	end = min(fromEnd(s, last), len(s))
	return min(max(fromEnd(s, first), 1)-1, end), end
}

// substring copies unless s is short: the budget would not see that a small
// piece keeps a large string alive.
func (t *Thread) substring(s string, start, end int) Value {
	if len(s) <= 64 {
		return t.NewString(s[start:end])
	}
	t.Allocate(stringBytes + end - start)
	return String(strings.Clone(s[start:end]))
}

// rewriter makes a native that changes a copy of a string's bytes.
func rewriter(change func([]byte)) Native {
	return func(t *Thread, args []Value) Value {
		s := t.CheckString(args, 0)
		t.Allocate(stringBytes + len(s))
		t.Charge(len(s))
		b := []byte(s)
		change(b)
		return String(string(b))
	}
}

func shiftLetters(b []byte, from, to byte) {
	for i, c := range b {
		if c-from < 26 {
			b[i] = c - from + to
		}
	}
}

func stringByte(t *Thread, args []Value) Value {
	s := t.CheckString(args, 0)
	first := fromEnd(s, t.OptInt(args, 1, 1))
	start, end := span(s, first, t.OptInt(args, 2, first))
	if end-start > maxResults {
		t.Errorf("string slice too long")
	}
	t.Charge(2 * (end - start))
	t.results = t.results[:0]
	for i := start; i < end; i++ {
		t.results = append(t.results, integer(int(s[i])))
	}
	return Value{ref: several{}}
}

func stringChar(t *Thread, args []Value) Value {
	b := make([]byte, len(args))
	for i := range args {
		code := t.CheckInt(args, i)
		if code < 0 || code > 255 {
			t.ArgErrorf(i, "invalid value")
		}
		b[i] = byte(code)
	}
	return t.NewString(string(b))
}

func stringRep(t *Thread, args []Value) Value {
	s, n := t.CheckString(args, 0), max(t.CheckInt(args, 1), 0)
	t.allocate(stringBytes + int64(len(s))*int64(n))
	return String(strings.Repeat(s, n))
}
