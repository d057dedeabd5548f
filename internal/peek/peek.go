// Package peek lets the viewer read what public types keep to themselves, without
// adding to their API. Such a type embeds a [Door], which only this module can [Open].
package peek

import (
	"iter"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A Door leads to a T.
type Door[T any] struct{ inside T }

// To returns a door to something.
func To[T any](inside T) Door[T] { return Door[T]{inside} }

func (d Door[T]) open() T { return d.inside }

// Open returns what lies behind the door that a value embeds.
func Open[T any](holder interface{ open() T }) T { return holder.open() }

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
