package stats

import (
	"math"

	"github.com/folkwork/folkwork/sim"
)

// A Level is a quantity that holds between changes, such as a queue's length.
// Its figures weigh each value by how long it held, up to now. During the warm-up
// they are NaN.
type Level struct {
	world   *sim.World
	changed bool
	value   float64
	since   sim.Time // when value was set, or the warm-up ends if that is later
	past    weighted
}

// weighted holds running moments, by West's update.
type weighted struct{ seconds, mean, squares, low, high float64 }

func (w weighted) with(x, seconds float64) weighted {
	if w.seconds == 0 {
		return weighted{seconds, x, 0, x, x}
	}
	total, before := w.seconds+seconds, x-w.mean
	mean := w.mean + float64(before*(seconds/total))
	return weighted{total, mean, w.squares + float64(seconds*before*(x-mean)), min(w.low, x), max(w.high, x)}
}

// AddLevel declares a level that starts at a value, and is averaged from warmup on.
func AddLevel(m *sim.Model, name string, warmup sim.Time, value float64) Handle[Level] {
	return add(m, "level", name, func(l *Level, w *sim.World) { l.Begin(w, warmup, value) })
}

// Begin forgets l's past, gives it a value, and has it count from a moment on.
func (l *Level) Begin(w *sim.World, from sim.Time, value float64) {
	*l = Level{world: w, value: value, since: from}
}

// Value returns the present value.
func (l *Level) Value() float64 { return l.value }

// Set changes the value. One that is not finite fails the run.
func (l *Level) Set(x float64) {
	if x == l.value {
		return
	}
	mustBeFinite(x)
	if now := l.world.Now(); now > l.since {
		l.past, l.since = l.toNow(), now
	}
	l.value, l.changed = x, true
}

func (l *Level) toNow() weighted {
	if now := l.world.Now(); now >= l.since {
		return l.past.with(l.value, (now - l.since).Seconds())
	}
	nan := math.NaN()
	return weighted{0, nan, nan, nan, nan}
}

// Mean returns the average over time.
func (l *Level) Mean() float64 { return l.toNow().mean }

// SD returns the standard deviation over time.
func (l *Level) SD() float64 {
	w := l.toNow()
	return math.Sqrt(w.squares / max(w.seconds, 1e-6))
}

// Min returns the least value that has held for any time, or holds now.
func (l *Level) Min() float64 { return l.toNow().low }

// Max returns the greatest such value.
func (l *Level) Max() float64 { return l.toNow().high }

func (l *Level) used() bool { return l.changed }

func (l *Level) numbers() []*float64 {
	return []*float64{&l.value, &l.past.seconds, &l.past.mean, &l.past.squares, &l.past.low, &l.past.high}
}

// Save writes the level and its past.
func (l *Level) Save(e *sim.Encoder) {
	e.Int(int64(l.since))
	for _, x := range l.numbers() {
		e.Float(*x)
	}
}

// Load reads what Save wrote.
func (l *Level) Load(d *sim.Decoder) {
	l.changed, l.since = true, sim.Time(d.Int())
	for _, x := range l.numbers() {
		*x = d.Float()
	}
}
