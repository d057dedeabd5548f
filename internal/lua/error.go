package lua

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
)

// An Error is a script's failure. It unwraps to a *problem.Error, whose notes
// are the call stack.
type Error struct{ problem *problem.Error }

func (e *Error) Error() string { return e.problem.Error() }

func (e *Error) Unwrap() error { return e.problem }

// A thrown is an error on its way to a pcall, which needs only its value.
type thrown struct{ value Value }

// A site is an operation in compiled code.
type site struct {
	*scope
	node syntax.Node
}

func (s *site) place() problem.Place {
	if s == nil {
		return problem.Place{}
	}
	return s.chunk.Place(s.node.Position())
}

// prefix is how Lua starts the text of an error at s.
func (s *site) prefix() string {
	if s == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", s.chunk.File, s.node.Position().Line)
}

// String describes s as a line of a call stack.
func (s *site) String() string {
	where := strings.TrimSuffix(s.prefix(), ": ")
	switch {
	case s.function == s.chunk.Main:
		return "the top level at " + where
	case s.function.Name == "":
		return "an unnamed function at " + where
	}
	return fmt.Sprintf("function '%s' at %s", s.function.Name, where)
}

// Errorf raises an error at the current call or field access, which pcall can
// catch. It does not return.
func (t *Thread) Errorf(format string, args ...any) {
	t.raise(t.site, fmt.Sprintf(format, args...))
}

// Fatalf is Errorf for an error that pcall cannot catch.
func (t *Thread) Fatalf(format string, args ...any) {
	t.fail(t.Explain(fmt.Sprintf(format, args...)))
}

// raise throws a message that blames a site, which may be nil.
func (t *Thread) raise(at *site, message string) {
	if t.protected > 0 {
		t.throw(t.NewString(at.prefix() + message))
	}
	err := t.Explain(message)
	if at != nil {
		err.Place = at.place()
	}
	t.fail(err)
}

// throw hands a value to the innermost pcall.
func (t *Thread) throw(value Value) {
	t.Charge(errorSteps)
	t.thrown = &thrown{value}
	panic(t.thrown)
}

// fail ends the outermost call.
func (t *Thread) fail(err *problem.Error) {
	t.thrown, t.failed = nil, true
	panic(&Error{err})
}

// Explain builds an error at the current operation, with the call stack. It
// also works after a panic, up to the next Begin.
func (t *Thread) Explain(message string) *problem.Error {
	const maxMessage, innermost, outermost = 2000, 8, 4
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage], "") + "…"
	}
	err := &problem.Error{Message: message}
	stack := slices.DeleteFunc(slices.Collect(t.levels()), func(s *site) bool { return s == nil })
	if len(stack) == 0 {
		return err
	}
	err.Place = stack[0].place()
	if len(stack) == 1 && stack[0].function == stack[0].chunk.Main {
		return err
	}
	err.Notes = []string{"in " + stack[0].String()}
	omitted := len(stack) - innermost - outermost
	for i := 1; i < len(stack); i++ {
		if i == innermost && omitted > 1 {
			err.Notes = append(err.Notes, fmt.Sprintf("… %d more calls …", omitted))
			i += omitted
		}
		err.Notes = append(err.Notes, "called from "+stack[i].String())
	}
	return err
}

// levels yields where each running function has got to, innermost first and
// inlined ones included. A function written in Go is nil.
func (t *Thread) levels() iter.Seq[*site] {
	return func(yield func(*site) bool) {
		s := t.site
		for i := len(t.frames); yield(s); {
			switch {
			case s != nil && s.inlinedAt != nil:
				s = s.inlinedAt
			case i == 0:
				return
			default:
				i--
				s = t.frames[i]
			}
		}
	}
}

// level returns the nth of the levels, counting from 1, or nil.
func (t *Thread) level(n int) *site {
	for s := range t.levels() {
		if n--; n <= 0 {
			return s
		}
	}
	return nil
}

func (s *site) isMethodCall() bool {
	if s == nil {
		return false
	}
	call, ok := s.node.(*syntax.Call)
	return ok && call.Method != nil
}
