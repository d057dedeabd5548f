package plan

import (
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/sim"
)

// Bounds on one search. A branch that goes deeper is abandoned, and a search that
// tries more fails the run.
const (
	maxDepth = 10_000
	maxTries = 100_000
)

// A Task is something to be done: an action, or a task that methods break down.
type Task struct {
	Name string
	Args []sim.Value
}

// An HTN is a hierarchical task network. S is what the agent imagines as it looks
// ahead; the functions must not change an S that they are given.
type HTN[S any] struct {
	// Goal gives the task to plan for, and State the present as an S.
	Goal  func(me sim.Agent) Task
	State func(me sim.Agent) S
	// Methods has, for each compound task, the ways to do it, best first. Each gives
	// the subtasks, or false if it does not apply.
	Methods map[string][]func(me sim.Agent, s S, args []sim.Value) ([]Task, bool)
	// Effects gives the state after an action, or false if the action cannot be done.
	// An action that is not here can always be done, and changes nothing.
	Effects map[string]func(me sim.Agent, s S, args []sim.Value) (S, bool)
	// Otherwise is the action for when there is no plan, after which the agent tries
	// again. Without one it rests.
	Otherwise string
}

// Plan returns the first list of actions that achieves the goal, trying methods in
// order and backtracking.
func (h *HTN[S]) Plan(me sim.Agent) ([]Task, bool) {
	search := search[S]{HTN: h, me: me}
	ok := search.do(h.State(me), &agenda{task: h.Goal(me)}, 0)
	return search.plan, ok
}

// An agenda is the tasks still to plan for, which branches share.
type agenda struct {
	task Task
	rest *agenda
}

type search[S any] struct {
	*HTN[S]
	me    sim.Agent
	plan  []Task
	tries int
}

func (s *search[S]) do(state S, todo *agenda, depth int) bool {
	if todo == nil || depth > maxDepth {
		return todo == nil
	}
	if s.tries++; s.tries > maxTries {
		panic(fmt.Errorf("%s has tried %d tasks without finding a plan; does a task lead back to itself for ever?", s.me, maxTries))
	}
	methods, compound := s.Methods[todo.task.Name]
	if !compound {
		after, possible := s.apply(s.me, state, todo.task)
		if s.plan = append(s.plan, todo.task); possible && s.do(after, todo.rest, depth+1) {
			return true
		}
		s.plan = s.plan[:len(s.plan)-1]
	}
	for _, method := range methods {
		subtasks, applies := method(s.me, state, todo.task.Args)
		next := todo.rest
		for _, task := range slices.Backward(subtasks) {
			next = &agenda{task, next}
		}
		if applies && s.do(state, next, depth+1) {
			return true
		}
	}
	return false
}

func (h *HTN[S]) apply(me sim.Agent, state S, task Task) (S, bool) {
	if effect := h.Effects[task.Name]; effect != nil {
		return effect(me, state, task.Args)
	}
	return state, true
}

// Planner returns a planner that follows h's plans, and keeps them in plans. It
// plans again when a plan is used up, when an action fails, is interrupted or is
// replaced, and when the next action can no longer be done.
func (h *HTN[S]) Planner(plans Plans) sim.Planner {
	return func(me sim.Agent, outcome sim.Outcome) sim.Choice {
		kept := plans.in(me.World()).of(me)
		onCourse := len(*kept) > 1 && outcome == sim.Done && (*kept)[0].Name == me.Action().Name
		if onCourse && h.Effects[(*kept)[1].Name] != nil {
			_, onCourse = h.apply(me, h.State(me), (*kept)[1])
		}
		if onCourse {
			*kept = (*kept)[1:]
		} else {
			*kept, _ = h.Plan(me)
			for i, task := range *kept {
				(*kept)[i].Args = sim.Copies(task.Args)
			}
		}
		switch {
		case len(*kept) > 0:
			return sim.Choice{Action: actionOf(me, (*kept)[0].Name), Args: (*kept)[0].Args}
		case h.Otherwise != "":
			return sim.Choice{Action: actionOf(me, h.Otherwise)}
		}
		return sim.Choice{Rest: true}
	}
}
