//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/bench/models"
	"github.com/folkwork/folkwork/examples"
)

// A row is a match that has yet to be set up.
type row struct {
	name    string
	prepare func() (*match, error)
}

// rows lists every comparison. The seconds quoted for an absent peer are earlier
// measurements on the machine of docs/performance.md.
func (l *lab) rows() []row {
	return []row{
		{"duel", duels},
		{"timers-small", l.agents("Timers, 2,000 agents", "timers", models.Timers, models.Small, 30, 15)},
		{"timers-large", l.agents("Timers, 100,000 agents", "timers", models.Timers, models.Large, 30, 15)},
		{"schelling-mesa", l.agents("Schelling", "schelling", models.Schelling, models.Large, 100, 25)},
		{"flocking-mesa", l.agents("Flocking", "flocking", models.Flocking, models.Large, 100, 25)},
		{"wolfsheep-mesa", l.agents("WolfSheep", "wolfsheep", models.WolfSheep, models.Large, 100, 25)},
		{"schelling-mason", l.besideMASON("Schelling", models.Schelling, 0.075)},
		{"flocking-mason", l.besideMASON("Flocking", models.Flocking, 0.063)},
		{"paths-brc202d", l.paths("brc202d", 88e-6)},
		{"paths-aftershock", l.paths("Aftershock", 55e-6)},
		{"paths-rooms", l.paths("16room_000", 142e-6)},
		{"life-cadmium", l.lifeInCadmium},
		{"life-cdpp", l.lifeInCDPP},
		{"society-million", l.million},
		{"workers-replications", l.workers("300,000 duels", "estimate duel --runs 300000", "runs", "measures.stages.mean")},
		{"workers-cells", l.cellWorkers},
		{"workers-society", l.workers("Society of 200,000", "society --people 200000", "people", "ties", "clustering")},
		{"example-clinic", l.example("Clinic", "clinic", map[string]any{})},
		{"example-triage", l.example("Clinic with triage", "clinic", map[string]any{"patience": 300, "urgent": 0.3, "night": 1})},
		{"example-epidemic", l.example("Epidemic", "epidemic", map[string]any{})},
	}
}

// duels compares the cost of a stage with that of a bare loop's.
func duels() (*match, error) {
	const batch = 1000
	of := func(name string, duel models.Duel, cost float64) *side {
		return &side{name: name, target: target{cost: cost}, run: timed(func(uint64) (r result, err error) {
			var wins float64
			for range batch {
				stages, won, err := duel()
				if err != nil {
					return r, err
				}
				if r.units += float64(stages); won {
					wins++
				}
			}
			r.Measures = models.Outcomes{"wins": wins, "stages": r.units}
			return r, nil
		})}
	}
	inLua, err := models.LuaDuels()
	ours := []*side{of("from Go", models.GoDuels(), 2.5), of("from Lua", inLua, 5)}
	return &match{title: "Duel, a stage", ours: ours, beside: of("a bare loop", models.BareDuels(), 0), samples: agentSamples}, err
}

// An agent model's outcomes are learnt from agentSamples seeds. The slack covers one that
// hardly ever varies, such as the share who are happy.
const agentSamples, agentSlack = 20, 0.001

func modelSide(name string, model models.Model, size models.Size, asFast float64) *side {
	return &side{name: name, target: target{asFast: asFast}, run: timed(func(seed uint64) (result, error) {
		outcomes, err := model(size, seed)
		return result{Measures: outcomes}, err
	})}
}

// agents compares a model in Go and in Lua with its twin in Python.
func (l *lab) agents(title, name string, inGo models.Model, size models.Size, goTarget, luaTarget float64) func() (*match, error) {
	return func() (*match, error) {
		peer, err := l.inPython(name, map[string]any{"size": size})
		ours := []*side{modelSide("from Go", inGo, size, goTarget), modelSide("from Lua", models.Lua(name), size, luaTarget)}
		return &match{title: title, ours: ours, beside: peer, samples: agentSamples, slack: agentSlack}, err
	}
}

func (l *lab) besideMASON(title string, inGo models.Model, quoted float64) func() (*match, error) {
	return func() (m *match, err error) {
		m = &match{title: title, ours: []*side{modelSide("from Go", inGo, models.Large, 2)}, samples: agentSamples, slack: agentSlack}
		if m.beside = (&side{name: "MASON", quoted: quoted}); l.mason != "" {
			m.beside, err = l.serve(map[string]any{"size": models.Large}, l.mason, strings.ToLower(title))
		}
		return m, err
	}
}

// example compares one of the built-in examples with its twin in Python.
func (l *lab) example(title, name string, params map[string]any) func() (*match, error) {
	return func() (*match, error) {
		sc, err := folkwork.LoadFS(examples.FS, name, folkwork.Settings{Params: params})
		if err != nil {
			return nil, err
		}
		ours := &side{name: "from Lua", run: timed(func(seed uint64) (result, error) {
			run, r := sc.Start(seed), result{Measures: models.Outcomes{}}
			run.Record(func(folkwork.Sample) error { return nil }) // as Mesa collects its data
			if err := run.Finish(); err != nil {
				return r, err
			}
			for i, measure := range sc.Measures() {
				if x, present, err := run.MeasureNumber(i); err != nil {
					return r, err
				} else if present {
					r.Measures[measure] = x
				}
			}
			return r, nil
		})}
		peer, err := l.inPython(name, params)
		return &match{title: title, ours: []*side{ours}, beside: peer, samples: 100}, err
	}
}

// command returns a side that runs folk, always with the same seed. Its outcomes are the
// numbers at some paths in the JSON that folk prints.
func (l *lab) command(name, line string, seconds func(finished) float64, paths ...string) *side {
	return &side{name: name, run: func(uint64) (result, error) {
		folk, err := l.folk()
		if err != nil {
			return result{}, err
		}
		done, err := l.execute(folk, strings.Fields(line+" --json")...)
		if err != nil {
			return result{}, err
		}
		r := result{Seconds: seconds(done), Measures: models.Outcomes{}, peak: done.peak}
		for _, path := range paths {
			if r.Measures[path], err = numberAt(done.output, path); err != nil {
				return r, fmt.Errorf("folk %s gave no %s: %w", line, path, err)
			}
		}
		return r, nil
	}}
}

func numberAt(text []byte, path string) (x float64, err error) {
	for key := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		if err := json.Unmarshal(text, &object); err != nil {
			return 0, err
		}
		text = object[key]
	}
	err = json.Unmarshal(text, &x)
	return x, err
}

func (l *lab) million() (*match, error) {
	of := func(name string, people int) *side {
		cpu := func(done finished) float64 { return done.cpu }
		return l.command(name, fmt.Sprint("society --workers 1 --people ", people), cpu, "mean_degree", "clustering", "household_size")
	}
	large := of("a million people", 1_000_000)
	large.target = target{cost: 12, bytes: 1.5e9}
	return &match{title: "Society", ours: []*side{large}, beside: of("100,000 people", 100_000), slack: 0.03}, nil
}

// workers compares a folk command on two workers and on one, by the clock.
func (l *lab) workers(title, line string, paths ...string) func() (*match, error) {
	return func() (*match, error) {
		wall := func(done finished) float64 { return done.wall }
		two := l.command("on two workers", line+" --workers 2", wall, paths...)
		two.target.asFast = 1.7
		return &match{title: title, ours: []*side{two}, beside: l.command("one worker", line+" --workers 1", wall, paths...)}, nil
	}
}
