package wits

import (
	"cmp"
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
)

// A Role is a member's part in its alliance. All but the name may be missing.
type Role struct {
	Name   string
	Target sim.Agent
	// At is the role's post, if it is Posted.
	At     terrain.Vec
	Posted bool
}

// Role returns a's role, which has no name if it has none.
func (w *Wits) Role(a sim.Agent) Role { return w.of(a).role }

// Assign has a give a role to itself or to an ally in earshot, and reports whether it could.
func (w *Wits) Assign(a, member sim.Agent, r Role) bool {
	if r.Name == "" {
		failf("a role needs a name")
	} else if r.Posted {
		r.At = w.onMap(r.At)
	} else {
		r.At = terrain.Vec{}
	}
	if member != a && !slices.Contains(w.AlliesInEarshot(a), member) {
		return false
	}
	w.give(member, r)
	return true
}

func (w *Wits) give(member sim.Agent, r Role) {
	args := []sim.Value{sim.ValueOf(r.Name), r.Target.Value()}
	if r.Posted {
		r.At = w.land().Wrap(r.At)
		args = append(args, sim.Number(r.At.X), sim.Number(r.At.Y))
	}
	w.of(member).role = r
	tell(member, w.faculty.Role, args...)
}

// band returns a, and then those of its allies who are on the map and in earshot.
func (w *Wits) band(a sim.Agent) []sim.Agent {
	return slices.Insert(slices.DeleteFunc(w.AlliesInEarshot(a), func(other sim.Agent) bool { return !w.placed(other) }), 0, a)
}

func (w *Wits) positions(agents []sim.Agent, origin terrain.Vec) (points []terrain.Vec) {
	for _, a := range agents {
		points = append(points, w.beside(origin, w.land().Position(a)))
	}
	return points
}

// send gives a member of a's band a role at a point, and tells it what a knows.
func (w *Wits) send(a, member sim.Agent, name string, target sim.Agent, at terrain.Vec) {
	w.Report(a, member)
	w.give(member, Role{name, target, at, true})
}

// Surround gives a and each ally in earshot a post round a prey, as "chase", "block" or
// "flank". Like the other ways of sharing, it also has a report to each, and returns how
// many got a role. None does if a does not know where the prey is.
func (w *Wits) Surround(a, prey sim.Agent) int {
	band := w.band(a)
	if slices.Contains(band, prey) {
		failf("%s cannot help to surround itself", prey)
	}
	tree := w.foresee(a, prey, band)
	if tree == nil {
		return 0
	}
	if w.land().Sees(a, prey) {
		w.notice(a, prey, w.land().Position(prey))
	}
	for i, post := range tree.Surround(w.temper(a).Berth) {
		w.send(a, band[i], string(post.Role), prey, post.At)
	}
	return len(band)
}

// DivideGround gives each the role "search", with a post in its own sector of the ground
// within a walking distance of at most [MaxRadius].
func (w *Wits) DivideGround(a sim.Agent, radius float64) int {
	checkRadius(radius)
	band, here := w.band(a), w.land().Position(a)
	for _, ally := range band[1:] {
		w.Report(ally, a)
	}
	for i, at := range w.land().Mesh(a.Kind()).Divide(here, radius, w.positions(band, here), w.staleness(a)) {
		w.send(a, band[i], "search", sim.Agent{}, at)
	}
	return len(band)
}

// SplitUp gives each the role "chase", with a prey of its own among those whose whereabouts
// a knows. If there are too few, the rest join in on the nearest.
func (w *Wits) SplitUp(a sim.Agent, prey []sim.Agent) int {
	band, here := w.band(a), w.land().Position(a)
	var known []sim.Agent
	var places []terrain.Vec
	for _, p := range prey {
		if r, ok := w.whereabouts(a, p); ok && len(known) < maxAllies && !slices.Contains(known, p) {
			known, places = append(known, p), append(places, w.beside(here, r.At))
		}
	}
	if known == nil {
		return 0
	}
	from := w.positions(band, here)
	for i, k := range tactics.Match(from, places) {
		if k < 0 {
			k = tactics.Match(from[i:i+1], places)[0]
		}
		w.send(a, band[i], string(tactics.Chase), known[k], places[k])
	}
	return len(band)
}

// FleeTogether gives each the role "flee", with the best escape that a foresees as its post.
func (w *Wits) FleeTogether(a sim.Agent) int { return w.flee(a, false) }

// Scatter gives each the role "scatter", with an escape of its own as its post, as far as
// there are ways that no aggressor can cut off.
func (w *Wits) Scatter(a sim.Agent) int { return w.flee(a, true) }

func (w *Wits) flee(a sim.Agent, scatter bool) int {
	escapes := w.foresee(a, a, nil).Escapes()
	if escapes == nil {
		return 0
	}
	band, name, ways := w.band(a), "flee", 1
	if scatter {
		name, ways = "scatter", slices.IndexFunc(escapes, func(e tactics.Escape) bool { return e.Lead < min(0, escapes[0].Lead) })
		ways = cmp.Or(max(ways, 0), len(escapes))
	}
	goals := make([]terrain.Vec, len(band))
	for i := range goals {
		goals[i] = escapes[i%ways].At
	}
	for i, k := range tactics.Match(w.positions(band, w.land().Position(a)), goals) {
		w.send(a, band[i], name, sim.Agent{}, goals[k])
	}
	return len(band)
}
