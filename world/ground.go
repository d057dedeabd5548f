package world

import (
	"image"
	"slices"
	"sync"

	"github.com/folkwork/folkwork/internal/grow"
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
)

// clearance is how far a path over a mesh keeps from walls.
const clearance = 0.2

// A ground is the map as one way of moving finds it. All but the grid is worked out
// when first needed. Worlds share a ground until they edit the map.
type ground struct {
	way   string
	slope float64
	grid  *nav.Grid
	own   bool
	clear bool // no tile is blocked, or has been edited
	mesh  func() (*nav.Mesh, error)
	open  func() []int32 // the tiles that can be stood on
	flows *sync.Map      // by the type of tile that they lead to
	// areas are for those who go from tile to tile, and at any angle.
	areas [2]*tactics.Mesh
}

func (p *Place) newGround(m *terrain.Map, way string, slope float64) (*ground, error) {
	spec := nav.GridSpec{Width: m.Width(), Height: m.Height(), Costs: m.Costs(way), FourWay: p.config.FourWay, WrapX: m.WrapX, WrapY: m.WrapY}
	if heights := m.Layer(terrain.Elevation); heights != nil && slope > 0 {
		spec.Elevation, spec.MaxSlope = heights.Values(), slope
	}
	grid, err := nav.NewGrid(spec)
	g := &ground{way: way, slope: slope, grid: grid, clear: !slices.Contains(spec.Costs, 0)}
	p.forget(g)
	return g, err
}

// forget drops what was worked out from g's grid.
func (p *Place) forget(g *ground) {
	width, height := p.Map().Width(), p.Map().Height()
	g.flows = new(sync.Map)
	g.areas = [2]*tactics.Mesh{tactics.NewMesh(tiledGround{g}), tactics.NewMesh(openGround{g})}
	g.open = sync.OnceValue(func() (open []int32) {
		for y := range height {
			for x := range width {
				if g.grid.Open(image.Pt(x, y)) {
					open = grow.Append(open, int32(y*width+x))
				}
			}
		}
		return open
	})
	g.mesh = sync.OnceValues(func() (*nav.Mesh, error) {
		if p.config.Areas == nil {
			return g.grid.Mesh(clearance)
		}
		areas := slices.Concat(stretches(g.grid, width, height), p.config.Areas)
		return nav.NewMesh(nav.MeshSpec{Width: float64(width), Height: float64(height), Areas: areas, Clearance: clearance})
	})
}

// stretches returns each row's runs of tiles that do not cost 1, as areas.
func stretches(grid *nav.Grid, width, height int) (areas []nav.Area) {
	for y := range height {
		for x, from := 1, 0; x <= width; x++ {
			cost := grid.Cost(image.Pt(from, y))
			if x < width && grid.Cost(image.Pt(x, y)) == cost {
				continue
			} else if left, right, top := float64(from), float64(x), float64(y); cost != 1 {
				areas = append(areas, nav.Area{Cost: cost, Outline: []terrain.Vec{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: top + 1}, {X: left, Y: top + 1}}})
			}
			from = x
		}
	}
	return areas
}

// flow returns the field that leads to the nearest tile of a type.
func (l *Land) flow(g *ground, goal terrain.TypeID) *nav.Flow {
	if known, ok := g.flows.Load(goal); ok {
		return known.(*nav.Flow)
	}
	var goals []image.Point
	for y := range l.tiles.Height() {
		for x := range l.tiles.Width() {
			if l.tiles.At(image.Pt(x, y)) == goal {
				goals = append(goals, image.Pt(x, y))
			}
		}
	}
	flow := l.searcher.Flow(g.grid, goals...)
	g.flows.Store(goal, flow)
	return flow
}

// edits are the changes of the event in hand, which walkers have yet to notice.
type edits struct {
	tiles    []image.Point
	reshaped bool // the elevation has changed
}

// Map returns the map as it now is, for reading only.
func (l *Land) Map() *terrain.Map { return l.tiles }

func (l *Land) ownMap() *terrain.Map {
	if l.tiles == l.place.Map() {
		l.tiles = l.tiles.Clone()
	}
	return l.tiles
}

func (l *Land) noticeLater() {
	if len(l.edits.tiles) == 0 && !l.edits.reshaped {
		l.world.Later(l.notice)
	}
}

// SetTile changes a tile's type. Once the event is over, walkers whose way it lies on
// find another. That takes time in proportion to all who are walking.
func (l *Land) SetTile(tile image.Point, to terrain.TypeID) {
	tile, ok := l.tiles.Wrap(tile)
	if !ok {
		failf("the tile %d, %d is off the map", tile.X, tile.Y)
	} else if l.tiles.At(tile) == to {
		return
	}
	l.noticeLater()
	l.edits.tiles = append(l.edits.tiles, tile)
	l.retype(tile, to)
}

func (l *Land) retype(tile image.Point, to terrain.TypeID) {
	l.ownMap().Set(tile, to)
	clear(l.roams)
	for i, g := range l.grounds {
		if !g.own {
			g = &ground{way: g.way, slope: g.slope, grid: g.grid.Clone(), own: true}
			l.grounds[i] = g
		}
		g.clear = false
		l.place.forget(g)
		_ = g.grid.SetCost(tile, l.tiles.Types()[to].Cost[g.way]) // the map has checked both
	}
}

// ownLayer returns a layer to change, or nil, and has slope limits follow the elevation.
func (l *Land) ownLayer(name string) *terrain.Layer {
	if name == terrain.Elevation {
		l.noticeLater()
		l.edits.reshaped = true
	}
	return l.ownMap().Layer(name)
}

func (l *Land) reshape() {
	for i, g := range l.grounds {
		if g.slope > 0 {
			fresh, err := l.place.newGround(l.tiles, g.way, g.slope)
			if err != nil {
				panic(err)
			}
			fresh.own, l.grounds[i] = true, fresh
		}
	}
}

func (l *Land) notice() {
	made := l.edits
	if l.edits = (edits{tiles: made.tiles[:0]}); made.reshaped {
		l.reshape()
	}
	everyone := made.reshaped || len(made.tiles) > 32 || l.tiles.WrapX || l.tiles.WrapY
	cut := slices.DeleteFunc(slices.Clone(l.walkers), func(a sim.Agent) bool {
		b := l.bodyOf(a)
		return !everyone && !slices.ContainsFunc(made.tiles, func(tile image.Point) bool { return b.route.touches(l.Position(a), l.world.Now(), tile) })
	})
	slices.SortFunc(cut, byID)
	for _, a := range cut {
		l.reroute(a)
	}
}
