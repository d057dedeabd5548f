package cells

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Model is a checked design. It is immutable, and safe to share between runs
// on different goroutines.
type Model struct {
	spaces    []*layout
	links     []link
	inputs    map[string][]int32 // the links that leave each input of the model
	inlets    map[End]int        // the place of each cell input in Run.received
	events    []Event
	rules     []Rule
	batched   map[*BatchRule]int32
	tolerance float64
	tuples    []float64
}

// A layout is a space with the tables that running it needs.
type layout struct {
	Space
	*topology
	cells   int
	rule    int32   // index into Model.rules
	zoned   []int32 // the same for each cell, if there are zones
	outlets map[outlet][]int32
	linked  []uint64 // a bit for each cell that a link leaves
}

type outlet struct {
	cell int32
	port string
}

type link struct {
	Link
	space int // that of the receiving cell, or Outside
	inlet int
	rule  int32
}

// A SpaceError says which space of a design is at fault.
type SpaceError struct {
	Space string
	Err   error
}

// Error names the space, and its fault.
func (e *SpaceError) Error() string { return fmt.Sprintf("space %q: %v", e.Space, e.Err) }

// Unwrap returns Err.
func (e *SpaceError) Unwrap() error { return e.Err }

// Compile checks a design. The model keeps the design's slices, so the caller
// must not change them afterwards.
func Compile(d Design) (*Model, error) {
	if !(d.Tolerance >= 0) || math.IsInf(d.Tolerance, 1) {
		return nil, fmt.Errorf("the tolerance is %v; it must be finite, and 0 or more", d.Tolerance)
	}
	m := &Model{
		inputs: map[string][]int32{}, inlets: map[End]int{}, batched: map[*BatchRule]int32{},
		tolerance: d.Tolerance, tuples: d.tuples,
	}
	room := MaxValues
	for _, s := range d.Spaces {
		if err := m.addSpace(s, &room); err != nil {
			return nil, &SpaceError{s.Name, err}
		}
	}
	for _, l := range d.Links {
		if err := m.addLink(l); err != nil {
			return nil, err
		}
	}
	m.events = slices.Clone(d.Events)
	slices.SortStableFunc(m.events, func(a, b Event) int { return cmp.Compare(a.Time, b.Time) })
	for _, e := range m.events {
		if e.Time < 0 || e.Time > MaxTime {
			return nil, fmt.Errorf("an event for %q is at time %d, which is out of range", e.Port, e.Time)
		}
	}
	return m, nil
}

// Spaces returns the spaces in the design's order, for reading only.
func (m *Model) Spaces() []*Space {
	spaces := make([]*Space, len(m.spaces))
	for i, l := range m.spaces {
		spaces[i] = &l.Space
	}
	return spaces
}

func (m *Model) find(space string) int {
	return slices.IndexFunc(m.spaces, func(l *layout) bool { return l.Name == space })
}

// addRule returns an index for a rule. A BatchRule met before keeps its index, so
// that its cells share batches and scratch memory.
func (m *Model) addRule(r Rule) int32 {
	index := int32(len(m.rules))
	if batched, ok := r.(*BatchRule); ok {
		if known, ok := m.batched[batched]; ok {
			return known
		}
		m.batched[batched] = index
	}
	m.rules = append(m.rules, r)
	return index
}

func (m *Model) addSpace(s Space, room *int) error {
	if s.Name == "" || m.find(s.Name) >= 0 {
		return errors.New("each space needs a name of its own")
	}
	if err := s.check(room); err != nil {
		return err
	}
	t, err := newTopology(&s)
	if err != nil {
		return err
	}
	l := &layout{Space: s, topology: t, cells: s.Cells(), rule: m.addRule(s.Rule), outlets: map[outlet][]int32{}}
	m.spaces = append(m.spaces, l)
	return m.assignRules(l)
}

