package wits

import (
	"math"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
)

// Vigour returns a's energy and aggression, as of its last survey.
func (w *Wits) Vigour(a sim.Agent) tactics.Vigour {
	return tactics.Vigour{Energy: 1 - w.of(a).spent, Aggression: w.of(a).aggression}
}

// Tire takes from a's energy, or for a negative amount adds to it.
func (w *Wits) Tire(a sim.Agent, amount float64) {
	if math.IsNaN(amount) {
		failf("an amount of energy must be a number")
	}
	w.of(a).spent = min(1, max(0, w.of(a).spent+amount))
}

// slowest is the least share of top speed that rules can give, since a walk needs some.
const slowest = 0.01

// share returns the share of its top speed that a makes at some aggression.
func (w *Wits) share(a sim.Agent, aggression float64) float64 {
	share, _ := w.temper(a).Pace.Infer(w.Vigour(a).Energy, aggression)
	return max(share, slowest)
}

func (w *Wits) topSpeed(a sim.Agent) float64 { return w.place().Body(a.Kind()).Speed.Of(a) }

// Pace returns the speed that a makes with its energy, at an aggression from 0 to 1.
func (w *Wits) Pace(a sim.Agent, aggression float64) float64 {
	checkShare("an aggression", aggression)
	return float64(w.topSpeed(a) * w.share(a, aggression))
}

// orPace returns a speed or, for 0, the pace that a makes at its own aggression.
func (w *Wits) orPace(a sim.Agent, speed float64) float64 {
	if speed == 0 {
		return w.Pace(a, w.of(a).aggression)
	}
	return speed
}

// shown returns the strength that anybody shows, and the best speed that they could make
// now. Tiredness shows in both.
func (w *Wits) shown(a sim.Agent) (strength, speed float64) {
	strength, share := 1.0, 1.0
	if w.faculty.Has(a) {
		strength, share = w.temper(a).Strength.Of(a), w.share(a, 1)
	}
	return bounded(strength*share, 0), bounded(w.topSpeed(a)*share, 1e-6)
}

// bounded keeps a number from a script's field, which may be anything, within reason.
func bounded(x, least float64) float64 {
	if !(x > least) {
		return least
	}
	return min(x, 1e12)
}
