package world

import (
	"image"
	"math"
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

func (l bodiesPart) Save(e *sim.Encoder) {
	base := l.place.Map()
	var tiles []image.Point
	var layers []*terrain.Layer
	if l.tiles != base {
		for tile := range l.tiles.Changes(base) {
			tiles = append(tiles, tile)
		}
		layers = slices.DeleteFunc(slices.Clone(l.tiles.Layers()), func(layer *terrain.Layer) bool {
			return slices.EqualFunc(layer.Values(), base.Layer(layer.Name()).Values(), func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) })
		})
	}
	looking := slices.DeleteFunc(slices.Clone(l.place.kinds), func(k *sim.Kind) bool { return !l.looking[k.Index()] })
	if l.placed+len(tiles)+len(layers)+len(looking) == 0 {
		return
	}
	e.Int(int64(base.Width()))
	e.Len(len(tiles))
	for _, tile := range tiles {
		e.Int(int64(tile.X))
		e.Int(int64(tile.Y))
		e.Name(base.Types()[l.tiles.At(tile)].Name)
	}
	e.Len(len(layers))
	for _, layer := range layers {
		e.Name(layer.Name())
		e.Len(len(layer.Values()))
		for _, x := range layer.Values() {
			e.Float(x)
		}
	}
	e.Len(len(looking))
	for _, k := range looking {
		e.Name(k.Name())
	}
	e.Len(l.placed)
	for a := range l.world.Agents(nil) {
		if l.Placed(a) {
			e.Agent(a)
			l.saveBody(e, a)
		}
	}
}

func savePoints(e *sim.Encoder, points ...terrain.Vec) {
	for _, v := range points {
		e.Float(v.X)
		e.Float(v.Y)
	}
}

func (l *Land) saveBody(e *sim.Encoder, a sim.Agent) {
	b, speech := l.bodyOf(a), l.Speech(a)
	savePoints(e, b.at, b.heading)
	m := b.mind
	if m == nil {
		m = &mind{}
	}
	e.Bool(m.thinking)
	if e.Bytes([]byte(speech)); speech != "" {
		e.Int(int64(m.quiet))
	}
	for _, list := range [][]sim.Agent{m.load, m.seen} {
		e.Len(len(list))
		for _, other := range list {
			e.Agent(other)
		}
	}
	if e.Bool(b.walking); !b.walking {
		return
	}
	r := b.route
	savePoints(e, r.goal, terrain.Vec{X: r.speed, Y: r.reach})
	e.Agent(r.quarry)
	if e.Bool(r.seeks > 0); r.seeks > 0 {
		e.Name(l.tiles.Types()[r.seeks-1].Name)
	}
	e.Bool(l.alert[a.Kind().Index()].steps)
	for _, n := range []int64{int64(r.began), int64(r.ends), int64(r.entered), int64(r.rethink), int64(r.timer)} {
		e.Int(n)
	}
	e.Len(len(r.legs))
	for _, leg := range r.legs {
		savePoints(e, leg.to)
		e.Float(leg.arrives)
	}
}

func (l bodiesPart) Load(d *sim.Decoder, _ int) {
	l.loadGround(d)
	for range d.Len() {
		if k := l.world.Model().KindNamed(d.Name()); k != nil {
			l.looking[k.Index()] = true
		}
	}
	var all []sim.Agent
	for range d.Len() {
		a := d.Agent()
		b, stepped := l.loadBody(d)
		switch {
		case !a.Alive():
		case !onMap(l.tiles, b.at) || b.walking && slices.ContainsFunc(b.route.legs, func(leg leg) bool { return !onMap(l.tiles, l.Wrap(leg.to)) }):
			d.Lose("the positions that are off the map")
		default:
			d.Require(!l.Placed(a), "body")
			own := l.admit(a)
			if *own, all = b, append(all, a); b.walking {
				l.depart(a, own)
				l.rejoin(a, own.route, stepped)
			}
		}
	}
	for _, a := range all {
		m := l.bodyOf(a).aware()
		m.load = slices.DeleteFunc(m.load, func(object sim.Agent) bool {
			return !l.Placed(object) || !l.mover(object.Kind()).Object || l.mover(a.Kind()).Object || l.bodyOf(object).carried
		})
		for _, object := range m.load {
			l.bodyOf(object).aware().carrier, l.bodyOf(object).carried = a, true
		}
		if b := l.bodyOf(a); b.walking && l.Placed(b.route.quarry) {
			l.bodyOf(b.route.quarry).hunted = true
		}
		l.beginLooking(a.Kind())
	}
	l.world.Later(func() { // the map's file may have been edited
		for _, a := range all {
			if l.Placed(a) && l.Walking(a) && l.blocked(a) {
				l.reroute(a)
			}
		}
	})
}

