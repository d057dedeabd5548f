// Package network links agents in named, weighted networks, directed or not.
//
// [Add] declares one in a model, and [Network.In] gives one world's [Links].
// A [Graph] is a ready-made set of links, from [Read] or a generator, for
// [Links.Lay] to lay over agents.
package network

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/folkwork/folkwork/sim"
)

// A Network is declared once, for all worlds of a model.
type Network struct{ part sim.PartID }

// Add declares a network.
func Add(m *sim.Model, name string, directed bool) Network {
	return Network{m.AddPart("network "+name, 1, func(w *sim.World, _ sim.PartID) sim.Part {
		return part{&Links{world: w, name: name, directed: directed}}
	})}
}

// In returns the links of one world.
func (n Network) In(w *sim.World) *Links { return w.Part(n.part).(part).Links }

// Links are one world's links in a network. A removed agent loses its links.
// Like the kernel, the methods fail the run when a rule is broken.
type Links struct {
	world    *sim.World
	name     string
	directed bool
	out, in  []ends // by slot; in is used only when directed
	count    int
}

// ends are the far ends of an agent's links, in id order.
type ends struct {
	handles []uint64
	weights []float64 // nil while every weight is 1
}

// byID orders handles, whose low half is the id.
func byID(a, b uint64) int { return cmp.Compare(uint32(a), uint32(b)) }

func (e *ends) find(a sim.Agent) (int, bool) {
	if n := len(e.handles); n == 0 || byID(e.handles[n-1], a.Handle()) < 0 { // most links are made in order
		return n, false
	}
	return slices.BinarySearchFunc(e.handles, a.Handle(), byID)
}

func (e *ends) weight(i int) float64 {
	if e.weights == nil {
		return 1
	}
	return e.weights[i]
}

func (e *ends) set(a sim.Agent, weight float64) (added bool) {
	i, found := e.find(a)
	if weight == 1 && e.weights == nil && i == len(e.handles) {
		e.handles = append(e.handles, a.Handle())
		return true
	}
	if weight != 1 && e.weights == nil {
		e.weights = slices.Repeat([]float64{1}, len(e.handles))
	}
	if !found {
		e.handles = slices.Insert(e.handles, i, a.Handle())
		if e.weights != nil {
			e.weights = slices.Insert(e.weights, i, weight)
		}
	} else if e.weights != nil {
		e.weights[i] = weight
	}
	return !found
}

func (e *ends) remove(a sim.Agent) bool {
	i, found := e.find(a)
	if found {
		e.handles = slices.Delete(e.handles, i, i+1)
		if e.weights != nil {
			e.weights = slices.Delete(e.weights, i, i+1)
		}
	}
	return found
}

func endsOf(list *[]ends, a sim.Agent) *ends {
	if missing := a.Slot() + 1 - len(*list); missing > 0 {
		*list = append(*list, make([]ends, missing)...)
	}
	return &(*list)[a.Slot()]
}

func (l *Links) outOf(a sim.Agent) *ends { return endsOf(&l.out, a) }

func (l *Links) into(a sim.Agent) *ends {
	if l.directed {
		return endsOf(&l.in, a)
	}
	return endsOf(&l.out, a)
}

// Link links a to b, or changes the weight of their link.
func (l *Links) Link(a, b sim.Agent, weight float64) {
	if a == b || math.IsNaN(weight) || a.ID() == 0 || b.ID() == 0 {
		panic(fmt.Errorf("%s cannot link %s to %s with weight %v", l.name, a, b, weight))
	}
	l.into(b).set(a, weight)
	if l.outOf(a).set(b, weight) {
		if l.count++; l.count > MaxLinks {
			panic(fmt.Errorf("%s has passed the limit of %d links", l.name, MaxLinks))
		}
	}
}

// Unlink takes away the link from a to b, and reports whether there was one.
func (l *Links) Unlink(a, b sim.Agent) bool {
	if !a.Alive() || !b.Alive() || !l.outOf(a).remove(b) {
		return false
	}
	l.into(b).remove(a)
	l.count--
	return true
}

// Weight returns the weight of the link from a to b, if there is one.
func (l *Links) Weight(a, b sim.Agent) (weight float64, linked bool) {
	e := l.outOf(a)
	if i, found := e.find(b); found {
		return e.weight(i), true
	}
	return 0, false
}

// Count returns the number of links.
func (l *Links) Count() int { return l.count }

// Degree returns how many agents a links to.
func (l *Links) Degree(a sim.Agent) int { return len(l.outOf(a).handles) }

// Neighbours yields whom a links to, in id order, with the weights. The loop must
// not change a's links.
func (l *Links) Neighbours(a sim.Agent) iter.Seq2[sim.Agent, float64] {
	return func(yield func(sim.Agent, float64) bool) { l.each(l.outOf(a), yield) }
}

// Followers is like Neighbours, for those who link to a.
func (l *Links) Followers(a sim.Agent) iter.Seq2[sim.Agent, float64] {
	return func(yield func(sim.Agent, float64) bool) { l.each(l.into(a), yield) }
}

// each is apart from the iterators so that they are inlined, and allocate nothing.
func (l *Links) each(e *ends, yield func(sim.Agent, float64) bool) {
	for i, handle := range e.handles {
		if !yield(l.world.Agent(handle), e.weight(i)) {
			return
		}
	}
}

// Lay adds a graph's links, with agents[i] as its node i.
func (l *Links) Lay(g *Graph, agents []sim.Agent) {
	out, in := make([]int32, g.Nodes), make([]int32, g.Nodes)
	if !l.directed {
		in = out
	}
	for _, e := range g.Edges {
		out[e[0]]++
		in[e[1]]++
	}
	// Lists get exact room, cut from a few large blocks. Appending would leave a third unused.
	var block []uint64
	reserve := func(e *ends, more int32) {
		if need := len(e.handles) + int(more); need > cap(e.handles) {
			if need > len(block) {
				block = make([]uint64, max(need, min(2*len(g.Edges), 1<<14)))
			}
			e.handles, block = append(block[:0:need], e.handles...), block[need:]
		}
	}
	for i, a := range slices.Backward(agents[:g.Nodes]) { // the last slot first, so the tables grow once
		reserve(l.outOf(a), out[i])
		reserve(l.into(a), in[i])
	}
	from, to := l.out, l.in
	if !l.directed {
		to = from
	}
	for i, e := range g.Edges {
		a, b, weight := agents[e[0]], agents[e[1]], 1.0
		if g.Weights != nil {
			weight = g.Weights[i]
		}
		out, in := &from[a.Slot()], &to[b.Slot()]
		if weight == 1 && a != b && a.ID() > 0 && b.ID() > 0 && l.count < MaxLinks && out.appends(b) && in.appends(a) {
			out.handles, in.handles = append(out.handles, b.Handle()), append(in.handles, a.Handle())
			l.count++
		} else {
			l.Link(a, b, weight)
		}
	}
}

// appends reports whether a link to a, of weight 1, would only be added to the end.
func (e *ends) appends(a sim.Agent) bool {
	return e.weights == nil && (len(e.handles) == 0 || uint32(e.handles[len(e.handles)-1]) < uint32(a.Handle()))
}
