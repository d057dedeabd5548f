package resource_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/folkwork/folkwork/resource"
	"github.com/folkwork/folkwork/sim"
)

// Three customers come at once, and one teller takes a minute over each.
func Example() {
	m := new(sim.Model)
	customer := m.Kind("customer")
	teller := resource.Add(m, resource.Config{Name: "teller", Capacity: 1})
	customer.Start = customer.Action(sim.Action{Name: "visit", Steps: []sim.Step{
		{Run: func(me sim.Agent) sim.Time {
			return teller.Of(me.World().Self()).Request(me, resource.Terms{Patience: sim.Forever})
		}},
		{Run: func(sim.Agent) sim.Time { return sim.Minute }},
		{Run: func(me sim.Agent) sim.Time { me.Remove(); return 0 }},
	}})
	m.Setup = func(w *sim.World) { w.Spawn(customer); w.Spawn(customer); w.Spawn(customer) }

	w := sim.New(m, 1)
	err := w.Run(sim.Forever)
	history := teller.Of(w.Self()).History()
	fmt.Println(w.Now(), history.Waits.Mean(), history.Utilisation(), err)
	// Output: 3m 60 1 <nil>
}

// A bazaar has its agents use every sort of resource, and disrupt each other, at random.
type bazaar struct {
	*sim.Model
	kind          *sim.Kind
	servers, tank *resource.Resource
}

func newBazaar(preempt resource.Preemption, sort resource.Type) *bazaar {
	b := &bazaar{Model: new(sim.Model)}
	b.kind = b.Kind("trader")
	b.servers = resource.Add(b.Model, resource.Config{Name: "stalls", Capacity: 3, Preempt: preempt})
	b.tank = resource.Add(b.Model, resource.Config{Name: "tank", Type: sort, Capacity: 3, Owner: b.kind})
	terms := func(me sim.Agent) resource.Terms {
		return resource.Terms{Patience: sim.Time(me.Random().IntN(20)) * sim.Second, Priority: float64(me.Random().IntN(3))}
	}
	anyone := func(me sim.Agent) sim.Agent {
		return me.World().Nth(b.kind, me.Random().IntN(me.World().Count(b.kind)))
	}
	pause := func(me sim.Agent) sim.Time { return sim.Time(me.Random().IntN(4)) * sim.Second }
	b.kind.Start = b.kind.Action(sim.Action{Name: "trade", Recover: pause, Steps: []sim.Step{
		{Run: func(me sim.Agent) sim.Time {
			stalls := b.servers.Of(me.World().Self())
			for stalls.Holds(me) > 0 && me.Random().Chance(0.9) {
				stalls.Release(me)
			}
			return stalls.Request(me, terms(me))
		}},
		{Run: pause},
		{Run: func(me sim.Agent) sim.Time {
			if me.Random().Chance(0.5) {
				return b.tank.Of(anyone(me)).Put(me, sim.Number(1), terms(me))
			}
			return b.tank.Of(anyone(me)).Take(me, 1, terms(me))
		}},
	}})
	chat := b.kind.Action(sim.Action{Name: "chat", Act: pause})
	b.World().Start = b.World().Action(sim.Action{Name: "meddle", Act: func(me sim.Agent) sim.Time {
		switch r, victim := me.Random(), anyone(me); r.IntN(8) {
		case 6:
			victim.SuspendFor(chat)
		case 7:
			victim.Start(b.kind.Start)
		case 0:
			victim.Interrupt()
		case 1:
			victim.Remove()
			me.World().Spawn(b.kind)
		case 2:
			b.servers.Of(me).Resize(float64(r.IntN(6)))
		case 3:
			b.tank.Of(victim).Resize(float64(r.IntN(4)))
		case 4:
			b.tank.Of(victim).TryPut(sim.Number(1))
		case 5:
			b.tank.Of(victim).TryTake(1)
		}
		return pause(me)
	}})
	b.Setup = func(w *sim.World) {
		for range 8 {
			w.Spawn(b.kind)
		}
	}
	return b
}

// audit counts, agent by agent, what the pools claim to have.
func (b *bazaar) audit(w *sim.World) error {
	stalls, holders, waiting := b.servers.Of(w.Self()), 0.0, 0
	for a := range w.Agents(b.kind) {
		holders += float64(stalls.Holds(a))
		waiting += b.tank.Of(a).Waiting()
		if tank := b.tank.Of(a); tank.Level() < 0 || tank.Waiting() > 0 && tank.Level() >= 1 && tank.Level()+1 <= tank.Capacity() {
			return fmt.Errorf("%d wait at a tank with %v of %v", tank.Waiting(), tank.Level(), tank.Capacity())
		}
	}
	if holders != stalls.Level() || stalls.Waiting() > 0 && holders < stalls.Capacity() || waiting > w.Count(b.kind) {
		return fmt.Errorf("%v hold and %d wait, with %v of %v in use", holders, stalls.Waiting(), stalls.Level(), stalls.Capacity())
	}
	return nil
}

func TestNoUnitIsLostAndNobodyWaitsWhileOneIsFree(t *testing.T) {
	for seed := range uint64(12) {
		preempt := resource.Preemption(seed % 3)
		b := newBazaar(preempt, resource.Container+resource.Type(seed%2))
		w, twin := sim.New(b.Model, seed), sim.New(b.Model, seed)
		twin.Observe(func(sim.Record) {})
		for event := range 4000 {
			err := w.Step()
			if err == nil {
				err = b.audit(w)
			}
			if err == nil {
				err = twin.Step()
			}
			if err == nil && event%17 == 0 {
				snapshot, _ := twin.Snapshot()
				if twin, _, err = sim.Restore(b.Model, snapshot); err == nil && twin.Digest() != w.Digest() {
					err = fmt.Errorf("the saved and resumed twin differs")
				}
			}
			if err != nil {
				t.Fatalf("seed %d, event %d: %v", seed, event, err)
			}
		}
		if h := b.servers.Of(w.Self()).History(); h.Waits.Count() < 100 || h.GaveUp < 10 || (h.Preempted > 0) != (preempt != resource.Never) || math.IsNaN(h.Utilisation()) {
			t.Errorf("seed %d tried too little: %d served, %d gave up, %d pre-empted", seed, h.Waits.Count(), h.GaveUp, h.Preempted)
		}
	}
}
