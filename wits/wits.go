package wits

import (
	"fmt"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// Wits are the tactics of one world's agents.
type Wits struct {
	faculty *Faculty
	world   *sim.World
	wits    []*wit // by slot; nil until first changed

	found []sim.Agent
	marks []tactics.Mark
}

// A wit is all that one agent keeps. Its zero value is how an agent starts.
type wit struct {
	spent, aggression float64 // the first is 1 less its energy
	surveyed          bool
	lastSurvey        sim.Time
	sightings         []sighting
	seen              tactics.Seen
	techniques        tactics.Record[technique]
	partners          tactics.Record[belief.Person]
	alliance          *alliance
	role              Role
}

func (w *Wits) temper(a sim.Agent) *temper {
	if !w.faculty.Has(a) {
		failf("%s has no tactics; add its kind to the kinds under tactics", a)
	}
	return w.faculty.tempers[a.Kind().Index()]
}

// of returns a's wit, to be changed.
func (w *Wits) of(a sim.Agent) *wit {
	w.temper(a)
	for a.Slot() >= len(w.wits) {
		w.wits = append(w.wits, nil)
	}
	if w.wits[a.Slot()] == nil {
		w.wits[a.Slot()] = new(wit)
	}
	return w.wits[a.Slot()]
}

func (w *Wits) place() *world.Place {
	if w.faculty.place == nil {
		failf("these tactics need a map, and have been given none")
	}
	return w.faculty.place
}

func (w *Wits) land() *world.Land { return w.place().In(w.world) }

func (w *Wits) placed(a sim.Agent) bool { return w.faculty.place != nil && w.land().Placed(a) }

// beside returns the image of a point that is nearest to another, which on a map that
// wraps may lie past its border.
func (w *Wits) beside(origin, at terrain.Vec) terrain.Vec {
	if m := w.place().Map(); !m.WrapX && !m.WrapY {
		return at
	}
	way := w.land().Offset(w.land().Wrap(origin), w.land().Wrap(at))
	return terrain.Vec{X: origin.X + way.X, Y: origin.Y + way.Y}
}

// believed returns how strong a takes a tie to be, in a layer that may be nil.
func (w *Wits) believed(a sim.Agent, layer *belief.Layer, from, to sim.Agent) float64 {
	if layer == nil {
		return 0
	}
	return w.faculty.minds.Mind(a).Strength(int64(w.world.Now()), belief.Tie{From: minds.Person(from), To: minds.Person(to), Layer: *layer})
}

func failf(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

func checkShare(what string, x float64) {
	if !(x >= 0 && x <= 1) {
		failf("%s must be from 0 to 1, not %v", what, x)
	}
}

func checkRadius(radius float64) {
	if !(radius >= 0 && radius <= MaxRadius) {
		failf("a radius must be from 0 to %d tiles, not %v", MaxRadius, radius)
	}
}

// onMap returns a point carried across the borders that wrap. It must then be on the map.
func (w *Wits) onMap(at terrain.Vec) terrain.Vec {
	at, m := w.land().Wrap(at), w.land().Map()
	if !(at.X >= 0 && at.Y >= 0 && at.X < float64(m.Width()) && at.Y < float64(m.Height())) {
		failf("%v, %v is off the map", at.X, at.Y)
	}
	return at
}
