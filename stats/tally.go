package stats

import (
	"fmt"
	"math"

	"github.com/folkwork/folkwork/internal/tally"
	"github.com/folkwork/folkwork/sim"
)

// A Tally sums up observations. While it is empty, its figures are NaN.
type Tally struct {
	world  *sim.World
	from   sim.Time
	values tally.Tally
}

// AddTally declares a tally that ignores what it is given before warmup.
func AddTally(m *sim.Model, name string, warmup sim.Time) Handle[Tally] {
	return add(m, "tally", name, func(t *Tally, w *sim.World) { t.Begin(w, warmup) })
}

// Begin empties t, and has it count from a moment on.
func (t *Tally) Begin(w *sim.World, from sim.Time) {
	t.world, t.from = w, from
	t.values.Reset()
}

// Add counts an observation. One that is not finite fails the run.
func (t *Tally) Add(x float64) {
	if mustBeFinite(x); t.world.Now() >= t.from {
		t.values.Add(x)
	}
}

func mustBeFinite(x float64) {
	if x-x != 0 {
		panic(fmt.Errorf("a statistic takes finite numbers, not %v", x))
	}
}

// Count returns the number of observations.
func (t *Tally) Count() int { return t.values.Count() }

// Sum returns their total, which is 0 if there are none.
func (t *Tally) Sum() float64 { return t.values.Sum() }

// Mean returns their mean.
func (t *Tally) Mean() float64 { return t.values.Mean() }

// SD returns their sample standard deviation.
func (t *Tally) SD() float64 { return t.ifAny(t.values.SD()) }

// Min returns the least.
func (t *Tally) Min() float64 { return t.ifAny(t.values.Min()) }

// Max returns the greatest.
func (t *Tally) Max() float64 { return t.ifAny(t.values.Max()) }

// Quantile returns the value that a share of them lie below. It is exact for up
// to 2,048 different values, and a close estimate beyond that.
func (t *Tally) Quantile(share float64) float64 { return t.values.Quantile(share) }

func (t *Tally) ifAny(x float64) float64 {
	if !t.used() {
		return math.NaN()
	}
	return x
}

func (t *Tally) used() bool { return t.Count() > 0 }

// Save writes the observations so far.
func (t *Tally) Save(e *sim.Encoder) {
	data, _ := t.values.MarshalBinary() // it cannot fail
	e.Bytes(data)
}

// Load reads what Save wrote.
func (t *Tally) Load(d *sim.Decoder) { d.Require(t.values.UnmarshalBinary(d.Bytes()) == nil, "tally") }
