package sim_test

import (
	"slices"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
)

// The same question is often asked twice, so that a kept answer that has gone stale shows.
func TestMatchingAgreesWithReadingEveryField(t *testing.T) {
	m := new(sim.Model)
	person, stone := m.Kind("person"), m.Kind("stone")
	texts := []sim.Value{sim.ValueOf("a"), sim.ValueOf("b")}
	fields := []*sim.Field{
		person.Number("age", 0).Field,
		person.Field("glad", sim.Type{Form: sim.BoolForm}, sim.Value{}),
		person.Field("mood", sim.Type{Form: sim.StringForm, Choices: []string{"b", "a"}}, sim.Value{}),
		person.Field("name", sim.Type{Form: sim.StringForm}, sim.Value{}),
	}
	values := [][]sim.Value{{sim.Number(0), sim.Number(1)}, {sim.ValueOf(false), sim.ValueOf(true)}, texts, texts}
	kinds := []*sim.Kind{person, person.Extend("child"), stone, nil}
	w, r := sim.New(m, 1), chance.New(1)
	k, f, v := person, fields[0], values[0][0]
	for round := range 20_000 {
		switch roll, i := r.IntN(100), r.IntN(len(fields)); {
		case roll == 0:
			w.Reset(1)
		case roll < 30 || w.Count(person) == 0:
			w.Spawn(kinds[r.IntN(3)])
		case roll < 45:
			w.Nth(nil, r.IntN(w.Count(nil))).Remove()
		case roll < 80:
			if err := fields[i].Set(w.Nth(person, r.IntN(w.Count(person))), values[i][r.IntN(2)]); err != nil {
				t.Fatal(err)
			}
		case roll < 95:
			k, f, v = kinds[r.IntN(4)], fields[i], values[i][r.IntN(2)]
		default:
			v = append(values[i], sim.ValueOf("neither"), sim.Value{})[r.IntN(4)]
		}
		want := slices.DeleteFunc(slices.Collect(w.Agents(k)), func(a sim.Agent) bool { return !a.Has(f) || f.Get(a) != v })
		if got := w.Matching(nil, k, f, v); !slices.Equal(got, want) || w.CountMatching(k, f, v) != len(want) {
			t.Fatalf("round %d: %s is %v for %v, want %v", round, f.Name(), v, got, want)
		}
	}
}
