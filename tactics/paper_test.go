package tactics_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
	"github.com/folkwork/folkwork/tactics"
)

// These tests repeat the experiments of Jawad, Ruiz Martin and Wainer, "Modeling
// reactive game agents using the Cell-DEVS modeling formalism". They take the land
// and the starts from the authors' CD++ models, as CD++ reads them.

var (
	human   = []float64{0.007, 0.002, 0.001}
	monster = []float64{0, 0.001, 0.009}
)

type experiment struct {
	land   tactics.Land
	agents []tactics.Reactor
	// published runs the authors' own model.
	published *cells.Run
	desire    []float64
}

// setUp gives the agents of kind 1 the first temper, and so on.
func setUp(t *testing.T, name string, tempers ...*tactics.Temper) *experiment {
	const dir = "../../shared/data/celldevs/"
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("the published models are not at %s", dir)
	}
	model, _, err := cdpp.Load(os.DirFS(dir+name), "reactiveagent.ma", cdpp.Options{AsCDPP: true})
	if err != nil {
		t.Fatal(err)
	}
	space := model.Spaces()[0]
	initial := func(variable string) []float64 { return space.Variables[space.Variable(variable)].Initial }
	e := &experiment{published: model.Start(1), desire: slices.Clone(initial("desirability"))}
	e.land.Grid = tactics.Grid{Width: space.Size[1], Height: space.Size[0], Wrapped: true}
	for _, layer := range []string{"heat", "pressure", "wetness"} {
		e.land.Layers = append(e.land.Layers, func(cell int) float64 { return initial(layer)[cell] })
	}
	for cell, kind := range initial("agent") {
		if kind > 0 {
			e.agents = append(e.agents, tactics.Reactor{Cell: cell, Temper: tempers[int(kind)-1]})
		}
	}
	return e
}

func (e *experiment) step() {
	var alive []tactics.Reactor
	for i, r := range e.land.React(nil, e.agents) {
		if !r.Dies {
			alive = append(alive, tactics.Reactor{Cell: r.To, Temper: e.agents[i].Temper})
		}
	}
	e.agents = alive
}

func (e *experiment) cells() []int {
	var list []int
	for _, a := range e.agents {
		list = append(list, a.Cell)
	}
	slices.Sort(list)
	return list
}

// checkStep compares the agents after some steps with those of the published model,
// which first shows them at 100 ms.
func (e *experiment) checkStep(t *testing.T, steps int) {
	t.Helper()
	if err := e.published.Advance(int64(steps+1) * 100_000); err != nil {
		t.Fatal(err)
	}
	grid := e.published.Grid(0)
	var want []int
	for cell := range grid.Space().Cells() {
		if grid.Get(cell, grid.Space().Port("occ")) >= 1 {
			want = append(want, cell)
		}
	}
	if got := e.cells(); !slices.Equal(got, want) {
		t.Fatalf("after %d steps the agents are at %v; the published model has %v", steps, got, want)
	}
}

func TestComfort(t *testing.T) {
	for _, c := range []struct {
		model              string // the published one for these weights, if there is one
		weights            []float64
		alive, comfortable int
		restsAfter         int   // 0 if it ends in a cycle of two steps
		cells              []int // row × 10 + column
	}{
		{"reactive-human", human, 8, 8, 6, []int{2, 3, 12, 22, 31, 32, 74, 84}},
		{"reactive-monster", monster, 9, 8, 5, []int{11, 21, 26, 28, 36, 78, 96, 97, 98}},
		{"reactive-alien", []float64{0.0001, 0.0098, 0.0001}, 7, 0, 0, nil},
		{"reactive-agent04", []float64{0.005, 0.005, 0}, 10, 9, 7, []int{2, 3, 12, 22, 30, 31, 32, 63, 74, 84}},
		{"", []float64{0, 0.005, 0.005}, 10, 0, 7, nil},
		{"", []float64{0.005, 0, 0.005}, 10, 4, 0, nil},
		{"reactive-agent07", []float64{0.0033, 0.0033, 0.0033}, 10, 0, 0, nil},
	} {
		t.Run(fmt.Sprint(c.weights), func(t *testing.T) {
			temper := &tactics.Temper{Weights: c.weights, Fatal: 0.8, Worst: 0.99}
			e := setUp(t, cmp.Or(c.model, "reactive-human"), temper)
			history := [][]int{e.cells()}
			for steps := 1; steps < 20; steps++ {
				e.step()
				if history = append(history, e.cells()); c.model != "" {
					e.checkStep(t, steps)
				}
			}
			last, comfortable := e.cells(), 0
			for _, cell := range last {
				if e.land.Discomfort(temper, cell) < 0.1-1e-9 {
					comfortable++
				}
			}
			if len(last) != c.alive || comfortable != c.comfortable || c.cells != nil && !slices.Equal(last, c.cells) {
				t.Errorf("%d are comfortable of those at %v", comfortable, last)
			}
			rests := slices.IndexFunc(history, func(cells []int) bool { return slices.Equal(cells, last) })
			if !slices.Equal(history[18], last) {
				rests = 0
			}
			if rests != c.restsAfter || !slices.Equal(history[17], last) {
				t.Errorf("at rest after %d steps, want %d", rests, c.restsAfter)
			}
		})
	}
}

func TestSeveralKinds(t *testing.T) {
	e := setUp(t, "reactive-multi-02", &tactics.Temper{Weights: human, Worst: 0.99},
		&tactics.Temper{Weights: monster, Worst: 0.99}, &tactics.Temper{Weights: []float64{0, 0.01, 0}, Worst: 0.99})
	for steps := 1; steps < 20; steps++ {
		e.step()
		e.checkStep(t, steps)
	}
}

func TestDesire(t *testing.T) {
	for model, c := range map[string]struct {
		drive  float64
		spread tactics.Spread
		alive  int
	}{
		"r02": {0.25, tactics.Westward, 8}, "r04": {0.75, tactics.Westward, 8}, "r04-mod": {0.9, tactics.Westward, 6},
		"r05": {1, tactics.Westward, 7}, "box": {0.5, tactics.AllRound, 8},
	} {
		t.Run(model, func(t *testing.T) {
			temper := &tactics.Temper{Weights: human, Fatal: 0.8, Worst: 0.99, Drive: c.drive}
			e := setUp(t, "reactive-desire-"+model, temper)
			temper.Desire = e.desire
			front := []int{39, 55, 89}
			for steps := 1; steps < 20; steps++ {
				e.step()
				front = e.land.SpreadDesire(e.desire, front, c.spread, 0.7)
				e.checkStep(t, steps)
			}
			if len(e.agents) != c.alive {
				t.Errorf("%d survive, want %d", len(e.agents), c.alive)
			}
		})
	}
}

func TestExplorers(t *testing.T) {
	for model, want := range map[string][2]int{"reactive-explorer-one": {1, 50}, "reactive-explorer-nine": {9, 83}} {
		e := setUp(t, model, &tactics.Temper{Weights: human, Worst: 0.99})
		explored, found := make([]bool, 100), 0
		occupied := func(cell int) bool { return slices.Contains(e.cells(), cell) }
		for range 20 {
			for _, a := range e.agents {
				found += reveal(e.land.Grid, explored, a.Cell, 1, occupied)
			}
			e.step()
		}
		if got := [2]int{len(e.agents), found}; got != want {
			t.Errorf("%s: agents and explored cells are %v, want %v", model, got, want)
		}
	}
}
