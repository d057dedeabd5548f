package folkwork

import (
	"slices"

	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

type runDoor = peek.Door[scenario.Running]

// backstage shows a run to the viewer.
type backstage struct{ r *Run }

func (b backstage) Parts() (*scenario.Scenario, *scenario.Files, *sim.World, *words.Session) {
	return b.r.scenario.built, b.r.scenario.files, b.r.world, b.r.session
}

func (b backstage) Next() sim.Time {
	if r := b.r; r.applied < len(r.inputs) {
		return min(r.world.Next(), r.inputs[r.applied].Time)
	}
	return b.r.world.Next()
}

func (b backstage) Step() error {
	r, next, until := b.r, b.Next(), b.r.scenario.Until()
	if next > until || next == sim.Forever || next < r.world.Next() {
		return r.RunUntil(min(next, until))
	}
	r.fail(r.world.Step())
	return r.err
}

func (b backstage) Mark() (scenario.Mark, error) {
	state, err := b.r.world.Snapshot()
	return scenario.Mark{Time: b.r.Now(), Events: b.r.Events(), Applied: b.r.applied, State: state}, err
}

func (b backstage) Fork(m scenario.Mark) (any, error) {
	w, _, err := sim.Restore(b.r.scenario.built.Model, m.State)
	if err != nil {
		return nil, err
	}
	r := b.r.scenario.attach(w)
	r.inputs, r.applied = slices.Clone(b.r.inputs), m.Applied
	for _, in := range r.inputs {
		r.heed(in)
	}
	return r, nil
}

func (b backstage) OnInput(f func(edit string)) { b.r.applying = func(in Input) { f(in.Edit) } }

func (b backstage) Forget(until sim.Time) {
	r, end := b.r, b.r.applied
	for end < len(r.inputs) && r.inputs[end].Time <= until {
		end++
	}
	r.inputs, r.isolated = slices.Delete(r.inputs, r.applied, end), sim.Forever
	for _, in := range r.inputs {
		r.heed(in)
	}
}
