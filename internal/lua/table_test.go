package lua_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/folkwork/folkwork/internal/lua"
)

// The twin is a slice of pairs, oldest first. A list item that is deleted from
// the middle and set again keeps its place, so only the last is ever deleted.
func TestTableAgreesWithNaiveTwin(t *testing.T) {
	type pair struct{ key, value lua.Value }
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		tb, thread, keys := lua.NewTable(0, 0), newScript().thread, 2+random.IntN(60)
		var twin []pair
		set := func(key, value lua.Value) {
			tb.Set(key, value)
			switch i := slices.IndexFunc(twin, func(p pair) bool { return p.key == key }); {
			case i >= 0 && value.IsNil():
				twin = slices.Delete(twin, i, i+1)
			case i >= 0:
				twin[i].value = value
			case !value.IsNil():
				twin = append(twin, pair{key, value})
			}
		}
		for step := range 300 {
			value, length := lua.Number(float64(step)), float64(tb.Len())
			name := lua.String(strconv.Itoa(random.IntN(keys)))
			switch random.IntN(6) {
			case 0:
				set(lua.Number(length+1), value)
			case 1:
				set(lua.Number(length), lua.Value{})
			case 2:
				set(lua.Number(float64(random.IntN(keys)-2)), value)
			case 3:
				set(name, value)
			default:
				set(name, lua.Value{})
			}
			var ranged, stepped []pair
			for k, v := range tb.All() {
				ranged = append(ranged, pair{k, v})
			}
			for k, _ := thread.Next(tb.Value(), lua.Value{}); !k.IsNil(); k, _ = thread.Next(tb.Value(), k) {
				stepped = append(stepped, pair{k, tb.Get(k)})
			}
			if !slices.Equal(ranged, twin) || !slices.Equal(stepped, twin) {
				t.Fatalf("seed %d, step %d:\nAll  %v\nNext %v\nwant %v", seed, step, ranged, stepped, twin)
			}
			if n := float64(tb.Len()); n > 0 && tb.Get(lua.Number(n)).IsNil() || !tb.Get(lua.Number(n+1)).IsNil() {
				t.Fatalf("seed %d, step %d: %v is not a border of %v", seed, step, n, twin)
			}
		}
		// Deleting any keys during a traversal skips none of the others.
		for k, _ := thread.Next(tb.Value(), lua.Value{}); !k.IsNil(); k, _ = thread.Next(tb.Value(), k) {
			if k != twin[0].key {
				t.Fatalf("seed %d: while deleting, got key %v, want %v", seed, k, twin[0].key)
			}
			set(k, lua.Value{})
			if len(twin) > 0 {
				set(twin[random.IntN(len(twin))].key, lua.Value{})
			}
		}
		if len(twin) > 0 {
			t.Fatalf("seed %d: the traversal missed %v", seed, twin)
		}
	}
}

func TestPairsFollowsInsertion(t *testing.T) {
	wantOutput(t, plainScript, `
local t, keys = {z = 1, "a", y = 1, "b"}, {}
t[5] = 1; t.z = nil; t[3] = 1; t.z = 1; t[1] = nil; t[1] = 1
for k in pairs(t) do keys[#keys + 1] = k end
print(table.concat(keys, " "), {}, print)`, "1 y 2 5 3 z\ttable\tfunction\n")
}
