// Package watch is what the viewer finds behind the doors of package peek.
package watch

import (
	"iter"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A Cell is one of a navigation mesh's.
type Cell struct {
	Corners [4]terrain.Vec
	Cost    float64
}

// Mesh is behind the door of a nav.Mesh.
type Mesh interface{ Cells() iter.Seq[Cell] }

// Land is behind the door of a world.Land. Asking it changes nothing.
type Land interface {
	// Route appends to dst where a walker is, and the corners that it has yet to reach.
	// They run on past wrapping borders.
	Route(dst []terrain.Vec, a sim.Agent) []terrain.Vec
	// Mesh returns the mesh of a kind that moves at any angle.
	Mesh(k *sim.Kind) Mesh
	// Smell returns how strong a scent is at a point.
	Smell(at terrain.Vec, scent string) float64
}
