package terrain

import (
	"image"
	"math"
	"slices"
)

// Elevation names the layer that holds the height of each tile, in tile widths.
const Elevation = "elevation"

// A Layer is a number for each tile of one map. A clone of the map has layers
// of its own, to be looked up afresh.
type Layer struct {
	name  string
	of    *Map
	plane *plane[float64]
	spare []float64 // Diffuse's working copy
}

// AddLayer returns the layer of that name, adding one full of zeros if need be.
func (m *Map) AddLayer(name string) *Layer {
	l := m.Layer(name)
	if l == nil {
		l = &Layer{name: name, of: m, plane: newPlane[float64](m.width * m.height)}
		m.layers = append(m.layers, l)
	}
	return l
}

// Layer returns the layer of that name, or nil.
func (m *Map) Layer(name string) *Layer {
	for _, l := range m.layers {
		if l.name == name {
			return l
		}
	}
	return nil
}

// Layers returns the layers in the order they were added.
func (m *Map) Layers() []*Layer { return slices.Clone(m.layers) }

// Elevation returns the height of the tile at p: 0 on a map with no
// [Elevation] layer.
func (m *Map) Elevation(p image.Point) float64 {
	if l := m.Layer(Elevation); l != nil {
		return l.At(p)
	}
	return 0
}

// Name returns the name that the layer was added under.
func (l *Layer) Name() string { return l.name }

// At returns the number at p.
func (l *Layer) At(p image.Point) float64 { return l.plane.values[l.of.index(p)] }

// Set changes the number at p.
func (l *Layer) Set(p image.Point, v float64) { l.Edit()[l.of.index(p)] = v }

// Values returns the numbers, for reading only, until the layer next changes.
func (l *Layer) Values() []float64 { return l.plane.values }

// Edit returns the numbers for writing, until the map is next cloned.
func (l *Layer) Edit() []float64 {
	l.plane = l.plane.own()
	return l.plane.values
}

// Fill sets every number to v.
func (l *Layer) Fill(v float64) {
	values := l.Edit()
	for i := range values {
		values[i] = v
	}
}

// Add adds v to every number.
func (l *Layer) Add(v float64) {
	values := l.Edit()
	for i := range values {
		values[i] += v
	}
}

// AddScaled adds scale times the other layer, which is of the same size.
func (l *Layer) AddScaled(other *Layer, scale float64) {
	values := l.Edit()
	for i, v := range other.Values() {
		values[i] += float64(v * scale)
	}
}

// Clamp brings every number within low and high.
func (l *Layer) Clamp(low, high float64) {
	values := l.Edit()
	if math.IsInf(high, 1) {
		for i, v := range values {
			var below uint64 // a branch here could not be predicted, and max is slow
			if v <= low {
				below = 1
			}
			bits := math.Float64bits(v)
			values[i] = math.Float64frombits(bits ^ (bits^math.Float64bits(low))&-below)
		}
		return
	}
	for i, v := range values {
		values[i] = min(max(v, low), high)
	}
}

// ClampTo lowers every number to at most its fellow in ceiling, a layer of the
// same size.
func (l *Layer) ClampTo(ceiling *Layer) {
	values := l.Edit()
	for i, high := range ceiling.Values() {
		values[i] = min(values[i], high)
	}
}

// Diffuse has each tile deal a share, from 0 to 1, of its number equally among
// its eight neighbours. What would cross a border that does not wrap stays
// where it was, so the total is kept.
func (l *Layer) Diffuse(share float64) {
	m, values := l.of, l.Edit()
	l.spare = append(l.spare[:0], values...)
	old, w := l.spare, m.width
	for y := range m.height {
		inner := y > 0 && y < m.height-1
		for x := range w {
			i := y*w + x
			var sum, count float64
			if inner && x > 0 && x < w-1 {
				sum, count = old[i-w-1]+old[i-w]+old[i-w+1]+old[i-1]+old[i+1]+old[i+w-1]+old[i+w]+old[i+w+1], 8
			} else {
				sum, count = m.sumAround(old, image.Pt(x, y))
			}
			values[i] += float64(share / 8 * (sum - float64(count*old[i])))
		}
	}
}

// sumAround adds up the values of those neighbours that p has.
func (m *Map) sumAround(values []float64, p image.Point) (sum, count float64) {
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			if q, ok := m.Wrap(p.Add(image.Pt(dx, dy))); ok && (dx != 0 || dy != 0) {
				sum += values[m.index(q)]
				count++
			}
		}
	}
	return sum, count
}
