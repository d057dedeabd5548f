package mapfile

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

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

	// Default is the type of the tiles that no rule matches: floor, if empty.
	Default string
	// Tiles give a Tiled or LDtk level its types. They apply in order, each from
	// the bottom layer up, so the last to match a tile decides. If there are
	// none, whatever has a type's name as its class or tag has that type, in any
	// letter case and with or without a final s.
	Tiles []TileRule
	// Numbers fill the map's layers of numbers, in the same way.
	Numbers []NumberRule
}

// A TileRule gives a type to the tiles under whatever matches: the tiles whose
// centres lie in a cell or an object, or that a line passes through.
type TileRule struct {
	Match
	// Type names the type. If it is empty, the matched property names it.
	Type string
}

// A NumberRule copies numbers to the tiles under whatever matches: the matched
// property, or, if the match names none, the IntGrid value or tile id.
type NumberRule struct {
	Match
	// Into names the map's layer, such as [terrain.Elevation].
	Into string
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

// Terrain returns the map that the level stands for under the rules. Each tile
// has the texture of the topmost visible tile there.
func (l *Level) Terrain(rules Rules) (*terrain.Map, error) {
	if l.Orientation != Orthogonal && l.Orientation != Isometric {
		return nil, l.errorf("the map is %.40s: only orthogonal and isometric maps can be simulated", l.Orientation)
	}
	if l.format == Text && rules.Legend[' '] == "" {
		l = l.withoutMargin()
	}
	types := slices.Clone(rules.Types)
	for _, standard := range StandardTypes() {
		if !slices.ContainsFunc(types, func(t terrain.Type) bool { return t.Name == standard.Name }) {
			types = append(types, standard)
		}
	}
	if err := terrain.CheckSizeWithin(l.Bounds.Dx(), l.Bounds.Dy(), l.limits); err != nil && l.Infinite {
		return nil, l.errorf("%v", err)
	}
	m, err := terrain.New(l.Bounds.Dx(), l.Bounds.Dy(), types)
	if err != nil {
		return nil, l.errorf("%v", err)
	}
	p := &painter{Level: l, terrain: m, area: image.Rectangle{Max: l.Bounds.Size()}}
	for _, step := range []func(Rules) error{p.applyDefault, p.applyLegend, p.applyTiles, p.applyNumbers, p.applyTextures} {
		if err := step(rules); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// errorf returns an error about the level as a whole.
func (l *Level) errorf(format string, args ...any) error {
	err := problem.Place{File: l.place.File}.Errorf(format, args...)
	if l.Name != "" {
		err.Message = "level " + l.Name + ": " + err.Message
	}
	return err
}

func (p *painter) typeNamed(name string) (terrain.TypeID, error) {
	if id, ok := p.terrain.TypeNamed(name); ok {
		return id, nil
	}
	var known []string
	for _, t := range p.terrain.Types() {
		known = append(known, t.Name)
	}
	return 0, fmt.Errorf("there is no tile type %q%s", name, problem.Hint(name, known))
}

func (p *painter) applyDefault(rules Rules) error {
	id, err := p.typeNamed(cmp.Or(rules.Default, "floor"))
	if err != nil {
		return p.errorf("%v", err)
	}
	fill(p.area, p.terrain.Set, id)
	return nil
}

func (p *painter) applyLegend(rules Rules) error {
	if p.rows == nil {
		return nil
	}
	legend := standardLegend()
	if p.format == Text && len(rules.Legend) > 0 {
		clear(legend)
	}
	maps.Copy(legend, rules.Legend)
	symbols := slices.Sorted(maps.Keys(legend))
	ids := make([]terrain.TypeID, len(symbols))
	for i, symbol := range symbols {
		var err error
		if ids[i], err = p.typeNamed(legend[symbol]); err != nil {
			return p.errorf("%v", err)
		}
	}
	for i, symbol := range p.Layers[0].chunks[0].cells {
		at := image.Pt(i%p.Width, i/p.Width)
		k, ok := slices.BinarySearch(symbols, rune(symbol))
		if !ok {
			return p.placeOf(at).Errorf("unknown tile %q at %d,%d: the legend has only %q", rune(symbol), at.X, at.Y, string(symbols))
		}
		p.terrain.Set(at, ids[k])
	}
	return nil
}

func (p *painter) applyTiles(rules Rules) error {
	if len(rules.Tiles) == 0 && p.rows == nil {
		return p.paint(Match{}, p.typeByClass)
	}
	for _, rule := range rules.Tiles {
		if rule.Type == "" && rule.Property == "" {
			return p.errorf("a rule for tiles needs a type, or a property that names one")
		}
		if _, err := p.typeNamed(rule.Type); err != nil && rule.Type != "" {
			return p.errorf("%v", err)
		}
		err := p.paint(rule.Match, func(tiles image.Rectangle, value any, _ traits) error {
			name := rule.Type
			if name == "" {
				name = fmt.Sprint(value)
			}
			id, err := p.typeNamed(name)
			fill(tiles, p.terrain.Set, id)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *painter) typeByClass(tiles image.Rectangle, _ any, t traits) error {
	if t.class == "" && len(t.tags) == 0 {
		return nil
	}
	for id, tileType := range p.terrain.Types() {
		names := func(class string) bool {
			return strings.EqualFold(class, tileType.Name) || strings.EqualFold(class, tileType.Name+"s")
		}
		if names(t.class) || slices.ContainsFunc(t.tags, names) {
			fill(tiles, p.terrain.Set, terrain.TypeID(id))
			break
		}
	}
	return nil
}

func (p *painter) applyNumbers(rules Rules) error {
	for _, rule := range rules.Numbers {
		layer := p.terrain.AddLayer(rule.Into)
		err := p.paint(rule.Match, func(tiles image.Rectangle, value any, _ traits) error {
			if text, ok := value.(string); ok { // Tiled's properties are text unless told otherwise.
				if v, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(v) <= math.MaxFloat64 {
					value = v
				}
			}
			v, ok := value.(float64)
			if !ok {
				return fmt.Errorf("%s needs a number, not %#v", rule.Into, value)
			}
			fill(tiles, layer.Set, v)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *painter) applyTextures(Rules) error {
	for _, layer := range p.bottomUp() {
		if layer.Hidden {
			continue
		}
		textures := map[Tile]*terrain.Texture{}
		for cell, tile := range layer.Tiles() {
			if textures[tile] == nil {
				t := tile.Texture()
				t.Offset = t.Offset.Add(layer.Offset)
				textures[tile] = &t
			}
			tiles, err := p.clip(p.under(layer, cell))
			if err != nil {
				return p.errorf("%v", err)
			}
			fill(tiles, p.terrain.SetTexture, textures[tile])
		}
	}
	return nil
}
