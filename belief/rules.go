package belief

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/internal/problem"
)

// A cause is a type of interaction, by its place in Rules.types.
type cause = uint8

const (
	given = iota
	confirmed
	contradicted
	firstOwnType
)

// Rules are a compiled [Config]. They never change, so any number of minds and
// goroutines may share them.
type Rules struct {
	scan, gap  int64
	calendar   Calendar
	layers     []LayerConfig
	layerNames []string
	types      []string
	rules      []rule
	effects    [][]effect // by cause
	memory     Memory
	hearsay    Hearsay
	trustLayer Layer
	f1         F1
	f2         F2
}

type rule struct {
	Rule
	cause cause
}

type effect struct {
	Effect
	layer Layer
}

// An F1 is a rule in Go that reads a channel, at each scan. It returns the type of
// A's interaction with B and of B's with A, or "" for none.
type F1 func(observer Person, c Channel) (byA, byB string)

// An F2 is a rule in Go that says what an interaction does to the network.
type F2 func(observer Person, now int64, i Interaction) []Update

// An Interaction is something that one person does to another.
type Interaction struct {
	Actor, Other Person
	Type         string
}

// An Update adds an amount to a tie.
type Update struct {
	Tie
	Amount float64
}

// Compile checks a Config, and keeps no reference to it.
func Compile(c Config) (*Rules, error) {
	var faults []error
	fail := checker(func(path, message string) { faults = append(faults, fmt.Errorf("%s: %s", path, message)) })
	fail.need(c.Scan != 0, "scan", "the time between scans must be given")
	layers, types := c.check(fail)
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	r := &Rules{
		scan: c.Scan, gap: c.Gap, calendar: c.Calendar, layerNames: layers, types: types,
		effects: make([][]effect, len(types)), memory: c.Memory, hearsay: c.Hearsay,
	}
	for _, l := range c.Layers {
		l.Faint, l.Limit = cmp.Or(l.Faint, 0.01), cmp.Or(l.Limit, MaxStrength)
		r.layers = append(r.layers, l)
	}
	for _, f := range c.Interactions {
		f.Days, f.Hours, f.Attitude, f.Response = slices.Clone(f.Days), slices.Clone(f.Hours), clone(f.Attitude), clone(f.Response)
		r.rules = append(r.rules, rule{f, cause(slices.Index(types, f.Type))})
	}
	for _, t := range c.Updates {
		i := slices.Index(types, t.Name)
		for _, e := range t.Effects {
			r.effects[i] = append(r.effects[i], effect{e, Layer(slices.Index(layers, e.Layer))})
		}
	}
	m, h := &r.memory, &r.hearsay
	m.Channels, m.Ties, m.Rumours = cmp.Or(m.Channels, max(64, m.Attention)), cmp.Or(m.Ties, 192), cmp.Or(m.Rumours, 48)
	m.Attention = cmp.Or(m.Attention, min(16, m.Channels))
	h.Full, h.MaxHops = cmp.Or(h.Full, 10), cmp.Or(h.MaxHops, math.MaxUint8)
	r.trustLayer = Layer(max(0, slices.Index(layers, h.Layer)))
	return r, nil
}

func clone(r *Range) *Range {
	if r == nil {
		return nil
	}
	return new(*r)
}

// With returns rules that also apply f1 and f2, either of which may be nil. The
// types that f1 gives must be in [Config.Updates], if only with no effects. The
// functions may ask a mind questions, but must not change it.
func (r *Rules) With(f1 F1, f2 F2) *Rules {
	with := *r
	with.f1, with.f2 = f1, f2
	return &with
}

// Layers returns the names of the layers, in order.
func (r *Rules) Layers() []string { return slices.Clone(r.layerNames) }

// Layer returns the layer with a name.
func (r *Rules) Layer(name string) (Layer, error) {
	i, err := lookUp(name, r.layerNames, "layer")
	return Layer(i), err
}

// Calendar returns the calendar that the rules go by.
func (r *Rules) Calendar() Calendar { return r.calendar }

func (r *Rules) cause(name string) (cause, error) {
	i, err := lookUp(name, r.types[firstOwnType:], "type of interaction")
	return cause(firstOwnType + i), err
}

func lookUp(name string, names []string, noun string) (int, error) {
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("unknown %s %q%s", noun, name, problem.Hint(name, names))
}

// valid returns an error unless a tie can exist and have such a strength.
func (r *Rules) valid(t Tie, strength float64) error {
	switch {
	case int(t.Layer) >= len(r.layers):
		return fmt.Errorf("there is no layer %d", t.Layer)
	case t.From == t.To:
		return errAlone(t.From)
	case !(math.Abs(strength) <= MaxStrength):
		return fmt.Errorf("a strength must be from %v to %v, not %v", -MaxStrength, MaxStrength, strength)
	}
	return nil
}

func errAlone(p Person) error { return fmt.Errorf("it takes two people, but both are %d", p) }

// A moment is a time with its place in the calendar.
type moment struct {
	now, clock int64
	day        time.Weekday
}

// holdsFor tests what is the same whoever the actor is.
func (f *rule) holdsFor(ch *channel, duration int64, at moment) bool {
	return ch.scans >= uint32(f.MinScans) && ch.meetings >= uint32(f.MinMeetings) &&
		duration >= f.MinDuration && (f.MaxDuration == 0 || duration <= f.MaxDuration) &&
		(len(f.Days) == 0 || slices.Contains(f.Days, at.day)) &&
		(len(f.Hours) == 0 || slices.ContainsFunc(f.Hours, func(h Hours) bool { return h.Hold(at.clock) }))
}

// fade returns the share of a strength that is left at an age, or 0 if it is forgotten.
func (l *LayerConfig) fade(strength float64, age int64) float64 {
	if l.HalfLife == 0 || age == 0 {
		return 1
	}
	left := fmath.Exp(float64(age) / float64(l.HalfLife) * -math.Ln2)
	if age >= l.HalfLife && math.Abs(strength)*left < l.Faint {
		return 0
	}
	return left
}

// bound keeps a strength within the limit, and gives zero one sign.
func (l *LayerConfig) bound(strength float64) float64 {
	if strength == 0 {
		return 0
	}
	return min(max(strength, -l.Limit), l.Limit)
}
