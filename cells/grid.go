package cells

import (
	"math"
	"slices"
)

// noTimer is the due time of an inertial cell that has nothing to send.
const noTimer = -1

// A Grid is the state of one space in a run. Its methods panic, like a slice,
// when given a cell, port or variable that does not exist.
type Grid struct {
	run    *Run
	layout *layout
	number int

	ports     [][]float64 // each with one extra, undefined element
	variables [][]float64
	latest    [][]float64 // inertial: the last result for each port
	due       []int64     // inertial: when each timer runs out
	tallies   []tally
	queue     queue
	written   []entry // ports set from outside, which the next round announces

	woken, changed cellSet
	// senders have yet to wake their neighbours: bit i stands for the cell first+i.
	senders struct {
		first int32
		mask  uint64
	}
}

func newGrid(r *Run, number int) *Grid {
	l := r.model.spaces[number]
	columns := func(n, length int) [][]float64 {
		made := make([][]float64, n)
		for i := range made {
			made[i] = make([]float64, length)
		}
		return made
	}
	g := &Grid{
		run: r, layout: l, number: number,
		ports: columns(len(l.Ports), l.cells+1), variables: columns(len(l.Variables), l.cells),
		tallies: newTallies(l, r.model.tolerance), woken: newCellSet(l.cells), changed: newCellSet(l.cells),
	}
	for _, column := range g.ports {
		column[l.cells] = math.NaN()
	}
	if l.Inertial {
		g.latest, g.due = columns(len(l.Ports), l.cells), make([]int64, l.cells)
	}
	return g
}

// columns returns all the values that cells hold: ports, variables, and latest results.
func (g *Grid) columns() [][]float64 {
	all := slices.Concat(g.ports, g.variables, g.latest)
	for i := range all {
		all[i] = all[i][:g.layout.cells]
	}
	return all
}

func (g *Grid) reset() {
	fields := slices.Concat(g.layout.Ports, g.layout.Variables, g.layout.Ports)
	for i, column := range g.columns() {
		if copy(column, fields[i].Initial) == 0 {
			fill(column, fields[i].Default)
		}
	}
	fill(g.due, noTimer)
	g.recount()
	g.queue.clear()
	g.woken.clear()
	g.changed.clear()
	g.written = nil
}

func fill[T any](s []T, v T) {
	for i := range s {
		s[i] = v
	}
}

// Space returns the description of the space, for reading only.
func (g *Grid) Space() *Space { return &g.layout.Space }

// Get returns the value that a cell last sent on a port.
func (g *Grid) Get(cell, port int) float64 { return g.ports[port][:g.layout.cells][cell] }

// Set gives a port a value at once. The cell sends it in a round at the present
// time, which the next Advance runs. Values that the cell has already queued
// still arrive.
func (g *Grid) Set(cell, port int, v float64) {
	_ = g.Get(cell, port) // panics before anything changes
	g.store(int32(cell), int32(port), plain(v))
	if g.layout.Inertial {
		g.latest[port][cell] = plain(v)
	}
	g.written = append(g.written, entry{cell: int32(cell), port: int32(port)})
}

// Variable returns the value of one of a cell's variables.
func (g *Grid) Variable(cell, variable int) float64 { return g.variables[variable][cell] }

// SetVariable changes one of a cell's variables. It wakes nothing.
func (g *Grid) SetVariable(cell, variable int, v float64) { g.variables[variable][cell] = plain(v) }

// Changed appends to dst, in order, the cells in which a port took a new value
// during the last Advance, even if it then changed back. What Set writes is left
// out, since the caller knows it.
func (g *Grid) Changed(dst []int) []int {
	g.run.cells = g.changed.list(g.run.cells, g.changed.inUse())
	for _, cell := range g.run.cells {
		dst = append(dst, int(cell))
	}
	return dst
}

// next returns the time of the earliest queued value.
func (g *Grid) next() (time int64, ok bool) {
	for b := g.queue.first(); b != nil; b = g.queue.first() {
		if !g.layout.Inertial {
			return b.time, true
		}
		for last := len(b.entries) - 1; last >= 0; last-- {
			if g.due[b.entries[last].cell] == b.time {
				return b.time, true
			}
			b.entries = b.entries[:last]
			g.queue.size--
		}
		g.queue.drop()
	}
	return 0, false
}

// requeueTimers rebuilds an inertial queue, leaving out its stale entries.
func (g *Grid) requeueTimers() {
	g.queue.clear()
	for cell, due := range g.due {
		if due != noTimer {
			g.queue.push(due, entry{cell: int32(cell)})
		}
	}
}
