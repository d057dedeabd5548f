package lua_test

import (
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/lua"
)

var smallBudget = lua.Budget{Steps: 25e6, Depth: 20_000, Memory: 4 << 20}

func tightScript() *script {
	s := newScript()
	s.thread.Begin(smallBudget)
	s.Globals().SetField("keep", lua.NewFunction("keep", func(t *lua.Thread, _ []lua.Value) lua.Value {
		t.Keep(1000)
		return t.Return()
	}))
	return s
}

func TestRunawaysAreStopped(t *testing.T) {
	const long = `local s = ("a"):rep(1e6) `
	for want, sources := range map[string][]string{
		"ran too long": {
			`while true do end`,
			`repeat until false`,
			`for i = 1, math.huge do end`,
			`for i = 1, 1, 0 do end`,
			`for _ in function() return 1 end do end`,
			`for _ in math.abs, 1 do end`,
			`local function f() return f() end f()`,
			`local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(100)`,
			`while true do pcall(error) end`,
			`("a"):rep(40):match(("a*"):rep(40) .. "b")`,
			`table.insert({}, -2e9, 1)`,
			long + `s:find(".-b")`,
			long + `local u = s:upper():lower() while s == u do end`,
			long + `local t = {} while true do t[s] = 1 end`,
			long + `while true do tonumber(s) end`,
			long + `while true do s:find("b", 1, true) end`,
			`local t = {} for i = 1, 5e4 do t[i] = i end while true do table.insert(t, 1, table.remove(t)) end`,
			`local t = {} for i = 1, 2e4 do t[-i] = i end for k in pairs(t) do t[k] = nil end while true do next(t) end`,
		},
		"stack overflow": {
			`local function f() f() end f()`,
			`local function f() pcall(f) end f()`,
			`local function f() xpcall(f, print) end f()`,
			`print(setmetatable({}, {__index = function(t, k) return t[k] end}).x)`,
			`tostring(setmetatable({}, {__tostring = tostring}))`,
			`local function f() ("a"):gsub(".", f) end f()`,
			`local function f() table.sort({1, 2}, f) end f()`,
			`local function f() return f()` + strings.Repeat(" + 1", 1900) + ` end f()`,
		},
		"too much memory": {
			`local s = "x" while true do s = s .. s end`,
			`local t = {} while true do t[#t + 1] = 1 end`,
			`local t = {1} while true do for i = 1, #t do t[#t + 1] = i end end`,
			`local t while true do t = {t} end`,
			`local f while true do local g = f f = function() return g end end`,
			`string.rep("x", 1e300)`,
			`string.rep(("x"):rep(1e5), 1e9)`,
			long + `s:gsub(".", s)`,
			long + `local t = {} for i = 1, 1000 do t[i] = s end table.concat(t)`,
			long + `local function f() return (s .. "x") .. f() end f()`,
			long + `local function f() return {s .. "x", f()} end f()`,
			long + `local t = {} while true do t[#t + 1] = (s .. "x"):gmatch(".") end`,
			`unpack({}, 1, 1e6)`,
			`while true do keep() end`,
		},
	} {
		for _, source := range sources {
			bothWays(tightScript, "pcall(function() "+source+" end)", func(s *script, err error) {
				wantError(t, source, err, want)
				wantError(t, source, err, "stdin:1:")
				s.thread.Begin(smallBudget)
				if err := s.run(`assert(not pcall(error))`); err != nil || s.thread.Active() {
					t.Errorf("%s\nleft the thread unusable: %v", source, err)
				}
			})
		}
	}
}

func TestOnlyReachableMemoryCounts(t *testing.T) {
	for _, source := range []string{
		`local s = "" for i = 1, 1e5 do s = s .. "0123456789" end`,
		`local s = "" for i = 1, 1000 do s = i .. s .. "0123456789" end`,
		`for i = 1, 5e4 do local t = {i, x = i} end`,
		`local s, t = ("x"):rep(1e5), {} for i = 1, 1000 do t[i] = s local garbage = s .. i end`,
		`local t = {} for i = 1, 1e5 do t[-i] = true t[1 - i] = nil end`,
		"local big = {} for i = 1, 6e4 do big[i] = i end\n--- callback\nfor i = 1, 9 do local s = ('x'):rep(6e5) .. #big end",
	} {
		wantOutput(t, tightScript, source, "")
	}
}

func TestDeepestStackFits(t *testing.T) {
	s := newScript()
	s.thread.Begin(lua.Budget{Steps: 1e9, Depth: 1e9, Memory: 1 << 28})
	source := `local function f() ("a"):gsub(".", function() for _ in f do end end) end f()`
	wantError(t, source, s.run(source), "the limit is 50000")
}
