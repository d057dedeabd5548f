package folkwork

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"unicode/utf8"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// An Input comes from outside the world: a message, such as a key or a bid, or an edit.
// It applies after every event that is due by its time, and after earlier inputs.
type Input struct {
	Time sim.Time
	// To is "world" (the default), an agent's id, a field of the world that holds an
	// agent, or a kind, for all of its agents. If nobody is there, the input is dropped.
	To string
	// An input has either a Message or an Edit: set, spawn, remove, tile, layer, place,
	// drive, walk, start, release, isolate or wait. The manual gives their arguments.
	Message, Edit string
	// Args are nil, bools, finite numbers, strings, and slices and string-keyed maps of
	// those. A map whose only key is "agent" stands for an agent: its value is an id, or a field
	// of the world that holds one.
	Args []any
}

// Send logs an input, which applies when the run reaches its time. That may be
// now, and not before. An edit that cannot be made then is an error of the run's.
func (r *Run) Send(in Input) error {
	in, err := r.checked(in)
	if err != nil {
		return err
	}
	at := sort.Search(len(r.inputs), func(i int) bool { return r.inputs[i].Time > in.Time })
	r.inputs = slices.Insert(r.inputs, at, in)
	r.heed(in)
	return nil
}

// Inputs returns the log of inputs, applied or not. Sending them to a new run with
// the same seed replays this one.
func (r *Run) Inputs() []Input { return slices.Clone(r.inputs) }

// checked returns an input with its own plain copy of the arguments, or says why it could
// never apply.
func (r *Run) checked(in Input) (_ Input, err error) {
	var e edit
	if in.Edit == "" {
		_, err = r.scenario.built.Script.Message(in.Message)
	} else if e, err = editNamed(in.Edit); in.Message != "" {
		err = errors.New("an input is either a message or an edit")
	}
	if err != nil {
		return in, err
	} else if in.Time < r.Now() || in.Time == sim.Forever {
		return in, fmt.Errorf("the input is for %v, and the run is already at %v", in.Time, r.Now())
	}
	var o order
	if o.agent, o.kind, err = r.recipient(in.To); err != nil {
		return in, err
	} else if in.Args, err = plainList(in.Args); err != nil {
		return in, err
	} else if err := r.checkAgents(in.Args); err != nil || in.Edit == "" {
		return in, err
	}
	o.args = r.values(in.Args)
	return in, e.fits(r, o)
}

// prepare returns the change that a checked input makes now, or nil if nobody is there.
func (r *Run) prepare(in Input) (func(), error) {
	o := order{args: r.values(in.Args)}
	if o.agent, o.kind, _ = r.recipient(in.To); o.kind == nil && !o.agent.Alive() {
		return nil, nil
	} else if in.Edit != "" {
		e, _ := editNamed(in.Edit)
		if err := e.fits(r, o); err != nil { // a field of the world may have come to hold the world
			return nil, err
		}
		return e.check(r, o)
	}
	msg, _ := r.scenario.built.Script.Message(in.Message)
	if o.kind != nil {
		return func() { r.world.Broadcast(o.kind, msg, o.args...) }, nil
	}
	return func() { o.agent.Send(msg, o.args...) }, nil
}

func (r *Run) apply(in Input) {
	change, err := r.prepare(in)
	if err != nil {
		err = fmt.Errorf("the input for %v cannot apply: %w", in.Time, err)
		if r.Now() < r.isolated {
			r.err = err
		} else {
			r.report(Event{Type: Fault, Text: err.Error()})
		}
	} else if change != nil {
		if r.applying != nil {
			r.applying(in)
		}
		if r.fail(r.world.Do(change)); in.Edit != "" && r.err == nil {
			r.fail(r.world.Recheck())
		}
	}
}

func (r *Run) recipient(to string) (sim.Agent, *sim.Kind, error) {
	m := r.world.Model()
	if to == "" || to == "world" {
		return r.world.Self(), nil, nil
	} else if id, err := strconv.ParseInt(to, 10, 64); err == nil && id >= 0 {
		return r.world.Find(id), nil, nil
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

// agentIn returns the agent that a plain map stands for, if it stands for one.
func (r *Run) agentIn(x map[string]any) (a sim.Agent, ok bool, err error) {
	if len(x) != 1 {
		return a, false, nil
	}
	switch who := x["agent"].(type) {
	case float64:
		if math.Abs(who) < 1<<32 {
			return r.world.Find(int64(who)), true, nil
		}
	case string:
		a, kind, err := r.recipient(who)
		if err != nil || kind != nil {
			err = fmt.Errorf("the agent %q is not an id, or a field of the world that holds an agent", who)
		}
		return a, true, err
	}
	return a, false, nil
}

// checkAgents looks through a plain value for agents that could never be found.
func (r *Run) checkAgents(x any) (err error) {
	items, _ := x.([]any)
	if record, ok := x.(map[string]any); ok {
		_, _, err = r.agentIn(record)
		for _, key := range slices.Sorted(maps.Keys(record)) {
			items = append(items, record[key])
		}
	}
	for i := 0; i < len(items) && err == nil; i++ {
		err = r.checkAgents(items[i])
	}
	return err
}

func plainList(args []any) ([]any, error) {
	if len(args) == 0 {
		return nil, nil
	}
	copied, err := plain(args, 0)
	list, _ := copied.([]any)
	return list, err
}

// plain copies a value as JSON would give it back, so that a written log replays exactly.
func plain(x any, depth int) (_ any, err error) {
	switch v := reflect.ValueOf(x); {
	case depth > 16:
		return nil, errors.New("the arguments are nested too deep")
	case x == nil:
		return nil, nil
	case v.Kind() == reflect.Bool:
		return v.Bool(), nil
	case v.Kind() == reflect.String && utf8.ValidString(v.String()):
		return v.String(), nil
	case v.CanFloat() || v.CanInt() || v.CanUint():
		if n := v.Convert(reflect.TypeFor[float64]()).Float(); !math.IsNaN(n) && !math.IsInf(n, 0) {
			return n, nil
		}
	case v.Kind() == reflect.Slice:
		list := make([]any, v.Len())
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = plain(v.Index(i).Interface(), depth+1)
		}
		return list, err
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		record := make(map[string]any, v.Len())
		for entry := v.MapRange(); entry.Next() && err == nil; {
			if _, err = plain(entry.Key().Interface(), depth); err == nil {
				record[entry.Key().String()], err = plain(entry.Value().Interface(), depth+1)
			}
		}
		return record, err
	}
	return nil, fmt.Errorf("an argument cannot be the %T %.40q", x, fmt.Sprint(x))
}

func (r *Run) values(args []any) []sim.Value {
	values := make([]sim.Value, len(args))
	for i, arg := range args {
		values[i] = r.value(arg)
	}
	return values
}

// value brings a plain value into the world. A list with gaps becomes a map.
func (r *Run) value(x any) sim.Value {
	table := sim.NewList()
	switch x := x.(type) {
	case []any:
		for i, item := range x {
			_ = table.Set(sim.ValueOf(i+1), r.value(item)) // a table with no type takes anything
		}
	case map[string]any:
		if a, ok, _ := r.agentIn(x); ok {
			return a.Value()
		}
		for _, key := range slices.Sorted(maps.Keys(x)) {
			_ = table.Set(sim.ValueOf(key), r.value(x[key]))
		}
	default:
		return sim.ValueOf(x)
	}
	return sim.ValueOf(table)
}
