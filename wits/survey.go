package wits

import (
	"cmp"
	"math"
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
)

const (
	// maxSightings is how many others an agent keeps on its map.
	maxSightings = 32
	// maxSurveyed bounds how far, in tiles, a survey counts ground as seen.
	maxSurveyed = 24
)

// A sighting is where somebody was last seen, and how they seemed.
type sighting struct {
	Who             sim.Agent
	Stance          tactics.Stance
	At              terrain.Vec
	Time            sim.Time
	Strength, Speed float64
}

// Survey has a put on its map all who matter among those that it sees, note the ground
// in view, and bring its vigour up to date. It returns the threat and the opportunity
// that a then perceives.
func (w *Wits) Survey(a sim.Agent) (threat, opportunity float64) {
	me, t, land, now := w.of(a), w.temper(a), w.land(), w.world.Now()
	here, sight := land.Position(a), bounded(w.place().Body(a.Kind()).Sight.Of(a), 0)
	me.sightings = slices.DeleteFunc(me.sightings, func(s sighting) bool {
		return !w.current(a, s) || land.Distance(here, s.At) <= sight/2 && land.Views(a, s.At)
	})
	w.found = land.Visible(w.found[:0], a, nil)
	others := w.found[:0]
	for _, other := range w.found {
		if !w.notice(a, other, land.Position(other)) {
			others = append(others, other)
		}
	}
	for _, other := range others { // who may be enemies of an aggressor that came after them
		w.notice(a, other, land.Position(other))
	}
	if t.Weights.Unseen != 0 {
		w.seeGround(a, here, min(sight, maxSurveyed))
	}

	m := w.influence(a, here)
	threat, opportunity = m.Danger(here), m.Sum(tactics.Prey, here)
	var elapsed sim.Time
	if me.surveyed {
		elapsed = now - me.lastSurvey
	}
	effort := land.Velocity(a).Length() / bounded(w.topSpeed(a), 1e-6)
	v := t.stamina.After(w.Vigour(a), elapsed.Seconds(), effort, max(threat, opportunity))
	me.spent, me.aggression, me.surveyed, me.lastSurvey = 1-v.Energy, v.Aggression, true, now
	return threat, opportunity
}

// seeGround notes each zone whose middle a can see, and the one that it is in.
func (w *Wits) seeGround(a sim.Agent, here terrain.Vec, sight float64) {
	me, land, now := w.of(a), w.land(), w.world.Now().Seconds()
	first := func(x float64) float64 { return (math.Ceil((x-sight)/tactics.Zone-0.5) + 0.5) * tactics.Zone }
	for y := float64(first(here.Y)); y <= here.Y+sight; y += tactics.Zone {
		for x := float64(first(here.X)); x <= here.X+sight; x += tactics.Zone {
			if at := land.Wrap(terrain.Vec{X: x, Y: y}); land.Views(a, at) {
				me.seen.See(at, now)
			}
		}
	}
	me.seen.See(here, now)
}

func (w *Wits) current(a sim.Agent, s sighting) bool {
	return s.Who.Alive() && w.world.Now()-s.Time < w.temper(a).Memory
}

// hunts reports whether, as far as an observer knows, one agent is after another.
func (w *Wits) hunts(observer, hunter, prey sim.Agent) bool {
	return w.faculty.Has(hunter) && slices.ContainsFunc(w.temper(hunter).Prey, prey.Is) ||
		w.believed(observer, w.temper(observer).hostility, hunter, prey) > 0
}

func (w *Wits) stance(a, other sim.Agent) (tactics.Stance, bool) {
	me, allies := w.of(a), w.temper(a).allies
	switch {
	case w.hunts(a, other, a):
		return tactics.Aggressor, true
	case w.hunts(a, a, other):
		return tactics.Prey, true
	case slices.ContainsFunc(me.sightings, func(s sighting) bool {
		return s.Stance == tactics.Aggressor && w.current(a, s) && s.Who != other && w.hunts(a, other, s.Who)
	}):
		return tactics.Protector, true
	}
	return tactics.Ally, me.alliance != nil && slices.Contains(me.alliance.members, other) ||
		w.believed(a, allies, a, other)+w.believed(a, allies, other, a) > 0
}

// Notice puts another on a's map at a point, if they matter to it, and reports whether they do.
func (w *Wits) Notice(a, other sim.Agent, at terrain.Vec) bool {
	w.land().Position(a) // which fails unless a is on the map
	return w.notice(a, other, w.onMap(at))
}

func (w *Wits) notice(a, other sim.Agent, at terrain.Vec) bool {
	strength, speed := w.shown(other)
	return w.keep(a, sighting{Who: other, At: at, Time: w.world.Now(), Strength: strength, Speed: speed})
}

// keep gives a sighting a's own stance, and stores it unless a has a later one. A full
// map drops allies before others, and then the oldest and the farthest.
func (w *Wits) keep(a sim.Agent, s sighting) (matters bool) {
	me := w.of(a)
	if s.Stance, matters = w.stance(a, s.Who); !matters || s.Who == a {
		return false
	}
	i, found := slices.BinarySearchFunc(me.sightings, s.Who.ID(), func(s sighting, id int64) int { return cmp.Compare(s.Who.ID(), id) })
	if !found {
		me.sightings = slices.Insert(me.sightings, i, s)
	} else if me.sightings[i].Time <= s.Time {
		me.sightings[i] = s
	}
	if len(me.sightings) > maxSightings {
		land, here := w.land(), w.land().Position(a)
		rank := func(s sighting) int {
			if s.Stance == tactics.Ally {
				return 0
			}
			return 1
		}
		i = slices.Index(me.sightings, slices.MinFunc(me.sightings, func(p, q sighting) int {
			return cmp.Or(rank(p)-rank(q), cmp.Compare(p.Time, q.Time), cmp.Compare(land.Distance(here, q.At), land.Distance(here, p.At)))
		}))
		me.sightings = slices.Delete(me.sightings, i, i+1)
	}
	return true
}

// Report tells a listener whom a has on its map, and what ground it has seen, if a's
// voice carries that far. It reports whether it does.
func (w *Wits) Report(a, listener sim.Agent) bool {
	from, to := w.of(a), w.of(listener)
	if a == listener || !w.placed(listener) || !w.inEarshot(a, listener) {
		return false
	}
	for _, s := range from.sightings {
		if w.current(a, s) && w.current(listener, s) {
			w.keep(listener, s)
		}
	}
	to.seen.Merge(from.seen)
	return true
}
