package cells

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/problem"
)

// Outside is the Space of a message that leaves the model.
const Outside = -1

// A Message is a value that a cell sent, or that reached an output of the model.
type Message struct {
	Time int64
	// Space is an index into [Model.Spaces], or Outside.
	Space int
	Cell  int
	Port  string
	Value float64
}

// A Run is a model in motion. It is not safe for concurrent use.
type Run struct {
	model *Model
	grids []*Grid

	seed     uint64
	now      int64
	started  bool      // the round in which every cell sends its initial values is done
	round    uint64    // how many rounds there have been at this instant
	events   []Event   // those still to come
	inbox    []parcel  // what links deliver in the next round
	received []float64 // the last value at each cell input
	tuples   tupleStore

	evaluations int64
	warnings    []warning
	err         error
	looping     bool // the instant has gone on too long, so that a zero delay is an error

	watcher func(Message)
	workers []*worker
	random  chance.Stream // of this round
	sent    []Message
	cells   []int32
	chunks  []chunk
}

// A parcel is a value on its way along a link.
type parcel struct {
	link  int32
	value float64
}

// Start returns a run at time 0, in which no rule has run yet.
func (m *Model) Start(seed uint64) *Run {
	r := &Run{model: m, received: make([]float64, len(m.inlets))}
	for i := range m.spaces {
		r.grids = append(r.grids, newGrid(r, i))
	}
	r.SetWorkers(1)
	r.Reset(seed)
	return r
}

// Reset makes the run equal to a new one, keeping its memory, watcher and workers.
func (r *Run) Reset(seed uint64) {
	r.seed, r.now, r.started, r.round = seed, 0, false, 0
	r.events, r.inbox, r.sent = r.model.events, r.inbox[:0], r.sent[:0]
	r.evaluations, r.warnings, r.err = 0, nil, nil
	r.tuples.elements, r.tuples.sweepAt = slices.Clone(r.model.tuples), len(r.model.tuples)+minSweep
	fill(r.received, math.NaN())
	for _, g := range r.grids {
		g.reset()
	}
}

// SetWorkers sets how many goroutines may share a large round. It is 1 at
// first, and has no effect on results.
func (r *Run) SetWorkers(n int) {
	r.workers = make([]*worker, min(max(n, 1), maxWorkers))
}

// Watch has f called with every message, in an order that depends only on the
// state of the run. A nil f ends watching. f must not change the run.
func (r *Run) Watch(f func(Message)) { r.watcher = f }

// Model returns the model that is running.
func (r *Run) Model() *Model { return r.model }

// Grid returns the state of the space with the given index in [Model.Spaces].
// It stays valid through Reset and Load.
func (r *Run) Grid(space int) *Grid { return r.grids[space] }

// Now returns the time that the run has reached.
func (r *Run) Now() int64 { return r.now }

// Evaluations returns how many times a cell has run its rule since Reset or Load.
func (r *Run) Evaluations() int64 { return r.evaluations }

// Warnings returns the first occurrence of each warning since Reset or Load.
func (r *Run) Warnings() []error {
	var list []error
	for _, w := range r.warnings {
		list = append(list, w.err)
	}
	return list
}

// Input sends a value to an input of the model. It arrives in a round at the
// present time, which the next Advance runs.
func (r *Run) Input(port string, v float64) error {
	links, ok := r.model.inputs[port]
	if !ok {
		var known []string
		for _, l := range r.model.links {
			if l.From.Space == "" && !slices.Contains(known, l.From.Port) {
				known = append(known, l.From.Port)
			}
		}
		return fmt.Errorf("no link leaves an input %q%s", port, problem.Hint(port, known))
	}
	r.post(links, plain(v))
	return nil
}

func (r *Run) post(links []int32, v float64) {
	for _, l := range links {
		r.inbox = append(r.inbox, parcel{l, v})
	}
}

// Next returns the time of the next round, unless nothing is pending.
func (r *Run) Next() (time int64, ok bool) {
	if !r.started || len(r.inbox) > 0 {
		return r.now, true
	}
	time = math.MaxInt64
	if len(r.events) > 0 {
		time = r.events[0].Time
	}
	for _, g := range r.grids {
		if len(g.written) > 0 {
			return r.now, true
		}
		if due, ok := g.next(); ok {
			time = min(time, due)
		}
	}
	if time == math.MaxInt64 {
		return 0, false
	}
	return time, true
}

