package experiment_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/experiment"
)

func swept(t *testing.T, s experiment.Study, sweep experiment.Sweep) (rows []string) {
	t.Helper()
	err := s.Sweep(t.Context(), sweep, func(row experiment.Row) error {
		stream, replayed := chance.New(row.Seed), make([]float64, 3)
		if mixed(row.Params, &stream, replayed); replayed[1] != row.Measures[1] {
			t.Errorf("%+v does not replay", row)
		}
		rows = append(rows, fmt.Sprint(row.Index, row.Point, row.Replication, " ", row.Params))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestGrid(t *testing.T) {
	grid := must(experiment.Grid(
		experiment.Axis{Name: "map", Values: []any{"a", true}},
		experiment.Axis{Name: "x", Lo: -0.3, Hi: 0.3, Step: 0.1},
		experiment.Axis{Name: "y", Lo: 2, Hi: 2},
	))
	var got []string
	for i := range grid.Len() {
		got = append(got, fmt.Sprint(grid.At(i)["x"]))
	}
	if want := strings.Fields(strings.Repeat("-0.3 -0.2 -0.1 0 0.1 0.2 0.3 ", 2)); !slices.Equal(got, want) || grid.At(7).String() != "map=true x=-0.3 y=2" {
		t.Errorf("got %v, with %v", got, grid.At(7))
	}
}

func TestLatinHypercubeFillsEveryStratum(t *testing.T) {
	points := must(experiment.LatinHypercube(60, 1, experiment.Axis{Name: "a", Lo: 10, Hi: 70}, experiment.Axis{Name: "b", Lo: 1, Hi: 3, Step: 1}))
	strata, levels, together := map[int]bool{}, map[float64]int{}, 0
	for i := range points.Len() {
		a, b := points.At(i).Number("a"), points.At(i).Number("b")
		strata[int(a)] = true
		levels[b]++
		together += int(oneIf(int(a-10)/20+1 == int(b)))
	}
	if len(strata) != 60 || !strata[10] || !strata[69] || fmt.Sprint(levels) != "map[1:20 2:20 3:20]" || together > 35 {
		t.Errorf("%d strata, levels %v, %d on the diagonal", len(strata), levels, together)
	}
}

func TestShardsAndResumingLoseNoRow(t *testing.T) {
	for _, executor := range executors(toy(mixed).model) {
		s := mixedStudy()
		s.Executor, s.Params = executor, params{"fixed": "yes"}
		for independent, want := range map[bool]string{false: "8 1 1 fixed=yes x=1", true: "8 1 8 fixed=yes x=1"} {
			sweep := experiment.Sweep{Points: must(experiment.Grid(experiment.Axis{Name: "x", Hi: 100, Step: 1})), Runs: 7, Independent: independent}
			whole := swept(t, s, sweep)
			var joined []string
			for sweep.Shard, sweep.Shards = 1, 5; sweep.Shard <= 5; sweep.Shard++ {
				full := errors.New("disk full")
				sweep.Skip = 0
				err := s.Sweep(t.Context(), sweep, func(row experiment.Row) error {
					if sweep.Skip == 10*sweep.Shard {
						return full
					}
					joined = append(joined, whole[row.Index])
					sweep.Skip++
					return nil
				})
				if err != full {
					t.Fatal(err)
				}
				joined = append(joined, swept(t, s, sweep)...)
			}
			if len(whole) != 707 || whole[8] != want || !slices.Equal(joined, whole) {
				t.Errorf("%d rows, and %d in pieces; the ninth is %s", len(whole), len(joined), whole[8])
			}
		}
	}
}

func TestSweepDeliversRowsBeforeAFailure(t *testing.T) {
	picky := func(p params) (experiment.Runner, error) {
		if p.Number("x") > 1 {
			return nil, errors.New("x is too large")
		}
		return toy(mixed).model(p)
	}
	for _, executor := range executors(picky) {
		s, rows := mixedStudy(), 0
		s.Executor = executor
		points := must(experiment.List(params{"x": 0.0}, params{"x": 1.0}, params{"x": 2.0}, params{"x": 0.5}))
		err := s.Sweep(t.Context(), experiment.Sweep{Points: points, Runs: 50}, func(experiment.Row) error { rows++; return nil })
		if wantError(t, err, "x=2 failed: x is too large"); rows != 100 {
			t.Errorf("%d rows came first", rows)
		}
	}
}

func TestBadSweeps(t *testing.T) {
	big := func(name string) experiment.Axis { return experiment.Axis{Name: name, Hi: 1e8, Step: 1} }
	for want, axes := range map[string][]experiment.Axis{
		"no param to vary": nil,
		"needs a step":     {{Name: "x", Hi: 1}},
		"is empty":         {{Name: "x", Values: []any{}}},
		"varied twice":     {big("x"), big("x")},
		"more than 1e+15":  {big("x"), big("y"), big("z")},
	} {
		_, err := experiment.Grid(axes...)
		wantError(t, err, want)
	}
	one := must(experiment.List(params{}))
	for want, sweep := range map[string]experiment.Sweep{
		"no points":       {Runs: 1},
		"number of runs":  {Points: one},
		"no shard 0 of 2": {Points: one, Runs: 1, Shards: 2},
		"cannot skip 2":   {Points: one, Runs: 1, Skip: 2},
	} {
		wantError(t, mixedStudy().Sweep(t.Context(), sweep, nil), want)
	}
}

func TestFind(t *testing.T) {
	var want []uint64
	tried := 0
	for ; len(want) < 3; tried++ {
		seed, out := chance.ReplicationSeed(1, tried), make([]float64, 3)
		s := chance.New(seed)
		if mixed(nil, &s, out); out[1] > 14 {
			want = append(want, seed)
		}
	}
	search := experiment.Search{Count: 3, Where: func(m []float64) (bool, error) { return m[1] > 14, nil }}
	for _, executor := range executors(toy(mixed).model) {
		s := mixedStudy()
		s.Executor = executor
		for search.MaxRuns, search.Count = tried-1, 3; search.MaxRuns <= tried+1; search.MaxRuns++ {
			found, runs, err := s.Find(t.Context(), search)
			same := func(row experiment.Row, seed uint64) bool { return row.Seed == seed && row.Measures[1] > 14 }
			if err != nil || runs != min(tried, search.MaxRuns) || !slices.EqualFunc(found, want[:3-(tried-runs)], same) {
				t.Errorf("found %v in %d runs (%v), want %v in %d", found, runs, err, want, tried)
			}
		}
	}
	_, _, err := mixedStudy().Find(t.Context(), experiment.Search{Where: func([]float64) (bool, error) { return false, errors.New("nil measure") }})
	wantError(t, err, fmt.Sprint(chance.ReplicationSeed(1, 0), " failed: nil measure"))
}
