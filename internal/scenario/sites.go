package scenario

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// households is what the "for" of a home says.
const households = "households"

// A site is one that has yet to be put on the map.
type site struct {
	world.Site
	words.Use
	kind kindNode
	// object is what marks it, in a map's file.
	object *mapfile.Object
}

func (b *builder) siteKinds() []kindNode {
	return slices.DeleteFunc(slices.Clone(b.kinds), func(k kindNode) bool { return !k.site })
}

// inherited returns a key of a site's kind, or of the nearest kind that it extends that has it.
func (b *builder) inherited(k kindNode, key string) yamlfile.Node {
	for k.node.Get(key).Absent() && k.Parent() != nil {
		k = b.kinds[k.Parent().Index()]
	}
	return k.node.Get(key)
}

// oneOrMore returns the items of a list, or a single value as one.
func oneOrMore(n yamlfile.Node) []yamlfile.Node {
	if n.IsList() || n.Absent() {
		return n.Items()
	}
	return []yamlfile.Node{n}
}

// useOf reads what a kind of site is to the society.
func (b *builder) useOf(k kindNode) (use words.Use) {
	known := []string{households}
	if b.spec.Society != nil && b.spec.Society.Config != nil {
		known = append(known, b.spec.Society.Config.PlaceTypes()...)
	}
	for _, item := range slices.Concat(oneOrMore(k.node.Get("for")), oneOrMore(k.node.Get("hosts"))) {
		switch name := item.Text(); {
		case b.spec.Society == nil:
			item.Fail("this needs a society, such as \"society: medieval\"")
		case name == households:
			use.Home = true
		case slices.Contains(known, name):
			use.Hosts = append(use.Hosts, name)
		case b.spec.Society.Config != nil:
			item.Fail("the society has no places of the type %q%s", name, problem.Hint(name, known))
		}
	}
	return use
}

// markedSites returns a site for each object of a level whose class or tag names a kind of site.
func (b *builder) markedSites(level *mapfile.Level, m *terrain.Map) (sites []site) {
	kinds, uses := b.siteKinds(), map[*sim.Kind]words.Use{}
	for _, k := range kinds {
		uses[k.Kind] = b.useOf(k)
	}
	plain := strings.NewReplacer(" ", "", "_", "", "-", "").Replace
	objects, _ := level.Objects(mapfile.Match{}) // a match of everything names nothing that could be missing
	for _, o := range objects {
		i := slices.IndexFunc(kinds, func(k kindNode) bool {
			names := func(class string) bool { return strings.EqualFold(plain(class), plain(k.Name())) }
			return names(cmp.Or(o.Class, o.Name)) || slices.ContainsFunc(o.Tags, names)
		})
		if i < 0 {
			continue
		}
		s := site{kind: kinds[i], Use: uses[kinds[i].Kind], object: &o}
		if s.Name, s.Area = o.Name, tilesUnder(o).Intersect(image.Rect(0, 0, m.Width(), m.Height())); s.Area.Empty() {
			b.problems.Add(o.Errorf("this %s is off the map", kinds[i].Name()))
		} else {
			sites = append(sites, s)
		}
	}
	return sites
}

