package minds

import (
	"cmp"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// maxFigures is how many of a crowd an observer pairs up, which bounds the work of a scan.
const maxFigures = 64

// A figure is somebody in an observer's view.
type figure struct {
	agent    sim.Agent
	at       terrain.Vec
	distance float64
}

func (p *part) awaitScan() {
	if every := sim.Time(p.config.Rules.Scan); p.config.Place != nil && !p.pending {
		p.pending = true
		p.world.Schedule(p.part, every-p.world.Now()%every, p.world.Self(), 0)
	}
}

// Handle has every observer scan.
func (p *part) Handle(sim.Agent, int, []sim.Value) {
	if p.pending = false; p.config.Place == nil { // a patch has ended the scans
		return
	}
	land := p.config.Place.In(p.world)
	for _, k := range p.config.Kinds {
		for a := range p.world.Agents(k) {
			first := p.config.Kinds[slices.IndexFunc(p.config.Kinds, a.Is)]
			if first == k && land.Placed(a) && !land.Thinking(a) && !land.Carrier(a).Alive() {
				p.world.Attempt(a, func() { p.scan(land, a) })
			}
		}
	}
	p.awaitScan()
}

func (p *part) scan(land *world.Land, observer sim.Agent) {
	if p.Scanning != nil {
		p.Scanning(observer)
	}
	figures := p.view(land, observer)
	p.contacts = p.contacts[:0]
	for i, a := range figures {
		for _, b := range figures[i+1:] {
			if land.Distance(a.at, b.at) > p.config.Within || !land.Clear(a.at, b.at) {
				continue
			}
			c := belief.Contact{A: Person(a.agent), B: Person(b.agent), Salience: -(a.distance + b.distance)}
			if p.Attitude != nil {
				c.Attitude, c.Response = p.Attitude(observer, a.agent, b.agent), p.Attitude(observer, b.agent, a.agent)
			}
			p.contacts = append(p.contacts, c)
		}
	}
	if err := p.mindOf(observer).Observe(int64(p.world.Now()), p.contacts); err != nil {
		panic(err)
	}
}

// view returns the subjects among an observer and those whom it sees.
func (p *part) view(land *world.Land, observer sim.Agent) []figure {
	here := land.Position(observer)
	p.seen, p.figures = land.Visible(append(p.seen[:0], observer), observer, nil), p.figures[:0]
	for _, a := range p.seen {
		if slices.ContainsFunc(p.config.Subjects, a.Is) {
			at := land.Position(a)
			p.figures = append(p.figures, figure{a, at, land.Distance(here, at)})
		}
	}
	if len(p.figures) > maxFigures {
		slices.SortStableFunc(p.figures, func(a, b figure) int { return cmp.Compare(a.distance, b.distance) })
	}
	return p.figures[:min(len(p.figures), maxFigures)]
}
