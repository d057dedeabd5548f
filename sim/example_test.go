package sim_test

import (
	"fmt"

	"github.com/folkwork/folkwork/sim"
)

// duel builds a fight between two warriors, of whom the hero has an edge.
func duel(cheat float64) (m *sim.Model, heroWon func(*sim.World) bool) {
	m = new(sim.Model)
	warrior := m.Kind("warrior")
	hp, speed, foe := warrior.Number("hp", 5), warrior.Number("speed", 10), warrior.Ref("foe")
	dexterity := warrior.Number("dexterity", 10)
	hero, villain := m.World().Ref("hero"), m.World().Ref("villain")
	hit := m.Message("hit")

	beat := func(me sim.Agent) sim.Time { return sim.Seconds(0.2 + me.Random().Exp(speed.Get(me))) }
	warrior.Start = warrior.Action(sim.Action{
		Name:    "fight",
		Prepare: beat,
		Act:     beat,
		Finish: func(me sim.Agent) sim.Time {
			foe.Get(me).Send(hit, sim.Number(0.9+me.Random().Exp(speed.Get(me))))
			return beat(me)
		},
		Recover: func(me sim.Agent) sim.Time { return sim.Seconds(0.2 + me.Random().Exp(dexterity.Get(me))) },
	})
	warrior.On(hit, func(me sim.Agent, args []sim.Value) {
		hp.Set(me, hp.Get(me)-args[0].Number())
		me.Interrupt()
	})

	m.Setup = func(w *sim.World) {
		a, b := w.Spawn(warrior), w.Spawn(warrior)
		speed.Set(a, 10*(1+cheat/2))
		dexterity.Set(a, 10*(1+cheat/2))
		foe.Set(a, b)
		foe.Set(b, a)
		hero.Set(w.Self(), a)
		villain.Set(w.Self(), b)
	}
	heroWon = func(w *sim.World) bool { return hp.Get(villain.Get(w.Self())) <= 0 }
	m.Stop = func(w *sim.World) bool { return heroWon(w) || hp.Get(hero.Get(w.Self())) <= 0 }
	return m, heroWon
}

// One world, reset for each seed, fights the duel many times.
func Example() {
	const fights = 100_000
	m, heroWon := duel(0.6)
	w := sim.New(m, 0)
	var wins, stages float64
	for seed := range uint64(fights) {
		w.Reset(seed)
		if err := w.Run(sim.Forever); err != nil {
			fmt.Println(err)
			return
		}
		if stages += float64(w.Stages()); heroWon(w) {
			wins++
		}
	}
	fmt.Printf("the hero wins %.2f of fights, in %.1f stages\n", wins/fights, stages/fights)
	// Output: the hero wins 0.76 of fights, in 48.4 stages
}
