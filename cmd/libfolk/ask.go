package main

// #include "glue.h"
import "C"

import (
	"fmt"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// ask gives the answer to a question as JSON.
func ask(handle C.folk_world, result *text, question func(*folkwork.Run) (sim.Value, error)) C.folk_status {
	give(result, nil)
	return withRun(handle, false, func(w *world, run *folkwork.Run) error {
		value, err := question(run)
		if err != nil {
			return err
		}
		encoded, err := value.MarshalJSON()
		give(result, w.answer.fill(encoded))
		return err
	})
}

//export folk_get
func folk_get(handle C.folk_world, agent C.uint32_t, field text, value *text) C.folk_status {
	return ask(handle, value, func(run *folkwork.Run) (sim.Value, error) {
		return run.Get(int64(agent), C.GoString(field))
	})
}

//export folk_get_number
func folk_get_number(handle C.folk_world, agent C.uint32_t, field text, number *C.double) C.folk_status {
	give(number, 0)
	return withRun(handle, false, func(_ *world, run *folkwork.Run) error {
		value, err := run.Get(int64(agent), C.GoString(field))
		switch value.Form() {
		case sim.NoForm:
		case sim.NumberForm:
			give(number, C.double(value.Number()))
		case sim.AgentForm:
			give(number, C.double(value.Agent().ID()))
		case sim.BoolForm:
			if value.Bool() {
				give(number, 1)
			}
		default:
			return fmt.Errorf("%s is %.80v, which is not a number", C.GoString(field), value)
		}
		return err
	})
}

//export folk_call
func folk_call(handle C.folk_world, function, args text, value *text) C.folk_status {
	return ask(handle, value, func(run *folkwork.Run) (sim.Value, error) {
		list, err := readArgs(args)
		if err != nil {
			return sim.Value{}, err
		}
		return run.Call(C.GoString(function), list...)
	})
}

//export folk_person
func folk_person(handle C.folk_world, person C.uint32_t, value *text) C.folk_status {
	return ask(handle, value, func(run *folkwork.Run) (sim.Value, error) { return run.Person(int64(person)) })
}

//export folk_beliefs
func folk_beliefs(handle C.folk_world, agent C.uint32_t, layer text, value *text) C.folk_status {
	return ask(handle, value, func(run *folkwork.Run) (sim.Value, error) {
		return run.Beliefs(int64(agent), C.GoString(layer))
	})
}

//export folk_path
func folk_path(handle C.folk_world, kind text, from, to C.folk_point,
	points *C.folk_point, capacity C.size_t, count *C.size_t, cost *C.double) C.folk_status {
	give(count, 0)
	give(cost, 0)
	vec := func(p C.folk_point) terrain.Vec { return terrain.Vec{X: float64(p.x), Y: float64(p.y)} }
	return withRun(handle, false, func(_ *world, run *folkwork.Run) error {
		return fill(points, capacity, count, func(dst []terrain.Vec) (int, error) {
			way, seconds, err := run.Path(C.GoString(kind), vec(from), vec(to))
			copy(dst, way)
			give(cost, C.double(seconds))
			return len(way), err
		})
	})
}

//export folk_digest
func folk_digest(handle C.folk_world, digest *text) C.folk_status {
	give(digest, nil)
	return withRun(handle, false, func(w *world, run *folkwork.Run) error {
		give(digest, w.answer.fill([]byte(run.Digest())))
		return nil
	})
}

//export folk_request
func folk_request(handle C.folk_world, request text, result *text) C.folk_status {
	give(result, nil)
	return with(handle, func(w *world) error {
		answer, err := w.client.Ask([]byte(C.GoString(request)))
		if err == nil {
			give(result, w.answer.fill(answer))
		}
		return err
	})
}
