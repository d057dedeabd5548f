package nav

import "image"

// stepsOf lists the moves of every set of exits, in row order.
var stepsOf = func() (steps [1 << 8][]image.Point) {
	for e := range steps {
		for _, d := range []direction{northWest, north, northEast, west, east, southWest, south, southEast} {
			if exits(e).has(d) {
				steps[e] = append(steps[e], d.step())
			}
		}
	}
	return steps
}()

// Steps returns the moves of one tile that can be made from p, in row order. They are
// for reading only.
func (g *Grid) Steps(p image.Point) []image.Point {
	if !g.contains(p) {
		if p = g.wrap(p); !g.contains(p) {
			return nil
		}
	}
	return stepsOf[g.exits[g.index(p)]&g.allowed]
}
