package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
)

// Reactive has a kind's agents step from tile to tile by [tactics.Land.React]. All whose
// step is due take it at once. One that is walking or being carried sits the step out.
type Reactive struct {
	// Every is the time between steps. The default is a second.
	Every sim.Time
	// Weights add layers up into a discomfort.
	Weights []Weight
	// Fatal is the discomfort at which an agent is removed or, if its kind handles that,
	// told that it is [Events.Overcome]. Worst is the highest score of a tile that it
	// will step into. Zero means that there is no such level.
	Fatal, Worst float64
	// Drive is how much the Desire counts against discomfort, from 0 to 1.
	Desire Desire
	Drive  float64
	// Explored, unless empty, names a layer that gets 1 for each empty tile that an agent
	// has had in sight within Reveal tiles along each axis.
	Explored string
	Reveal   int
}

// A Weight is what each unit of a layer adds to a discomfort.
type Weight struct {
	Layer string
	Value float64
}

// Desire names a layer of numbers from 0 to 1, in which the goals are those above 0. At
// each step, a tile with none takes a Share of the most that spreads to it.
type Desire struct {
	Layer  string
	Spread tactics.Spread
	Share  float64
}

// Check says why r cannot be used among the rest of c, or returns nil.
func (r *Reactive) Check(c Config) error {
	driven := func(name string) bool {
		return slices.ContainsFunc(c.Cells, func(other Cells) bool { return other.Layer == name })
	}
	names := slices.DeleteFunc([]string{r.Desire.Layer, r.Explored}, func(name string) bool { return name == "" })
	for _, w := range r.Weights {
		names = append(names, w.Layer)
	}
	for _, name := range names {
		if c.Map.Layer(name) == nil && !driven(name) {
			return fmt.Errorf("the map has no layer %q", name)
		}
	}
	switch {
	case c.Map.WrapX != c.Map.WrapY:
		return errors.New("reactive agents need a map that wraps both ways or not at all")
	case r.Every < 0 || r.Reveal < 0:
		return errors.New("neither the time between steps nor the radius explored can be below zero")
	case !(r.Drive >= 0 && r.Drive <= 1 && r.Desire.Share >= 0 && r.Desire.Share <= 1):
		return errors.New("a drive and a share are from 0 to 1")
	case driven(r.Explored) || driven(r.Desire.Layer) && r.Desire.Share > 0:
		return errors.New("a layer that a cell model drives cannot be marked as explored, nor have desire spread over it")
	case r.explores(r.Desire.Layer) || c.anyReactive(func(other *Reactive) bool { return r.explores(other.Desire.Layer) || other.explores(r.Desire.Layer) }):
		return errors.New("one layer cannot hold both desire and what is explored")
	case r.Desire.Layer != "" && c.anyReactive(func(other *Reactive) bool { return other.Desire.Layer == r.Desire.Layer && other.Desire != r.Desire }):
		return fmt.Errorf("kinds that share the layer %s must have the same spread and share of desire", r.Desire.Layer)
	}
	return nil
}

func (c Config) anyReactive(test func(*Reactive) bool) bool {
	for _, b := range c.Bodies {
		if b.Reactive != nil && test(b.Reactive) {
			return true
		}
	}
	return false
}

func (r *Reactive) explores(layer string) bool { return layer != "" && layer == r.Explored }

func (r *Reactive) period() sim.Time { return cmp.Or(r.Every, sim.Second) }

func (p *Place) addCrowd(m *sim.Model) error {
	needed := false
	for i, b := range p.bodies {
		if b.Reactive == nil {
			continue
		} else if err := b.Reactive.Check(p.config); err != nil {
			return fmt.Errorf("%s: %w", p.kinds[i].Name(), err)
		}
		needed = true
	}
	if needed {
		m.AddPart("reactive agents", 1, func(w *sim.World, id sim.PartID) sim.Part { return newCrowd(p.In(w), id) })
	}
	return nil
}

// Discomfort returns what an agent of a reactive kind would feel at a point of the map.
func (l *Land) Discomfort(k *sim.Kind, at terrain.Vec) float64 {
	if at = l.Wrap(at); l.mover(k).Reactive == nil {
		failf("%s is not a reactive kind", k.Name())
	} else if !onMap(l.tiles, at) {
		failf("%v, %v is off the map", at.X, at.Y)
	}
	l.crowd.survey()
	return l.crowd.ground.Discomfort(&l.crowd.tempers[k.Index()], l.indexOf(tileOf(at)))
}
