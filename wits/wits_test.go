package wits_test

import (
	"math"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/wits"
	"github.com/folkwork/folkwork/world"
)

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// A chase is a model in which three wolves, who have become friends by standing together,
// surround a deer again and again. The third is slow to answer.
type chase struct {
	*sim.Model
	*wits.Faculty
}

func newChase() chase {
	m := new(sim.Model)
	wolf, deer := m.Kind("wolf"), m.Kind("deer")
	cub := wolf.Extend("cub")
	body := world.Body{Sight: world.Trait{Value: 20}, Speed: world.Trait{Value: 4}}
	place := must(world.Add(m, world.Config{
		Map:    must(terrain.New(30, 30, []terrain.Type{{Name: "grass", Cost: map[string]float64{terrain.Ground: 1}}})),
		Bodies: map[*sim.Kind]world.Body{wolf: body, deer: body},
	}))
	rules := must(belief.Preset("paper1"))
	rules.Scan = belief.Second
	beliefs := must(minds.Add(m, minds.Config{Rules: rules, Kinds: []*sim.Kind{wolf}, Place: place, Within: 3}))
	hunting := wits.Usual()
	hunting.Prey, hunting.Allies = []*sim.Kind{deer}, "friendship"
	f := must(wits.Add(m, wits.Config{
		Kinds: map[*sim.Kind]wits.Tactics{wolf: hunting, deer: wits.Usual()}, Place: place, Minds: beliefs,
	}))
	in := func(a sim.Agent) *wits.Wits { return f.In(a.World()) }
	hunt, decide, giveUp := m.Message("hunt"), m.Message("decide"), m.Message("give up")

	m.Setup = func(w *sim.World) {
		for i, k := range []*sim.Kind{wolf, wolf, cub} {
			place.In(w).Place(w.Spawn(k), terrain.Vec{X: 8.5 + float64(i), Y: 10.5})
		}
		place.In(w).Place(w.Spawn(deer), terrain.Vec{X: 15.5, Y: 15.5})
		w.Find(1).After(2*sim.Second, hunt)
	}
	wolf.On(hunt, func(me sim.Agent, _ []sim.Value) {
		in(me).Survey(me)
		in(me).Propose(me, in(me).LikelyAllies(me), "hunt", me.World().Find(4))
	})
	cub.On(f.Proposal, func(me sim.Agent, args []sim.Value) { me.After(sim.Second/2, decide, args[0]) })
	cub.On(decide, func(me sim.Agent, args []sim.Value) { in(me).Accept(me, args[0].Agent()) })
	wolf.On(f.Rallied, func(me sim.Agent, _ []sim.Value) {
		if own, ok := in(me).Alliance(me); ok {
			in(me).Surround(me, own.Target)
		}
		me.After(3*sim.Second, giveUp)
	})
	closeIn := wolf.Action(sim.Action{
		Name: "close in",
		Act:  func(me sim.Agent) sim.Time { return in(me).TakePost(me, in(me).Pace(me, 1)) },
		Next: func(sim.Agent, sim.Outcome) sim.Choice { return sim.Choice{Rest: true} },
	})
	wolf.On(f.Role, func(me sim.Agent, _ []sim.Value) { me.Start(closeIn) })
	wolf.On(giveUp, func(me sim.Agent, _ []sim.Value) {
		how, _ := in(me).Technique(me, "pack", []string{"rush", "stalk"}, me.Random())
		in(me).Learn(me, "pack", how, 0)
		in(me).DisbandWith(me, 0.5)
		me.After(sim.Second, hunt)
	})
	deer.Start = deer.Action(sim.Action{Name: "watch", Act: func(me sim.Agent) sim.Time {
		if threat, _ := in(me).Survey(me); threat > 1.5 {
			in(me).Evade(me, 0)
		}
		return sim.Second / 2
	}})
	return chase{m, f}
}

