package world_test

import (
	"image"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// Bodies hop, come, go, change sides and are carried, and now and then one walks. Sides
// change in bursts, so that censuses are taken, spoilt and taken again.
func TestQueriesAmongStandingBodiesAgreeWithLookingAtEveryone(t *testing.T) {
	for trial := range 10 {
		wrap, usual := trial%2 == 1, []float64{0, 2.5, 8, 5, 30}[trial/2]
		tiles, err := terrain.New(crowdWidth, crowdHeight, []terrain.Type{{Name: "floor", Cost: map[string]float64{terrain.Ground: 1}}})
		check(t, err)
		tiles.WrapX, tiles.WrapY = wrap, wrap
		m := new(sim.Model)
		person, thing := m.Kind("person"), m.Kind("thing")
		side := person.Number("side", 0)
		child := person.Extend("child")
		place, err := world.Add(m, world.Config{Map: tiles, Bodies: map[*sim.Kind]world.Body{thing: {Object: true}}})
		check(t, err)
		r := chance.New(5)
		anywhere := func() terrain.Vec { return terrain.Vec{X: r.Uniform(0, crowdWidth), Y: r.Uniform(0, crowdHeight)} }
		stroll := person.Action(sim.Action{
			Name: "stroll", Act: func(me sim.Agent) sim.Time { return place.In(me.World()).Walk(me, anywhere(), 2) },
			Next: func(sim.Agent, sim.Outcome) sim.Choice { return sim.Choice{Rest: true} },
		})
		w := sim.New(m, 1)
		land, kinds := place.In(w), []*sim.Kind{person, child, thing, nil}
		change := func(round int) {
			if w.Count(person) < 100 || w.Count(thing) < 20 {
				land.Place(w.Spawn(kinds[r.IntN(3)]), anywhere())
				return
			}
			somebody, something := w.Nth(person, r.IntN(w.Count(person))), w.Nth(thing, r.IntN(w.Count(thing)))
			switch roll := r.IntN(200); {
			case roll == 0:
				somebody.Start(stroll)
			case roll < 40:
				somebody.Remove()
			case roll < 60 && round%1000 < 200:
				side.Set(somebody, float64(r.IntN(2)))
			case roll < 70:
				land.Place(something, land.Position(somebody))
				land.PickUp(somebody, something)
			default:
				land.Place(somebody, anywhere())
			}
		}
		for round := range 5000 {
			if round == 4000 {
				w.Reset(2)
			}
			check(t, w.Do(func() { change(round) }))
			check(t, w.Advance(sim.Second))
			me := w.Nth(nil, r.IntN(w.Count(nil)))
			q := world.Query{At: anywhere(), Radius: r.Uniform(0, 10), Square: trial < 6, Kind: kinds[r.IntN(4)], Except: me}
			if round%4000 < 100 || r.Chance(0.7) {
				q.Radius = usual
			}
			if r.Chance(0.3) {
				q.At = land.Position(me)
			} else if r.Chance(0.2) {
				me, q.Except = sim.Agent{}, sim.Agent{}
			}
			if r.Chance(0.6) {
				q.Field, q.Equals = side.Field, sim.ValueOf(r.IntN(2))
			}
			want, _ := everyone(w, land, q, wrap)
			want = slices.DeleteFunc(want, func(a sim.Agent) bool {
				return a == me || q.Field != nil && (!a.Is(person) || side.Get(a) != q.Equals.Number())
			})
			if got := land.Near(nil, q); !slices.Equal(got, want) || land.Count(q) != len(want) {
				t.Fatalf("round %d, %+v:\ngot  %v, counted as %d\nwant %v", round, q, got, land.Count(q), want)
			}
			if q.Square && me.Alive() && q.At == land.Position(me) {
				if got := land.CountAround(me, int(q.Radius), q.Kind, q.Field, q.Equals); got != len(want) {
					t.Fatalf("round %d, %+v: %d are around, want %d", round, q, got, len(want))
				}
			}
			tile := land.Tile(w.Nth(nil, r.IntN(w.Count(nil))))
			if on, _ := everyone(w, land, world.Query{At: terrain.Centre(tile), Square: true, Kind: q.Kind}, wrap); !slices.Equal(land.OnTile(nil, tile, q.Kind), on) {
				t.Fatalf("round %d: %v are on %v, want %v", round, land.OnTile(nil, tile, q.Kind), tile, on)
			}
			var placed []world.Neighbour
			for _, a := range want {
				placed = append(placed, world.Neighbour{Agent: a, Offset: land.Offset(q.At, land.Position(a))})
			}
			if got := land.Neighbours(nil, q); !slices.Equal(got, placed) {
				t.Fatalf("round %d, %+v:\ngot  %v\nwant %v", round, q, got, placed)
			}
			free, _ := land.RandomFreeTile(person, &r)
			if on, _ := everyone(w, land, world.Query{At: terrain.Centre(free), Square: true, Kind: person}, wrap); len(on) > 0 {
				t.Fatalf("round %d: %v is on %v, which was drawn as free", round, on, free)
			}
		}
	}
}

func TestNeighboursWithFarApartIDsComeInOrder(t *testing.T) {
	m, place, person := crowd(t, false, false)
	m.Setup = func(w *sim.World) {
		for i := range 9000 {
			if a := w.Spawn(person); i%700 == 0 {
				place.In(w).Place(a, terrain.Centre(image.Pt(i%17, 3)))
			} else {
				a.Remove()
			}
		}
	}
	w, q := sim.New(m, 1), world.Query{Radius: 30}
	check(t, w.Do(func() {}))
	if want, _ := everyone(w, place.In(w), q, false); !slices.Equal(place.In(w).Near(nil, q), want) {
		t.Errorf("got %v, want %v", place.In(w).Near(nil, q), want)
	}
}
