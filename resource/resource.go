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

// A Type is what a resource hands out.
type Type uint8

// The types of resource.
const (
	Servers   Type = iota // units that are requested and released
	Container             // an amount that is put and taken
	Store                 // items that are put and taken, oldest first
)

// String gives the name that the type has in a scenario.
func (t Type) String() string { return [...]string{"servers", "container", "store"}[t] }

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

// A Config describes a resource.
type Config struct {
	Name string
	Type Type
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

// Check says what is wrong with c, or returns nil.
func (c Config) Check() error {
	switch {
	case !(c.Capacity >= 0) || c.Type != Container && c.Capacity != math.Floor(c.Capacity):
		return fmt.Errorf("%s cannot have a capacity of %v", c.Name, c.Capacity)
	case c.Level != 0 && c.Type != Container, !(c.Level >= 0 && c.Level <= c.Capacity), math.IsInf(c.Level, 1):
		return fmt.Errorf("%s cannot start with a level of %v", c.Name, c.Level)
	case c.Preempt != Never && c.Type != Servers:
		return fmt.Errorf("%s is a %s, and only servers can be pre-empted", c.Name, c.Type)
	}
	return nil
}

// A Resource is declared once, for all worlds of a model.
type Resource struct {
	Config
	part sim.PartID
}

// Add declares a resource. It panics if [Config.Check] fails.
func Add(m *sim.Model, c Config) *Resource {
	if err := c.Check(); err != nil {
		panic(err)
	}
	if c.Owner == nil {
		c.Owner = m.World()
	}
	r := &Resource{Config: c}
	r.part = m.AddPart("resource "+c.Owner.Name()+"."+c.Name, 1, func(w *sim.World, _ sim.PartID) sim.Part {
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