func TestARestoredWorldGoesOnLikeAnUnbrokenOne(t *testing.T) {
	c := newChase()
	unbroken, restored := sim.New(c.Model, 7), sim.New(c.Model, 7)
	var asking, posted, apart int // how many snapshots caught the leader so
	for now := sim.Second / 4; now <= 12*sim.Second; now += sim.Second / 4 {
		for _, w := range []*sim.World{unbroken, restored} {
			if err := w.Run(now); err != nil {
				t.Fatal(err)
			}
		}
		if restored.Digest() != unbroken.Digest() {
			t.Fatalf("the worlds have parted by %v", now)
		}
		var err error
		if restored, _, err = sim.Restore(c.Model, must(restored.Snapshot())); err != nil {
			t.Fatal(err)
		}
		w, leader := c.In(restored), restored.Find(1)
		switch allies := len(w.Allies(leader)); {
		case allies == 1:
			asking++
		case allies == 2 && w.Role(restored.Find(3)).Posted:
			posted++
		case allies == 0:
			apart++
		}
	}
	if asking == 0 || posted == 0 || apart == 0 {
		t.Errorf("%d snapshots were of asking, %d of posts and %d of no alliance; want some of each", asking, posted, apart)
	}
	w, leader := c.In(restored), restored.Find(1)
	if w.Prospect(leader, "pack", "rush")+w.Prospect(leader, "pack", "stalk") >= 1 {
		t.Error("the leader has learnt nothing from its failures")
	}
}

func TestMisuseFailsTheRun(t *testing.T) {
	c := newChase()
	for want, misuse := range map[string]func(*wits.Wits, sim.Agent){
		"has no tactics": func(w *wits.Wits, a sim.Agent) { w.Survey(a.World().Self()) },
		"-1, 0 is off":   func(w *wits.Wits, a sim.Agent) { w.Notice(a, a.World().Find(4), terrain.Vec{X: -1}) },
		"30, 0 is off": func(w *wits.Wits, a sim.Agent) {
			w.Assign(a, a, wits.Role{Name: "x", At: terrain.Vec{X: 30}, Posted: true})
		},
		"needs a name":      func(w *wits.Wits, a sim.Agent) { w.Assign(a, a, wits.Role{}) },
		"0 to 1, not 2":     func(w *wits.Wits, a sim.Agent) { w.Learn(a, "alone", "rush", 2) },
		"0 to 1, not NaN":   func(w *wits.Wits, a sim.Agent) { w.DisbandWith(a, math.NaN()) },
		"must be a number":  func(w *wits.Wits, a sim.Agent) { w.Tire(a, math.NaN()) },
		"64 tiles, not 100": func(w *wits.Wits, a sim.Agent) { w.DivideGround(a, 100) },
	} {
		w := sim.New(c.Model, 1)
		if err := w.Run(0); err != nil {
			t.Fatal(err)
		}
		if err := w.Do(func() { misuse(c.In(w), w.Find(1)) }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestAddRefusesTacticsThatMakeNoSense(t *testing.T) {
	for want, change := range map[string]func(*wits.Tactics){
		"the reach must be from 1":        func(t *wits.Tactics) { *t = wits.Tactics{} },
		"berth must be from 1 to 4":       func(t *wits.Tactics) { t.Horizon = 4 },
		"weight must be from 0":           func(t *wits.Tactics) { t.Weights.Ally = math.NaN() },
		"time must be above zero":         func(t *wits.Tactics) { t.Calm = 0 },
		"have only the inputs":            func(t *wits.Tactics) { t.Pace[0].If[0].Input = 2 },
		`minds to hold the layer "feuds"`: func(t *wits.Tactics) { t.Hostility = "feuds" },
	} {
		m, tactics := new(sim.Model), wits.Usual()
		change(&tactics)
		_, err := wits.Add(m, wits.Config{Kinds: map[*sim.Kind]wits.Tactics{m.Kind("wolf"): tactics}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
