package folkwork

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// An edit is a change that an [Input] can make.
type edit struct {
	name   string
	target target
	// usage names the arguments, which are numbers unless [takes] says otherwise.
	usage    string
	needsMap bool
	// check says why the change cannot be made to the world as it stands, and otherwise
	// returns it. It changes nothing itself.
	check func(r *Run, o order) (func(), error)
}

// A target is what an edit's To may name.
type target int

const (
	nobody target = iota
	anAgent
	anAgentOrTheWorld
	aKind
)

// An order is an edit's input, with its names looked up.
type order struct {
	agent sim.Agent
	kind  *sim.Kind
	args  []sim.Value
}

func edits() [12]edit {
	nothing := func(*Run, order) (func(), error) { return func() {}, nil }
	return [...]edit{
		{"set", anAgentOrTheWorld, "field value", false, checkSet},
		{"spawn", aKind, "fields? x? y?", false, checkSpawn},
		{"remove", anAgent, "", false, func(_ *Run, o order) (func(), error) { return o.agent.Remove, nil }},
		{"tile", nobody, "x y type", true, checkTile},
		{"layer", nobody, "layer x y number", true, checkLayer},
		{"place", anAgent, "x y", true, checkPlace},
		{"drive", anAgent, "", false, func(_ *Run, o order) (func(), error) { return driving(o.agent), nil }},
		{"walk", anAgent, "x y speed?", true, checkWalk},
		{"start", anAgentOrTheWorld, "action …", false, checkStart},
		{"release", anAgent, "", false, checkRelease},
		{"isolate", nobody, "", false, nothing}, // it takes effect as it is logged
		{"wait", nobody, "", false, nothing},
	}
}

func editNamed(name string) (edit, error) {
	all := edits()
	for _, e := range all {
		if e.name == name {
			return e, nil
		}
	}
	var names []string
	for _, e := range all {
		names = append(names, e.name)
	}
	return edit{}, fmt.Errorf("there is no edit %q%s", name, problem.Hint(name, names))
}

// fits says why an order could never be carried out, whatever the state of the world.
func (e edit) fits(r *Run, o order) error {
	switch self := o.agent == r.world.Self(); {
	case e.needsMap && r.session.Land() == nil:
		return fmt.Errorf("%s needs a map, and the scenario has none", e.name)
	case e.target == aKind && o.kind == nil:
		return fmt.Errorf("%s must be addressed to a kind", e.name)
	case e.target == nobody && !self:
		return fmt.Errorf("%s is for the whole world, and takes no agent", e.name)
	case e.target != aKind && o.kind != nil, e.target == anAgent && self:
		return fmt.Errorf("%s must be addressed to one agent", e.name)
	}
	given, fine := o.args, true
	for name := range strings.FieldsSeq(e.usage) {
		name, optional := strings.CutSuffix(name, "?")
		if name == "…" {
			given = nil
		} else if len(given) > 0 {
			fine, given = fine && takes(name, given[0].Form()), given[1:]
		} else {
			fine = fine && optional
		}
	}
	if !fine || len(given) > 0 {
		return fmt.Errorf("the arguments of %s are [%s], not %v", e.name, strings.ReplaceAll(e.usage, " ", ", "), sim.NewList(o.args...))
	}
	return nil
}

// takes reports whether an edit's argument may have a form.
func takes(argument string, form sim.Form) bool {
	switch argument {
	case "value":
		return true
	case "field", "type", "layer", "action":
		return form == sim.StringForm
	case "fields":
		return form == sim.NoForm || form >= sim.ListForm
	}
	return form == sim.NumberForm
}

func (o order) point(i int) terrain.Vec {
	return terrain.Vec{X: o.args[i].Number(), Y: o.args[i+1].Number()}
}

func fieldNamed(k *sim.Kind, name string) (*sim.Field, error) {
	if f := k.FieldNamed(name); f != nil {
		return f, nil
	}
	var names []string
	for _, f := range k.Fields() {
		names = append(names, f.Name())
	}
	return nil, fmt.Errorf("%s has no field %q%s", k.Name(), name, problem.Hint(name, names))
}

// setter checks a value for a field, and returns what stores it.
func setter(k *sim.Kind, name string, v sim.Value) (func(sim.Agent), error) {
	f, err := fieldNamed(k, name)
	if err != nil {
		return nil, err
	} else if v, err = f.Type().Conform(v); err != nil {
		return nil, fmt.Errorf("%s.%s: %w", k.Name(), name, err)
	}
	return func(a sim.Agent) { _ = f.Set(a, v) }, nil // it conforms
}

