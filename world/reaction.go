package world

import (
	"image"
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
)

// A crowd is the part that moves reactive agents. Its state is its next event; all the
// rest is in the bodies and the layers.
type crowd struct {
	land  *Land
	id    sim.PartID
	timer sim.Timer

	kinds   []*sim.Kind // that are reactive
	roots   []*sim.Kind // those of them that extend no other
	tempers []tactics.Temper
	ground  tactics.Land
	weighed []string    // the names of the ground's layers
	values  [][]float64 // and their numbers
	// fronts has, by layer, the tiles that desire last reached. A write to the layer
	// drops its entry, and desire then spreads from all the tiles that have any.
	fronts map[string][]int

	agents    []sim.Agent
	reactors  []tactics.Reactor
	reactions []tactics.Reaction
}

func newCrowd(l *Land, id sim.PartID) *crowd {
	m := l.place.Map()
	c := &crowd{land: l, id: id, tempers: make([]tactics.Temper, len(l.place.kinds)), fronts: map[string][]int{}}
	c.ground.Grid = tactics.Grid{Width: m.Width(), Height: m.Height(), Wrapped: m.WrapX}
	for _, k := range l.place.kinds {
		r := l.mover(k).Reactive
		if r == nil {
			continue
		} else if !slices.ContainsFunc(c.roots, k.Is) {
			c.roots = append(c.roots, k)
		}
		t := tactics.Temper{Fatal: r.Fatal, Worst: r.Worst, Drive: r.Drive, CanStep: func(cell, dx, dy int) bool {
			return l.canStep(k, l.tileAt(int32(cell)), image.Pt(dx, dy))
		}}
		for _, w := range r.Weights {
			i := c.weigh(w.Layer)
			t.Weights = append(t.Weights, make([]float64, len(c.weighed)-len(t.Weights))...)
			t.Weights[i] += w.Value
		}
		c.kinds, c.tempers[k.Index()] = append(c.kinds, k), t
	}
	l.crowd = c
	return c
}

// weigh returns a layer's place among the ground's, adding it if it is new.
func (c *crowd) weigh(name string) int {
	if i := slices.Index(c.weighed, name); i >= 0 {
		return i
	}
	i := len(c.weighed)
	c.weighed, c.values = append(c.weighed, name), append(c.values, nil)
	c.ground.Layers = append(c.ground.Layers, func(cell int) float64 { return c.values[i][cell] })
	return i
}

// survey finds the layers afresh, since a world copies each when it first writes to it.
func (c *crowd) survey() {
	for i, name := range c.weighed {
		c.values[i] = c.land.tiles.Layer(name).Values()
	}
}

func (l *Land) canStep(k *sim.Kind, from, by image.Point) bool {
	g, to := l.groundOf(k), [1]image.Point{from.Add(by)}
	return (by.X == 0 || by.Y == 0 || !l.place.config.FourWay) && g.grid.Walkable(from, to[:]) &&
		(!l.mover(k).AnyAngle || l.place.standable(l.tiles, g, k, terrain.Centre(to[0])))
}

func (c *crowd) Reset() {
	c.timer = 0
	clear(c.fronts)
	c.land.world.Later(c.await) // by when a save has been loaded, with or without this part
}

func (c *crowd) Save(e *sim.Encoder)        { e.Int(int64(c.timer)) }
func (c *crowd) Load(d *sim.Decoder, _ int) { c.timer = sim.Timer(d.Int()) }

// await schedules the next step of any kind, unless it is pending.
func (c *crowd) await() {
	w, soonest := c.land.world, sim.Forever
	for _, k := range c.kinds {
		period := c.land.mover(k).Reactive.period()
		soonest = min(soonest, period-w.Now()%period)
	}
	if c.timer == 0 {
		c.timer = w.Schedule(c.id, soonest, w.Self(), 0)
	}
}

// due returns how a kind reacts, if it takes a step now.
func (c *crowd) due(k *sim.Kind) *Reactive {
	if r := c.land.mover(k).Reactive; c.land.world.Now()%r.period() == 0 {
		return r
	}
	return nil
}

func (c *crowd) Handle(sim.Agent, int, []sim.Value) {
	l := c.land
	c.gather()
	c.explore()
	c.reactions = c.ground.React(c.reactions[:0], c.reactors)
	for i, a := range c.agents {
		switch from, reaction := c.reactors[i], c.reactions[i]; {
		case c.due(a.Kind()) == nil || l.Walking(a) || a.Pin() != nil:
		case reaction.Dies && a.Kind().Handles(l.place.Overcome):
			a.Send(l.place.Overcome, sim.Number(c.ground.Discomfort(from.Temper, from.Cell)))
		case reaction.Dies:
			a.Remove()
		case reaction.To != from.Cell:
			to := terrain.Centre(l.tileAt(int32(reaction.To)))
			l.Face(a, to)
			l.Place(a, to)
		}
	}
	c.explore()
	c.spread()
	c.timer = 0
	c.await()
}

// gather lists the reactive agents that are on the ground, in id order.
func (c *crowd) gather() {
	l := c.land
	c.agents, c.reactors = c.agents[:0], c.reactors[:0]
	for _, k := range c.roots {
		for a := range l.world.Agents(k) {
			if l.Placed(a) && !l.bodyOf(a).carried && l.mover(a.Kind()).Reactive != nil {
				c.agents = append(c.agents, a)
			}
		}
	}
	slices.SortFunc(c.agents, byID)
	for _, a := range c.agents {
		c.reactors = append(c.reactors, tactics.Reactor{Cell: l.indexOf(l.Tile(a)), Temper: &c.tempers[a.Kind().Index()]})
	}
	c.survey()
	for _, k := range c.kinds {
		if name := l.mover(k).Reactive.Desire.Layer; name != "" {
			c.tempers[k.Index()].Desire = l.tiles.Layer(name).Values()
		}
	}
}

// explore lifts the fog from the tiles in sight of the agents that are due, except
// those that reactive agents stand on.
func (c *crowd) explore() {
	l := c.land
	reactive := func(a sim.Agent) bool { return l.mover(a.Kind()).Reactive != nil }
	for _, a := range c.agents {
		if !a.Alive() {
			continue
		}
		r := c.due(a.Kind())
		if r == nil || r.Explored == "" {
			continue
		}
		explored, eye := l.ownLayer(r.Explored).Edit(), l.Position(a)
		for cell := range c.ground.Around(l.indexOf(tileOf(eye)), r.Reveal) {
			at := terrain.Centre(l.tileAt(int32(cell)))
			if explored[cell] == 0 && l.tiles.Sees(eye, at) && l.Count(Query{At: at, Square: true, Where: reactive}) == 0 {
				explored[cell] = 1
			}
		}
	}
}

// spread takes each desire one step further, once however many kinds have it.
func (c *crowd) spread() {
	var done []string
	for _, k := range c.kinds {
		r := c.due(k)
		if r == nil || r.Desire.Layer == "" || r.Desire.Share == 0 || slices.Contains(done, r.Desire.Layer) {
			continue
		}
		name := r.Desire.Layer
		desire := c.land.ownLayer(name).Edit()
		front, known := c.fronts[name]
		for cell := 0; !known && cell < len(desire); cell++ {
			if desire[cell] > 0 {
				front = append(front, cell)
			}
		}
		c.fronts[name], done = c.ground.SpreadDesire(desire, front, r.Desire.Spread, r.Desire.Share), append(done, name)
	}
}
