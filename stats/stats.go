// Package stats keeps statistics within a run: a [Tally] of observations, and a
// [Level] that is averaged over time. Both leave out a warm-up, take bounded
// memory, and are saved with their world.
//
// [AddTally] and [AddLevel] give one to every world of a model. A part may also
// keep its own, and call Begin, Save and Load itself.
package stats

import "github.com/folkwork/folkwork/sim"

// A Handle names a statistic in every world of a model.
type Handle[T any] struct {
	Name string
	part sim.PartID
}

// In returns one world's statistic.
func (h Handle[T]) In(w *sim.World) *T { return &w.Part(h.part).(*part[T]).value }

type saved interface {
	Save(*sim.Encoder)
	Load(*sim.Decoder)
	used() bool
}

type part[T any] struct {
	value T
	saved saved
	begin func(*T)
}

func add[T any](m *sim.Model, sort, name string, begin func(*T, *sim.World)) Handle[T] {
	return Handle[T]{name, m.AddPart(sort+" "+name, 1, func(w *sim.World, _ sim.PartID) sim.Part {
		p := &part[T]{begin: func(value *T) { begin(value, w) }}
		p.saved = any(&p.value).(saved)
		return p
	})}
}

func (p *part[T]) Reset()                     { p.begin(&p.value) }
func (p *part[T]) Load(d *sim.Decoder, _ int) { p.saved.Load(d) }

func (p *part[T]) Save(e *sim.Encoder) {
	if p.saved.used() {
		p.saved.Save(e)
	}
}
