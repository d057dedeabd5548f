package scenario

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// readLimits reads the limits on a run, which the user's override. A scenario has no say in the others.
func (b *builder) readLimits(n yamlfile.Node) {
	var own limit.Set
	for _, e := range n.Entries() {
		if slices.Contains(limit.Names(), e.Name) && !e.Value.Absent() { // the schema has checked the keys
			blame(e.Value, own.Put(e.Name, b.number(e.Value, 1)))
		}
	}
	l := b.settings.Limits.Or(own).Filled()
	b.spec.Limits = l
	b.Model.Limits = sim.Limits{
		Events: uint64(l.Events), Instant: int(min(l.Instant, math.MaxInt/2)), Agents: int(l.Agents), Pending: int(l.Pending),
		Size: l.World * limit.MB,
	}
}

// newMap is [terrain.New] within the limit on tiles.
func (b *builder) newMap(width, height int, types []terrain.Type) (*terrain.Map, error) {
	if err := terrain.CheckSizeWithin(width, height, b.files.limits); err != nil {
		return nil, err
	}
	return terrain.New(width, height, types)
}

// roomForLayers reports whether the layers of the map at n are within the limit on cells.
func (b *builder) roomForLayers(n yamlfile.Node, tiles int) bool {
	layers, most := len(b.root.Get("cells").Entries()), limit.Of(b.files).Cells
	if n.Get("layers").IsList() {
		layers += len(n.Get("layers").Items())
	} else {
		layers += len(n.Get("layers").Entries())
	}
	if int64(layers)*int64(tiles) > most {
		blame(n, limit.Errorf("cells", "%d layers of %d tiles are past the limit of %d cells", layers, tiles, most))
		return false
	}
	return true
}
