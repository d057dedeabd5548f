package world

import (
	"image"
	"math"

	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// The codes of the part's events.
const (
	onTheWay = iota
	lookAround
)

// Walk spends the stage that a is starting on a cheapest way to a point, and returns
// the length that the stage should return. A body that goes from tile to tile stops at
// the centre of the point's. Whatever ends the stage sooner leaves a where it then is.
// If there is no way, now or after the map changes, the stage fails. A speed of 0 means
// a's own.
func (l *Land) Walk(a sim.Agent, to terrain.Vec, speed float64) sim.Time {
	return l.setOut(a, errand{goal: l.Wrap(to), speed: speed}, sim.Done)
}

// Seek is Walk to the nearest tile of a type. All who seek one type share one search.
func (l *Land) Seek(a sim.Agent, goal terrain.TypeID, speed float64) sim.Time {
	return l.setOut(a, errand{seeks: int(goal) + 1, speed: speed}, sim.Done)
}

// Halt has a walker go no further than the centre of the tile that it is heading for.
// Its stage then ends as done.
func (l *Land) Halt(a sim.Agent) {
	if b := l.bodyOf(a); b.walking {
		way := l.Heading(a)
		next := tileOf(l.Wrap(along(l.Position(a), way, 0.499/max(math.Abs(way.X), math.Abs(way.Y)))))
		if !l.Reachable(a, next) {
			next = l.Tile(a)
		}
		b.route.errand = errand{goal: terrain.Centre(next), speed: b.route.speed}
		l.reroute(a)
	}
}

// Walking reports whether a is on its way somewhere.
func (l *Land) Walking(a sim.Agent) bool { return l.bodyOf(a).walking }

func (l *Land) setOut(a sim.Agent, e errand, atLength sim.Outcome) sim.Time {
	b := l.bodyOf(a)
	if e.speed == 0 {
		e.speed = l.mover(a.Kind()).Speed.of(a)
	}
	if !(e.speed > 0 && e.speed <= 1e12) {
		failf("%s cannot walk at a speed of %v", a, e.speed)
	} else if b.carried {
		failf("%s cannot walk while it is being carried", a)
	}
	if a.Hold(l.place.part, atLength, "walk"); b.route == nil {
		b.route = new(route)
	}
	if b.route.errand = e; !l.plan(a, b) {
		return 0
	}
	return b.route.ends - b.route.began
}

// reroute plans a walk again from where the walker now is.
func (l *Land) reroute(a sim.Agent) {
	b := l.bodyOf(a)
	if l.stand(a, b); l.plan(a, b) && b.route.quarry == (sim.Agent{}) {
		a.Retime(b.route.ends-b.route.began, sim.Done)
	}
}

// plan sets a standing body going on its errand, or else ends its stage.
func (l *Land) plan(a sim.Agent, b *body) bool {
	r, now := b.route, l.world.Now()
	r.rethink = sim.Forever
	if r.quarry != (sim.Agent{}) && !l.aim(a, b) {
		return false
	}
	if !l.findWay(a.Kind(), b) {
		tell(a, l.place.NoWay)
		a.EndStage(sim.Failed)
		return false
	}
	r.began, r.ends = now, now+min(sim.Seconds(r.legs[len(r.legs)-1].arrives), sim.Forever-now)
	if r.entered = 0; r.quarry != (sim.Agent{}) && r.ends > now {
		r.rethink = min(r.rethink, r.ends)
	}
	l.depart(a, b)
	l.awaitNext(a, r)
	return true
}

func (l *Land) meshOf(g *ground) *nav.Mesh {
	mesh, err := g.mesh()
	if err != nil {
		panic(err)
	}
	return mesh
}

// foothold returns a point, or its tile's centre if a new wall has come too near it.
func (l *Land) foothold(g *ground, at terrain.Vec) terrain.Vec {
	if l.meshOf(g).Open(at) {
		return at
	}
	return terrain.Centre(tileOf(at))
}

// wayOutside gives a route the legs from one point of open ground to another, or to the
// type of tile that it seeks.
func (l *Land) wayOutside(k *sim.Kind, r *route, from, goal terrain.Vec) (ok bool) {
	g := l.groundOf(k)
	switch {
	case r.seeks > 0:
		l.turns, _, ok = l.flow(g, terrain.TypeID(r.seeks-1)).Path(l.turns[:0], tileOf(from))
		if r.goal = terrain.Centre(tileOf(from)); len(l.turns) > 0 {
			r.goal = terrain.Centre(l.turns[len(l.turns)-1])
		}
		goal = r.goal
	case !onMap(l.tiles, goal):
		return false
	case !l.mover(k).AnyAngle:
		l.turns, _, ok = l.searcher.Path(l.turns[:0], g.grid, tileOf(from), tileOf(goal))
	}
	if !l.mover(k).AnyAngle {
		r.legs = lay(r.legs[:0], g.grid, from, l.turns, r.speed)
	} else if r.seeks == 0 || ok {
		start := l.foothold(g, from)
		if l.points = l.points[:0]; start != from {
			l.points = append(l.points, start)
		}
		l.points, _, ok = l.searcher.MeshPath(l.points, l.meshOf(g), start, goal)
		r.legs = layOver(r.legs[:0], l.meshOf(g), from, l.points, r.speed)
	}
	return ok
}

// depart starts a body on the route that it has.
func (l *Land) depart(a sim.Agent, b *body) {
	r := b.route
	if r.entries = r.entries[:0]; l.alert[a.Kind().Index()].steps {
		r.listEntries(b.at)
	}
	r.current = r.stride(b.at, l.world.Now())
	b.walking, r.listed, l.walkers = true, len(l.walkers), append(l.walkers, a)
	l.file(a, b)
}

// stand stops a walker where it is.
func (l *Land) stand(a sim.Agent, b *body) {
	b.at, b.heading, b.walking = l.Position(a), l.Heading(a), false
	defer l.enterLate(a, b)
	last := l.walkers[len(l.walkers)-1]
	l.walkers[b.route.listed], l.bodies[last.Slot()].route.listed = last, b.route.listed
	l.walkers = l.walkers[:len(l.walkers)-1]
	if l.file(a, b); b.route.timer != 0 {
		l.world.Cancel(b.route.timer)
		b.route.timer = 0
	}
}

// enterLate announces the tiles that a walker has reached just as it stops.
func (l *Land) enterLate(a sim.Agent, b *body) {
	for _, e := range b.route.entries[min(b.route.entered, len(b.route.entries)):] {
		tile, _ := l.tiles.Wrap(e.tile)
		if late := e.at - l.world.Now(); late > 1 || late == 1 && tile != tileOf(b.at) {
			return
		}
		l.enter(a, tile)
	}
}

// awaitNext schedules the next thing on a route that somebody needs to hear of.
func (l *Land) awaitNext(a sim.Agent, r *route) {
	next := r.rethink
	if r.entered < len(r.entries) {
		next = min(next, r.entries[r.entered].at)
	} else if l.alert[a.Kind().Index()].arrives && r.quarry == (sim.Agent{}) {
		next = r.ends
	}
	if r.timer = 0; next != sim.Forever {
		r.timer = l.world.Schedule(l.place.part, max(0, next-l.world.Now()), a, onTheWay)
	}
}

func (l *Land) progress(a sim.Agent, r *route) {
	switch now := l.world.Now(); {
	case r.entered < len(r.entries) && r.entries[r.entered].at <= now:
		tile, _ := l.tiles.Wrap(r.entries[r.entered].tile)
		r.entered++
		l.enter(a, tile)
		l.awaitNext(a, r)
	case r.rethink <= now:
		l.reroute(a)
	case r.ends <= now && r.quarry == (sim.Agent{}):
		r.timer = 0
		tell(a, l.place.Arrive)
	default:
		l.awaitNext(a, r)
	}
}

// enter tells an agent of the tile that it has stepped on, and of the objects there.
func (l *Land) enter(a sim.Agent, tile image.Point) {
	if a.Kind().Handles(l.place.Step) {
		a.Send(l.place.Step, sim.ValueOf(tile.X), sim.ValueOf(tile.Y), sim.ValueOf(l.tiles.Types()[l.tiles.At(tile)].Name))
	}
	l.found = l.Near(l.found[:0], Query{At: terrain.Centre(tile), Square: true})
	for _, other := range l.found {
		if l.mover(other.Kind()).Object {
			tell(other, l.place.SteppedOn, a.Value())
			tell(a, l.place.StepOn, other.Value())
		}
	}
}
