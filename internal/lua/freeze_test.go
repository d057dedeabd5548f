package lua_test

import (
	"sync"
	"testing"

	"github.com/folkwork/folkwork/internal/lua"
)

func TestFrozenThingsRefuseChange(t *testing.T) {
	const top = `
total = 0
config = {sizes = {3, 1}, [{}] = true}
local count, cache = 0, setmetatable({}, {})
local module = require "module"
local function bump() count = count + 1 end
local words = ("a b"):gmatch("%a")
local counters = {}
for i = 1, 5000 do counters[i] = function() i = i + 1 end end
--- callback
`
	for callback, want := range map[string]string{
		`total = 1`:                      "cannot assign to global 'total'",
		`fresh = 1`:                      "a temporary needs 'local'",
		`rawset(_G, "total", 1)`:         "cannot assign to global 'total'",
		`count = 1`:                      "cannot assign to upvalue 'count'",
		`bump()`:                         "stdin:6:23: cannot assign to upvalue 'count'",
		`(function() count = 1 end)()`:   "cannot assign to upvalue 'count'",
		`counters[5000]()`:               "cannot assign to upvalue 'i'",
		`cache.x = 1`:                    "cannot change table 'cache'",
		`config.sizes[1] = 0`:            "cannot change table 'config.sizes'",
		`config.sizes = 0`:               "cannot change table 'config'",
		`table.insert(config.sizes,1,1)`: "cannot change table 'config.sizes'",
		`table.remove(config.sizes, 1)`:  "cannot change table 'config.sizes'",
		`table.sort(config.sizes)`:       "cannot change table 'config.sizes'",
		`next(config, "sizes").x = 1`:    "cannot change this table",
		`setmetatable(cache, nil)`:       "cannot change table 'cache'",
		`getmetatable(cache).x = 1`:      "cannot change this table",
		`getmetatable("").x = 1`:         "cannot change this table",
		`math.pi = 3`:                    "cannot change table 'math'",
		`module.x = 1`:                   "cannot change table 'module'",
		`words()`:                        "cannot advance this gmatch iterator",
	} {
		err := newScript("module", "return {}").runFrozen(top + callback)
		wantError(t, callback, err, want)
		wantError(t, callback, err, "lasting state lives in fields")
	}
}

func TestRequire(t *testing.T) {
	modules := func() *script {
		return newScript("a", `print("loading", ...) return {b = require "b"}`, "b", "",
			"loop", `require "loop"`, "broken", "\nif x then", "failing", "\n\nerror('no')")
	}
	wantOutput(t, modules, "local a = require 'a'\n--- callback\nprint(require 'a' == a, a.b, require 'math' == math)",
		"loading\ta\ntrue\ttrue\ttrue\n")
	for source, want := range map[string]string{
		`require "loop"`:          "loop or previous error loading module 'loop'",
		`require "none"`:          "stdin:1:1: cannot load module 'none': no file none.lua",
		`pcall(require,"broken")`: "broken.lua:2:1: expected 'end'",
		`require "failing"`:       "in the top level at failing.lua:3\n  called from the top level at stdin:1",
	} {
		wantError(t, source, modules().run(source), want)
	}
	wantError(t, "late", modules().runFrozen(`require "a"`), "require it at the top of the script")
}

func TestFrozenProgramIsShared(t *testing.T) {
	s := newScript()
	err := s.run(`
local Shape = {names = {"b", "a"}, sides = {square = 4}}
Shape.__index = Shape
function Shape:describe() return ("%s%d"):format(self.names[1], self.sides.square * self.size) end
function work(size)
  local names = {unpack(Shape.names)}
  table.sort(names)
  for _ in pairs(Shape) do pcall(rawset, Shape, "x", 1) end
  return setmetatable({size = size, names = names}, Shape):describe():gsub("a", require("string").upper)
end`)
	if err != nil {
		t.Fatal(err)
	}
	s.Freeze()
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			thread := s.NewThread(nil)
			for range 200 {
				thread.Begin(smallBudget)
				results := thread.CallAll(s.Globals().Field("work"), lua.Number(float64(worker)))
				if want := "A" + lua.FormatNumber(float64(4*worker)); len(results) != 2 || results[0].String() != want {
					t.Errorf("got %v, want %s and 1", results, want)
				}
			}
		})
	}
	group.Wait()
}
