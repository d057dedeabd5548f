package lua_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// A script is a program with one thread, which keeps what it prints.
type script struct {
	*lua.Program
	thread *lua.Thread
	output strings.Builder
}

// newScript serves modules from pairs of name and source.
func newScript(modules ...string) *script {
	s, random := &script{}, rand.New(rand.NewPCG(1, 2))
	s.Program = lua.NewProgram(lua.Options{
		Print:  func(_ *lua.Thread, line string) { s.output.WriteString(line + "\n") },
		Random: func(*lua.Thread) float64 { return random.Float64() },
		Require: func(name string) (*syntax.Chunk, error) {
			for i := 0; i < len(modules); i += 2 {
				if modules[i] == name {
					return syntax.Parse(name+".lua", modules[i+1])
				}
			}
			return nil, errors.New("no file " + name + ".lua")
		},
	})
	s.thread = s.NewThread(nil)
	return s
}

// run runs source under the name that lua5.1 gives to standard input.
func (s *script) run(source string) error {
	chunk, err := syntax.Parse("stdin", source)
	if err == nil {
		_, err = s.thread.Run(chunk)
	}
	return err
}

// callbackMark ends the part of a test program that runs before freezing.
const callbackMark = "--- callback"

// runFrozen runs the part of source after the mark, or else all of it, as a
// function called after Freeze. The lines keep their numbers.
func (s *script) runFrozen(source string) error {
	top, callback, found := strings.Cut(source, callbackMark)
	if !found {
		top, callback = "", source
	}
	if err := s.run(top + "function main(...) " + callback + "\nend"); err != nil {
		return err
	}
	s.Freeze()
	return s.run("main()")
}

// bothWays runs source as plain Lua and as a callback, each on a new script.
func bothWays(fresh func() *script, source string, check func(s *script, err error)) {
	plain, frozen := fresh(), fresh()
	check(plain, plain.run(source))
	check(frozen, frozen.runFrozen(source))
}

func plainScript() *script { return newScript() }

func wantOutput(t *testing.T, fresh func() *script, source, want string) {
	t.Helper()
	bothWays(fresh, source, func(s *script, err error) {
		t.Helper()
		if got := s.output.String(); err != nil || got != want {
			t.Errorf("%s\nfrozen: %v, error: %v\ngot:\n%swant:\n%s", source, s.Frozen(), err, got, want)
		}
	})
}

func wantError(t *testing.T, source string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.300s\ngot:  %v\nwant: %s", source, err, want)
	}
}