func checkSet(_ *Run, o order) (func(), error) {
	set, err := setter(o.agent.Kind(), o.args[0].Text(), o.args[1])
	return func() { set(o.agent) }, err
}

func checkSpawn(r *Run, o order) (func(), error) {
	fields, land := map[string]sim.Value{}, r.session.Land()
	if len(o.args) > 0 && o.args[0].Table() != nil {
		for name, v := range o.args[0].Table().All() {
			fields[name.Text()] = v
		}
	}
	var steps []func(sim.Agent)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		set, err := setter(o.kind, name, fields[name])
		if err != nil {
			return nil, err
		}
		steps = append(steps, set)
	}
	if len(o.args) == 2 || len(o.args) == 3 && land == nil {
		return nil, errors.New("to be spawned at a point, an agent needs both x and y, and a map")
	} else if len(o.args) == 3 {
		if err := land.Fits(o.kind, o.point(1)); err != nil {
			return nil, err
		}
		steps = append(steps, func(a sim.Agent) { land.Place(a, o.point(1)) })
	}
	return func() {
		a := r.world.Spawn(o.kind)
		r.spawned = a.ID()
		for _, step := range steps {
			step(a)
		}
	}, nil
}

// tileAt returns the tile that holds a point, or says that it is off the map.
func (r *Run) tileAt(at terrain.Vec) (image.Point, error) {
	if math.Abs(at.X) < 1<<29 && math.Abs(at.Y) < 1<<29 {
		if tile, ok := r.session.Land().Map().Wrap(image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y)))); ok {
			return tile, nil
		}
	}
	return image.Point{}, fmt.Errorf("%v, %v is off the map", at.X, at.Y)
}

func checkTile(r *Run, o order) (func(), error) {
	land, name := r.session.Land(), o.args[2].Text()
	to, ok := land.Map().TypeNamed(name)
	if !ok {
		var names []string
		for _, t := range land.Map().Types() {
			names = append(names, t.Name)
		}
		return nil, fmt.Errorf("there is no type of tile %q%s", name, problem.Hint(name, names))
	}
	tile, err := r.tileAt(o.point(0))
	return func() { land.SetTile(tile, to) }, err
}

func checkLayer(r *Run, o order) (func(), error) {
	land, name := r.session.Land(), o.args[0].Text()
	if land.Map().Layer(name) == nil {
		return nil, fmt.Errorf("the map has no layer %q", name)
	}
	tile, err := r.tileAt(o.point(1))
	return func() { land.SetNumber(name, tile, o.args[3].Number()) }, err
}

func checkPlace(r *Run, o order) (func(), error) {
	land, a, at := r.session.Land(), o.agent, r.session.Land().Wrap(o.point(0))
	return func() {
		var way terrain.Vec
		if land.Placed(a) {
			way = land.Offset(land.Position(a), at)
		}
		land.Place(a, at)
		land.Face(a, terrain.Vec{X: at.X + way.X, Y: at.Y + way.Y})
	}, land.Fits(a.Kind(), at)
}

// driving returns the change that has the host drive an agent, with a first order.
func driving(a sim.Agent, order ...sim.Value) func() {
	return func() { a.Force(a.Kind().ActionNamed(words.Driven), order...) }
}

func checkWalk(r *Run, o order) (func(), error) {
	land, a := r.session.Land(), o.agent
	own := r.session.Place().Body(a.Kind()).Speed
	speed := sim.Number(own.Value)
	if len(o.args) == 3 {
		speed = o.args[2]
	} else if own.Field != nil {
		speed = own.Field.Get(a)
	}
	switch {
	case !land.Placed(a) || land.Carrier(a).Alive():
		return nil, fmt.Errorf("%s cannot walk, since it is being carried or is not on the map", a)
	case !(speed.Number() > 0 && speed.Number() <= 1e12):
		return nil, fmt.Errorf("%s cannot walk at a speed of %v", a, speed)
	}
	_, err := r.tileAt(o.point(0))
	return driving(a, o.args[0], o.args[1], speed), err
}

func checkStart(r *Run, o order) (func(), error) {
	a := o.agent
	action, err := r.session.Action(a.Kind(), o.args[0].Text())
	switch pin := a.Pin(); {
	case pin == nil:
		return func() { a.Start(action, o.args[1:]...) }, err
	case pin.Name == words.Driven:
		return driving(a, o.args...), err
	}
	return func() { a.Force(action, o.args[1:]...) }, err
}

func checkRelease(_ *Run, o order) (func(), error) {
	return func() {
		if o.agent.Pin() != nil {
			o.agent.Force(o.agent.Kind().Start)
		}
	}, nil
}
