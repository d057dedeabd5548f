package world

import (
	"slices"

	"github.com/folkwork/folkwork/sim"
)

// armsLength takes in the tiles next to an agent's.
const armsLength = 1.5

// PickUp has a take an object along, and reports whether it could: the object must be
// within 1.5 tiles, and not in other hands. One that is not on the map is simply given.
func (l *Land) PickUp(a, object sim.Agent) bool {
	here := l.Position(a)
	if !l.mover(object.Kind()).Object || l.mover(a.Kind()).Object {
		failf("%s cannot pick up %s: only objects are carried, and they carry nothing", a, object)
	} else if !l.Placed(object) {
		l.Place(object, here)
	}
	b := l.bodyOf(object)
	if b.carried || l.Distance(here, l.Position(object)) > armsLength {
		return false
	} else if b.walking {
		object.EndStage(sim.Failed)
	}
	own := l.bodyOf(a).aware()
	b.aware().carrier, b.carried, own.load = a, true, append(own.load, object)
	l.file(object, b)
	tell(object, l.place.PickedUp, a.Value())
	return true
}

// Drop leaves an object where its carrier is, and reports whether it had one. An agent
// that is removed drops all that it carries.
func (l *Land) Drop(object sim.Agent) bool {
	b := l.bodyOf(object)
	if !b.carried {
		return false
	}
	carrier := b.carrier
	own := l.bodyOf(carrier)
	own.load = slices.DeleteFunc(own.load, func(other sim.Agent) bool { return other == object })
	b.at, b.carrier, b.carried = l.Position(carrier), sim.Agent{}, false
	l.file(object, b)
	tell(object, l.place.Dropped, carrier.Value())
	return true
}

// Carrier returns who has an object, or nobody.
func (l *Land) Carrier(object sim.Agent) sim.Agent {
	if !l.Placed(object) || !l.bodyOf(object).carried {
		return sim.Agent{}
	}
	return l.bodyOf(object).carrier
}

// Carried returns what a carries, in the order of picking up, for reading only.
func (l *Land) Carried(a sim.Agent) []sim.Agent {
	if m := l.bodyOf(a).mind; m != nil {
		return m.load
	}
	return nil
}
