package sim

import (
	"math"
	"slices"
)

// A Phase is one pass of a lockstep tick.
type Phase struct {
	Name string
	// Kind is whose agents it runs over. The world's kind runs it once.
	Kind *Kind
	// Only, if set, picks the agents that take part, as the phase begins.
	Only func(me Agent) bool
	Run  func(me Agent)
}

// Lockstep makes one event at every multiple of a tick, after all else that is
// due then. It runs the phases in order, each over its agents in a fresh shuffle.
// Agents born in a tick first act in the next, and messages sent in one are
// handled when it is over.
func (m *Model) Lockstep(tick Time, phases ...Phase) {
	if tick <= 0 {
		panic("sim: a tick must have a length")
	}
	m.AddPart("lockstep", 1, func(w *World, id PartID) Part {
		return &lockstep{world: w, id: id, tick: tick, phases: phases}
	})
}

// lockstep keeps nothing but its next event and its named stream.
type lockstep struct {
	world  *World
	id     PartID
	tick   Time
	phases []Phase
	order  []Agent
	sink   uint64 // keeps the compiler from dropping fetch
}

func (l *lockstep) Reset() {
	w := l.world
	w.schedule(l.tick-w.now%l.tick, tickLast, w.Self(), l.id, 0, nil)
}

func (*lockstep) Save(*Encoder)      {}
func (*lockstep) Load(*Decoder, int) {}

func (l *lockstep) Handle(Agent, int, []Value) {
	w := l.world
	shuffler, lastBorn := w.Stream("lockstep"), w.spawned
	for i := range l.phases {
		phase, looked := &l.phases[i], 1
		if l.order = l.order[:0]; phase.Kind == w.model.kinds[0] {
			if phase.Only == nil || phase.Only(w.Self()) {
				l.order = append(l.order, w.Self())
			}
		} else {
			looked = w.Count(phase.Kind)
			for a := range w.Agents(phase.Kind) {
				if a.id() <= lastBorn && (phase.Only == nil || phase.Only(a)) {
					l.order = append(l.order, a)
					last := len(l.order) - 1
					other := shuffler.IntN(last + 1)
					l.order[last], l.order[other] = l.order[other], a
				}
			}
		}
		w.phase, w.turns, w.checkAt = phase, w.turns+uint64(looked), 0
		for batch := range slices.Chunk(l.order, 32) {
			l.fetch(batch)
			for _, a := range batch {
				if !a.Alive() {
					continue
				} else if w.actor = a; w.supervisor == nil {
					phase.Run(a)
				} else {
					w.takeTurn(a, phase)
				}
			}
		}
	}
	w.phase, w.actor = nil, w.Self()
	l.Reset()
}

// fetch brings agents into the cache. A shuffle scatters them over memory, and
// loads that do not wait for each other overlap.
func (l *lockstep) fetch(batch []Agent) {
	var sum uint64
	for _, a := range batch {
		if sum += uint64(a.rec.kind.rank); len(a.rec.cells) > 0 {
			sum += math.Float64bits(a.rec.cells[0])
		}
	}
	l.sink = sum
}
