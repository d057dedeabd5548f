package folkwork

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"sort"
	"strconv"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// An Input is a message from outside the world: a key, a bid. It applies after every
// event that is due by its time, and after earlier inputs.
type Input struct {
	Time sim.Time
	// To is "world" (the default), an agent's id, a field of the world that holds an
	// agent, or a kind, for all of its agents. If nobody is there, the input is dropped.
	To      string
	Message string
	// Args are nil, bools, numbers, strings, and []any and map[string]any of those.
	// A map whose only key is "agent" stands for the agent with that id.
	Args []any
}

// Send logs an input, which applies when the run reaches its time. That may be
// now, and not before.
func (r *Run) Send(in Input) error {
	if _, err := r.scenario.built.Script.Message(in.Message); err != nil {
		return err
	} else if in.Time < r.Now() || in.Time == sim.Forever {
		return fmt.Errorf("the input is for %v, and the run is already at %v", in.Time, r.Now())
	} else if _, _, err := r.recipient(in.To); err != nil {
		return err
	} else if _, err := r.value(in.Args, 0); err != nil {
		return err
	}
	at := sort.Search(len(r.inputs), func(i int) bool { return r.inputs[i].Time > in.Time })
	r.inputs = slices.Insert(r.inputs, at, in)
	return nil
}

// Inputs returns the log of inputs, applied or not. Sending them to a new run with
// the same seed replays this one.
func (r *Run) Inputs() []Input { return slices.Clone(r.inputs) }

func (r *Run) apply(in Input) {
	msg, _ := r.scenario.built.Script.Message(in.Message) // Send has checked it all
	to, kind, _ := r.recipient(in.To)
	args := make([]sim.Value, len(in.Args))
	for i, arg := range in.Args {
		args[i], _ = r.value(arg, 0)
	}
	r.fail(r.world.Do(func() {
		if kind != nil {
			r.world.Broadcast(kind, msg, args...)
		} else {
			to.Send(msg, args...)
		}
	}))
}

func (r *Run) recipient(to string) (sim.Agent, *sim.Kind, error) {
	m := r.world.Model()
	if to == "" || to == "world" {
		return r.world.Self(), nil, nil
	} else if id, err := strconv.ParseUint(to, 10, 32); err == nil {
		return r.world.Find(int64(id)), nil, nil
	}
	var names []string
	for _, f := range m.World().Fields() {
		if f.Type().Form != sim.AgentForm {
			continue
		} else if to == f.Name() || to == "world."+f.Name() {
			return f.Get(r.world.Self()).Agent(), nil, nil
		}
		names = append(names, f.Name())
	}
	for _, k := range m.Kinds() {
		if k.Name() == to {
			return sim.Agent{}, k, nil
		}
		names = append(names, k.Name())
	}
	return sim.Agent{}, nil, fmt.Errorf("%q is not an id, a kind, or a field of the world that holds an agent%s", to, problem.Hint(to, names))
}

func (r *Run) value(x any, depth int) (v sim.Value, err error) {
	table := sim.NewList()
	put := func(key, item any) {
		if err == nil {
			if v, err = r.value(item, depth+1); err == nil {
				err = table.Set(sim.ValueOf(key), v)
			}
		}
	}
	if depth > 16 {
		return v, fmt.Errorf("an input's arguments are nested too deep")
	}
	switch x := x.(type) {
	case nil, bool, string:
		return sim.ValueOf(x), nil
	case []any:
		for i, item := range x {
			put(i+1, item)
		}
	case map[string]any:
		if id, ok := number(x["agent"]); ok && len(x) == 1 && math.Abs(id) < 1<<32 {
			return r.world.Find(int64(id)).Value(), nil
		}
		for _, key := range slices.Sorted(maps.Keys(x)) {
			put(key, x[key])
		}
	default:
		if n, ok := number(x); ok {
			return sim.Number(n), nil
		}
		return v, fmt.Errorf("an input cannot carry a %T", x)
	}
	return sim.ValueOf(table), err
}

func number(x any) (float64, bool) {
	if v := reflect.ValueOf(x); v.CanFloat() || v.CanInt() || v.CanUint() {
		return v.Convert(reflect.TypeFor[float64]()).Float(), true
	}
	return 0, false
}
