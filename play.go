package folkwork

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// Apply makes an input take effect now, whatever its Time, and logs it. It returns the
// id of the agent that it spawns, if any. An input that cannot apply is refused, and
// changes nothing.
func (r *Run) Apply(in Input) (spawned int64, err error) {
	in.Time = r.Now()
	if in.Edit != "isolate" { // which is to cover this instant's events too
		if err := r.Advance(0); err != nil {
			return 0, err
		} else if r.world.Stopped() {
			return 0, errors.New("the run has ended")
		} else if in, err = r.checked(in); err != nil {
			return 0, err
		} else if change, err := r.prepare(in); err != nil {
			return 0, err
		} else if change == nil {
			return 0, fmt.Errorf("there is no agent %s", in.To)
		}
	}
	if err := r.Send(in); err != nil {
		return 0, err
	}
	r.spawned = 0
	err = r.Advance(0)
	return r.spawned, err
}

func (r *Run) edit(name string, agent int64, args ...any) error {
	_, err := r.Apply(Input{Edit: name, To: strconv.FormatInt(agent, 10), Args: args})
	return err
}

// Ref stands for an agent among an input's arguments, or a call's.
func Ref(agent int64) any { return map[string]any{"agent": agent} }

// Tell sends an agent a message now. Here and below, agent 0 is the world.
func (r *Run) Tell(agent int64, message string, args ...any) error {
	_, err := r.Apply(Input{Message: message, To: strconv.FormatInt(agent, 10), Args: args})
	return err
}

// Set writes a field. Nil gives it its type's first value.
func (r *Run) Set(agent int64, field string, value any) error {
	return r.edit("set", agent, field, value)
}

// Spawn adds an agent that is not on the map, and returns its id.
func (r *Run) Spawn(kind string, fields map[string]any) (int64, error) {
	return r.Apply(Input{Edit: "spawn", To: kind, Args: []any{fields}})
}

// SpawnAt adds an agent at a point. A tile's centre is half a tile in.
func (r *Run) SpawnAt(kind string, fields map[string]any, x, y float64) (int64, error) {
	return r.Apply(Input{Edit: "spawn", To: kind, Args: []any{fields, x, y}})
}

// Remove takes an agent away.
func (r *Run) Remove(agent int64) error { return r.edit("remove", agent) }

// SetTile changes a tile's type. Walkers whose way it cuts find another.
func (r *Run) SetTile(x, y int, to string) error { return r.edit("tile", 0, x, y, to) }

// Place puts an agent at a point, facing the way that it has moved.
func (r *Run) Place(agent int64, x, y float64) error { return r.edit("place", agent, x, y) }

// Drive has an agent stand, and take its course from the host alone. Others sense it
// as before and its handlers still run, but the script cannot start it on an action.
func (r *Run) Drive(agent int64) error { return r.edit("drive", agent) }

// Walk drives an agent along a cheapest way to a point, at its own speed.
func (r *Run) Walk(agent int64, x, y float64) error { return r.edit("walk", agent, x, y) }

// Act starts an agent on one of its actions. A driven one does it once, and then stands.
func (r *Run) Act(agent int64, action string, args ...any) error {
	return r.edit("start", agent, append([]any{action}, args...)...)
}

// Release starts a driven or suspended agent afresh, as a new one of its kind.
func (r *Run) Release(agent int64) error { return r.edit("release", agent) }

// Isolate has a script error suspend only the agent whose callback it was in, from now
// on, and in saves. [Run.Poll] reports each as a [Fault]. A driven agent and the world
// are not suspended: they lose only the handler's call or the action. Errors in setup
// and in the stop condition still fail the run.
func (r *Run) Isolate() error { return r.edit("isolate", 0) }

// heed has a logged input set the run's rules.
func (r *Run) heed(in Input) {
	if in.Edit == "isolate" {
		r.isolated = min(r.isolated, in.Time)
	}
	if in.Edit == "isolate" || in.Edit == "drive" || in.Edit == "walk" {
		r.world.Supervise(r.excuse)
	}
}

// excuse is the run's [sim.Supervisor].
func (r *Run) excuse(failure *sim.Error, adrift bool) bool {
	if r.Now() < r.isolated {
		return false
	}
	a := failure.Agent
	r.report(Event{Type: Fault, Agent: a.ID(), Text: r.scenario.locate(r.session.Explain(failure)).Error()})
	switch {
	case !a.Alive():
	case a.ID() == 0 || a.Pin() != nil:
		if adrift {
			a.Force(a.Pin())
		}
	default:
		a.Force(a.Kind().ActionNamed(words.Suspended))
	}
	return true
}
