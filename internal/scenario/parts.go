package scenario

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/resource"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/stats"
)

// readResources declares the resources of a kind, or with no owner the world's.
func (b *builder) readResources(n yamlfile.Node, owner *sim.Kind) {
	for _, e := range named(n) {
		def, capacity := resource.Config{Name: e.Name, Owner: owner, Warmup: b.warmup, Capacity: 1}, e.Value
		if own := e.Value; own.IsMap() {
			capacity = own.Get("capacity")
			def.Type = resource.Type(oneOf(own.Get("type"), schema.ResourceTypes...))
			def.Level = b.number(own.Get("level"), 0)
			def.Preempt = b.preemption(own.Get("preempt"))
		}
		if def.Type != resource.Servers {
			def.Capacity = math.Inf(1)
		}
		def.Capacity = b.number(capacity, def.Capacity)
		if err := def.Check(); err != nil {
			e.Key.Fail("%v", err)
			def = resource.Config{Name: e.Name, Owner: owner}
		}
		if owner != nil && owner.FieldNamed(e.Name) != nil {
			e.Key.Fail("%s is both a field and a resource of %s", e.Name, owner.Name())
		} else if b.room(e) {
			b.spec.Resources = append(b.spec.Resources, resource.Add(b.Model, def))
		}
	}
}

func (b *builder) preemption(n yamlfile.Node) resource.Preemption {
	switch b.setting(n) {
	case nil, false, "never":
		return resource.Never
	case true, "resume":
		return resource.Resume
	case "interrupt":
		return resource.Interrupt
	}
	n.Fail("preempt is true, false, resume or interrupt")
	return resource.Never
}

// maxParts leaves room in the kernel for the map and lockstep.
const maxParts = 60_000

// room reports whether the model can take one more part.
func (b *builder) room(e yamlfile.Entry) bool {
	s := &b.spec
	ok := len(s.Resources)+len(s.Tallies)+len(s.Levels)+len(s.Networks)+len(s.Needs) < maxParts
	if !ok {
		e.Key.Fail("there are more than %d resources, statistics, networks and needs", maxParts)
	}
	return ok
}

// readStatistics takes lists of names, or mappings from names to what they start at.
func (b *builder) readStatistics() {
	for _, e := range listed(b.root.Get("tallies")) {
		if b.room(e) {
			b.spec.Tallies = append(b.spec.Tallies, stats.AddTally(b.Model, e.Name, b.warmup))
		}
	}
	for _, e := range listed(b.root.Get("levels")) {
		if b.room(e) {
			b.spec.Levels = append(b.spec.Levels, stats.AddLevel(b.Model, e.Name, b.warmup, b.number(e.Value, 0)))
		}
	}
}

// listed is like named, and also takes a list of names, whose values are absent.
func listed(n yamlfile.Node) (entries []yamlfile.Entry) {
	if !n.IsList() {
		return named(n)
	}
	seen := map[string]bool{}
	for _, item := range n.Items() {
		if name := item.Text(); !identifier.MatchString(name) || seen[name] {
			item.Fail("%q is not a name, or is listed twice", name)
		} else {
			seen[name], entries = true, append(entries, yamlfile.Entry{Name: name, Key: item, Value: item.Get("")})
		}
	}
	return entries
}

func (b *builder) readLockstep(n yamlfile.Node) {
	if n.Absent() {
		return
	}
	b.spec.Tick = b.period(n.Get("every"))
	if n.Get("phases").Absent() {
		n.Fail("lockstep needs phases, such as [person.decide, person.commit]")
	}
	for _, item := range n.Get("phases").Items() {
		where := item.Get("where")
		if item.IsMap() {
			item = item.Get("do")
		}
		kindName, name, ok := strings.Cut(item.Text(), ".")
		k := b.Model.World()
		if !ok {
			item.Fail("a phase is written KIND.FUNCTION, such as person.decide")
		} else if kindName != "world" {
			k = b.kind(item, kindName)
		}
		if ok && k != nil {
			phase := sim.Phase{Name: name, Kind: k}
			b.where(where, &phase)
			b.spec.Phases = append(b.spec.Phases, words.Phase{Phase: phase, Place: item.Place()})
		}
	}
}

// where reads the values that fields must have, for an agent to take part in a phase.
func (b *builder) where(n yamlfile.Node, phase *sim.Phase) {
	for _, e := range n.Entries() {
		f := b.field(phase.Kind, e)
		if f == nil {
			continue
		}
		wanted, err := f.Type().Conform(b.value(e.Value))
		if err != nil || wanted.Table() != nil {
			e.Value.Fail("%s cannot be matched with this: %v", e.Name, cmp.Or(err, errors.New("it is a table")))
		}
		if others := phase.Where; phase.Field == nil {
			phase.Field, phase.Equals = f, wanted
		} else {
			phase.Where = func(a sim.Agent) bool { return f.Get(a).Equal(wanted) && (others == nil || others(a)) }
		}
	}
}
