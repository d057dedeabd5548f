package world_test

import (
	"fmt"
	"image"
	"testing"
	"testing/fstest"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

func cellModel(space, rules string) *cells.Model {
	text := "[top]\ncomponents : s\n[s]\ntype : cell\ninitialValue : 0\nlocalTransition : r\n" + space + "\n[r]\n" + rules + "\n"
	model, _, err := cdpp.Load(fstest.MapFS{"m.ma": {Data: []byte(text)}}, "m.ma", cdpp.Options{})
	if err != nil {
		panic(err)
	}
	return model
}

// In a fuse, a cell catches a second after the one to its west.
func fuse() *cells.Model {
	return cellModel("dim : (1,5)\nneighbors : s(0,0) s(0,-1)", "rule : 1 1000 { (0,-1) = 1 }\nrule : { (0,0) } 0 { t }")
}

func ExampleCells() {
	tiles, _ := terrain.New(5, 1, mapfile.StandardTypes())
	m := new(sim.Model)
	keg := m.Kind("keg")
	place, _ := world.Add(m, world.Config{Map: tiles, Cells: []world.Cells{{Layer: "spark", Model: fuse()}}})
	keg.On(place.CellChanged, func(me sim.Agent, args []sim.Value) {
		fmt.Println(args[0].Text(), "reaches the keg at", me.World().Now())
	})
	m.Setup = func(w *sim.World) {
		place.In(w).Place(w.Spawn(keg), terrain.Centre(image.Pt(3, 0)))
		place.In(w).SetNumber("spark", image.Pt(0, 0), 1)
	}
	w := sim.New(m, 1)
	fmt.Println(w.Run(sim.Forever), w.Now())
	// Output:
	// spark reaches the keg at 3s
	// <nil> 4s
}

func ExampleReactive() {
	tiles, _ := terrain.New(5, 1, mapfile.StandardTypes())
	copy(tiles.AddLayer("heat").Edit(), []float64{9, 7, 5, 3, 1})
	m := new(sim.Model)
	cat := m.Kind("cat")
	cool := &world.Reactive{Weights: []world.Weight{{Layer: "heat", Value: 0.1}}}
	place, _ := world.Add(m, world.Config{Map: tiles, Bodies: map[*sim.Kind]world.Body{cat: {Reactive: cool}}})
	w := sim.New(m, 1)
	tom := w.Spawn(cat)
	place.In(w).Place(tom, terrain.Centre(image.Pt(0, 0)))
	fmt.Println(w.Run(3*sim.Second), place.In(w).Tile(tom))
	// Output: <nil> (3,0)
}

func drive(t *testing.T, width, height int, c ...world.Cells) (*sim.Model, *world.Place) {
	tiles, err := terrain.New(width, height, mapfile.StandardTypes())
	check(t, err)
	m := new(sim.Model)
	place, err := world.Add(m, world.Config{Map: tiles, Cells: c})
	check(t, err)
	return m, place
}

// The twin is the same model on its own, given the same writes. The world is saved and
// restored as it goes.
func TestALayerFollowsItsModelRunAlone(t *testing.T) {
	const width, height = 7, 5
	for _, delay := range []string{"transport", "inertial"} {
		model := cellModel("dim : (5,7,2)\nborder : wrapped\ndelay : "+delay+"\nneighbors : s(0,0,0) s(0,1,0) s(1,0,0) s(0,0,1)",
			"rule : { remainder((0,1,0) + 2 * (1,0,0) + (0,0,1), 5) } { 10 + 10 * (0,0,0) } { t }")
		for _, scale := range []float64{1, 0.1, 3.7} {
			m, place := drive(t, width, height, world.Cells{Layer: "v", Model: model, Plane: []int{1}, Scale: scale})
			w, twin, r, lively := sim.New(m, 1), model.Start(1), chance.New(1), false
			for ms := int64(5); ms < 1000; ms += 5 {
				check(t, w.Advance(sim.Seconds(float64(ms)/1000*scale)-w.Now()))
				check(t, twin.Advance(ms*1000))
				for i, v := range place.In(w).Map().Layer("v").Values() {
					if lively = lively || v == 4; v != twin.Grid(0).Get(2*i+1, 0) {
						t.Fatalf("%s, scale %v: at %d ms tile %d is %v, and the twin has %v", delay, scale, ms, i, v, twin.Grid(0).Get(2*i+1, 0))
					}
				}
				tile, v := image.Pt(r.IntN(width), r.IntN(height)), float64(r.IntN(4))
				if cell := 2*(tile.Y*width+tile.X) + 1; twin.Grid(0).Get(cell, 0) != v {
					twin.Grid(0).Set(cell, 0, v)
				}
				check(t, w.Do(func() {
					if r.Chance(0.5) {
						place.In(w).SetNumber("v", tile, v)
					} else {
						place.In(w).EditLayer("v").Set(tile, v)
					}
				}))
				save, err := w.Snapshot()
				check(t, err)
				digest := w.Digest()
				if w, _, err = sim.Restore(m, save); err != nil || w.Digest() != digest {
					t.Fatalf("restoring at %d ms changes the digest: %v", ms, err)
				}
			}
			if !lively {
				t.Error("the model never changed a cell")
			}
		}
	}
}

func TestAQuietModelHasNoEvent(t *testing.T) {
	m, place := drive(t, 5, 1, world.Cells{Layer: "spark", Model: fuse()})
	w := sim.New(m, 1)
	check(t, w.Advance(sim.Day))
	if w.Events() != 1 || !w.Done() {
		t.Fatalf("a day with no spark takes %d events", w.Events())
	}
	check(t, w.Do(func() { place.In(w).SetNumber("spark", image.Pt(1, 0), 1) }))
	check(t, w.Run(sim.Forever))
	if w.Events() != 5 || w.Now() != sim.Day+3*sim.Second {
		t.Errorf("the fuse is spent after %d events, at %v", w.Events(), w.Now())
	}
}

func TestASaveGoesOnUnderOtherCells(t *testing.T) {
	m, place := drive(t, 5, 1, world.Cells{Layer: "spark", Model: fuse()})
	m.Setup = func(w *sim.World) { place.In(w).SetNumber("spark", image.Pt(0, 0), 1) }
	w := sim.New(m, 1)
	check(t, w.Run(1500*sim.Millisecond))
	save, err := w.Snapshot()
	check(t, err)
	inertial := cellModel("dim : (1,5)\ndelay : inertial\nneighbors : s(0,0)", "rule : 7 1000 { t }")
	for name, c := range map[string]struct {
		cells []world.Cells
		lost  int
		ends  sim.Time
		want  string
	}{
		"slower":   {[]world.Cells{{Layer: "spark", Model: fuse(), Scale: 2}}, 0, 6500 * sim.Millisecond, "[1 1 1 1 1]"},
		"reshaped": {[]world.Cells{{Layer: "spark", Model: inertial}}, 1, 2500 * sim.Millisecond, "[7 7 7 7 7]"},
		"added":    {[]world.Cells{{Layer: "new", Model: inertial, Scale: 3}, {Layer: "spark", Model: fuse()}}, 0, 4500 * sim.Millisecond, "[7 7 7 7 7]"},
	} {
		m, place := drive(t, 5, 1, c.cells...)
		w, changes, err := sim.Restore(m, save)
		check(t, err)
		check(t, w.Run(sim.Forever))
		if got := fmt.Sprint(place.In(w).Map().Layers()[0].Values()); got != c.want || w.Now() != c.ends || len(changes.Lost) != c.lost {
			t.Errorf("%s: %s at %v, having lost %q", name, got, w.Now(), changes.Lost)
		}
	}
}
