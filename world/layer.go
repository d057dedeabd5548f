package world

import (
	"image"

	"github.com/folkwork/folkwork/terrain"
)

// EditLayer returns a layer of numbers to change, or nil. Once the event is over, slope
// limits follow the elevation, and a cell model takes the numbers that differ from its own.
func (l *Land) EditLayer(name string) *terrain.Layer {
	if d := l.beforeWriting(name); d != nil {
		d.edited = true
	}
	return l.ownLayer(name)
}

// SetNumber changes one tile of a layer. Unlike [Land.EditLayer], it does not make a cell
// model look through the whole layer.
func (l *Land) SetNumber(name string, tile image.Point, v float64) {
	at, ok := l.tiles.Wrap(tile)
	if !ok {
		failf("the tile %d, %d is off the map", tile.X, tile.Y)
	}
	d, layer := l.beforeWriting(name), l.ownLayer(name)
	if layer == nil {
		failf("the map has no layer %q", name)
	}
	if layer.Set(at, v); d != nil {
		d.write(layer.Edit(), l.indexOf(at))
	}
}

// beforeWriting readies the parts that follow a layer, and returns its driver or nil.
func (l *Land) beforeWriting(name string) *driver {
	if l.crowd != nil {
		delete(l.crowd.fronts, name)
	}
	for _, d := range l.drivers {
		if d.Layer == name {
			d.prepare()
			return d
		}
	}
	return nil
}

func (l *Land) indexOf(tile image.Point) int { return tile.Y*l.tiles.Width() + tile.X }
