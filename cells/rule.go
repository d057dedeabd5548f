package cells

import (
	"fmt"
	"math"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/problem"
)

// A Rule is what a woken cell does: a [RuleFunc] or a *[BatchRule]. It must
// depend on nothing but what its argument offers, and may run on several
// goroutines at once.
type Rule interface {
	evaluator() func(*Batch) error
}

// A RuleFunc is a rule that takes one cell at a time. An error ends the run.
type RuleFunc func(Cell) error

func (f RuleFunc) evaluator() func(*Batch) error {
	return func(b *Batch) error {
		for lane := 0; lane < len(b.cells) && b.err == nil; lane++ {
			if err := f(b.Cell(lane)); err != nil {
				return b.Cell(lane).Locate(err)
			}
		}
		return nil
	}
}

// A Cell is a woken cell, valid until its rule returns.
type Cell struct {
	batch *Batch
	lane  int
}

// Index returns the cell's number.
func (c Cell) Index() int { return int(c.batch.cells[c.lane]) }

// Coord returns the cell's coordinate along a dimension.
func (c Cell) Coord(dimension int) int {
	size, rest := c.batch.grid.layout.Size, c.Index()
	for _, inner := range size[dimension+1:] {
		rest /= inner
	}
	return rest % size[dimension]
}

// Time returns the present time.
func (c Cell) Time() int64 { return c.batch.grid.run.now }

// Get returns the value that the cell itself last sent on a port.
func (c Cell) Get(port int) float64 { return c.batch.grid.ports[port][c.Index()] }

// Neighbour returns the value on a port of the i'th of the space's Neighbours.
func (c Cell) Neighbour(i, port int) float64 {
	g, cell := c.batch.grid, int32(c.Index())
	return at(g.ports[port], cell+g.layout.row(g.layout.steps, cell)[i])
}

// Count returns how many neighbours have a value on a port. A tuple counts by
// its first element.
func (c Cell) Count(port int, v float64) int {
	if counts := findTally(c.batch.grid.tallies, Tally{port, v}); counts != nil {
		return int(counts[c.Index()])
	}
	return c.batch.grid.count(int32(c.Index()), Tally{port, v})
}

// Variable returns the value of one of the cell's variables.
func (c Cell) Variable(i int) float64 { return c.batch.grid.variables[i][c.Index()] }

// SetVariable changes one of the cell's variables at once.
func (c Cell) SetVariable(i int, v float64) { c.batch.grid.variables[i][c.Index()] = v }

// Output schedules a value for a port, unless it is no change; see
// [Space.Inertial]. A negative delay ends the run.
func (c Cell) Output(port int, v float64, delay int64) {
	if !c.batch.grid.run.equal(c.batch.held(port)[c.Index()], v) || delay < 0 {
		c.schedule(port, v, delay)
	}
}

// Resend has the cell send its latest values again after a delay, which wakes
// its neighbours even though nothing changed.
func (c Cell) Resend(delay int64) {
	for port := range c.batch.grid.ports {
		c.schedule(port, c.batch.held(port)[c.Index()], delay)
	}
}

func (c Cell) schedule(port int, v float64, delay int64) {
	if !c.allows(delay) {
		return
	}
	g, e := c.batch.grid, entry{int32(c.Index()), int32(port), v}
	due := g.run.now + delay
	if g.layout.Inertial {
		g.latest[port][e.cell] = v
		if g.due[e.cell] == due {
			return
		}
		g.due[e.cell] = due
	}
	c.batch.queue.push(due, e)
}

// allows reports whether the cell may wait so long, and if not fails the batch.
func (c Cell) allows(delay int64) bool {
	var err error
	switch r := c.batch.grid.run; {
	case delay < 0 || delay > MaxTime-r.now:
		err = fmt.Errorf("a delay of %d µs is out of range", delay)
	case delay == 0 && r.looping:
		err = fmt.Errorf("a loop of zero delays stops time: %d rounds have not settled it", r.round)
	default:
		return true
	}
	if c.batch.err == nil {
		c.batch.err = c.Locate(err)
	}
	return false
}

// Send sends a value along the links that leave the cell by that name, to
// arrive in the next round. It reports whether there are any.
func (c Cell) Send(port string, v float64) bool {
	g := c.batch.grid
	if g.layout.outlets[outlet{int32(c.Index()), port}] == nil {
		return false
	}
	if c.allows(0) {
		c.batch.sent = append(c.batch.sent, Message{g.run.now, g.number, c.Index(), port, v})
	}
	return true
}

// Arrival returns the input that made the rule run, if a link's rule is running.
func (c Cell) Arrival() string { return c.batch.arrival }

// Input returns the last value that reached one of the cell's inputs, which is
// undefined at first. It reports whether a link leads there.
func (c Cell) Input(port string) (v float64, ok bool) {
	g := c.batch.grid
	inlet, ok := g.run.model.inlets[End{g.layout.Name, c.Index(), port}]
	if !ok {
		return math.NaN(), false
	}
	return g.run.received[inlet], true
}

// Random returns the cell's stream for this evaluation: call it once, and keep
// the result. It depends on the seed, the cell, the time and the round alone.
func (c Cell) Random() chance.Stream {
	g := c.batch.grid
	return g.run.random.Split(uint64(g.number)<<32 | uint64(c.Index()))
}

// Equal reports whether two values are equal within the design's tolerance.
// Undefined equals undefined, and tuples are compared element by element.
func (c Cell) Equal(a, b float64) bool { return c.batch.grid.run.equal(a, b) }

// Tuple returns a value that stands for the elements; see [IsTuple].
func (c Cell) Tuple(elements ...float64) float64 {
	store := &c.batch.grid.run.tuples
	store.Lock()
	defer store.Unlock()
	return appendTuple(&store.elements, elements)
}

// Elements is like [Run.Elements].
func (c Cell) Elements(v float64) []float64 { return c.batch.grid.run.Elements(v) }

// Warn adds to the run's warnings, unless it has warned with that very error
// before. So cause should be made once, not on each call.
func (c Cell) Warn(cause error) {
	for _, w := range c.batch.warnings {
		if w.cause == cause {
			return
		}
	}
	c.batch.warnings = append(c.batch.warnings, warning{cause, c.Locate(cause)})
}

// Locate returns err with the cell and the time added.
func (c Cell) Locate(err error) error {
	where := fmt.Sprintf("in cell %s at %s", c.batch.grid.layout.Label(c.Index()), FormatTime(c.Time()))
	if placed, ok := err.(*problem.Error); ok {
		located := *placed
		located.Message += ", " + where
		return &located
	}
	return fmt.Errorf("%w, %s", err, where)
}

// FormatTime writes a time as hh:mm:ss:mmm, with any fraction of a millisecond
// after a point.
func FormatTime(time int64) string {
	ms := time / 1000
	text := fmt.Sprintf("%02d:%02d:%02d:%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
	if time%1000 != 0 {
		text += fmt.Sprintf(".%03d", time%1000)
	}
	return text
}
