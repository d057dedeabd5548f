package world

import (
	"fmt"
	"image"
	"math"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// tileOf is for points that are known to be near the map.
func tileOf(v terrain.Vec) image.Point { return image.Pt(int(math.Floor(v.X)), int(math.Floor(v.Y))) }

func squared(v terrain.Vec) float64 { return v.Dot(v) }

// along returns from + share × way.
func along(from, way terrain.Vec, share float64) terrain.Vec {
	return terrain.Vec{X: from.X + float64(share*way.X), Y: from.Y + float64(share*way.Y)}
}

// Wrap carries a point across the borders that wrap. The far edge is the near one.
func (l *Land) Wrap(v terrain.Vec) terrain.Vec {
	if l.onMap(v) {
		return v
	}
	return l.wrap(v)
}

func (l *Land) onMap(v terrain.Vec) bool {
	return v.X >= 0 && v.X < l.size.X && v.Y >= 0 && v.Y < l.size.Y
}

func (l *Land) wrap(v terrain.Vec) terrain.Vec {
	if l.tiles.WrapX {
		v.X = around(v.X, l.size.X)
	}
	if l.tiles.WrapY {
		v.Y = around(v.Y, l.size.Y)
	}
	return v
}

func around(x, size float64) float64 {
	if x >= 0 && x < size {
		return x
	}
	if x = math.Mod(x, size); x < 0 {
		x += size
	}
	if x == size || x == 0 { // a tiny negative number rounds up to the edge
		return 0
	}
	return x
}

// Offset returns the shortest way from one point of the map to another, which may
// cross a wrapping border.
func (l *Land) Offset(from, to terrain.Vec) terrain.Vec {
	return terrain.Vec{X: shortWay(to.X-from.X, l.half.X), Y: shortWay(to.Y-from.Y, l.half.Y)}
}

// halfway is the distance beyond which the other way round is shorter.
func halfway(size float64, wraps bool) float64 {
	if wraps {
		return size / 2
	}
	return math.Inf(1)
}

func shortWay(d, half float64) float64 {
	if d > half {
		d -= half + half
	} else if d < -half {
		d += half + half
	}
	return d
}

// Distance is the length of the Offset.
func (l *Land) Distance(from, to terrain.Vec) float64 { return l.Offset(from, to).Length() }

func onMap(m *terrain.Map, at terrain.Vec) bool {
	return at.X >= 0 && at.X < float64(m.Width()) && at.Y >= 0 && at.Y < float64(m.Height())
}

func (p *Place) standable(m *terrain.Map, g *ground, k *sim.Kind, at terrain.Vec) bool {
	switch body := &p.bodies[k.Index()]; {
	case !onMap(m, at) || body.Object:
		return onMap(m, at)
	case g.clear && !body.AnyAngle, p.roomAt(g, tileOf(at)) != nil:
		return true
	case body.AnyAngle:
		mesh, err := g.mesh()
		return err == nil && mesh.Open(at)
	}
	return g.grid.Open(image.Pt(int(at.X), int(at.Y)))
}

func (p *Place) fits(m *terrain.Map, g *ground, k *sim.Kind, at terrain.Vec) error {
	switch {
	case p.standable(m, g, k, at):
		return nil
	case !onMap(m, at):
		return fmt.Errorf("%v, %v is off the map, whose tiles run from 0, 0 to %d, %d", at.X, at.Y, m.Width()-1, m.Height()-1)
	case g.grid.Open(tileOf(at)):
		return fmt.Errorf("%v, %v is in a roadblock, or too near one", at.X, at.Y)
	}
	tile := tileOf(at)
	return fmt.Errorf("tile %d, %d is %s, which nothing crosses by %s", tile.X, tile.Y, m.Types()[m.At(tile)].Name, g.way)
}
