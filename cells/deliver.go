package cells

import (
	"cmp"
	"slices"
)

// minDeliveries is the least that pays for starting a goroutine.
const minDeliveries = 2048

// deliver sends all that is due now, and wakes the cells that receive it.
func (g *Grid) deliver() {
	defer g.flushWakes()
	if !g.run.started {
		g.announceAll()
	} else {
		for _, e := range g.sortedWrites() {
			g.send(e.cell, e.port, g.ports[e.port][e.cell])
			g.wake(e.cell)
		}
	}
	g.written = g.written[:0]
	b := g.queue.first()
	if b == nil || b.time != g.run.now {
		return
	}
	entries := b.entries
	if crew := min(len(g.run.workers), len(entries)/minDeliveries); crew > 1 && g.run.watcher == nil {
		entries = g.deliverInStripes(entries, crew)
	}
	for _, e := range entries {
		g.deliverEntry(e)
	}
	g.queue.drop()
}

func (g *Grid) deliverEntry(e entry) {
	switch {
	case g.due == nil:
		g.send(e.cell, e.port, e.value)
	case g.due[e.cell] == g.run.now:
		g.due[e.cell] = noTimer
		for port, latest := range g.latest {
			g.send(e.cell, int32(port), latest[e.cell])
		}
	default:
		return
	}
	g.wake(e.cell)
}

// deliverInStripes gives each of a crew a stripe of the space. It returns the
// entries that are left: those whose effects could reach beyond a stripe.
func (g *Grid) deliverInStripes(entries []entry, crew int) (left []entry) {
	g.flushWakes()
	l := g.layout
	// Entries come mostly in order, so these borders share them out about evenly.
	borders := make([]int, crew+1)
	for i := 1; i < crew; i++ {
		borders[i] = max(borders[i-1], int(entries[len(entries)/crew*i].cell)/blockCells*blockCells)
	}
	borders[crew] = l.cells
	margin := l.reach + 64 // a cellSet writes to the word after
	stripes, edges := make([]Grid, crew), make([][]entry, crew)
	together(crew, func(i int) {
		// The copy shares everything with g but the lists of used blocks.
		stripe := *g
		stripe.woken.used, stripe.changed.used = nil, nil
		from, to := borders[i], borders[i+1]
		var edge []entry
		for _, e := range entries {
			switch cell := int(e.cell); {
			case cell < from || cell >= to:
			case cell < from+l.reach || cell >= to-margin || l.isLinked(e.cell):
				edge = append(edge, e)
			default:
				stripe.deliverEntry(e)
			}
		}
		stripe.flushWakes()
		stripes[i], edges[i] = stripe, edge
	})
	for i := range stripes {
		g.woken.used = append(g.woken.used, stripes[i].woken.used...)
		g.changed.used = append(g.changed.used, stripes[i].changed.used...)
	}
	return slices.Concat(edges...)
}

// announceAll is the start of a run: every cell sends its initial values.
func (g *Grid) announceAll() {
	cells := g.layout.cells
	for first := 0; first < cells; first += 64 {
		g.woken.add(int32(first), 1<<min(cells-first, 64)-1)
	}
	if g.run.watcher == nil && g.layout.linked == nil {
		return
	}
	for cell := range int32(cells) {
		if g.run.watcher != nil || g.layout.isLinked(cell) {
			for port, column := range g.ports {
				g.send(cell, int32(port), column[cell])
			}
		}
	}
}

func (g *Grid) sortedWrites() []entry {
	slices.SortFunc(g.written, compareEntries)
	g.written = slices.Compact(g.written)
	return g.written
}

func compareEntries(a, b entry) int { return cmp.Or(int(a.cell-b.cell), int(a.port-b.port)) }

func (g *Grid) send(cell, port int32, v float64) {
	r := g.run
	if held := g.ports[port][cell]; held != v && (v == v || !r.identical(held, v)) {
		g.changed.addWord(uint32(cell)/64, 1<<(uint32(cell)%64))
	}
	g.store(cell, port, v)
	if r.watcher != nil || g.layout.isLinked(cell) {
		r.sent = append(r.sent, Message{r.now, g.number, int(cell), g.layout.Ports[port].Name, v})
	}
}

// wake wakes the neighbours of a sender, by the next flushWakes at the latest.
// Senders come mostly in order, and those that lie close and alike are gathered,
// so that one shift of their bits wakes the same neighbour of them all.
func (g *Grid) wake(sender int32) {
	s, class := &g.senders, g.layout.class
	if s.mask == 0 || uint32(sender-s.first) >= 64 || class[sender] != class[s.first] {
		g.flushWakes()
		s.first = sender
	}
	s.mask |= 1 << (uint32(sender-s.first) % 64)
}

func (g *Grid) flushWakes() {
	s := g.senders
	if s.mask == 0 {
		return
	}
	for _, step := range g.layout.row(g.layout.backSteps, s.first) {
		if step != absent {
			g.woken.add(s.first+step, s.mask)
		}
	}
	g.senders.mask = 0
}
