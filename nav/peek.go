package nav

import (
	"iter"

	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/watch"
	"github.com/folkwork/folkwork/terrain"
)

type meshDoor = peek.Door[watch.Mesh]

// outlines shows a mesh to the viewer.
type outlines struct{ mesh *Mesh }

func (o outlines) Cells() iter.Seq[watch.Cell] {
	return func(yield func(watch.Cell) bool) {
		for _, c := range o.mesh.cells {
			corners := [4]terrain.Vec{
				{X: c.left.at(c.top), Y: c.top}, {X: c.right.at(c.top), Y: c.top},
				{X: c.right.at(c.bottom), Y: c.bottom}, {X: c.left.at(c.bottom), Y: c.bottom},
			}
			if !yield(watch.Cell{Corners: corners, Cost: c.cost}) {
				return
			}
		}
	}
}

func emptyMesh(cheapest float64) *Mesh {
	m := &Mesh{cheapest: cheapest}
	m.meshDoor = peek.To[watch.Mesh](outlines{m})
	return m
}
