package cdpp

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
	"github.com/folkwork/folkwork/limit"
)

const (
	maxNeighbours = 1 << 14
	maxFields     = 1 << 12
)

// A space is a cell space being read.
type space struct {
	cells.Space
	section *source.Section
	// blind are the neighbours that wrap onto the same cell as an earlier one.
	blind        [][]int
	defaultDelay int64
	compiled     map[ruleUse]cells.Rule
	inputRules   map[cells.End]cells.Rule
}

func (l *loader) readSpace(section *source.Section) (*space, error) {
	l.CheckKeys(section, "type", "dim", "width", "height", "delay", "border", "defaultdelaytime", "neighbors",
		"initialvalue", "initialrow", "initialrowvalue", "initialcellsvalue", "initialmapvalue", "neighborports",
		"statevariables", "statevalues", "initialvariablesvalue", "localtransition", "zone", "portintransition",
		"in", "out", "link", "rule")
	s := &space{
		Space: cells.Space{Name: section.Name.Text}, section: section,
		compiled: map[ruleUse]cells.Rule{}, inputRules: map[cells.End]cells.Rule{},
	}
	l.spaces = append(l.spaces, s)
	for _, read := range []func(*space) error{
		l.readKind, l.readFields, l.readSize, l.readNeighbours, l.readInitialValues, l.readInitialVariables,
		l.readLocalRules, l.readZones, l.readInputRules,
	} {
		if err := read(s); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *space) missing(key string) error {
	return s.section.Name.Errorf("the cell space [%s] needs %s", s.section.Name, key)
}

func (l *loader) readKind(s *space) error {
	// Classic CD++ ran a flat space faster, with the same results.
	if kind, ok := l.single(s.section, "type"); ok && kind.Text != "cell" && kind.Text != "flat" {
		return kind.Errorf("unknown type %q; did you mean \"cell\"?", kind)
	}
	if delay, ok := l.single(s.section, "delay"); ok {
		if s.Inertial = delay.Text == "inertial"; !s.Inertial && delay.Text != "transport" {
			l.Slip(delay, "takes it as transport", "the delay %q is neither transport nor inertial", delay)
		}
	}
	if border, ok := l.single(s.section, "border"); ok {
		s.Wrapped = border.Text == "wrapped"
		if !s.Wrapped && !strings.HasPrefix(border.Text, "no") && !strings.HasPrefix(border.Text, "un") {
			l.Slip(border, "takes it as nowrapped", "the border %q is neither wrapped nor nowrapped", border)
		}
	}
	w, ok := l.single(s.section, "defaultdelaytime")
	if !ok {
		return nil
	}
	ms, err := l.Int(w)
	if err == nil && ms < 0 {
		return w.Errorf("a delay cannot be negative")
	}
	s.defaultDelay = int64(ms) * 1000
	return err
}

func (l *loader) readFields(s *space) (err error) {
	if s.Ports, err = declare([]cells.Field{{Name: "out"}}, s.section.Words("neighborports")); err != nil {
		return err
	}
	if s.Variables, err = declare(nil, s.section.Words("statevariables")); err != nil {
		return err
	}
	key := s.section.Key("statevalues")
	if key == nil {
		return nil
	}
	values := source.Groups(key.Words)
	if len(values) != len(s.Variables) {
		return key.Name.Errorf("there are %d state values for %d state variables", len(values), len(s.Variables))
	}
	for i, w := range values {
		if s.Variables[i].Default, err = l.value(w, 32); err != nil {
			return err
		}
	}
	return nil
}

func declare(fields []cells.Field, names []source.Word) ([]cells.Field, error) {
	for _, name := range names {
		if slices.ContainsFunc(fields, func(f cells.Field) bool { return f.Name == name.Text }) {
			return nil, name.Errorf("%q is declared already", name)
		}
		if len(fields) == maxFields {
			return nil, name.Errorf("there are more than %d names", maxFields)
		}
		fields = append(fields, cells.Field{Name: name.Text, Default: math.NaN()})
	}
	return fields, nil
}

func (l *loader) readSize(s *space) (err error) {
	at, hasDim := l.single(s.section, "dim")
	height, hasHeight := l.single(s.section, "height")
	width, hasWidth := l.single(s.section, "width")
	switch {
	case hasDim && (hasHeight || hasWidth):
		return at.Errorf("give either dim, or height and width, but not both")
	case hasDim:
		_, s.Size, _, err = source.Coords(nil, at)
	case hasHeight && hasWidth:
		at, s.Size = height, make([]int, 2)
		if s.Size[0], err = l.Int(height); err == nil {
			s.Size[1], err = l.Int(width)
		}
	case !hasHeight && !hasWidth && l.options.Size != nil:
		at, s.Size = s.section.Name, slices.Clone(l.options.Size)
	default:
		return s.missing("dim, or height and width")
	}
	if err != nil {
		return err
	}
	if len(s.Size) < 2 || len(s.Size) > cells.MaxDimensions || slices.Min(s.Size) < 1 {
		return at.Errorf("a space has from 2 to %d dimensions, each of 1 cell or more", cells.MaxDimensions)
	}
	// The check comes before cells.Compile's own, since initial values take memory too.
	values := float64(len(s.Ports) + len(s.Variables))
	for _, size := range s.Size {
		values *= float64(size)
	}
	if values > float64(l.room) {
		return at.Errorf("%v", limit.Errorf("cells", "the space %s is too large: cells × (ports + variables) is %.0f, and the limit for a model is %d",
			source.FormatCoords(s.Size), values, limit.Of(l.FS).Cells))
	}
	l.room -= int(values)
	return nil
}

// coords reads the coordinates in a word, of which there must be one for each dimension.
func (s *space) coords(dst []int, w source.Word) (coords []int, after source.Word, err error) {
	_, coords, after, err = source.Coords(dst, w)
	if err == nil && len(coords) != len(s.Size) {
		err = w.Errorf("%s has %d coordinates, but [%s] has %d dimensions", source.FormatCoords(coords), len(coords), s.Name, len(s.Size))
	}
	return coords, after, err
}

func (s *space) outside(coords []int) string {
	return fmt.Sprintf("the cell %s is outside [%s], whose size is %s", source.FormatCoords(coords), s.Name, source.FormatCoords(s.Size))
}

// cell reads a word that names a cell.
func (s *space) cell(w source.Word) (int, error) {
	coords, _, err := s.coords(nil, w)
	if err != nil {
		return 0, err
	}
	cell, ok := s.Index(coords...)
	if !ok {
		return 0, w.Errorf("%s", s.outside(coords))
	}
	return cell, nil
}

func (l *loader) readNeighbours(s *space) error {
	listed, reached := map[string]bool{}, map[int][]int{}
	for _, w := range source.Groups(s.section.Words("neighbors")) {
		for strings.Trim(w.Text, ",;") != "" {
			offset, after, err := s.coords(nil, w)
			if err != nil {
				return err
			}
			if len(listed) == maxNeighbours {
				return w.Errorf("there are more than %d neighbors", maxNeighbours)
			}
			if name := source.FormatCoords(offset); !listed[name] {
				listed[name] = true
				l.addNeighbour(s, w, offset, reached)
			}
			if w = after; l.AsCDPP && strings.Trim(w.Text, ",;") != "" {
				l.Slip(w, "ignores it", "no space comes before %q", w)
				break
			}
		}
	}
	if zero := source.FormatCoords(make([]int, len(s.Size))); !listed[zero] {
		return s.missing("the cell itself, " + zero + ", among its neighbors")
	}
	return nil
}

// addNeighbour leaves an offset blind if an earlier one reached the same cell.
func (l *loader) addNeighbour(s *space, at source.Word, offset []int, reached map[int][]int) {
	if s.Wrapped {
		cell := 0
		for i, size := range s.Size {
			cell = cell*size + (offset[i]%size+size)%size
		}
		if first := reached[cell]; first != nil && slices.ContainsFunc(offset, func(x int) bool { return x != 0 }) {
			l.Warn(at, "%s wraps onto the same cell as %s so, as in CD++, it is always undefined",
				source.FormatCoords(offset), source.FormatCoords(first))
			s.blind = append(s.blind, offset)
			return
		}
		reached[cell] = offset
	}
	s.Neighbours = append(s.Neighbours, offset)
}
