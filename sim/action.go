package sim

import (
	"fmt"
	"math"
	"slices"
)

// A Stage runs when its stage starts, and returns how long the stage lasts.
type Stage func(me Agent) Time

// An Action is what an agent does: the cycle Prepare, Act, Finish, or else a
// sequence of Steps. A stage that is nil passes at once. An action with no stages
// and no Next is a state in which the agent waits for messages.
type Action struct {
	Name string
	// Was has its earlier names, so that agents saved in one of those go on in it.
	Was                  []string
	Prepare, Act, Finish Stage
	Steps                []Step
	// Recover follows an interrupt. Without it the action cannot be interrupted.
	Recover Stage
	// Next is asked when the action ends, before the kind's planner.
	Next Planner
	// On replaces the kind's handlers while the action runs.
	On map[Message]Handler
	// Pinned keeps an agent from being started, rested or suspended, except by
	// [Agent.Force]. In a supervised world, it also takes no turn in lockstep.
	Pinned bool
	// Deaf, with an On that is not nil, has it ignore every message.
	Deaf bool

	stages []step // ends with recover
}

// A Step is a stage of a sequence.
type Step struct {
	// Name is what [Agent.Jump] and Branch call the step, and how a save finds it
	// again in an edited sequence. It may be empty.
	Name string
	Run  Stage
	// Branch names the step that follows an outcome. Otherwise the next step
	// follows Done and TimedOut, and the others end the action.
	Branch map[Outcome]string
}

type step struct {
	name  string
	named bool
	run   Stage
	// then is the step that follows when this one runs its length, and leaves is the
	// outcome that it sees. If Next or a branch has a say, then is -1.
	then   int16
	next   *step // stages[then]
	leaves Outcome
	branch [outcomes]int16 // one more than the step that follows, or 0
}

// An Outcome is how a stage or an action ended.
type Outcome uint8

// The outcomes. Only a stage can time out.
const (
	Done Outcome = iota
	Failed
	Interrupted
	TimedOut
	outcomes
)

// String gives the name that scripts know the outcome by.
func (o Outcome) String() string { return [...]string{"done", "failed", "interrupted", "timeout"}[o] }

// A Planner chooses what an agent does when its action ends.
type Planner func(me Agent, outcome Outcome) Choice

// A Choice is a planner's answer. If the action's Next makes none, the agent resumes
// what it has suspended, or else asks its kind's planner, or else goes round again.
type Choice struct {
	Action *Action
	Args   []Value
	// Rest leaves the agent with no action.
	Rest bool
}

// Action declares an action of k, and returns the copy that the model keeps.
func (k *Kind) Action(def Action) *Action {
	k.model.mustBeOpen()
	a := &def
	if err := a.compile(); err != nil {
		panic(fmt.Sprintf("sim: action %s.%s: %v", k.name, a.Name, err))
	} else if named(k.actions, a.Name, actionName) != nil {
		panic(fmt.Sprintf("sim: action %s.%s is declared twice", k.name, a.Name))
	}
	k.actions = append(k.actions, a)
	return a
}

// ActionNamed returns k's own or inherited action with that name, or nil.
func (k *Kind) ActionNamed(name string) *Action {
	for ; k != nil; k = k.parent {
		if a := named(k.actions, name, actionName); a != nil {
			return a
		}
	}
	return nil
}

// actionOnceNamed is ActionNamed for a name in a save, which an action may have had before.
func (k *Kind) actionOnceNamed(name string) *Action {
	if a := k.ActionNamed(name); a != nil {
		return a
	}
	for owner := k; owner != nil; owner = owner.parent {
		for _, a := range owner.actions {
			if slices.Contains(a.Was, name) {
				return k.ActionNamed(a.Name)
			}
		}
	}
	return nil
}

func actionName(a *Action) string { return a.Name }

// Stages names the stages of an action that a kind has declared, in order, without recover.
func (a *Action) Stages() []string {
	names := make([]string, a.recoverStage())
	for i := range names {
		names[i] = a.stages[i].name
	}
	return names
}

// Check says why [Kind.Action] would refuse a, or returns nil.
func (a Action) Check() error { return a.compile() }

func (a *Action) compile() error {
	a.stages = nil
	for i, run := range []Stage{a.Prepare, a.Act, a.Finish} {
		if run != nil {
			a.stages = append(a.stages, step{name: []string{"prepare", "act", "finish"}[i], named: true, run: run})
		}
	}
	if len(a.stages) > 0 && len(a.Steps) > 0 || len(a.Steps) >= math.MaxInt16 {
		return fmt.Errorf("it has both a cycle and steps, or too many steps")
	}
	for i, s := range a.Steps {
		name := s.Name
		if name == "" {
			name = fmt.Sprint("step ", i+1)
		}
		if s.Run == nil || name == "recover" || a.stageNamed(name) >= 0 {
			return fmt.Errorf("the step %q has nothing to do, or its name is taken", name)
		}
		a.stages = append(a.stages, step{name: name, named: s.Name != "", run: s.Run})
	}
	for i, s := range a.Steps {
		for outcome, name := range s.Branch {
			if a.stages[i].branch[outcome] = a.stageNamed(name) + 1; a.stages[i].branch[outcome] == 0 {
				return fmt.Errorf("there is no step %q to branch to", name)
			}
		}
	}
	if len(a.stages) == 0 && a.Next == nil {
		a.stages = append(a.stages, step{name: "wait", named: true, run: func(Agent) Time { return Forever }})
	}
	a.stages = append(a.stages, step{name: "recover", named: true, run: a.Recover})
	a.stages[a.recoverStage()].leaves = Interrupted
	for i := range a.stages {
		s, wraps := &a.stages[i], i+1 >= int(a.recoverStage())
		switch {
		case s.branch[Done] != 0, wraps && a.Next != nil:
			s.then = -1
		case !wraps:
			s.then = int16(i + 1)
		}
		s.next = &a.stages[max(s.then, 0)]
	}
	return nil
}

func (a *Action) stageNamed(name string) int16 {
	return int16(slices.IndexFunc(a.stages, func(s step) bool { return s.name == name }))
}

func (a *Action) recoverStage() int16 { return int16(len(a.stages) - 1) }

// askPlanner finds a new agent's first action.
func askPlanner(me Agent, outcome Outcome) Choice {
	choice := me.Kind().Planner(me, outcome)
	choice.Rest = choice.Action == nil
	return choice
}
