package wits

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
)

// BestPlace returns the point worth most to a, within a walking distance of at most
// [MaxRadius]. A draw settles ties.
func (w *Wits) BestPlace(a sim.Agent, radius float64, s *chance.Stream) terrain.Vec {
	checkRadius(radius)
	land := w.land()
	here := land.Position(a)
	m := w.fullMap(a, here)
	worth := func(at terrain.Vec) float64 { return m.At(at) + float64(s.Float64()/1e6) }
	return land.Wrap(land.Mesh(a.Kind()).Best(here, radius, worth))
}

// WalkSafely is [world.Land.Walk] by a way that a's map weights with its dangers.
func (w *Wits) WalkSafely(a sim.Agent, to terrain.Vec, speed float64) sim.Time {
	return w.stalk(a, to, sim.Agent{}, speed)
}

// stalk is WalkSafely that also keeps out of a prey's sight within a's berth, if a knows where the prey is.
func (w *Wits) stalk(a sim.Agent, to terrain.Vec, prey sim.Agent, speed float64) sim.Time {
	land, t := w.land(), w.temper(a)
	here, to := land.Position(a), land.Wrap(to)
	quarry, stalks := w.whereabouts(a, prey)
	m := w.influence(a, here)
	feared := t.Caution > 0 && slices.ContainsFunc(m.Marks, func(mark tactics.Mark) bool { return mark.Stance == tactics.Aggressor })
	if tile, ok := to.Tile(); !feared && !stalks || !ok || !land.Reachable(a, tile) {
		return land.Walk(a, to, speed)
	}
	const startled = 20 // the risk at the prey itself
	turns, found := land.Mesh(a.Kind()).SafePath(here, w.beside(here, to), func(at terrain.Vec) float64 {
		risk := float64(t.Caution * m.Danger(at))
		if at = land.Wrap(at); stalks {
			if gap := land.Distance(at, quarry.At); gap < t.Berth && land.Clear(at, quarry.At) {
				risk += float64(startled * (1 - gap/t.Berth))
			}
		}
		return risk
	})
	if !found {
		turns = []terrain.Vec{to}
	}
	return land.WalkVia(a, turns, speed)
}

// whereabouts returns what a knows of another: what it sees now, or else remembers.
func (w *Wits) whereabouts(a, other sim.Agent) (tactics.Runner, bool) {
	if other == a || w.land().Sees(a, other) {
		return w.runner(other, w.land().Position(other)), true
	}
	for _, s := range w.of(a).sightings {
		if s.Who == other && w.current(a, s) {
			return tactics.Runner{At: s.At, Speed: s.Speed}, true
		}
	}
	return tactics.Runner{}, false
}

// runner returns a at its best speed, where it is as seen from an origin.
func (w *Wits) runner(a sim.Agent, origin terrain.Vec) tactics.Runner {
	_, speed := w.shown(a)
	return tactics.Runner{At: w.beside(origin, w.land().Position(a)), Speed: speed}
}

// foresee returns the game tree of a prey's flight, or nil if a does not know where the
// prey is. The hunters are those given or, in a's own flight, the aggressors on its map.
func (w *Wits) foresee(a, prey sim.Agent, hunters []sim.Agent) *tactics.Tree {
	fugitive, known := w.whereabouts(a, prey)
	if !known {
		return nil
	}
	var runners []tactics.Runner
	for _, s := range w.of(a).sightings {
		if prey == a && s.Stance == tactics.Aggressor && w.current(a, s) {
			runners = append(runners, tactics.Runner{At: w.beside(fugitive.At, s.At), Speed: s.Speed})
		}
	}
	for i := 0; i < len(hunters) && prey != a; i++ {
		runners = append(runners, w.runner(hunters[i], fugitive.At))
	}
	return w.land().Mesh(prey.Kind()).Foresee(fugitive, runners, w.temper(a).Horizon)
}

// Escapes returns the ways out that a foresees, the best first: a prey's from a and the
// allies in earshot or, if a is itself the prey, its own from its aggressors.
func (w *Wits) Escapes(a, prey sim.Agent) []tactics.Escape {
	tree := w.foresee(a, prey, w.band(a))
	if tree == nil {
		return nil
	}
	escapes := tree.Escapes()
	for i := range escapes {
		escapes[i].At = w.land().Wrap(escapes[i].At)
	}
	return escapes
}

// Exits returns the stretches of ground that a must shut to trap a prey. Their tiles may
// lie past a wrapping border.
func (w *Wits) Exits(a, prey sim.Agent) []tactics.Exit {
	if tree := w.foresee(a, prey, w.band(a)); tree != nil {
		return tree.Exits(w.temper(a).Berth)
	}
	return nil
}

// nowhere is a point that there is no way to, so that a walk there fails as others do.
func nowhere() terrain.Vec { return terrain.Vec{X: math.NaN()} }

// TakePost is WalkSafely to the post of a's role, out of its target's sight where it can.
// The stage fails if a has no post.
func (w *Wits) TakePost(a sim.Agent, speed float64) sim.Time {
	if r := w.Role(a); r.Posted {
		return w.stalk(a, r.At, r.Target, speed)
	}
	return w.land().Walk(a, nowhere(), speed)
}

// Evade spends the stage that a is starting on heading for the best of its escapes, and
// the stage fails if it has none. Of those that are about as good it takes the one most
// nearly ahead, or it would dither between them as the hunters follow. The stage's length
// is the caller's to choose, and a speed of 0 means a's [Wits.Pace].
func (w *Wits) Evade(a sim.Agent, speed float64) {
	land, escapes := w.land(), w.foresee(a, a, nil).Escapes()
	here, going := land.Position(a), land.Heading(a)
	goal, straightest := nowhere(), math.Inf(-1)
	for _, e := range escapes {
		way := e.At.Sub(here)
		ahead := way.Dot(going) / way.Length()
		if best := escapes[0].Lead; best-e.Lead <= max(0.05, float64(best/4)) && ahead > straightest {
			goal, straightest = e.At, ahead
		}
	}
	land.Walk(a, goal, w.orPace(a, speed))
}

// Intercept is like Evade, and heads for where a would meet a prey that keeps its course,
// or else for where it last saw it. The stage fails if a does not know where the prey is.
func (w *Wits) Intercept(a, prey sim.Agent, speed float64) {
	land, speed := w.land(), w.orPace(a, speed)
	quarry, known := w.whereabouts(a, prey)
	goal := quarry.At
	if !known {
		goal = nowhere()
	} else if land.Sees(a, prey) {
		me := tactics.Runner{At: w.beside(goal, land.Position(a)), Speed: speed}
		ahead := tactics.Intercept(me, goal, land.Velocity(prey), w.temper(a).Horizon/max(speed, quarry.Speed))
		goal = w.straightRun(a, goal, ahead)
	}
	land.Walk(a, goal, speed)
}

// straightRun returns how far a prey can run from one point towards another, on ground that a can reach.
func (w *Wits) straightRun(a sim.Agent, from, to terrain.Vec) terrain.Vec {
	land, reached := w.land(), from
	for tile := range terrain.Crossings(from, to) {
		at := land.Wrap(terrain.Centre(tile))
		if !land.Reachable(a, tile) || !land.Clear(reached, at) {
			return reached
		}
		reached = at
	}
	if to = land.Wrap(to); land.Clear(reached, to) {
		return to
	}
	return reached
}
