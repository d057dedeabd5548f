package lua

import (
	"strings"

	"github.com/folkwork/folkwork/internal/lua/pattern"
)

// A search is a pattern at work on a subject, within a thread's budget.
type search struct {
	pattern.Matcher
	t          *Thread
	anchored   bool
	start, end int // of the last match
}

// begin takes the subject and the pattern from a native's first two arguments.
func (s *search) begin(t *Thread, args []Value) {
	s.t, s.Subject = t, t.CheckString(args, 0)
	s.Pattern, s.anchored = strings.CutPrefix(t.CheckString(args, 1), "^")
	t.Charge(30)
}

// find reports whether there is a match at or after an offset.
func (s *search) find(from int) bool {
	var err error
	s.Steps = s.t.steps
	s.start, s.end, err = s.Find(from, s.anchored)
	s.t.steps = s.Steps
	if s.t.Charge(callSteps); err != nil {
		s.t.Errorf("%v", err)
	}
	return s.start >= 0
}

// resume is where to look after the last match, moving on if it was empty.
func (s *search) resume() int { return max(s.end, s.start+1) }

// capture returns capture i, counting from 0. The whole match stands in for
// the first if there are none.
func (s *search) capture(i int) Value {
	captures := s.Captures()
	switch {
	case i == 0 && len(captures) == 0:
		return s.t.substring(s.Subject, s.start, s.end)
	case i >= len(captures):
		s.t.Errorf("invalid capture index")
	case captures[i].IsPosition:
		return integer(captures[i].Start + 1)
	}
	return s.t.substring(s.Subject, captures[i].Start, captures[i].End)
}

// results returns from a native the given values and then the captures, of
// which there are at least so many.
func (s *search) results(atLeast int, values ...Value) Value {
	result := s.t.Return(values...)
	for i := range max(len(s.Captures()), atLeast) {
		s.t.results = append(s.t.results, s.capture(i))
	}
	return result
}

// startOffset reads the third argument of find and match.
func startOffset(t *Thread, args []Value, subject string) int {
	return min(max(fromEnd(subject, t.OptInt(args, 2, 1))-1, 0), len(subject))
}

func stringFind(t *Thread, args []Value) Value {
	subject, text := t.CheckString(args, 0), t.CheckString(args, 1)
	from := startOffset(t, args, subject)
	t.Charge(callSteps + len(text))
	if Arg(args, 3).Truthy() || !strings.ContainsAny(text, "^$*+?.([%-") {
		i := strings.Index(subject[from:], text)
		if i < 0 {
			t.Charge((len(subject) - from) / 2)
			return Value{}
		}
		t.Charge(i / 2)
		return t.Return(integer(from+i+1), integer(from+i+len(text)))
	}
	var s search
	if s.begin(t, args); !s.find(from) {
		return Value{}
	}
	return s.results(0, integer(s.start+1), integer(s.end))
}

func stringMatch(t *Thread, args []Value) Value {
	var s search
	if s.begin(t, args); !s.find(startOffset(t, args, s.Subject)) {
		return Value{}
	}
	return s.results(1)
}

// stringGmatch keeps the iterator's state in its upvalues, so that freezing and
// the memory budget can find it.
func stringGmatch(t *Thread, args []Value) Value {
	subject, text := t.CheckString(args, 0), t.CheckString(args, 1)
	t.Allocate(functionBytes + cellBytes + 3*valueBytes)
	offset := &cell{value: Number(0)}
	iterator := NewFunction("gmatch", func(t *Thread, _ []Value) Value {
		if offset.frozen {
			t.Errorf("cannot advance this gmatch iterator: those made at the top level are %s", whyFrozen)
		}
		s := search{t: t}
		s.Subject, s.Pattern = subject, text
		if t.Charge(30); !s.find(int(offset.value.n)) {
			return t.Return()
		}
		offset.value = integer(s.resume())
		return s.results(1)
	})
	iterator.ref.(*Function).upvalues = []Value{args[0], args[1], {ref: offset}}
	return iterator
}

func stringGsub(t *Thread, args []Value) Value {
	var s search
	s.begin(t, args)
	replacement, limit := Arg(args, 2), t.OptInt(args, 3, len(s.Subject)+1)
	template, isTemplate := t.toText(replacement)
	if kind := replacement.TypeName(); !isTemplate && kind != "function" && kind != "table" && !isHandle(replacement) {
		t.ArgErrorf(2, "string/function/table expected")
	}
	if s.anchored {
		limit = min(limit, 1)
	}
	b := builder{t: t}
	count, copied := 0, 0
	for from := 0; count < limit && s.find(from); from = s.resume() {
		if b.add(s.Subject[copied:s.start]); isTemplate {
			s.expand(&b, template)
		} else {
			b.add(s.lookUp(replacement))
		}
		count, copied = count+1, s.end
	}
	b.add(s.Subject[copied:])
	return t.Return(b.value(), integer(count))
}

// expand writes a template, with captures in place of %1 and so on.
func (s *search) expand(b *builder, template string) {
	s.t.Charge(len(template))
	for {
		text, rest, found := strings.Cut(template, "%")
		switch b.add(text); {
		case !found:
			return
		case rest == "":
			s.t.Errorf("invalid use of '%%' at the end of a replacement; write '%%%%' for a per cent sign")
		case rest[0] == '0':
			b.add(s.Subject[s.start:s.end])
		case '1' <= rest[0] && rest[0] <= '9':
			b.add(s.capture(int(rest[0] - '1')).String())
		default:
			b.add(rest[:1])
		}
		template = rest[1:]
	}
}

// lookUp asks a function or a table what replaces the last match.
func (s *search) lookUp(replacement Value) string {
	var v Value
	if _, ok := replacement.AsFunction(); ok {
		v = s.t.Call(replacement, s.t.all(s.results(1))...)
	} else {
		v = s.t.Index(replacement, s.capture(0))
	}
	if !v.Truthy() {
		return s.Subject[s.start:s.end]
	}
	text, ok := s.t.toText(v)
	if !ok {
		s.t.Errorf("invalid replacement value (a %s)", v.noun())
	}
	return text
}
