package network

import "github.com/folkwork/folkwork/sim"

// part is a world's links as the kernel sees them.
type part struct{ *Links }

func (l part) Reset() { l.Clear() }

func (l part) Size() int64 { return 48*int64(len(l.out)+len(l.in)) + 24*int64(l.count) }

// Clear takes away every link.
func (l *Links) Clear() {
	for _, list := range [][]ends{l.out, l.in} {
		for i := range list {
			list[i] = ends{handles: list[i].handles[:0]}
		}
	}
	l.count = 0
}

func (l part) Forget(a sim.Agent) {
	if l.count == 0 {
		return
	}
	for e := *l.outOf(a); len(e.handles) > 0; e = *l.outOf(a) {
		l.Unlink(a, l.world.Agent(e.handles[len(e.handles)-1]))
	}
	for e := *l.into(a); len(e.handles) > 0; e = *l.into(a) {
		l.Unlink(l.world.Agent(e.handles[len(e.handles)-1]), a)
	}
}

// Save writes each link once: an undirected one under its later end.
func (l part) Save(e *sim.Encoder) {
	if l.count == 0 {
		return
	}
	e.Bool(l.directed)
	for a := range l.world.Agents(nil) {
		own := l.outOf(a)
		n := len(own.handles)
		if !l.directed {
			n, _ = own.find(a)
		}
		if n == 0 {
			continue
		}
		e.Agent(a)
		e.Len(n)
		for i, handle := range own.handles[:n] {
			e.Agent(l.world.Agent(handle))
			if e.Bool(own.weight(i) != 1); own.weight(i) != 1 {
				e.Float(own.weight(i))
			}
		}
	}
	e.Agent(sim.Agent{})
}

func (l part) Load(d *sim.Decoder, _ int) {
	directed := d.Bool()
	if directed && !l.directed {
		d.Lose("the directions of the links in %s", l.name)
	}
	for a := d.Agent(); a != (sim.Agent{}); a = d.Agent() {
		for range d.Len() {
			b, weight := d.Agent(), 1.0
			if d.Bool() {
				weight = d.Float()
			}
			if a.Alive() && b.Alive() {
				if l.Link(a, b, weight); !directed && l.directed {
					l.Link(b, a, weight)
				}
			}
		}
	}
}
