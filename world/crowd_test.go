package world_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

const crowdWidth, crowdHeight = 23, 17

// crowd is a model whose agents do all that bodies can, at random, while walls come and go.
// Each step that a walker is told of must be next to its last.
func crowd(t *testing.T, wrap, anyAngle bool) (*sim.Model, *world.Place, *sim.Kind) {
	tiles, err := terrain.New(crowdWidth, crowdHeight, []terrain.Type{
		{Name: "floor", Cost: map[string]float64{terrain.Ground: 1}}, {Name: "wall", Opaque: true}, {Name: "road", Cost: map[string]float64{terrain.Ground: 0.3}},
	})
	check(t, err)
	tiles.WrapX, tiles.WrapY = wrap, wrap
	tiles.AddLayer("wear")
	m := new(sim.Model)
	person, thing := m.Kind("person"), m.Kind("thing")
	lastX, lastY := person.Number("x", -1), person.Number("y", -1)
	place, err := world.Add(m, world.Config{Map: tiles, Bodies: map[*sim.Kind]world.Body{
		person: {Speed: world.Trait{Value: 3}, Sight: world.Trait{Value: 4}, AnyAngle: anyAngle}, thing: {Object: true},
	}})
	check(t, err)
	arrive := func(w *sim.World, k *sim.Kind) {
		if tile, ok := place.In(w).RandomFreeTile(person, w.Random()); ok {
			place.In(w).Place(w.Spawn(k), terrain.Centre(tile))
		}
	}
	person.Start = person.Action(sim.Action{Name: "roam", Prepare: func(sim.Agent) sim.Time { return sim.Second / 10 }, Recover: func(sim.Agent) sim.Time { return 0 }, Act: func(me sim.Agent) sim.Time {
		w, r := me.World(), me.Random()
		land, other := place.In(w), w.Nth(person, r.IntN(w.Count(person)))
		anywhere := terrain.Vec{X: r.Uniform(0, crowdWidth), Y: r.Uniform(0, crowdHeight)}
		switch r.IntN(12) {
		case 0:
			land.Pursue(me, other, 1, 0)
			return 3 * sim.Second
		case 1:
			return land.Flee(me, land.Position(other), 5, 0)
		case 2:
			return land.Seek(me, 2, 0)
		case 3:
			land.SetTile(image.Pt(int(anywhere.X), int(anywhere.Y)), terrain.TypeID(r.IntN(3)))
		case 4:
			other.Interrupt()
		case 5:
			land.Halt(other)
		case 6:
			other.Remove()
			arrive(w, person)
		case 7:
			land.Say(me, "hey", sim.Second, 3)
			land.Think(me)
			return sim.Second
		default:
			return land.Walk(me, anywhere, 0)
		}
		return 0
	}})
	person.On(place.Step, func(me sim.Agent, args []sim.Value) {
		land, to := place.In(me.World()), terrain.Vec{X: args[0].Number(), Y: args[1].Number()}
		if step := land.Offset(terrain.Vec{X: lastX.Get(me), Y: lastY.Get(me)}, to); args[2].Text() == "wall" || lastX.Get(me) >= 0 && max(math.Abs(step.X), math.Abs(step.Y)) > 2 {
			t.Errorf("%s stepped by %v onto %v", me, step, args)
		}
		lastX.Set(me, to.X)
		lastY.Set(me, to.Y)
		land.EditLayer("wear").Set(image.Pt(int(to.X), int(to.Y)), me.World().Now().Seconds())
	})
	person.On(place.StepOn, func(me sim.Agent, args []sim.Value) { place.In(me.World()).PickUp(me, args[0].Agent()) })
	person.On(place.Appear, func(me sim.Agent, _ []sim.Value) { me.Random().Float64() })
	person.On(place.Arrive, func(me sim.Agent, _ []sim.Value) { me.Random().Float64() })
	m.Setup = func(w *sim.World) {
		for i := range 50 {
			arrive(w, []*sim.Kind{person, person, thing}[i%3])
		}
	}
	return m, place, person
}