// check verifies the shape of a space, and takes its values from room.
func (s *Space) check(room *int) error {
	if len(s.Size) == 0 || len(s.Size) > MaxDimensions {
		return fmt.Errorf("it has %d dimensions; from 1 to %d are allowed", len(s.Size), MaxDimensions)
	}
	if len(s.Ports) == 0 {
		return errors.New("it has no port")
	}
	values := len(s.Ports) + len(s.Variables)
	for _, size := range s.Size {
		if size < 1 {
			return fmt.Errorf("its size %v has no cells", s.Size)
		}
		if size > *room/values {
			return fmt.Errorf("its size %v is past the limit of %d values (cells × ports and variables)", s.Size, MaxValues)
		}
		values *= size
	}
	*room -= values
	for _, f := range slices.Concat(s.Ports, s.Variables) {
		if f.Initial != nil && len(f.Initial) != s.Cells() {
			return fmt.Errorf("%q has %d initial values for %d cells", f.Name, len(f.Initial), s.Cells())
		}
	}
	for _, t := range s.Tallies {
		if t.Port < 0 || t.Port >= len(s.Ports) {
			return fmt.Errorf("a tally names port %d of %d", t.Port, len(s.Ports))
		}
	}
	for _, offset := range s.Neighbours {
		if len(offset) != len(s.Size) {
			return fmt.Errorf("the neighbour %v does not have %d coordinates", offset, len(s.Size))
		}
	}
	return nil
}

// assignRules paints the zones, and makes sure that no cell is left without a rule.
func (m *Model) assignRules(l *layout) error {
	if len(l.Zones) == 0 {
		if l.Rule == nil {
			return errors.New("it has no rule")
		}
		return nil
	}
	l.zoned = slices.Repeat([]int32{l.rule}, l.cells)
	for _, z := range l.Zones {
		_, fromInside := l.Index(z.From...)
		_, toInside := l.Index(z.To...)
		if !fromInside || !toInside {
			return fmt.Errorf("the zone from %v to %v is not inside the space", z.From, z.To)
		}
		l.paint(z, m.addRule(z.Rule), 0, 0)
	}
	for cell, rule := range l.zoned {
		if m.rules[rule] == nil {
			return fmt.Errorf("%s has no rule", l.Label(cell))
		}
	}
	return nil
}

func (l *layout) paint(z Zone, rule int32, axis, cell int) {
	if axis == len(l.Size) {
		l.zoned[cell] = rule
		return
	}
	for x := min(z.From[axis], z.To[axis]); x <= max(z.From[axis], z.To[axis]); x++ {
		l.paint(z, rule, axis+1, cell*l.Size[axis]+x)
	}
}

func (m *Model) addLink(l Link) error {
	from, err := m.locate(l.From)
	if err != nil {
		return err
	}
	to, err := m.locate(l.To)
	if err != nil {
		return err
	}
	id := int32(len(m.links))
	if from == Outside {
		m.inputs[l.From.Port] = append(m.inputs[l.From.Port], id)
	} else {
		m.spaces[from].addOutlet(outlet{int32(l.From.Cell), l.From.Port}, id)
	}
	added := link{Link: l, space: to}
	if to != Outside {
		if _, known := m.inlets[l.To]; !known {
			m.inlets[l.To] = len(m.inlets)
		}
		if l.Rule == nil {
			l.Rule = RuleFunc(takeInput)
		}
		added.inlet, added.rule = m.inlets[l.To], m.addRule(l.Rule)
	}
	m.links = append(m.links, added)
	return nil
}

func takeInput(c Cell) error {
	v, _ := c.Input(c.Arrival())
	c.Output(0, v, 0)
	return nil
}

// locate returns the number of the space that an end is in, or Outside.
func (m *Model) locate(e End) (int, error) {
	if e.Space == "" {
		return Outside, nil
	}
	space := m.find(e.Space)
	if space < 0 {
		return 0, fmt.Errorf("a link names the unknown space %q", e.Space)
	}
	if n := m.spaces[space].cells; e.Cell < 0 || e.Cell >= n {
		return 0, &SpaceError{e.Space, fmt.Errorf("a link names cell %d of %d", e.Cell, n)}
	}
	return space, nil
}

func (l *layout) addOutlet(o outlet, link int32) {
	if l.linked == nil {
		l.linked = make([]uint64, l.cells/64+1)
	}
	l.linked[o.cell/64] |= 1 << (o.cell % 64)
	l.outlets[o] = append(l.outlets[o], link)
}

func (l *layout) isLinked(cell int32) bool {
	return l.linked != nil && l.linked[cell/64]>>(cell%64)&1 != 0
}
