package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/folkwork/folkwork/limit"
)

// A Model says what a world holds and how it behaves. Build it on one
// goroutine; once a world has been made from it, it must not change, and any
// number of goroutines may share it. Mistakes in building it panic.
type Model struct {
	// Setup makes the first agents. It draws from a stream of its own.
	Setup func(w *World)
	// Stop is asked after setup and after every event. True ends the run.
	Stop   func(w *World) bool
	Limits Limits

	kinds    []*Kind  // the world's comes first
	messages []string // message i is named messages[i-1]
	parts    []partDef
	fields   int
	sealing  sync.Once
	sealed   bool
}

// Limits turn a runaway model into an error. A zero field takes its default.
type Limits struct {
	// Events bounds the events of a whole run, with an agent's turn in lockstep
	// counted as one. The default is no bound.
	Events uint64
	// Instant bounds the events at one moment, beyond 100 for each agent. The
	// default is 5 million.
	Instant int
	// Agents bounds the living agents. The default is 4 million.
	Agents int
	// Pending bounds the waiting messages and timers. The default is 4 million.
	Pending int
	// Size bounds the bytes of the agents, their fields, what is pending and the parts that are a
	// [Sizer]. The default is no bound.
	Size int64
}

func (l Limits) withDefaults() Limits {
	s := limit.Set{Instant: int64(l.Instant), Agents: int64(l.Agents), Pending: int64(l.Pending)}.Filled()
	return Limits{
		Events: cmp.Or(l.Events, 1<<63), Instant: int(s.Instant), Agents: int(s.Agents), Pending: int(s.Pending),
		Size: cmp.Or(l.Size, math.MaxInt64),
	}
}

// A Kind is a sort of agent: its fields, actions and handlers. One that extends
// another has all of its parent's, and may replace any but the fields.
type Kind struct {
	// Start is the action that a new agent begins with. Without one, it asks its planner.
	Start *Action
	// Planner chooses what follows an action that has not chosen itself.
	Planner Planner

	model     *Model
	name      string
	index     int
	rank      uint16 // in an order where each kind is followed by those that extend it
	parent    *Kind
	extended  bool // its fields have been passed on
	inherited bool
	fields    []*Field
	cells     []float64 // a new agent's unboxed fields
	boxes     []*Field
	actions   []*Action
	handlers  []Handler // by message
	heeds     []bool    // by message
	expected  []Message
}

// Kind declares a kind of agent.
func (m *Model) Kind(name string) *Kind {
	if m.World(); m.KindNamed(name) != nil {
		panic(fmt.Sprintf("sim: kind %q is declared twice", name))
	}
	return m.addKind(name)
}

func (m *Model) addKind(name string) *Kind {
	if m.mustBeOpen(); len(m.kinds) > math.MaxUint16 {
		panic("sim: too many kinds")
	}
	k := &Kind{model: m, name: name, index: len(m.kinds)}
	m.kinds = append(m.kinds, k)
	return k
}

// World returns the kind of [World.Self], the agent that holds the world's own
// fields, handlers and timers.
func (m *Model) World() *Kind {
	if len(m.kinds) == 0 {
		m.addKind("world")
	}
	return m.kinds[0]
}

// Kinds returns the kinds in order of declaration, after the world's.
func (m *Model) Kinds() []*Kind { m.World(); return slices.Clone(m.kinds) }

// KindNamed returns the kind with that name, or nil.
func (m *Model) KindNamed(name string) *Kind {
	return named(m.kinds, name, (*Kind).Name)
}

func named[T any](items []*T, name string, nameOf func(*T) string) *T {
	for _, item := range items {
		if nameOf(item) == name {
			return item
		}
	}
	return nil
}

// Extend declares a kind based on k. Declare all of k's fields before any of its own.
func (k *Kind) Extend(name string) *Kind {
	child := k.model.Kind(name)
	child.parent = k
	return child
}

// inherit copies the parent's fields, the first time that they are needed.
func (k *Kind) inherit() {
	if p := k.parent; p != nil && !k.inherited {
		p.inherit()
		k.inherited, p.extended = true, true
		k.fields, k.cells, k.boxes = slices.Clone(p.fields), slices.Clone(p.cells), slices.Clone(p.boxes)
	}
}

// Parent returns the kind that k extends, or nil.
func (k *Kind) Parent() *Kind { return k.parent }

// Name returns the name that k was declared with.
func (k *Kind) Name() string { return k.name }

// Index is k's place in [Model.Kinds], for tables with a row per kind.
func (k *Kind) Index() int { return k.index }

// Is reports whether k is other or extends it.
func (k *Kind) Is(other *Kind) bool {
	for k != nil && k != other {
		k = k.parent
	}
	return k != nil
}

func (m *Model) mustBeOpen() {
	if m.sealed {
		panic("sim: a model cannot change once it has made a world")
	}
}

// seal passes down what kinds inherit. Parents come before their children.
func (m *Model) seal() {
	m.World()
	for _, k := range m.kinds {
		k.inherit()
		k.handlers = append(k.handlers, make([]Handler, len(m.messages)+1-len(k.handlers))...)
		if k.parent == nil {
			continue
		}
		for msg, h := range k.parent.handlers {
			if k.handlers[msg] == nil {
				k.handlers[msg] = h
			}
		}
		if k.Planner == nil {
			k.Planner = k.parent.Planner
		}
		if k.Start == nil && k.parent.Start != nil {
			k.Start = k.ActionNamed(k.parent.Start.Name)
		}
	}
	for _, k := range m.kinds {
		if k.listHeeded(); k.Start == nil && k.Planner != nil && k.ActionNamed("begin") == nil {
			k.Start = k.Action(Action{Name: "begin", Next: askPlanner})
		} else if k.Start == nil && k.Planner != nil {
			k.Start = k.ActionNamed("begin")
		}
	}
	m.rank(nil, 0)
	m.sealed = true
}

// rank numbers the kinds that extend parent, and returns the next free rank.
func (m *Model) rank(parent *Kind, next uint16) uint16 {
	for _, k := range m.kinds {
		if k.parent != parent {
			continue
		}
		k.rank, next = next, m.rank(k, next+1)
		for _, f := range k.fields {
			if f.kind == k {
				f.column.First, f.column.Span = k.rank, next-k.rank-1
			}
		}
	}
	return next
}