func TestQueriesAgreeWithLookingAtEveryoneAndChangeNothing(t *testing.T) {
	for i, options := range [][2]bool{{false, false}, {true, false}, {false, true}} {
		m, place, person := crowd(t, options[0], options[1])
		r, w, quiet := chance.New(1), sim.New(m, uint64(i)), sim.New(m, uint64(i))
		for round := range 600 {
			slice := sim.Time(r.IntN(200_000))
			check(t, w.Advance(slice))
			check(t, quiet.Advance(slice))
			q := world.Query{At: terrain.Vec{X: r.Uniform(0, crowdWidth), Y: r.Uniform(0, crowdHeight)}, Radius: r.Exp(0.15), Square: r.Chance(0.4)}
			if r.Chance(0.5) {
				q.Kind = person
			}
			if round%10 == 0 && options[0] {
				q.At.X = crowdWidth // exactly on the edge
			}
			land := place.In(w)
			want, nearest := everyone(w, land, q, options[0])
			if got := land.Near(nil, q); !slices.Equal(got, want) || land.Count(q) != len(want) || !q.Square && land.Nearest(q) != nearest {
				t.Fatalf("options %v, %+v:\ngot  %v, nearest %v\nwant %v, nearest %v", options, q, got, land.Nearest(q), want, nearest)
			}
			if round%7 == 0 {
				snapshot, err := quiet.Snapshot()
				check(t, err)
				quiet, _, err = sim.Restore(m, snapshot)
				if check(t, err); quiet.Digest() != w.Digest() {
					t.Fatalf("options %v: the saved twin differs by %v", options, w.Now())
				}
			}
		}
	}
}

// everyone answers a query the slow way, trying each copy of a wrapping map.
func everyone(w *sim.World, land *world.Land, q world.Query, wrap bool) (all []sim.Agent, nearest sim.Agent) {
	best := math.Inf(1)
	for a := range w.Agents(q.Kind) {
		from, to, gap := q.At, land.Position(a), math.Inf(1)
		for i := range 9 {
			dx, dy := to.X-from.X, to.Y-from.Y
			if q.Square {
				dx, dy = math.Floor(to.X)-math.Floor(from.X), math.Floor(to.Y)-math.Floor(from.Y)
			}
			if wrap {
				dx, dy = dx+float64(i%3-1)*crowdWidth, dy+float64(i/3-1)*crowdHeight
			}
			if q.Square {
				gap = min(gap, max(math.Abs(dx), math.Abs(dy)))
			} else {
				gap = min(gap, math.Hypot(dx, dy))
			}
		}
		if gap <= q.Radius && !land.Carrier(a).Alive() {
			if all = append(all, a); gap < best-1e-12 {
				nearest, best = a, gap
			}
		}
	}
	return all, nearest
}

// A runner crosses a mine in a thousandth of a second, and the mine goes off on time.
func Example() {
	field, _ := terrain.New(100, 1, []terrain.Type{{Name: "grass", Cost: map[string]float64{terrain.Ground: 1}}})
	m := new(sim.Model)
	runner, mine := m.Kind("runner"), m.Kind("mine")
	place, _ := world.Add(m, world.Config{Map: field, Bodies: map[*sim.Kind]world.Body{
		runner: {Speed: world.Trait{Value: 1000}}, mine: {Object: true},
	}})
	runner.Start = runner.Action(sim.Action{Name: "dash", Act: func(me sim.Agent) sim.Time {
		return place.In(me.World()).Walk(me, terrain.Centre(image.Pt(99, 0)), 0)
	}})
	mine.On(place.SteppedOn, func(me sim.Agent, args []sim.Value) {
		victim := args[0].Agent()
		fmt.Println(me.World().Now(), victim, place.In(me.World()).Tile(victim))
		victim.Remove()
	})
	m.Setup = func(w *sim.World) {
		place.In(w).Place(w.Spawn(runner), terrain.Centre(image.Pt(0, 0)))
		place.In(w).Place(w.Spawn(mine), terrain.Centre(image.Pt(40, 0)))
	}
	fmt.Println(sim.New(m, 1).Run(sim.Forever))
	// Output:
	// 0.039501s runner 1 (40,0)
	// <nil>
}
