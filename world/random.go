package world

import (
	"image"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// RandomTile draws evenly from the tiles that kind k can stand on and that pass a
// test, which may be nil. It reports false if there are none.
func (l *Land) RandomTile(k *sim.Kind, s *chance.Stream, test func(image.Point) bool) (image.Point, bool) {
	open, fine := l.groundOf(k).open(), func(tile image.Point) bool {
		return (test == nil || test(tile)) && l.stands(k, terrain.Centre(tile))
	}
	for try := 0; try < 64 && len(open) > 0; try++ {
		if tile := l.tileAt(open[s.IntN(len(open))]); fine(tile) {
			return tile, true
		}
	}
	var chosen image.Point
	passed := 0
	for _, i := range open { // few pass, so go through them all
		if fine(l.tileAt(i)) {
			if passed++; s.IntN(passed) == 0 {
				chosen = l.tileAt(i)
			}
		}
	}
	return chosen, passed > 0
}

// RandomFreeTile is RandomTile for the tiles that have no body on them, objects aside.
func (l *Land) RandomFreeTile(k *sim.Kind, s *chance.Stream) (image.Point, bool) {
	return l.RandomTile(k, s, l.vacant)
}

// RandomReachable draws evenly from the tiles that a could walk to, other than
// its own, if there are any.
func (l *Land) RandomReachable(a sim.Agent, s *chance.Stream) (image.Point, bool) {
	here := l.place.outside(l.groundOf(a.Kind()), l.Tile(a))
	if l.mover(a.Kind()).AnyAngle {
		return l.RandomTile(a.Kind(), s, func(tile image.Point) bool { return tile != here && l.Reachable(a, tile) })
	}
	region := l.groundOf(a.Kind()).grid.Region(here)
	if region.Len() < 2 {
		return image.Point{}, false
	}
	if tile := region.Tile(s.IntN(region.Len() - 1)); tile != here {
		return tile, true
	}
	return region.Tile(region.Len() - 1), true
}

// RandomStep draws evenly from the neighbouring tiles that a could step to. If there are
// none, it returns a's own.
func (l *Land) RandomStep(a sim.Agent, s *chance.Stream) image.Point {
	b := l.bodyOf(a)
	here := b.at // Position, without the call
	if b.walking || b.carried {
		here = l.underWay(b)
	}
	tile := image.Pt(int(here.X), int(here.Y))
	if steps := l.groundOf(a.Kind()).grid.Steps(tile); len(steps) > 0 {
		tile = tile.Add(steps[s.IntN(len(steps))])
	}
	if l.tiles.WrapX || l.tiles.WrapY {
		tile, _ = l.tiles.Wrap(tile)
	}
	return tile
}
