package cells

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"sync"
)

const (
	// chunkCells is how many woken cells fill a chunk.
	chunkCells = 1024
	// minEvaluations is the least work that pays for starting a goroutine.
	minEvaluations = 4096
	maxWorkers     = 256
	// maxBacklog bounds the values queued in a space, beyond one for each port.
	maxBacklog = 1 << 23
)

var errCrowded = errors.New("two inputs arrived together; the first one's rule ran once, seeing the latest values")

// A chunk is some blocks whose woken cells are sorted into batches together. Workers
// take whole chunks, so the batches, and with them the first error, do not depend on
// how many workers there are.
type chunk struct {
	blocks []int32
	before int // the woken cells in earlier chunks
}

// split divides the woken cells into chunks, and counts them.
func (g *Grid) split(dst []chunk) (chunks []chunk, total int) {
	blocks, first, before := g.woken.inUse(), 0, 0
	for i, block := range blocks {
		if total += g.woken.count(block); total-before >= chunkCells || i+1 == len(blocks) {
			dst = append(dst, chunk{blocks[first : i+1], before})
			first, before = i+1, total
		}
	}
	return dst, total
}

// A worker runs rules on one goroutine.
type worker struct {
	batch        Batch
	evaluators   []func(*Batch) error // by rule, made on first use
	queue        queue                // what it schedules when it is not the first worker
	scratch      Values
	byRule       []uint64
	cells, group []int32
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
	defer g.woken.clear()
	chunks, woken := g.split(r.chunks[:0])
	if r.chunks = chunks; woken+len(arrivals) == 0 {
		return nil
	}
	r.evaluations += int64(woken + len(arrivals))
	crew := r.workers[:min(len(r.workers), max(1, woken/minEvaluations))]
	for i := range crew {
		g.worker(i)
	}
	crew[0].runArrivals(arrivals)
	if len(crew) == 1 {
		crew[0].runChunks(chunks)
	} else {
		start := func(i int) int {
			return sort.Search(len(chunks), func(k int) bool { return chunks[k].before >= int(int64(woken)*int64(i)/int64(len(crew))) })
		}
		together(len(crew), func(i int) { crew[i].runChunks(chunks[start(i):start(i+1)]) })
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
	if l.Inertial && g.queue.size > 2*l.cells+chunkCells {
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

func (w *worker) runChunks(chunks []chunk) {
	g := w.batch.grid
	for _, c := range chunks {
		if w.cells = g.woken.list(w.cells, c.blocks); g.layout.zoned == nil {
			w.runRule(g.layout.rule, w.cells)
		} else {
			w.runZoned(w.cells)
		}
	}
}

func (w *worker) runZoned(cells []int32) {
	w.byRule = w.byRule[:0]
	for _, cell := range cells {
		w.byRule = append(w.byRule, uint64(w.batch.grid.layout.zoned[cell])<<32|uint64(cell))
	}
	slices.Sort(w.byRule)
	w.group = w.group[:0]
	for i, key := range w.byRule {
		w.group = append(w.group, int32(key))
		if i+1 == len(cells) || w.byRule[i+1]>>32 != key>>32 {
			w.runRule(int32(key>>32), w.group)
			w.group = w.group[:0]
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
