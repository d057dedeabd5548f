package scenario

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// readCells reads the models that drive layers of a map. A layer whose model is at fault
// is left as a plain one, so that its uses are not reported too.
func (b *builder) readCells(n yamlfile.Node, m *terrain.Map) (all []world.Cells) {
	for _, e := range named(n) {
		if c, ok := b.readCellLayer(e, m); ok && b.room(e) {
			all = append(all, c)
		} else {
			m.AddLayer(e.Name)
		}
	}
	return all
}

func (b *builder) readCellLayer(e yamlfile.Entry, m *terrain.Map) (c world.Cells, ok bool) {
	n, file := e.Value, e.Value
	if n.IsMap() {
		file = n.Get("file")
	}
	c = world.Cells{Layer: e.Name, Scale: b.trait(n.Get("scale"), nil, world.Trait{}).Value, Tiles: readBands(n.Get("tiles"), m)}
	if c.Model = b.cellModel(e, file, m); c.Model == nil {
		return c, false
	}
	var spaces, ports []string
	for _, space := range c.Model.Spaces() {
		spaces = append(spaces, space.Name)
	}
	if spaces == nil {
		file.Fail("the model has no cell space")
		return c, false
	}
	c.Space = oneOfAnyCase(n.Get("space"), spaces)
	for _, port := range c.Model.Spaces()[c.Space].Ports {
		ports = append(ports, port.Name)
	}
	if c.Port = oneOfAnyCase(n.Get("port"), ports); n.Get("port").Absent() && len(ports) > 1 {
		c.Port = 1 // a model with neighbour ports seldom uses "out"
	}
	for _, z := range oneOrMore(n.Get("plane")) {
		c.Plane = append(c.Plane, z.Int(0))
	}
	err := c.Check(m)
	blame(e.Key, err)
	return c, err == nil
}

// cellModel returns the compiled model, or nil if there is a fault.
func (b *builder) cellModel(e yamlfile.Entry, file yamlfile.Node, m *terrain.Map) *cells.Model {
	type loaded struct {
		model    *cells.Model
		warnings []error
	}
	name, ok := b.file(file)
	if !ok {
		e.Key.Fail("%s needs the file of a model, such as fire.ma", e.Name)
		return nil
	}
	options := cdpp.Options{Size: []int{m.Height(), m.Width()}}
	options.Events, _ = b.file(e.Value.Get("events"))
	switch asCDPP := e.Value.Get("as_cdpp"); b.setting(asCDPP) {
	case true:
		options.AsCDPP = true
	case false, nil:
	default:
		asCDPP.Fail("as_cdpp is true or false")
	}
	l, err := once(b.files, fmt.Sprintf("cells %q %q %v %v", name, options.Events, options.AsCDPP, options.Size), func() (l loaded, err error) {
		l.model, l.warnings, err = cdpp.Load(b.files.beside(name), name, options)
		return l, err
	})
	for _, w := range l.warnings {
		line, _, _ := strings.Cut(b.files.Locate(w).Error(), "\n")
		b.Warnings = append(b.Warnings, "warning: "+line)
	}
	b.problems.Add(err)
	return l.model
}

// oneOfAnyCase is oneOf for choices in lower case, which n may spell in any.
func oneOfAnyCase(n yamlfile.Node, choices []string) int {
	if i := slices.Index(choices, strings.ToLower(n.Text())); i >= 0 {
		return i
	}
	return oneOf(n, choices...)
}

// valueRange reads a cell's value, or a range such as 1..5, widened to take in its ends
// at single precision too.
func valueRange(text string) (low, high float64, ok bool) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		to = from
	}
	low, lowErr := strconv.ParseFloat(strings.TrimSpace(from), 64)
	high, highErr := strconv.ParseFloat(strings.TrimSpace(to), 64)
	return min(low, single(low)), max(high, single(high)), lowErr == nil && highErr == nil && low <= high
}

// readBands reads a mapping from values, or from ranges such as 1..5, to types of tile.
func readBands(n yamlfile.Node, m *terrain.Map) (bands []world.Band) {
	names := typeNamesOf(m)
	for _, e := range n.Entries() {
		low, high, ok := valueRange(e.Name)
		id, known := m.TypeNamed(e.Value.Text())
		if !ok {
			e.Key.Fail("expected a cell's value, or a range such as 1..5, not %q", e.Name)
		} else if !known {
			e.Value.Fail("there is no type of tile %q%s", e.Value.Text(), problem.Hint(e.Value.Text(), names))
		} else {
			bands = append(bands, world.Band{Low: low, High: high, Type: id})
		}
	}
	return bands
}

// single returns what a number becomes when it is written in a model's rules.
func single(x float64) float64 {
	if math.Abs(x) > math.MaxFloat32 {
		return x
	}
	return float64(float32(x))
}
