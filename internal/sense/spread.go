package sense

import (
	"image"
	"math"

	"github.com/folkwork/folkwork/terrain"
)

// A Scene is what stands in the way of the senses: a map's opaque tiles, roadblocks and rooms.
// A map that wraps must have no roadblocks.
type Scene struct {
	Map    *terrain.Map
	Blocks *Blocks
	Rooms  *Rooms
}

// Clear reports whether nothing lies between two points of the map.
func (s Scene) Clear(a, b terrain.Vec) bool {
	if s.Rooms != nil {
		if here, there := s.Rooms.At(a), s.Rooms.At(b); here != nil || there != nil {
			return here == there
		}
	}
	return s.Map.Sees(a, b) && !s.Blocks.Between(a, b)
}

func (s Scene) opaque(tile image.Point) bool {
	tile, on := s.Map.Wrap(tile)
	return !on || s.Map.Types()[s.Map.At(tile)].Opaque
}

// offset takes the short way across wrapping borders.
func (s Scene) offset(from, to terrain.Vec) terrain.Vec {
	v := to.Sub(from)
	if s.Map.WrapX {
		v.X = math.Remainder(v.X, float64(s.Map.Width()))
	}
	if s.Map.WrapY {
		v.Y = math.Remainder(v.Y, float64(s.Map.Height()))
	}
	return v
}

// Muffling gives the share of a sound's reach that is left after an obstacle, from 0 to 1.
type Muffling struct {
	// Through is for roadblocks, and for the opaque tiles whose type is not in Tiles.
	Through float64
	Tiles   map[terrain.TypeID]float64
}

func (m Muffling) of(id terrain.TypeID) float64 {
	if through, own := m.Tiles[id]; own {
		return through
	}
	return m.Through
}

// passes returns the product of the shares along a line that is not clear. An unbroken
// run of tiles of one type is one obstacle, and so is a room that the line ends in.
func (s Scene) passes(from, to terrain.Vec, m Muffling) float64 {
	share, walls := 1.0, 0
	for range s.Blocks.count(from, to) {
		share *= m.Through
	}
	way, previous := s.offset(from, to), -1
	last, _ := to.Tile()
	ends := [2]*Room{s.Rooms.At(from), s.Rooms.At(to)}
	for _, room := range ends {
		if room != nil {
			share, walls = share*m.of(s.Map.At(room.Area.Min)), walls+1
		}
	}
	for tile := range terrain.Crossings(from, terrain.Vec{X: from.X + way.X, Y: from.Y + way.Y}) {
		tile, on := s.Map.Wrap(tile)
		if !on || tile == last {
			break
		}
		id := s.Map.At(tile)
		if room := s.Rooms.Over(tile); room != nil && (room == ends[0] || room == ends[1]) {
			continue
		} else if s.opaque(tile) && int(id) != previous {
			share, walls = share*m.of(id), walls+1
		}
		previous = int(id)
	}
	if walls == 0 && !s.Map.Sees(from, to) { // it goes between two tiles that touch corners
		share *= m.Through
	}
	return share
}

// A Spread finds how far points are from one origin, going round obstacles. It keeps
// nothing but its memory from one question to the next.
type Spread struct {
	scene    Scene
	origin   terrain.Vec
	reached  map[int]float64 // the shortest way yet to each tile's centre, in row order
	frontier []lead          // a heap
}

// A lead is a tile to search on from, with the way to it and the least that the whole can be.
type lead struct {
	tile       image.Point
	way, least float64
}

// From sets the origin, a point of a scene's map.
func (s *Spread) From(scene Scene, origin terrain.Vec) { s.scene, s.origin = scene, origin }

// Distance returns the length of the straight line to a point if that is clear, and
// otherwise of the shortest way by tiles' centres, in eight directions. It reports false if
// that is beyond a limit.
func (s *Spread) Distance(to terrain.Vec, limit float64) (float64, bool) {
	if straight := s.scene.offset(s.origin, to).Length(); !(straight <= limit) || s.scene.Clear(s.origin, to) {
		return straight, straight <= limit
	}
	way := s.search(to, limit)
	return way, way <= limit
}

