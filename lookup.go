package folkwork

import (
	"errors"
	"fmt"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// None of the methods in this file changes the run, even when it fails.

// living returns the agent with an id, once setup has run.
func (r *Run) living(id int64) (sim.Agent, error) {
	if err := r.begin(); err != nil {
		return sim.Agent{}, err
	} else if a := r.world.Find(id); a.Alive() {
		return a, nil
	}
	return sim.Agent{}, fmt.Errorf("there is no agent %d", id)
}

// Get returns a copy of a field. It also reads what a script can, such as "action",
// "x" or "saying". For "person" it gives an id for [Run.Person].
func (r *Run) Get(agent int64, field string) (sim.Value, error) {
	a, err := r.living(agent)
	if err != nil {
		return sim.Value{}, err
	} else if f := a.Kind().FieldNamed(field); f != nil && f.Get(a).Table() == nil {
		return f.Get(a), nil
	}
	return r.located(r.session.Property(a, field))
}

// Call returns the answer of one of the script's functions or the engine's words, which
// may only read. The name may lead through tables, as "smith.price" does. The arguments
// are as an [Input]'s, and several answers come as a list.
func (r *Run) Call(function string, args ...any) (sim.Value, error) {
	args, err := plainList(args)
	if err == nil {
		err = r.begin()
	}
	if err != nil {
		return sim.Value{}, err
	}
	return r.located(r.session.Call(function, r.values(args)))
}

// Person returns a record of somebody in the society: their attributes, "agent", "story",
// and "ties", each with its "person", "relation", "strength" and "since".
func (r *Run) Person(id int64) (sim.Value, error) {
	if err := r.begin(); err != nil {
		return sim.Value{}, err
	}
	return r.located(r.session.Person(id))
}

// Beliefs lists the ties of a layer that an agent believes in, each with its "from", "to"
// and "strength". For one tie, or what lies behind it, call the word belief or evidence.
func (r *Run) Beliefs(agent int64, layer string) (sim.Value, error) {
	a, err := r.living(agent)
	if err != nil {
		return sim.Value{}, err
	}
	return r.located(r.session.Beliefs(a, layer))
}

// Map returns the tiles and layers as they now are, for reading only, or nil if there is
// no map. It is valid until the run is next advanced or edited.
func (r *Run) Map() *terrain.Map {
	if r.session.Land() == nil || r.begin() != nil {
		return nil
	}
	return r.session.Land().Map()
}

// Path returns the turning points of the walk that an agent of a kind would take, and
// its cost, which is the seconds taken at a speed of 1. It is empty if there is no way.
func (r *Run) Path(kind string, from, to terrain.Vec) (points []terrain.Vec, cost float64, err error) {
	k, err := r.kindNamed(kind)
	if err != nil {
		return nil, 0, err
	} else if k == nil || r.session.Land() == nil {
		return nil, 0, errors.New("a path needs a kind and a map")
	}
	for _, end := range [...]terrain.Vec{from, to} {
		if _, err := r.tileAt(end); err != nil {
			return nil, 0, err
		}
	}
	points, cost, _ = r.session.Land().Path(nil, k, from, to)
	return points, cost, nil
}
