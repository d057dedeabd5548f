package folkwork

import (
	"fmt"
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// A Name is a small number that stands for a kind, an action, a stage or an event in
// one run, for as long as it lasts. 0 stands for "".
type Name int32

// A Pose is what it takes to draw an agent. Its layout is that of the C library's.
type Pose struct {
	ID                  uint32
	Kind, Action, Stage Name
	// X and Y are in tiles, or NaN off the map.
	X, Y float64
	// FaceX and FaceY are the way that it faces, of length 1.
	FaceX, FaceY float32
	// Progress is the share of its stage that has gone by.
	Progress float32
	// Frame is of its sprite.
	Frame int32
}

// names gives out Names. For each kind, it keeps those of the actions that it has met.
type names struct {
	texts  []string
	byText map[string]Name
	kinds  []kindNames
}

type kindNames struct {
	name    Name
	actions []actionNames
}

type actionNames struct {
	action *sim.Action
	name   Name
	stages []Name
}

// Name returns the Name of a text.
func (r *Run) Name(text string) Name {
	n := &r.names
	if n.byText == nil {
		n.texts, n.byText = []string{""}, map[string]Name{"": 0}
	}
	name, known := n.byText[text]
	if !known {
		name = Name(len(n.texts))
		n.texts, n.byText[text] = append(n.texts, text), name
	}
	return name
}

// Names returns the text of each Name so far, for reading only. The list only grows.
func (r *Run) Names() []string {
	r.Name("")
	return r.names.texts
}

func (r *Run) namesOf(a sim.Agent) (kind, action, stage Name) {
	for a.Kind().Index() >= len(r.names.kinds) {
		r.names.kinds = append(r.names.kinds, kindNames{name: r.Name(r.world.Model().Kinds()[len(r.names.kinds)].Name())})
	}
	k, doing := &r.names.kinds[a.Kind().Index()], a.Action()
	if doing == nil {
		return k.name, 0, 0
	}
	i := slices.IndexFunc(k.actions, func(known actionNames) bool { return known.action == doing })
	if i < 0 {
		i, k.actions = len(k.actions), append(k.actions, actionNames{action: doing, name: r.Name(doing.Name)})
	}
	known, text := &k.actions[i], a.Stage()
	if at := slices.IndexFunc(known.stages, func(n Name) bool { return r.names.texts[n] == text }); at >= 0 {
		return k.name, known.name, known.stages[at]
	}
	known.stages = append(known.stages, r.Name(text))
	return k.name, known.name, r.Name(text)
}

// kindNamed returns a kind, or nil for "", once setup has run.
func (r *Run) kindNamed(name string) (*sim.Kind, error) {
	k := r.world.Model().KindNamed(name)
	if name != "" && (k == nil || k.Index() == 0) {
		var known []string
		for _, k := range r.world.Model().Kinds()[1:] {
			known = append(known, k.Name())
		}
		return nil, fmt.Errorf("there is no kind %q%s", name, problem.Hint(name, known))
	}
	return k, r.begin()
}

// Poses fills dst with the agents of a kind, or with all for "", in id order. It returns
// how many there are, which may be more than fit. It allocates nothing once it has met
// each stage.
func (r *Run) Poses(dst []Pose, kind string) (int, error) {
	k, err := r.kindNamed(kind)
	if err != nil {
		return 0, err
	}
	land := r.session.Land()
	for a := range r.world.Agents(k) {
		if len(dst) == 0 {
			break
		}
		p := &dst[0]
		*p, dst = Pose{ID: uint32(a.ID()), X: math.NaN(), Y: math.NaN(), FaceX: 1, Progress: float32(a.Progress())}, dst[1:]
		if p.Kind, p.Action, p.Stage = r.namesOf(a); land != nil && land.Placed(a) {
			at, way := land.Position(a), land.Heading(a)
			length := way.Length()
			p.X, p.Y, p.FaceX, p.FaceY, p.Frame = at.X, at.Y, float32(way.X/length), float32(way.Y/length), int32(land.Frame(a))
		}
	}
	return r.world.Count(k), nil
}

// Numbers is Poses for one field of a kind. A bool is 0 or 1, a choice is its place from
// 0, and an agent is its id or 0.
func (r *Run) Numbers(dst []float64, kind, field string) (int, error) {
	k, err := r.kindNamed(kind)
	if err != nil {
		return 0, err
	} else if k == nil {
		return 0, fmt.Errorf("reading the field %q needs a kind", field)
	}
	f, err := fieldNamed(k, field)
	if err != nil {
		return 0, err
	}
	t := f.Type()
	if t.Form != sim.NumberForm && t.Form != sim.BoolForm && t.Form != sim.AgentForm && t.Choices == nil {
		return 0, fmt.Errorf("%s.%s holds a %v, which is not a number", kind, field, t)
	}
	for a := range r.world.Agents(k) {
		if len(dst) == 0 {
			break
		} else if t.Form == sim.AgentForm {
			dst[0] = float64(f.Get(a).Agent().ID())
		} else {
			dst[0] = sim.NumberField{Field: f}.Get(a)
		}
		dst = dst[1:]
	}
	return r.world.Count(k), nil
}
