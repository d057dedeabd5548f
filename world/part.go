package world

import (
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// bodiesPart is a land as the kernel sees it.
type bodiesPart struct{ *Land }

func (l bodiesPart) Reset() {
	for i := range l.bodies {
		l.bodies[i] = body{route: route{legs: l.bodies[i].route.legs[:0]}}
	}
	l.placed = 0
	if l.open == nil {
		l.open = map[*nav.Grid][]int32{}
	}
}

// Release stops a walker where it is.
func (l bodiesPart) Release(a sim.Agent, _ bool) {
	if l.Placed(a) {
		b := l.bodyOf(a)
		b.at, b.route.legs = l.Position(a), b.route.legs[:0]
	}
}

func (l bodiesPart) Forget(a sim.Agent) {
	if l.Placed(a) {
		l.bodyOf(a).placed = false
		l.placed--
	}
}

func (l bodiesPart) Save(e *sim.Encoder) {
	if l.placed == 0 {
		return
	}
	e.Len(l.placed)
	for a := range l.world.Agents(nil) {
		if !l.Placed(a) {
			continue
		}
		b := l.bodyOf(a)
		e.Agent(a)
		e.Float(b.at.X)
		e.Float(b.at.Y)
		if e.Len(len(b.route.legs)); b.route.active() {
			e.Int(int64(b.route.began))
			e.Int(int64(b.route.ends))
		}
		for _, leg := range b.route.legs {
			e.Float(leg.to.X)
			e.Float(leg.to.Y)
			e.Float(leg.arrives)
		}
	}
}

func (l bodiesPart) Load(d *sim.Decoder, _ int) {
	for range d.Len() {
		a, b, onMap := d.Agent(), body{placed: true}, true
		point := func() terrain.Vec {
			v := terrain.Vec{X: d.Float(), Y: d.Float()}
			tile, ok := v.Tile()
			_, inside := l.place.tiles.Wrap(tile)
			onMap = onMap && ok && inside
			return v
		}
		b.at = point()
		legs := d.Len()
		if legs > 0 {
			b.route.began, b.route.ends = sim.Time(d.Int()), sim.Time(d.Int())
		}
		for range legs {
			b.route.legs = append(b.route.legs, leg{point(), d.Float()})
		}
		if a.Alive() && onMap {
			*l.admit(a) = b
		} else if a.Alive() {
			d.Lose("the positions that are off the map")
		}
	}
}
