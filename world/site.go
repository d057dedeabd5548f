package world

import (
	"fmt"
	"image"
	"slices"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/sense"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A Site is a part of the map that has a purpose, such as a home or a field. An object of
// its kind that lies at its centre stands for it, and carries its fields.
type Site struct {
	Kind *sim.Kind
	Area image.Rectangle
	// Door is a tile that shares an edge with the area, outside it.
	Door image.Point
	// Roofed makes it a building. Bodies that cannot cross its tiles go in and out by the
	// door, and straight to any point within. They see those inside, and nobody outside.
	Roofed bool
}

// Centre returns where the site's object lies.
func (s *Site) Centre() terrain.Vec {
	sum := s.Area.Min.Add(s.Area.Max)
	return terrain.Vec{X: float64(sum.X) / 2, Y: float64(sum.Y) / 2}
}

// threshold returns the tile of an area that is nearest to its door.
func threshold(area image.Rectangle, door image.Point) image.Point {
	return image.Pt(min(max(door.X, area.Min.X), area.Max.X-1), min(max(door.Y, area.Min.Y), area.Max.Y-1))
}

// doorstep returns the middle of the tile just inside a building's door.
func doorstep(r *sense.Room) terrain.Vec { return terrain.Centre(threshold(r.Area, r.Door)) }

// sites are a place's Sites, made ready.
type sites struct {
	rooms    *sense.Rooms
	smallest []*Site // by tile, in row order
	marked   map[mark]*Site
}

// A mark is what a site's object is known by, so that the link needs no state.
type mark struct {
	kind *sim.Kind
	at   terrain.Vec
}

func (p *Place) addSites() error {
	if len(p.config.Sites) == 0 {
		return nil
	}
	width, height := p.Map().Width(), p.Map().Height()
	bounds, all := image.Rect(0, 0, width, height), slices.Clone(p.config.Sites)
	slices.SortStableFunc(all, func(a, b Site) int { return b.Area.Dx()*b.Area.Dy() - a.Area.Dx()*a.Area.Dy() })
	p.sites = sites{smallest: make([]*Site, width*height), marked: map[mark]*Site{}}
	var rooms []sense.Room
	for i, s := range all {
		step := s.Door.Sub(threshold(s.Area, s.Door))
		if s.Area.Empty() || !s.Area.In(bounds) || !p.Body(s.Kind).Object {
			return fmt.Errorf("the %s at %v must be an object, and cover tiles of the map", s.Kind.Name(), s.Area)
		} else if s.Roofed && (!s.Door.In(bounds) || step.X*step.X+step.Y*step.Y != 1) {
			return fmt.Errorf("the door of the %s at %v must be a tile beside it, not %v", s.Kind.Name(), s.Area, s.Door)
		} else if s.Roofed {
			rooms = append(rooms, sense.Room{Area: s.Area, Door: s.Door})
		}
		p.sites.marked[mark{s.Kind, s.Centre()}] = &all[i]
		for y := s.Area.Min.Y; y < s.Area.Max.Y; y++ {
			for x := s.Area.Min.X; x < s.Area.Max.X; x++ {
				p.sites.smallest[y*width+x] = &all[i]
			}
		}
	}
	p.sites.rooms = sense.NewRooms(width, height, rooms)
	return nil
}

// Sites returns the place's sites, for reading only.
func (p *Place) Sites() []Site { return p.config.Sites }

// Site returns the site that an object stands for, or nil.
func (l *Land) Site(object sim.Agent) *Site {
	if !l.Placed(object) {
		return nil
	}
	return l.place.sites.marked[mark{object.Kind(), l.Position(object)}]
}

// SiteAt returns the object of the smallest site that a point is in, or nobody.
func (l *Land) SiteAt(at terrain.Vec) sim.Agent {
	if at = l.Wrap(at); l.place.sites.smallest == nil || !onMap(l.tiles, at) {
		return sim.Agent{}
	}
	tile := tileOf(at)
	s := l.place.sites.smallest[tile.Y*l.tiles.Width()+tile.X]
	if s == nil {
		return sim.Agent{}
	}
	return l.SiteObject(s)
}

// SiteObject returns the object that stands for a site, or nobody if it is gone.
func (l *Land) SiteObject(s *Site) sim.Agent {
	object := l.objects[s]
	if !l.Placed(object) || l.Position(object) != s.Centre() {
		if object = l.Nearest(Query{At: s.Centre(), Kind: s.Kind}); l.objects == nil {
			l.objects = map[*Site]sim.Agent{}
		}
		l.objects[s] = object
	}
	return object
}

// Indoors reports whether a point is under a site's roof.
func (l *Land) Indoors(at terrain.Vec) bool { return l.place.sites.rooms.At(l.Wrap(at)) != nil }

// Occupants appends to dst those of a kind, or all but objects, who are in a site, in id order.
func (l *Land) Occupants(dst []sim.Agent, s *Site, k *sim.Kind) []sim.Agent {
	reach := float64(max(s.Area.Dx(), s.Area.Dy()) / 2)
	return l.Near(dst, Query{At: s.Centre(), Radius: reach, Square: true, Kind: k, Where: func(a sim.Agent) bool {
		return (k != nil || !l.mover(a.Kind()).Object) && l.Tile(a).In(s.Area)
	}})
}

// RandomSpot draws a point in a site, away from its edges and from walls. Out of doors it is one that can be
// stood on, if a few tries find one, and otherwise it is the door.
func (l *Land) RandomSpot(s *Site, stream *chance.Stream) terrain.Vec {
	const margin = 0.3
	between := func(from, to int) float64 { return stream.Uniform(float64(from)+margin, float64(to)-margin) }
	open := func(x, y float64) bool { return l.groundOf(s.Kind).grid.Open(tileOf(terrain.Vec{X: x, Y: y})) }
	for range 16 {
		x, y := between(s.Area.Min.X, s.Area.Max.X), between(s.Area.Min.Y, s.Area.Max.Y)
		if s.Roofed || open(x-margin, y-margin) && open(x+margin, y-margin) && open(x-margin, y+margin) && open(x+margin, y+margin) {
			return terrain.Vec{X: x, Y: y}
		}
	}
	return terrain.Centre(s.Door)
}

// roomAt returns the building that a tile is in, unless the tile is open ground to g.
func (p *Place) roomAt(g *ground, tile image.Point) *sense.Room {
	if room := p.sites.rooms.Over(tile); room != nil && !g.grid.Open(tile) {
		return room
	}
	return nil
}

// outside returns a tile, or the door of the building that it is in.
func (p *Place) outside(g *ground, tile image.Point) image.Point {
	if room := p.roomAt(g, tile); room != nil {
		return room.Door
	}
	return tile
}

// findWay gives a body's route its legs, by way of any doors.
func (l *Land) findWay(k *sim.Kind, b *body) bool {
	r, g, from, goal := b.route, l.groundOf(k), b.at, b.route.goal
	exit := l.place.roomAt(g, tileOf(from))
	var entry *sense.Room
	if r.seeks == 0 && onMap(l.tiles, goal) {
		entry = l.place.roomAt(g, tileOf(goal))
	}
	if exit != nil && exit == entry {
		r.legs = straight(r.legs[:0], from, r.speed, goal)
		return true
	}
	// One who is in a doorway already goes on, and not back to its middle. A pursuer, who
	// often plans afresh, would never get through.
	if entry != nil && tileOf(from) == entry.Door {
		r.legs = straight(r.legs[:0], from, r.speed, doorstep(entry), goal)
		return true
	}
	if exit != nil {
		from = terrain.Centre(exit.Door)
	}
	if entry != nil {
		goal = terrain.Centre(entry.Door)
	}
	if !l.wayOutside(k, r, from, goal) {
		return false
	}
	if exit != nil {
		via := []terrain.Vec{doorstep(exit), from}
		if tileOf(b.at) == tileOf(via[0]) {
			via = via[1:]
		}
		out := straight(make([]leg, 0, 2), b.at, r.speed, via...)
		for i := range r.legs {
			r.legs[i].arrives += out[len(out)-1].arrives
		}
		r.legs = slices.Insert(r.legs, 0, out...)
	}
	if entry != nil {
		r.legs = straight(r.legs, goal, r.speed, doorstep(entry), r.goal)
	}
	return true
}

// straight adds a leg to each of some points, at the pace of plain ground.
func straight(legs []leg, at terrain.Vec, speed float64, points ...terrain.Vec) []leg {
	for _, to := range points {
		arrives := to.Distance(at) / speed
		if len(legs) > 0 {
			arrives += legs[len(legs)-1].arrives
		}
		legs, at = append(legs, leg{to, arrives}), to
	}
	return legs
}
