package world

import (
	"image"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
)

// tiledGround is a ground as those who go from tile to tile find it. It repeats past
// wrapping borders.
type tiledGround struct{ *ground }

func (g tiledGround) Cost(tile image.Point) float64 { return g.grid.Cost(tile) }

func (g tiledGround) Clear(a, b terrain.Vec) bool {
	from := tileOf(a)
	for tile := range terrain.Crossings(a, b) {
		if to := [1]image.Point{tile}; !g.grid.Walkable(from, to[:]) {
			return false
		}
		from = tile
	}
	return true
}

// openGround is a ground as those who go at any angle find it.
type openGround struct{ *ground }

func (g openGround) Cost(tile image.Point) float64 {
	const span = 1.0 / 1024
	at := terrain.Centre(tile)
	if cost, ok := g.line(at, terrain.Vec{X: at.X + span, Y: at.Y}); ok {
		return cost / span
	}
	return 0
}

func (g openGround) Clear(a, b terrain.Vec) bool {
	_, ok := g.line(a, b)
	return ok
}

func (g openGround) line(a, b terrain.Vec) (cost float64, ok bool) {
	mesh, err := g.mesh()
	if err != nil {
		panic(err)
	}
	return mesh.Line(a, b)
}

// Mesh returns the ground as it now is for a kind, cut into areas. It goes on past
// wrapping borders, and is good until the map is next edited.
func (l *Land) Mesh(k *sim.Kind) *tactics.Mesh {
	if l.mover(k).AnyAngle {
		return l.groundOf(k).areas[1]
	}
	return l.groundOf(k).areas[0]
}

// Of returns an agent's value of the trait.
func (t Trait) Of(a sim.Agent) float64 { return t.of(a) }

// Velocity returns how far a moves in a second, as it is going now.
func (l *Land) Velocity(a sim.Agent) terrain.Vec {
	b := l.bodyOf(a)
	if !b.walking {
		return terrain.Vec{}
	}
	s := b.route.stride(b.at, l.world.Now())
	if s.ends == 0 {
		return terrain.Vec{}
	}
	return along(terrain.Vec{}, s.way, 1/(s.arrives-s.starts))
}

// Views reports whether a point of the map is within a's sight and cone, with nothing between.
func (l *Land) Views(a sim.Agent, there terrain.Vec) bool {
	here, sight := l.Position(a), l.mover(a.Kind()).Sight.of(a)
	return onMap(l.tiles, there) && squared(l.Offset(here, there)) <= sight*sight && l.faces(a, here, there) && l.Clear(here, there)
}

// InEarshot reports whether what a speaker says, with some range, reaches a listener.
func (l *Land) InEarshot(speaker, listener sim.Agent, reach float64) bool {
	if l.place.config.Senses.Speech {
		return l.Hears(listener, l.Position(speaker), reach)
	}
	return l.Distance(l.Position(speaker), l.Position(listener)) <= reach
}

// WalkVia is Walk by way of some points, of which the last is the goal. It leaves out
// any that a cannot reach. If the map changes under it, a takes the cheapest way on.
func (l *Land) WalkVia(a sim.Agent, points []terrain.Vec, speed float64) sim.Time {
	length := l.Walk(a, points[len(points)-1], speed)
	b, g := l.bodyOf(a), l.groundOf(a.Kind())
	if !b.walking || len(points) == 1 {
		return length
	}
	l.stand(a, b)
	r := b.route
	if l.points, l.turns = l.points[:0], l.turns[:0]; l.mover(a.Kind()).AnyAngle {
		l.points = append(l.points, l.foothold(g, b.at))
		for _, to := range points {
			l.points, _, _ = l.searcher.MeshPath(l.points, l.meshOf(g), l.points[len(l.points)-1], to)
		}
		if l.points[0] == b.at {
			l.points = l.points[1:]
		}
		r.legs = layOver(r.legs[:0], l.meshOf(g), b.at, l.points, r.speed)
	} else {
		from := tileOf(b.at) // which runs on past wrapping borders, as the turns do
		for _, to := range points {
			start, _ := l.tiles.Wrap(from)
			before := len(l.turns)
			l.turns, _, _ = l.searcher.Path(l.turns, g.grid, start, tileOf(l.Wrap(to)))
			shift := from.Sub(start)
			for i := before; i < len(l.turns); i++ {
				l.turns[i] = l.turns[i].Add(shift)
				from = l.turns[i]
			}
		}
		r.legs = lay(r.legs[:0], g.grid, b.at, l.turns, r.speed)
	}
	r.ends = r.began + min(sim.Seconds(r.legs[len(r.legs)-1].arrives), sim.Forever-r.began)
	l.depart(a, b)
	l.awaitNext(a, r)
	return r.ends - r.began
}
