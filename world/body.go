package world

import (
	"image"
	"math"

	"github.com/folkwork/folkwork/internal/grow"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A body stands at a point, is on a route from there, or is being carried.
type body struct {
	at, heading terrain.Vec
	route       *route // kept for its memory while it is not walking
	*mind
	placed, walking, carried bool
	hunted                   bool // somebody may be pursuing it
	filed                    bool // it has a card in the index
	seated                   bool // it has a seat in the sieve
	seat                     uint16
	filing
}

// A mind is what only some bodies need.
type mind struct {
	carrier  sim.Agent
	load     []sim.Agent
	seen     []sim.Agent // in id order
	thinking bool
	speech   string
	quiet    sim.Time // when the speech ends
}

func (b *body) aware() *mind {
	if b.mind == nil {
		b.mind = new(mind)
	}
	return b.mind
}

// bodyOf returns a's body, which must be on the map.
func (l *Land) bodyOf(a sim.Agent) *body {
	slot := a.Slot()
	if slot >= len(l.bodies) || !l.bodies[slot].placed {
		panic(unplacedError(a)) // cheap enough to be inlined
	}
	return &l.bodies[slot]
}

type unplacedError sim.Agent

func (e unplacedError) Error() string {
	return sim.Agent(e).String() + " is not on the map; place it first"
}

// Placed reports whether a is alive and on the map.
func (l *Land) Placed(a sim.Agent) bool {
	return a.Alive() && a.Slot() < len(l.bodies) && l.bodies[a.Slot()].placed
}

// Fits says why an agent of kind k cannot be at a point of a run's first map, or returns nil.
func (p *Place) Fits(k *sim.Kind, at terrain.Vec) error {
	return p.fits(p.Map(), p.grounds[p.bodies[k.Index()].ground], k, at)
}

// Place sets a down at a point where it can stand. A walk that it was on fails, and
// whoever carried it drops it.
func (l *Land) Place(a sim.Agent, at terrain.Vec) {
	slot := a.Slot()
	if slot >= len(l.bodies) || !l.roams[a.Kind().Index()] || !l.onMap(at) {
		l.put(a, at)
		return
	}
	switch b, o := &l.bodies[slot], &l.occupancy; { // there is nothing to check, and nobody to tell
	case !b.placed:
		l.arrive(a, at)
	case b.walking || b.carried:
		l.put(a, at)
	case o.built && !l.sieve.built && !l.index.built:
		b.at = at
		o.move(int32(slot), o.tileOf(at))
	default:
		b.at = at
		l.file(a, b)
	}
}

// arrive gives a a body.
func (l *Land) arrive(a sim.Agent, at terrain.Vec) {
	b := l.admit(a)
	b.at, b.heading = at, terrain.Vec{X: 1}
	l.file(a, b)
	l.beginLooking(a.Kind())
}

func (l *Land) put(a sim.Agent, at terrain.Vec) {
	k, at := a.Kind(), l.Wrap(at)
	if k.Index() == 0 {
		failf("the world has no body to put on the map")
	} else if !l.stands(k, at) {
		failf("cannot put %s there: %v", a, l.place.fits(l.tiles, l.groundOf(k), k, at))
	}
	if !l.Placed(a) {
		l.arrive(a, at)
		return
	}
	b := l.bodyOf(a)
	if b.walking {
		a.EndStage(sim.Failed)
	} else if b.carried {
		l.Drop(a)
	}
	from := b.at
	b.at = at
	if l.file(a, b); l.alert[k.Index()].steps && tileOf(at) != tileOf(from) {
		l.enter(a, tileOf(at))
	}
}

// stands reports whether agents of kind k can stand at a point.
func (l *Land) stands(k *sim.Kind, at terrain.Vec) bool {
	return l.roams[k.Index()] && l.onMap(at) || l.place.standable(l.tiles, l.groundOf(k), k, at)
}

// Move shifts a at once and turns it that way, if it can stand there. It does not look
// at the ground in between.
func (l *Land) Move(a sim.Agent, by terrain.Vec) bool {
	from := l.Position(a)
	to := l.Wrap(terrain.Vec{X: from.X + by.X, Y: from.Y + by.Y})
	if !l.stands(a.Kind(), to) {
		return false
	}
	l.Place(a, to)
	l.bodyOf(a).face(by)
	return true
}

func (b *body) face(way terrain.Vec) {
	if way != (terrain.Vec{}) {
		b.heading = way
	}
}

// Face turns a standing agent towards a point.
func (l *Land) Face(a sim.Agent, towards terrain.Vec) {
	l.bodyOf(a).face(l.Offset(l.Position(a), towards))
}

// Heading returns the way that a faces, as a vector of any length but zero.
func (l *Land) Heading(a sim.Agent) terrain.Vec {
	b := l.bodyOf(a)
	if b.walking {
		if _, current := b.route.current.position(l.world.Now()); current && b.route.current.way != (terrain.Vec{}) {
			return b.route.current.way
		} else if way := b.route.heading(b.at, l.world.Now()); way != (terrain.Vec{}) {
			return way
		}
	}
	return b.heading
}

// Frame returns the frame of its sprite that a shows, from 0. It is 0 unless a is walking.
func (l *Land) Frame(a sim.Agent) int {
	b, sprite := l.bodyOf(a), l.mover(a.Kind()).Sprite
	if !b.walking || sprite.Frames < 2 {
		return 0
	}
	return int(math.Mod(math.Floor(l.world.Now().Seconds()*sprite.Rate), float64(sprite.Frames)))
}

func (l *Land) admit(a sim.Agent) *body {
	for a.Slot() >= len(l.bodies) {
		l.bodies = grow.Append(l.bodies, body{})
	}
	b := &l.bodies[a.Slot()]
	*b = body{placed: true, route: b.route}
	l.placed++
	return b
}

// Position returns where a is now. Asking changes nothing.
func (l *Land) Position(a sim.Agent) terrain.Vec {
	b := l.bodyOf(a)
	if b.walking || b.carried {
		return l.underWay(b)
	}
	return b.at
}

func (l *Land) underWay(b *body) terrain.Vec {
	if b.walking {
		return l.Wrap(b.progress(l.world.Now()))
	}
	return l.Position(b.carrier)
}

// progress returns where a walker is, and brings its stride up to date.
func (b *body) progress(now sim.Time) terrain.Vec {
	at, current := b.route.current.position(now)
	if !current {
		b.route.current = b.route.stride(b.at, now)
		at, _ = b.route.current.position(now)
	}
	return at
}

// Tile returns the tile that a is in now.
func (l *Land) Tile(a sim.Agent) image.Point { return tileOf(l.Position(a)) }

// Open reports whether agents of kind k can stand on a tile.
func (l *Land) Open(k *sim.Kind, tile image.Point) bool { return l.groundOf(k).grid.Open(tile) }

// Reachable reports, without a search, whether a could walk to a tile.
func (l *Land) Reachable(a sim.Agent, tile image.Point) bool {
	g, here := l.groundOf(a.Kind()), l.Position(a)
	if room := l.place.roomAt(g, tileOf(here)); room != nil {
		here = terrain.Centre(room.Door)
	}
	if tile = l.place.outside(g, tile); l.mover(a.Kind()).AnyAngle {
		return l.meshOf(g).Connected(l.foothold(g, here), terrain.Centre(tile))
	}
	return g.grid.Connected(tileOf(here), tile)
}

func (l *Land) tileAt(index int32) image.Point {
	width := int32(l.tiles.Width())
	return image.Pt(int(index%width), int(index/width))
}
