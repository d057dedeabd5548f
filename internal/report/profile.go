package report

import (
	"cmp"
	"slices"

	"github.com/folkwork/folkwork/sim"
)

// A Profile tells where agents spend their simulated time, and what follows what,
// over any number of runs. The zero value is ready.
type Profile struct {
	stages map[[3]string]*StageTime
	moves  map[[3]string]int
	agents map[int64]*doing
}

// StageTime is the time spent in one stage.
type StageTime struct {
	Kind    string  `json:"kind"`
	Action  string  `json:"action"`
	Stage   string  `json:"stage"`
	Count   int     `json:"count"`
	Seconds float64 `json:"seconds"`
	// Share and ActionShare are the stage's and its action's part of all the time
	// that the kind spent in stages.
	Share       float64 `json:"share"`
	ActionShare float64 `json:"action_share"`

	time  float64 // microseconds, which add up exactly in any order
	order int
}

// A Transition is how often one action led to another, and its chance among all
// that followed the first.
type Transition struct {
	Kind   string  `json:"kind"`
	From   string  `json:"from"`
	To     string  `json:"to"`
	Count  int     `json:"count"`
	Chance float64 `json:"chance"`
}

type doing struct {
	stage  *StageTime // or nil
	since  sim.Time
	action string
	ended  bool
}

// Record is a run's watcher.
func (p *Profile) Record(r sim.Record) {
	if r.What == sim.Spawned || r.What == sim.Received || r.What == sim.Emitted {
		return
	} else if p.stages == nil {
		p.stages, p.moves, p.agents = map[[3]string]*StageTime{}, map[[3]string]int{}, map[int64]*doing{}
	}
	d, kind := p.agents[r.Agent.ID()], r.Agent.Kind().Name()
	if d == nil {
		d = &doing{}
		p.agents[r.Agent.ID()] = d
	}
	switch d.leave(r.Time); r.What {
	case sim.Removed:
		delete(p.agents, r.Agent.ID())
	case sim.Ended:
		d.ended = true
	case sim.Began, sim.Resumed:
		if d.action != "" && (d.ended || d.action != r.Name) {
			p.moves[[3]string{kind, d.action, r.Name}]++
		}
		key := [3]string{kind, r.Name, r.Stage}
		if p.stages[key] == nil {
			p.stages[key] = &StageTime{Kind: kind, Action: r.Name, Stage: r.Stage, order: len(p.stages)}
		}
		if *d = (doing{p.stages[key], r.Time, r.Name, false}); r.What == sim.Began {
			d.stage.Count++
		}
	}
}

func (d *doing) leave(now sim.Time) {
	if d.stage != nil {
		d.stage.time += float64(now - d.since)
		d.stage = nil
	}
}

// End closes a run, counting the stages that were under way.
func (p *Profile) End(now sim.Time) {
	for _, d := range p.agents {
		d.leave(now)
	}
	clear(p.agents)
}

// Stages returns the stages by kind and action, in the order in which they were first seen.
func (p *Profile) Stages() []StageTime {
	stages := []StageTime{}
	for _, s := range p.stages {
		stages = append(stages, *s)
	}
	slices.SortFunc(stages, func(a, b StageTime) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Action, b.Action), a.order-b.order)
	})
	totals := map[[2]string]float64{}
	for _, s := range stages {
		totals[[2]string{s.Kind}] += s.time
		totals[[2]string{s.Kind, s.Action}] += s.time
	}
	for i, s := range stages {
		whole := max(totals[[2]string{s.Kind}], 1)
		stages[i].Seconds, stages[i].Share, stages[i].ActionShare = s.time/1e6, s.time/whole, totals[[2]string{s.Kind, s.Action}]/whole
	}
	return stages
}

// Transitions returns the transitions, by name.
func (p *Profile) Transitions() []Transition {
	all, totals := []Transition{}, map[[2]string]int{}
	for key, n := range p.moves {
		all = append(all, Transition{Kind: key[0], From: key[1], To: key[2], Count: n})
		totals[[2]string{key[0], key[1]}] += n
	}
	for i, t := range all {
		all[i].Chance = float64(t.Count) / float64(totals[[2]string{t.Kind, t.From}])
	}
	slices.SortFunc(all, func(a, b Transition) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
	return all
}
