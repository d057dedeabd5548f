package world

import (
	"cmp"
	"image"
	"sort"

	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A route is a walk in straight legs, each at a steady pace. It runs on past
// wrapping borders.
type route struct {
	errand
	began, ends sim.Time
	legs        []leg
	current     stride   // as last worked out
	due         sim.Time // when the index will file it again
	// entries are the tiles that it enters, for a walker whose steps matter. The first
	// entered of them have been announced.
	entries []entry
	entered int
	rethink sim.Time  // when a pursuer looks for its quarry again
	timer   sim.Timer // of the next of those things, or of arriving
	listed  int       // its place among the land's walkers
}

// An errand is what a walk is for, so that it can be planned again.
type errand struct {
	speed  float64
	goal   terrain.Vec
	seeks  int // one more than the type of tile that it wants the nearest of, or 0
	quarry sim.Agent
	reach  float64
}

type leg struct {
	to      terrain.Vec
	arrives float64 // seconds after the route began
}

type entry struct {
	tile image.Point
	at   sim.Time
}

// leg returns the place of the leg that is under way, or the count of legs.
func (r *route) leg(now sim.Time) int {
	if now >= r.ends {
		return len(r.legs)
	}
	gone := (now - r.began).Seconds()
	if r.legs[0].arrives > gone {
		return 0
	}
	return sort.Search(len(r.legs), func(i int) bool { return r.legs[i].arrives > gone })
}

func (r *route) startOf(i int, from terrain.Vec) leg {
	if i == 0 {
		return leg{to: from}
	}
	return r.legs[i-1]
}

// A stride is the part of a route that is under way. It has all that it takes to
// tell the walker's position until it is over.
type stride struct {
	from, way       terrain.Vec
	starts, arrives float64 // seconds after the route began
	began, ends     sim.Time
}

func (r *route) stride(from terrain.Vec, now sim.Time) stride {
	i := r.leg(now)
	start := r.startOf(i, from)
	if i == len(r.legs) {
		return stride{from: start.to}
	}
	return stride{start.to, r.legs[i].to.Sub(start.to), start.arrives, r.legs[i].arrives, r.began, r.ends}
}

// position reports false once the stride is over.
func (s *stride) position(now sim.Time) (terrain.Vec, bool) {
	if s.ends == 0 { // it stands
		return s.from, true
	}
	gone := (now - s.began).Seconds()
	return along(s.from, s.way, (gone-s.starts)/(s.arrives-s.starts)), now < s.ends && gone < s.arrives
}

func (r *route) heading(from terrain.Vec, now sim.Time) terrain.Vec {
	i := min(r.leg(now), len(r.legs)-1)
	return r.legs[i].to.Sub(r.startOf(i, from).to)
}

// touches reports whether what is left of the route, from here, comes near a tile.
func (r *route) touches(here terrain.Vec, now sim.Time, tile image.Point) bool {
	const half = 0.5 + clearance + 0.01
	centre := terrain.Centre(tile)
	for _, leg := range r.legs[r.leg(now):] {
		from, way := here.Sub(centre), leg.to.Sub(here)
		first, last := 0.0, 1.0
		for _, axis := range [2][2]float64{{from.X, way.X}, {from.Y, way.Y}} {
			if start, run := axis[0], axis[1]; run != 0 {
				a, b := (-half-start)/run, (half-start)/run
				first, last = max(first, min(a, b)), min(last, max(a, b))
			} else if start < -half || start > half {
				last = -1
			}
		}
		if here = leg.to; first <= last {
			return true
		}
	}
	return false
}

// listEntries works out when the route enters each tile: at the first microsecond at
// which it is within it.
func (r *route) listEntries(from terrain.Vec) {
	for i, end := range r.legs {
		start := r.startOf(i, from)
		for tile, share := range terrain.Crossings(start.to, end.to) {
			after := sim.Seconds(start.arrives + float64(share*(end.arrives-start.arrives)))
			r.entries = append(r.entries, entry{tile, r.began + min(after, r.ends-r.began-1) + 1})
		}
	}
}

// lay turns a path into legs, with a new one wherever the direction or the pace
// changes. A body that is off its tile's centre heads straight for the next tile's,
// which is safe because no step cuts a corner.
func lay(legs []leg, grid *nav.Grid, at terrain.Vec, turns []image.Point, speed float64) []leg {
	var cost float64 // so far
	tile := tileOf(at)
	add := func(to terrain.Vec, pace float64) {
		cost += float64(to.Distance(at) * pace)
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

// layOver is lay for a path over a mesh. Each leg takes its cost at an even pace.
func layOver(legs []leg, mesh *nav.Mesh, at terrain.Vec, points []terrain.Vec, speed float64) []leg {
	var total float64
	for _, to := range points {
		cost, clear := mesh.Line(at, to)
		if !clear { // it grazes a corner
			cost = to.Distance(at)
		}
		total += cost
		legs, at = append(legs, leg{to, total / speed}), to
	}
	if len(legs) == 0 {
		legs = append(legs, leg{to: at})
	}
	return legs
}
