package lua_test

import (
	"slices"
	"testing"

	"github.com/folkwork/folkwork/internal/lua"
)

// listScript has a global handle "list", which like a host's live view changes
// length only at its end. With hooks, it changes only through them.
func listScript(hooks bool) *script {
	items := []lua.Value{lua.Number(30), lua.Number(10), lua.Number(20)}
	index := func(key lua.Value) int {
		x, _ := key.AsNumber()
		return int(x) - 1
	}
	get := func(_ *lua.Thread, _, key lua.Value) lua.Value {
		if i := index(key); i >= 0 && i < len(items) {
			return items[i]
		}
		return lua.Value{}
	}
	class := &lua.Class{
		Name: "list", Type: "table", Get: get,
		Len:    func(*lua.Thread, lua.Value) int { return len(items) },
		String: func(*lua.Thread, lua.Value) string { return "a list" },
		Next: func(t *lua.Thread, self, key lua.Value) (k, v lua.Value) {
			if next := index(key) + 2; next <= len(items) {
				return lua.Number(float64(next)), items[next-1]
			}
			return k, v
		},
	}
	if hooks {
		class.Insert = func(_ *lua.Thread, _ lua.Value, position int, v lua.Value) {
			items = slices.Insert(items, position-1, v)
		}
		class.Remove = func(_ *lua.Thread, _ lua.Value, position int) lua.Value {
			v := items[position-1]
			items = slices.Delete(items, position-1, position)
			return v
		}
		class.Reorder = func(_ *lua.Thread, _ lua.Value, order []int) {
			old := slices.Clone(items)
			for i, from := range order {
				items[i] = old[from]
			}
		}
	} else {
		class.Set = func(t *lua.Thread, _, key, v lua.Value) {
			switch i := index(key); {
			case i == len(items) && !v.IsNil():
				items = append(items, v)
			case i == len(items)-1 && v.IsNil():
				items = items[:i]
			case i < 0 || i >= len(items) || v.IsNil():
				t.Errorf("a list has no gaps")
			default:
				items[i] = v
			}
		}
	}
	s := newScript()
	s.Globals().SetField("list", lua.Handle(class, 0))
	return s
}

func TestHandleActsLikeATable(t *testing.T) {
	const source = `
print(type(list), #list, list[2], list[9], rawget(list, 1), unpack(list))
table.insert(list, 5) table.insert(list, 1, 40) table.insert(list, 3, 35)
print(table.concat(list, " "), table.maxn(list), next(list, 1))
print(table.remove(list), table.remove(list, 2), table.remove(list, 9))
table.sort(list)
for i, v in ipairs(list) do print(i, v) end
table.sort(list, function(a, b) return a > b end)
for k, v in pairs(list) do print(k, v) end
table.foreach(list, print)`
	twin := newScript()
	if err := twin.run("local list = {30, 10, 20}" + source); err != nil {
		t.Fatal(err)
	}
	for _, hooks := range []bool{false, true} {
		wantOutput(t, func() *script { return listScript(hooks) }, source, twin.output.String())
	}
}

func TestHandlesAsValues(t *testing.T) {
	wantOutput(t, func() *script {
		s, agent := listScript(false), &lua.Class{Name: "agent"}
		for name, bits := range map[string]uint64{"a": 0, "alias": 0, "b": 1, "signed": 1 << 63} {
			s.Globals().SetField(name, lua.Handle(agent, bits))
		}
		return s
	}, `
print(a == alias, a == b, a == signed, a == list, a == 0, type(a), a, list)
local t = {[a] = 1, [b] = 2, [signed] = 3, [list] = 4}
print(t[alias], t[b], t[signed], t[list], t[0])
print(pcall(function() list[7] = 1 end))
print(pcall(function() return a.x end))
print(pcall(function() return #a end))
print(pcall(function() return a < b end))
print(pcall(function() table.insert(list, 9, 1) end))`, `true	false	false	false	false	userdata	agent	a list
1	2	3	4	nil
false	stdin:5: a list has no gaps
false	stdin:6: attempt to index global 'a' (an agent value)
false	stdin:7: attempt to get length of global 'a' (an agent value)
false	stdin:8: attempt to compare two agent values
false	stdin:9: bad argument #2 to 'insert' (position 9 is outside a list of 3)
`)
}
