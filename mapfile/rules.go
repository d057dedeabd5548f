package mapfile

import (
	"image"
	"maps"
	"slices"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/terrain"
)

// Rules say what a level's tiles mean. The zero value suits a Moving AI map.
type Rules struct {
	// Types are the user's tile types. The map gets these, and then those of
	// [StandardTypes] whose names are still free.
	Types []terrain.Type
	// Legend names the type of each character. It adds to the standard legend
	// for a Moving AI map, and replaces it for a text map. In the standard
	// legend . and G are floor; # @ and O wall; T tree; S swamp; W and ~ water.
	Legend map[rune]string
}

// StandardTypes returns the tile types that need no defining.
func StandardTypes() []terrain.Type {
	return []terrain.Type{
		{Name: "floor", Cost: map[string]float64{terrain.Ground: 1, terrain.Air: 1}},
		{Name: "wall", Opaque: true},
		{Name: "tree", Cost: map[string]float64{terrain.Air: 1}, Opaque: true},
		{Name: "swamp", Cost: map[string]float64{terrain.Ground: 1, terrain.Air: 1}},
		{Name: "water", Cost: map[string]float64{terrain.Water: 1, terrain.Air: 1}},
	}
}

func standardLegend() map[rune]string {
	return map[rune]string{
		'.': "floor", 'G': "floor", '#': "wall", '@': "wall", 'O': "wall",
		'T': "tree", 'S': "swamp", 'W': "water", '~': "water",
	}
}

// Terrain returns the map that the level stands for under the rules.
func (l *Level) Terrain(rules Rules) (*terrain.Map, error) {
	types := slices.Clone(rules.Types)
	for _, standard := range StandardTypes() {
		if !slices.ContainsFunc(types, func(t terrain.Type) bool { return t.Name == standard.Name }) {
			types = append(types, standard)
		}
	}
	m, err := terrain.New(l.Width, l.Height, types)
	if err != nil {
		return nil, l.errorf("%v", err)
	}
	if err := l.applyLegend(m, rules.Legend); err != nil {
		return nil, err
	}
	return m, nil
}

// errorf returns an error about the level as a whole.
func (l *Level) errorf(format string, args ...any) error {
	return problem.Place{File: l.place.File}.Errorf(format, args...)
}

func (l *Level) typeNamed(m *terrain.Map, name string) (terrain.TypeID, error) {
	if id, ok := m.TypeNamed(name); ok {
		return id, nil
	}
	var known []string
	for _, t := range m.Types() {
		known = append(known, t.Name)
	}
	return 0, l.errorf("there is no tile type %q%s", name, problem.Hint(name, known))
}

func (l *Level) applyLegend(m *terrain.Map, own map[rune]string) error {
	legend := standardLegend()
	if l.format == Text && len(own) > 0 {
		clear(legend)
	}
	maps.Copy(legend, own)
	symbols := slices.Sorted(maps.Keys(legend))
	ids := make([]terrain.TypeID, len(symbols))
	for i, symbol := range symbols {
		var err error
		if ids[i], err = l.typeNamed(m, legend[symbol]); err != nil {
			return err
		}
	}
	for i, symbol := range l.Layers[0].Values {
		p := image.Pt(i%l.Width, i/l.Width)
		k, ok := slices.BinarySearch(symbols, rune(symbol))
		if !ok {
			return l.placeOf(p).Errorf("unknown tile %q at %d,%d: the legend has only %q", rune(symbol), p.X, p.Y, string(symbols))
		}
		m.Set(p, ids[k])
	}
	return nil
}
