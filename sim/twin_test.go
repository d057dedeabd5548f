package sim_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
)

func TestTimersFireAsASortedListWould(t *testing.T) {
	type alarm struct {
		at    sim.Time
		timer sim.Timer
	}
	var alarms []alarm
	r, m := chance.New(1), new(sim.Model)
	ring, rung := m.Message("ring"), 0
	set := func(w *sim.World) {
		delay := sim.Time(r.IntN(50))
		alarms = append(alarms, alarm{w.Now() + delay, w.Self().After(delay, ring, sim.Number(float64(rung)))})
	}
	m.Setup = func(w *sim.World) {
		for range 300 {
			set(w)
		}
	}
	m.World().On(ring, func(me sim.Agent, _ []sim.Value) {
		w := me.World()
		slices.SortStableFunc(alarms, func(a, b alarm) int { return cmp.Compare(a.at, b.at) })
		if alarms[0].at != w.Now() || w.Cancel(alarms[0].timer) {
			t.Fatalf("at %v, %v was due", w.Now(), alarms[0])
		}
		alarms = alarms[1:]
		if rung++; r.Chance(0.4) {
			i := r.IntN(len(alarms))
			if !w.Cancel(alarms[i].timer) {
				t.Fatalf("%v was not pending", alarms[i])
			}
			alarms = slices.Delete(alarms, i, i+1)
			set(w)
		}
		set(w)
	})
	check(t, sim.New(m, 1).Run(500))
	if rung < 5000 {
		t.Errorf("only %d timers rang", rung)
	}
}

func TestRostersAgreeWithASlice(t *testing.T) {
	r, m := chance.New(2), new(sim.Model)
	k := m.Kind("ant")
	w := sim.New(m, 1)
	var ants []sim.Agent
	remove := func(a sim.Agent) {
		a.Remove()
		ants = slices.DeleteFunc(ants, func(b sim.Agent) bool { return a == b })
	}
	check(t, w.Do(func() {
		for round := range 5000 {
			if len(ants) == 0 || r.Chance(0.55) {
				ants = append(ants, w.Spawn(k))
			} else if i := r.IntN(len(ants)); w.Nth(k, i) != ants[i] || w.Find(ants[i].ID()) != ants[i] {
				t.Fatalf("ant %d is %v, not %v", i, ants[i], w.Nth(k, i))
			} else {
				remove(ants[i])
			}
			if round%1000 == 999 {
				want := slices.Clone(ants)
				for a := range w.Agents(k) {
					if a != want[0] {
						t.Fatalf("met %v, want %v", a, want[0])
					}
					if want = want[1:]; r.Chance(0.9) {
						remove(a)
					} else {
						ants = append(ants, w.Spawn(k))
					}
				}
				if len(want) > 0 || w.Count(k) != len(ants) {
					t.Fatalf("missed %v", want)
				}
			}
		}
	}))
}

func TestAMapAgreesWithASliceOfKeys(t *testing.T) {
	r, table := chance.New(3), sim.NewMap()
	var keys []sim.Value
	for range 5000 {
		key := sim.ValueOf(fmt.Sprint(r.IntN(30)))
		if r.Chance(0.5) {
			check(t, table.Set(key, sim.Value{}))
			keys = slices.DeleteFunc(keys, func(k sim.Value) bool { return k == key })
		} else if check(t, table.Set(key, key)); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		var got []sim.Value
		for k, v := table.Next(sim.Value{}); k != (sim.Value{}); k, v = table.Next(k) {
			got = append(got, v)
		}
		if !slices.Equal(got, keys) || table.Len() != len(keys) {
			t.Fatalf("got %v, want %v", got, keys)
		}
	}
}

func TestTypesCopyFillAndRefuse(t *testing.T) {
	item := &sim.Type{Form: sim.RecordForm, Members: []sim.Member{
		{Name: "name", Type: &sim.Type{Form: sim.StringForm, Choices: []string{"axe", "bread"}}},
		{Name: "count", Type: &sim.Type{Form: sim.NumberForm}, Default: sim.Number(1)},
	}}
	bag := &sim.Type{Form: sim.ListForm, Elem: item}
	of := func(key string, value any) sim.Value {
		record := sim.NewMap()
		check(t, record.Set(sim.ValueOf(key), sim.ValueOf(value)))
		return sim.ValueOf(sim.NewList(sim.ValueOf(record)))
	}
	given := of("name", "bread")
	got, err := bag.Conform(given)
	given.Table().Remove(1)
	if want := `{{name = "bread", count = 1}}`; err != nil || got.String() != want {
		t.Errorf("got %v (%v), want %s", got, err, want)
	}
	for want, v := range map[string]sim.Value{
		`at 1: the record has no member "cuont"; did you mean "count"?`: of("cuont", 2),
		`did you mean "bread"?`:          of("name", "braed"),
		`at "count": expected number`:    of("count", true),
		"expected list of record, not 3": sim.Number(3),
	} {
		if _, err := bag.Conform(v); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
