package world

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// Cells has a cell model drive a layer of the map, on the world's clock. The layer shows
// one port of one space, whose rows and columns are the map's; an undefined value or a
// tuple shows as NaN. What [Land.SetNumber] and [Land.EditLayer] write goes to the model.
type Cells struct {
	// Layer is added to the map.
	Layer       string
	Model       *cells.Model
	Space, Port int
	// Plane has the coordinates after the row and the column. Those left out are 0.
	Plane []int
	// Scale is the world's seconds for each of the model's. The default is 1.
	Scale float64
	// Tiles give a tile the type of the first band that its value is in. One whose
	// value leaves them all goes back to its type on the map.
	Tiles []Band
}

// A Band is the values from Low to High, both included, and the type of tile that they mean.
type Band struct {
	Low, High float64
	Type      terrain.TypeID
}

// Check says why c cannot drive a layer of m, or returns nil.
func (c Cells) Check(m *terrain.Map) error {
	spaces := c.Model.Spaces()
	if c.Space < 0 || c.Space >= len(spaces) || c.Port < 0 || c.Port >= len(spaces[c.Space].Ports) {
		return fmt.Errorf("the model has no space %d with a port %d", c.Space, c.Port)
	}
	space := spaces[c.Space]
	size := space.Size
	if len(size) == 1 {
		size = []int{1, size[0]}
	}
	switch {
	case m.Layer(c.Layer) != nil:
		return fmt.Errorf("the map already has a layer %s; the model gives it its first values", c.Layer)
	case size[0] != m.Height() || size[1] != m.Width():
		return fmt.Errorf("the space %s is %d wide and %d high, and the map is %d wide and %d high", space.Name, size[1], size[0], m.Width(), m.Height())
	case len(c.Plane) > len(size)-2:
		return fmt.Errorf("the space %s has %d dimensions, so a plane of it has %d coordinates, not %d", space.Name, len(space.Size), len(size)-2, len(c.Plane))
	case c.Scale != 0 && !(c.Scale >= 1e-6 && c.Scale <= 1e9):
		return fmt.Errorf("a scale must be from 1e-6 to 1e9, not %v", c.Scale)
	case slices.ContainsFunc(c.Tiles, func(b Band) bool { return int(b.Type) >= len(m.Types()) }):
		return fmt.Errorf("a band of %s has a type that the map does not", c.Layer)
	}
	for i, z := range c.Plane {
		if z < 0 || z >= size[2+i] {
			return fmt.Errorf("the space %s has planes from 0 to %d, and no plane %d", space.Name, size[2+i]-1, z)
		}
	}
	return nil
}

// A cellLayer is a checked Cells. Tile i shows cell first + i × stride.
type cellLayer struct {
	Cells
	first, stride int
	bare          *terrain.Map // before any value changed a type
}

// paintCells gives the place a map of its own, with the models' first values on it.
func (p *Place) paintCells() (layers []*cellLayer, err error) {
	bare := p.config.Map
	for _, c := range p.config.Cells {
		if err := c.Check(p.config.Map); err != nil {
			return nil, err
		}
		m, space := p.config.Map.Clone(), c.Model.Spaces()[c.Space]
		layer := &cellLayer{Cells: c, stride: space.Cells() / (m.Width() * m.Height()), bare: bare}
		if layer.Scale = cmp.Or(c.Scale, 1); len(c.Plane) > 0 {
			coords := make([]int, len(space.Size))
			copy(coords[2:], c.Plane)
			layer.first, _ = space.Index(coords...)
		}
		port, values := space.Ports[c.Port], m.AddLayer(c.Layer).Edit()
		for i := range values {
			if values[i] = shown(port.Default); port.Initial != nil {
				values[i] = shown(port.Initial[layer.cell(i)])
			}
			if id, ok := layer.typeOf(values[i]); ok {
				m.Set(image.Pt(i%m.Width(), i/m.Width()), id)
			}
		}
		p.config.Map, layers = m, append(layers, layer)
	}
	return layers, nil
}

func (p *Place) addCells(m *sim.Model, layers []*cellLayer) {
	for _, layer := range layers {
		m.AddPart("cells of "+layer.Layer, 1, func(w *sim.World, id sim.PartID) sim.Part { return newDriver(layer, p.In(w), id) })
	}
}

func (c *cellLayer) cell(tile int) int { return c.first + tile*c.stride }

func (c *cellLayer) typeOf(v float64) (terrain.TypeID, bool) {
	for _, b := range c.Tiles {
		if v >= b.Low && v <= b.High {
			return b.Type, true
		}
	}
	return 0, false
}

// shown makes every NaN alike, since a tuple's is a place in one run's memory.
func shown(v float64) float64 {
	if v != v {
		return math.NaN()
	}
	return v
}

func same(a, b float64) bool { return a == b || a != a && b != b }
