package lua_test

import (
	"errors"
	"testing"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
)

func TestErrorsGiveAdvice(t *testing.T) {
	for source, want := range map[string]string{
		`pritn(1)`:                       `attempt to call global 'pritn' (a nil value); did you mean "print"?`,
		`local speed = 1; return sped*2`: `attempt to perform arithmetic on global 'sped' (a nil value); did you mean "speed"?`,
		`return math.flor(1)`:            `attempt to call field 'flor' (a nil value); did you mean "floor"?`,
		`local t = {a = {health = 1}}; return t.a.helth > 0`: `attempt to compare number with nil: field 'helth' is nil; did you mean "health"?`,
		`local s = "x"; s:uper()`:                            `attempt to call method 'uper' (a nil value); did you mean "upper"?`,
		"later()\nlocal function later() end":                "the local 'later' is not declared until line 2",
		`coroutine.wrap(print)`:                              "there are no coroutines",
		`io.write("x")`:                                      "there is no io library",
		`return os.time()`:                                   "there is no os library",
		`require "os"`:                                       "cannot load module 'os': there is no os library",
		`debug.traceback()`:                                  "there is no debug library",
		`loadstring("x = 1")`:                                "cannot load code",
		`setfenv(1, {})`:                                     "one table of globals",
		`(function(...) return arg.n end)()`:                 "write {...}",
		`table.unpack({})`:                                   "in Lua 5.1 it is just unpack",
		`math.randomseed(1)`:                                 "the run's own seed",
		`error({})`:                                          "an error that is a table value",
		`error({message = "inside"})`:                        "inside",
		`error(setmetatable({}, {__tostring = function() return "spelt" end}))`: "spelt",
		`("%d"):format(1e300)`:     "1e+300 has no integer representation",
		`("a"):gsub("a", "5%")`:    "invalid use of '%'",
		`error(("x"):rep(1e6), 0)`: "x…",
	} {
		bothWays(plainScript, source, func(_ *script, err error) { wantError(t, source, err, want) })
	}
}

func TestCallStackSurvivesInlining(t *testing.T) {
	const source = `local function inner(x) return x.hp + 1 end
local function outer(x) return 2 * inner(x) end
function start() local v = outer({}) return v end
--- callback
start()`
	const want = `stdin:1:37: attempt to perform arithmetic on field 'hp' (a nil value)
    1 | local function inner(x) return x.hp + 1 end
      |                                     ^
  in function 'inner' at stdin:1
  called from function 'outer' at stdin:2
  called from function 'start' at stdin:3
  called from `
	bothWays(plainScript, source, func(_ *script, err error) {
		wantError(t, source, err, want)
		if p, ok := errors.AsType[*problem.Error](err); !ok || len(p.Notes) < 4 {
			t.Errorf("%v does not unwrap to a problem with the call stack", err)
		}
	})
}

func TestLongCallStackIsElided(t *testing.T) {
	source := "local function f(n) if n == 0 then error('bottom') end f(n - 1) end\nf(100)"
	err := newScript().run(source)
	wantError(t, source, err, "… 90 more calls …")
	wantError(t, source, err, "called from the top level at stdin:2")
}

func TestForeignPanicPassesPcall(t *testing.T) {
	s := newScript()
	s.Globals().SetField("crash", lua.NewFunction("crash", func(*lua.Thread, []lua.Value) lua.Value { panic("foreign") }))
	defer func() {
		if r := recover(); r != "foreign" || !s.thread.Active() {
			t.Fatalf("recovered %v, active %v", r, s.thread.Active())
		}
		wantError(t, "", s.thread.Explain("it broke"), "stdin:3:3: it broke")
	}()
	t.Error(s.run("pcall(error)\npcall(function()\n  crash()\nend)"))
}

func TestReturnPlace(t *testing.T) {
	s := newScript()
	err := s.run(`function only(x)
  return x
end
function helper(x, ...) if x then return x end end -- too general to inline
function several(x)
  if x == 1 then return only(x) end
  if x == 2 then return helper(x) end
  if x == 3 then return 1 + helper(x) end
end`)
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		for _, c := range []struct {
			function  string
			arg, line int
		}{{"only", 1, 2}, {"several", 1, 6}, {"several", 2, 7}, {"several", 3, 8}, {"several", 4, 5}} {
			fn := s.Globals().Field(c.function)
			s.thread.Call1(fn, lua.Number(float64(c.arg)))
			if got := s.thread.ReturnPlace(fn); got.Line != c.line {
				t.Errorf("%+v, frozen %v: got %v", c, s.Frozen(), got)
			}
		}
		s.Freeze()
	}
}
