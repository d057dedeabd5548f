package models

import "github.com/folkwork/folkwork/sim"

// Timers has 2,000 or 100,000 agents each wait an exponential time of mean 1, over
// and over, for as long as it takes about 500,000 waits to end. Its outcome "fired"
// is how many did.
func Timers(size Size, seed uint64) (Outcomes, error) {
	agents := pick(size, 2000, 100_000)
	m := new(sim.Model)
	timer := m.Kind("timer")
	timer.Start = timer.Action(sim.Action{Name: "wait", Act: func(me sim.Agent) sim.Time {
		return sim.Seconds(me.Random().Exp(1))
	}})
	m.Setup = func(w *sim.World) {
		for range agents {
			w.Spawn(timer)
		}
	}
	w := sim.New(m, seed)
	err := w.Run(sim.Seconds(500_000 / float64(agents)))
	return Outcomes{"fired": float64(w.Stages()) - float64(agents)}, err
}
