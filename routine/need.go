package routine

import (
	"fmt"

	"github.com/folkwork/folkwork/sim"
)

// A Need is a level that each agent of a kind has. It is 0 at birth, rises evenly to 1, and
// stays there until it is relieved. All that is kept is when it was last 0.
type Need struct {
	Name string
	Kind *sim.Kind
	// Rise is how long it takes to go from 0 to 1.
	Rise sim.Time
	// Rate, if set, is a number field that multiplies how fast an agent's rises.
	Rate *sim.Field

	part sim.PartID
}

// AddNeed gives a model's worlds a need, and returns it ready for use.
func AddNeed(m *sim.Model, n Need) *Need {
	n.part = m.AddPart("need "+n.Name+" of "+n.Kind.Name(), 1, func(w *sim.World, _ sim.PartID) sim.Part {
		return &levels{Need: &n, world: w}
	})
	return &n
}

// Level returns how pressing an agent's need is, from 0 to 1, and how long it has until 1.
func (n *Need) Level(a sim.Agent) (level float64, left sim.Time) {
	rise := n.riseOf(a)
	level = min((a.World().Now()-a.Born()-*n.in(a)).Seconds()/rise, 1)
	return level, sim.Seconds((1 - level) * rise)
}

// Relieve lowers an agent's need by an amount, or raises it by a negative one.
func (n *Need) Relieve(a sim.Agent, amount float64) {
	level, _ := n.Level(a)
	*n.in(a) = a.World().Now() - a.Born() - sim.Seconds(min(max(level-amount, 0), 1)*n.riseOf(a))
}

// riseOf is in seconds.
func (n *Need) riseOf(a sim.Agent) float64 {
	const longest = 1e11
	rate := 1.0
	if n.Rate != nil {
		rate = n.Rate.Get(a).Number()
	}
	if !(rate >= 0 && rate <= 1e9) {
		panic(fmt.Errorf("the %s of %s cannot rise at a rate of %v", n.Name, a, rate))
	}
	return min(n.Rise.Seconds()/rate, longest)
}

func (n *Need) in(a sim.Agent) *sim.Time {
	l := a.World().Part(n.part).(*levels)
	for a.Slot() >= len(l.met) {
		l.met = append(l.met, 0)
	}
	return &l.met[a.Slot()]
}

// levels is the part that has one need in one world.
type levels struct {
	*Need
	world *sim.World
	met   []sim.Time // by slot: the age at which the level was 0
}

func (l *levels) Reset() { l.met = l.met[:0] }

func (l *levels) Forget(a sim.Agent) {
	if a.Slot() < len(l.met) {
		l.met[a.Slot()] = 0
	}
}

func (l *levels) Save(e *sim.Encoder) {
	var relieved []sim.Agent
	for a := range l.world.Agents(l.Kind) {
		if *l.in(a) != 0 {
			relieved = append(relieved, a)
		}
	}
	if relieved != nil {
		e.Len(len(relieved))
	}
	for _, a := range relieved {
		e.Agent(a)
		e.Int(int64(*l.in(a)))
	}
}

func (l *levels) Load(d *sim.Decoder, _ int) {
	for range d.Len() {
		if a, met := d.Agent(), sim.Time(d.Int()); a.Alive() {
			d.Require(met <= l.world.Now()-a.Born() && met > -sim.Forever/2, "need")
			*l.in(a) = met
		}
	}
}
