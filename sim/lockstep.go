package sim

import (
	"math/bits"
	"slices"

	"github.com/folkwork/folkwork/chance"
)

// A Phase is one pass of a lockstep tick.
type Phase struct {
	Name string
	// Kind is whose agents it runs over. The world's kind runs it once.
	Kind *Kind
	// Field, unless nil, keeps those whose value is Equals as the phase begins, and Where
	// those who pass it then. The first is much quicker.
	Field  *Field
	Equals Value
	Where  func(me Agent) bool
	Run    func(me Agent)
}

func (p *Phase) takes(a Agent) bool {
	return (p.Field == nil || p.Field.Get(a).Equal(p.Equals)) && (p.Where == nil || p.Where(a))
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
	order  []uint64 // handles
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
			if phase.takes(w.Self()) {
				l.order = append(l.order, SelfHandle)
			}
		} else {
			looked = w.Count(phase.Kind)
			l.shuffle(phase, shuffler, lastBorn)
		}
		w.phase, w.turns, w.checkAt = phase, w.turns+uint64(looked), 0
		for batch := range slices.Chunk(l.order, 32) {
			w.fetch(batch)
			for _, handle := range batch {
				if a := w.Agent(handle); !a.Alive() {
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

// shuffle lists a phase's agents, up to an id, in a random order.
func (l *lockstep) shuffle(phase *Phase, s *chance.Stream, lastBorn uint32) {
	w, r := l.world, l.world.roster(phase.Kind)
	if r.removed > 0 {
		r.compact(w)
	}
	chosen := r.handles
	if phase.Field != nil {
		chosen = w.match(phase.Kind, phase.Field, phase.Equals)
	}
	l.order = append(l.order, chosen[:firstFrom(chosen, lastBorn+1)]...)
	if phase.Where != nil {
		l.order = slices.DeleteFunc(l.order, func(handle uint64) bool { return !phase.Where(w.Agent(handle)) })
	}
	scramble(l.order, s)
}

// scramble swaps each handle in turn with the one at s.IntN(i+1). The draw is spelt out so that
// the stream stays in registers.
func scramble(handles []uint64, s *chance.Stream) {
	own := *s
	for i, handle := range handles {
		n := uint64(i + 1)
		other, rest := bits.Mul64(own.Uint64(), n)
		for rest < n && rest < -n%n {
			other, rest = bits.Mul64(own.Uint64(), n)
		}
		handles[i], handles[other] = handles[other], handle
	}
	*s = own
}
