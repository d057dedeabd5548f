package models

import (
	"maps"
	"testing"
)

var twins = []struct {
	name string
	inGo Model
}{{"timers", Timers}, {"schelling", Schelling}, {"flocking", Flocking}, {"wolfsheep", WolfSheep}}

func run(tb testing.TB, m Model, size Size, seed uint64) Outcomes {
	outcomes, err := m(size, seed)
	if err != nil {
		tb.Fatal(err)
	}
	return outcomes
}

func TestGoAndLuaGiveTheSameOutcomes(t *testing.T) {
	for _, m := range twins {
		for _, size := range []Size{Small, Large} {
			if inGo, inLua := run(t, m.inGo, size, 3), run(t, Lua(m.name), size, 3); !maps.Equal(inGo, inLua) {
				t.Errorf("%s %s gives %v from Go, and %v from Lua", size, m.name, inGo, inLua)
			} else {
				t.Log(size, m.name, inGo)
			}
		}
	}
}

// BenchmarkModels is for profiling one model at a time.
func BenchmarkModels(b *testing.B) {
	for _, m := range twins {
		for _, size := range []Size{Small, Large} {
			for i, model := range []Model{m.inGo, Lua(m.name)} {
				b.Run(m.name+"/"+string(size)+"/"+[]string{"go", "lua"}[i], func(b *testing.B) {
					for seed := uint64(1); b.Loop(); seed++ {
						run(b, model, size, seed)
					}
				})
			}
		}
	}
}