// Advance runs every round up to and including a time, and moves the clock
// there. A run that has failed stays at the time of the failure, and returns the
// same error until Reset or Load.
func (r *Run) Advance(to int64) error {
	if r.err != nil {
		return r.err
	}
	if to < r.now || to > MaxTime {
		return fmt.Errorf("cannot advance from time %d to %d", r.now, to)
	}
	for _, g := range r.grids {
		g.changed.clear()
	}
	for time, ok := r.Next(); ok && time <= to; time, ok = r.Next() {
		r.moveTo(time)
		if r.err = r.settle(); r.err != nil {
			return r.err
		}
	}
	r.moveTo(to)
	return nil
}

func (r *Run) moveTo(time int64) {
	if time != r.now {
		r.now, r.round = time, 0
	}
}

// settle runs rounds until nothing more is due at this instant.
func (r *Run) settle() error {
	patience := r.evaluations + 200_000
	for _, l := range r.model.spaces {
		patience += 1000 * int64(l.cells)
	}
	for time, ok := r.now, true; ok && time == r.now; time, ok = r.Next() {
		r.looping = r.evaluations > patience
		if err := r.runRound(); err != nil {
			return err
		}
	}
	return nil
}

// runRound sends all that is due, and then runs each woken cell once.
func (r *Run) runRound() error {
	r.sweepTuples()
	r.random = chance.New(r.seed).Split(uint64(r.now)).Split(r.round)
	for len(r.events) > 0 && r.events[0].Time == r.now {
		r.post(r.model.inputs[r.events[0].Port], r.events[0].Value)
		r.events = r.events[1:]
	}
	for _, g := range r.grids {
		g.deliver()
	}
	r.route()
	r.started = true
	r.round++
	arrivals := r.receive()
	for _, g := range r.grids {
		n := 0
		for n < len(arrivals) && arrivals[n].space == g.number {
			n++
		}
		if err := g.evaluate(arrivals[:n]); err != nil {
			return err
		}
		arrivals = arrivals[n:]
	}
	r.route()
	return nil
}

// route shows the watcher what cells have sent, and posts it along their links.
// Sorting hides the order in which cells happened to be queued or evaluated.
func (r *Run) route() {
	slices.SortStableFunc(r.sent, func(a, b Message) int {
		if a.Space != b.Space || a.Cell != b.Cell {
			return cmp.Or(a.Space-b.Space, a.Cell-b.Cell)
		}
		return strings.Compare(a.Port, b.Port)
	})
	for _, m := range r.sent {
		if r.watcher != nil {
			r.watcher(m)
		}
		if l := r.model.spaces[m.Space]; l.isLinked(int32(m.Cell)) {
			r.post(l.outlets[outlet{int32(m.Cell), m.Port}], m.Value)
		}
	}
	r.sent = r.sent[:0]
}

// An arrival is the first link to bring a value to a cell in a round.
type arrival struct {
	*link
	crowded bool // other values came too
}

// receive empties the inbox, and lists the cells that it reached, in order.
func (r *Run) receive() []arrival {
	var all []arrival
	for _, p := range r.inbox {
		if l := &r.model.links[p.link]; l.space != Outside {
			r.received[l.inlet] = p.value
			all = append(all, arrival{link: l})
		} else if r.watcher != nil {
			r.watcher(Message{Time: r.now, Space: Outside, Port: l.To.Port, Value: p.value})
		}
	}
	r.inbox = r.inbox[:0]
	byCell := func(a, b arrival) int { return cmp.Or(a.space-b.space, a.To.Cell-b.To.Cell) }
	slices.SortStableFunc(all, byCell)
	firsts := all[:0]
	for _, a := range all {
		if last := len(firsts) - 1; last >= 0 && byCell(firsts[last], a) == 0 {
			firsts[last].crowded = true
		} else {
			firsts = append(firsts, a)
		}
	}
	return firsts
}
