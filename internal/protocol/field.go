package protocol

import (
	"image"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
)

// maxPlotted is how many agents each run of a field shows.
const maxPlotted = 4

// A field is many runs of a session's scenario, side by side on one clock. They have the seeds
// that an estimate's would.
type field struct {
	epoch int
	time  sim.Time
	runs  []*folkwork.Run
	// hues are for the outcomes.
	hues palette
}

// A plot is one run of a field.
type plot struct {
	Seed    uint64         `json:"seed"`
	Figures []plottedAgent `json:"figures"`
	// Outcome is there once the run has ended.
	Outcome *spelledShade `json:"outcome,omitempty"`
}

type plottedAgent struct {
	spelledLook
	Progress uint8 `json:"progress"`
	Bar      uint8 `json:"bar"`
}

func advanceField(c *Client, args struct {
	By      seconds `json:"by"`
	Restart bool    `json:"restart"`
}) (any, error) {
	f, runs := &c.field, c.built.View.Field.Runs
	if runs == 0 {
		return nil, Errorf(Invalid, "the scenario's view has no field")
	} else if c.options.Workers < 1 {
		return nil, Errorf(Refused, "this host makes no studies")
	} else if args.Restart || f.epoch != c.epoch {
		*f = field{epoch: c.epoch}
		for i := range runs {
			f.runs = append(f.runs, c.run.Scenario().Start(chance.ReplicationSeed(c.run.Seed(), i)))
		}
	}
	f.time += min(sim.Time(args.By), c.built.Until-f.time)
	plots := make([]plot, len(f.runs))
	for i, run := range f.runs {
		if err := run.RunUntil(f.time); err != nil {
			return nil, coded(RunFailed, err)
		}
		g := &glance{Session: &Session{live: liveOf(run), palette: c.palette}}
		if plots[i], c.palette = f.plot(g), g.palette; g.fault != nil {
			return nil, coded(BadScenario, g.fault)
		}
	}
	colouring := spellColouring(c.built.View.Field.Colouring)
	return object{"time": moment(f.time), "plots": plots, "colouring": colouring}, nil
}

func (f *field) plot(g *glance) plot {
	p := plot{Seed: g.run.Seed(), Figures: []plottedAgent{}}
	for a := range g.world.Agents(nil) {
		if len(p.Figures) == maxPlotted || g.land != nil {
			break
		} else if k, shown := g.sketch(a, image.Rectangle{}); shown {
			p.Figures = append(p.Figures, plottedAgent{g.spellLook(g.look(a)), k.progress, k.bar})
		}
	}
	if colouring := &g.built.View.Field.Colouring; g.run.Done() {
		p.Outcome = new(f.hues.spell(colouring, f.hues.shade(colouring, g.of(colouring.By, sim.Agent{}))))
	}
	return p
}
