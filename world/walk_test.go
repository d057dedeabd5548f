package world_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// A field is a world with one walker, which goes where it is sent.
type field struct {
	*world.Land
	t       *testing.T
	place   *world.Place
	w       *sim.World
	walker  sim.Agent
	walk    *sim.Action
	outcome string
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newField(t *testing.T, drawing string, wrap bool) *field {
	level, err := mapfile.ParseText("map", 1, drawing)
	check(t, err)
	tiles, err := level.Terrain(mapfile.Rules{
		Types:  []terrain.Type{{Name: "mud", Cost: map[string]float64{terrain.Ground: 3}}},
		Legend: map[rune]string{'.': "floor", '#': "wall", 'm': "mud"},
	})
	check(t, err)
	tiles.WrapX = wrap
	f, m := &field{t: t}, new(sim.Model)
	kind := m.Kind("walker")
	place, err := world.Add(m, world.Config{Map: tiles, Bodies: map[*sim.Kind]world.Body{kind: {Speed: world.Trait{Value: 2}}}})
	check(t, err)
	f.walk = kind.Action(sim.Action{
		Name: "walk",
		Act: func(me sim.Agent) sim.Time {
			return place.In(me.World()).Walk(me, terrain.Vec{X: me.Args()[0].Number(), Y: me.Args()[1].Number()}, 0)
		},
		Recover: func(sim.Agent) sim.Time { return 0 },
		Next:    func(_ sim.Agent, o sim.Outcome) sim.Choice { f.outcome = o.String(); return sim.Choice{Rest: true} },
	})
	f.w = sim.New(m, 1)
	f.place, f.Land, f.walker = place, place.In(f.w), f.w.Spawn(kind)
	f.Place(f.walker, terrain.Centre(image.Pt(0, 0)))
	return f
}

func (f *field) send(x, y int) { f.walker.Start(f.walk, sim.ValueOf(x), sim.ValueOf(y)) }

func (f *field) expect(until, now, x, y float64) {
	f.t.Helper()
	check(f.t, f.w.Run(sim.Seconds(until)))
	if at := f.Position(f.walker); math.Abs(at.X-x)+math.Abs(at.Y-y)+math.Abs(f.w.Now().Seconds()-now) > 1e-5 {
		f.t.Errorf("at %v it is at %v; want %v, %v at %vs", f.w.Now(), at, x, y, now)
	}
}

func TestAWalkGoesRoundWallsInOneEvent(t *testing.T) {
	f := newField(t, ".#..\n.#..\n....", false)
	f.send(3, 1)
	f.expect(0.75, 0.75, 0.5, 2)
	f.expect(99, (4+math.Sqrt2)/2, 3.5, 1.5)
	if f.outcome != "done" || f.w.Events() != 2 {
		t.Errorf("%s after %d events", f.outcome, f.w.Events())
	}
}

func TestMudSlowsOnlyTheStepsThatTouchIt(t *testing.T) {
	f := newField(t, "...m.", false)
	f.send(4, 0)
	f.expect(1, 1, 2.5, 0.5)
	f.expect(1.5, 1.5, 3, 0.5)
	f.expect(99, 3, 4.5, 0.5)
}

func TestAnInterruptStopsInMidStepAndTheNextWalkStartsThere(t *testing.T) {
	f := newField(t, "......", false)
	f.send(5, 0)
	f.expect(1.1, 1.1, 2.7, 0.5)
	f.walker.Interrupt()
	f.expect(99, 1.1, 2.7, 0.5)
	f.send(5, 0)
	f.expect(99, 2.5, 5.5, 0.5)
}

func TestNoWayFailsTheAction(t *testing.T) {
	f := newField(t, ".#.", false)
	for _, x := range []int{1, 2, 9} {
		f.send(x, 0)
		if f.expect(99, 0, 0.5, 0.5); f.outcome != "failed" {
			t.Errorf("walking to %d: %s", x, f.outcome)
		}
	}
}

func TestAWalkCrossesAWrappingBorderAndSurvivesASave(t *testing.T) {
	f := newField(t, ".#...", true)
	f.send(2, 0)
	f.expect(0.5, 0.5, 4.5, 0.5)
	snapshot, err := f.w.Snapshot()
	check(t, err)
	twin, _, err := sim.Restore(f.w.Model(), snapshot)
	check(t, err)
	f.expect(99, 1.5, 2.5, 0.5)
	if check(t, twin.Run(sim.Forever)); twin.Digest() != f.w.Digest() {
		t.Error("the resumed walk differs")
	}
}

func TestABodyCannotBePutInAWall(t *testing.T) {
	f := newField(t, ".#.", false)
	err := f.w.Do(func() { f.Place(f.walker, terrain.Centre(image.Pt(1, 0))) })
	if err == nil || !strings.Contains(err.Error(), "tile 1, 0 is wall") {
		t.Errorf("got %v", err)
	}
}
