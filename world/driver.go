package world

import (
	"image"
	"math"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A driver is the part that runs one cell model. It has one event pending, for the
// model's next round, or none while the model is quiet.
type driver struct {
	*cellLayer
	land *Land
	id   sim.PartID
	run  *cells.Run
	grid *cells.Grid

	begun  bool
	origin sim.Time // the model's time 0
	timer  sim.Timer
	due    sim.Time // of the timer

	settling bool    // settle is to follow the event in hand
	edited   bool    // any number in the layer may have been written
	reach    float64 // of the kind that feels farthest, or -1 if none does
	changed  []int
	near     []sim.Agent
}

func newDriver(layer *cellLayer, l *Land, id sim.PartID) *driver {
	d := &driver{cellLayer: layer, land: l, id: id, run: layer.Model.Start(0), reach: -1}
	d.grid, l.drivers = d.run.Grid(layer.Space), append(l.drivers, d)
	for _, k := range l.place.kinds[1:] {
		if k.Handles(l.place.CellChanged) {
			d.reach = max(d.reach, l.mover(k).Feel)
		}
	}
	return d
}

func (d *driver) Reset() {
	stream := chance.New(d.land.world.Seed()).Named("cells of " + d.Layer)
	d.run.Reset(stream.Uint64())
	d.begun, d.origin, d.timer, d.due, d.settling, d.edited = false, 0, 0, sim.Forever, false, false
	d.settleLater()
}

func (d *driver) Handle(sim.Agent, int, []sim.Value) {
	d.timer, d.due = 0, sim.Forever
	d.advance(d.present())
}

// next returns the model's next round, by its clock and by the world's.
func (d *driver) next() (round int64, due sim.Time) {
	round, ok := d.run.Next()
	if at := float64(d.origin) + math.Round(float64(round)*d.Scale); ok && at < cells.MaxTime {
		return round, max(sim.Time(at), d.land.world.Now())
	}
	return cells.MaxTime, sim.Forever
}

// present returns the model's time now. However the scale rounds, that is at or after
// the next round just if the round is due.
func (d *driver) present() int64 {
	now := d.land.world.Now()
	t := int64(min(math.Round(float64(now-d.origin)/d.Scale), cells.MaxTime/2))
	round, due := d.next()
	if due == now {
		return max(t, round)
	}
	return max(min(t, round-1), d.run.Now())
}

// advance runs the model up to a time, and shows what has changed.
func (d *driver) advance(to int64) {
	if err := d.run.Advance(to); err != nil {
		panic(err)
	}
	if d.changed = d.grid.Changed(d.changed[:0]); len(d.changed) > 0 {
		values := d.land.ownLayer(d.Layer).Edit()
		for _, cell := range d.changed {
			if cell%d.stride == d.first {
				d.show(values, cell/d.stride, values[cell/d.stride])
			}
		}
	}
	d.settleLater()
}

// prepare brings the model to the present, for a write. One made before the model's
// first round stands in for an initial value.
func (d *driver) prepare() {
	if now := d.present(); now > d.run.Now() {
		d.advance(now)
	}
	d.settleLater()
}

// write gives the model a number that has been put in the layer.
func (d *driver) write(values []float64, i int) {
	was := d.grid.Get(d.cell(i), d.Port)
	if !same(was, values[i]) {
		d.grid.Set(d.cell(i), d.Port, values[i])
	}
	d.show(values, i, was)
}

// show copies a cell to its tile and, if the value is new, tells those who care.
func (d *driver) show(values []float64, i int, was float64) {
	v := shown(d.grid.Get(d.cell(i), d.Port))
	if values[i] = v; same(v, was) {
		return
	}
	l, tile := d.land, d.land.tileAt(int32(i))
	d.retype(tile, was, v)
	message := func(a sim.Agent) {
		tell(a, l.place.CellChanged, sim.ValueOf(d.Layer), sim.Number(v), sim.ValueOf(tile.X), sim.ValueOf(tile.Y))
	}
	if self := l.world.Self(); self.Kind().Handles(l.place.CellChanged) {
		message(self)
	}
	if d.reach < 0 {
		return
	}
	centre := terrain.Centre(tile)
	d.near = l.Near(d.near[:0], Query{At: centre, Radius: d.reach, Square: true})
	for _, a := range d.near {
		if l.Distance(centre, terrain.Centre(l.Tile(a))) <= l.mover(a.Kind()).Feel {
			message(a)
		}
	}
}

func (d *driver) retype(tile image.Point, was, v float64) {
	if id, ok := d.typeOf(v); ok {
		d.land.SetTile(tile, id)
	} else if _, ok := d.typeOf(was); ok {
		d.land.SetTile(tile, d.bare.At(tile))
	}
}

func (d *driver) settleLater() {
	if !d.settling {
		d.settling = true
		d.land.world.Later(d.settle)
	}
}

// settle passes on the edits of the event in hand, and awaits the model's next round.
func (d *driver) settle() {
	w := d.land.world
	if !d.begun {
		d.begun, d.origin = true, w.Now()
	}
	if d.edited {
		values := d.land.ownLayer(d.Layer).Edit()
		for i := range values {
			d.write(values, i)
		}
	}
	d.settling, d.edited = false, false
	if _, due := d.next(); due != d.due {
		if d.timer != 0 {
			w.Cancel(d.timer)
		}
		if d.timer, d.due = 0, due; due != sim.Forever {
			d.timer = w.Schedule(d.id, due-w.Now(), w.Self(), 0)
		}
	}
}

func (d *driver) Save(e *sim.Encoder) {
	e.Int(int64(d.timer))
	e.Int(int64(d.due))
	e.Int(int64(d.origin))
	e.Float(d.Scale)
	e.Bytes(d.run.Save(nil))
}

func (d *driver) Load(from *sim.Decoder, _ int) {
	now := d.land.world.Now()
	d.timer, d.due, d.origin = sim.Timer(from.Int()), sim.Time(from.Int()), sim.Time(from.Int())
	scale := from.Float()
	from.Require(scale > 0 && d.origin <= now && d.origin >= -cells.MaxTime, "cell model's clock")
	if scale != d.Scale { // the model's present stays where it is
		d.origin = now - sim.Time(min(math.Round(float64(now-d.origin)/scale*d.Scale), cells.MaxTime))
	}
	err := d.run.Load(from.Bytes())
	if d.begun = err == nil; err != nil {
		from.Lose("the cells of %s, which start again: %v", d.Layer, err)
	}
	d.land.world.Later(d.repaint)
}

// repaint makes a loaded layer agree with its model, whose file may have been edited.
func (d *driver) repaint() {
	values := d.land.ownMap().Layer(d.Layer).Edit()
	for i, was := range values {
		if values[i] = shown(d.grid.Get(d.cell(i), d.Port)); !same(was, values[i]) {
			d.retype(d.land.tileAt(int32(i)), was, values[i])
		}
	}
}
