package cells

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

const (
	// chunk is how many woken cells are sorted into batches together. Workers take
	// whole chunks, so the batches, and with them the first error, do not depend on
	// how many workers there are.
	chunk = 1024
	// minChunks is the least work that pays for starting a goroutine.
	minChunks  = 4
	maxWorkers = 256
	// maxBacklog bounds the values queued in a space, beyond one for each port.
	maxBacklog = 1 << 23
)

var errCrowded = errors.New("two inputs arrived together; the first one's rule ran once, seeing the latest values")

// A worker runs rules on one goroutine.
type worker struct {
	batch      Batch
	evaluators []func(*Batch) error // by rule, made on first use
	queue      queue                // what it schedules when it is not the first worker
	scratch    Values
	byRule     []uint64
	group      []int32
}

type warning struct{ cause, err error }

func addWarning(list []warning, w warning) []warning {
	if slices.ContainsFunc(list, func(old warning) bool { return old.cause == w.cause }) {
		return list
	}
	return append(list, w)
}

// worker returns the i'th worker, ready for a round in g.
func (g *Grid) worker(i int) *worker {
	r := g.run
	if r.workers[i] == nil {
		r.workers[i] = &worker{evaluators: make([]func(*Batch) error, len(r.model.rules))}
	}
	w := r.workers[i]
	w.queue.clear()
	w.batch = Batch{grid: g, scratch: &w.scratch, queue: &g.queue, sent: w.batch.sent[:0]}
	if i > 0 {
		w.batch.queue = &w.queue
	}
	return w
}

// evaluate runs the cells that inputs reached, and then the other woken cells.
func (g *Grid) evaluate(arrivals []arrival) error {
	r := g.run
	for _, a := range arrivals {
		g.woken.remove(int32(a.To.Cell))
	}
	r.cells = g.woken.list(r.cells)
	g.woken.clear()
	if len(r.cells)+len(arrivals) == 0 {
		return nil
	}
	r.evaluations += int64(len(r.cells) + len(arrivals))
	chunks := (len(r.cells) + chunk - 1) / chunk
	crew := r.workers[:min(len(r.workers), max(1, chunks/minChunks))]
	for i := range crew {
		g.worker(i)
	}
	crew[0].runArrivals(arrivals)
	if len(crew) == 1 {
		crew[0].runCells(r.cells)
	} else {
		start := func(i int) int { return min(chunks*i/len(crew)*chunk, len(r.cells)) }
		together(len(crew), func(i int) { crew[i].runCells(r.cells[start(i):start(i+1)]) })
	}
	for _, w := range crew {
		g.queue.take(&w.queue)
		r.sent = append(r.sent, w.batch.sent...)
		for _, warned := range w.batch.warnings {
			r.warnings = addWarning(r.warnings, warned)
		}
		if w.batch.err != nil {
			return w.batch.err
		}
	}
	return g.checkBacklog()
}

// together runs n tasks at once. A panic in any reaches the caller's goroutine.
func together(n int, task func(i int)) {
	panics := make([]any, n)
	guarded := func(i int) {
		defer func() { panics[i] = recover() }()
		task(i)
	}
	var done sync.WaitGroup
	for i := 1; i < n; i++ {
		done.Go(func() { guarded(i) })
	}
	guarded(0)
	done.Wait()
	for _, p := range panics {
		if p != nil {
			panic(p)
		}
	}
}

func (g *Grid) checkBacklog() error {
	l := g.layout
	if l.Inertial && g.queue.size > 2*l.cells+chunk {
		g.requeueTimers()
	}
	if limit := maxBacklog + l.cells*len(l.Ports); g.queue.size > limit {
		return &SpaceError{l.Name, fmt.Errorf("more than %d values are waiting at %s: cells are woken faster than their delays run out",
			limit, FormatTime(g.run.now))}
	}
	return nil
}

func (w *worker) runArrivals(arrivals []arrival) {
	for _, a := range arrivals {
		w.group = append(w.group[:0], int32(a.To.Cell))
		w.batch.cells, w.batch.arrival = w.group, a.To.Port
		if a.crowded {
			w.batch.Cell(0).Warn(errCrowded)
		}
		w.runRule(a.rule, w.group)
	}
	w.batch.arrival = ""
}

func (w *worker) runCells(cells []int32) {
	l := w.batch.grid.layout
	if l.zoned == nil {
		w.runRule(l.rule, cells)
		return
	}
	for part := range slices.Chunk(cells, chunk) {
		w.byRule = w.byRule[:0]
		for _, cell := range part {
			w.byRule = append(w.byRule, uint64(l.zoned[cell])<<32|uint64(cell))
		}
		slices.Sort(w.byRule)
		w.group = w.group[:0]
		for i, key := range w.byRule {
			w.group = append(w.group, int32(key))
			if i+1 == len(part) || w.byRule[i+1]>>32 != key>>32 {
				w.runRule(int32(key>>32), w.group)
				w.group = w.group[:0]
			}
		}
	}
}

func (w *worker) runRule(rule int32, cells []int32) {
	b := &w.batch
	for len(cells) > 0 && b.err == nil {
		if w.evaluators[rule] == nil {
			w.evaluators[rule] = b.grid.run.model.rules[rule].evaluator()
		}
		n := min(len(cells), BatchSize)
		b.cells, b.gathered, cells = cells[:n], -1, cells[n:]
		if err := w.evaluators[rule](b); err != nil {
			b.err = err
		}
	}
}