// rejoin gives a loaded walk the events that an edited model may now want of it.
func (l *Land) rejoin(a sim.Agent, r *route, stepped bool) {
	now := l.world.Now()
	if !stepped && len(r.entries) > 0 {
		for r.entered < len(r.entries) && r.entries[r.entered].at <= now {
			r.entered++
		}
		l.world.Cancel(r.timer)
		r.timer = 0
	}
	if r.timer == 0 && r.ends > now {
		l.awaitNext(a, r)
	}
}

// blocked reports whether a walker has yet to enter a tile where it cannot stand.
func (l *Land) blocked(a sim.Agent) bool {
	b := l.bodyOf(a)
	here := b.progress(l.world.Now())
	for _, leg := range b.route.legs[b.route.leg(l.world.Now()):] {
		for tile := range terrain.Crossings(here, leg.to) {
			if !l.Open(a.Kind(), tile) && l.place.sites.rooms.Over(tile) == nil {
				return true
			}
		}
		here = leg.to
	}
	return false
}

func (l *Land) loadGround(d *sim.Decoder) {
	width := int(d.Int())
	for range d.Len() {
		tile, name := image.Pt(int(d.Int()), int(d.Int())), d.Name()
		if id, known := l.tiles.TypeNamed(name); known && onMap(l.tiles, terrain.Centre(tile)) {
			l.retype(tile, id)
		} else {
			d.Lose("the tiles that were changed to %s, since the type is gone or they are off the map", name)
		}
	}
	for range d.Len() {
		name, values := d.Name(), make([]float64, d.Len())
		for i := range values {
			values[i] = d.Float()
		}
		if layer := l.ownMap().Layer(name); layer == nil || len(values) != len(layer.Values()) || width != l.tiles.Width() {
			d.Lose("the layer %s, which is gone or has another size", name)
		} else if copy(layer.Edit(), values); name == terrain.Elevation {
			l.reshape()
		}
	}
}

// loadBody also says whether the steps of its walk were being announced.
func (l *Land) loadBody(d *sim.Decoder) (b body, stepped bool) {
	point := func() terrain.Vec { return terrain.Vec{X: d.Float(), Y: d.Float()} }
	b = body{placed: true, at: point(), heading: point(), mind: &mind{thinking: d.Bool(), speech: string(d.Bytes())}}
	if b.speech != "" {
		b.quiet = sim.Time(d.Int())
	}
	for _, list := range []*[]sim.Agent{&b.load, &b.seen} {
		for range d.Len() {
			*list = append(*list, d.Agent())
		}
	}
	if b.walking = d.Bool(); !b.walking {
		return b, stepped
	}
	r := &route{errand: errand{goal: point(), speed: d.Float(), reach: d.Float(), quarry: d.Agent()}}
	if d.Bool() {
		if id, known := l.tiles.TypeNamed(d.Name()); known { // otherwise it keeps to the goal that it had found
			r.seeks = int(id) + 1
		}
	}
	stepped = d.Bool()
	r.began, r.ends, r.entered, r.rethink, r.timer = sim.Time(d.Int()), sim.Time(d.Int()), int(d.Int()), sim.Time(d.Int()), sim.Timer(d.Int())
	for range d.Len() {
		r.legs = append(r.legs, leg{point(), d.Float()})
	}
	d.Require(r.sound(b.at, l.world.Now()), "route")
	b.route = r
	return b, stepped
}

// sound reports whether a loaded route is one that could have been laid, so that its walker
// is never anywhere but between the ends of a leg.
func (r *route) sound(from terrain.Vec, now sim.Time) bool {
	for i, end := range r.legs {
		start := r.startOf(i, from)
		if !(end.arrives >= start.arrives && end.to.Distance(start.to) <= 4*terrain.MaxSide) {
			return false
		}
	}
	return len(r.legs) > 0 && r.speed > 0 && r.entered >= 0 && 0 <= r.began && r.began <= min(now, r.ends)
}
