package cells

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
)

var errCorrupt = errors.New("the saved cells are corrupt")

// Load replaces the run's state with one that [Run.Save] wrote, for a model with
// the same spaces, ports, variables and links. If it fails, the run is unchanged.
func (r *Run) Load(save []byte) error {
	const seedSize = 8
	line, _, _ := bytes.Cut(save, []byte("\n"))
	if saved, ours := bytes.CutPrefix(line, []byte(title)); !ours {
		return errors.New("these are not saved cells")
	} else if string(saved) != format {
		return fmt.Errorf("the saved cells have format %.9s, and this version reads format %s", saved, format)
	}
	end := len(save) - crc32.Size
	if end < len(magic)+shapeSize+seedSize || crc32.ChecksumIEEE(save[:end]) != binary.LittleEndian.Uint32(save[end:]) {
		return errCorrupt
	}
	body, sameShape := bytes.CutPrefix(save[len(magic):end], r.model.shape())
	if !sameShape {
		return errors.New("the saved cells are from a model with other spaces, ports, variables or links")
	}
	d := decoder{run: r.model.Start(binary.LittleEndian.Uint64(body)), bytes: body[seedSize:]}
	d.state()
	// Encoding again catches every form that Save would not have written.
	if d.failed || !bytes.Equal(d.run.appendState(nil), body[seedSize:]) {
		return errCorrupt
	}
	r.adopt(d.run)
	return nil
}

// adopt takes over another run's state, keeping the grids that callers hold.
func (r *Run) adopt(from *Run) {
	r.Reset(from.seed)
	r.now, r.round, r.started = from.now, from.round, from.started
	r.inbox, r.received, r.tuples.elements = from.inbox, from.received, from.tuples.elements
	for r.started && len(r.events) > 0 && r.events[0].Time <= r.now {
		r.events = r.events[1:]
	}
	for i, g := range r.grids {
		*g = *from.grids[i]
		g.run = r
		g.recount()
	}
}

// A decoder fills a new run. After a failure it reads only zeros.
type decoder struct {
	run    *Run
	bytes  []byte
	failed bool
}

func (d *decoder) require(ok bool) bool {
	if !ok {
		d.failed, d.bytes = true, nil
	}
	return ok
}

func (d *decoder) state() {
	r := d.run
	r.now = d.upTo(MaxTime)
	r.round = uint64(d.upTo(math.MaxInt64))
	r.started = d.upTo(1) == 1
	d.require(r.started || r.now == 0 && r.round == 0)
	d.values(r.received)
	for range d.count() {
		r.inbox = append(r.inbox, parcel{d.index(len(r.model.links)), d.value()})
	}
	for _, g := range r.grids {
		d.grid(g)
	}
}

func (d *decoder) grid(g *Grid) {
	for _, column := range g.columns() {
		d.values(column)
	}
	g.written = d.entries(g)
	for _, e := range g.written {
		d.require(e.value == 0)
	}
	if g.layout.Inertial {
		for cell := range g.due {
			g.due[cell] = d.upTo(MaxTime-noTimer) + noTimer
			d.require(g.due[cell] == noTimer || g.due[cell] >= d.run.now)
		}
		g.requeueTimers()
		return
	}
	for range d.count() {
		time, entries := d.upTo(MaxTime), d.entries(g)
		if d.require(time >= d.run.now && len(entries) > 0) {
			g.queue.push(time, entries...)
		}
	}
}

func (d *decoder) entries(g *Grid) []entry {
	var list []entry
	for range d.count() {
		list = append(list, entry{d.index(g.layout.cells), d.index(len(g.ports)), d.value()})
	}
	return list
}

func (d *decoder) upTo(most int64) int64 {
	n, size := binary.Uvarint(d.bytes)
	if !d.require(size > 0 && most >= 0 && n <= uint64(most)) {
		return 0
	}
	d.bytes = d.bytes[size:]
	return int64(n)
}

func (d *decoder) index(length int) int32 { return int32(d.upTo(int64(length) - 1)) }

// count reads the length of a list, which cannot exceed the bytes that are left.
func (d *decoder) count() int { return int(d.upTo(int64(len(d.bytes)))) }

func (d *decoder) values(dst []float64) {
	for i := range dst {
		dst[i] = d.value()
	}
}

func (d *decoder) value() float64 {
	if len(d.bytes) == 0 || d.bytes[0] != markTuple {
		return d.scalar()
	}
	d.bytes = d.bytes[1:]
	elements := make([]float64, d.count())
	for i := range elements {
		elements[i] = d.scalar()
	}
	return appendTuple(&d.run.tuples.elements, elements)
}

func (d *decoder) scalar() float64 {
	if !d.require(len(d.bytes) > 0) {
		return 0
	}
	mark := d.bytes[0]
	d.bytes = d.bytes[1:]
	switch {
	case mark < markNumber:
		return float64(mark)
	case mark == markUndefined:
		return math.NaN()
	case d.require(mark == markNumber && len(d.bytes) >= 8):
		v := math.Float64frombits(binary.LittleEndian.Uint64(d.bytes))
		d.bytes = d.bytes[8:]
		return plain(v)
	}
	return 0
}
