package folkwork_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/sim"
)

// These tests repeat the experiments of Jawad, Ruiz Martin and Wainer, "Modeling reactive
// game agents using the Cell-DEVS modeling formalism", and expect the published results.

// A comfortRun has the measures at the end, and after each step the agents' cells in
// order, as row × 10 + column.
type comfortRun struct {
	survivors, comfortable, explored int
	history                          [][]int
}

// runComfort also checks that each agent takes one step at most, to a cell of its own,
// and vanishes only from a cell that is fatal.
func runComfort(t *testing.T, p params) (r comfortRun) {
	t.Helper()
	run := example(t, "comfort", p).Start(1)
	ask := func(format string, args ...any) sim.Value {
		v, err := run.Query(fmt.Sprintf(format, args...))
		check(t, err)
		return v
	}
	type state struct {
		row, column int
		doomed      bool
	}
	near := func(a, b int) bool { return (a-b+11)%10 <= 2 }
	born := int(ask("count('creature')").Number())
	before := map[int]state{}
	for step := range 41 {
		check(t, run.RunUntil(sim.Time(step)*100*sim.Millisecond))
		var cells []int
		for id := 1; id <= born; id++ {
			was, lived := before[id]
			alive := ask("alive(by_id(%d))", id).Bool()
			if delete(before, id); step > 0 && alive != (lived && !was.doomed) {
				t.Fatalf("%v: at step %d agent %d is alive: %v; it was %+v", p, step, id, alive, was)
			} else if !alive {
				continue
			}
			now := state{int(ask("by_id(%d).y", id).Number()), int(ask("by_id(%d).x", id).Number()),
				ask("params.experiment == 'single' and discomfort(by_id(%d)) > 0.79999", id).Bool()}
			if lived && !(near(now.row, was.row) && near(now.column, was.column)) || slices.Contains(cells, now.row*10+now.column) {
				t.Fatalf("%v: at step %d agent %d goes from %+v to %+v, among %v", p, step, id, was, now, cells)
			}
			before[id], cells = now, append(cells, now.row*10+now.column)
		}
		if r.survivors = int(ask("count('creature')").Number()); r.survivors != len(cells) {
			t.Fatalf("%v: at step %d there are %d agents, and %d of the first ones", p, step, r.survivors, len(cells))
		}
		r.history = append(r.history, slices.Sorted(slices.Values(cells)))
	}
	r.comfortable, r.explored = int(ask("count('creature', comfortable)").Number()), int(ask("layers.explored:sum()").Number())
	return r
}

// ending returns the step after which nothing moves, or -1 for a cycle of two steps, or
// else -2.
func (r comfortRun) ending() int {
	last := len(r.history) - 1
	isLast := func(cells []int) bool { return slices.Equal(cells, r.history[last]) }
	if isLast(r.history[last-1]) {
		return slices.IndexFunc(r.history, isLast)
	} else if isLast(r.history[last-2]) {
		return -1
	}
	return -2
}

func TestComfortOfEachKind(t *testing.T) {
	for agent, want := range map[string]struct {
		survivors, comfortable, ending int
		cells                          []int
	}{
		"human":   {8, 8, 6, []int{2, 3, 12, 22, 31, 32, 74, 84}},
		"monster": {9, 8, 5, []int{11, 21, 26, 28, 36, 78, 96, 97, 98}},
		"alien":   {7, 0, -1, nil},
		"agent04": {10, 9, 7, []int{2, 3, 12, 22, 30, 31, 32, 63, 74, 84}},
		"agent05": {10, 0, 7, nil},
		"agent06": {10, 4, -1, nil},
		"agent07": {10, 0, -1, nil},
	} {
		r := runComfort(t, params{"agent": agent, "storm_typo": true})
		if r.survivors != want.survivors || r.comfortable != want.comfortable || r.ending() != want.ending || want.cells != nil && !slices.Equal(r.history[40], want.cells) {
			t.Errorf("%s: %d of those at %v are comfortable, and the ending is %d; want %+v", agent, r.comfortable, r.history[40], r.ending(), want)
		}
	}
	if r := runComfort(t, params{"agent": "agent06"}); r.comfortable != 6 {
		t.Errorf("with wet storms, %d of agent06 are comfortable, want 6", r.comfortable)
	}
}

func TestComfortOfSeveralKindsAndExplorers(t *testing.T) {
	for _, experiment := range []string{"corners", "trios"} {
		if r := runComfort(t, params{"experiment": experiment, "storm_typo": true}); r.survivors != 15 || r.ending() != -1 {
			t.Errorf("%s: %d survive, and the ending is %d", experiment, r.survivors, r.ending())
		}
	}
	for experiment, want := range map[string][2]int{"explorer": {1, 50}, "explorers": {9, 83}} {
		if r := runComfort(t, params{"experiment": experiment, "storm_typo": true}); [2]int{r.survivors, r.explored} != want {
			t.Errorf("%s: %d agents explore %d cells, want %v", experiment, r.survivors, r.explored, want)
		}
	}
}

func TestComfortAgainstDesire(t *testing.T) {
	for drive, want := range map[float64]int{0.25: 8, 0.5: 8, 0.75: 8, 0.9: 6, 1: 7} {
		if r := runComfort(t, params{"drive": drive, "storm_typo": true}); r.survivors != want || r.ending() >= 0 {
			t.Errorf("at a drive of %v, %d survive and the ending is %d; want %d, never at rest", drive, r.survivors, r.ending(), want)
		}
	}
}
