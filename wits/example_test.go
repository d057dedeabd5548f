package wits_test

import (
	"fmt"
	"log"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/wits"
)

// Farmer 1 takes 2 and 3 for friends, and asks them to help with the harvest. Only 2
// believes the same. Afterwards 1 thinks better of 2, and worse of 3.
func Example() {
	m := new(sim.Model)
	farmer := m.Kind("farmer")
	beliefs, err := minds.Add(m, minds.Config{
		Rules: belief.Config{Layers: []belief.LayerConfig{{Name: "friendship"}}},
		Kinds: []*sim.Kind{farmer},
	})
	if err != nil {
		log.Fatal(err)
	}
	neighbourly := wits.Usual()
	neighbourly.Allies = "friendship"
	tactics, err := wits.Add(m, wits.Config{Kinds: map[*sim.Kind]wits.Tactics{farmer: neighbourly}, Minds: beliefs})
	if err != nil {
		log.Fatal(err)
	}
	harvested := m.Message("harvested")

	befriend := func(me, other sim.Agent) {
		tie := belief.Tie{From: minds.Person(me), To: minds.Person(other)}
		if err := beliefs.Mind(me).Believe(int64(me.World().Now()), tie, 2); err != nil {
			panic(err) // which fails the run
		}
	}
	m.Setup = func(w *sim.World) {
		first, second, third := w.Spawn(farmer), w.Spawn(farmer), w.Spawn(farmer)
		befriend(first, second)
		befriend(first, third)
		befriend(second, first)
		tactics.In(w).Propose(first, tactics.In(w).LikelyAllies(first), "harvest", sim.Agent{})
	}
	farmer.On(tactics.Proposal, func(me sim.Agent, args []sim.Value) {
		if w, leader := tactics.In(me.World()), args[0].Agent(); w.Willing(me, leader) {
			fmt.Println(me, "accepts")
			w.Accept(me, leader)
		} else {
			fmt.Println(me, "refuses")
			w.Refuse(me, leader)
		}
	})
	farmer.On(tactics.Rallied, func(me sim.Agent, _ []sim.Value) {
		w := tactics.In(me.World())
		for _, ally := range w.Allies(me) {
			w.Assign(me, ally, wits.Role{Name: "reaper"})
		}
		me.After(8*sim.Hour, harvested)
	})
	farmer.On(tactics.Role, func(me sim.Agent, args []sim.Value) { fmt.Println(me, "is a", args[0].Text()) })
	farmer.On(harvested, func(me sim.Agent, _ []sim.Value) { tactics.In(me.World()).DisbandWith(me, 1) })
	farmer.On(tactics.Disbanded, func(me sim.Agent, _ []sim.Value) { fmt.Println(me, "goes home at", me.World().Now()) })

	w := sim.New(m, 1)
	if err := w.Run(sim.Forever); err != nil {
		log.Fatal(err)
	}
	for id := int64(2); id <= 3; id++ {
		fmt.Printf("goodwill to %v: %.2f\n", w.Find(id), tactics.In(w).Goodwill(w.Find(1), w.Find(id)))
	}
	// Output:
	// farmer 2 accepts
	// farmer 3 refuses
	// farmer 2 is a reaper
	// farmer 1 goes home at 8h
	// farmer 2 goes home at 8h
	// goodwill to farmer 2: 0.67
	// goodwill to farmer 3: 0.33
}
