package world

import (
	"cmp"
	"image"
	"math"
	"sort"

	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A route is a walk in straight legs, each at a steady pace. It runs on past
// wrapping borders.
type route struct {
	began, ends sim.Time
	legs        []leg
}

type leg struct {
	to      terrain.Vec
	arrives float64 // seconds after the route began
}

func (r *route) active() bool { return len(r.legs) > 0 }

func (r *route) position(from terrain.Vec, now sim.Time) terrain.Vec {
	gone := (now - r.began).Seconds()
	i := sort.Search(len(r.legs), func(i int) bool { return r.legs[i].arrives > gone })
	if now >= r.ends || i == len(r.legs) {
		return r.legs[len(r.legs)-1].to
	}
	start, end := leg{to: from}, r.legs[i]
	if i > 0 {
		start = r.legs[i-1]
	}
	share := (gone - start.arrives) / (end.arrives - start.arrives)
	return terrain.Vec{
		X: start.to.X + float64(share*(end.to.X-start.to.X)),
		Y: start.to.Y + float64(share*(end.to.Y-start.to.Y)),
	}
}

// Walk spends the stage that a is starting on a cheapest way to the centre of a
// tile, and returns the length that the stage should return. Whatever ends the
// stage sooner leaves a where it then is, even between tiles. If there is no way,
// the stage fails at once. A speed of 0 means a's own.
func (l *Land) Walk(a sim.Agent, to image.Point, speed float64) sim.Time {
	b, mover := l.bodyOf(a), l.mover(a.Kind())
	a.Hold(l.place.part, sim.Done, "walk")
	if speed == 0 {
		if speed = mover.Speed; mover.SpeedField != nil {
			speed = mover.SpeedField.Get(a).Number()
		}
	}
	if !(speed > 0 && speed <= 1e12) {
		failf("%s cannot walk at a speed of %v", a, speed)
	}
	from := l.Tile(a)
	var ok bool
	if l.turns, _, ok = l.searcher.Path(l.turns[:0], mover.grid, from, to); !ok {
		a.EndStage(sim.Failed)
		return 0
	}
	legs := lay(b.route.legs[:0], mover.grid, b.at, from, l.turns, speed)
	length := sim.Seconds(legs[len(legs)-1].arrives)
	now := l.world.Now()
	b.route = route{now, now + min(length, sim.Forever-now), legs}
	return length
}

// lay turns a path into legs, with a new one wherever the direction or the pace
// changes. A body that is off its tile's centre heads straight for the next tile's,
// which is safe because no step cuts a corner.
func lay(legs []leg, grid *nav.Grid, at terrain.Vec, tile image.Point, turns []image.Point, speed float64) []leg {
	var cost float64 // so far
	add := func(to terrain.Vec, pace float64) {
		dx, dy := to.X-at.X, to.Y-at.Y
		cost += float64(math.Sqrt(float64(dx*dx)+float64(dy*dy)) * pace)
		legs, at = append(legs, leg{to, cost / speed}), to
	}
	for _, turn := range turns {
		step := image.Pt(cmp.Compare(turn.X, tile.X), cmp.Compare(turn.Y, tile.Y))
		paceFrom := func(p image.Point) float64 { return (grid.Cost(p) + grid.Cost(p.Add(step))) / 2 }
		for tile != turn {
			pace, centred := paceFrom(tile), at == terrain.Centre(tile)
			for tile = tile.Add(step); centred && tile != turn && paceFrom(tile) == pace; {
				tile = tile.Add(step)
			}
			add(terrain.Centre(tile), pace)
		}
	}
	if len(legs) == 0 {
		add(terrain.Centre(tile), grid.Cost(tile))
	}
	return legs
}

// Walking reports whether a is on its way somewhere.
func (l *Land) Walking(a sim.Agent) bool { return l.bodyOf(a).route.active() }