// Hears reports whether a sound that would carry so far in the open passes between the
// origin and a point, either round the obstacles or muffled through them, by a way no
// longer than a limit.
func (s *Spread) Hears(to terrain.Vec, carries, limit float64, m Muffling) bool {
	straight := s.scene.offset(s.origin, to).Length()
	if !(carries > 0 && straight <= min(carries, limit)) {
		return false
	} else if s.scene.Clear(s.origin, to) || straight <= carries*s.scene.passes(s.origin, to, m) {
		return true
	}
	return s.search(to, min(carries, limit)) <= min(carries, limit)
}

// steps visits the open tiles at and beside a point whose centres it has a clear line to,
// or the door of the room that it is in.
func (s *Spread) steps(from terrain.Vec, visit func(tile image.Point, length float64)) {
	here, _ := from.Tile()
	if room := s.scene.Rooms.Over(here); room != nil {
		visit(room.Door, terrain.Centre(room.Door).Distance(from))
		return
	}
	for i := range 9 {
		step := image.Pt(i%3-1, i/3-1)
		tile := here.Add(step)
		squeezed := step.X != 0 && step.Y != 0 && s.scene.opaque(image.Pt(tile.X, here.Y)) && s.scene.opaque(image.Pt(here.X, tile.Y))
		if centre := terrain.Centre(tile); !squeezed && !s.scene.opaque(tile) && s.scene.Rooms.Over(tile) == nil && !s.scene.Blocks.Between(from, centre) {
			tile, _ = s.scene.Map.Wrap(tile)
			visit(tile, centre.Distance(from))
		}
	}
}

// search is A*. It returns the shortest way round, or infinity if none is near the limit.
func (s *Spread) search(to terrain.Vec, limit float64) float64 {
	ends, best := make([]lead, 0, 9), math.Inf(1)
	s.steps(to, func(tile image.Point, last float64) { ends = append(ends, lead{tile: tile, way: last}) })
	const few = 256 // clearing a map costs as much as the most that it has held
	if s.reached == nil || len(s.reached) > few {
		s.reached = map[int]float64{}
	}
	clear(s.reached)
	s.frontier = s.frontier[:0]
	var from lead
	reach := func(tile image.Point, step float64) {
		way, key := from.way+step, tile.Y*s.scene.Map.Width()+tile.X
		if least := way + s.scene.offset(terrain.Centre(tile), to).Length(); least <= limit+slack {
			if known, ok := s.reached[key]; !ok || way < known-slack {
				s.reached[key] = way
				s.push(lead{tile, way, least})
			}
		}
	}
	for s.steps(s.origin, reach); len(s.frontier) > 0 && s.frontier[0].least < best; {
		if from = s.pop(); from.way == s.reached[from.tile.Y*s.scene.Map.Width()+from.tile.X] {
			for _, end := range ends {
				if end.tile == from.tile {
					best = min(best, from.way+end.way)
				}
			}
			s.steps(terrain.Centre(from.tile), reach)
		}
	}
	return best
}

func (s *Spread) push(l lead) {
	s.frontier = append(s.frontier, l)
	for f, i := s.frontier, len(s.frontier)-1; i > 0 && l.least < f[(i-1)/2].least; i = (i - 1) / 2 {
		f[i], f[(i-1)/2] = f[(i-1)/2], l
	}
}

func (s *Spread) pop() lead {
	first, n := s.frontier[0], len(s.frontier)-1
	s.frontier[0] = s.frontier[n]
	s.frontier = s.frontier[:n]
	for f, i := s.frontier, 0; ; {
		lowest := i
		for child := 2*i + 1; child < min(2*i+3, n); child++ {
			if f[child].least < f[lowest].least {
				lowest = child
			}
		}
		if lowest == i {
			return first
		}
		f[i], f[lowest], i = f[lowest], f[i], lowest
	}
}
