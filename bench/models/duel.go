package models

import (
	"cmp"
	"math/rand/v2"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/sim"
)

// A Duel fights a new duel at each call, from setting it up to reading who won.
type Duel func() (stages int, heroWon bool, err error)

const (
	cheat = 0.6
	edge  = 1 + cheat/2 // the hero's
)

// bareDuel has two structs, no queue and no callbacks.
func bareDuel(r *rand.Rand) (stages int, heroWon bool) {
	const prepare, act, finish = 0, 1, 2
	type warrior struct {
		hp, mean, next float64
		stage          int
	}
	warriors := [2]warrior{{hp: 5, mean: 1 / (10 * edge)}, {hp: 5, mean: 0.1}}
	for {
		me, foe := &warriors[0], &warriors[1]
		if foe.next < me.next {
			me, foe = foe, me
		}
		now := me.next
		stages++
		me.next = now + 0.2 + r.ExpFloat64()*me.mean
		if me.stage++; me.stage <= finish {
			continue
		}
		me.stage = prepare
		if foe.hp -= 0.9 + r.ExpFloat64()*me.mean; foe.hp <= 0 {
			return stages, foe == &warriors[1]
		}
		stages++
		foe.stage, foe.next = prepare, now+0.2+r.ExpFloat64()*foe.mean
	}
}

// BareDuels fights with no engine.
func BareDuels() Duel {
	r := rand.New(rand.NewPCG(1, 2))
	return func() (int, bool, error) {
		stages, heroWon := bareDuel(r)
		return stages, heroWon, nil
	}
}

// GoDuels fights in one world, which it resets. A duel ends itself where the damage is done.
func GoDuels() Duel {
	m := new(sim.Model)
	warrior, hit := m.Kind("warrior"), m.Message("hit")
	hp, foe := warrior.Number("hp", 5), warrior.Ref("foe")
	speed, dexterity := warrior.Number("speed", 10), warrior.Number("dexterity", 10)
	villain := m.World().Ref("villain")
	beat := func(me sim.Agent) sim.Time { return sim.Seconds(0.2 + me.Random().Exp(speed.Get(me))) }
	warrior.Start = warrior.Action(sim.Action{
		Name: "fight", Prepare: beat, Act: beat,
		Finish: func(me sim.Agent) sim.Time {
			foe.Get(me).Send(hit, sim.Number(0.9+me.Random().Exp(speed.Get(me))))
			return beat(me)
		},
		Recover: func(me sim.Agent) sim.Time { return sim.Seconds(0.2 + me.Random().Exp(dexterity.Get(me))) },
	})
	warrior.On(hit, func(me sim.Agent, args []sim.Value) {
		if hp.Set(me, hp.Get(me)-args[0].Number()); hp.Get(me) <= 0 {
			me.World().Stop()
		}
		me.Interrupt()
	})
	m.Setup = func(w *sim.World) {
		a, b := w.Spawn(warrior), w.Spawn(warrior)
		speed.Set(a, 10*edge)
		dexterity.Set(a, 10*edge)
		foe.Set(a, b)
		foe.Set(b, a)
		villain.Set(w.Self(), b)
	}

	w := sim.New(m, 0)
	return func() (int, bool, error) {
		w.Reset(w.Seed() + 1)
		err := w.Run(sim.Forever)
		return int(w.Stages()), hp.Get(villain.Get(w.Self())) <= 0, err
	}
}

// LuaDuels fights the example of that name, in one run that it resets.
func LuaDuels() (Duel, error) {
	sc, err := folkwork.LoadFS(examples.FS, "duel", folkwork.Settings{Params: map[string]any{"cheat": cheat}})
	if err != nil {
		return nil, err
	}
	run := sc.Start(0)
	return func() (int, bool, error) {
		run.Reset(run.Seed() + 1)
		if err := run.Finish(); err != nil {
			return 0, false, err
		}
		won, _, wonErr := run.MeasureNumber(0)
		stages, _, stagesErr := run.MeasureNumber(1)
		return int(stages), won == 1, cmp.Or(wonErr, stagesErr)
	}, nil
}
