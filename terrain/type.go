package terrain

import (
	"fmt"
	"maps"
	"slices"
)

// The usual ways of moving. Any other name serves as well.
const (
	Ground = "ground"
	Water  = "water"
	Air    = "air"
)

// The range of a cost.
const (
	MinCost = 1e-6
	MaxCost = 1e6
)

// MaxTypes is the most tile types that a map may have.
const MaxTypes = 256

// A TypeID is an index into a map's types.
type TypeID uint8

// A Type is a sort of tile, such as grass or wall.
type Type struct {
	Name string
	// Cost gives, for each way of moving, the cost of crossing one tile. A way
	// that is left out cannot enter the tile.
	Cost map[string]float64
	// Opaque tiles block sight.
	Opaque bool
	// Attributes are the user's own.
	Attributes map[string]any
}

func checkTypes(types []Type) error {
	if len(types) == 0 || len(types) > MaxTypes {
		return fmt.Errorf("a map needs from 1 to %d tile types, not %d", MaxTypes, len(types))
	}
	for i, t := range types {
		if slices.ContainsFunc(types[:i], func(u Type) bool { return u.Name == t.Name }) {
			return fmt.Errorf("two tile types are called %q", t.Name)
		}
		for _, way := range slices.Sorted(maps.Keys(t.Cost)) {
			if c := t.Cost[way]; !(c >= MinCost && c <= MaxCost) {
				return fmt.Errorf("tile type %q costs %v by %s: a cost is from 0.000001 to 1000000, or left out where there is no way", t.Name, c, way)
			}
		}
	}
	return nil
}
