package minds

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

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

// view returns the subjects among an observer and those whom it sees: in the order of Visible,
// or if they are a crowd, the nearest in order of distance.
func (p *part) view(land *world.Land, observer sim.Agent) []figure {
	here, crowd := land.Position(observer), p.config.Crowd
	// In a crowd, a short look finds all who will count.
	for _, reach := range [...]float64{1.5, math.Inf(1)} {
		p.seen, p.figures = land.VisibleWithin(append(p.seen[:0], observer), observer, nil, reach), p.figures[:0]
		for _, a := range p.seen {
			if slices.ContainsFunc(p.config.Subjects, a.Is) {
				at := land.Position(a)
				p.figures = append(p.figures, figure{a, at, land.Distance(here, at)})
			}
		}
		if len(p.figures) > crowd {
			return nearest(p.figures, crowd)
		}
	}
	return p.figures
}

// nearest moves the n nearest figures to the front, in a stable order, and returns them.
func nearest(figures []figure, n int) []figure {
	for i, f := range figures {
		at := min(i, n)
		for ; at > 0 && f.distance < figures[at-1].distance; at-- {
			figures[at] = figures[at-1]
		}
		figures[at] = f
	}
	return figures[:n]
}
