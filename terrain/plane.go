package terrain

import (
	"slices"
	"sync/atomic"
)

// A plane holds one value per tile, in row order. Maps share a plane until one
// of them writes to it.
type plane[T any] struct {
	values []T
	shared atomic.Bool
}

func newPlane[T any](n int) *plane[T] { return &plane[T]{values: make([]T, n)} }

// share returns p for a second owner. Several goroutines may call it at once.
func (p *plane[T]) share() *plane[T] {
	if p != nil && !p.shared.Load() {
		p.shared.Store(true)
	}
	return p
}

// own returns a plane with p's values that is safe to write to.
func (p *plane[T]) own() *plane[T] {
	if p.shared.Load() {
		return &plane[T]{values: slices.Clone(p.values)}
	}
	return p
}
