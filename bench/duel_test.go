package bench

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/folkwork/folkwork/sim"
)

const edge = 1.3 // the hero's, at a cheat of 0.6

// bareDuel is the duel with no engine: two structs, no queue and no callbacks.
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

func bareDuels() contender {
	r := rand.New(rand.NewPCG(1, 2))
	return func() (int, bool) { return bareDuel(r) }
}

func goDuels(tb testing.TB) contender {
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
	return func() (int, bool) {
		w.Reset(w.Seed() + 1)
		if err := w.Run(sim.Forever); err != nil {
			tb.Fatal(err)
		}
		return int(w.Stages()), hp.Get(villain.Get(w.Self())) <= 0
	}
}

// A contender fights one duel, from setting it up to reading who won.
type contender func() (stages int, heroWon bool)

func TestAllThreeFightTheSameDuel(t *testing.T) {
	const fights = 100_000
	for i, fight := range []contender{bareDuels(), goDuels(t), luaDuels(t)} {
		var stages, wins float64
		for range fights {
			n, won := fight()
			if stages += float64(n); won {
				wins++
			}
		}
		if math.Abs(wins/fights-0.761) > 0.005 || math.Abs(stages/fights-48.4) > 0.2 {
			t.Errorf("contender %d wins %.4f, in %.2f stages", i, wins/fights, stages/fights)
		}
	}
}

// BenchmarkDuel gives the cost of a stage, and its ratio to the bare loop's.
func BenchmarkDuel(b *testing.B) {
	const batch = 200
	names, contenders := []string{"bare", "go", "lua"}, []contender{bareDuels(), goDuels(b), luaDuels(b)}
	var rounds []func() float64
	for _, fight := range contenders {
		rounds = append(rounds, func() (stages float64) {
			for range batch {
				n, _ := fight()
				stages += float64(n)
			}
			return stages
		})
	}
	compare(b, "stage", names, rounds)
}