// tilesUnder returns the tiles whose centres are in the box round an object, or else the one
// that it stands on.
func tilesUnder(o mapfile.Object) image.Rectangle {
	low, high := o.Position, o.Position
	for _, p := range o.Outline {
		low, high = terrain.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, terrain.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	edge := func(x float64) int { return int(math.Round(min(max(x, -1), terrain.MaxSide+1))) }
	area := image.Rect(edge(low.X), edge(low.Y), edge(high.X), edge(high.Y))
	if tile, ok := o.Position.Tile(); ok && area.Empty() {
		return image.Rectangle{tile, tile.Add(image.Pt(1, 1))}
	}
	return area
}

// buildSites paints sites on a map, the largest first, and finds the doors of those that are marked.
func (b *builder) buildSites(sites []site, m *terrain.Map) (built []world.Site) {
	names := typeNamesOf(m)
	for _, k := range b.siteKinds() {
		oneOf(k.node.Get("tile"), names...)
	}
	order := make([]*site, len(sites))
	for i := range sites {
		order[i] = &sites[i]
	}
	slices.SortStableFunc(order, func(a, b *site) int { return b.Area.Dx()*b.Area.Dy() - a.Area.Dx()*a.Area.Dy() })
	for _, s := range order {
		id, paints := m.TypeNamed(b.inherited(s.kind, "tile").Text())
		s.Kind, s.Roofed = s.kind.Kind, paints && m.Types()[id].Cost[terrain.Ground] == 0
		for i := 0; paints && i < s.Area.Dx()*s.Area.Dy(); i++ {
			m.Set(s.Area.Min.Add(image.Pt(i%s.Area.Dx(), i/s.Area.Dx())), id)
		}
	}
	var ground *nav.Grid
	for _, s := range sites {
		if s.object != nil {
			if ground == nil {
				ground, _ = nav.NewGrid(nav.GridSpec{Width: m.Width(), Height: m.Height(), Costs: m.Costs(terrain.Ground)}) // the map has checked all three
			}
			s.Door = b.doorOf(s, ground)
		}
		built, b.spec.Uses = append(built, s.Site), append(b.spec.Uses, s.Use)
	}
	return built
}

func typeNamesOf(m *terrain.Map) (names []string) {
	for _, t := range m.Types() {
		names = append(names, t.Name)
	}
	return names
}

// doorOf picks the open tile beside a site that leads to the most ground. Of equals it takes
// the cheapest to cross, and then the nearest to the middle of the south side. The property
// "door" confines it to one side.
func (b *builder) doorOf(s site, ground *nav.Grid) image.Point {
	a, wanted := s.Area, ""
	for name, value := range s.object.Properties {
		if text, ok := value.(string); ok && strings.EqualFold(name, "door") {
			wanted = strings.ToLower(text)
		}
	}
	var tiles []image.Point
	sides := []string{"south", "east", "west", "north"}
	for i, side := range []image.Rectangle{
		image.Rect(a.Min.X, a.Max.Y, a.Max.X, a.Max.Y+1), image.Rect(a.Max.X, a.Min.Y, a.Max.X+1, a.Max.Y),
		image.Rect(a.Min.X-1, a.Min.Y, a.Min.X, a.Max.Y), image.Rect(a.Min.X, a.Min.Y-1, a.Max.X, a.Min.Y),
	} {
		for n := range side.Dx() * side.Dy() {
			if tile := side.Min.Add(image.Pt(n%side.Dx(), n/side.Dx())); ground.Open(tile) && (wanted == "" || wanted == sides[i]) {
				tiles = append(tiles, tile)
			}
		}
	}
	if wanted != "" && !slices.Contains(sides, wanted) {
		b.problems.Add(s.object.Errorf("its door is north, south, east or west, not %q", wanted))
	} else if tiles == nil && s.Roofed {
		b.problems.Add(s.object.Errorf("this %s has no open tile beside it for a door", s.kind.Name()))
	}
	if tiles == nil {
		return tileOfCentre(s.Area)
	}
	off := func(p image.Point) int {
		d := p.Sub(image.Pt(tileOfCentre(a).X, a.Max.Y))
		return d.X*d.X + d.Y*d.Y
	}
	return slices.MinFunc(tiles, func(p, q image.Point) int {
		return cmp.Or(ground.Region(q).Len()-ground.Region(p).Len(), cmp.Compare(ground.Cost(p), ground.Cost(q)), off(p)-off(q))
	})
}

func tileOfCentre(area image.Rectangle) image.Point { return area.Min.Add(area.Max).Div(2) }

// spawnSites has each site's object there before setup runs.
func (b *builder) spawnSites(sites []site) {
	for _, s := range sites {
		b.addSpawn(s.Kind, s.Centre(), s.kind.node.Place(), s.kind.node.Get(""))
		object := cmp.Or(s.object, &mapfile.Object{Name: s.Name, File: s.kind.node.Place().File, Line: s.kind.node.Place().Line})
		b.copyProperties(&b.spec.Spawns[len(b.spec.Spawns)-1], *object, nil)
	}
}
