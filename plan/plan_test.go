package plan_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/plan"
	"github.com/folkwork/folkwork/sim"
)

type method = func(sim.Agent, float64, []sim.Value) ([]plan.Task, bool)

func steps(names ...string) method {
	return func(sim.Agent, float64, []sim.Value) (tasks []plan.Task, ok bool) {
		for _, name := range names {
			tasks = append(tasks, plan.Task{Name: name})
		}
		return tasks, true
	}
}

// A cook with no gold works until a meal is within reach.
func ExampleHTN() {
	m := new(sim.Model)
	cook := m.Kind("cook")
	gold := cook.Number("gold", 0)
	network := plan.HTN[float64]{
		Goal:    func(sim.Agent) plan.Task { return plan.Task{Name: "dine"} },
		State:   gold.Get,
		Methods: map[string][]method{"dine": {steps("buy", "eat"), steps("work", "dine")}},
		Effects: map[string]func(sim.Agent, float64, []sim.Value) (float64, bool){
			"work": func(_ sim.Agent, gold float64, _ []sim.Value) (float64, bool) { return gold + 1, true },
			"buy":  func(_ sim.Agent, gold float64, _ []sim.Value) (float64, bool) { return gold - 2, gold >= 2 },
		},
	}
	fmt.Println(network.Plan(sim.New(m, 1).Spawn(cook)))
	// Output: [{work []} {work []} {buy []} {eat []}] true
}

func TestATaskThatNeverBottomsOutIsAnError(t *testing.T) {
	m := new(sim.Model)
	network := plan.HTN[float64]{
		Goal:    func(sim.Agent) plan.Task { return plan.Task{Name: "dither"} },
		State:   func(sim.Agent) float64 { return 0 },
		Methods: map[string][]method{"dither": {steps("dither"), steps("dither")}},
	}
	k := m.Kind("ass")
	k.Planner = network.Planner(plan.AddPlans(m))
	m.Setup = func(w *sim.World) { w.Spawn(k) }
	if err := sim.New(m, 1).Run(sim.Forever); err == nil || !strings.Contains(err.Error(), "without finding a plan") {
		t.Errorf("got %v", err)
	}
}

// The chain leaves work with chance 1/4, and rest with chance 1/2.
func TestTransitionsReachTheStationaryShares(t *testing.T) {
	m, visits := new(sim.Model), map[string]float64{}
	k := m.Kind("bee")
	for _, name := range []string{"work", "rest", "never"} {
		k.Action(sim.Action{Name: name, Act: func(sim.Agent) sim.Time { visits[name]++; return sim.Second }})
	}
	k.Planner = plan.Transitions(
		plan.Transition{From: "work", To: "work", Weight: 3},
		plan.Transition{From: "work", To: "rest", WeightOf: func(sim.Agent) float64 { return 1 }},
		plan.Transition{From: "work", After: new(sim.Failed), To: "never", Weight: 9},
		plan.Transition{To: "work", Weight: 1},
		plan.Transition{To: "rest", Weight: 1},
	)
	m.Setup = func(w *sim.World) { w.Spawn(k) }
	w := sim.New(m, 1)
	if err := w.Run(1e5 * sim.Second); err != nil || math.Abs(visits["work"]/1e5-2.0/3) > 0.007 || visits["never"] > 0 {
		t.Fatal(visits, err)
	}
	w.Find(1).Start(k.ActionNamed("work"))
	w.Find(1).End(sim.Failed)
	if err := w.Advance(0); err != nil || visits["never"] != 1 {
		t.Error("failing did not take its own way:", visits, err)
	}
}
