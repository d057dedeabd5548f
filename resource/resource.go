// Package resource has the things that agents queue for: servers, containers of
// amounts and stores of items.
//
// [Add] declares a resource in a model, and [Resource.Of] gives the [Pool] that
// one owner has of it: the world, or each agent of a kind. An agent waits by
// spending a stage on [Pool.Request], [Pool.Put] or [Pool.Take]. The stage ends
// as Done when it is served, or as TimedOut when its patience runs out. An agent
// whose stage ends in any other way leaves the queue; one that is interrupted or
// removed also gives up the servers that it holds.
//
// Like the kernel, the methods fail the run when a rule is broken.
package resource

import (
	"fmt"
	"math"

	"github.com/folkwork/folkwork/sim"
)

// A Sort is what a resource hands out.
type Sort uint8

// The sorts of resource.
const (
	Servers   Sort = iota // units that are requested and released
	Container             // an amount that is put and taken
	Store                 // items that are put and taken, oldest first
)

func (s Sort) String() string { return [...]string{"servers", "container", "store"}[s] }

// Preemption is what happens to the least urgent holder of a server when a more
// urgent request finds none free.
type Preemption uint8

// The sorts of pre-emption.
const (
	Never Preemption = iota
	// Resume pauses the holder and puts it back in the queue, ahead of later
	// arrivals of its priority. It goes on with the time that it had left.
	Resume
	// Interrupt takes the server away and interrupts the holder. An action
	// with no recover just ends as interrupted.
	Interrupt
)

// A Def describes a resource.
type Def struct {
	Name string
	Sort Sort
	// Owner is the kind whose agents each have a pool. Nil means the world.
	Owner *sim.Kind
	// Capacity is the number of servers, or the most that fits. It may be infinite.
	Capacity float64
	// Level is what a container starts with.
	Level   float64
	Preempt Preemption
	// Warmup is the time before which no statistics are kept.
	Warmup sim.Time
}

// Check says what is wrong with d, or returns nil.
func (d Def) Check() error {
	switch {
	case !(d.Capacity >= 0) || d.Sort != Container && d.Capacity != math.Floor(d.Capacity):
		return fmt.Errorf("%s cannot have a capacity of %v", d.Name, d.Capacity)
	case d.Level != 0 && d.Sort != Container, !(d.Level >= 0 && d.Level <= d.Capacity), math.IsInf(d.Level, 1):
		return fmt.Errorf("%s cannot start with a level of %v", d.Name, d.Level)
	case d.Preempt != Never && d.Sort != Servers:
		return fmt.Errorf("%s is a %s, and only servers can be pre-empted", d.Name, d.Sort)
	}
	return nil
}

// A Resource is declared once, for all worlds of a model.
type Resource struct {
	Def
	part sim.PartID
}

// Add declares a resource. It panics if [Def.Check] fails.
func Add(m *sim.Model, d Def) *Resource {
	if err := d.Check(); err != nil {
		panic(err)
	}
	if d.Owner == nil {
		d.Owner = m.World()
	}
	r := &Resource{Def: d}
	r.part = m.AddPart("resource "+d.Owner.Name()+"."+d.Name, 1, func(w *sim.World, _ sim.PartID) sim.Part {
		return &part{Resource: r, world: w}
	})
	return r
}

// Of returns an owner's pool. For a resource of the world, pass its Self. The
// pool must not be used once its owner is removed.
func (r *Resource) Of(owner sim.Agent) *Pool {
	if !owner.Kind().Is(r.Owner) {
		failf("%s has no resource %q", owner, r.Name)
	}
	return owner.World().Part(r.part).(*part).poolOf(owner)
}

func failf(format string, args ...any) { panic(fmt.Errorf(format, args...)) }
