package protocol

import (
	"cmp"
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// bodyOf tells where an agent is, and what it senses there. The nearest come first.
func (l live) bodyOf(a sim.Agent) []entry {
	if l.land == nil || a.ID() == 0 || !l.land.Placed(a) {
		return []entry{}
	}
	land, here := l.land, l.land.Position(a)
	nearestFirst := func(others []sim.Agent) object {
		slices.SortStableFunc(others, func(a, b sim.Agent) int {
			return cmp.Compare(land.Distance(here, land.Position(a)), land.Distance(here, land.Position(b)))
		})
		return crowd(others)
	}
	body := []entry{{"at", point(here)}}
	add := func(name string, applies bool, value any) {
		if applies {
			body = append(body, entry{name, value})
		}
	}
	if site := land.SiteAt(here); site.Alive() && site != a {
		add("in", true, actorOf(site))
	}
	if carrier := land.Carrier(a); carrier.Alive() {
		add("carried by", true, actorOf(carrier))
		return body
	}
	add("carries", len(land.Carried(a)) > 0, crowd(land.Carried(a)))
	add("says", land.Speech(a) != "", land.Speech(a))
	add("thinking", land.Thinking(a), true)
	if own := l.place.Body(a.Kind()); !own.Object {
		heard, smells := land.Audible(nil, a, nil), []entry{}
		for _, s := range land.Smells(nil, a) {
			smells = append(smells, entry{s.Scent, figure(s.Strength)})
		}
		add("sees", own.Sight.Of(a) > 0, nearestFirst(land.Visible(nil, a, nil)))
		add("hears", len(heard) > 0, nearestFirst(heard))
		add("smells", len(smells) > 0, object{"entries": smells, "more": 0})
	}
	return body
}

// tacticsOf tells of an agent's alliance, and of those whom it remembers seeing.
func (l live) tacticsOf(a sim.Agent) []entry {
	faculty, all := l.lua.Spec().Tactics.Faculty, []entry{}
	if faculty == nil || !faculty.Has(a) {
		return all
	}
	wits := faculty.In(l.world)
	if alliance, ok := wits.Alliance(a); ok {
		members := slices.Insert(wits.Allies(alliance.Leader), 0, alliance.Leader)
		all = append(all, entry{"goal", alliance.Goal}, entry{"alliance", crowd(members)})
		if alliance.Target.Alive() {
			all = append(all, entry{"target", actorOf(alliance.Target)})
		}
		if role := wits.Role(a); role.Posted {
			all = append(all, entry{"role", role.Name}, entry{"post", point(role.At)})
		} else if role.Name != "" {
			all = append(all, entry{"role", role.Name})
		}
	}
	if l.land == nil || !l.land.Placed(a) {
		return all
	}
	if sightings := wits.Sightings(a); len(sightings) > 0 {
		var places []entry
		for _, s := range sightings[:min(len(sightings), maxItems)] {
			places = append(places, entry{actorOf(s.Who), point(s.At)})
		}
		all = append(all, entry{"last saw", object{"entries": places, "more": len(sightings) - len(places)}})
	}
	return all
}

func point(at terrain.Vec) object { return object{"x": figure(at.X), "y": figure(at.Y)} }

// crowd lists agents as a describer would.
func crowd(agents []sim.Agent) object {
	items := []actor{}
	for _, a := range agents[:min(len(agents), maxItems)] {
		items = append(items, actorOf(a))
	}
	return object{"items": items, "more": len(agents) - len(items)}
}
