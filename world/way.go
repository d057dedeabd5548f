package world

import (
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// Path appends to dst the turning points of the walk that an agent of kind k would take,
// the last being where it would stop. Their cost is the seconds taken at a speed of 1.
// It reports false if there is no way. Asking changes nothing.
func (l *Land) Path(dst []terrain.Vec, k *sim.Kind, from, to terrain.Vec) (way []terrain.Vec, cost float64, ok bool) {
	b := body{at: l.Wrap(from), route: &route{errand: errand{goal: l.Wrap(to), speed: 1}}}
	if !onMap(l.tiles, b.at) || !l.findWay(k, &b) {
		return dst, 0, false
	}
	for _, leg := range b.route.legs {
		dst, cost = append(dst, leg.to), leg.arrives
	}
	return dst, cost, true
}

// Fits says why an agent of kind k cannot be at a point now, or returns nil.
func (l *Land) Fits(k *sim.Kind, at terrain.Vec) error {
	return l.place.fits(l.tiles, l.groundOf(k), k, l.Wrap(at))
}
