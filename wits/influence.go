package wits

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
)

// weights yields those on a's map in id order, each with how much it counts there. That
// fades evenly with age.
func (w *Wits) weights(a sim.Agent) iter.Seq2[sighting, float64] {
	return func(yield func(sighting, float64) bool) {
		t := w.temper(a)
		own, _ := w.shown(a)
		for _, s := range w.of(a).sightings {
			fresh := 1 - float64(w.world.Now()-s.Time)/float64(t.Memory)
			if w.current(a, s) && !yield(s, float64(t.weights[s.Stance]*tactics.Weigh(s.Stance, own, s.Strength)*fresh)) {
				return
			}
		}
	}
}

// A Sighting is somebody on an agent's influence map.
type Sighting struct {
	Who    sim.Agent
	Stance tactics.Stance
	// At and Time are where and when they were last seen, and Speed the best that they could then make.
	At    terrain.Vec
	Time  sim.Time
	Speed float64
	// Weight is how much they count for now.
	Weight float64
}

// Sightings returns those on a's map, the weightiest for its distance first.
func (w *Wits) Sightings(a sim.Agent) (list []Sighting) {
	land := w.land()
	here := land.Position(a)
	for s, weight := range w.weights(a) {
		list = append(list, Sighting{s.Who, s.Stance, s.At, s.Time, s.Speed, weight})
	}
	felt := func(s Sighting) float64 { return s.Weight / (1 + land.Distance(here, s.At)) }
	slices.SortStableFunc(list, func(p, q Sighting) int { return cmp.Compare(felt(q), felt(p)) })
	return list
}

// influence returns a's map, as it lies round a point. It is good until the next call.
func (w *Wits) influence(a sim.Agent, origin terrain.Vec) tactics.Influence {
	w.marks = w.marks[:0]
	for s, weight := range w.weights(a) {
		w.marks = append(w.marks, tactics.Mark{Stance: s.Stance, At: w.beside(origin, s.At), Weight: weight})
	}
	return tactics.Influence{Marks: w.marks, Reach: w.temper(a).Reach}
}

func (w *Wits) staleness(a sim.Agent) func(terrain.Vec) float64 {
	seen, land, now, span := w.of(a).seen, w.land(), w.world.Now().Seconds(), w.temper(a).Stale.Seconds()
	return func(at terrain.Vec) float64 { return seen.Staleness(land.Wrap(at), now, span) }
}

// fullMap is influence, with the places long unseen.
func (w *Wits) fullMap(a sim.Agent, origin terrain.Vec) tactics.Influence {
	m, staleness, weight := w.influence(a, origin), w.staleness(a), w.temper(a).Weights.Unseen
	m.Unseen = func(at terrain.Vec) float64 { return float64(weight * staleness(at)) }
	return m
}

// Influence returns what a point is worth to a, and the danger that a sees there. Prey,
// allies and ground long unseen count above zero and danger below, and an equal at arm's
// length counts about 1.
func (w *Wits) Influence(a sim.Agent, at terrain.Vec) (worth, danger float64) {
	at = w.onMap(at)
	m := w.fullMap(a, at)
	return m.At(at), m.Danger(at)
}

// InfluenceMap returns what each of some tiles is worth to a, row by row, or nil if a has no
// influence map or they are not all on the map. It changes nothing.
func (w *Wits) InfluenceMap(a sim.Agent, tiles image.Rectangle) []float64 {
	if !w.faculty.Has(a) || !w.placed(a) || tiles.Empty() || !tiles.In(image.Rect(0, 0, w.land().Map().Width(), w.land().Map().Height())) {
		return nil
	}
	worth := make([]float64, 0, tiles.Dx()*tiles.Dy())
	m := w.fullMap(a, w.land().Position(a))
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			worth = append(worth, m.At(w.beside(w.land().Position(a), terrain.Centre(image.Pt(x, y)))))
		}
	}
	return worth
}
