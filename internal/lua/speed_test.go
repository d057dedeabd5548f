package lua_test

import (
	"testing"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// callbacks are typical of scenarios, and none should allocate.
const callbacks = `
local function beat(me) return 0.2 + random.exp(me.speed) end
local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
local weights = {1, 2, 3, 4, 5, 6, 7, 8}
local function count(...) return select("#", ...), type(...) end
return {
  empty = function(me) return 1 end,
  beat = beat,
  finish = function(me)
    send(me.foe, "hit", 0.9 + random.exp(me.speed))
    return beat(me)
  end,
  hit = function(me) me.hp = me.hp - params.damage end,
  stop = function() return world.foe.hp <= 0 or world.foe.foe.hp <= 0 end,
  recursion = function() return fib(10) end,
  loops = function(me)
    local sum = 0
    for i = 1, #weights do sum = sum + math.max(weights[i], me.speed) % 3 end
    for _, w in ipairs(weights) do sum = sum + w end
    for _, w in pairs(weights) do sum = sum + w end
    return sum
  end,
  varargs = function(me) return count(me.hp, "a", true) end,
}`

// arena freezes the callbacks against a small host with two agents.
func arena(t testing.TB) (thread *lua.Thread, functions *lua.Table, agent lua.Value) {
	class := &lua.Class{Name: "agent"}
	columns := map[string]*[2]float64{"hp": {1e15, 1e15}, "speed": {10, 10}}
	row := func(self lua.Value) uint64 {
		_, bits := self.AsHandle()
		return bits
	}
	program := lua.NewProgram(lua.Options{
		Field: func(name string) (func(*lua.Thread, lua.Value) lua.Value, func(*lua.Thread, lua.Value, lua.Value)) {
			if name == "foe" {
				return func(_ *lua.Thread, self lua.Value) lua.Value { return lua.Handle(class, 1-row(self)) }, nil
			}
			column := columns[name]
			if column == nil {
				return nil, nil
			}
			return func(_ *lua.Thread, self lua.Value) lua.Value { return lua.Number(column[row(self)]) },
				func(_ *lua.Thread, self, v lua.Value) { column[row(self)], _ = v.AsNumber() }
		},
	})
	// Only the shortcuts work, so a callback that runs has used them.
	params := &lua.Class{Name: "params", Constant: func(_, _ lua.Value) (lua.Value, bool) { return lua.Number(1), true }}
	random := lua.NewTable(0, 1)
	random.SetField("exp", lua.NewFastFunction("exp",
		func(t *lua.Thread, _ []lua.Value) lua.Value { panic("the shortcut was not used") },
		lua.Fast{Number1: func(_ *lua.Thread, rate float64) float64 { return 1 / rate }}))
	globals := program.Globals()
	globals.SetField("random", random.Value())
	globals.SetField("params", lua.Handle(params, 0))
	globals.SetField("world", lua.Handle(class, 0))
	globals.SetField("send", lua.NewFunction("send", func(*lua.Thread, []lua.Value) lua.Value { return lua.Value{} }))
	chunk, err := syntax.Parse("arena.lua", callbacks)
	if err != nil {
		t.Fatal(err)
	}
	thread = program.NewThread(nil)
	result, err := thread.Run(chunk)
	if err != nil {
		t.Fatal(err)
	}
	program.Freeze(result)
	functions, _ = result.AsTable()
	return thread, functions, lua.Handle(class, 0)
}

func TestCallbacksDoNotAllocate(t *testing.T) {
	thread, functions, agent := arena(t)
	for name, fn := range functions.All() {
		allocations := testing.AllocsPerRun(100, func() {
			thread.Begin(smallBudget)
			thread.Call1(fn, agent)
			thread.Call(fn, agent, lua.BoxedString("boxed"))
		})
		if allocations != 0 {
			t.Errorf("%v allocates %v times", name, allocations)
		}
	}
}

func BenchmarkCallback(b *testing.B) {
	thread, functions, agent := arena(b)
	for name, fn := range functions.All() {
		b.Run(name.String(), func(b *testing.B) {
			for range b.N {
				thread.Begin(smallBudget)
				thread.Call1(fn, agent)
			}
		})
	}
}
