package plan

import (
	"slices"

	"github.com/folkwork/folkwork/sim"
)

// Plans is where a model's agents keep their plans, which are saved with the world.
type Plans struct{ part sim.PartID }

// AddPlans gives a model its Plans. Any number of planners may share them.
func AddPlans(m *sim.Model) Plans {
	return Plans{m.AddPart("plans", 1, func(w *sim.World, _ sim.PartID) sim.Part { return &part{world: w} })}
}

// Of returns an agent's plan, starting with the action in hand.
func (p Plans) Of(a sim.Agent) []Task { return slices.Clone(*p.in(a.World()).of(a)) }

func (p Plans) in(w *sim.World) *part { return w.Part(p.part).(*part) }

type part struct {
	world *sim.World
	plans []*[]Task // by slot
}

func (p *part) of(a sim.Agent) *[]Task {
	for a.Slot() >= len(p.plans) {
		p.plans = append(p.plans, new([]Task))
	}
	return p.plans[a.Slot()]
}

func (p *part) Reset() { p.plans = nil }

func (p *part) Forget(a sim.Agent) {
	if a.Slot() < len(p.plans) {
		*p.of(a) = nil
	}
}

func (p *part) Save(e *sim.Encoder) {
	planners := slices.DeleteFunc(slices.AppendSeq([]sim.Agent{p.world.Self()}, p.world.Agents(nil)), func(a sim.Agent) bool {
		return a.Slot() >= len(p.plans) || len(*p.of(a)) == 0
	})
	if len(planners) > 0 {
		e.Len(len(planners))
	}
	for _, a := range planners {
		e.Agent(a)
		e.Len(len(*p.of(a)))
		for _, task := range *p.of(a) {
			e.Name(task.Name)
			e.Len(len(task.Args))
			for _, arg := range task.Args {
				e.Value(arg)
			}
		}
	}
}

func (p *part) Load(d *sim.Decoder, _ int) {
	for range d.Len() {
		a, tasks := d.Agent(), make([]Task, d.Len())
		for i := range tasks {
			tasks[i].Name = d.Name()
			for range d.Len() {
				tasks[i].Args = append(tasks[i].Args, d.Value())
			}
		}
		if !a.Alive() {
			continue
		} else if slices.ContainsFunc(tasks, func(t Task) bool { return a.Kind().ActionNamed(t.Name) == nil }) {
			d.Note("plans of %s have actions that are gone, and will be made again", a.Kind().Name())
		} else {
			*p.of(a) = tasks
		}
	}
}
